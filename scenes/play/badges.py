"""What is left of each player's pad while they are under way."""

from functools import partial

from pygame import Rect

from crewcart.core.translation import sentences, tr, tr_later
from scenes.play.controls import PlayControls
from scenes.views.view import Badge
from ui import shapes, theme
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import Text
from ui.widgets.layout import Aligned, Canvas, Column, Panel, Row, Sized, Squeezed, Widget
from ui.widgets.spoken import Said, Unread

_WIDTH = 146
_WORDY_WIDTH = 180
_MARK = (42, 36)
_BESIDE_NOTE = 61  # the mark and the margins
_SMALL_MARK = (40, 22)


def badge(scene: PlayControls, seat: int, turns: int = 0) -> Widget:
    """A vehicle's dashboard serves as its badge."""
    bot = seat in scene.session.roster.bots
    if dashboard := scene.view.dashboard(seat):
        return Column(Aligned(_seat_mark(seat, _MARK if bot else _SMALL_MARK, bot), "start"), dashboard, gap=2)
    shown = scene.view.badge(seat)
    face = partial(_face, seat, shown, bot)
    return Cached(f"badge:{seat}", (shown, bot), face, turns=turns, length=_WORDY_WIDTH, paper=None)


def _face(seat: int, shown: Badge, bot: bool) -> Widget:
    value = Text(shown.value, theme.HEADING if shown.note else theme.SMALL, bold=True, fit=True)
    words = Column(value, Text(shown.note, theme.SMALL, theme.MUTED, fit=True) if shown.note else None, gap=-4)
    row = Row(_seat_mark(seat, _MARK, bot), Aligned(words, "stretch").grow(), gap=6, align="stretch")
    width = _WIDTH if shown.note else _WORDY_WIDTH
    wording = tr_later("Bot {seat}: {news}") if bot else tr_later("Player {seat}: {news}")
    said = Said(row, tr(wording, seat=seat, news=sentences(shown.value, shown.note)))
    return Squeezed(Aligned(_Widening(Panel(said, theme.PAPER, pad=3, radius=12), width, shown.note)), width)


class _Widening(Sized):
    """A long note makes it wider before it wraps: a taller badge would move everything above it."""

    def __init__(self, child: Widget, width: float, note: str) -> None:
        super().__init__(child, width)
        self.note = Text(note, theme.SMALL)

    def measure(self, ui: Painter, width: int) -> tuple[int, int]:
        own = min(width, max(ui.em(self.width), self.note.size(ui, width)[0] + ui.em(_BESIDE_NOTE)))
        return own, self.child.size(ui, own)[1]


def _seat_mark(seat: int, size: tuple[int, int], bot: bool) -> Widget:
    """The seat's color, shape and number, over the word for a bot if it is one."""

    def paint(ui: Painter, rect: Rect) -> None:
        shapes.rounded(ui.surface, theme.SEAT_COLORS[seat], rect, ui.px(9))
        y = rect.centery - bot * ui.em(9)
        shapes.seat_shape(ui.surface, theme.WHITE, seat, (rect.centerx - ui.em(8), y), ui.em(6))
        ui.text(str(seat), (rect.centerx + ui.em(9), y), theme.BODY, theme.WHITE, bold=True, anchor="center")
        if bot:
            # Translators: on a badge, with room for five letters or three Chinese characters.
            ui.text(
                tr("Bot"),
                (rect.centerx, rect.centery + ui.em(9)),
                theme.SMALL - 2,
                theme.WHITE,
                bold=True,
                anchor="center",
            )

    return Unread(Canvas(paint, *size, with_text=True))
