"""The predictions made about one level: what is typed, the one being measured, and the verdicts so far."""

from collections.abc import Callable
from functools import partial

from crewcart.bench.predictions import Prediction, Verdict, judge
from crewcart.core.channels import Channel
from crewcart.core.run import Run
from crewcart.core.world import TICK_RATE
from scenes.state.session import Alarm, Session
from ui.charts.graph import Mark


class Predictions:
    """Kept for as long as the level is open."""

    def __init__(self) -> None:
        self.typed: dict[str, str] = {}
        self.typed_at: tuple[Run, int] | None = None
        self.verdicts: list[Verdict] = []
        self._newest: Prediction | None = None
        self._run: Run | None = None  # the one that the newest is about
        self._alarm: Alarm | None = None
        self._displaced: Alarm | None = None  # a session has one alarm, and a recording's end may be using it

    def waiting(self, session: Session) -> Prediction | None:
        return self._newest if session.alarm is not None and session.alarm is self._alarm else None

    def measure(self, session: Session, made: Prediction, judged: Callable[[], object]) -> None:
        """When its time is up or the run ends, the session pauses, the verdict is added and `judged` is called."""
        if self.waiting(session) is None:
            self._displaced = session.alarm
        self._run, self._newest, self.typed = session.run, made, {}
        self._set_alarm(session, made, judged)

    def _set_alarm(self, session: Session, made: Prediction, judged: Callable[[], object]) -> None:
        first = min(made.end_tick, self._displaced.tick) if self._displaced else made.end_tick
        session.alarm = self._alarm = Alarm(first, partial(self._ring, session, made, judged))

    def _ring(self, session: Session, made: Prediction, judged: Callable[[], object]) -> None:
        def is_due(tick: int) -> bool:
            return session.sim.tick >= tick or session.run.finished

        if self._displaced and is_due(self._displaced.tick):
            self._displaced.ring()
            self._displaced = None
        if is_due(made.end_tick):
            session.alarm = self._displaced
            self.verdicts.append(judge(session.run, made))
            judged()
        else:
            self._set_alarm(session, made, judged)

    def marks(self, run: Run, channel: Channel, *, judged_too: bool = False) -> list[Mark]:
        """Only until its time comes: a wild guess would flatten the graph for the rest of the run."""
        made = self._newest
        if made is None or run is not self._run or channel.key not in made.guesses:
            return []
        if run.sim.tick > made.end_tick or (not judged_too and (run.sim.tick == made.end_tick or run.finished)):
            return []
        guess = made.guesses[channel.key]
        origin = made.tick / TICK_RATE, guess if channel.rate_of else made.before[channel.key]
        # A straight lead would be wrong for a position, which curves under a steady force.
        straight = bool(channel.rate_of) or channel.unit == "m/s"
        return [Mark(made.end_tick / TICK_RATE, guess, "Your prediction", origin=origin if straight else None)]
