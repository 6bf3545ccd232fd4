"""A short format 2 recording of each simulation. Write them again with `python -m tests.files.samples`."""

from pathlib import Path

from crewcart import catalog
from crewcart.files.recordings import encode_recording
from tests.other_platform import played_by_keys

STEPS = 300


def sample_path(simulation):
    return Path(__file__).parent / "fixtures" / f"recording-2-{simulation}.json"


if __name__ == "__main__":
    for simulation in catalog.SIMULATIONS:
        run = played_by_keys(catalog.default_setup(simulation), simulation, STEPS)
        sample_path(simulation).write_bytes(encode_recording(run))
