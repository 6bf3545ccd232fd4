"""Night shifts: the one under way, and the totals of earlier ones. Each is saved after every route."""

from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta

from crewcart.core.commands import MAX_PLAYERS
from crewcart.files.store import Shelf, Store
from crewcart.files.writing import SaveError
from crewcart.sims.freight.shift import MAX_SEED, ROUTES

SHIFT_FORMAT = 1


class RouteScore(msgspec.Struct, frozen=True, forbid_unknown_fields=True, order=True):
    points: Annotated[int, Meta(ge=0, le=1_000_000)]
    stars: Annotated[int, Meta(ge=0, le=3)]


class Shift(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    crew: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
    routes: Annotated[tuple[RouteScore, ...], Meta(max_length=ROUTES)] = ()

    @property
    def total(self) -> int:
        return sum(route.points for route in self.routes)

    @property
    def stars(self) -> int:
        return sum(route.stars for route in self.routes)

    @property
    def finished(self) -> bool:
        return len(self.routes) == ROUTES


class Shifts:
    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "shift", Shift, SHIFT_FORMAT)
        self._owner = object()
        self._unsaved: dict[object, Shift] = {}
        self.current: Shift | None = None

    def start_afresh(self) -> None:
        """The next first route begins a shift of its own."""
        self._owner, self.current = object(), None

    def note(self, seed: int, crew: int, route: int, score: RouteScore) -> Shift | None:
        """A route that is played again keeps its better score. None if the routes before it were not played."""
        if self.current is None or self.current.seed != seed:
            if route > 1:
                return None
            self.start_afresh()
        routes = list(self.current.routes) if self.current else []
        if route > len(routes) + 1:
            return None
        routes[route - 1 : route] = [max([score, *routes[route - 1 : route]])]
        crew = max(crew, self.current.crew if self.current else 1)  # a smaller crew may not claim a larger one's total
        self.current = self._unsaved[self._owner] = Shift(seed, crew, tuple(routes))
        return self.current

    def save(self) -> None:
        for owner, shift in list(self._unsaved.items()):
            self._shelf.keep(owner, shift)
            del self._unsaved[owner]

    def _saved(self) -> dict[str, Shift]:
        """By name, newest first."""
        with suppress(SaveError):  # a fault of the disk is reported elsewhere
            self.save()
        return {name: stored.content for name, stored in self._shelf.documents().items()}

    def bests(self) -> list[Shift]:
        """The finished ones, the highest total first, and only the best for each code and crew size."""
        every = (*self._saved().values(), *self._unsaved.values())
        best: dict[tuple[int, int], Shift] = {}
        for shift in sorted((each for each in every if each.finished), key=lambda each: -each.total):
            best.setdefault((shift.seed, shift.crew), shift)
        return list(best.values())

    def take_up_unfinished(self) -> Shift | None:
        """The newest shift, if it has routes left. It becomes the current one."""
        if self.current is None and (newest := next(iter(self._saved().items()), None)):
            self._shelf.adopt(self._owner, *newest)
            self.current = newest[1]
        return self.current if self.current and not self.current.finished else None
