"""Mark groups' results files, and name each group's mistakes.

A bad file, or one from another class, is reported and stops no other. Conclusions are shown, for you to mark.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from crewcart.cli import options, output
from crewcart.cli.commands import merge
from crewcart.core.errors import InputError
from crewcart.core.jobs import finish
from crewcart.lesson.codes import GROUP, TeacherCode
from crewcart.lesson.marking import ClassMarks, marking
from crewcart.lesson.marks_report import writing_marks

EXAMPLE = "mark handed-in --teacher CODE --csv gradebook.csv --report marks.html"


def add_arguments(parser: ArgumentParser) -> None:
    merge.add_files(parser)
    parser.add_argument("--teacher", required=True, metavar="CODE", help="the teacher code, from the answer key")
    parser.add_argument("--groups", metavar="N", help="how many were to hand in (default: the highest number seen)")
    parser.add_argument(
        "--report", type=options.output_path, metavar="FILE.html", help="write a page for the class and each group"
    )
    options.add_json(parser)
    options.add_csv(parser, "the gradebook")


def execute(arguments: Namespace) -> int:
    code = TeacherCode.parse(arguments.teacher).class_code
    count = 0 if arguments.groups is None else int(replace(GROUP, key="--groups").parse(arguments.groups))
    results = merge.read_files(arguments, code)
    if not results.handed_in:
        raise InputError(f"no results can be marked: {merge.reasons(results)}")
    marks = finish(marking(results, code, count))
    if arguments.csv is not None:
        output.save(arguments.csv, finish(marks.encoding_gradebook(arguments.dialect)))
    if arguments.report is not None:
        output.save(arguments.report, finish(writing_marks(marks)))
    if arguments.json:
        output.print_json(marks.to_dict())
    else:
        _print(marks)
    for file, reason in marks.problems:
        output.notice(f"Problem: {file}: {reason}")
    for notice in results.file_notices:
        output.notice(f"Notice: {notice}")
    return 0


def _print(marks: ClassMarks) -> None:
    lines = [(each.group, f"{each.score} of {each.out_of}", ", ".join(each.mistakes)) for each in marks.groups]
    output.print_table([("Group", "Score", "Mistakes"), *lines], right=[1])
    if marks.missing:
        print(f"\nNothing was handed in by these groups: {', '.join(map(str, marks.missing))}.")
    for name, count in marks.commonest:
        mistake = marks.code.topic.mistake(name)
        print(f"\n{name} ({count} of {len(marks.groups)}): {mistake.what}\n  Ask: {mistake.ask}")
    conclusions = [f"  {each.group}: {' '.join(words.split())}" for each in marks.groups for words in each.conclusions]
    if conclusions:
        print("\nConclusions, for you to mark", *conclusions, sep="\n")
