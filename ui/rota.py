"""While play goes on, the words and numbers on screen take turns to be brought up to date."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Kept = TypeVar("Kept")
NUMBERS_TURN = 3  # for whatever must agree with the readouts
_RATE = 15  # rounds a second: numbers that change faster cannot be read
_TURNS = 4


class Rota:
    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[int, Any]] = {}
        self._setting: object = None
        self._rounds = 0.0

    def forget(self) -> None:
        """Input is answered in the very next frame."""
        self._kept.clear()

    def begin_frame(self, seconds: float, setting: object) -> None:
        """With no `seconds` of play since the last frame, or in a new `setting`, everything is due."""
        if not seconds or setting != self._setting:
            self.forget()
        self._setting = setting
        self._rounds += seconds * _RATE

    def latest(self, name: Hashable, turn: int, make: Callable[[], Kept]) -> Kept:
        """What `make` gave on that name's last turn. `turn` is the frame of the round, from 0 to 3."""
        due = int(self._rounds + turn / _TURNS)
        kept = self._kept.get(name)
        if kept is None or kept[0] != due:
            kept = self._kept[name] = due, make()
        made: Kept = kept[1]
        return made
