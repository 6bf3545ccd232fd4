"""Step 1: who the group is, what it will change, and what it holds constant."""

from collections.abc import Sequence
from functools import partial

from crewcart.core.errors import InputError
from crewcart.core.numbers import parse_number
from crewcart.core.settings import Setting, Value
from crewcart.core.translation import language, sentences, tr, tr_later
from crewcart.lesson.codes import GROUP, ClassCode
from crewcart.lesson.investigation import MOST_TRIALS, Investigation, stated
from crewcart.lesson.notebook import LONGEST_TRIAL
from scenes.classroom.joining import Joining
from scenes.classroom.parts import labeled, section, setting_field, typed_number
from scenes.state.classroom import Classroom
from ui import theme
from ui.input.typed_numbers import read_setting
from ui.widgets.controls import Button, Text, caption, choice
from ui.widgets.fields import TextField
from ui.widgets.layout import Flow, Split, Widget
from ui.widgets.spoken import Unread

_SECONDS = Setting("trial length", tr_later("Trial length"), 2, "", "s", 0.1, LONGEST_TRIAL)
_CHINESE_MARKS = str.maketrans("，、；", ";;;")


def plan_step(state: Classroom, joining: Joining) -> Widget:
    return Split(_group(state, joining), _variable(state).grow(1.25), _held(state.investigation))


def _group(state: Classroom, joining: Joining) -> Widget:
    notebook = state.notebook
    code = notebook.code

    def set_code(text: str) -> None:
        joining.set_code(ClassCode.parse(text) if text.strip() else None)

    def name(text: str) -> None:
        notebook.name = " ".join(text.split())

    if code is None:
        note = tr("Type the code from your teacher to get your group's own values. You can also work without one.")
    else:
        note = sentences(tr("You have the values of group {number}.", number=notebook.number), code.switches_note)
    return section(
        tr("Your group"),
        labeled(
            tr("Class code"),
            TextField("class code", str(code or ""), set_code, numeric=True, longest=14, name=tr("Class code")),
        ),
        setting_field(GROUP, notebook.number, lambda number: joining.set_number(int(number))),
        Unread(Text(tr("Names (optional)"))),
        TextField("names", notebook.name, name, live=True, longest=40, name=tr("Names (optional)")),
        caption(note),
        Flow(
            Button(tr("Open earlier work"), joining.choose_earlier, small=True, id="earlier work")
            if joining.earlier
            else None,
            Button(tr("Open results file"), joining.pick_file, small=True, id="results file"),
            None
            if notebook.blank
            else Button(tr("Remove our work"), joining.ask_to_remove, small=True, id="remove work"),
            gap=6,
        ),
    )


def _variable(state: Classroom) -> Widget:
    plan = state.investigation
    listed = _listed(plan.values)
    values = Text(tr("Values: {quantity}", quantity=plan.task.variable.title))
    question = Text(plan.task.question, theme.HEADING, theme.PURPLE, bold=True)
    if plan.committed:
        fixed = caption(
            tr("The plan is fixed once a prediction is committed. To change it, start a new investigation.")
        )
        return section(tr("What you change"), question, values, Text(listed, bold=True), fixed)

    def choose(variable: str) -> None:
        if variable != plan.variable:
            state.notebook.investigations[state.current] = state.notebook.plan(variable)

    def set_values(text: str) -> None:
        typed = _split(text)
        if not 1 <= len(typed) <= MOST_TRIALS:
            raise InputError(
                tr("Give from 1 to {most} values, as in {example}.", most=MOST_TRIALS, example=_listed([2, 4.5, 9]))
            )
        plan.values = plan.checked([read_setting(plan.varied, each) for each in typed])

    return section(
        tr("What will you change?"),
        choice(
            "variable",
            {task.variable.key: task.variable.name for task in plan.topic.tasks},
            plan.variable,
            choose,
            name=tr("What will you change?"),
        ),
        values,
        TextField("values", listed, set_values, longest=400, name=values.text),
        caption(tr("One trial for each value: {count} in all. Spread them widely.", count=len(plan.values))),
        question,
    )


def _listed(values: Sequence[Value]) -> str:
    return (", " if language().decimal_mark == "." else "; ").join(map(typed_number, values))


def _split(text: str) -> list[str]:
    """Spaces or semicolons separate values, and leave a comma free to mark decimals. Without either, commas do."""
    text = text.translate(_CHINESE_MARKS)
    parts = text.replace(";", " ").split()
    one_decimal = language().decimal_mark == "," and parse_number(text) is not None
    if len(parts) == 1 and ";" not in text and not one_decimal:
        parts = parts[0].split(",")
    return [value for part in parts if (value := part.strip(","))]


def _held(plan: Investigation) -> Widget:
    if plan.committed or not plan.topic.free:
        return section(tr("Held constant"), *(labeled(label, Text(value, bold=True)) for label, value in plan.held))

    def set_seconds(seconds: Value) -> None:
        plan.seconds = float(seconds)

    rows = []
    for setting in plan.held_settings:
        key, value = setting.key, plan.setup.settings[setting.key]
        if setting.low == setting.high:  # locked by the teacher
            rows.append(labeled(setting.label, Text(stated(setting, value), bold=True)))
        else:
            rows.append(setting_field(setting, value, partial(plan.hold, key)))
    return section(tr("Held constant"), *rows, setting_field(_SECONDS, plan.seconds, set_seconds))
