"""The step in which a group draws the forces, for the tasks that have a diagram."""

from typing import Any, NamedTuple

import pygame

from crewcart.bench.drawing.moment import Moment
from crewcart.core.simulation import Simulation
from crewcart.lesson.diagrams import drawing_from, drawing_text, simulation_to_draw
from crewcart.lesson.investigation import Investigation
from scenes.classroom.parts import Latest
from scenes.kit.drawing.editor import ForceEditor
from scenes.kit.scene import Context, Shortcuts
from scenes.state.sketch import Sketch
from scenes.views import view_class
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Text
from ui.widgets.layout import Column, Widget


class _Exercise(NamedTuple):
    plan: Investigation
    sim: Simulation[Any]
    sketch: Sketch


class DrawStep:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._state = context.workspace.classroom
        self._latest = Latest[_Exercise]()
        self._open: _Exercise | None = None

    @property
    def _exercise(self) -> _Exercise:
        notebook, plan = self._state.notebook, self._state.investigation

        def begin() -> _Exercise:
            assert notebook.code is not None  # only a code leads to a topic with diagrams
            self.keep()
            sim = simulation_to_draw(plan.topic, plan.task, notebook.code.values(notebook.number))
            return _Exercise(plan, sim, Sketch(drawing_from(plan.drawing)))

        self._open = self._latest.get((id(plan), notebook.code, notebook.number), begin)
        return self._open

    @property
    def animating(self) -> bool:
        return self._open is not None and self._open.sketch.animating

    def keep(self) -> None:
        if self._open is not None:
            self._open.plan.drawing = drawing_text(self._open.sketch.drawing)

    def update(self, seconds: float) -> None:
        self.keep()
        if self._open is not None and self.animating:
            self._open.sketch.update(seconds)
            self._context.needs_redraw = True

    def editor(self) -> ForceEditor:
        _, sim, sketch = self._exercise
        bodies = sim.free_bodies()

        def draw_body(ui: Painter, center: tuple[float, float], scale: float) -> None:
            view_class(sim.level).draw_body(ui, sim, bodies[0], center, scale)

        calm = self._context.preferences.reduced_motion
        return ForceEditor(
            "draw", sketch, Moment.of(bodies), draw_body, reduced_motion=calm, announce=self._context.announce
        )

    def shortcuts(self) -> Shortcuts:
        editor = self.editor()
        return {pygame.K_r: lambda: self._context.announce(editor.state(), urgent=True), **editor.shortcuts()}

    def build(self) -> Widget:
        diagram = self._state.investigation.task.diagram
        assert diagram is not None
        return Column(Text(diagram.ask, color=theme.PURPLE, bold=True), self.editor().grow(), gap=6)
