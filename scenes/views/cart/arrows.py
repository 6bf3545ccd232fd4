"""The translucent card over a cart: the forces along the track, to scale, and their sum."""

import math
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from crewcart.core.forces import FreeBody
from crewcart.core.numbers import ZERO_FORCE
from crewcart.core.translation import localized, tr
from scenes.views.cart.badges import sheet
from ui import shapes, theme
from ui.charts.force_style import WITHHELD, force_color, newtons_along
from ui.painter import Painter, Style
from ui.theme import Color


class Line(NamedTuple):
    text: str
    newtons: float
    color: Color = theme.INK


class Card(NamedTuple):
    image: Surface
    axis: int  # pixels from its left edge to where the arrows start


def force_lines(body: FreeBody, players: bool) -> tuple[Line, ...]:
    """The sum comes last. Other forces are always listed, and with them the crew's, so that the lines add up."""
    written = newtons_along(body)

    def line(name: str, newtons: float, color: Color = theme.INK) -> Line:
        acts = abs(newtons) >= ZERO_FORCE
        return Line(f"{localized(name)} {written.text(newtons)}", round(newtons, 9) if acts else 0.0, color)

    crew = [force for force in body.forces if force.seat]
    others = [
        line(tr("Weight along track") if force.kind == "weight" else force.label, force.x, force_color(force))
        for force in body.forces
        if not force.seat and abs(force.x) >= ZERO_FORCE
    ]
    if players:
        lines = [line(f"{theme.SEAT_SHAPES[f.seat]} {f.seat} {localized(f.note)}", f.x, force_color(f)) for f in crew]
    else:
        lines = (
            [line(tr("Crew"), math.fsum(force.x for force in crew))]
            if others and any(force.x for force in crew)
            else []
        )
    net = tr("Net force")
    if body.withheld:
        unknown = [Line(f"{localized(force.label)} {WITHHELD}", 0.0) for force in body.withheld]
        return *lines, *others, *unknown, Line(f"{net} {WITHHELD}", 0.0)
    rough = not written.exact and "≈" not in written.text(body.net) and abs(body.net) >= ZERO_FORCE
    return *lines, *others, line(f"{net} ≈" if rough else net, body.net)


def force_card(ui: Painter, body: FreeBody, px_per_newton: float, players: bool = False) -> Card:
    """`px_per_newton` is in design pixels."""
    return card_of(ui.style, force_lines(body, players), px_per_newton * ui.style.scale)


@lru_cache(maxsize=32)
def card_of(style: Style, lines: tuple[Line, ...], scale: float) -> Card:
    ruler = sheet((0, 0), style)
    *parts, total = lines
    pad, gap = ruler.px(9), ruler.px(7)
    total_width, total_height = ruler.text_size(total.text, theme.BODY, True)
    row = ruler.text_size("0", theme.SMALL)[1] + ruler.px(2)
    reaches = [-total_width / 2, total_width / 2, total.newtons * scale]
    for text, newtons, _ in parts:
        width = ruler.text_size(text, theme.SMALL, True)[0]
        reaches += [newtons * scale, -math.copysign(width + gap, newtons)] if newtons else [-width / 2, width / 2]
    axis = pad - round(min(reaches))
    height = row * len(parts) + (gap if parts else 0) + total_height + ruler.px(28 if total.newtons else 10)
    ui = sheet((axis + round(max(reaches)) + pad, height), style)
    ui.panel(ui.surface.get_rect(), theme.WHITE, 10, alpha=228)
    shapes.rounded(ui.surface, ui.color(theme.EDGE), ui.surface.get_rect(), ui.px(10), width=max(1, ui.px(1)))
    y = ui.px(5)
    for text, newtons, color in parts:
        middle = y + row // 2
        anchor, x = (
            ("center", axis) if not newtons else ("midright", axis - gap) if newtons > 0 else ("midleft", axis + gap)
        )
        ui.text(text, (x, middle), theme.SMALL, bold=True, anchor=anchor)
        shapes.arrow(ui.surface, color, (axis, middle), (axis + newtons * scale, middle), ui.px(5.5))
        y += row
    if parts:
        shapes.fill(ui.surface, ui.color(theme.EDGE), Rect(pad, y + gap // 2, ui.surface.width - 2 * pad, ui.px(1.2)))
        y += gap
    y = ui.text(total.text, (axis, y), theme.BODY, bold=True, anchor="midtop").bottom + ui.px(9)
    if total.newtons:
        shapes.fill(ui.surface, theme.INK, (axis - 1, y - ui.px(7), 2, ui.px(14)))
        shapes.arrow(ui.surface, theme.INK, (axis, y), (axis + total.newtons * scale, y), ui.px(6), dashed=True)
    return Card(ui.surface, axis)
