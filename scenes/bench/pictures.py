"""The diagram and the graphs as pictures of their own, for PNG files."""

from collections.abc import Sequence

from pygame import Surface

from crewcart.core.channels import Channel
from crewcart.core.errors import InputError
from crewcart.core.run import Run
from crewcart.core.translation import tr
from scenes.bench.cross_graph import cross_graph
from scenes.bench.forces import body_diagram, law_card
from scenes.bench.graphs import graph_grid
from scenes.bench.readings import second_law
from scenes.bench.review import Review
from scenes.state.bench import GraphChoices
from scenes.state.clock import clock_text
from ui.widgets.card import picture
from ui.widgets.controls import heading
from ui.widgets.layout import Column, Grid


def diagram_surface(run: Run, tick: int, one_scale: bool = False) -> Surface:
    """Every body's force diagram at that tick, all to the same scales."""
    review = Review(run, tick)
    sim, bodies = review.sim, review.free_bodies()
    if not bodies:
        raise InputError(tr("level {level} has no force diagram", level=sim.level.name))
    panes = [
        Column(
            body_diagram(str(index), review, index, one_scale=one_scale, titled=True).grow(),
            None if body.mass is None else law_card(second_law(body, body.mass)),
        )
        for index, body in enumerate(bodies)
    ]
    title = heading(tr("{level}: forces at {time}", level=tr(sim.level.title), time=clock_text(sim.time)))
    columns = min(2, len(panes))
    size = (160 + 640 * columns, 640 * -(-len(panes) // columns))
    return picture(Column(title, Grid(*panes, narrowest=300, most=columns).grow()), size)


def graphs_surface(review: Review, channels: Sequence[Channel], choices: GraphChoices) -> Surface:
    if across := choices.across(review.run):
        graphs = [cross_graph("picture", review, each, across, fit=choices.fit, height=200) for each in channels]
    else:
        graphs = [review.graph("picture", channel, height=200) for channel in channels]
    title = heading(
        tr("{level}: readings at {time}", level=tr(review.run.setup.level.title), time=clock_text(review.time))
    )
    return picture(Column(title, graph_grid(graphs).grow()))
