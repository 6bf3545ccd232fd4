"""Still pictures, for the menus and the bench."""

from itertools import pairwise

from pygame import Rect

from crewcart.core.commands import MAX_PLAYERS
from crewcart.sims.cart.facts import dock_statuses
from crewcart.sims.cart.handles import slot_offset
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.state import Player
from crewcart.yard.parts import CART_HEIGHT
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.backdrops import draw_backdrop
from scenes.views.cart.framing import Places
from scenes.views.cart.palette import palette_for
from scenes.views.cart.track import draw_ground
from scenes.views.cart.world import draw_course, draw_crew, draw_handled_cart, posed_crew
from ui import shapes, theme
from ui.painter import Painter

_METERS_HIGH, _METERS_WIDE = 5.9, 9.6


def _subject(sim: Mission) -> float:
    """Where the cart poses."""
    layout = sim.layout
    if len(layout.carts) > 1 or layout.tug or layout.graph:
        return layout.carts[0].x
    for parts, offset in ((layout.tunnels, -2.3), (layout.ramps, 1.5), (layout.rough, 1.0)):
        if parts:
            return parts[0].start + offset
    for things, offset in ((layout.crates, -0.6), (layout.gates, -4.2), (layout.docks, -4.0)):
        if things:
            return things[0].x + offset
    return layout.carts[0].x


def draw_close_up(ui: Painter, sim: Mission, rect: Rect, origin: tuple[float, float], scale: float) -> None:
    """Only the carts and the crew, on their ground."""
    places = Places.of(sim)
    with ui.clipped(rect):
        canvas = WorldCanvas(ui, origin, scale)
        sky = Rect(rect.topleft, (rect.width, round(origin[1]) - rect.top + 1))
        draw_backdrop(ui, sky, sim.layout.backdrop, 0.0, scale=scale / 100)
        draw_ground(canvas, sim.track, palette_for(ui, sim.layout.backdrop))
        for index in range(len(places.carts)):
            draw_handled_cart(canvas, sim, places, index, mass=False)
        draw_crew(canvas, sim, places, posed_crew(sim))


def _posed(sim: Mission) -> Mission:
    """A private copy with a full crew at work: two on the handles, one up on a gallery, one running after."""
    posed = Mission(sim.level, sim.settings.changed({"crew": MAX_PLAYERS}))
    state, ground = posed.state, posed.track.height
    x = state.carts[0].x = _subject(posed)
    for player in state.players:
        player.side = -1 if player.seat % 2 else 1
        player.cart = 0 if player.side < 0 else len(state.carts) - 1
        player.slot, player.facing = (player.seat - 1) // 2, -player.side
        player.force = float(player.side) if posed.layout.tug else 1.0
        player.x = state.carts[player.cart].x + slot_offset(player.side, player.slot)
        player.y = ground(player.x)
    if posed.layout.tug:
        return posed
    lookout, runner = state.players[2:]
    perches = [(at, floor.y) for at in (x + 2.2, x - 1.4, x + 3.6) for floor in posed.layout.galleries
               if floor.start < at < floor.end and floor.y - ground(x) < 3.5]  # fmt: skip
    _set_walking(lookout, *(perches[0] if perches else (x + 0.4, ground(x) + CART_HEIGHT)))
    _set_walking(runner, x - 3.0, ground(x - 3.0))
    return posed


def _set_walking(player: Player, x: float, y: float) -> None:
    player.cart, player.x, player.y, player.vx, player.facing = None, x, y, 1.0, 1


def draw_poster(ui: Painter, rect: Rect, sim: Mission) -> None:
    """The crew and cart, at the part that makes the level what it is."""
    sim = _posed(sim)
    x = sim.state.carts[0].x
    scale = min(rect.height / _METERS_HIGH, rect.width / _METERS_WIDE)
    horizon = rect.bottom - round(max(rect.height * 0.1, (rect.height - 5.3 * scale) * 0.35))
    middle = x + (0.0 if sim.layout.tug else 0.9)
    floor = min(sim.track.height(middle + side * rect.width / scale / 2) for side in (-1, 1))
    with ui.clipped(rect):
        canvas = WorldCanvas(ui, (rect.centerx - middle * scale, horizon + floor * scale), scale)
        shapes.fill(ui.surface, palette_for(ui, sim.layout.backdrop).ground, rect)
        sky = Rect(rect.topleft, (rect.width, horizon + 1 - rect.top))
        draw_backdrop(ui, sky, sim.layout.backdrop, x * 6, scale=scale / 72)
        draw_course(canvas, sim, Places.of(sim), dock_statuses(sim), masses=False)
        draw_crew(canvas, sim, Places.of(sim), posed_crew(sim))
        if graph := sim.layout.graph:
            card = Rect(0, 0, rect.width * 0.6, rect.height * 0.34)
            card.midtop = rect.centerx, rect.top + rect.height // 14
            ui.panel(card, theme.PAPER, 8)
            card.scale_by_ip(0.85, 0.65)
            low, high = min(v for _, v in graph.points), max(v for _, v in graph.points)
            end, span = graph.points[-1][0] or 1, high - low or 1
            points = [
                (card.x + card.width * t / end, card.bottom - card.height * (v - low) / span) for t, v in graph.points
            ]
            for one, other in pairwise(points):
                shapes.line(ui.surface, theme.GREEN, one, other, scale * 0.12, caps=True)
