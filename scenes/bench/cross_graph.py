"""One channel against another, sample by sample."""

from collections.abc import Sequence

import numpy as np

from crewcart.bench.fits import fit_line, measured, varies
from crewcart.core.channels import Channel
from crewcart.core.numbers import fixed
from crewcart.core.translation import tr
from scenes.bench.review import Review
from ui import theme
from ui.charts.graph import Graph, Mark, Series
from ui.charts.graph_data import Floats, slope_unit

_RATIOS = {("N", "m/s^2"): "kg", ("m/s^2", "N"): "1/kg", ("m/s", "m/s^2"): "s", ("m", "m/s"): "s", ("m/s", "m"): "1/s"}


def paired(x: Series, y: Series, impacts: Sequence[float] = ()) -> tuple[Floats, Floats]:
    """Two series against time, as values that belong together.

    A mean over an interval goes with the other's value in the middle of it. An interval with an impact is left blank,
    since its means depend on the log's rate.
    """
    if "steps" not in (x.style, y.style):
        return x.y, y.y
    blank = np.zeros(len(x.x))
    blank[[int(np.searchsorted(x.x, time)) for time in impacts if x.x[0] < time <= x.x[-1]]] = np.nan

    def over_intervals(series: Series) -> Floats:
        values = series.y
        return blank + (values if series.style == "steps" else np.append(np.nan, (values[:-1] + values[1:]) / 2))

    return over_intervals(x), over_intervals(y)


def _ratio_unit(unit: str, per: str) -> str:
    """What cancels whole is left out, so momentum against velocity has its slope in kg."""
    if unit == per:
        return ""
    if (unit, per) in _RATIOS:
        return _RATIOS[unit, per]
    return unit.removesuffix(f"*{per}") if unit.endswith(f"*{per}") else slope_unit(unit, per)


def cross_graph(
    id: str, review: Review, channel: Channel, against: Channel, *, fit: bool, height: float = 100
) -> Graph:
    """The timeline's sample is ringed."""
    across, up = review.series(against), review.series(channel)
    xs, ys = paired(across, up, review.history.breaks(review.index)[0])
    series = [Series(xs, ys, style="points" if "steps" in (across.style, up.style) else "line")]
    known = np.isfinite(xs) & np.isfinite(ys)
    if fit and (line := fit_line(xs[known], ys[known])) is not None:
        ends = [float(xs[known].min()), float(xs[known].max())]
        r2 = fixed(line.r2, 4) if varies(ys[known]) else "–"  # a constant leaves nothing to explain
        unit = _ratio_unit(channel.unit, against.unit)
        label = tr("Slope {slope}, r² = {r2}", slope=measured(line.slope, line.slope_uncertainty, unit), r2=r2)
        series.append(Series(ends, [line.at(x) for x in ends], label, theme.BLUE, "dashes"))
    now = across.nearest(review.time)
    return Graph(
        f"{id}:{channel.key}",
        series,
        channel.label,
        channel.unit,
        x_label=against.label,
        x_unit=against.unit,
        marks=[Mark(float(xs[now]), float(ys[now]), color=theme.ORANGE)] if known[now] else [],
        value=review.reading(channel),
        height=height,
    )
