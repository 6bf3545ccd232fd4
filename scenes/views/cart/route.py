"""The route strip: the whole track in miniature. A timed gate shows the seconds until it changes."""

import math
from functools import lru_cache, partial

from pygame import Rect, Surface

from crewcart.sims.cart.machines import letter
from crewcart.sims.cart.mission import Mission
from scenes.views.cart import goals, palette
from scenes.views.cart.badges import sheet, spread
from scenes.views.cart.captions import shown_signal, signal_colors
from scenes.views.cart.framing import Places
from ui import shapes, theme
from ui.painter import Painter, Style
from ui.theme import Color
from ui.widgets.cache import Cached
from ui.widgets.layout import Canvas, Widget

_WIDTH, _HEIGHT = 600, 26
_CARTS = (theme.rgb("#D9432F"), theme.rgb("#8E9BD0"))


def route_strip(sim: Mission, places: Places, ghost: Mission | None) -> Widget:
    return Canvas(partial(_paint, sim, places, ghost), 0, _HEIGHT, with_text=True)


def _across(sim: Mission, rect: Rect, x: float) -> int:
    start, end = sim.layout.bumpers[0] - 1, sim.layout.bumpers[1] + 1
    share = max(0.0, min(1.0, (x - start) / (end - start)))
    return round(rect.left + rect.height * 0.65 + (rect.width - rect.height * 1.3) * share)


@lru_cache(maxsize=128)
def _token(style: Style, fill: Color, width: float, height: float, text: str = "", ink: Color = theme.INK) -> Surface:
    ruler = sheet((0, 0), style)
    ui = sheet((ruler.em(width) + ruler.text_size(text, theme.SMALL, True)[0], ruler.em(height)), style)
    rect, edge = ui.surface.get_rect(), max(1, ui.px(1.4))
    shapes.rounded(ui.surface, theme.INK, rect, ui.px(5))
    shapes.rounded(ui.surface, fill, rect.inflate(-2 * edge, -2 * edge), ui.px(5) - edge)
    ui.text(text, rect.center, theme.SMALL, ink, bold=True, anchor="center")
    return ui.surface


def _paint(sim: Mission, places: Places, ghost: Mission | None, ui: Painter, room: Rect) -> None:
    layout, state = sim.layout, sim.state
    rect = room.inflate(min(0, ui.em(_WIDTH) - room.width), 0)
    shown = layout, *state.docks_done, *(crate.phase == "loaded" for crate in state.crates)
    Cached("cart:route", shown, lambda: Canvas(partial(_paint_course, sim)), paper=None).draw(ui, rect)
    ghosts = [(theme.PAPER, cart.x) for cart in ghost.state.carts] if ghost else []
    for color, x in (*ghosts, *zip(_CARTS, places.carts, strict=False)):
        image = _token(ui.style, color, 17, 12)
        ui.surface.blit(image, image.get_rect(center=(_across(sim, rect, x), rect.centery)))
    gates = []
    for gate in layout.gates:
        signal = shown_signal(sim, gate)
        detail = letter(layout, gate.switch) if gate.switch else math.ceil(signal.seconds or 0)
        fill, ink = signal_colors(signal)
        image = _token(ui.style, fill, 8, 22, f"{'✓' if signal.open else '✗'}{detail}", ink)
        gates.append((image, image.get_rect(center=(_across(sim, rect, gate.x), rect.centery))))
    spread([place for _, place in gates], 1, rect)
    ui.surface.blits(gates)
    for player, (x, y) in zip(state.players, places.players, strict=True):
        if not player.gripping:
            at = _across(sim, rect, x), rect.centery + ui.em(-8 if y - sim.track.height(x) > 2.5 else 8)
            shapes.seat_shape(ui.surface, theme.SEAT_COLORS[player.seat], player.seat, at, ui.em(4.4))


def _paint_course(sim: Mission, ui: Painter, rect: Rect) -> None:
    layout, y, across = sim.layout, rect.centery, partial(_across, sim, rect)

    def stretch(color: Color, start: float, end: float, height: float) -> None:
        shapes.fill(
            ui.surface, color, (across(start), y - ui.em(height) // 2, across(end) - across(start), ui.em(height))
        )

    def placed(image: Surface, x: float) -> tuple[Surface, Rect]:
        return image, image.get_rect(center=(across(x), y))

    ui.panel(rect, theme.PAPER, 14)
    for tunnel in layout.tunnels:
        stretch(theme.NIGHT, tunnel.start, tunnel.end, 14)
    for ramp in layout.ramps:
        high, low = (ramp.end, ramp.start) if ramp.slope > 0 else (ramp.start, ramp.end)
        shapes.polygon(ui.surface, theme.LINE, [(across(low), y), (across(high), y), (across(high), y - ui.em(10))])
    for rough in layout.rough:
        stretch(palette.ROUGH, rough.start, rough.end, 9)
    stretch(ui.color(theme.EDGE), -math.inf, math.inf, 3)
    waiting = [crate for crate, now in zip(layout.crates, sim.state.crates, strict=True) if now.phase != "loaded"]
    tokens = [placed(_token(ui.style, palette.WOOD, 11, 11), crate.x) for crate in waiting]
    for dock in layout.docks:
        tokens.append(
            placed(_token(ui.style, palette.OPEN if goals.is_done(sim, dock) else theme.GOLD, 10, 21), dock.x)
        )
    ui.surface.blits(tokens)
