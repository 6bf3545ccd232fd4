"""Self-checks as a job, since a single one may take longer than many frames."""

from collections.abc import Callable

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.jobs import Job


class SelfChecks:
    """`results` grows as `job` is stepped."""

    def __init__(self, checks: Callable[[], CheckSteps]) -> None:
        self.results: list[Check] = []
        self.problem = ""  # why the checks broke off, which is no PASS
        self.running = True
        self.job = self._work(checks)

    def _work(self, checks: Callable[[], CheckSteps]) -> Job[None]:
        try:
            for step in checks():
                if isinstance(step, Check):
                    self.results.append(step)
                yield None
        except Exception as error:  # a broken check must show as a failure, not take the class's run down with it
            self.problem = str(error) or type(error).__name__
        self.running = False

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
        if self.running:
            self.job.close()
            self.running, self.problem = False, "they were stopped"
