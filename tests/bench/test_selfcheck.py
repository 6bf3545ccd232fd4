from crewcart.bench.selfcheck import SelfChecks
from crewcart.core.checks import Check
from crewcart.core.jobs import finish

GOOD, BAD = Check("good", 1, 1, 0, "", ""), Check("bad", 2, 1, 0.5, "", "")


def finished(checks):
    runner = SelfChecks(checks)
    finish(runner.job)
    return runner


def test_checks_that_are_unfinished_or_stopped_do_not_pass():
    runner = SelfChecks(lambda: [GOOD, 0.5, GOOD])
    next(runner.job)
    assert runner.summary == "Running: 1 done" and not runner.passed
    runner.stop()
    assert runner.summary.startswith("FAIL") and not runner.passed
    assert finished(lambda: [GOOD, 0.5, GOOD]).summary == "All 2 checks pass"


def test_one_failure_fails_the_whole():
    runner = finished(lambda: [GOOD, BAD])
    assert runner.summary == "FAIL: 1 of 2 checks" and not runner.passed


def test_a_check_that_crashes_is_a_failure():
    def checks():
        yield GOOD
        raise ZeroDivisionError("no mass")

    runner = finished(checks)
    assert runner.summary.startswith("FAIL") and "no mass" in runner.summary and not runner.passed
