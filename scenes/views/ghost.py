"""An earlier run, kept in step with the clock of the present one."""

from typing import Any

from crewcart.core.run import Run
from crewcart.core.simulation import Simulation
from crewcart.core.tape import KEYFRAME_STEPS


class Ghost:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._head = run.playhead_at(0)

    def at(self, tick: int) -> Simulation[Any]:
        step = self.run.step_at(tick)
        if 0 <= step - self._head.step <= KEYFRAME_STEPS:
            self._head.seek(self.run.tape, step)
            self._head.sim.new_events.clear()
        else:
            self._head = self.run.playhead_at(step)
        return self._head.sim
