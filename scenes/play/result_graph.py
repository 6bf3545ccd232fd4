"""The result card's graph of the run, with the decisive moment marked."""

import numpy as np

from crewcart.core.channels import column
from crewcart.core.run import Run
from crewcart.core.translation import tr
from crewcart.core.world import TICK_RATE
from scenes.state.clock import clock_text
from scenes.views.view import Result
from ui import theme
from ui.charts.graph import Graph, Guide, Series
from ui.charts.graph_data import LineStyle
from ui.theme import Color
from ui.widgets.layout import Widget

_MARGIN = 0.08  # of the curves' span, above and below


def result_graph(run: Run, result: Result, rival: Run | None) -> Widget | None:
    """`rival` is the best of the other runs. None for a run that ended before its clock started."""
    channels = {channel.key: channel for channel in run.channels}
    if result.graphed not in channels or len(run.log) < 2:
        return None
    channel = channels[result.graphed]
    others = [_curve(run, key, channels[key].label, theme.GREEN) for key in result.also_graphed]
    if rival is not None:
        others.append(_curve(rival, channel.key, tr("Best other run"), theme.MUTED, "dashes"))
    own = _curve(
        run, channel.key, channel.label if result.also_graphed else tr("This run") if others else "", theme.INK
    )
    series, guides = [*others, own], []
    if result.decisive_tick is not None and result.decisive_tick >= own.x[0] * TICK_RATE:
        then = run.sim_at(result.decisive_tick)
        # Named in the legend, where its words can neither cross a curve nor run out of room.
        label = tr("That moment: {time}", time=clock_text(then.time))
        series.append(Series([then.time], [then.values()[channel.key]], label, theme.PURPLE, "points"))
        guides.append(Guide(x=then.time, color=theme.PURPLE))
    # Its own range: a last creep of −0.01 m/s would otherwise give a third of the height to negative numbers.
    values = np.concatenate([[0.0], *(each.y for each in series)])
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = _MARGIN * (high - low or 1.0)
    y_range = low - margin, high + margin
    return Graph("result", series, channel.label, channel.unit, y_range=y_range, guides=guides, height=170)


def _curve(run: Run, key: str, label: str, color: Color, style: LineStyle = "line") -> Series:
    samples = list(run.log)
    return Series([sample.time for sample in samples], column(run.channels, samples, key), label, color, style)
