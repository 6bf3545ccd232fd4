"""The slowest screen's median frame at 1920x1080, against a bare full-screen blit and flip."""

from tests.benchmarks.frames import slowest

LIMIT = 6


def measure():
    return slowest(lambda timing: timing.median, turns=(200, 200))
