"""The pale car: the winner of the best run with these settings, or until there is one, this race's best lap."""

from crewcart.core.run import Run
from crewcart.core.world import ticks_in
from crewcart.sims.drive.simulation import Drive
from scenes.views.drive.cars import Pose
from scenes.views.ghost import Ghost

_EVERY = 4  # ticks between the poses kept of a run
_LONGEST_LAP = ticks_in(120)
_Trail = dict[int, list[Pose]]  # each car's pose, by tick


class Ghosts:
    """Poses are kept as a run is played, because replaying its cars beside the live ones would double the physics."""

    def __init__(self) -> None:
        self._trails: dict[Run, _Trail] = {}
        self._trail: _Trail = {}
        self._rival: Ghost | None = None
        self._winner = 0
        self._laps: list[list[Pose]] = []  # each car's present lap, tick by tick
        self._best_lap: list[Pose] = []

    def begin(self, run: Run, best: Run | None) -> None:
        self.race(run, best)
        self._laps, self._best_lap = [[] for _ in range(run.sim.players)], []

    def race(self, run: Run, best: Run | None) -> None:
        self._trails = {each: self._trails.get(each, {}) for each in (run, best) if each is not None}
        self._trail = self._trails[run]
        self._rival = None if best is None or best is run else Ghost(best)
        if best is not None and isinstance(best.sim, Drive):
            self._winner = best.sim.rules.standings(best.sim.state.entrants)[0].seat - 1

    def note(self, sim: Drive, poses: list[Pose]) -> None:
        """Before each step."""
        if sim.course.name != "pad" and sim.tick % _EVERY == 0:
            self._trail[sim.tick] = poses
        if sim.course.name == "circuit" and not sim.waiting:
            for lap, pose in zip(self._laps, poses, strict=True):
                if len(lap) < _LONGEST_LAP:
                    lap.append(pose)

    def end_lap(self, seat: int, seconds: float, best: bool) -> None:
        lap, self._laps[seat - 1] = self._laps[seat - 1], []
        if best and len(lap) >= ticks_in(seconds) - 12:  # a checkpoint leaves only part of a lap
            self._best_lap = lap

    def pose(self, sim: Drive, blend: float) -> Pose | None:
        """`blend` of the way through the last tick, as the live cars are drawn."""
        if sim.waiting:
            return None
        if self._rival is not None:
            steps, share = divmod(max(0.0, sim.tick - 1 + blend), _EVERY)
            early, late = (self._winner_at(self._rival, (int(steps) + more) * _EVERY) for more in (0, 1))
            return early.toward(late, share / _EVERY)
        tick = len(self._laps[sim.rules.standings(sim.state.entrants)[0].seat - 1])
        if sim.finished or not 0 < tick < len(self._best_lap):
            return None
        return self._best_lap[tick - 1].toward(self._best_lap[tick], blend)

    def _winner_at(self, rival: Ghost, tick: int) -> Pose:
        trail, end = self._trails[rival.run], rival.run.sim
        if tick >= end.tick:
            return Pose.of(end.state.entrants[self._winner].car)
        if tick not in trail:  # it was played before a checkpoint, or on another visit
            trail[tick] = [Pose.of(entrant.car) for entrant in rival.at(tick).state.entrants]
        return trail[tick][self._winner]
