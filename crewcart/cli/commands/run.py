"""The run command."""

from argparse import ArgumentParser, Namespace

from crewcart.cli import options, output
from crewcart.core.errors import InputError
from crewcart.core.rehearsal import rehearse_without
from crewcart.core.run import play
from crewcart.core.translation import tr, tr_later
from crewcart.files.plans import WORKED, plan_notices
from crewcart.files.recordings import encode_recording

DESCRIPTION = tr_later("Run a level without a window, until an outcome or a time limit.")
EXAMPLE = "run delivery --set crew=2 --plan worked --csv log.csv"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_level(parser)
    options.add_plan(parser)
    parser.add_argument("--idle", type=int, metavar="N", help=tr("with --plan worked: the bots do without seat N"))
    options.add_seconds(parser)
    parser.add_argument("--save", type=options.output_path, metavar="FILE", help=tr("write the run as a recording"))
    options.add_json(parser)
    options.add_csv(parser)
    options.add_rate(parser)


def execute(arguments: Namespace) -> int:
    output.check_csv_options(arguments)
    setup = options.setup_from(arguments)
    if arguments.idle is None:
        plan = options.plan_from(arguments, setup)
    elif arguments.plan == WORKED:
        plan = rehearse_without(setup, arguments.idle, arguments.seconds).plan
    else:
        raise InputError(tr("--idle leaves a seat of the worked plan empty: add --plan worked"))
    options.refuse_overwriting([arguments.level, arguments.plan], [arguments.save, arguments.csv])
    run = play(setup, plan, arguments.seconds)
    if arguments.save is not None:
        output.save(arguments.save, encode_recording(run))
    output.report_run(run, arguments, plan_notices(plan, run), arguments.idle)
    return 0
