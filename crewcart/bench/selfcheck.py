"""Self-checks as a job, since a single one may take longer than many frames."""

from collections.abc import Callable

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.jobs import Job
from crewcart.core.translation import tr, tr_later, tr_plural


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
            return tr("Running: {count} done", count=len(self.results))
        if self.problem:
            return tr(
                "FAIL: the checks broke off after {count}: {problem}", count=len(self.results), problem=self.problem
            )
        failed = sum(not check.passed for check in self.results)
        if failed:
            return tr_plural(
                "FAIL: {failed} of {count} check", "FAIL: {failed} of {count} checks", len(self.results), failed=failed
            )
        return tr_plural("{count} check passes", "All {count} checks pass", len(self.results))

    def stop(self) -> None:
        if self.running:
            self.job.close()
            self.running, self.problem = False, tr_later("they were stopped")
