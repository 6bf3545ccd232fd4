"""The pupils' tab: plan, predict, run, analyze and conclude, for one investigation after another."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from crewcart.core.translation import localized, tr, tr_later, tr_later_in
from crewcart.lesson.results_reader import is_complete
from scenes.classroom.analysis import Analysis, first_blank_field
from scenes.classroom.draw import DrawStep
from scenes.classroom.joining import Joining
from scenes.classroom.moment import watch_opening
from scenes.classroom.parts import Page
from scenes.classroom.plan import plan_step
from scenes.classroom.predict import predict_step
from scenes.classroom.trials import Trials
from scenes.kit import routes
from scenes.kit.scene import Context, Shortcuts
from scenes.kit.tools import Tool
from ui import theme
from ui.widgets.controls import Button, Text, choice
from ui.widgets.focus import Focus
from ui.widgets.layout import Column, Flow, Row, Sized, Widget

_STEPS = {
    "plan": tr_later_in("step of a lesson", "Plan"),
    "predict": tr_later_in("step of a lesson", "Predict"),
    "run": tr_later_in("step of a lesson", "Run"),
    "draw": tr_later_in("step of a lesson", "Draw"),
    "analyze": tr_later_in("step of a lesson", "Analyze"),
    "conclude": tr_later_in("step of a lesson", "Conclude"),
}
_ONWARD = {
    "predict": tr_later("Next: predict"),
    "run": tr_later("Next: run"),
    "draw": tr_later("Next: draw"),
    "analyze": tr_later("Next: analyze"),
    "conclude": tr_later("Next: conclude"),
}


class InvestigatePage(Page):
    def __init__(self, context: Context, focus: Focus) -> None:
        super().__init__(context)
        self.focus = focus
        self.trials = Trials(context, self.state)
        self.joining = Joining(context, self.trials.forget, self._focus_on_the_work)
        self.analysis = Analysis(self.state)
        self.drawing = DrawStep(context)
        if self.state.step == "plan" and self.state.tab == "investigate":
            focus.id = "class code"

    @property
    def _steps(self) -> list[str]:
        return [step for step in _STEPS if step != "draw" or self.state.investigation.task.diagram]

    def shortcuts(self) -> Shortcuts:
        return self.drawing.shortcuts() if self.state.step == "draw" else {}

    def build(self) -> Widget:
        state = self.state
        steps: dict[str, Callable[[], Widget]] = {
            "plan": self._plan,
            "predict": partial(predict_step, state.investigation),
            "run": self.trials.build,
            "draw": self.drawing.build,
            "analyze": self.analysis.analyze_step,
            "conclude": self.analysis.conclude_step,
        }
        return Column(self._strip(), steps[state.step]().grow(), gap=10)

    def _plan(self) -> Widget:
        stage, opening = self.trials.stage, self.state.notebook.topic.opening
        watch = Button(tr("Watch the opening"), partial(watch_opening, self.context, opening), small=True, id="opening")
        asked = Row(watch, Text(opening.words, theme.SMALL, bold=True).grow(), gap=10)
        return Column(plan_step(self.state, self.joining), asked, stage.showing(stage.ready, 0).grow(), gap=10)

    def _strip(self) -> Widget:
        state = self.state
        steps = [
            Button(
                f"{number} {tr(_STEPS[step])}",
                partial(self._go, step) if self._reachable(step) else None,
                selected=step == state.step,
                small=True,
                id=f"step:{step}",
                describe=lambda: tr("A step of the investigation."),
            )
            for number, step in enumerate(self._steps, 1)
        ]
        investigations = state.notebook.investigations
        names = {
            index: f"#{index + 1} {localized(each.task.variable.name)}" for index, each in enumerate(investigations)
        }
        picker = (
            choice("investigation", names, state.current, self._choose, name=tr("Investigation"))
            if investigations[1:]
            else None
        )
        return Flow(*steps, Sized(Widget(), 24), picker, gap=6)

    def _reachable(self, step: str) -> bool:
        investigation = self.state.investigation
        begun = investigation.committed if step == "run" else investigation.trials
        return step in ("plan", "predict") or (step in self._steps and bool(begun))

    def _go(self, step: str) -> None:
        self.trials.finish()
        self.state.step = step
        number, name = self._steps.index(step) + 1, _STEPS[step]
        self.context.announce(tr("Step {number} of {count}: {step}.", number=number, count=len(self._steps), step=name))

    def _advance(self) -> None:
        state = self.state
        if state.step == "predict":
            state.investigation.commit()
        self._go(self._steps[self._steps.index(state.step) + 1])
        self._focus_on_the_work()

    def _focus_on_the_work(self) -> None:
        state, investigation = self.state, self.state.investigation
        if state.step == "plan":
            return
        first = {"predict": "relation:Rises in proportion", "draw": "draw:add", "conclude": "conclusion"}
        if investigation.task.check is not None:
            first["conclude"] = "choice:A"
        if blank := first_blank_field(investigation):
            first["analyze"] = blank
        self.focus.move_to(first.get(state.step, "tool:Space"))

    def _choose(self, index: int) -> None:
        self.trials.forget()
        self.state.current = index
        if not self._reachable(self.state.step):
            self.state.step = "plan"

    def _new(self) -> None:
        notebook = self.state.notebook
        investigations = notebook.investigations
        if investigations[-1].committed:
            investigations.append(notebook.plan_next())
        self._choose(len(investigations) - 1)
        self._go("plan")

    def _explore(self) -> None:
        """Free play with sliders, under the same teacher's switches."""
        self.context.push(routes.Play(self.context.workspace.session(self.state.investigation.setup)))

    def _export(self) -> None:
        self.drawing.keep()
        self.context.export(self.state.results_export(self.context.preferences.dialect))
        blank = sum(not is_complete(row) for row in self.state.notebook.rows())
        if blank:
            message = tr(
                "Trials with an answer still blank: {count}. Type those in Analyze, and export again.", count=blank
            )
            self.context.toast(message, problem=True, lasting=True)

    def tools(self) -> Sequence[Tool]:
        state, investigation = self.state, self.state.investigation
        export = Tool(tr("Export results"), pygame.K_F2, self._export)
        new = Tool(tr("New investigation"), pygame.K_F4, self._new)
        if state.step == "conclude":
            return export, Tool(tr("Save report"), pygame.K_F3, lambda: self.context.export(state.report_export())), new
        following = self._steps[self._steps.index(state.step) + 1]
        committing = state.step == "predict" and not investigation.committed
        onward = Tool(tr("Commit prediction") if committing else tr(_ONWARD[following]), pygame.K_SPACE, self._advance)
        tools = self.trials.tools(onward) if state.step == "run" else [onward]
        if state.step == "plan":
            tools += [new] if investigation.committed else []
            tools.append(Tool(tr("Explore the lab"), pygame.K_F7, self._explore))
        return [*tools, export] if state.notebook.committed else tools
