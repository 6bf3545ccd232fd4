"""The forces as the log last saw them, so that a diagram can say what has just changed."""

from collections.abc import Sequence

from crewcart.bench.history import History
from crewcart.core.channels import IMPACT
from crewcart.core.forces import FreeBody
from crewcart.core.numbers import ZERO_FORCE
from crewcart.core.sampler import SAMPLE_TICKS


def follows_impact(history: History, tick: int) -> bool:
    """Whether the newest sample's forces include an impulse that no diagram draws."""
    sample = history.sample(history.index_at(tick))
    return sample is not None and sample.flag == IMPACT and _logs_steady_means(history)


def _logs_steady_means(history: History) -> bool:
    return any(channel.mean and not channel.continuous for channel in history.run.channels)


def bodies_before(history: History, tick: int) -> Sequence[FreeBody]:
    """Empty where the log's newest sample at `tick` cannot disagree with the diagram."""
    run, index = history.run, tick // SAMPLE_TICKS
    if history.from_solver or not index:
        return ()
    if _logs_steady_means(history):
        return history.sim_at((index - 1) * SAMPLE_TICKS).free_bodies()
    # Otherwise it was taken just before that instant's commands. Replaying is slow, so first see if they mattered.
    sample = None if tick % SAMPLE_TICKS else history.sample(index)
    if sample is None:
        return ()
    now = history.sim_at(tick).values()
    logged = zip(run.channels, sample.values, strict=True)
    if any(c.unit == "N" and not c.mean and abs(now[c.key] - (value or 0.0)) >= ZERO_FORCE for c, value in logged):
        return run.playhead_at(run.step_at(tick)).sim.free_bodies()
    return ()
