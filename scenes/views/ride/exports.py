"""A study's results as files. Each is solved afresh from the setup, off the frame loop."""

import json
from functools import partial

import numpy as np

from crewcart.bench.result import Result
from crewcart.core.run import play
from crewcart.core.simulation import Setup
from crewcart.files.export import Cell, table_csv
from crewcart.sims.ride.notes import PROVENANCE
from crewcart.sims.ride.simulation import Ride
from crewcart.sims.ride.solution import CHANNELS, solve
from crewcart.sims.ride.study import About, Study
from crewcart.sims.ride.sweep import damping_sweep
from scenes.state.exports import Export
from scenes.views.ride.results import HERTZ, RESPONSES, metric_rows, responses

RESULTS_FORMAT = 1


def stem(setup: Setup) -> str:
    return setup.level.read_layout(About).name or "ride"


def result_exports(setup: Setup, dialect: str) -> list[Export]:
    """The whole study, wherever the playback is."""
    study, name = Study.of(setup.settings), stem(setup)
    return [
        Export(f"{name}-a", ".csv", partial(_samples_csv, study, "A", dialect)),
        Export(f"{name}-b", ".csv", partial(_samples_csv, study, "B", dialect)),
        Export(f"{name}-metrics", ".csv", partial(_metrics_csv, setup, dialect)),
        Export(f"{name}-response", ".csv", partial(_response_csv, study, dialect)),
        Export(f"{name}-sweep", ".csv", partial(_sweep_csv, study, dialect)),
        Export(f"{name}-results", ".json", partial(_summary, setup)),
    ]


def _samples_csv(study: Study, name: str, dialect: str) -> bytes:
    solution = solve(study.corners[name], study.conditions)
    table = np.column_stack([solution.times, *solution.columns.values()])
    headers = ["Time (s)", *(channel.header for channel in CHANNELS), "Flag"]
    return table_csv(headers, ([*row.tolist(), ""] for row in table), dialect)


def _metrics_csv(setup: Setup, dialect: str) -> bytes:
    rows: list[list[Cell]] = [
        [metric.header, a, b, difference, *PROVENANCE.values()]
        for metric, a, b, difference in metric_rows(Ride(setup.level, setup.settings))
    ]
    sources = [key.replace("_", " ").capitalize() for key in PROVENANCE]
    return table_csv(["Metric", "A", "B", "B - A", *sources], rows, dialect)


def _response_csv(study: Study, dialect: str) -> bytes:
    columns = {"Frequency (Hz)": HERTZ} | {
        f"{title} of {name} ({unit})": getattr(responses(corner), key)
        for key, title, unit, _ in RESPONSES
        for name, corner in study.corners.items()
    }
    table = np.column_stack(list(columns.values()))
    return table_csv(list(columns), table[np.isfinite(table).all(axis=1)].tolist(), dialect)


def _sweep_csv(study: Study, dialect: str) -> bytes:
    headers = ["Configuration", "Damper (N*s/m)", "RMS body acceleration (m/s^2)", "RMS tire force (% of static load)"]
    rows: list[list[Cell]] = [
        [
            name,
            point.damping,
            point.unweighted,
            point.load_variation,
            "yes" if point.lifts_off else "no",
            point.discomfort,
        ]
        for name, corner in study.corners.items()
        for point in damping_sweep(corner, study.conditions)
    ]
    return table_csv([*headers, "Tire lifts off", "Weighted RMS acceleration (m/s^2)"], rows, dialect)


def _summary(setup: Setup) -> bytes:
    heading = {"kind": "crewcart ride results", "format": RESULTS_FORMAT, "study": setup.level.layout}
    return json.dumps(heading | Result.of(play(setup)).to_dict(), indent=1).encode()
