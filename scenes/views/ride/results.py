"""A's and B's results, overlaid: time series, metrics and the frequency response."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
from pygame import Rect

from crewcart.core.channels import Channel
from crewcart.core.numbers import fixed, parse_number, titled
from crewcart.core.translation import localized, tr, tr_later
from crewcart.sims.ride.corner import Corner, Gains
from crewcart.sims.ride.roads import SAME_TIME
from crewcart.sims.ride.simulation import Ride
from crewcart.sims.ride.solution import CHANNELS, METRICS
from crewcart.sims.ride.study import Study
from scenes.views.ride.art import COLORS
from ui import theme
from ui.charts.graph import Graph, Guide, Series
from ui.charts.graph_data import Span
from ui.charts.table import Table
from ui.painter import Painter
from ui.widgets.layout import Canvas, Grid, Layers, Size, Split, Widget

MetricRow = tuple[Channel, float | None, float | None, float | None]
HERTZ = np.geomspace(0.1, 100, 451)  # 150 to a decade, so that 1 Hz and 10 Hz are among them
RESPONSES = (
    ("sprung_z", tr_later("Body motion"), "m/m", 1.0),
    ("sprung_a", tr_later("Body acceleration"), tr_later("m/s^2 per cm"), 0.01),
    ("travel", tr_later("Suspension travel"), "m/m", 1.0),
    ("tire_force", tr_later("Tire force"), tr_later("N per cm"), 0.01),
)
_DECADES = 4
_TABLE_SHARES = (0.535, 0.64)  # of the overview's width
_SMOOTH_CYCLES = 15
_SHORT_LABELS = {
    "peak_body_displacement": tr_later("Peak body motion"),
    "peak_body_acceleration": tr_later("Peak body accel."),
    "rms_body_acceleration": tr_later("RMS body accel."),
    "weighted_rms_acceleration": tr_later("Weighted RMS accel."),
    "body_hz": tr_later("Body bounce"),
    "wheel_hz": tr_later("Wheel hop"),
}


def curve(name: str, x: ArrayLike, y: ArrayLike, *, rough: bool = False) -> Series:
    """B is dashed. On a rough line dashes are slow to draw and cannot be seen, so it gets triangles instead."""
    if name == "B" and rough:
        return Series(x, y, name, COLORS[name], marker=2)
    return Series(x, y, name, COLORS[name], "line" if name == "A" else "dashes")


def tall(graph: Graph) -> Widget:
    """With room that grows with the text, so that large labels do not flatten the plot."""
    return Layers(Canvas(lambda ui, rect: None, height=150, with_text=True), graph)


def time_series(sim: Ride, key: str, span: Span | None = None, read_at: float | None = None) -> Graph:
    """Over `span`, by default the whole study. The legend gives the values at the time `read_at`."""
    channel = next(channel for channel in CHANNELS if channel.key == key)
    solutions = {name: sim.solution(name) for name in COLORS}
    conditions = sim.study.conditions
    start, end = span = span or (0, conditions.duration)
    rough = conditions.road.highest_hz * (end - start) > _SMOOTH_CYCLES
    times = solutions["A"].times
    shown = slice(int(times.searchsorted(start - SAME_TIME)), solutions["A"].count_until(end))
    series = []
    if key in ("sprung_z", "unsprung_z"):
        series.append(Series(times[shown], solutions["A"].columns["road_z"][shown], tr("Road"), theme.EDGE))
    for name, solution in solutions.items():
        series.append(curve(name, times[shown], solution.columns[key][shown], rough=rough))
        if read_at is not None:
            series[-1].label = f"{name} {fixed(solution.at(read_at)[key], channel.decimals, signed=True)}"
    guides = [
        Guide(y=-solution.corner.static_load, label=tr("{name} lifts off", name=name), color=COLORS[name])
        for name, solution in solutions.items()
        if key == "tire_force" and solution.lift_off_time is not None
    ]
    return Graph(f"ride:{key}", series, channel.label, channel.unit, x_range=span, guides=guides, cursor=sim.time)


def metric_rows(sim: Ride) -> list[MetricRow]:
    """Over the whole study: each metric, A, B and B − A."""
    first, second = (sim.solution(name).metrics() for name in COLORS)
    pairs = [(metric, first[metric.key], second[metric.key]) for metric in METRICS]
    return [(metric, a, b, None if a is None or b is None else b - a) for metric, a, b in pairs]


def _row_title(metric: Channel) -> str:
    return titled(_SHORT_LABELS.get(metric.key, metric.label), metric.unit)


def _cells(metrics: list[MetricRow]) -> list[tuple[str, ...]]:
    rows = []
    for metric, a, b, _ in metrics:
        # Translators: in a table, for a body that has not come to rest. Room is tight.
        cells = [tr("Unsettled") if value is None else fixed(value, metric.decimals) for value in (a, b)]
        shown_a, shown_b = map(parse_number, cells)  # the difference of what is shown, so that the row reads true
        change = "–" if shown_a is None or shown_b is None else fixed(shown_b - shown_a, metric.decimals, signed=True)
        rows.append((_row_title(metric), *cells, change))
    return rows


def metrics_table(sim: Ride) -> Widget:
    rows = _cells(metric_rows(sim))
    return Table(
        "ride:metrics",
        (tr("Whole study"), "A", "B", "B − A"),
        rows,
        words=[0],
        least_rows=len(rows),
        name=tr("Results of A and B"),
    )


class BesideMetrics(Widget):
    """A picture beside a pane that holds the metrics. It gives way until the table's names and columns all show."""

    def __init__(self, picture: Widget, numbers: Widget) -> None:
        self.picture, self.numbers = picture, numbers

    def _arranged(self, ui: Painter, width: int) -> Widget:
        names = max(ui.text_size(_row_title(metric), theme.SMALL)[0] for metric in METRICS)
        least, most = _TABLE_SHARES
        share = min(max((2 * names + ui.px(64)) / max(1, width), least), most)  # a column gets half a table at most
        return Split(self.picture.grow(1 - share), self.numbers.grow(share), needs=800, gap=8)

    def measure(self, ui: Painter, width: int) -> Size:
        return self._arranged(ui, width).size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        self._arranged(ui, rect.width).draw(ui, rect)


def responses(corner: Corner) -> Gains:
    gains = corner.gains(HERTZ)
    return Gains(*(getattr(gains, key) * scale for key, _, _, scale in RESPONSES))


def frequency_response(study: Study) -> Widget:
    gains = {name: responses(corner) for name, corner in study.corners.items()}
    graphs = (_response_graph(study.corners["A"], gains, key, title, unit) for key, title, unit, _ in RESPONSES)
    return Grid(*map(tall, graphs), narrowest=330, gap=8, most=2)


def _response_graph(first: Corner, gains: Mapping[str, Gains], key: str, title: str, unit: str) -> Graph:
    modes = zip((tr("A’s bounce"), tr("A’s hop")), first.natural_hz, strict=True)
    series = [curve(name, HERTZ, getattr(own, key)) for name, own in gains.items()]
    top = 6 * max(1e-6, *(float(np.nan_to_num(one.y, posinf=0).max()) for one in series))
    return Graph(
        f"ride:response:{key}",
        series,
        title,
        localized(unit),
        x_unit="Hz",
        x_range=(HERTZ[0], HERTZ[-1]),
        y_range=(top / 10**_DECADES, top),
        log_x=True,
        log_y=True,
        zero=False,
        guides=[Guide(x=hertz, label=label) for label, hertz in modes],
    )
