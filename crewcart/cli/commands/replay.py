"""The replay command."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from crewcart import catalog
from crewcart.cli import options, output
from crewcart.cli.window import window
from crewcart.core.errors import InputError
from crewcart.core.numbers import plain, trimmed
from crewcart.core.translation import tr, tr_later
from crewcart.core.world import TICK
from crewcart.files.reading import errors_prefixed
from crewcart.files.recordings import encode_recording, read_recording, replay

DESCRIPTION = tr_later(
    "Run a recording again, and check that it comes out the same.\n\nThe exit status is 1 if it does not."
)
EXAMPLE = "replay run.json --at 1.5 --png diagram.png"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("a recording, from run --save or from the window"))
    parser.add_argument("--watch", action="store_true", help=tr("play it in the window"))
    options.add_size(parser)
    parser.add_argument("--png", type=options.output_path, metavar="FILE", help=tr("draw the force diagram"))
    parser.add_argument(
        "--at", type=options.seconds, metavar="T", help=tr("with --png: at T seconds (default: the end)")
    )
    parser.add_argument(
        "--save", type=options.output_path, metavar="FILE", help=tr("write it again, in today's format")
    )
    options.add_json(parser)
    options.add_csv(parser)
    options.add_rate(parser)


def execute(arguments: Namespace) -> int:
    output.check_csv_options(arguments)
    if arguments.at is not None and arguments.png is None:
        raise InputError(tr("--at picks the time of the force diagram: add --png FILE"))
    recording = read_recording(arguments.file)
    options.refuse_overwriting([arguments.file], [arguments.png, arguments.csv, arguments.save])
    with errors_prefixed(arguments.file):
        setup = catalog.setup_of(recording.level, recording.settings)
    run, divergence = replay(recording, setup)
    if arguments.png is not None:
        end = run.sim.time
        at = end if arguments.at is None else arguments.at
        if at > end + TICK / 2:
            raise InputError(
                tr(
                    "--at cannot be {given}: {file} runs from 0 to {seconds} s",
                    given=plain(at),
                    file=arguments.file,
                    seconds=trimmed(end),
                )
            )
        output.save(arguments.png, window(arguments).diagram_png(run, min(at, end)))
    if arguments.save is not None:
        output.save(arguments.save, encode_recording(run))
    output.report_run(run, arguments)
    if divergence is not None:
        output.notice(f"crewcart: {arguments.file}: {divergence}")
    if arguments.watch:
        window(arguments).open_replay(run, arguments.size)
    return 0 if divergence is None else 1
