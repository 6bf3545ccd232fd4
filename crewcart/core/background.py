"""Keeps exports and self-checks out of the way of frames.

Python runs one thread at a time, and every blit hands the turn over. Left alone, a working thread makes a frame
several times longer, so it waits at its next function call until the frame is done.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Made = TypeVar("Made")
_LONGEST_WAIT = 0.03  # a frame may itself be waiting for the work, or for a lock that the work holds
_THREAD_TURN = 0.0005  # how long the work may keep a frame from beginning
_LEAST_REST = 0.002  # a machine too slow to rest between frames must still finish its exports


class FramePriority:
    """Gives the frame loop the right of way over working threads."""

    def __init__(self) -> None:
        self._frame_over = threading.Event()
        self._wait_until = 0.0  # 0 between frames
        self._resting_since = 0.0
        self._working: set[int] = set()

    def rest(self) -> None:
        """Give the work its least share, if the loop has not rested that long since the last frame."""
        if self._working and (owed := self._resting_since + _LEAST_REST - time.perf_counter()) > 0:
            time.sleep(owed)

    @contextmanager
    def frame(self) -> Iterator[None]:
        self.rest()
        self._frame_over.clear()
        self._wait_until = time.perf_counter() + _LONGEST_WAIT
        try:
            yield
        finally:
            self._wait_until, self._resting_since = 0.0, time.perf_counter()
            self._frame_over.set()

    def between_frames(self, work: Callable[[], Made]) -> Made:
        """Call this on the working thread."""
        sys.setswitchinterval(_THREAD_TURN)
        before = sys.gettrace()
        sys.settrace(self._give_way)  # the one hook that also reaches inside an import
        try:
            self._working.add(threading.get_ident())
            return work()
        finally:
            self._working.discard(threading.get_ident())
            sys.settrace(before)

    def _give_way(self, _frame: object, _event: str, _argument: object) -> None:
        if self._wait_until and not self._frame_over.wait(max(0.0, self._wait_until - time.perf_counter())):
            self._wait_until = 0.0


TURNS = FramePriority()
