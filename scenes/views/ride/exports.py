"""A study's results as files. Each is solved afresh from the setup, as a job."""

import json
from functools import partial

import numpy as np

from crewcart.bench.result import Result
from crewcart.core.channels import Sample
from crewcart.core.jobs import Job
from crewcart.core.run import playing
from crewcart.core.simulation import Setup
from crewcart.files.export import Cell, encoding_samples, encoding_table, table_csv
from crewcart.sims.ride.notes import PROVENANCE
from crewcart.sims.ride.simulation import Ride
from crewcart.sims.ride.solution import CHANNELS, solve
from crewcart.sims.ride.study import About, Study
from crewcart.sims.ride.sweep import DAMPING_RATIOS, damping_sweep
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


def _samples_csv(study: Study, name: str, dialect: str) -> Job[bytes]:
    solution = solve(study.corners[name], study.conditions)
    rows = zip(solution.times, zip(*solution.columns.values(), strict=True), strict=True)
    samples = (Sample(time, values, "") for time, values in rows)
    return encoding_samples(CHANNELS, samples, study.conditions.duration, dialect)


def _metrics_csv(setup: Setup, dialect: str) -> bytes:
    rows: list[list[Cell]] = [
        [metric.header, a, b, difference, *PROVENANCE.values()]
        for metric, a, b, difference in metric_rows(Ride(setup.level, setup.settings))
    ]
    sources = [key.replace("_", " ").capitalize() for key in PROVENANCE]
    return table_csv(["Metric", "A", "B", "B - A", *sources], rows, dialect)


def _response_csv(study: Study, dialect: str) -> Job[bytes]:
    columns = {"Frequency (Hz)": HERTZ} | {
        f"{title} of {name} ({unit})": getattr(responses(corner), key)
        for key, title, unit, _ in RESPONSES
        for name, corner in study.corners.items()
    }
    table = np.column_stack(list(columns.values()))
    return encoding_table(list(columns), table[np.isfinite(table).all(axis=1)].tolist(), dialect)


def _sweep_csv(study: Study, dialect: str) -> Job[bytes]:
    headers = ["Configuration", "Damper (N*s/m)", "RMS body acceleration (m/s^2)", "RMS tire force (% of static load)"]
    rows: list[list[Cell]] = []
    for name, corner in study.corners.items():
        for point in damping_sweep(corner, study.conditions):
            lifts_off = "yes" if point.lifts_off else "no"
            rows.append([name, point.damping, point.unweighted, point.load_variation, lifts_off, point.discomfort])
            yield len(rows) / (len(study.corners) * len(DAMPING_RATIOS))
    return table_csv([*headers, "Tire lifts off", "Weighted RMS acceleration (m/s^2)"], rows, dialect)


def _summary(setup: Setup) -> Job[bytes]:
    run = yield from playing(setup)
    heading = {"kind": "crewcart ride results", "format": RESULTS_FORMAT, "study": setup.level.layout}
    return json.dumps(heading | Result.of(run).to_dict(), indent=1).encode()
