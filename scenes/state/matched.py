"""The rounds of Matched force, for its tab and its screen alike."""

from dataclasses import replace
from functools import cache, partial
from typing import Annotated

import msgspec

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.translation import tr
from crewcart.files.store import Shelf, Store, new_id
from crewcart.lesson import matched
from crewcart.lesson.matched import Pair, Trial
from scenes.state.exports import Export
from scenes.state.session import LONGEST_FRAME

ROUND_FORMAT = 1


class RoundDocument(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    prediction: str
    trials: Annotated[int, msgspec.Meta(ge=0, le=len(matched.CARGOES))]  # how many have been started
    group: str = ""
    id: str = ""
    revision: int = 0


def _new_pair(trials_run: int = 0) -> Pair:
    pair = Pair.on(catalog.setup(matched.LEVEL))
    for trial in pair.trials[:trials_run]:
        trial.advance_to()
    return pair


def _document(pair: Pair) -> RoundDocument | None:
    started = sum(trial.run.sim.tick > 0 for trial in pair.trials)
    return RoundDocument(pair.prediction, started, pair.group, pair.id, pair.revision) if pair.prediction else None


class MatchedRounds:
    """It has runs of its own, so the one being played is never touched.

    A start goes on with an unfinished round. After a finished one it begins anew, since that would show the answer.
    """

    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "round", RoundDocument, ROUND_FORMAT)
        self.pairs: list[Pair] = []
        self.watching: Trial | None = None
        self._clock = 0.0
        replayed = cache(_new_pair)  # every round has the same trials, so the past ones share them
        for name, stored in reversed(self._shelf.documents().items()):
            self._shelf.adopt(len(self.pairs), name, stored.content)
            kept = stored.content
            self.pairs.append(Pair(replayed(kept.trials).trials, kept.prediction, kept.group, kept.id, kept.revision))
        if self.pairs and self.pair.ratio is None:
            self.pair.trials = _new_pair(sum(trial.done for trial in self.pair.trials)).trials
        else:
            self.new_round()

    def save(self) -> None:
        for index, pair in enumerate(self.pairs):
            self._shelf.keep(index, _document(pair))

    @property
    def pair(self) -> Pair:
        return self.pairs[-1]

    @property
    def finished_trials(self) -> int:
        return sum(trial.done for pair in self.pairs for trial in pair.trials)

    def predict(self, answer: str) -> None:
        if self.pair.started:
            raise InputError(tr("A prediction stands once a trial has run. Run both, then start a new round."))
        self.pair.prediction = str(answer)

    def watch(self, trial: Trial) -> None:
        if not self.pair.prediction:
            raise InputError(tr("Predict first: choose what doubling the mass does to the acceleration."))
        self.watching, self._clock = trial, 0.0

    def new_round(self) -> None:
        self.pairs.append(replace(_new_pair(), id=f"n{new_id()}"))

    def next_round(self) -> None:
        """The same group goes again."""
        group = self.pair.group
        self.new_round()
        self.pair.group = group

    def name(self, group: str) -> None:
        if (group := " ".join(group.split())) != self.pair.group:
            self.pair.group, self.pair.revision = group, self.pair.revision + 1

    def update(self, seconds: float) -> None:
        if self.watching is not None:
            self._clock += min(seconds, LONGEST_FRAME)
            self.watching.advance_to(self._clock)
            if self.watching.done:
                self.watching = None

    def results(self, dialect: str) -> Export:
        return Export("matched-force", ".csv", partial(matched.results_csv, list(self.pairs), dialect))

    def samples(self, dialect: str) -> Export:
        return Export("matched-force-samples", ".csv", partial(matched.samples_csv, self.pair, dialect))
