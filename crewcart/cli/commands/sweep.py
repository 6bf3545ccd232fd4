"""The sweep command."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from crewcart import catalog
from crewcart.bench.fits import measured
from crewcart.bench.repeats import Mean, means_of
from crewcart.bench.result import Result
from crewcart.bench.sweeps import changing_metrics, split_values, sweep_csv, sweep_setups
from crewcart.cli import options, output
from crewcart.cli.terminal import terminal_width
from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import fixed, headed, titled
from crewcart.core.run import Run, play
from crewcart.core.settings import Setting, Value
from crewcart.core.simulation import RUNNING, Setup
from crewcart.core.translation import localized, tr, tr_later, tr_later_in, tr_plural
from crewcart.files.plans import plan_notices
from crewcart.lesson.codes import GROUP, ClassCode
from crewcart.lesson.investigation import Investigation
from crewcart.lesson.relations import Relation
from crewcart.lesson.report import group_report
from crewcart.lesson.results import TrialRow, results_csv
from crewcart.lesson.trials import force_change_tick, readings, with_own_noise
from crewcart.sims.cart.lab import Lab
from crewcart.sims.cart.lab_sensors import LabWithSensors

DESCRIPTION = tr_later(
    "Run one trial for each value of a setting, with all else held.\n\n"
    "For the lab, --csv writes a results file for merge. Varied by force or mass, it also fits the acceleration: "
    "against the applied force, or against 1/m. A value that is listed more than once gets a mean and its standard "
    "error."
)
EXAMPLE = "sweep lab --vary force=4,9,15,22 --set mass=6.3 --group Ada --csv ada.csv"
_OUTCOME = tr_later("Outcome")
_TABLE_WIDTH = 120  # characters
_Metrics = Sequence[Mapping[str, float | None]]  # of each trial


def add_arguments(parser: ArgumentParser) -> None:
    options.add_level(parser)
    parser.add_argument(
        "--vary",
        required=True,
        action="append",
        metavar="KEY=V1,V2,…",
        help=tr("the setting and its values; with semicolons between them, a comma marks decimals"),
    )
    options.add_plan(parser)
    options.add_seconds(parser)
    options.add_json(parser)
    options.add_csv(parser, tr("write a row for each trial as CSV"))
    lab = parser.add_argument_group(tr("for the lab"))
    lab.add_argument("--group", metavar="NAME", help=tr("the group's name in the results; with --code, its number"))
    lab.add_argument("--code", help=tr("a class code: --vary with no values then takes the group's own"))
    lab.add_argument("--report", type=options.output_path, metavar="FILE.html", help=tr("write a printable report"))


def execute(arguments: Namespace) -> int:
    if arguments.vary[1:]:
        raise InputError(
            tr("a sweep varies one setting and holds the rest: give --vary once, and --set for the others")
        )
    key, _, listed = (part.strip() for part in arguments.vary[0].partition("="))
    if key in dict(arguments.changes):
        raise InputError(tr("{key} is given to both --vary and --set: leave it out of --set", key=quoted(key)))
    options.refuse_overwriting([arguments.level, arguments.plan], [arguments.csv, arguments.report])
    values: list[Any] = split_values(listed) if listed else []
    group = (arguments.group or "").strip() or "Group 1"
    code, number, planned = None, None, None
    if arguments.code is not None:
        code = ClassCode.parse(arguments.code)
        if arguments.level != (level := code.topic.level) or arguments.group is None:
            raise InputError(
                tr(
                    "--code goes with the level {level} and a group number, as in sweep {level} --code … --group 3",
                    level=level,
                )
            )
        number = int(GROUP.parse(arguments.group))
        planned, group = Investigation.planned(key, code, number), f"Group {number}"
        setup, values = planned.setup, values or planned.values
    else:
        setup = catalog.setup(arguments.level)  # --set is checked below, together with each value
    varied = setup.settings.declaration(key)
    if not values:
        raise InputError(tr("--vary needs the values to try, as in --vary {key}=1,2,3", key=varied.key))
    setups = sweep_setups(setup, key, values, dict(arguments.changes))
    if issubclass(setup.kind, LabWithSensors) and key != "seed":
        setups = with_own_noise(setups)
    if planned is not None or issubclass(setup.kind, Lab):
        investigation = Investigation(setups[0], key, [each.settings[key] for each in setups], seconds=0.0)
        investigation.topic = investigation.topic if planned is None else planned.topic
        _sweep_lab(arguments, investigation, setups, {"group": group, "class_code": str(code or ""), "number": number})
    elif arguments.report is not None or arguments.group is not None:
        raise InputError(
            tr("--report and --group are for the lab: for {name}, use --csv or --json", name=setup.level.name)
        )
    else:
        _sweep(arguments, setups, key)
    return 0


def _play(arguments: Namespace, setup: Setup) -> tuple[Run, dict[str, Any]]:
    """The run, and its result as JSON has it."""
    plan = options.plan_from(arguments, setup)
    run = play(setup, plan, arguments.seconds)
    return run, Result.of(run, plan_notices(plan, run)).to_dict()


def _print_warnings(trials: list[dict[str, Any]]) -> None:
    for warning in dict.fromkeys(warning for trial in trials for warning in trial["warnings"]):
        output.notice(tr("Warning: {warning}", warning=warning))


def _overridden(run: Run, key: str) -> bool:
    """Whether the plan replaced the varied value before anything moved."""
    return run.sim_at(0).settings[key] != run.setup.settings[key]


def _sweep(arguments: Namespace, setups: list[Setup], key: str) -> None:
    trials, channels, units, overridden = [], {}, dict[str, str](), False
    for setup in setups:
        run, trial = _play(arguments, setup)
        trials.append(trial)
        channels.update({channel.key: channel for channel in run.channels})
        units.update(run.sim.metric_units)
        overridden = overridden or (arguments.plan is not None and _overridden(run, key))
    varied = setups[0].settings.declaration(key)
    if arguments.csv is not None:
        output.save(arguments.csv, sweep_csv(varied, list(channels.values()), units, trials, arguments.dialect))
    metrics = [trial["metrics"] for trial in trials]
    if arguments.json:
        output.print_json({"trials": trials} | _means_json(key, trials, metrics))
    else:
        _print_trials(varied, trials, metrics, units)
        _print_means(varied, trials, metrics, units)
    if overridden:
        _notice_overridden(key)
    _print_warnings(trials)


def _sweep_lab(arguments: Namespace, investigation: Investigation, setups: list[Setup], whose: dict[str, Any]) -> None:
    key, task = investigation.variable, investigation.task
    played = [_play(arguments, setup) for setup in setups]
    runs, trials = [run for run, _ in played], [trial for _, trial in played]
    _print_warnings(trials)
    for run in runs:
        investigation.record(run)
    rows = [replace(trial.row, **whose) for trial in investigation.trials]
    if arguments.csv is not None:
        output.save(arguments.csv, results_csv(rows, investigation.topic.columns, arguments.dialect))
    if arguments.report is not None:
        output.save(arguments.report, group_report(rows, {1: investigation.motion_plots()}))
    own_columns = not investigation.topic.required  # the second law's are the lab's metrics
    steady = own_columns or not setups[0].settings["force_rate"]  # a rising force ends at another value in each trial
    relation = Relation.of(rows, task.graphs[-1]) if steady and not task.extra else None
    if own_columns:
        read = [{each.key: row.get(each.key) for each in task.table} for row in rows]
        units = {each.key: each.unit or "" for each in task.table}
    else:
        read = [_lab_columns(run, row, planned=arguments.plan is not None) for run, row in zip(runs, rows, strict=True)]
        units = {"net_force": "N", **runs[0].sim.metric_units}
    if arguments.json:
        fit = {} if relation is None else {"fit": relation.to_dict()}
        output.print_json({"trials": trials} | fit | _means_json(key, trials, read))
    else:
        _print_trials(investigation.varied, trials, read, units)
        _print_means(investigation.varied, trials, read, units)
    if any(_overridden(run, key) for run in runs):
        _notice_overridden(key)
    if "force" in setups[0].settings and any(force_change_tick(run) is not None for run in runs):
        output.notice(
            tr(
                "Notice: the plan changes the force, so each trial is measured up to that change. The metrics of "
                "--json go on past it."
            )
        )
    if any(row.noise for row in rows):
        output.notice(tr("Notice: the readings have sensor noise. The metrics of --json are the true motion."))
    if relation is not None and not investigation.hides_answers:
        if not arguments.json:
            print("\n" + relation.printed())
        if relation.left_out:
            output.notice(
                tr_plural(
                    "Notice: static friction held the cart in one trial, not fitted.",
                    "Notice: static friction held the cart in {count} trials, not fitted.",
                    len(relation.left_out),
                )
            )


def _notice_overridden(key: str) -> None:
    output.notice(tr("Notice: the plan sets {key} at the start, in place of the values given to --vary.", key=key))


def _lab_columns(run: Run, row: TrialRow, *, planned: bool) -> dict[str, float | None]:
    """The lab's metrics as its sensors read them, which is what the fit and the results file use."""
    read = {**run.sim.metrics(), **readings(run)._asdict()}
    return ({"net_force": row.net_force} if planned else {}) | {name: read[name] for name in run.sim.metrics()}


def _means(key: str, trials: Sequence[dict[str, Any]], metrics: _Metrics) -> dict[Value, dict[str, Mean]]:
    """Each metric's mean at each value. Empty unless a value is repeated."""
    values = [trial["settings"][key] for trial in trials]
    if len(set(values)) == len(values):
        return {}
    means: dict[Value, dict[str, Mean]] = {value: {} for value in values}
    named = (((value, name), own[name]) for value, own in zip(values, metrics, strict=True) for name in own)
    for (value, name), mean in means_of(named).items():
        means[value][name] = mean
    return means


def _means_json(key: str, trials: Sequence[dict[str, Any]], metrics: _Metrics) -> dict[str, Any]:
    listed = [
        {"value": value, "metrics": {name: mean._asdict() for name, mean in own.items()}}
        for value, own in _means(key, trials, metrics).items()
    ]
    return {"means": listed} if listed else {}


def _print_means(
    varied: Setting, trials: Sequence[dict[str, Any]], metrics: _Metrics, units: Mapping[str, str]
) -> None:
    if not (means := _means(varied.key, trials, metrics)):
        return
    counts = Counter(trial["settings"][varied.key] for trial in trials)
    values = [headed(localized(varied.label), varied.unit), *map(output.shown, means)]
    columns = [
        [
            headed(name, units.get(name, "")),
            *(measured(*own[name][:2]) if name in own else output.shown(None) for own in means.values()),
        ]
        for name in changing_metrics(metrics) or dict.fromkeys(name for own in metrics for name in own)
    ]
    print("\n" + tr("Means of repeated trials, ± one standard error"))
    _print_wrapped([values, [tr("Trials"), *(str(counts[value]) for value in means)]], columns)


def _print_trials(
    varied: Setting,
    trials: Sequence[dict[str, Any]],
    metrics: _Metrics,
    units: Mapping[str, str],
) -> None:
    """Every metric if there is room. If not, those that the trials change, in as many tables as they need."""

    def column_of(name: str) -> list[str]:
        return [headed(name, units.get(name, "")), *(output.shown(own.get(name)) for own in metrics)]

    values = [
        headed(localized(varied.label), varied.unit),
        *(output.shown(trial["settings"][varied.key]) for trial in trials),
    ]
    table = [values, [titled(tr_later_in("quantity", "Time"), "s"), *(fixed(trial["time"], 3) for trial in trials)]]
    if any(trial["outcome"] != RUNNING for trial in trials):
        table.insert(1, [_OUTCOME, *(trial["outcome"] for trial in trials)])
    names = list(dict.fromkeys(name for own in metrics for name in own))
    changing = changing_metrics(metrics)
    shown = names if not changing or _width([*table, *map(column_of, names)]) <= _TABLE_WIDTH else changing
    _print_wrapped(table, map(column_of, shown))
    if len(shown) < len(names):
        output.notice(
            tr("Notice: metrics that are the same in every trial are left out. --csv and --json have them all.")
        )
    elif names and not changing and len(set(values[1:])) > 1:
        output.notice(tr("Notice: {key} changes none of the metrics in these trials.", key=varied.key))


def _print_wrapped(table: list[list[str]], columns: Iterable[list[str]]) -> None:
    """Columns that do not fit go into further tables, each led by the first column again."""
    for column in columns:
        if _width([*table, column]) > _TABLE_WIDTH:
            _print_columns(table)
            print()
            table = table[:1]
        table.append(column)
    _print_columns(table)


def _width(columns: Sequence[Sequence[str]]) -> int:
    return sum(max(map(terminal_width, column)) + 2 for column in columns) - 2


def _print_columns(columns: Sequence[Sequence[str]]) -> None:
    numbers = [index for index, column in enumerate(columns) if column[0] is not _OUTCOME]
    output.print_table(zip(*columns, strict=True), right=numbers)
