"""The Graphs tab: any channels against time, or against any other."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from pygame import Rect

from crewcart.core.channels import Channel
from crewcart.core.translation import localized, tr, tr_later, tr_later_in
from scenes.bench.cross_graph import cross_graph
from scenes.bench.prediction_marks import prediction_marks
from scenes.bench.tab import ReviewTab
from ui.charts.graph import RANGE_HELP
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption, choice, switch
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Grid, Row, Size, Widget
from ui.widgets.scroll import Scroll

_PICKER_HEIGHT = 118
_FEW_CHANNELS = 20
_TIME = tr_later_in("quantity", "Time")


def graph_grid(graphs: Sequence[Widget]) -> Widget:
    return Grid(*graphs, narrowest=420, gap=10, most=1 if len(graphs) < 3 else 2)


class _Capped(Widget):
    """A scroll area that leaves room for what follows it."""

    def __init__(self, child: Scroll) -> None:
        self.child = child

    def measure(self, ui: Painter, width: int) -> Size:
        return width, min(self.child.size(ui, width)[1], ui.em(_PICKER_HEIGHT))

    def draw(self, ui: Painter, rect: Rect) -> None:
        self.child.draw(ui, rect)


class GraphsTab(ReviewTab):
    key, title = "graphs", tr_later("Graphs")
    needs_simulation = False
    _picking: Literal["channels", "across"] | None = None
    _search = ""

    def build(self, ui: Painter) -> Widget:
        review, choices, predictions = self.review, self.session.graphs, self.session.predictions
        shown, across = choices.channels(review.run, self.own_channels), choices.across(review.run)
        if across:
            graphs = [cross_graph("cross", review, channel, across, fit=choices.fit) for channel in shown]
        else:
            graphs = [review.graph("graphs", each, prediction_marks(predictions, review.run, each)) for each in shown]
        picker = None
        if self._picking:
            chips = self._channel_chips(shown) if self._picking == "channels" else self._across_chips(across)
            picker = _Capped(Scroll(self._picking, chips))
        body = graph_grid(graphs) if graphs else Text(tr("Pick a channel to graph it."))
        return Column(self.body_picker(), self._top(across), picker, body.grow(), gap=8)

    def _top(self, across: Channel | None) -> Widget:
        def opener(label: str, picker: str) -> Widget:
            is_open = self._picking == picker
            toggle = partial(setattr, self, "_picking", None if is_open else picker)
            return Button(label, toggle, selected=is_open, small=True, id=f"pick {picker}")

        search = TextField(
            "search",
            self._search,
            partial(setattr, self, "_search"),
            width=170,
            hint=tr("Find"),
            live=True,
            name=tr("Find a channel"),
        )
        choices = self.session.graphs
        many = self._picking and len(self.review.channels) > _FEW_CHANNELS
        openers = (
            opener(tr("Pick channels"), "channels"),
            opener(tr("Against: {channel}", channel=across.label if across else _TIME), "across"),
        )
        if across:
            fit = switch(tr("Fit a line"), choices.fit, partial(setattr, choices, "fit"), id="fit a line")
            return Flow(*openers, search if many else None, fit, gap=12)
        return Row(*openers, search if many else caption(RANGE_HELP).grow(), gap=12)

    def _offered(self, chosen: Sequence[Channel]) -> list[Channel]:
        words = self._search.casefold().split()
        own = () if words else self.own_channels  # a search finds any body's, to graph beside these
        return [
            channel
            for channel in self.review.run.channels
            if all(word in localized(channel.label).casefold() for word in words)
            and (not own or channel in own or channel in chosen)
        ]

    def _channel_chips(self, shown: Sequence[Channel]) -> Widget:
        keys = [channel.key for channel in shown]

        def toggle(key: str) -> None:
            self.session.graphs.picked = [other for other in keys if other != key] if key in keys else [*keys, key]

        chips = [
            Button(c.label, partial(toggle, c.key), selected=c.key in keys, small=True, id=f"channel:{c.key}")
            for c in self._offered(shown)
        ]
        return Flow(*chips, gap=6) if chips else caption(tr("No channel has that in its name."))

    def _across_chips(self, across: Channel | None) -> Widget:
        options = {"": _TIME} | {channel.key: channel.label for channel in self._offered([across] if across else [])}
        return choice("across", options, across.key if across else "", partial(setattr, self.session.graphs, "against"))
