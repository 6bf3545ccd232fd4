"""The velocity graph to follow, with the run's own velocity drawn over it."""

import math
from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.run import Run
from crewcart.core.sampler import LOG_RATE
from crewcart.core.translation import tr
from crewcart.sims.cart import facts
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Graph
from scenes.state.clock import clock_text
from scenes.views.cart import palette
from ui import shapes, theme
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import Text, meter
from ui.widgets.layout import Aligned, Canvas, Column, Layers, Panel, Row, Sized, Widget
from ui.widgets.spoken import Described

_BAND = theme.rgb("#BDE8D5")
_MOST_POINTS = 160
_WIDTH = 560


class Plot:
    """Where times and velocities fall in a rectangle that also holds the axes' numbers."""

    def __init__(self, ui: Painter, rect: Rect, graph: Graph) -> None:
        width, height = ui.text_size("−00 m/s", theme.SMALL)
        self.rect = Rect(
            rect.x + width, rect.y + height // 2, rect.width - width * 7 // 6, rect.height - height * 3 // 2
        )
        speeds = [0.0, *(v for _, v in graph.points)]
        self.low, self.high = min(speeds) - graph.band * 1.3, max(speeds) + graph.band * 1.3
        self.end = max(1.0, graph.points[-1][0])

    def at(self, time: float, v: float) -> tuple[float, float]:
        share = (max(self.low, min(self.high, v)) - self.low) / (self.high - self.low)
        return self.rect.x + self.rect.width * min(1.0, time / self.end), self.rect.bottom - self.rect.height * share


def _ticks(low: float, high: float, most: int) -> range:
    step = next((step for step in (1, 2, 5, 10, 20, 50, 100) if (high - low) / step <= most), 200)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)


def _paint_target(graph: Graph, ui: Painter, rect: Rect) -> None:
    plot = Plot(ui, rect, graph)
    points = [(0.0, graph.points[0][1]), *graph.points]
    edges = [plot.at(t, v + graph.band) for t, v in points] + [plot.at(t, v - graph.band) for t, v in reversed(points)]
    shapes.polygon(ui.surface, _BAND, edges)
    width, height = ui.text_size("000 s ", theme.SMALL)
    for v in _ticks(plot.low, plot.high, max(1, plot.rect.height // (height + 2))):
        x, y = plot.at(0, v)
        shapes.fill(ui.surface, ui.color(theme.LINE if v else theme.EDGE), (round(x), round(y), plot.rect.width, 1))
        ui.text(f"{trimmed(v)} m/s", (x - ui.px(8), y), theme.SMALL, theme.MUTED, anchor="midright")
    for time in _ticks(1, plot.end, max(1, plot.rect.width // width)):
        x, y = plot.at(time, plot.low)
        shapes.fill(ui.surface, ui.color(theme.LINE), (round(x), plot.rect.top, 1, plot.rect.height))
        ui.text(f"{time} s", (min(x, rect.right - width / 2), y), theme.SMALL, theme.MUTED, anchor="midtop")
    pygame.draw.aalines(ui.surface, theme.GREEN, True, edges)
    for start, end in pairwise(points):
        shapes.dashed_line(ui.surface, theme.GREEN, plot.at(*start), plot.at(*end), ui.px(2), ui.px(6))


def _paint_run(graph: Graph, run: Run, sim: Mission, inside: bool, ui: Painter, rect: Rect) -> None:
    plot = Plot(ui, rect, graph)
    column = next(index for index, channel in enumerate(sim.channels) if channel.key == "v")
    every = 1 + round(plot.end * LOG_RATE) // _MOST_POINTS
    key = run, len(run.log) // every, run.dropped_samples // every, tuple(rect)
    if ui.memory.get("cart:trace", (None,))[0] != key:
        samples = list(run.log)[::every]
        ui.memory["cart:trace"] = key, [plot.at(sample.time, sample.values[column] or 0.0) for sample in samples]
    now = plot.at(sim.time, sim.state.carts[0].v)
    points = [*ui.memory["cart:trace"][1], now]
    pygame.draw.lines(ui.surface, theme.INK, False, points, ui.px(3))
    shapes.fill(ui.surface, theme.INK, (round(now[0]), plot.rect.top, 1, plot.rect.height))
    shapes.circle(ui.surface, theme.INK, now, ui.px(7))
    shapes.circle(ui.surface, theme.GOLD if inside else palette.CLOSED_GLOW, now, ui.px(5))


def _stretches(graph: Graph) -> list[str]:
    return [
        tr(
            "From {start} s to {end} s: {first} to {last} m/s.",
            start=trimmed(start),
            end=trimmed(end),
            first=trimmed(first, signed=True),
            last=trimmed(last, signed=True),
        )
        for (start, first), (end, last) in pairwise(graph.points)
    ]


def target_graph(ui: Painter, run: Run, sim: Mission, height: float) -> Widget | None:
    """`height` is the plot's, in design pixels."""
    graph, status = sim.layout.graph, facts.graph_status(sim)
    if graph is None or status is None or sim.time >= graph.points[-1][0]:
        return None
    fast = sim.state.carts[0].v > status.target
    inside, above, below = "✓ " + tr("In the band"), "✗ " + tr("Above the band"), "✗ " + tr("Below the band")
    verdict = inside if status.inside else above if fast else below
    # Room for the longest: a card that changed its height would make the camera zoom.
    width = max(130, *(4 + 100 * ui.text_size(text, 15, True)[0] / ui.em(100) for text in (inside, above, below)))
    color = theme.GREEN if status.inside else theme.RED
    if sim.waiting:
        verdict, color = tr("Not started"), theme.MUTED

    target = Cached("cart:target", (graph, height), lambda: Canvas(partial(_paint_target, graph), 0, height))
    layers = Layers(target, Canvas(partial(_paint_run, graph, run, sim, status.inside)))
    plot = Described(layers, tr("Graph to follow"), items=partial(_stretches, graph))
    side = Column(
        Text(tr("Target {speed} m/s", speed=fixed(status.target, 1, signed=True)), 15, bold=True, fit=True),
        Text(verdict, 15, color, bold=True, fit=True),
        Text(tr("{time} of slack left", time=clock_text(status.patience_left, 1)), theme.SMALL, theme.MUTED, fit=True),
        meter(status.patience_left / graph.patience, color, height=9),
        gap=3,
    )
    return Aligned(Sized(Panel(Row(plot.grow(), Sized(side, width), gap=6), theme.PAPER, pad=(8, 4)), _WIDTH))
