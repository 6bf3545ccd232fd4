"""The teacher's page: the class's codes, topic and switches, worksheets and answer keys. It is safe to project."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

import pygame

from crewcart.core.settings import Value
from crewcart.core.translation import in_a_row, localized, sentences, tr, tr_later
from crewcart.lesson import topics
from crewcart.lesson.codes import GROUP, NOISE, TeacherCode
from crewcart.lesson.links import checked_address
from crewcart.lesson.notebook import Notebook
from crewcart.lesson.sheets import NOISE_NOTE, answer_key, writing_keys, writing_worksheets
from scenes.classroom.moment import watch_opening
from scenes.classroom.parts import Page, labeled, section, setting_field, teacher_code_field
from scenes.kit.scene import Context
from scenes.kit.tools import Tool
from scenes.state.exports import Export
from ui import theme
from ui.charts.table import Table
from ui.widgets.controls import Button, Text, caption, choice, switch
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Split, Widget

_SWITCHES = {
    "hide_answers": (
        tr_later("Hide answers"),
        tr_later("Pupils work out each trial's answer. No screen or export states it."),
    ),
    "mystery_mass": (
        tr_later("Mystery mass"),
        tr_later("While the force varies, pupils find the mass from their slope."),
    ),
    "noise": (
        tr_later("Sensor noise"),
        tr_later("Readings scatter by {noise} m and m/s, and say so. The motion stays exact.", noise=NOISE),
    ),
}
_GROUPS = replace(GROUP, key="groups", label=tr_later("Groups in the class"))
_ADDRESS = tr_later("Game's web address, for a QR code")
_KEY_OF = replace(GROUP, label=tr_later("Group"))
_LESSON = (
    tr_later(
        "Save and print the worksheets and the keys, which begin with a lesson plan. Put the class code on the board."
    ),
    tr_later("Groups type the code and their number under Investigate, and do two investigations: about 25 minutes."),
    tr_later("Each group exports its results with F2, and brings the file by memory stick or shared folder."),
    tr_later("Add the files under Class results. Discuss the graph, and choose Marks for a gradebook."),
)
_cached_key = lru_cache(maxsize=4)(answer_key)


class TeacherPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._showing_key = self._showing_code = False
        self._group, self._task = 1, 0

    def on_left(self) -> None:
        self._showing_key = self._showing_code = False

    def tools(self) -> Sequence[Tool]:
        teacher, groups = self.state.teacher, self.state.groups
        code, address = teacher.class_code, self._address
        sheets = Export(
            f"worksheets {code}", ".html", lambda: writing_worksheets(code, groups, checked_address(address))
        )
        keys = Export(f"answer keys {code}", ".html", lambda: writing_keys(teacher, groups))
        return (
            Tool(tr("Save worksheets"), pygame.K_F2, partial(self._save_worksheets, sheets, keys)),
            Tool(tr("Save answer keys"), pygame.K_F3, partial(self._save_keys, keys)),
            Tool(tr("Try it as a group"), pygame.K_F4, self._try),
        )

    def _save_keys(self, keys: Export) -> None:
        self.context.export(keys, then=partial(self.state.keys_saved.add, self.state.teacher))

    def _save_worksheets(self, sheets: Export, keys: Export) -> None:
        """Only the keys hold the teacher code, and without that the sheets could never be marked."""
        teacher = self.state.teacher

        def saved_both() -> None:
            self.state.keys_saved.add(teacher)
            note = tr("The answer keys are saved too, as a separate file. Keep it private: it holds your teacher code.")
            self.context.toast(note, lasting=True)

        if teacher in self.state.keys_saved:
            self.context.export(sheets)
        else:  # the keys go first, since a browser may block a second download
            self.context.export(keys, sheets, then=saved_both)

    def _try(self) -> None:
        state, number, code = self.state, self.state.notebook.number, self.state.teacher.class_code
        if state.notebook.code != code:  # what is open may be a group's, and must keep its code
            state.hand_over(Notebook())
        notebook = state.notebook
        notebook.join(code, number)
        if notebook.investigations[-1].committed:
            notebook.investigations.append(notebook.plan())
        state.tab, state.step, state.current = "investigate", "plan", len(notebook.investigations) - 1
        self.on_left()

    def _use(self, teacher: TeacherCode) -> None:
        self.state.teacher = teacher

    def _new_class(self) -> None:
        code = self.state.teacher.class_code
        self._use(TeacherCode.new().changed(topic_name=code.topic_name, **{n: getattr(code, n) for n in _SWITCHES}))

    def _change(self, name: str, value: object) -> None:
        self._use(self.state.teacher.changed(**{name: value}))

    @property
    def _address(self) -> str:
        return self.context.preferences.web_address or self.context.address

    def _set_address(self, typed: str) -> None:
        self.context.change_preferences(web_address=checked_address(typed))

    def _set_groups(self, count: Value) -> None:
        self.state.groups = int(count)

    def _set_group(self, number: Value) -> None:
        self._group = int(number)

    def build(self) -> Widget:
        return Split(self._class(), self._lesson())

    def _class(self) -> Widget:
        teacher = self.state.teacher
        code = teacher.class_code
        switches = [
            Column(switch(label, getattr(code, name), partial(self._change, name), id=name), caption(does), gap=2)
            for name, (label, does) in _SWITCHES.items()
            if name in code.topic.switches
        ]
        reveal = partial(setattr, self, "_showing_code")
        return section(
            tr("Class code"),
            Flow(
                Text(str(code), 46, theme.PURPLE, bold=True, fit=True),
                Button(tr("New class"), self._new_class, id="new class"),
                gap=20,
            ),
            caption(tr("Both codes carry the switches, so they change with them. The groups' values do not.")),
            *switches,
            Flow(
                switch(tr("Show the teacher code"), self._showing_code, reveal, id="show the teacher code"),
                Text(str(teacher), color=theme.RED, bold=True) if self._showing_code else None,
                gap=14,
            ),
            caption(tr("You need it for keys and marks. It is printed on the answer keys, and saved nowhere else.")),
            teacher_code_field(tr("Go back to an earlier class"), self._use),
        )

    def _lesson(self) -> Widget:
        topic = self.state.teacher.class_code.topic
        reveal = switch(
            tr("Show an answer key"), self._showing_key, partial(setattr, self, "_showing_key"), id="show an answer key"
        )
        if self._showing_key:
            return section(topic.title, reveal, *self._key())
        titles = {each.name: each.title for each in topics.in_teaching_order()}
        return section(
            tr("The lesson"),
            choice("topic", titles, topic.name, partial(self._change, "topic_name"), name=tr("Topic")),
            Text(topic.aim, bold=True),
            Flow(
                Button(
                    tr("Watch the opening"),
                    partial(watch_opening, self.context, topic.opening),
                    small=True,
                    id="opening",
                ),
                caption(tr("NGSS {standards}", standards=in_a_row(topic.standards))),
            ),
            *(Text(f"{number}. {tr(step)}", theme.SMALL) for number, step in enumerate(_LESSON, 1)),
            setting_field(_GROUPS, self.state.groups, self._set_groups),
            labeled(
                _ADDRESS,
                TextField("address", self._address, self._set_address, width=260, hint=tr("Optional"), name=_ADDRESS),
            ),
            reveal,
        )

    def _key(self) -> list[Widget | None]:
        keys = _cached_key(self.state.teacher, self._group)
        shown = min(self._task, len(keys) - 1)
        key = keys[shown]
        names = {index: f"#{index + 1} {localized(each.plan.task.variable.name)}" for index, each in enumerate(keys)}
        return [
            setting_field(_KEY_OF, self._group, self._set_group),
            choice("key", names, shown, partial(setattr, self, "_task"), name=tr("Investigation")),
            Table(f"key:{key.plan.variable}", key.headers, key.rows, least_rows=len(key.rows), name=tr("Answer key")),
            Text(sentences(*key.notes), theme.SMALL, bold=True),
            caption(NOISE_NOTE) if key.noisy else None,
        ]
