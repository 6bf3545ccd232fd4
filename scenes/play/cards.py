"""The cards along the top of the play screen: the goal, the readouts and the main buttons."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from crewcart.core.channels import Channel
from scenes.play.buttons import Tool, tool_button
from scenes.session import TapePilot
from ui import changing_text, shapes, standing, theme
from ui.layout import Aligned, Canvas, Column, Flow, Panel, Row, Size, Sized, Widget
from ui.memo import Memo
from ui.painter import DrawnText, Painter
from ui.widgets import Text

if TYPE_CHECKING:
    from scenes.play.scene import PlayScene

_COMPACT_UNDER = 1150  # design pixels of width, counted at the text's size
_MANY_READOUTS = 4


def is_compact(ui: Painter) -> bool:
    """With large text, the goal and most buttons give way to the stage. The menu has them all."""
    return ui.surface.width < ui.em(_COMPACT_UNDER)


class TopCards(Widget):
    """Everything but the numbers is kept as a picture."""

    def __init__(self, scene: "PlayScene") -> None:
        self.scene = scene
        self._widest: dict[str, str] = {}  # a slot never narrows again, so that nothing jitters
        self._shown: dict[str, str] = {}
        self._slots: dict[str, Rect] = {}
        self._written: dict[str, DrawnText] = {}  # each readout, as it stands on screen
        self._channels: tuple[object, list[Channel]] = (None, [])  # a simulation, and its readouts
        self._key: object = None
        self._row = Row()
        self._cells: tuple[Rect | None, list[tuple[Widget, Rect]]] = (None, [])

    def _readouts(self) -> dict[str, str]:
        sim = self.scene.session.sim
        if self._channels[0] is not sim:
            by_key = {channel.key: channel for channel in sim.channels}
            self._channels = sim, [by_key[key] for key in sim.readouts]
        values = self.scene.view.readings()
        shown = {"Time": self.scene.session.clock_text}
        self._widest.setdefault("Time", "00.00 s")
        for channel in self._channels[1]:
            shown[channel.label] = channel.show(values[channel.key])
            if channel.label not in self._widest:
                self._widest[channel.label] = channel.show(8.0 if channel.signed else 88.0)
        for label, text in shown.items():
            if len(text) > len(self._widest[label]):
                self._widest[label] = text
        return shown

    def _state(self) -> str:
        session = self.scene.session
        if self.scene.navigable:
            return "Esc returns to play"
        if session.run.finished:
            return "Over"
        if session.paused:
            return "Paused"
        if session.pilot is not None:
            return "Replay" if isinstance(session.pilot, TapePilot) else "Worked plan"
        return "Clock waiting" if session.sim.waiting else ""

    def updated(self) -> Widget:
        """All the readouts are of one instant, which the first of them gives."""
        self._shown, self._measured = self._readouts(), None
        return self

    def measure(self, ui: Painter, width: int) -> Size:
        tools, state, compact = self.scene.main_tools(), self._state(), is_compact(ui)
        self._number_size = theme.NUMBER - 2 if len(self._shown) <= _MANY_READOUTS and not compact else theme.BODY + 2
        slots = tuple((label, self._widest[label]) for label in self._shown)
        key = (tuple(tool.look for tool in tools), state, slots, id(self.scene.session.setup.level), ui.style, width)
        if key != self._key:
            numbers = Memo("readouts", (slots, self._number_size), partial(self._numbers, ui), card=True)
            self._row = self._compact(numbers, tools) if compact else self._full(ui, numbers, tools, state)
            self._key, self._cells = key, (None, [])
        return self._row.size(ui, width)

    def _placed(self, ui: Painter, rect: Rect) -> list[tuple[Widget, Rect]]:
        if self._cells[0] != rect:
            self._cells = rect.copy(), self._row.cells(ui, rect)
        return self._cells[1]

    def covers(self, ui: Painter, rect: Rect) -> list[Rect]:
        return [part for card, cell in self._placed(ui, rect) for part in card.covers(ui, cell)]

    def draw(self, ui: Painter, rect: Rect) -> None:
        cells = self._placed(ui, rect)
        for card, cell in cells:
            card.draw(ui, cell)
        corner = cells[-2][1].topleft  # of the readouts' card
        for label, text in self._shown.items():
            if slot := self._slots.get(label):
                self._write(ui, label, text, slot.move(corner))

    def _write(self, ui: Painter, label: str, text: str, slot: Rect) -> None:
        if (there := self._written.get(label)) and there.rect.topleft == slot.topleft:
            if there.text == text and standing.unchanged(ui, there.rect):
                ui.texts.append(there)
                return
            shapes.fill(ui.surface, ui.color(theme.PAPER), there.rect)
        box = changing_text.box_of(ui, text, self._number_size).move(slot.topleft)
        changing_text.write(ui, text, box, self._number_size)
        self._written[label] = ui.texts[-1]

    def _numbers(self, ui: Painter) -> Widget:
        slots = []
        for label in self._shown:
            width, height = ui.text_size(self._widest[label], self._number_size, bold=True)
            place = Canvas(partial(self._place, label), width / ui.style.scale + 1, height / ui.style.scale)
            slots.append(
                Panel(
                    Column(Text(label, theme.SMALL, theme.MUTED), place, gap=0), None, pad=(8 * ui.style.text_scale, 0)
                )
            )
        return Panel(Aligned(Flow(*slots, gap=2)), theme.PAPER, pad=(8, 6))

    def _place(self, label: str, _ui: Painter, rect: Rect) -> None:
        self._slots[label] = rect

    def _full(self, ui: Painter, numbers: Widget, tools: Sequence[Tool], state: str) -> Row:
        level = self.scene.session.setup.level

        def goal() -> Widget:
            title = Row(Text(level.title, theme.BODY + 2, bold=True, fit=True).grow(), _state_tag(state))
            return Panel(Column(title, Text(level.goal, theme.SMALL, theme.MUTED), gap=1), theme.PAPER, pad=(14, 6))

        buttons = _buttons(tools, (8, 6))
        room = ui.surface.width - buttons.size(ui, ui.surface.width)[0] - ui.em(370)
        numbers = Sized(numbers, numbers.size(ui, room)[0] / ui.style.scale / ui.style.text_scale + 1)
        goal_card = Memo("goal", (level.title, level.goal, state), goal, card=True, recall=3)
        return Row(goal_card.grow(), numbers, buttons, gap=10, align="stretch")

    def _compact(self, numbers: Widget, tools: Sequence[Tool]) -> Row:
        buttons = _buttons((tools[0], tools[-1]), (6, 4))
        return Row(Aligned(numbers, "start", "stretch").grow(), buttons, align="stretch")


def _buttons(tools: Sequence[Tool], pad: tuple[float, float]) -> Widget:
    def build() -> Widget:
        half = len(tools) // 2
        pairs = zip(tools[:half], tools[half:], strict=True)
        columns = [Column(tool_button(upper), tool_button(lower), gap=0) for upper, lower in pairs]
        return Panel(Aligned(Row(*columns, gap=2)), theme.PAPER, pad=pad)

    return Memo("buttons", tuple(tool.look for tool in tools), build, card=True, recall=3)


def _state_tag(state: str) -> Widget:
    """As tall when there is nothing to say, so that the card keeps its height."""
    return Panel(Text(state, theme.SMALL, bold=True), theme.GOLD if state else None, pad=(8, 3), radius=12)
