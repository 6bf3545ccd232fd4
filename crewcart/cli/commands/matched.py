"""Run the matched-force pair: the same force on 10 kg and on 20 kg.

The CSV has a row for each trial; with --rate it has both trials' samples instead.
"""

from argparse import ArgumentParser, Namespace

from crewcart import catalog
from crewcart.bench.result import Result
from crewcart.cli import options, output
from crewcart.core.numbers import fixed, trimmed
from crewcart.lesson import matched

EXAMPLE = "matched --csv matched.csv"
_HEADER = ("Mass (kg)", "Net force (N)", "Acceleration (m/s^2)", "Final position (m)", "Final velocity (m/s)")
_PREDICTIONS = dict(zip(("doubles", "same", "halves", "quarter"), matched.ANSWERS, strict=True))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--group", default="", metavar="NAME", help="the group's name in the results")
    parser.add_argument("--prediction", type=str.lower, choices=_PREDICTIONS, help="what the acceleration will do")
    options.add_json(parser)
    options.add_csv(parser, "the two results")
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
    output.print_table([_HEADER, *rows], right=range(len(_HEADER)))
    print(f"\nHeld constant: {pair.held_constant}.")
    print(f"Twice the mass has {fixed(pair.ratio or 0.0)} times the acceleration.")
    return 0
