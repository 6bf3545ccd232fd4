"""What the crew walks and climbs on: galleries, ladders and tunnels."""

import math
from collections.abc import Sequence
from typing import Protocol

import pygame

from crewcart.yard.parts import Gallery, Ladder, Sign, Tunnel
from crewcart.yard.track import Track
from crewcart.yard.walking import Scenery
from scenes.views.canvas import WorldCanvas
from scenes.views.cart import pictures
from scenes.views.cart.palette import Palette
from ui import theme

_DECK = 0.24
_RAILING = 0.72
_RUNG = 0.34
_BORE = 2.35  # a tunnel's height inside
_COURSE = 0.35  # of its masonry


class Layout(Scenery, Protocol):
    @property
    def signs(self) -> Sequence[Sign]: ...


def draw_structures(canvas: WorldCanvas, layout: Layout, track: Track, palette: Palette) -> None:
    galleries = [gallery for gallery in layout.galleries if canvas.sees(gallery.start, gallery.end)]
    for gallery in galleries:
        _draw_supports(canvas, gallery, layout, track, palette)
    for tunnel in layout.tunnels:
        if canvas.sees(tunnel.start, tunnel.end):
            _draw_tunnel(canvas, tunnel, track, palette)
    for gallery in galleries:
        _draw_deck(canvas, gallery, palette)
    for ladder in layout.ladders:
        if canvas.sees(ladder.x):
            _draw_ladder(canvas, ladder, palette)
    for sign in layout.signs:
        if canvas.sees(sign.x):
            canvas.stamp(pictures.SIGN, (sign.x, sign.y))


def _draw_supports(canvas: WorldCanvas, gallery: Gallery, layout: Layout, track: Track, palette: Palette) -> None:
    under = gallery.y - _DECK
    for x in canvas.every(6.5, gallery.start + 0.3, gallery.end - 0.3):
        floors = [other.y for other in layout.galleries if other.y < gallery.y and other.start <= x <= other.end]
        foot = max([track.height(x), *floors])
        if under - foot > 0.8 and canvas.pixel(x, under - 0.7)[1] > canvas.area.top:
            # At exactly 45° a brace is smooth without the cost of smoothing.
            (across, up), reach = canvas.pixel(x, under - 0.7), canvas.px(0.75)
            for side in (-1, 1):
                if gallery.start < x + 0.7 * side < gallery.end:
                    tip = across + side * reach, up - reach
                    pygame.draw.line(canvas.surface, palette.steel, (across, up), tip, canvas.px(0.1))
        canvas.post(palette.steel, x, foot - 0.05, under, 0.15)
        canvas.post(palette.steel, x, foot - 0.05, foot + 0.14, 0.32)


def _draw_deck(canvas: WorldCanvas, gallery: Gallery, palette: Palette) -> None:
    start, end, y = gallery.start, gallery.end, gallery.y
    if canvas.pixel(start, y - 1.5)[1] < canvas.area.top:
        return
    canvas.posts(palette.steel, canvas.every(1.3, start + 0.06, end - 0.06), y, y + _RAILING, 0.05)
    canvas.beam(palette.steel, start, end, y + _RAILING + 0.03, 0.06)
    canvas.beam(palette.steel, start + 0.06, end - 0.06, y + _RAILING / 2, 0.025)
    if palette.lamps:
        for x in canvas.every(7.0, start + 1.5, max(start + 1.5, end - 1.5)):
            canvas.stamp(pictures.LAMP, (x, y - _DECK))
    canvas.beam(palette.deck, start - 0.08, end + 0.08, y, _DECK)
    canvas.beam(palette.rail, start - 0.04, end + 0.04, y - 0.03, 0.045)


def _draw_ladder(canvas: WorldCanvas, ladder: Ladder, palette: Palette) -> None:
    x, top = ladder.x, min(ladder.top, (canvas.origin[1] - canvas.area.top) / canvas.scale)
    shade = theme.mix(palette.ladder, theme.INK, 0.25)
    rungs = [ladder.bottom + n * _RUNG for n in range(1, math.floor((top - ladder.bottom + 0.3) / _RUNG) + 1)]
    canvas.beams(shade, x - 0.28, x + 0.28, rungs, 0.065)
    canvas.posts(palette.ladder, (x - 0.3, x + 0.3), ladder.bottom, top + 0.6, 0.1)


def _draw_tunnel(canvas: WorldCanvas, tunnel: Tunnel, track: Track, palette: Palette) -> None:
    """Cut away, so that the cart can be watched all the way through."""
    start, end, roof = tunnel.start, tunnel.end, tunnel.y
    floor = min(track.height(start), track.height(end))
    ceiling = min(roof - 0.3, max(track.height(start), track.height(end)) + _BORE)
    inside, mortar = theme.mix(palette.wall, theme.INK, 0.5), theme.mix(palette.wall, theme.INK, 0.25)
    canvas.box(inside, start, floor, end, ceiling)
    canvas.posts(
        theme.mix(palette.wall, theme.INK, 0.62), canvas.every(2.0, start + 0.2, end - 0.2), floor, ceiling, 0.2
    )
    for x in canvas.every(4.0, start + 1.2, max(start + 1.2, end - 1.2)):
        canvas.stamp(pictures.LAMP, (x, ceiling))
    canvas.box(palette.wall, start, ceiling, end, roof)
    for row in range(min(12, math.ceil((roof - ceiling) / _COURSE))):
        low = ceiling + row * _COURSE
        canvas.beam(mortar, start, end, low + 0.03, 0.03)
        joints = [x + 0.55 * (row % 2) for x in canvas.every(1.1, start, end) if x + 0.55 < end]
        canvas.posts(mortar, joints, low, min(roof, low + _COURSE), 0.03)
    canvas.beam(palette.deck, start - 0.1, end + 0.1, roof, 0.18)


def draw_portals(canvas: WorldCanvas, layout: Layout, track: Track, palette: Palette) -> None:
    """The tunnels' mouths, which the cart passes behind."""
    for tunnel in layout.tunnels:
        for x in (tunnel.start + 0.2, tunnel.end - 0.2):
            if canvas.sees(x):
                floor = track.height(x)
                canvas.post(theme.INK, x, floor, tunnel.y - 0.15, 0.44)
                for index in range(min(20, math.floor((tunnel.y - floor - 0.2) / 0.5))):
                    canvas.post(theme.GOLD, x, floor + 0.1 + index * 0.5, floor + 0.38 + index * 0.5, 0.34)
                canvas.stamp(pictures.NO_CREW, (x, min(tunnel.y - 0.5, floor + 2.6)))
