"""The Graphs tab: any channels against time."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from scenes.bench.prediction_marks import prediction_marks
from scenes.bench.tab import ReviewTab
from ui.charts.graph import RANGE_HELP
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Grid, Row, Size, Widget
from ui.widgets.scroll import Scroll

_PICKER_HEIGHT = 118
_FEW_CHANNELS = 20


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
    key, title = "graphs", "Graphs"
    needs_simulation = False
    _picking = False
    _search = ""

    def build(self, ui: Painter) -> Widget:
        review, session = self.review, self.session
        shown, predictions = session.graphs.channels(review.run, self.own_channels), session.predictions
        graphs = [
            review.graph("graphs", channel, prediction_marks(predictions, review.run, channel)) for channel in shown
        ]
        keys = tuple(channel.key for channel in shown)
        top = self._top()
        chips = self._chips(keys)
        picker = _Capped(Scroll("channels", chips)) if self._picking else None
        body = graph_grid(graphs) if graphs else Text("Pick a channel to graph it.")
        return Column(self.body_picker(), top, picker, body.grow(), gap=8)

    def _top(self) -> Widget:
        toggle = partial(setattr, self, "_picking", not self._picking)
        search = TextField(
            "search",
            self._search,
            partial(setattr, self, "_search"),
            width=170,
            hint="Find",
            live=True,
            name="Find a channel",
        )
        many = self._picking and len(self.review.channels) > _FEW_CHANNELS
        opener = Button("Pick channels", toggle, selected=self._picking, small=True, id="pick channels")
        return Row(opener, search if many else None, caption(RANGE_HELP).grow(), gap=12)

    def _chips(self, keys: tuple[str, ...]) -> Widget:
        def toggle(key: str) -> None:
            picked = [other for other in keys if other != key] if key in keys else [*keys, key]
            self.session.graphs.picked = picked

        words = self._search.lower().split()
        own = () if words else self.own_channels  # a search finds any body's, to graph beside these
        chips = [
            Button(c.label, partial(toggle, c.key), selected=c.key in keys, small=True, id=f"channel:{c.key}")
            for c in self.review.run.channels
            if all(word in c.label.lower() for word in words) and (not own or c in own or c.key in keys)
        ]
        return Flow(*chips, gap=6) if chips else caption("No channel has that in its name.")
