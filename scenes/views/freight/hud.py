"""What is read at a glance: the value aboard with its stars, the time left, and the route in miniature."""

import math
from functools import partial

from pygame import Rect

from crewcart.core.numbers import fixed
from crewcart.core.translation import tr
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.scoring import STAR_SHARES
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import State
from scenes.views.art import Art
from scenes.views.cart import pictures
from scenes.views.cart.badges import text_sizes
from scenes.views.freight import props
from scenes.views.freight.cargo_art import cargo_picture
from ui import shapes, theme
from ui.painter import Painter
from ui.widgets.cache import Cached, draw_cached
from ui.widgets.controls import Text
from ui.widgets.layout import Canvas, Panel, Row, Size, Sized, Widget
from ui.widgets.spoken import Unread

LAST_SECONDS = 10
STRIP_HEIGHT = 28
_LARGEST_TEXT = 1.25
_STRIP_WIDTH = 620
_ICE, _MUD, _CART = map(theme.rgb, ("#6CCBF0", "#6B4423", "#D9432F"))


def icon(picture: Art, size: float) -> Widget:
    return Canvas(partial(props.paint_icon, picture), size, size, with_text=True)


def stars(earned: int, size: float) -> Widget:
    return Row(*(icon(props.star(number < earned), size) for number in range(len(STAR_SHARES))), gap=1)


def result_in_words(stars: int, points: int) -> str:
    return tr("{stars} of 3 stars, and a score of {points}.", stars=stars, points=points)


def minutes(seconds: float) -> str:
    whole = math.ceil(seconds)
    return f"{whole // 60}:{whole % 60:02}"


class _Modest(Widget):
    """Its text is enlarged only so far, which leaves the way to the menu its room."""

    def __init__(self, child: Widget) -> None:
        self.child = child

    def _painter(self, ui: Painter) -> Painter:
        return next(each for each in text_sizes(ui) if each.style.text_scale <= _LARGEST_TEXT)

    def measure(self, ui: Painter, width: int) -> Size:
        return self.child.size(self._painter(ui), width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        self.child.draw(self._painter(ui), rect)


def scoreboard(sim: Freight, note: str = "") -> Widget:
    score, speed = sim.score, f"{fixed(abs(sim.state.cart.v), 1)} m/s"
    clock, late = minutes(score.seconds_left), score.seconds_left <= LAST_SECONDS

    def build() -> Widget:
        value = Text(f"{score.value} / {sim.course.value}", theme.HEADING, bold=True)
        bar = Canvas(partial(_paint_share, score.share, score.stars), 130, 30, with_text=True)
        time = Sized(Text(clock, theme.HEADING, theme.RED if late else theme.INK, bold=True), 48)
        return Row(icon(props.COIN, 22), value, bar, icon(props.CLOCK, 22), time, gap=7)

    board = Cached("scoreboard", (score.value, sim.course.value, score.stars, clock), build)
    more = Text(note, theme.SMALL, theme.MUTED, bold=True, fit=True) if note else None
    row = Row(board, Sized(Text(speed, theme.BODY, theme.MUTED, bold=True), 62), more)
    return Unread(_Modest(Panel(row, theme.PAPER, pad=(10, 4), radius=12)))  # the view's description has it in words


def _paint_share(share: float, earned: int, ui: Painter, rect: Rect) -> None:
    """Each star stands at the share of the value that earns it."""
    bar = Rect(rect.left, 0, rect.width - rect.height * 0.7, rect.height // 3).move_to(centery=rect.centery)
    shapes.rounded(ui.surface, ui.color(theme.LINE), bar, bar.height)
    shapes.rounded(ui.surface, theme.GREEN, Rect(bar.topleft, (bar.width * share, bar.height)), bar.height)
    for number, least in enumerate(STAR_SHARES):
        place = Rect(0, 0, rect.height, rect.height).move_to(center=(bar.left + bar.width * least, rect.centery))
        props.paint_icon(props.star(number < earned), ui, place)


def draw_route_strip(ui: Painter, room: Rect, course: Course, state: State) -> None:
    """At the foot of `room`."""
    rect = Rect(0, 0, min(room.width, ui.px(_STRIP_WIDTH)), ui.px(STRIP_HEIGHT)).move_to(midbottom=room.midbottom)
    left = [
        (index, round(item.x)) for index, item in enumerate(state.items) if item.place in ("waiting", "down", "stowed")
    ]
    draw_cached(ui, "freight:route", rect, (id(course), left), partial(_paint_route, course, left))
    cart = Rect(0, 0, ui.px(22), ui.px(11)).move_to(
        center=(_across(course, rect, state.cart.x), rect.centery + ui.px(4))
    )
    shapes.rounded(ui.surface, theme.INK, cart.inflate(ui.px(3), ui.px(3)), ui.px(5))
    shapes.rounded(ui.surface, _CART, cart, ui.px(4))


def _across(course: Course, rect: Rect, x: float) -> int:
    start, end = course.bumpers
    return round(rect.left + rect.height / 2 + (rect.width - rect.height) * max(0, min(1, (x - start) / (end - start))))


def _paint_route(course: Course, left: list[tuple[int, int]], ui: Painter, rect: Rect) -> None:
    across, rail = partial(_across, course, rect), rect.centery + ui.px(7)
    ui.panel(rect, theme.PAPER, 14)
    for kind, start, end in (("", *course.bumpers), *course.strips):
        color = {"ice": _ICE, "mud": _MUD}.get(kind, ui.color(theme.EDGE))
        shapes.fill(ui.surface, color, (across(start), rail, across(end) - across(start), ui.px(5 if kind else 3)))
    things = [(props.STOP, machine.x, 0.7) for machine in course.machines if machine.is_barrier]
    things += [(props.BEAM, beam.x, 0.9) for beam in course.beams]
    things += [(cargo_picture(course.cargo[index]), x, 1.1) for index, x in left]
    for picture, x, size in (*things, (pictures.WAREHOUSE, course.dock, 1.1)):
        props.paint_icon(picture, ui, Rect(0, 0, *[rect.height * size] * 2).move_to(center=(across(x), rect.centery)))
