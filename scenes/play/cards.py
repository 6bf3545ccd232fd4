"""The cards along the top of the play screen: the goal, the readouts and the main buttons, or under way a clock."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from crewcart.core.translation import tr, tr_in
from scenes.kit.tools import Tool
from scenes.play.controls import PlayControls
from scenes.state.clock import clock_text
from scenes.state.session import TapePilot
from ui import theme
from ui.input.keys import key_name
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import KeyCap, Pressable, Text, caption
from ui.widgets.layout import Aligned, Canvas, Column, Flow, Panel, Row, Sized, Widget, spacer
from ui.widgets.spoken import Said

_COMPACT_UNDER = 1150  # design pixels of width, counted at the text's size
_MANY_READOUTS = 4
_GOAL_WIDTHS = (346, 280)


def is_compact(ui: Painter) -> bool:
    """With large text, the goal and most buttons give way to the stage. The menu has them all."""
    return ui.surface.width < ui.em(_COMPACT_UNDER)


class TopCards:
    def __init__(self, scene: PlayControls) -> None:
        self.scene = scene
        self._widest: dict[str, str] = {}  # by channel. A readout never narrows again, so that nothing jitters

    def full(self, ui: Painter, width: int) -> Widget:
        tools, numbers = self.scene.main_tools(), self._readouts(ui)
        if is_compact(ui):
            return Row(
                Aligned(numbers, "start", "stretch").grow(), _buttons((tools[0], tools[-1]), (6, 4)), align="stretch"
            )
        level, state, buttons = self.scene.session.setup.level, self._state(), _buttons(tools, (8, 6))

        def goal() -> Widget:
            title = Row(Text(tr(level.title), theme.BODY + 2, bold=True, fit=True).grow(), _state_tag(state))
            return Panel(Column(title, Text(tr(level.goal), theme.SMALL, theme.MUTED), gap=1), theme.PAPER, pad=(14, 6))

        # The goal's card gives up some of its width, if that keeps the readouts in one row.
        rooms = (width - buttons.size(ui, width)[0] - ui.em(goal_width) for goal_width in _GOAL_WIDTHS)
        room, one_row = next(rooms), numbers.size(ui, width)[1]
        if numbers.size(ui, room)[1] > one_row:
            room = next((wider for wider in rooms if numbers.size(ui, wider)[1] <= one_row), room)
        numbers = Sized(numbers, numbers.size(ui, room)[0] / ui.style.scale / ui.style.text_scale + 1)
        goal_card = Cached("goal", (level.title, level.goal, state), goal, paper=None)
        return Row(goal_card.grow(), numbers, buttons, gap=10, align="stretch")

    def brief(self, ui: Painter) -> Widget:
        """The clock, the few readouts that play depends on, and the way to the menu."""
        scene, state = self.scene, self._state()
        glanced = scene.view.glanced[:1] if is_compact(ui) else scene.view.glanced
        numbers = [
            Said(
                Row(None if key == "time" else caption(label), self._number(ui, key, text, usual, theme.HEADING), gap=6)
            )
            for key, (label, text, usual) in self._readings().items()
            if key == "time" or key in glanced
        ]
        clock = scene.view.scoreboard() or Panel(Row(*numbers, gap=12), theme.PAPER, pad=(12, 5), radius=12)
        menu = scene.main_tools()[-1]
        button = Cached("menu", None, lambda: Panel(_button(menu), theme.PAPER, pad=2, radius=12), paper=None)
        return Row(clock, _state_tag(state) if state and not scene.result_due else None, spacer(), button)

    def _readings(self) -> dict[str, tuple[str, str, str]]:
        """By channel: the label, the present value, and a value of the usual width."""
        session, values = self.scene.session, self.scene.view.readings()
        by_key = {channel.key: channel for channel in session.sim.channels}
        shown = {"time": (tr_in("quantity", "Time"), session.clock_text, clock_text(88.88))}
        for key in session.sim.readouts:
            channel = by_key[key]
            shown[key] = channel.label, channel.show(values[key]), channel.show(8.0 if channel.signed else 88.0)
        return shown

    def _number(self, ui: Painter, key: str, text: str, usual: str, size: float) -> Widget:
        widest = self._widest[key] = max(self._widest.get(key, usual), text, key=len)
        width, height = (pixels / ui.style.scale for pixels in ui.text_size(widest, size, bold=True))
        return Canvas(partial(_write, text, size), width + 1, height)

    def _readouts(self, ui: Painter) -> Widget:
        shown = self._readings()
        size = theme.NUMBER - 2 if len(shown) <= _MANY_READOUTS and not is_compact(ui) else theme.BODY + 2
        slots = [
            Panel(
                Said(Column(caption(label), self._number(ui, key, text, usual, size), gap=0)),
                None,
                pad=(8 * ui.style.text_scale, 0),
            )
            for key, (label, text, usual) in shown.items()
        ]
        return Panel(Aligned(Flow(*slots, gap=2)), theme.PAPER, pad=(8, 6))

    def _state(self) -> str:
        session = self.scene.session
        if self.scene.navigable:
            return tr("Esc returns to play")
        if session.run.finished:
            return tr_in("state of a run", "Over")
        if session.paused:
            return tr("Paused")
        if session.pilot is not None:
            return tr_in("state of a run", "Replay") if isinstance(session.pilot, TapePilot) else tr("Worked plan")
        return tr("Clock waiting") if session.sim.waiting else ""


def _write(text: str, size: float, ui: Painter, rect: Rect) -> None:
    ui.text(text, rect.topleft, size, bold=True)


def _button(tool: Tool) -> Widget:
    """It shows its key, and takes no focus: the keys belong to the players."""
    fill, ink = (theme.GREEN, theme.WHITE) if tool.on else (None, theme.INK)
    key = key_name(tool.key)
    face = Panel(Row(KeyCap(key), Text(tool.label, theme.SMALL, ink, bold=tool.on), gap=6), fill, pad=(5, 3), radius=9)
    return Pressable(f"tool:{key}", face, tool.act, shortcut=key, focusable=False, name=tool.label)


def _buttons(tools: Sequence[Tool], pad: tuple[float, float]) -> Widget:
    def build() -> Widget:
        half = len(tools) // 2
        pairs = zip(tools[:half], tools[half:], strict=True)
        columns = [Column(_button(upper), _button(lower), gap=0) for upper, lower in pairs]
        return Panel(Aligned(Row(*columns, gap=2)), theme.PAPER, pad=pad)

    return Cached("buttons", tuple(tool.look for tool in tools), build, paper=None)


def _state_tag(state: str) -> Widget:
    """As tall when there is nothing to say, so that the card keeps its height."""
    return Panel(Text(state, theme.SMALL, bold=True), theme.GOLD if state else None, pad=(8, 3), radius=12)
