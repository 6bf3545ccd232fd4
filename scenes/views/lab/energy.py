"""Energy as live bars, for either lab in play and for the classroom's stage."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from crewcart.core.numbers import fixed
from crewcart.core.simulation import Setup, Simulation
from crewcart.core.translation import tr, tr_in
from crewcart.core.world import GRAVITY
from crewcart.sims.cart.lab import Lab
from crewcart.sims.cart.lab_exact import closed_form
from ui import shapes, theme
from ui.painter import Painter
from ui.theme import Color
from ui.widgets.layout import Panel, Size, Widget
from ui.widgets.spoken import Described

_BAR_ROOM, _ROW = 132, 21
_NAME_ROOM, _VALUE_ROOM = 116, 72
_LARGE_UNITS = ((1e9, "GJ"), (1e6, "MJ"), (1e3, "kJ"))


class Bar(NamedTuple):
    name: str
    joules: float | None  # None is withheld
    color: Color


def bars_of(sim: Simulation[Any]) -> list[Bar]:
    """They come from the channels, so a bar shows nothing that the log withholds."""
    values = sim.values()
    kinetic, heat = (
        Bar(tr_in("energy", "Kinetic"), values.get("kinetic_energy"), theme.BLUE),
        Bar(tr("Heat"), values.get("heat"), theme.RED),
    )
    if not isinstance(sim, Lab):
        return [kinetic, Bar(tr("In the buffer"), values.get("buffer_energy"), theme.GREEN), heat]
    start = None if kinetic.joules is None else sim.starting_kinetic_energy
    return [
        *([Bar(tr("Kinetic at start"), start, theme.EDGE)] if sim.settings["v0"] else []),
        Bar(tr("Work done"), values["work"], theme.NIGHT),
        kinetic,
        Bar(tr_in("energy", "Potential"), values.get("potential_energy"), theme.GREEN),
        heat,
    ]


def energy_reach(setup: Setup, seconds: float) -> float:
    """About the largest bar of a lab trial, so that the bars can grow on a scale that holds still."""
    sim = setup.build()
    assert isinstance(sim, Lab)
    (x, v), cart = closed_form(setup, seconds), sim.state.cart
    steepest = max(abs(sim.force), cart.mass * GRAVITY * abs(sim.surface.sin))
    return max(sim.starting_kinetic_energy, cart.mass * v * v / 2, steepest * abs(x - cart.x))


def energy_bars(sim: Simulation[Any], reach: float = 0.0) -> Widget | None:
    """A full bar is `reach` joules, or the largest if that is more. None if nearly all of them are withheld."""
    bars = bars_of(sim)
    if sum(bar.joules is not None for bar in bars) < 2:
        return None
    return Described(Panel(_Bars(bars, reach), pad=(10, 6), radius=10), tr("Energy bars"), items=partial(_spoken, bars))


class _Bars(Widget):
    """As wide as its longest name needs."""

    def __init__(self, bars: Sequence[Bar], reach: float) -> None:
        self.bars, self.reach = bars, reach

    def measure(self, ui: Painter, width: int) -> Size:
        return min(width, _name_room(ui, self.bars) + ui.em(_BAR_ROOM + _VALUE_ROOM)), ui.em(_ROW * len(self.bars))

    def draw(self, ui: Painter, rect: Rect) -> None:
        _paint(self.bars, self.reach, ui, rect)


def _name_room(ui: Painter, bars: Sequence[Bar]) -> int:
    return max(ui.em(_NAME_ROOM), *(ui.text_size(bar.name, theme.SMALL)[0] + ui.em(8) for bar in bars))


def _spoken(bars: Sequence[Bar]) -> list[str]:
    largest = max(abs(bar.joules or 0.0) for bar in bars)
    return [
        tr("{name}: hidden", name=name)
        if joules is None
        else tr("{name}: {value}", name=name, value=_reading(joules, largest))
        for name, joules, _ in bars
    ]


def _paint(bars: Sequence[Bar], reach: float, ui: Painter, rect: Rect) -> None:
    sizes = [bar.joules or 0.0 for bar in bars]
    low, high = min(0.0, *sizes), max(0.0, *sizes)
    names = _name_room(ui, bars)
    left, width = rect.left + names, max(1, rect.width - names - ui.em(_VALUE_ROOM))
    scale = width / max(reach, high - low, 1e-6)
    zero, row = left - round(low * scale), rect.height // len(bars)
    largest = max(high, -low)
    for index, (name, joules, color) in enumerate(bars):
        y = rect.top + row * index + row // 2
        ui.text(name, (rect.left, y), theme.SMALL, anchor="midleft")
        ui.text(_reading(joules, largest), (rect.right, y), theme.SMALL, bold=True, anchor="midright")
        length = round((joules or 0.0) * scale)
        shapes.fill(ui.surface, color, Rect(zero + min(0, length), y - row // 3, abs(length), 2 * (row // 3)))
    shapes.fill(ui.surface, theme.INK, Rect(zero, rect.top, max(1, ui.px(1)), rect.height))


def _reading(joules: float | None, largest: float) -> str:
    if joules is None:
        return "? J"
    size, unit = next(((size, unit) for size, unit in _LARGE_UNITS if largest >= 10 * size), (1.0, "J"))
    return f"{fixed(joules / size, 2 if largest < 100 * size else 1 if largest < 1000 * size else 0)} {unit}"
