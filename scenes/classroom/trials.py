"""Step 3: each trial runs in real time beside the earlier ones, and draws its motion graphs as it goes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from crewcart.core.commands import START
from crewcart.core.errors import InputError
from crewcart.core.run import Run
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr
from crewcart.core.world import TICK, ticks_in
from crewcart.lesson.investigation import stated
from crewcart.lesson.plots import Plot
from scenes.classroom.parts import Latest, graph_of, trial_name
from scenes.classroom.stage import Stage
from scenes.kit import routes
from scenes.kit.scene import Context
from scenes.kit.tools import Tool
from scenes.state.classroom import Classroom
from scenes.state.session import LONGEST_FRAME
from ui import theme
from ui.charts.graph import RANGE_HELP
from ui.input.typed_numbers import read_setting
from ui.widgets.controls import Button, Text, caption, switch
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Split, Widget

_BETWEEN_TRIALS = 0.5


class Trials:
    def __init__(self, context: Context, state: Classroom) -> None:
        self.context = context
        self.state = state
        self.live: Run | None = None
        self._replaying = self._all = self._alone = False
        self._chosen: int | None = None  # by default, the newest
        self._owed = 0.0
        self._stage = Latest[Stage]()
        self._motion = Latest[Sequence[Plot]]()

    @property
    def playing(self) -> bool:
        return self.live is not None

    @property
    def shown(self) -> int:
        """The index of the trial on the stage. One past the last is a trial that is under way or about to be."""
        count = len(self.state.investigation.trials)
        if self.live is not None and not self._replaying:
            return count
        return max(0, count - 1) if self._chosen is None else self._chosen

    def _start(self, setup: Setup, wait: float = 0.0) -> None:
        self.live, self._owed = Run(setup), -wait
        self.live.give(START)

    def _run_next(self, *, then_the_rest: bool = False, wait: float = 0.0) -> None:
        self._replaying, self._all, self._chosen = False, then_the_rest, None
        self._start(self.state.investigation.next_setup(), wait)

    def _watch(self, index: int) -> None:
        self.finish()
        self._replaying, self._all, self._chosen = True, False, index
        self._start(self.state.investigation.trials[index].run.setup)

    def update(self, seconds: float) -> None:
        if (run := self.live) is None:
            return
        investigation = self.state.investigation
        last = ticks_in(investigation.seconds)
        self._owed += min(seconds, LONGEST_FRAME)
        while self._owed >= TICK and run.sim.tick < last:
            self._owed -= TICK
            run.step()
        if run.sim.tick == last:
            self.live = None
            if not self._replaying:
                investigation.record(run)
            if self._all and investigation.waiting:
                self._run_next(then_the_rest=True, wait=_BETWEEN_TRIALS)
            elif not self._replaying:
                done, count = len(investigation.trials), len(investigation.values)
                self.context.announce(tr("Trials finished: {done} of {count}.", done=done, count=count))

    def finish(self) -> None:
        """Skip to the end of whatever is running, so that leaving in the middle loses no trial."""
        while self.live is not None:
            self.update(LONGEST_FRAME)

    def forget(self) -> None:
        self.finish()
        self._chosen = None

    def _inspect(self) -> None:
        if self.state.investigation.task.diagram and not self.state.investigation.drawing:
            raise InputError(tr("The bench shows the forces. Draw them first, in the next step."))
        self.finish()
        run = self.state.investigation.trials[self.shown].run.fork()  # playing on must not change the trial
        self.context.push(routes.Bench(self.context.workspace.session_of(run)))

    def _repeat(self) -> None:
        self.state.investigation.repeat_all()
        self._run_next(then_the_rest=True)

    def _add(self, text: str) -> None:
        if text.strip():
            plan = self.state.investigation
            plan.add_values([read_setting(plan.varied, text)])

    def tools(self, onward: Tool) -> list[Tool]:
        plan = self.state.investigation
        main = onward
        if self.playing:
            main = Tool(tr("Skip ahead"), pygame.K_SPACE, self.finish)
        elif plan.waiting:
            main = Tool(
                # Translators: a button that runs the trial with that value, as in Run 5 N.
                tr("Run {value}", value=stated(plan.varied, plan.waiting[0])),
                pygame.K_SPACE,
                self._run_next,
            )
        rest = partial(self._run_next, then_the_rest=True) if plan.waiting and not self.playing else None
        inspect = self._inspect if plan.trials else None
        more = (
            Tool(tr("Run all"), pygame.K_F5, rest)
            if plan.waiting
            else Tool(tr("Repeat all"), pygame.K_F5, None if self.playing else self._repeat)
        )
        return [main, more, Tool(tr("Open on the bench"), pygame.K_F6, inspect)]

    @property
    def stage(self) -> Stage:
        plan = self.state.investigation
        return self._stage.get(
            (self.state.current, id(plan), plan.setup, [*plan.values], plan.seconds), partial(Stage.of, plan)
        )

    def build(self) -> Widget:
        plan = self.state.investigation
        chips = [
            Button(
                stated(plan.varied, value),
                self._chip_action(index),
                selected=index == self.shown,
                small=True,
                id=f"trial:{index}",
                name=trial_name(plan, index),
            )
            for index, value in enumerate(plan.values)
        ]
        add = TextField(
            "add a trial",
            "",
            self._add,
            width=150,
            hint=tr("Add a value"),
            numeric=True,
            longest=24,
            name=tr("Add a trial: {quantity}", quantity=plan.task.variable.title),
        )
        alone = switch(
            tr("Graph this trial alone"), self._alone, partial(setattr, self, "_alone"), id="graph this trial alone"
        )
        stage, *graphs = self._stage_and_graphs()
        return Column(
            stage.grow(0.4),
            Flow(Text(tr("Watch"), theme.SMALL, bold=True), *chips, add, alone, gap=6),
            Split(*graphs, needs=520).grow(),
            caption(RANGE_HELP),
            gap=6,
        )

    def _stage_and_graphs(self) -> list[Widget]:
        plan, stage = self.state.investigation, self.stage
        run = self.live or (plan.trials[self.shown].run if plan.trials else stage.ready)
        graphs = [
            graph_of(
                f"motion:{plot.y_unit}",
                plot,
                selectable=f"motion:{self.state.current}",
                x_range=(0, plan.seconds),
                y_range=stage.spans.get(keys[0]),
                height=96,
                hide_acceleration=plan.hides_answers,
            )
            for plot, keys in zip(self._plots(), plan.task.watched, strict=True)
        ]
        return [stage.showing(run, self.shown), *graphs]

    def _chip_action(self, index: int) -> Callable[[], object] | None:
        done = len(self.state.investigation.trials)
        if index == done:
            return self._run_next if self.live is None or self._replaying else self.finish
        return partial(self._watch, index) if index < done else None

    def _plots(self) -> Sequence[Plot]:
        plan, live = self.state.investigation, None if self._replaying else self.live
        key = id(plan), len(plan.trials), live and len(live.log)
        plots = self._motion.get(key, partial(plan.motion_plots, live))
        if self._alone:
            return [replace(plot, series=[one for one in plot.series if one.look == self.shown]) for plot in plots]
        return plots
