"""The Forces tab: the force diagram at the timeline's instant, the second law in its numbers, and two graphs."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from pygame import Rect

from crewcart.bench.force_changes import follows_impact
from crewcart.core.channels import IMPACT, MIXED, Channel
from crewcart.core.forces import FreeBody
from crewcart.core.numbers import ZERO_FORCE, fixed, with_unit
from crewcart.core.translation import sentences, tr, tr_later
from scenes.bench.prediction_marks import prediction_marks
from scenes.bench.readings import FLAG_NAMES, Law, is_force, second_law
from scenes.bench.review import Review
from scenes.bench.tab import ReviewTab
from scenes.state.clock import clock_text
from scenes.views import view_class
from ui import theme
from ui.charts.diagram import Diagram
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import Text, choice, switch
from ui.widgets.layout import Canvas, Column, Flow, Panel, Split, Widget
from ui.widgets.spoken import Said

_PLAIN_NEWTONS, _PLAIN_SHARE = 0.05, 0.01


def body_diagram(id: str, review: Review, index: int, *, one_scale: bool, titled: bool = False) -> Diagram:
    """That body at the review's instant, to the same scales as every other unless they are shown one at a time."""
    pairs = list(zip_longest(review.free_bodies(), review.bodies_before()))
    sim, (body, before) = review.sim, pairs.pop(index)

    def draw_body(ui: Painter, center: tuple[float, float], scale: float) -> None:
        view_class(sim.level).draw_body(ui, sim, body, center, scale)

    return Diagram(
        id,
        body,
        draw_body,
        before=before,
        peers=() if body.channels else pairs,
        after_impact=follows_impact(review.history, review.tick),
        one_scale=one_scale,
        reach=review.reach(),
        title=body.name if titled else "",
    )


def _write_law(text: str, ui: Painter, rect: Rect) -> None:
    """On one line, in smaller letters if need be."""
    size = float(theme.NUMBER)
    while (width := ui.text_size(text, size, True)[0]) > rect.width and size > 1:
        size = min(size - 1, size * rect.width // width)
    ui.text(text, rect.midleft, size, bold=True, anchor="midleft")


def law_card(law: Law, measured: str = "") -> Widget:
    line = Canvas(partial(_write_law, str(law)), height=33, with_text=True)
    name = Text("ΣF = m · a", theme.SMALL, theme.MUTED, bold=True)
    note = Text(measured, theme.SMALL, theme.MUTED, fit=True) if measured else None
    return Panel(Column(Said(Column(name, line, gap=1), f"{name.text}; {law}"), note, gap=1), pad=(12, 10), radius=10)


def _of_body(candidates: Sequence[Channel], index: int, bodies: int) -> Channel | None:
    """Channels name no body, so one is taken as a body's own only if there is just one of its kind for each."""
    return candidates[index] if len(candidates) == bodies else None


def _telling_channels(review: Review, index: int, bodies: int) -> list[Channel]:
    """The body's velocity and net force, or else the two channels that the simulation graphs first."""
    if named := review.free_bodies()[index].graphed:
        return [review.channels[key] for key in named]
    graphed = [review.channels[key] for key in review.run.sim.graphed if key in review.channels]
    velocity = _of_body([channel for channel in graphed if channel.unit == "m/s"], index, bodies)
    net = _of_body(review.net_forces, index, bodies)
    return [velocity, net] if velocity and net else graphed[:2]


def _measurement(review: Review, body: int, bodies: int, decimals: int) -> str:
    """The logged acceleration of the interval in which the diagram's forces act, or else of the one before."""
    own = review.channels_of(body)
    history, channel = review.history, next((c for c in own if c.rate_of), _of_body(review.accelerations, body, bodies))
    if channel is None:
        return ""
    index = min(review.index + 1, history.count - 1)
    before, sample = history.sample(max(0, index - 1)), history.sample(index)
    if before is None or sample is None or not index:
        return tr("Δv/Δt is not measured yet.")
    value = with_unit(fixed(review.value(sample, channel), decimals, signed=True), channel.unit)
    net = next(filter(is_force, own), _of_body(review.net_forces, body, bodies))
    logged = review.value(sample, net) if net and net.mean else None
    now = review.free_bodies()[body].net
    # A force that never holds still has not changed unless the difference is plain.
    change = max(_PLAIN_NEWTONS, _PLAIN_SHARE * abs(now)) if net and net.continuous else ZERO_FORCE
    if sample.flag in (MIXED, IMPACT):
        value = tr("{value} ({flag}: not evidence)", value=value, flag=FLAG_NAMES[sample.flag])
    elif logged is not None and abs(logged - now) >= change:
        if index == review.index:
            value = tr("{value} (under an earlier force)", value=value)
        else:
            value = tr("{value} (under a later force)", value=value)
    return tr(
        "Measured Δv/Δt, {start} to {end}: {value}", start=fixed(before.time), end=clock_text(sample.time), value=value
    )


class ForcesTab(ReviewTab):
    key, title = "forces", tr_later("Forces")

    @property
    def applies(self) -> bool:
        return bool(self.session.sim.free_bodies())

    def opened(self) -> None:
        self.review.seek(self.review.wanted)  # forces are known at whole ticks only

    def state(self) -> str:
        bodies = self.review.free_bodies()
        if not bodies:
            return tr("No force acts at this instant.")
        index = min(self.session.diagram.body, len(bodies) - 1)
        return sentences(*body_diagram("forces", self.review, index, one_scale=False).in_words())

    def build(self, ui: Painter) -> Widget:
        review, session = self.review, self.session
        chosen = session.diagram
        bodies = review.free_bodies()
        if not bodies:
            return Text(tr("No force acts at this instant."))
        index = min(chosen.body, len(bodies) - 1)
        names = tuple(body.name for body in bodies)
        diagram = body_diagram("forces", review, index, one_scale=chosen.one_scale)
        shown = names, index, chosen.one_scale
        options = Cached("diagram", shown, partial(self._options, names, bodies[index], index))
        predictions = session.predictions
        graphs = [
            review.graph(
                "forces", channel, prediction_marks(predictions, review.run, channel), height=84, of_instant=True
            ).grow()
            for channel in _telling_channels(review, index, len(bodies))
        ]
        law = None
        if (mass := bodies[index].mass) is not None:
            stated = second_law(bodies[index], mass)
            law = law_card(stated, _measurement(review, index, len(bodies), stated.decimals))
        panes = Split(Column(diagram.grow(), options, gap=4).grow(7), Column(law, *graphs, gap=10).grow(5), gap=10)
        return Column(self.body_picker(), panes.grow(), gap=6)

    def _options(self, names: tuple[str, ...], body: FreeBody, index: int) -> Widget:
        chosen = self.session.diagram
        bodies = choice("body", dict(enumerate(names)), index, self.choose_body)
        one_scale = switch(
            tr("One scale for all arrows"),
            chosen.one_scale,
            partial(setattr, chosen, "one_scale"),
            id="one scale for all arrows",
        )
        return Flow(
            bodies if len(names) > 1 and not body.channels else None, one_scale if body.axis == "x" else None, gap=12
        )
