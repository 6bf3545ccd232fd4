"""Each player's pad: what the five keys do right now. They can be clicked and touched."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from pygame import Rect

from crewcart.core.translation import localized, tr
from scenes.play.badges import badge
from scenes.play.controls import PlayControls
from scenes.play.players import POINTER
from scenes.state.roster import AROUND_FROM_WIDTH
from scenes.views.view import Pad, PadKey
from ui import theme
from ui.input.keys import ACTION_NAMES
from ui.painter import Control, Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import KeyCap, Text, seat_badge
from ui.widgets.layout import Aligned, Canvas, Column, Layers, Panel, Row, Squeezed, Widget
from ui.widgets.spoken import Said, Unread

KEY_ORDER = ("left", "down", "right", "up", "grip")
_PAD_WIDTH = 340
_GAP = 10
_PAD_NEEDS = 265
_NARROWEST_KEY, _KEY_GAP = 28, 3
_SIDE_LENGTH = 310
_AROUND = (("bottom", 0), ("top", 2), ("left", 3), ("right", 1))  # each seat's edge, and its quarter turns
_BLANK = PadKey("")


def pads_by_edge(scene: PlayControls, ui: Painter) -> dict[str, Widget]:
    seats = range(1, scene.session.sim.players + 1)
    if not seats:
        return {}
    dashboards = [scene.view.dashboard(seat) for seat in seats]
    if not _around(scene, ui):
        return {"bottom": PadRow([_pad(scene, seat) for seat in seats], dashboards)}
    edges: dict[str, Widget] = {}
    for seat, (edge, turns) in zip(seats, _AROUND, strict=False):
        pad = _pad(scene, seat, turns)
        edges[edge] = Aligned(pad) if turns % 2 else PadRow([pad], grows=False)
    if boards := [board for board in dashboards if board]:
        edges["bottom"] = Column(PadRow(boards), edges["bottom"], gap=4)
    return edges


def badges_by_edge(scene: PlayControls, ui: Painter) -> dict[str, Widget]:
    """Each lies where its pad would."""
    seats = range(1, scene.session.sim.players + 1)
    if not _around(scene, ui) or scene.view.dashboard(1):
        return {"bottom": PadRow([badge(scene, seat) for seat in seats])}
    return {edge: Aligned(badge(scene, seat, turns)) for seat, (edge, turns) in zip(seats, _AROUND, strict=False)}


def _around(scene: PlayControls, ui: Painter) -> bool:
    return scene.context.preferences.pad_layout == "around" and ui.surface.width >= AROUND_FROM_WIDTH


class PadRow(Widget):
    """Equal columns, no wider than a pad needs. Each may have a dashboard on top."""

    def __init__(self, pads: Sequence[Widget], dashboards: Sequence[Widget | None] = (), grows: bool = True) -> None:
        self.stacks = list(zip_longest(dashboards, pads))
        self.grows = grows  # with the text size; around the table that would leave no stage between the pads

    def _widths(self, ui: Painter, width: int) -> tuple[int, int]:
        """Of the row, and of one column."""
        count = len(self.stacks)
        row = min(width, count * (ui.em if self.grows else ui.px)(_PAD_WIDTH))
        return row, max(1, (row - ui.px(_GAP) * (count - 1)) // count)

    def measure(self, ui: Painter, width: int) -> tuple[int, int]:
        column = self._widths(ui, width)[1]
        return width, max(_room_for(ui, board, column) + pad.size(ui, column)[1] for board, pad in self.stacks)

    def _cells(self, ui: Painter, rect: Rect) -> Iterator[tuple[Widget, Rect]]:
        row, column = self._widths(ui, rect.width)
        x = rect.x + (rect.width - row) // 2
        for board, pad in self.stacks:
            above = _room_for(ui, board, column)
            if board:
                yield board, Rect(x, rect.y, column, board.size(ui, column)[1])
            yield pad, Rect(x, rect.y + above, column, max(pad.size(ui, column)[1], rect.height - above))
            x += column + ui.px(_GAP)

    def draw(self, ui: Painter, rect: Rect) -> None:
        for child, cell in self._cells(ui, rect):
            child.draw(ui, cell)


def _room_for(ui: Painter, dashboard: Widget | None, width: int) -> int:
    return dashboard.size(ui, width)[1] + ui.px(4) if dashboard else 0


def _pad(scene: PlayControls, seat: int, turns: int = 0) -> Widget:
    pad, roster = scene.view.pad(seat), scene.session.roster
    labels = roster.labels(seat, scene.context.keyboard)
    bot = roster.seats[seat - 1].bot
    look = (pad, labels, scene.players.held(seat), bot)
    build = partial(_face, scene, seat, pad, labels, bot)
    return Cached(f"pad:{seat}", look, build, turns=turns, length=_SIDE_LENGTH, paper=None)


def _face(scene: PlayControls, seat: int, pad: Pad, labels: dict[str, str], bot: bool) -> Widget:
    status = Text(pad.status, theme.SMALL, theme.MUTED, bold=True, align="end", fit=True)
    name = Text(tr("Bot {seat}", seat=seat) if bot else tr("Player {seat}", seat=seat), bold=True)
    header = Said(Row(seat_badge(seat, 22), name, status.grow(), gap=6))
    keys = [_key(scene, seat, key, pad.keys.get(key, _BLANK), labels[key], bot) for key in KEY_ORDER]
    row = _KeyRow(keys, [pad.keys.get(key, _BLANK).label for key in KEY_ORDER])
    face = Panel(Column(header, row.grow(), gap=4), theme.PAPER, pad=(7, 6))
    return Squeezed(face, _PAD_NEEDS)


class _KeyRow(Widget):
    """Keys of equal width, unless a label would wrap: then each is as wide as its label needs, or its longest word."""

    def __init__(self, keys: Sequence[Widget], labels: Sequence[str]) -> None:
        self.keys, self.labels = keys, labels

    def _row(self, ui: Painter, width: int) -> Widget:
        def need(parts: Sequence[str]) -> int:
            size = theme.SMALL / ui.style.text_scale
            return max([ui.px(_NARROWEST_KEY), *(ui.text_size(part, size, True)[0] for part in parts)]) + 2 * ui.px(1)

        labels = [localized(label) for label in self.labels]
        room = width - (len(labels) - 1) * ui.px(_KEY_GAP)
        needs = [need([label]) for label in labels]
        if sum(needs) > room:
            needs = [need(label.split()) for label in labels]
        even = len(needs) * max(needs) <= room
        keys = (key.grow(1 if even else each) for key, each in zip(self.keys, needs, strict=True))
        return Row(*keys, gap=_KEY_GAP, align="stretch")

    def measure(self, ui: Painter, width: int) -> tuple[int, int]:
        return self._row(ui, width).size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        self._row(ui, rect.width).draw(ui, rect)


def _key(scene: PlayControls, seat: int, key: str, meaning: PadKey, cap: str, bot: bool) -> Widget:
    def take_pointers(ui: Painter, rect: Rect) -> None:
        def hold(down: bool) -> None:
            scene.players.hold(seat, key, POINTER, float(down))

        ui.add(
            Control(
                f"pad:{seat}:{key}",
                rect,
                hold=hold,
                focusable=False,
                shortcut=cap,
                role="button",
                name=tr("Player {seat}: {action}", seat=seat, action=meaning.label or ACTION_NAMES[key]),
            )
        )

    color = theme.SEAT_COLORS[seat]
    if meaning.active:
        fill, ink = theme.mix(color, theme.BLACK, 0.08), theme.WHITE
    else:
        fill, ink = theme.mix(color, theme.WHITE, 0.7) if key in scene.players.held(seat) else theme.BUTTON, theme.INK

    label = Text(meaning.label, theme.SMALL, ink, bold=True, align="center", fit=True)
    face = Panel(Column(Aligned(KeyCap(cap or "·")), label, gap=1), fill, pad=(1, 4), radius=9)
    return Unread(face) if bot else Layers(Unread(face), Canvas(take_pointers))
