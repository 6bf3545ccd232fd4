"""Runs self-checks on a thread of their own, since a single one may take longer than many frames."""

import threading
from collections.abc import Callable, Iterable

from crewcart.core.checks import Check


class SelfChecks:
    """Starts at once. `results` grows as the checks finish."""

    def __init__(self, checks: Callable[[], Iterable[Check]]) -> None:
        self.results: list[Check] = []
        self.problem = ""  # why the checks broke off, which is no PASS
        self._stopped = False
        self._thread = threading.Thread(target=self._work, args=(checks,), daemon=True)
        self._thread.start()

    def _work(self, checks: Callable[[], Iterable[Check]]) -> None:
        try:
            for check in checks():
                self.results.append(check)
                if self._stopped:
                    self.problem = "they were stopped"
                    return
        except Exception as error:  # a broken check must show as a failure, not take the class's run down with it
            self.problem = str(error) or type(error).__name__

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def passed(self) -> bool:
        return not self.running and not self.problem and all(check.passed for check in self.results)

    @property
    def summary(self) -> str:
        if self.running:
            return f"Running: {len(self.results)} done"
        if self.problem:
            return f"FAIL: the checks broke off after {len(self.results)}: {self.problem}"
        failed = sum(not check.passed for check in self.results)
        return f"FAIL: {failed} of {len(self.results)} checks" if failed else f"All {len(self.results)} checks pass"

    def stop(self) -> None:
        """After the check in hand."""
        self._stopped = True

    def wait(self) -> None:
        self._thread.join()
