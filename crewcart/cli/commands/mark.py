"""The `mark` command."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from crewcart.cli import options, output
from crewcart.cli.commands import merge
from crewcart.core.errors import InputError
from crewcart.core.jobs import finish
from crewcart.core.translation import tr, tr_later
from crewcart.lesson.codes import GROUP, TeacherCode
from crewcart.lesson.marking import SCORE_HEADERS, ClassMarks, marking
from crewcart.lesson.marks_report import writing_marks
from crewcart.lesson.wording import group_label, name_and_value, none_from, out_of

DESCRIPTION = tr_later(
    "Mark groups' results files, and name each group's mistakes.\n\n"
    "A bad file, or one from another class, is reported and stops no other. Conclusions are shown, for you to mark."
)
EXAMPLE = "mark handed-in --teacher CODE --csv gradebook.csv --report marks.html"


def add_arguments(parser: ArgumentParser) -> None:
    merge.add_files(parser)
    parser.add_argument("--teacher", required=True, metavar="CODE", help=tr("the teacher code, from the answer key"))
    parser.add_argument("--groups", metavar="N", help=tr("how many were to hand in (default: the highest number seen)"))
    parser.add_argument(
        "--report", type=options.output_path, metavar="FILE.html", help=tr("write a page for the class and each group")
    )
    options.add_json(parser)
    options.add_csv(parser, tr("write the gradebook as CSV"))


def execute(arguments: Namespace) -> int:
    code = TeacherCode.parse(arguments.teacher).class_code
    count = 0 if arguments.groups is None else int(replace(GROUP, key="--groups").parse(arguments.groups))
    results = merge.read_files(arguments, code)
    if not results.handed_in:
        raise InputError(tr("no results can be marked: {reasons}", reasons=merge.reasons(results)))
    marks = finish(marking(results, code, count))
    if arguments.csv is not None:
        output.save(arguments.csv, finish(marks.encoding_gradebook(arguments.dialect)))
    if arguments.report is not None:
        output.save(arguments.report, finish(writing_marks(marks)))
    if arguments.json:
        output.print_json(marks.to_dict())
    else:
        _print(marks)
    merge.report_problems(marks.problems, results.file_notices)
    return 0


def _print(marks: ClassMarks) -> None:
    output.print_table([SCORE_HEADERS, *marks.scores()], right=[1])
    if marks.missing:
        print("\n" + none_from(marks.missing))
    for name, count in marks.commonest:
        mistake = marks.code.topic.mistake(name)
        share = out_of(count, len(marks.groups))
        print("\n" + name_and_value(f"{name} ({share})", mistake.what))
        print("  " + tr("Ask: {question}", question=mistake.ask))
    conclusions = [
        name_and_value(group_label(each.group), " ".join(words.split()))
        for each in marks.groups
        for words in each.conclusions
    ]
    if conclusions:
        print("\n" + tr("Conclusions, for you to mark"), *conclusions, sep="\n  ")
