"""The teacher's page: the class code and its switches, worksheets and answer keys. It is safe to project."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

import pygame

from crewcart.core.errors import InputError
from crewcart.core.numbers import trimmed
from crewcart.core.settings import Value
from crewcart.lesson.codes import GROUP, NOISE, ClassCode
from crewcart.lesson.notebook import Notebook
from crewcart.lesson.sheets import answer_key, noise_note, writing_keys, writing_worksheets
from scenes.classroom.parts import Page, labeled, section, setting_field
from scenes.kit.scene import Context
from scenes.kit.tools import Tool
from scenes.state.exports import Export
from ui import theme
from ui.charts.table import Table
from ui.widgets.controls import Button, Text, caption, switch
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Split, Widget

_SWITCHES = {
    "hide_answers": ("Hide answers", "No acceleration on screen or in exports. Pupils work it out."),
    "mystery_mass": ("Mystery mass", "While the force varies, pupils find the mass from their slope."),
    "noise": ("Sensor noise", f"Readings scatter by {NOISE} m and m/s, and say so. The motion stays exact."),
}
_GROUPS = replace(GROUP, key="groups", label="Groups in the class")
_KEY_OF = replace(GROUP, label="Group")
_LESSON = (
    "Set the switches, then put the code on the board. Save the worksheets, and print them from a browser.",
    "Groups type the code and their number under Investigate. They vary the force, then the mass: about 25 minutes.",
    "Each group exports its results with F2, and brings the file by memory stick or shared folder.",
    "Add the files under Class results, and discuss the line and its outliers.",
)
_cached_key = lru_cache(maxsize=4)(answer_key)


class TeacherPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._showing_key = False
        self._group = 1

    def tools(self) -> Sequence[Tool]:
        code, groups = self.state.teachers_code, self.state.groups
        sheets = Export(f"worksheets {code}", ".html", lambda: writing_worksheets(code, groups))
        keys = Export(f"answer keys {code}", ".html", lambda: writing_keys(code, groups))
        return (
            Tool("Save worksheets", pygame.K_F2, partial(self.context.export, sheets)),
            Tool("Save answer keys", pygame.K_F3, partial(self.context.export, keys)),
            Tool("Try it as a group", pygame.K_F4, self._try),
        )

    def _try(self) -> None:
        state, number = self.state, self.state.notebook.number
        if state.notebook.code != state.teachers_code:  # what is open may be a group's, and must keep its code
            state.hand_over(Notebook())
        state.join(state.teachers_code, number)
        notebook = state.notebook
        if notebook.investigations[-1].committed:
            notebook.investigations.append(notebook.plan("force"))
        state.tab, state.step, state.current = "investigate", "plan", len(notebook.investigations) - 1

    def _use(self, code: ClassCode) -> None:
        self.state.teachers_code = code
        self.state.teachers_seeds.add(code.seed)

    def _load(self, text: str) -> None:
        if not text.strip():
            return
        code = ClassCode.parse(text)
        if code.seed in self.state.seeds_joined - self.state.teachers_seeds:
            raise InputError("A group is working with that code here, so its answers stay closed on this computer.")
        self._use(code)

    def _new_class(self) -> None:
        self._use(replace(self.state.teachers_code, seed=ClassCode.new().seed))

    def _switch(self, name: str, on: bool) -> None:
        self._use(replace(self.state.teachers_code, **{name: on}))

    def _set_groups(self, count: Value) -> None:
        self.state.groups = int(count)

    def _set_group(self, number: Value) -> None:
        self._group = int(number)

    def build(self) -> Widget:
        code = self.state.teachers_code
        switches = [
            Column(switch(label, getattr(code, name), partial(self._switch, name), id=name), caption(does), gap=4)
            for name, (label, does) in _SWITCHES.items()
        ]
        setup = section(
            "Class code",
            Flow(
                Text(str(code), 64, theme.PURPLE, bold=True, fit=True),
                Button("New class", self._new_class, id="new class"),
                gap=20,
            ),
            caption("The code carries the switches, so it changes with them. The groups' values do not."),
            *switches,
            setting_field(_GROUPS, self.state.groups, self._set_groups),
            labeled(
                "Go back to an earlier code",
                TextField("earlier code", "", self._load, numeric=True, longest=9, name="Earlier code"),
            ),
        )
        reveal = switch(
            "Show an answer key", self._showing_key, partial(setattr, self, "_showing_key"), id="show an answer key"
        )
        if not self._showing_key:
            steps = [Text(f"{number}. {step}") for number, step in enumerate(_LESSON, 1)]
            return Split(setup, section("The lesson", reveal, *steps))
        keys = _cached_key(code, self._group)
        rows = [row for key in keys for row in key.rows]
        told = [Text(slope, theme.SMALL, bold=True) for key in keys for slope in key.slopes]
        notes = Column(*told, caption(noise_note(code)) if code.noise else None, gap=2)
        picker = setting_field(
            replace(_KEY_OF, label=f"Group (trials of {trimmed(keys[0].seconds)} s)"), self._group, self._set_group
        )
        return Split(setup, section("The lesson", reveal, picker, Table("key", keys[0].headers, rows).grow(), notes))
