"""While play goes on, the pads, readouts and tools take turns to be brought up to date."""

from collections.abc import Callable, Hashable

from ui.layout import Widget

_RATE = 15  # rounds a second: numbers that change faster cannot be read
_TURNS = 4


class Rota:
    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[int, Widget]] = {}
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

    def widget(self, name: Hashable, turn: int, build: Callable[[], Widget]) -> Widget:
        due = int(self._rounds + turn / _TURNS)
        kept = self._kept.get(name)
        if kept is None or kept[0] != due:
            kept = self._kept[name] = due, build()
        return kept[1]
