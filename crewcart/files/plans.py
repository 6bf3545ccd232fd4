"""Plans: a table of time, player, control and value."""

import re
from pathlib import Path

from crewcart.core.commands import SET_PREFIX, START, Command, Cue, Plan
from crewcart.core.errors import MAX_RUN_SECONDS, InputError, quoted
from crewcart.core.numbers import trimmed
from crewcart.core.run import Run
from crewcart.core.settings import Value
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr, tr_plural
from crewcart.core.world import ticks_in
from crewcart.files.clocks import is_clock, read_clock
from crewcart.files.rows import Row
from crewcart.files.sheets import listed, open_tables
from crewcart.files.summaries import is_summary_label
from crewcart.files.table import Table, row_numbers

WORKED = "worked"
_COLUMNS = ("time", "player", "control", "value")
_PLAYER = re.compile(r"(?:p|player)? ?(\d{1,9})(?:[.,]0+)?", re.ASCII)
_SWITCH = {"on": 1.0, "true": 1.0, "off": 0.0, "false": 0.0}


class FilePlan(list[Cue]):
    """A plan that remembers the row of each cue, and what the reader wants the user to check."""

    def __init__(self, cues: list[Cue], rows: list[Row], notices: list[str]) -> None:
        super().__init__(cues)
        self.rows = rows
        self.notices = notices


def plan_notices(plan: Plan | None, run: Run) -> list[str]:
    """What to tell the user about a plan file, once the run has ended."""
    if not isinstance(plan, FilePlan):
        return []
    late = sorted({row for cue, row in zip(plan, plan.rows, strict=True) if cue.tick > run.sim.tick})
    if not late:
        return plan.notices
    ended = tr_plural(
        "The run ended at {time} s, so the plan's row {rows} did not act.",
        "The run ended at {time} s, so the plan's rows {rows} did not act.",
        len(late),
        rows=row_numbers(late),
        time=trimmed(run.sim.time, 3),
    )
    return [*plan.notices, ended]


def plan_for(setup: Setup, source: str | Path | None) -> Plan | None:
    """No plan, the level's worked one, or a file's."""
    if source is None:
        return None
    return setup.build().worked_plan() if source == WORKED else read_plan(Path(source), setup)


def read_plan(path: Path, setup: Setup) -> FilePlan:
    """Rows may come in any order. Of two at one tick for one player and control, the later row wins."""
    file = open_tables(path, _COLUMNS)
    sheets = [sheet for sheet in file.sheets if sheet.has_columns(["control"], ["value"])] or file.sheets[:1]
    if sheets[1:]:
        names = listed([sheet.name for sheet in sheets])
        raise InputError(
            tr(
                "{path}: each of {names} could be the plan: save the one that is meant in a file of its own",
                path=path,
                names=names,
            )
        )
    readers = [_Reader(table, setup) for table in sheets[0].tables]
    if not any(reader.rows for reader in readers):
        raise InputError(
            tr("{path}: the plan is empty: under its header it needs a row such as 0,all,force,5", path=path)
        )
    given = [(cue, row, reader.table) for reader in readers for row in reader.rows for cue in reader.cues(row)]
    given.sort(key=lambda each: each[0].tick)
    # Settings that are each in range may be impossible together, which only their order in time shows.
    for (_, command), row, table in given:
        if command.control.startswith(SET_PREFIX):
            with table.errors_at(row):
                setup = setup.changed({command.control.removeprefix(SET_PREFIX): command.value})
    notices = [*file.unused_notices(sheets), *(text for reader in readers for text in reader.table.notices.values())]
    return FilePlan([each[0] for each in given], [each[1] for each in given], [f"{path.name}: {n}" for n in notices])


def _control_name(text: str) -> str:
    return "_".join(text.lower().split()).replace(":_", ":")


class _Reader:
    def __init__(self, table: Table, setup: Setup) -> None:
        self.table = table
        self.sim = setup.build()
        self.units = {control.key: control.unit for control in self.sim.controls}
        self.time = table.require("time", "t")
        self.player, self.control, self.value = map(table.require, _COLUMNS[1:])
        self.checked: set[Command] = set()
        totals = [row for row in table.rows if is_summary_label(next(filter(None, row.cells)))]
        totals = [row for row in totals if _control_name(table.text(row, self.control)) not in self.units]
        if totals:
            table.notices["totals"] = tr_plural(
                "Left out row {rows}: a total or an average is no command.",
                "Left out rows {rows}: a total or an average is no command.",
                len(totals),
                rows=row_numbers(totals),
            )
        left_out = set(totals)
        self.rows = [row for row in table.rows if row not in left_out]

    def cues(self, row: Row) -> list[Cue]:
        for column in (self.time, self.player, self.control, self.value):
            if not self.table.text(row, column):
                raise self.table.error(
                    row, tr("{name} is blank: every row needs a time, player, control and value", name=column.name)
                )
        tick = self._tick(row)
        control = _control_name(self.table.text(row, self.control))
        players = self._players(row)
        value = self._value(row, control)
        commands = [Command(player, control, value) for player in ([0] if control.startswith(SET_PREFIX) else players)]
        for command in commands:
            if command not in self.checked:
                with self.table.errors_at(row):
                    self.sim.check_command(command)
                self.checked.add(command)
        return [Cue(tick, command) for command in commands if command != START]

    def _tick(self, row: Row) -> int:
        text = self.table.text(row, self.time)
        if is_clock(text):
            clock = read_clock([text], self.time.unit)
            time = None if clock.time_of_day else clock.seconds[0]
            self.table.notices.setdefault(
                "clock",
                tr(
                    "In row {number}, {given} is read as {form}.",
                    number=row.number,
                    given=quoted(text),
                    form=clock.form,
                ),
            )
        else:
            time = self.table.number(row, self.time, "s")
        if time is None:
            raise self.table.error(
                row, tr("time cannot be {given}: it takes the seconds since the start", given=quoted(text))
            )
        if not 0 <= time <= MAX_RUN_SECONDS:
            raise self.table.error(
                row,
                tr("time cannot be {time:g} s: it takes 0 to {limit} s (2 hours)", time=time, limit=MAX_RUN_SECONDS),
            )
        return ticks_in(time)

    def _players(self, row: Row) -> list[int]:
        text = self.table.text(row, self.player)
        if text.lower() == "all":
            return list(range(1, max(1, self.sim.players) + 1))
        if match := _PLAYER.fullmatch(text.lower()):
            return [int(match[1])]
        raise self.table.error(row, tr("player cannot be {given}: it takes 1 to 4, or all", given=quoted(text)))

    def _value(self, row: Row, control: str) -> Value:
        text = self.table.text(row, self.value)
        if control.startswith(SET_PREFIX):
            with self.table.errors_at(row):
                return self.sim.settings.declaration(control.removeprefix(SET_PREFIX)).parse(text)
        if text.lower() in _SWITCH and not (self.units.get(control) and _SWITCH[text.lower()]):
            return _SWITCH[text.lower()]
        if not any(character.isdigit() for character in text):
            # Let the simulation refuse it, since it knows the control's range.
            with self.table.errors_at(row):
                self.sim.check_command(Command(1, control, text))
        if (value := self.table.number(row, self.value, self.units.get(control, ""))) is None:
            raise self.table.error(row, tr("value cannot be {given}: it takes a number", given=quoted(text)))
        return value
