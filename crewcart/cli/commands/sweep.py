"""Run one trial for each value of a setting, with all else held.

For the lab, --csv writes a results file for merge. Varied by force or mass, it also fits the acceleration: against
the applied force, or against 1/m.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Any

from crewcart import catalog
from crewcart.bench.result import Result
from crewcart.bench.sweeps import split_values, sweep_csv, sweep_setups
from crewcart.cli import options, output
from crewcart.core.commands import START
from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import fixed, headed
from crewcart.core.run import play
from crewcart.core.simulation import RUNNING, Setup
from crewcart.lesson.codes import GROUP, ClassCode
from crewcart.lesson.investigation import Investigation, lab_setup
from crewcart.lesson.relations import AXES, Relation
from crewcart.lesson.report import group_report
from crewcart.lesson.results import results_csv
from crewcart.sims.cart.lab import Lab

EXAMPLE = "sweep lab --vary force=4,9,15,22 --set mass=6.3 --group Ada --csv ada.csv"
_SHOWN_METRICS = 5


def add_arguments(parser: ArgumentParser) -> None:
    options.add_level(parser)
    parser.add_argument(
        "--vary",
        required=True,
        action="append",
        metavar="KEY=V1,V2,…",
        help="the setting and its values; with semicolons between them, a comma marks decimals",
    )
    options.add_plan(parser)
    options.add_seconds(parser)
    options.add_json(parser)
    options.add_csv(parser, "a row for each trial")
    lab = parser.add_argument_group("for the lab")
    lab.add_argument("--group", metavar="NAME", help="the group's name in the results; with --code, its number")
    lab.add_argument("--code", help="a class code: --vary force or --vary mass then takes the group's own values")
    lab.add_argument("--report", type=options.output_path, metavar="FILE.html", help="write a printable report")


def execute(arguments: Namespace) -> int:
    if arguments.vary[1:]:
        raise InputError("a sweep varies one setting and holds the rest: give --vary once, and --set for the others")
    key, _, listed = (part.strip() for part in arguments.vary[0].partition("="))
    if key in dict(arguments.changes):
        raise InputError(f"{quoted(key)} is given to both --vary and --set: leave it out of --set")
    options.refuse_overwriting([arguments.level, arguments.plan], [arguments.csv, arguments.report])
    values: list[Any] = split_values(listed) if listed else []
    group = (arguments.group or "").strip() or "Group 1"
    if arguments.code is not None:
        if arguments.level != "lab" or arguments.group is None:
            raise InputError("--code goes with the level lab and a group number, as in sweep lab --code … --group 3")
        code, number = ClassCode.parse(arguments.code), int(GROUP.parse(arguments.group))
        setup, group = lab_setup(code, number, key), f"Group {number}"
        if not values and key in ("force", "mass"):
            values = Investigation.planned(key, code, number).values
    else:
        setup = catalog.setup(arguments.level)  # --set is checked below, together with each value
    varied = setup.settings.declaration(key)
    if not values:
        raise InputError(f"--vary needs the values to try, as in --vary {varied.key}=1,2,3")
    setups = sweep_setups(setup, key, values, dict(arguments.changes))
    if issubclass(setup.kind, Lab):
        _sweep_lab(arguments, setups, key, group)
    elif arguments.report is not None or arguments.group is not None:
        raise InputError(f"--report and --group are for the lab: for {setup.level.name}, use --csv or --json")
    else:
        _sweep(arguments, setups, key)
    return 0


def _sweep(arguments: Namespace, setups: list[Setup], key: str) -> None:
    trials, channels = [], {}
    for setup in setups:
        run = play(setup, options.plan_from(arguments, setup), arguments.seconds)
        trials.append(Result.of(run).to_dict())
        channels.update({channel.key: channel for channel in run.channels})
    varied = setups[0].settings.declaration(key)
    if arguments.csv is not None:
        output.save(
            arguments.csv, sweep_csv(varied, list(channels.values()), run.sim.metric_units, trials, arguments.dialect)
        )
    _print(arguments, setups[0], key, {"trials": trials})
    for warning in dict.fromkeys(warning for trial in trials for warning in trial["warnings"]):
        output.notice(f"Warning: {warning}")


def _sweep_lab(arguments: Namespace, setups: list[Setup], key: str, group: str) -> None:
    investigation = Investigation(setups[0], key, [setup.settings[key] for setup in setups], seconds=0.0)
    for setup in setups:
        investigation.record(play(setup, options.plan_from(arguments, setup), arguments.seconds))
    rows = [replace(trial.row, group=group) for trial in investigation.trials]
    if arguments.csv is not None:
        output.save(arguments.csv, results_csv(rows, arguments.dialect))
    if arguments.report is not None:
        output.save(arguments.report, group_report(rows, {1: investigation.motion_plots()}))
    printed: dict[str, Any] = {"trials": [Result.of(trial.run).to_dict() for trial in investigation.trials]}
    relation = Relation.of(rows, AXES[key][-1]) if key in ("force", "mass") else None
    if relation is not None:
        printed["fit"] = relation.to_dict()
    _print(arguments, setups[0], key, printed)
    if any(entry.command != START for trial in investigation.trials for entry in trial.run.tape):
        output.notice("Notice: the plan changes the force, but the fit and the results state the force setting.")
    if relation is not None and not investigation.hides_answers:
        if not arguments.json:
            print(f"\nAcceleration against {relation.axis.symbol}\n  " + "\n  ".join(relation.summary()))
        if relation.left_out:
            output.notice(f"Notice: static friction held the cart in {len(relation.left_out)} trial(s), not fitted.")
        if any(row.noise for row in rows):
            output.notice(
                "Notice: the fit and the CSV use readings with sensor noise. The metrics are the true motion."
            )


def _print(arguments: Namespace, setup: Setup, key: str, printed: dict[str, Any]) -> None:
    if arguments.json:
        output.print_json(printed)
        return
    trials = printed["trials"]
    metrics = list(dict.fromkeys(name for trial in trials for name in trial["metrics"]))[:_SHOWN_METRICS]
    any_ended = any(trial["outcome"] != RUNNING for trial in trials)
    lines = [
        [
            output.shown(trial["settings"][key]),
            *([trial["outcome"]] if any_ended else []),
            fixed(trial["time"], 3),
            *(output.shown(trial["metrics"].get(name)) for name in metrics),
        ]
        for trial in trials
    ]
    varied, units = setup.settings.declaration(key), setup.build().metric_units
    headers = [headed(varied.label, varied.unit), *(["Outcome"] if any_ended else []), "Time (s)"]
    headers += [headed(name, units.get(name, "")) for name in metrics]
    output.print_table([headers, *lines], right=[i for i, header in enumerate(headers) if header != "Outcome"])
