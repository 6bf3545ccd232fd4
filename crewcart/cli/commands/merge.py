"""Join groups' results files, and fit one line through the whole class's trials.

A results file has a row for each trial, with at least Group, Mass (kg), Net force (N) and Acceleration (m/s^2).
A bad file, or one from another class, is reported and stops no other.
The exit status is 2 only if no trial can be used.
"""

import glob
import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from crewcart.cli import options, output
from crewcart.core.errors import InputError
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.evidence import ClassResults
from crewcart.lesson.merge import Merger
from crewcart.lesson.report import class_report
from crewcart.lesson.results import results_csv

EXAMPLE = "merge ada.csv bo.csv --report class.html"
_LISTED = 20


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a results file, a folder of them, or a pattern such as *.csv",
    )


def add_arguments(parser: ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--report", type=options.output_path, metavar="FILE.html", help="write a printable report")
    options.add_json(parser)
    options.add_csv(parser, "the joined results")


def read_files(arguments: Namespace, code: ClassCode | None = None) -> ClassResults:
    results = Merger(code).add(path for given in arguments.files for path in _expanded(given))
    options.refuse_overwriting(list(results.files), [arguments.report, arguments.csv])
    return results


def reasons(results: ClassResults) -> str:
    return "; ".join(f"{file}: {reason}" for file, reason in results.problems[:_LISTED]) or "no trial has been run"


def execute(arguments: Namespace) -> int:
    results = read_files(arguments)
    if not results.rows:
        raise InputError(f"no results can be used: {reasons(results)}")
    if arguments.csv is not None:
        output.save(arguments.csv, results_csv(results.rows, results.topic.columns, arguments.dialect))
    if arguments.report is not None:
        output.save(arguments.report, class_report(results))
    if arguments.json:
        output.print_json(results.to_dict())
    else:
        _print(results)
    for file, reason in results.problems:
        output.notice(f"Problem: {file}: {reason}")
    for notice in results.notices:
        output.notice(f"Notice: {notice}")
    return 0


def _expanded(given: Path) -> list[Path]:
    """No Windows shell expands *.csv. Brackets stay as they are, since they are common in names."""
    if os.path.lexists(given) or not {"*", "?"} & set(str(given)):
        return [given]
    found = map(Path, glob.glob(str(given).replace("[", "[[]")))  # noqa: PTH207 (Path.glob takes no absolute pattern)
    return sorted(path for path in found if not path.name.startswith("~$")) or [given]


def _print(results: ClassResults) -> None:
    counts = Counter(row.group for row in results.rows)
    lines = [(group, str(counts[group])) for group in results.groups]
    output.print_table([("Group", "Trials"), *lines, ("All", str(len(results.rows)))], right=[1])
    axes = results.relation.axes
    print(f"\n{axes.y.name} against {axes.x.symbol}\n  " + "\n  ".join(results.relation.summary()))
    if results.outliers:
        print(f"\nOutliers: {len(results.outliers)}\n  " + "\n  ".join(map(str, results.outliers[:_LISTED])))
        print("\nWithout them\n  " + "\n  ".join(results.without_outliers.summary()))
    if results.predictions:
        print("\nPredictions\n  " + "\n  ".join(results.prediction_lines))
