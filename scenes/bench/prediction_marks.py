"""A prediction, marked on a graph."""

from crewcart.core.channels import Channel
from crewcart.core.run import Run
from crewcart.core.translation import tr
from crewcart.core.world import TICK_RATE
from scenes.state.bench import Predictions
from ui.charts.graph_data import Mark


def prediction_marks(predictions: Predictions, run: Run, channel: Channel, *, judged_too: bool = False) -> list[Mark]:
    """Only until its time comes: a wild guess would flatten the graph for the rest of the run."""
    made = predictions.newest
    if made is None or run is not predictions.run or channel.key not in made.guesses:
        return []
    if run.sim.tick > made.end_tick or (not judged_too and (run.sim.tick == made.end_tick or run.finished)):
        return []
    guess = made.guesses[channel.key]
    origin = made.tick / TICK_RATE, guess if channel.rate_of else made.before[channel.key]
    # A straight lead would be wrong for a position, which curves under a steady force.
    straight = bool(channel.rate_of) or channel.unit == "m/s"
    return [Mark(made.end_tick / TICK_RATE, guess, tr("Your prediction"), origin=origin if straight else None)]
