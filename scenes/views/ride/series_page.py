"""The time series' page: which channels, and how closely."""

from collections.abc import Callable
from functools import partial

from crewcart.core.numbers import trimmed
from crewcart.core.translation import tr, tr_in
from crewcart.sims.ride.roads import ROAD_SETTINGS
from crewcart.sims.ride.solution import CHANNELS
from crewcart.sims.ride.study import Conditions
from scenes.state.clock import clock_text
from scenes.views.ride.art import BACKDROP
from ui import theme
from ui.charts.graph_data import Span
from ui.widgets.cache import Cached
from ui.widgets.controls import Button, Text, caption, choice
from ui.widgets.fields import Slider
from ui.widgets.layout import Column, Flow, Grid, Row, Widget
from ui.widgets.spoken import Group

_ZOOMS = (5.0, 2.0, 0.5)  # seconds across a graph
_PAN_STEPS = 10  # to a graph's width


class SeriesPage:
    def __init__(self, graph: Callable[[str, Span], Widget]) -> None:
        self._graph = graph
        self._graphed = {"sprung_z", "sprung_a", "travel", "tire_force"}
        self._seconds = 0.0  # for the whole study
        self._start: float | None = None  # until the user pans, just before the road's event

    def _span(self, conditions: Conditions) -> Span:
        duration, road = conditions.duration, conditions.road
        if not 0 < self._seconds < duration:
            return 0.0, duration
        event = road.start if "start" in ROAD_SETTINGS[road.kind] else 0.0
        start = event - self._seconds / _PAN_STEPS if self._start is None else self._start
        start = max(0.0, min(start, duration - self._seconds))
        return start, start + self._seconds

    def build(self, conditions: Conditions) -> Widget:
        span = self._span(conditions)
        keys = [channel.key for channel in CHANNELS if channel.key in self._graphed]
        graphs = Grid(*(self._graph(key, span) for key in keys), narrowest=330, gap=8, most=min(2, len(keys)))
        zoom = partial(self._zoom, span, conditions.duration)
        return Column(
            Cached("ride:channels", tuple(keys), self._channel_buttons, paper=BACKDROP),
            graphs.grow(),
            Cached("ride:zoom", (span, conditions.duration, self._seconds), zoom, paper=BACKDROP),
            gap=6,
        )

    def _channel_buttons(self) -> Widget:
        def toggle(key: str) -> None:
            self._graphed = self._graphed ^ {key} or self._graphed

        buttons = [
            Button(
                channel.label,
                partial(toggle, channel.key),
                selected=channel.key in self._graphed,
                small=True,
                id=f"channel:{channel.key}",
            )
            for channel in CHANNELS[1:]  # the road is drawn with the displacements
        ]
        return Group(tr("Graphs"), Flow(*buttons, gap=4))

    def _zoom(self, span: Span, duration: float) -> Widget:
        zooms = {0.0: tr("All"), **{seconds: f"{trimmed(seconds)} s" for seconds in _ZOOMS if seconds < duration}}
        seconds = self._seconds if self._seconds in zooms else 0.0
        buttons = choice("ride:zoom", zooms, seconds, partial(setattr, self, "_seconds"), name=tr("Time shown"))
        rest: Widget = caption(tr("Click a graph to read A and B at that moment."))
        if seconds:
            room, pan = duration - seconds, partial(setattr, self, "_start")
            rest = Slider(
                "ride:pan",
                span[0] / room,
                lambda share: pan(share * room),
                lambda steps: pan(span[0] + steps * seconds / _PAN_STEPS),
                name=tr("Start of the graphs"),
                value=clock_text(span[0]),
            )
        return Row(Text(tr_in("action", "Show"), theme.SMALL, bold=True), buttons, rest.grow())
