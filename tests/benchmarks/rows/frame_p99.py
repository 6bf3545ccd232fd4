"""The worst 99th percentile frame, with slider drags, level starts and exports, against the same blit and flip."""

from tests.benchmarks.frames import slowest

LIMIT = 12


def measure():
    return slowest(lambda timing: timing.p99, turns=(300,), eventful=True)
