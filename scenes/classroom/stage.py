"""The strip of track on which an investigation's trials are watched, and what its camera and graphs must cover."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from crewcart.core.numbers import trimmed
from crewcart.core.run import Run
from crewcart.core.translation import tr
from crewcart.core.world import TICK_RATE
from crewcart.lesson.investigation import Investigation
from crewcart.lesson.wording import before_a_number
from crewcart.sims.cart.collision import CollisionLab
from crewcart.sims.cart.lab import Lab
from crewcart.sims.cart.lab_exact import closed_form
from scenes.classroom.parts import look_of
from scenes.state.clock import clock_text
from scenes.views.cart.track import ruler_height
from scenes.views.collision.stage import draw_carts, draw_pushes, shot_of
from scenes.views.lab.energy import energy_bars, energy_reach
from scenes.views.lab.stage import TRAIL_TICKS, Rival, Shot, draw_forces, draw_scene, draw_trail
from ui import theme
from ui.charts.graph_data import Span
from ui.painter import Painter
from ui.widgets.controls import Text
from ui.widgets.layout import Canvas, Flow, Layers, Widget

_MARGIN = 2.5  # meters kept in view beyond where the carts go
_SCALES = (24, 52)  # design pixels a meter
_LARGEST_TEXT = 1.2  # in the picture. More would take the graphs' room; the readout above it has the full size


class Stage(NamedTuple):
    """The spans are known beforehand, so that nothing rescales in mid-run."""

    plan: Investigation
    travel: Span
    spans: Mapping[str, Span]  # by channel; a graph of any other finds its own
    ready: Run  # the first trial, not yet started

    @staticmethod
    def of(plan: Investigation) -> "Stage":
        setups = [plan.setup.changed({plan.variable: value}) for value in plan.values]
        if not issubclass(plan.setup.kind, Lab):
            return Stage(plan, (0.0, 0.0), {}, Run(setups[0]))
        moments = np.linspace(0, plan.seconds, 21)
        xs, vs = np.array([closed_form(setup, moment) for setup in setups for moment in moments]).T
        noise = 4 * plan.setup.settings.number("noise")

        def graphed(values: NDArray[np.float64]) -> Span:
            low, high = min(0.0, values.min() - noise), max(0.0, values.max() + noise)
            return low, high + max(0.04 * (high - low), 0.05)

        return Stage(plan, (xs.min(), xs.max()), {"x": graphed(xs), "v": graphed(vs)}, Run(setups[0]))

    def showing(self, run: Run, index: int) -> Widget:
        """`run` is trial number `index`. The other trials' carts run beside it, pale."""
        picture = Canvas(lambda ui, rect: self._paint(ui, rect, run, index), height=165)
        return Layers(picture, Canvas(lambda ui, rect: None, height=105, with_text=True))

    def _paint(self, ui: Painter, rect: Rect, run: Run, index: int) -> None:
        sim = run.sim
        small = replace(ui, style=ui.style._replace(text_scale=min(_LARGEST_TEXT, ui.style.text_scale)))
        ui.depict(tr("The trial's track"), rect, lambda: _track_in_words(run))
        with ui.clipped(rect):
            if isinstance(sim, CollisionLab):
                places = sim.state.left.x, sim.state.right.x
                with ui.unread():
                    carts = draw_carts(small, rect, sim, places, shot_of(small, rect, places))
                draw_pushes(small, self._readout(ui, rect, sim, index), sim, carts)
            else:
                self._paint_lab(ui, small, rect, run, index)

    def _paint_lab(self, ui: Painter, small: Painter, rect: Rect, run: Run, index: int) -> None:
        plan, sim = self.plan, run.sim
        assert isinstance(sim, Lab)
        rivals = [
            Rival(closed_form(trial.run.setup, sim.time)[0], *look_of(other))
            for other, trial in enumerate(plan.trials)
            if other != index and plan.variable != "slope"  # those ran on another track
        ]
        forces = plan.values if plan.variable == "force" else [sim.force]
        with ui.unread():
            canvas, cart = draw_scene(small, rect, sim, sim.state.cart.x, self._shot(small, rect, sim), rivals)
        dots = [closed_form(run.setup, tick / TICK_RATE)[0] for tick in range(0, sim.tick + 1, TRAIL_TICKS)]
        with ui.unread():
            draw_trail(canvas, sim, dots, look_of(index)[1])
        room = self._readout(ui, rect, sim, index)
        if plan.task.energy_bars and (bars := energy_bars(sim, energy_reach(run.setup, plan.seconds))):
            width, height = bars.size(small, rect.width // 2)
            bars.draw(small, Rect(rect.right - width - ui.px(6), rect.y + ui.px(5), width, height))
        elif plan.task.diagram is None:  # where there is one, the forces are the group's to draw
            draw_forces(small, room, sim, cart, max(abs(float(force)) for force in forces))

    def _shot(self, ui: Painter, rect: Rect, sim: Lab) -> Shot:
        """All the trials in one still picture if the carts stay large enough. Otherwise it follows the cart."""
        (low, high), x = self.travel, sim.state.cart.x
        scale = max(ui.px(_SCALES[0]), min(ui.px(_SCALES[1]), rect.width / (high - low + 2 * _MARGIN)))
        reach = rect.width / scale / 2 - _MARGIN
        center = (low + high) / 2 if high - low <= 2 * reach else min(max(x, low + reach), high - reach)
        # On a slope the cart keeps its place in the picture, and the track slides past it.
        return Shot(x if sim.surface.slope else center, (rect.centerx, rect.bottom - ruler_height(ui)), scale)

    def _readout(self, ui: Painter, rect: Rect, sim: Lab | CollisionLab, index: int) -> Rect:
        """Returns the room that is left below it."""
        values = sim.values()
        shown = [
            f"{before_a_number(c.label)} {c.show(values[c.key])}"
            for c in sim.channels
            if c.key in (sim.sensed if isinstance(sim, Lab) else sim.velocities)
        ]
        parts = [
            tr("Trial {number} of {count}", number=index + 1, count=len(self.plan.values)),
            tr("Time {time}", time=clock_text(sim.time)),
            *shown,
        ]
        line = Flow(*(Text(part, theme.SMALL, bold=True) for part in parts), gap=14)
        width, height = line.size(ui, rect.width - ui.px(28))
        box = Rect(rect.x + ui.px(6), rect.y + ui.px(5), width + ui.px(16), height + ui.px(6))
        ui.panel(box, theme.PAPER, 8)
        line.draw(ui, box.inflate(-ui.px(16), -ui.px(6)))
        return Rect(rect.x, box.bottom, rect.width, rect.bottom - box.bottom)


def _track_in_words(run: Run) -> str:
    if isinstance(run.sim, CollisionLab):
        return tr("Two carts on a level track, with cart 1 on the left.")
    if not (slope := run.setup.settings.number("slope")):
        return tr("A cart on a level track.")
    if slope > 0:
        return tr("A cart on a track that rises to the right at {angle}°.", angle=trimmed(slope))
    return tr("A cart on a track that falls to the right at {angle}°.", angle=trimmed(-slope))
