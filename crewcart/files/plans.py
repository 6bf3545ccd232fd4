"""Plans: a table of time, player, control and value."""

import re
from pathlib import Path

from crewcart.core.commands import SET_PREFIX, START, Command, Cue, Plan
from crewcart.core.errors import MAX_RUN_SECONDS, quoted
from crewcart.core.settings import Value
from crewcart.core.simulation import Setup
from crewcart.core.world import ticks_in
from crewcart.files.grid import Row
from crewcart.files.table import Table, read_table

WORKED = "worked"
_COLUMNS = ("time", "player", "control", "value")
_PLAYER = re.compile(r"(?:p|player)? ?(\d{1,9})(?:[.,]0+)?", re.ASCII)
_SWITCH = {"on": 1.0, "true": 1.0, "off": 0.0, "false": 0.0}


def plan_for(setup: Setup, source: str | Path | None) -> Plan | None:
    """No plan, the level's worked one, or a file's."""
    if source is None:
        return None
    return setup.build().worked_plan() if source == WORKED else read_plan(Path(source), setup)


def read_plan(path: Path, setup: Setup) -> Plan:
    """Rows may come in any order. Of two at one tick for one player and control, the later row wins."""
    table = read_table(path, _COLUMNS)
    reader = _Reader(table, setup)
    cues = sorted(((cue, row) for row in table.rows for cue in reader.cues(row)), key=lambda pair: pair[0].tick)
    # Settings that are each in range may be impossible together, which only their order in time shows.
    for (_, command), row in cues:
        if command.control.startswith(SET_PREFIX):
            with table.naming(row):
                setup = setup.changed({command.control.removeprefix(SET_PREFIX): command.value})
    return [cue for cue, _ in cues]


class _Reader:
    def __init__(self, table: Table, setup: Setup) -> None:
        self.table = table
        self.sim = setup.build()
        self.units = {control.key: control.unit for control in self.sim.controls}
        self.time = table.require("time", "t")
        self.player, self.control, self.value = map(table.require, _COLUMNS[1:])
        self.checked: set[Command] = set()

    def cues(self, row: Row) -> list[Cue]:
        for column in (self.time, self.player, self.control, self.value):
            if not self.table.text(row, column):
                raise self.table.error(
                    row, f"{column.name} is blank: every row needs a time, player, control and value"
                )
        tick = self._tick(row)
        control = "_".join(self.table.text(row, self.control).lower().split())
        players = self._players(row)
        value = self._value(row, control)
        commands = [Command(player, control, value) for player in ([0] if control.startswith(SET_PREFIX) else players)]
        for command in commands:
            if command not in self.checked:
                with self.table.naming(row):
                    self.sim.check_command(command)
                self.checked.add(command)
        self.table.check_finite(row)
        return [Cue(tick, command) for command in commands if command != START]

    def _tick(self, row: Row) -> int:
        time = self.table.number(row, self.time, "s") or 0.0
        if not 0 <= time <= MAX_RUN_SECONDS:
            raise self.table.error(row, f"time cannot be {time:g} s: it takes 0 to {MAX_RUN_SECONDS} s (2 hours)")
        return ticks_in(time)

    def _players(self, row: Row) -> list[int]:
        text = self.table.text(row, self.player)
        if text.lower() == "all":
            return list(range(1, max(1, self.sim.players) + 1))
        if match := _PLAYER.fullmatch(text.lower()):
            return [int(match[1])]
        raise self.table.error(row, f"player cannot be {quoted(text)}: it takes 1 to 4, or all")

    def _value(self, row: Row, control: str) -> Value:
        text = self.table.text(row, self.value)
        if control.startswith(SET_PREFIX):
            with self.table.naming(row):
                return self.sim.settings.declaration(control.removeprefix(SET_PREFIX)).parse(text)
        if text.lower() in _SWITCH and not (self.units.get(control) and _SWITCH[text.lower()]):
            return _SWITCH[text.lower()]
        if not any(character.isdigit() for character in text):
            # Let the simulation refuse it, since it knows the control's range.
            with self.table.naming(row):
                self.sim.check_command(Command(1, control, text))
        return self.table.number(row, self.value, self.units.get(control, "")) or 0.0
