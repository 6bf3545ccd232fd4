"""Graphs and tables take turns to catch up with a change, so that a dragged slider pays for one repaint a frame."""

import copy
from collections.abc import Callable
from typing import Any, TypeVar

from ui.layout import Widget

Shown = TypeVar("Shown", bound=Widget)


class RepaintQueue:
    def __init__(self) -> None:
        self.behind = False  # some widget of this frame still shows an earlier state
        self._shown: dict[str, tuple[object, Any]] = {}
        self._before: dict[str, tuple[object, Any]] = {}
        self._waiting: list[str] = []
        self._spent = False

    def begin_frame(self) -> None:
        """A widget that was off screen is forgotten, so that a turned page is never out of date."""
        self._before, self._shown = self._shown, {}
        self._waiting = [id for id in self._waiting if id in self._before]
        self.behind = self._spent = False

    def widget(self, id: str, key: object, make: Callable[[], Shown]) -> Shown:
        """`key` must cover all that `make` shows."""
        shown = self._before.get(id)
        if shown is not None and shown[0] == key:
            self._waiting = [other for other in self._waiting if other != id]
        elif shown is None or self._has_the_turn(id):
            shown = key, make()
        self._shown[id] = shown
        widget: Shown = shown[1]
        return copy.copy(widget)  # a widget remembers its size, which may be another by the next frame

    def _has_the_turn(self, id: str) -> bool:
        if id not in self._waiting:
            self._waiting.append(id)
        if self._spent or self._waiting[0] != id:
            self.behind = True
            return False
        self._waiting.pop(0)
        self._spent = True
        return True
