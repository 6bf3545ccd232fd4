"""The check command."""

from argparse import ArgumentParser, Namespace
from math import isfinite
from typing import Any

from crewcart import catalog
from crewcart.cli import options
from crewcart.cli.output import print_json, print_table
from crewcart.core.checks import Check
from crewcart.core.errors import InputError
from crewcart.core.translation import in_a_row, local_number, tr, tr_in, tr_later, tr_plural

DESCRIPTION = tr_later(
    "Run the self-checks, which compare stepped runs with independent references.\n\nThe exit status is 1 if any fails."
)
EXAMPLE = "check cart --set cargo=heavy"


def add_arguments(parser: ArgumentParser) -> None:
    names = in_a_row(catalog.SIMULATIONS)
    parser.add_argument(
        "simulation", nargs="?", metavar="SIMULATION", help=tr("one of {names} (default: all)", names=names)
    )
    options.add_set(parser)
    options.add_json(parser)


def execute(arguments: Namespace) -> int:
    if arguments.simulation is None and arguments.changes:
        raise InputError(tr("--set needs a simulation, as in: check cart --set cargo=heavy"))
    everything = dict.fromkeys(level.simulation for level in catalog.levels().values())
    names = everything if arguments.simulation is None else [arguments.simulation]
    setups = {name: catalog.default_setup(name).changed(dict(arguments.changes)) for name in names}
    results = [(name, check) for name, setup in setups.items() for check in catalog.checks(setup)]
    failed = [check for _, check in results if not check.passed]
    if arguments.json:
        print_json({"checks": [_entry(name, check) for name, check in results]})
    else:
        header = (
            "",
            tr("Simulation"),
            tr_in("noun", "Check"),
            tr("Measured"),
            tr("Reference"),
            tr("Tolerance"),
            tr("Unit"),
        )
        print_table([header, *(_row(name, check) for name, check in results)], right=[3, 4, 5])
        print(
            "\n"
            + tr_plural(
                "{passed} of {count} checks passed.",
                "{passed} of {count} checks passed.",
                len(results),
                passed=len(results) - len(failed),
            )
        )
        for check in failed:
            print(tr("FAIL {name}: {failure_means}", name=check.name, failure_means=check.failure_means))
    return 1 if failed else 0


def _entry(simulation: str, check: Check) -> dict[str, Any]:
    numbers = {"measured": check.measured, "reference": check.reference, "tolerance": check.tolerance}
    finite = {key: float(value) if isfinite(value) else None for key, value in numbers.items()}
    return {"simulation": simulation, "name": check.name, **finite, "passed": check.passed, "unit": check.unit}


def _row(simulation: str, check: Check) -> tuple[str, ...]:
    numbers = (f"{check.measured + 0.0:.10g}", f"{check.reference + 0.0:.10g}", f"{check.tolerance:.2g}")
    return (tr("PASS") if check.passed else tr("FAIL"), simulation, check.name, *map(local_number, numbers), check.unit)
