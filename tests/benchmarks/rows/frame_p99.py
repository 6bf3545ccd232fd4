"""The slowest screens' 99th percentile frame with an export under way, against the same blit and flip."""

from tests.benchmarks.frames import slowest

LIMIT = 6


def measure():
    return slowest(lambda timing: timing.p99, turns=(300,), exporting=True)
