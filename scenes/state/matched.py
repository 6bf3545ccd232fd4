"""What Matched force keeps until quit, for its tab and its screen alike."""

from collections.abc import Iterator
from functools import partial

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.lesson import matched
from crewcart.lesson.matched import Pair, Trial
from scenes.state.exports import Export
from scenes.state.session import LONGEST_FRAME


class MatchedRounds:
    """Every round since launch. It has runs of its own, so the one being played is never touched."""

    def __init__(self) -> None:
        self.pairs = [Pair.on(catalog.setup(matched.LEVEL))]
        self.watching: Trial | None = None
        self._clock = 0.0
        self._exported = 0

    @property
    def pair(self) -> Pair:
        return self.pairs[-1]

    @property
    def finished_trials(self) -> int:
        return sum(trial.done for pair in self.pairs for trial in pair.trials)

    def predict(self, answer: str) -> None:
        if self.pair.started:
            raise InputError("A prediction stands once a trial has run. Run both, then start a new round.")
        self.pair.prediction = answer

    def watch(self, trial: Trial) -> None:
        if not self.pair.prediction:
            raise InputError("Predict first: choose what doubling the mass does to the acceleration.")
        self.watching, self._clock = trial, 0.0

    def new_round(self) -> None:
        self.pairs.append(Pair.on(catalog.setup(matched.LEVEL)))

    def update(self, seconds: float) -> None:
        if self.watching is not None:
            self._clock += min(seconds, LONGEST_FRAME)
            self.watching.advance_to(self._clock)
            if self.watching.done:
                self.watching = None

    def results(self, dialect: str) -> Export:
        count, pairs = self.finished_trials, list(self.pairs)
        saved = partial(setattr, self, "_exported", count)
        return Export("matched-force", ".csv", lambda: matched.results_csv(pairs, dialect), saved)

    def samples(self, dialect: str) -> Export:
        return Export("matched-force-samples", ".csv", partial(matched.samples_csv, self.pair, dialect))

    def unsaved(self, dialect: str) -> Iterator[Export]:
        if self.finished_trials > self._exported:
            yield self.results(dialect)
