"""The `merge` command."""

import glob
import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from crewcart.cli import options, output
from crewcart.core.errors import InputError
from crewcart.core.translation import localized, tr, tr_in, tr_later
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.evidence import ClassResults, Problem
from crewcart.lesson.merge import Merger
from crewcart.lesson.report import class_report
from crewcart.lesson.results import results_csv
from crewcart.lesson.results_reader import TYPED_COLUMNS
from crewcart.lesson.wording import between_semicolons, group_label, name_and_value

DESCRIPTION = tr_later(
    "Join groups' results files, and fit one line through the whole class's trials.\n\n"
    "A results file has a row for each trial, with at least {columns}. A bad file, or one from another class, is "
    "reported and stops no other. The exit status is 2 only if no trial can be used.",
    columns=TYPED_COLUMNS,
)
EXAMPLE = "merge ada.csv bo.csv --report class.html"
_LISTED = 20


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help=tr("a results file, a folder of them, or a pattern such as *.csv"),
    )


def add_arguments(parser: ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--report", type=options.output_path, metavar="FILE.html", help=tr("write a printable report"))
    options.add_json(parser)
    options.add_csv(parser, tr("write the joined results as CSV"))


def read_files(arguments: Namespace, code: ClassCode | None = None) -> ClassResults:
    results = Merger(code).add(path for given in arguments.files for path in _expanded(given))
    options.refuse_overwriting(list(results.files), [arguments.report, arguments.csv])
    return results


def reasons(results: ClassResults) -> str:
    listed = between_semicolons(name_and_value(*problem) for problem in results.problems[:_LISTED])
    return listed or tr("no trial has been run")


def report_problems(problems: Iterable[Problem], notices: Iterable[str]) -> None:
    for file, reason in problems:
        output.notice(tr("Problem: {file}: {reason}", file=file, reason=reason))
    for notice in notices:
        output.notice(tr("Notice: {notice}", notice=notice))


def execute(arguments: Namespace) -> int:
    results = read_files(arguments)
    if not results.rows:
        raise InputError(tr("no results can be used: {reasons}", reasons=reasons(results)))
    if arguments.csv is not None:
        output.save(arguments.csv, results_csv(results.rows, results.topic.columns, arguments.dialect))
    if arguments.report is not None:
        output.save(arguments.report, class_report(results))
    if arguments.json:
        output.print_json(results.to_dict())
    else:
        _print(results)
    report_problems(results.problems, results.notices)
    return 0


def _expanded(given: Path) -> list[Path]:
    """No Windows shell expands *.csv. Brackets stay as they are, since they are common in names."""
    if os.path.lexists(given) or not {"*", "?"} & set(str(given)):
        return [given]
    found = map(Path, glob.glob(str(given).replace("[", "[[]")))  # noqa: PTH207 (Path.glob takes no absolute pattern)
    return sorted(path for path in found if not path.name.startswith("~$")) or [given]


def _print(results: ClassResults) -> None:
    counts = Counter(row.group for row in results.rows)
    lines = [(localized(group_label(group)), str(counts[group])) for group in results.groups]
    output.print_table(
        [(tr("Group"), tr("Trials")), *lines, (tr_in("all groups", "All"), str(len(results.rows)))], right=[1]
    )
    print("\n" + results.relation.printed())
    if results.outliers:
        print("\n" + tr("Outliers: {count}", count=len(results.outliers)), *results.outliers[:_LISTED], sep="\n  ")
        print("\n" + tr("Without them"), *results.without_outliers.summary(), sep="\n  ")
    if results.predictions:
        print("\n" + tr("Predictions"), *results.prediction_lines, sep="\n  ")
