"""The `lesson` command."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Any

from crewcart.cli import options, output
from crewcart.core.errors import InputError
from crewcart.core.numbers import headed, trimmed
from crewcart.core.translation import localized, sentences, tr, tr_later
from crewcart.lesson import topics
from crewcart.lesson.codes import GROUP, ClassCode, TeacherCode, parse_code, teacher_only
from crewcart.lesson.links import checked_address
from crewcart.lesson.sheets import key_page, worksheet_page
from crewcart.sims.cart.lab_settings import MYSTERY

DESCRIPTION = tr_later(
    "Make a class's two codes, and print the groups' worksheets and answer keys.\n\n"
    "The class code goes on the board: with a group number it gives each group its own values, on any machine. The "
    "teacher code is private. Keys, hidden values, marks and changes of the topic or switches need it."
)
EXAMPLE = "lesson --hide-answers on --groups 15 --worksheet sheets.html --key key.html"
_SWITCHES = {
    "hide_answers": tr_later("leave each trial's answer out, for pupils to work out"),
    "mystery_mass": tr_later("hide each group's mass while the force varies (second-law)"),
    "noise": tr_later("add seeded sensor noise to the readings"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "code", nargs="?", metavar="CODE", help=tr("a teacher code or a class code (default: a new class)")
    )
    parser.add_argument(
        "--topic",
        type=str.lower,
        choices=topics.NAMES,
        metavar="NAME",
        help=tr("{topics} (default: the first)", topics=", ".join(topics.NAMES)),
    )
    parser.add_argument("--groups", default="15", metavar="N", help=tr("how many groups (default: 15)"))
    for name, does in _SWITCHES.items():
        parser.add_argument(_option(name), type=str.lower, choices=("on", "off"), help=tr(does))
    parser.add_argument(
        "--worksheet", type=options.output_path, metavar="FILE.html", help=tr("write a sheet for each group")
    )
    parser.add_argument(
        "--address", default="", metavar="URL", help=tr("where the game is online, for a QR code on the worksheets")
    )
    parser.add_argument(
        "--key", type=options.output_path, metavar="FILE.html", help=tr("write each group's answer key")
    )
    options.add_json(parser)


def _option(switch: str) -> str:
    return f"--{switch.replace('_', '-')}"


def execute(arguments: Namespace) -> int:
    count = int(replace(GROUP, key="--groups").parse(arguments.groups))
    teacher, code = _codes(arguments)
    address = checked_address(arguments.address)
    options.refuse_overwriting([], [arguments.worksheet, arguments.key])
    if arguments.worksheet is not None:
        output.save(arguments.worksheet, worksheet_page(code, count, address))
    if arguments.key is not None and teacher is not None:
        output.save(arguments.key, key_page(teacher, count))
    groups = [_values(code, number, secrets=teacher is not None) for number in range(1, count + 1)]
    if arguments.json:
        codes = {"teacher_code": teacher and str(teacher), "code": str(code), "topic": code.topic_name}
        output.print_json({**codes, **{name: getattr(code, name) for name in _SWITCHES}, "groups": groups})
        return 0
    print(sentences(tr("Class code {code}. Topic: {topic}.", code=code, topic=code.topic_name), code.switches_note))
    print(tr("Teacher code {code}. Keep it private, and the table below too.", code=teacher) + "\n" if teacher else "")
    dealt = code.topic.dealt
    lines = [(str(own["group"]), *(_shown(own[each.key]) for each in dealt)) for own in groups]
    output.print_table([(tr("Group"), *(headed(localized(each.name), each.unit or "") for each in dealt)), *lines])
    return 0


def _codes(arguments: Namespace) -> tuple[TeacherCode | None, ClassCode]:
    given = TeacherCode.new() if arguments.code is None else parse_code(arguments.code)
    choices: dict[str, Any] = {name: on == "on" for name in _SWITCHES if (on := getattr(arguments, name))}
    choices |= {"topic_name": arguments.topic} if arguments.topic else {}
    if isinstance(given, ClassCode):
        if arguments.key is not None or replace(given, **choices) != given:
            raise InputError(teacher_only(given))
        return None, given
    teacher = given.changed(**choices)
    code = teacher.class_code
    for name in _SWITCHES:
        if choices.get(name) and not getattr(code, name):
            output.notice(
                tr(
                    "Notice: the topic {topic} has no {option}, so it stays off.",
                    topic=code.topic_name,
                    option=_option(name),
                )
            )
    return teacher, code


def _values(code: ClassCode, group: int, *, secrets: bool) -> dict[str, Any]:
    own, topic = code.values(group), code.topic
    listed = {"group": group, **{key: own[key] for key in (*(each.key for each in topic.dealt), "box") if key in own}}
    hidden = {key: MYSTERY for task in topic.tasks for key in task.mysteries(own, code.mystery_mass)}
    return listed if secrets else listed | hidden


def _shown(value: Any) -> str:
    return (
        tr(value) if isinstance(value, str) else " ".join(map(trimmed, value if isinstance(value, tuple) else [value]))
    )
