"""The collision lab's carts, buffer and force curves, for `play collision-lab` and for the classroom's trials."""

from itertools import islice, pairwise

from pygame import Rect

from crewcart.core.channels import column
from crewcart.core.numbers import fixed, trimmed
from crewcart.core.run import Run
from crewcart.core.sampler import LOG_RATE
from crewcart.core.translation import tr, tr_later
from crewcart.sims.cart.buffer import FREQUENCY, SQUEEZE_SECONDS
from crewcart.sims.cart.collision import CollisionLab
from crewcart.yard.parts import CART_HALF_LENGTH
from crewcart.yard.track import Surface, Track
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.backdrops import draw_backdrop
from scenes.views.cart.cart import draw_cart
from scenes.views.cart.palette import palette_for
from scenes.views.cart.track import draw_ground, draw_ruler, ruler_height
from scenes.views.lab.stage import BACKDROP, Shot
from ui import shapes, theme
from ui.charts.force_style import newtons_along
from ui.charts.graph import Graph, Series
from ui.painter import Painter

CART_COLORS = (theme.BLUE, theme.ORANGE)
# Translators: the force on each cart.
_ON_CARTS = (tr_later("On cart 1"), tr_later("On cart 2"))
_TRACK = Track((Surface(),))
_SPAN = 12.0  # meters across the stage, unless the carts need more
_MARGIN = 2.5
_SMALLEST_SCALE = 12  # design pixels a meter
_BUFFER_HEIGHT, _COILS = 0.62, 5
_LONGEST_ARROW = 120


def shot_of(ui: Painter, rect: Rect, places: tuple[float, float], center: float | None = None) -> Shot:
    """Both carts in `rect`, with the camera as near to `center` as that allows. Too far apart, it keeps to cart 1."""
    left, right = places[0] - _MARGIN, places[1] + _MARGIN
    scale = max(ui.px(_SMALLEST_SCALE), min(rect.width / max(_SPAN, right - left), max(rect.height, ui.px(120)) / 3.4))
    half = rect.width / scale / 2
    center = min(max((left + right) / 2 if center is None else center, right - half), left + half)
    return Shot(center, (rect.centerx, rect.bottom - ruler_height(ui)), scale)


def draw_carts(
    ui: Painter, rect: Rect, sim: CollisionLab, places: tuple[float, float], shot: Shot, *, labeled: bool = True
) -> list[Rect]:
    """Call it clipped to `rect`. Returns the carts' places on screen."""
    palette, (across, ground) = palette_for(ui, BACKDROP), shot.at
    canvas = WorldCanvas(ui, (across - shot.center * shot.scale, ground), shot.scale, zooming=True)
    sky = Rect(rect.x, rect.y, rect.width, ground - rect.y)
    draw_backdrop(ui, sky, BACKDROP, shot.center, scale=min(ui.style.scale, sky.height / 420))
    draw_ground(canvas, _TRACK, palette)
    if labeled:
        draw_ruler(canvas, Rect(rect.x, ground, rect.width, ruler_height(ui)), palette)
    root = places[0] + CART_HALF_LENGTH
    # Never through cart 2, although the places may be blended between two ticks.
    _draw_buffer(canvas, root, min(root + sim.buffer_length - sim.state.dent, places[1] - CART_HALF_LENGTH))
    return [
        draw_cart(canvas, _TRACK, x, f"{trimmed(cart.mass, 2)} kg" if labeled else "", second=bool(index))
        for index, (x, cart) in enumerate(zip(places, (sim.state.left, sim.state.right), strict=True))
    ]


def _draw_buffer(canvas: WorldCanvas, root: float, tip: float) -> None:
    plate, turns = tip - 0.08, 2 * _COILS
    coils = [(root + (plate - root) * (n + 0.5) / turns, _BUFFER_HEIGHT + 0.17 * (-1) ** n) for n in range(turns)]
    for start, end in pairwise([(root - 0.05, _BUFFER_HEIGHT), *coils, (plate, _BUFFER_HEIGHT)]):
        canvas.line(theme.INK, start, end, 0.04, caps=True)
    canvas.box(theme.RED, plate, _BUFFER_HEIGHT - 0.27, tip, _BUFFER_HEIGHT + 0.27)


def _peak_force(sim: CollisionLab) -> float:
    """Known beforehand, so that nothing rescales in mid-collision."""
    mass, mass_2, v0, v0_2 = map(sim.settings.number, ("mass", "mass_2", "v0", "v0_2"))
    return mass * mass_2 / (mass + mass_2) * FREQUENCY * max(0.0, v0 - v0_2) or 1.0


def draw_pushes(ui: Painter, room: Rect, sim: CollisionLab, carts: list[Rect]) -> None:
    """Over each cart, the force on it. Each card grows away from the other, so they never overlap."""
    reach = ui.px(_LONGEST_ARROW)
    for side, name, body, cart, color in zip((-1, 1), _ON_CARTS, sim.free_bodies(), carts, CART_COLORS, strict=True):
        words = tr("{name}: {value}", name=name, value=newtons_along(body).text(body.net))
        width, height = ui.text_size(tr("{name}: {value}", name=name, value=f"+00{fixed(0)} N"), theme.SMALL, True)
        width = max(width, ui.text_size(words, theme.SMALL, True)[0], reach) + ui.px(16)
        card = Rect(0, 0, width, height + ui.px(28)).move_to(bottom=cart.top - ui.px(10))
        card = card.move_to(right=cart.right) if side < 0 else card.move_to(left=cart.left)
        if cart.colliderect(room):
            card.clamp_ip(room)
            ui.panel(card, theme.WHITE, 10, alpha=228)
            ui.text(words, (card.centerx, card.top + ui.px(4)), theme.SMALL, color, bold=True, anchor="midtop")
            tail, y = card.centerx - side * reach // 2, card.bottom - ui.px(13)
            shapes.arrow(ui.surface, color, (tail, y), (tail + body.net / _peak_force(sim) * reach, y), ui.px(6))


def force_curves(id: str, run: Run, height: float = 100) -> Graph:
    """The two forces of the log so far, mirrored about zero, over the seconds around the collision."""
    sim = run.sim
    assert isinstance(sim, CollisionLab)
    start = max(0.0, sim.meeting_time - 1) if sim.meeting_time <= sim.default_seconds else 0.0
    end = start + 1.2 + 2 * SQUEEZE_SECONDS
    first, last = (max(0, round(time * LOG_RATE) - run.dropped_samples) for time in (start, end))
    samples = list(islice(run.log, first, last + 1))
    times = [sample.time for sample in samples]
    series = [
        Series(times, column(run.channels, samples, key), name, color, "steps")
        for key, name, color in zip(("link_force", "link_force_2"), map(tr, _ON_CARTS), CART_COLORS, strict=True)
    ]
    reach = 1.1 * _peak_force(sim)
    return Graph(id, series, tr("Force"), "N", x_range=(start, end), y_range=(-reach, reach), height=height)
