"""Chooses which of the hints that a view offers are shown: those that are new to a player, and only a few."""

from collections.abc import Mapping, Sequence

from scenes.views.view import Hint

MOST_HINTS = 7  # with the menu's Esc, eight key caps
_SECONDS = 4.0


class Hints:
    def __init__(self) -> None:
        self._ages: dict[tuple[int, Hint], float] = {}  # how long each has been on offer to that seat
        self._learned: set[tuple[int, str]] = set()

    def update(self, offered: Mapping[int, Sequence[Hint]], seconds: float) -> None:
        offers = [(seat, hint) for seat, hints in offered.items() for hint in hints]
        self._ages = {offer: self._ages.get(offer, 0.0) + seconds for offer in offers}

    def note_press(self, seat: int, key: str) -> None:
        self._learned |= {(seat, hint.id) for owner, hint in self._ages if (owner, hint.key) == (seat, key)}

    def shown(self, with_pads: bool) -> dict[int, list[Hint]]:
        """By seat. Beside the pads, only the lasting ones.

        When there are too many, every player gets a first hint before anyone gets a second.
        """
        wanted: dict[int, list[Hint]] = {}
        for (seat, hint), age in self._ages.items():
            if hint.lasting or (not with_pads and age < _SECONDS and (seat, hint.id) not in self._learned):
                wanted.setdefault(seat, []).append(hint)
        while sum(map(len, wanted.values())) > MOST_HINTS:
            max(reversed(wanted.values()), key=len).pop()
        return wanted
