"""Steps long work between frames, and shows a progress bar for what takes a while."""

import time
from collections import deque
from dataclasses import dataclass

from crewcart.core.errors import InputError
from crewcart.core.jobs import Job
from scenes.shell.messages import Messages

_SLOW_SECONDS = 0.5


@dataclass
class _Running:
    steps: Job[object]
    title: str
    progress: float = 0.0
    age: float = 0.0

    @property
    def message_id(self) -> str:
        return f"job:{id(self)}"


class Jobs:
    def __init__(self, messages: Messages) -> None:
        self._messages = messages
        self._running: deque[_Running] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, job: Job[object], title: str) -> None:
        self._running.append(_Running(job, title))

    def work(self, seconds: float) -> None:
        """For about that long, and for one step at least. Jobs take turns, so a long one holds up no other."""
        deadline = time.perf_counter() + seconds
        while self._running:
            self._step()
            if time.perf_counter() >= deadline:
                break

    def finish(self) -> None:
        while self._running:
            self._step()

    def cancel(self) -> None:
        while self._running:
            job = self._running.pop()
            job.steps.close()
            self._messages.remove(job.message_id)

    def _step(self) -> None:
        job = self._running.popleft()
        try:
            job.progress = max(job.progress, next(job.steps) or 0.0)  # a stage that starts over never sets it back
        except (StopIteration, InputError) as end:
            self._messages.remove(job.message_id)
            if isinstance(end, InputError):
                self._messages.add(str(end), problem=True, lasting=True, id="")
        else:
            self._running.append(job)

    def age(self, seconds: float) -> None:
        for job in self._running:
            job.age += seconds
            if job.title and job.age >= _SLOW_SECONDS:
                self._messages.show_progress(job.message_id, job.title, job.progress)
