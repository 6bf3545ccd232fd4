"""The `matched` command."""

from argparse import ArgumentParser, Namespace

from crewcart import catalog
from crewcart.bench.result import Result
from crewcart.cli import options, output
from crewcart.core.numbers import fixed, headed, trimmed
from crewcart.core.translation import tr, tr_later
from crewcart.lesson import matched

DESCRIPTION = tr_later(
    "Run the matched-force pair: the same force on 10 kg and on 20 kg.\n\n"
    "The CSV has a row for each trial; with --rate it has both trials' samples instead."
)
EXAMPLE = "matched --csv matched.csv"
_COLUMNS = {
    tr_later("Mass"): "kg",
    tr_later("Net force"): "N",
    tr_later("Acceleration"): "m/s^2",
    tr_later("Final position"): "m",
    tr_later("Final velocity"): "m/s",
}
_PREDICTIONS = dict(zip(("doubles", "same", "halves", "quarter"), matched.ANSWERS, strict=True))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--group", default="", metavar="NAME", help=tr("the group's name in the results"))
    parser.add_argument("--prediction", type=str.lower, choices=_PREDICTIONS, help=tr("what the acceleration will do"))
    options.add_json(parser)
    options.add_csv(parser, tr("write the two results as CSV"))
    options.add_rate(parser)


def execute(arguments: Namespace) -> int:
    output.check_csv_options(arguments)
    pair = matched.Pair.on(catalog.setup(matched.LEVEL))
    pair.group, pair.prediction = " ".join(arguments.group.split()), _PREDICTIONS.get(arguments.prediction, "")
    for trial in pair.trials:
        trial.advance_to()
    if arguments.csv is not None and arguments.rate is not None:
        output.save(arguments.csv, matched.samples_csv(pair, arguments.dialect, arguments.rate))
    elif arguments.csv is not None:
        output.save(arguments.csv, matched.results_csv([pair], arguments.dialect))
    if arguments.json:
        trials = [Result.of(trial.run).to_dict() for trial in pair.trials]
        output.print_json({"trials": trials, "held_constant": pair.held_constant, "ratio": pair.ratio})
        return 0
    readings = filter(None, (trial.reading() for trial in pair.trials))
    rows = [
        (trimmed(r.mass), trimmed(r.net_force), *map(fixed, (r.acceleration, r.position, r.velocity))) for r in readings
    ]
    header = [headed(tr(name), unit) for name, unit in _COLUMNS.items()]
    output.print_table([header, *rows], right=range(len(header)))
    print("\n" + tr("Held constant: {values}.", values=pair.held_constant))
    print(tr("Twice the mass has {ratio} times the acceleration.", ratio=fixed(pair.ratio or 0.0)))
    return 0
