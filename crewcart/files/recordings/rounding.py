"""Whether another computer's rounding can explain a difference in a replay.

Math libraries differ in the last bit of sin, exp and their like: 2e-16 of the value. Smooth motion keeps that far
below TOLERANCE for a stretch. But a last bit can also decide whether two cars touch in this tick or the next, and then
no fixed tolerance holds. So the stretch itself is asked: it is stepped again with its numbers disturbed by far more
than a last bit, and a difference like those that this makes is one that rounding can make.
"""

import random
from collections.abc import Callable
from typing import Any

from crewcart.core.jobs import Job
from crewcart.core.run import Run
from crewcart.core.simulation import Simulation
from crewcart.files.recordings.states import with_floats_changed

TOLERANCE = 1e-9  # of max(1, |value|)
DISTURBANCE = 1e-12  # thousands of last bits, so that a branch which one bit flips rarely is flipped often
_MARGIN = 100  # two flips seldom grow alike
_DISTURBED_EVERY = 8  # steps
_FEWEST_TRIALS, _MOST_TRIALS = 2, 24
_STEP_BUDGET = 30_000  # for all the trials of one stretch


def rounding_explains(
    gap: float, run: Run, since: int, gap_to: Callable[[Simulation[Any]], float], disturbance: float = DISTURBANCE
) -> Job[bool]:
    """Of the stretch from step `since` to the run's present. `gap_to` measures a trial's end against the run's."""
    if gap <= TOLERANCE:
        return True
    trials = max(_FEWEST_TRIALS, min(_MOST_TRIALS, _STEP_BUDGET // max(1, run.steps - since)))
    for seed in range(trials):
        if gap <= _MARGIN * gap_to((yield from _disturbed(run, since, disturbance, seed))):
            return True
    return False


def _disturbed(run: Run, since: int, disturbance: float, seed: int) -> Job[Simulation[Any]]:
    dice = random.Random(seed)

    def disturb(value: float) -> float:
        if value == round(value, 6):  # a setting or a key's value, which no math function made
            return value
        return value * (1 + dice.uniform(-disturbance, disturbance))

    head = run.playhead_at(since)
    sim = head.sim
    while head.step < run.steps:
        sim.state = with_floats_changed(sim.state, disturb)
        if head.step == since:  # later, it would also drop the contacts, which is no small disturbance
            sim.rebuild()
        head.seek(run.tape, min(run.steps, head.step + _DISTURBED_EVERY))
        yield None
    head.give_due(run.tape)
    return sim
