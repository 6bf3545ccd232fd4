"""The marks under Class results. They need the teacher code, and show only when asked for."""

from collections.abc import Sequence
from functools import partial

import pygame

from crewcart.core.errors import InputError
from crewcart.core.jobs import Job
from crewcart.core.translation import tr, tr_in
from crewcart.lesson.codes import ClassCode, TeacherCode
from crewcart.lesson.marking import SCORE_HEADERS, ClassMarks, marking
from crewcart.lesson.marks_report import writing_marks
from crewcart.lesson.wording import name_and_value, none_from
from scenes.classroom.parts import Page, SidePane, section, teacher_code_field
from scenes.kit.scene import Context
from scenes.kit.tools import Tool
from scenes.state.exports import Export
from ui import theme
from ui.charts.table import Table
from ui.widgets.controls import Text, caption
from ui.widgets.layout import Split, Widget


class MarksPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._marks: ClassMarks | None = None
        self._marked: object = None
        self._chosen = 0

    @property
    def _code(self) -> ClassCode | None:
        """The teacher's class, if the files are from it."""
        code, pooled = self.state.teacher.class_code, self.state.merger.results.code
        return code if pooled is not None and pooled.lesson == code.lesson else None

    @property
    def marks(self) -> ClassMarks | None:
        """None until they are worked out."""
        results, code = self.state.merger.results, self._code
        if self._marked != (key := (results, code, self.state.groups)):
            self._marked, self._marks = key, None
            if code is not None:
                self.context.start_job(self._marking(marking(results, code, self.state.groups), key), tr("Marking…"))
        return self._marks

    def _marking(self, job: Job[ClassMarks], key: object) -> Job[None]:
        marks = yield from job
        if self._marked == key:
            self._marks, self._chosen, self.context.needs_redraw = marks, 0, True

    def _unlock(self, teacher: TeacherCode) -> None:
        merger = self.state.merger
        before, merger.code = merger.code, teacher.class_code
        had_code = merger.results.code is not None
        if not any(row.class_code or not had_code for row in merger.pooled().handed_in):
            merger.code = before
            merger.pooled()
            raise InputError(
                tr("That teacher code is for the class {code}, and none of these files is.", code=teacher.class_code)
            )
        self.state.teacher = teacher

    def tools(self) -> Sequence[Tool]:
        gradebook = report = None
        if (marks := self.marks) is not None:
            export, dialect = self.context.export, self.context.preferences.dialect
            gradebook = partial(export, Export("gradebook", ".csv", partial(marks.encoding_gradebook, dialect)))
            report = partial(export, Export("marks", ".html", partial(writing_marks, marks)))
        return Tool(tr("Export gradebook"), pygame.K_F2, gradebook), Tool(
            tr("Save pages to hand back"), pygame.K_F3, report
        )

    def build(self) -> Widget:
        if self._code is None:
            return section(
                tr("Marks are for the teacher"),
                Text(tr("Type the teacher code, from the top of the answer keys. It is not shown as you type.")),
                teacher_code_field(tr("Teacher code"), self._unlock),
            )
        if (marks := self.marks) is None or not marks.groups:
            return section(
                tr_in("grades", "Marks"), Text(tr("Marking…") if marks is None else tr("No group has handed in yet."))
            )
        choose = partial(setattr, self, "_chosen")
        table = Table(
            "marks",
            SCORE_HEADERS,
            marks.scores(marks.code.topic.mistake_label),
            words=(0, 2),
            current=self._chosen,
            choose=choose,
            name=tr("Scores"),
        )
        return Split(table.grow(), SidePane("marked", self._details(marks)))

    def _details(self, marks: ClassMarks) -> Widget:
        group, topic = marks.groups[self._chosen], marks.code.topic
        lines: list[Widget] = []
        for attempt in group.counted:
            lines += [Text(attempt.task.question, theme.SMALL, bold=True), Text(attempt.earned, theme.SMALL)]
        for name in group.mistakes:
            lines.append(Text(name_and_value(name, topic.mistake(name).explained), theme.SMALL, theme.RED))
        lines.append(Text(tr("Conclusions, for you to mark"), bold=True))
        lines += [Text(words, theme.SMALL) for words in group.conclusions] or [caption(tr("None was written."))]
        if marks.missing:
            lines.append(caption(none_from(marks.missing)))
        lines += [Text(str(problem), theme.SMALL, theme.RED) for problem in marks.problems]
        return section(group.title, *lines)
