"""The Draw tab: the pupil draws the forces at the timeline's instant. Nothing on it shows the true ones."""

from collections.abc import Sequence
from functools import partial

import pygame

from crewcart.bench.drawing.moment import Moment
from crewcart.core.translation import sentences, tr, tr_later_in
from scenes.bench.tab import ReviewTab
from scenes.kit.drawing.editor import ForceEditor
from scenes.kit.scene import Shortcuts
from scenes.kit.tools import Tool
from scenes.state.sketch import Sketch
from scenes.views import view_class
from ui.painter import Painter
from ui.widgets.controls import choice
from ui.widgets.layout import Canvas, Column, Widget
from ui.widgets.spoken import Described

# No export, which would hold the answer, and no Retry, whose key removes an arrow here.
_TOOLS = (pygame.K_SPACE, pygame.K_F8, pygame.K_F9, pygame.K_F12, pygame.K_F1)


class DrawTab(ReviewTab):
    key, title = "draw", tr_later_in("tab", "Draw")

    @property
    def applies(self) -> bool:
        bodies = self.session.sim.free_bodies()
        return bool(bodies) and all(body.velocity is not None for body in bodies)

    @property
    def _body(self) -> int:
        return min(self.session.diagram.body, len(self.review.free_bodies()) - 1)

    @property
    def sketch(self) -> Sketch:
        return self.session.diagram.sketches.setdefault(self._body, Sketch())

    @property
    def animating(self) -> bool:
        return self.sketch.animating

    @property
    def entry(self) -> str:
        return "draw:add"

    def opened(self) -> None:
        self.review.seek(self.review.wanted)  # forces are known at whole ticks only

    def update(self, seconds: float) -> None:
        if self.sketch.animating:
            self.sketch.update(seconds)
            self.context.needs_redraw = True

    def tools(self, usual: list[Tool]) -> Sequence[Tool]:
        return [tool for tool in usual if tool.key in _TOOLS]

    def shortcuts(self) -> Shortcuts:
        return self._editor().shortcuts()

    def state(self) -> str:
        sim, body = self.review.sim, self.review.free_bodies()[self._body]
        return sentences(view_class(sim.level).describe_surroundings(sim, body), self._editor().state())

    def build(self, ui: Painter) -> Widget:
        names = dict(enumerate(body.name for body in self.review.free_bodies()))
        picker = choice("body", names, self._body, self.choose_body) if len(names) > 1 else None
        return Column(picker, self._editor().grow(), gap=6)

    def _editor(self) -> ForceEditor:
        sim, bodies, index = self.review.sim, self.review.free_bodies(), self._body
        view = view_class(sim.level)

        def draw_body(ui: Painter, center: tuple[float, float], scale: float) -> None:
            view.draw_body(ui, sim, bodies[index], center, scale)

        paint, words = view.surroundings(sim, bodies[index]), partial(view.describe_surroundings, sim, bodies[index])
        return ForceEditor(
            "draw",
            self.sketch,
            Moment.of(bodies, index),
            draw_body,
            surroundings=Described(Canvas(paint, 190, 96), tr("The scene"), words) if paint else None,
            announce=self.context.announce,
            reduced_motion=self.context.preferences.reduced_motion,
        )
