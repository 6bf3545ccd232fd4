"""Step 2: choose a relation or sketch the graph, before any trial runs."""

from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect

from crewcart.core.translation import localized, tr
from crewcart.lesson.figures import sketch_in_words
from crewcart.lesson.investigation import OWN_SKETCH, RELATIONS, Investigation, prediction_label
from scenes.classroom.parts import section
from ui import shapes, theme
from ui.painter import Control, Painter
from ui.widgets.controls import Button, Text, caption
from ui.widgets.layout import Column, Size, Split, Widget
from ui.widgets.spoken import Group

_NUDGES = {pygame.K_UP: 5, pygame.K_DOWN: -5}
_MOVES = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}


def predict_step(plan: Investigation) -> Widget:
    held = caption(plan.held_text)
    if plan.committed:
        chosen = Text(prediction_label(plan.prediction), theme.HEADING, theme.PURPLE, bold=True)
        asked = section(
            plan.task.question, chosen, Text(tr("Committed. A wrong prediction is as useful as a right one.")), held
        )
        return Split(asked, section(tr("Your sketch"), Sketch(plan).grow()).grow(1.4), needs=760)

    def choose(relation: str) -> None:
        plan.prediction, plan.sketch = relation, list(RELATIONS[relation])

    prompt = partial(localized, plan.task.prompt)
    options = [
        Button(name, partial(choose, name), selected=name == plan.prediction, id=f"relation:{name}", describe=prompt)
        for name in RELATIONS
    ]
    asked = section(plan.task.question, Group(plan.task.prompt, Column(Text(plan.task.prompt), *options, gap=9)), held)
    how = caption(tr("Drag across the graph. With the keyboard: ← and → pick a point, ↑ and ↓ move it."))
    return Split(asked, section(tr("Or sketch the graph"), Sketch(plan).grow(), how).grow(1.4), needs=760)


class Sketch(Widget):
    """The predicted shape, on axes without numbers. It can be drawn on until it is committed."""

    def __init__(self, plan: Investigation, height: float = 190) -> None:
        self.plan = plan
        self.height = height

    def measure(self, ui: Painter, width: int) -> Size:
        return width, ui.px(self.height) + 2 * ui.text_size("0", theme.SMALL)[1]

    def draw(self, ui: Painter, rect: Rect) -> None:
        if self.plan.committed:
            ui.depict(tr("Your sketch"), rect, self._in_words)
        with ui.unread():
            self._draw(ui, rect)

    def _in_words(self) -> str:
        plan = self.plan
        return sketch_in_words(plan.sketch if plan.prediction else (), plan.task.variable.name, plan.task.outcome)

    def _draw(self, ui: Painter, rect: Rect) -> None:
        plan, line = self.plan, ui.text_size("0", theme.SMALL)[1]
        ui.panel(rect, theme.PAPER, 10)
        frame = rect.inflate(-ui.px(40), -2 * line - ui.px(24))
        ui.text(plan.task.outcome, (rect.x + ui.px(10), rect.y + ui.px(5)), theme.SMALL, bold=True)
        ui.text(
            plan.task.variable.name, (frame.right, rect.bottom - ui.px(4)), theme.SMALL, bold=True, anchor="bottomright"
        )
        for tip in (frame.topleft, frame.bottomright):
            shapes.arrow(ui.surface, ui.color(theme.MUTED), frame.bottomleft, tip, ui.px(2.5))
        area = Rect(frame.x, frame.y + ui.px(14), frame.width - ui.px(18), frame.height - ui.px(14))
        last = len(plan.sketch) - 1
        points = [(area.x + area.w * i / last, area.bottom - area.h * y / 100) for i, y in enumerate(plan.sketch)]
        color = theme.PURPLE if plan.prediction else theme.EDGE
        for start, end in pairwise(points if plan.prediction else ()):
            shapes.line(ui.surface, color, start, end, ui.px(3.5), caps=True)
        if plan.committed:
            return
        picked: list[int] = ui.memory.setdefault("sketch point", [0])
        first_stroke: list[int] = ui.memory.setdefault("first stroke", [])
        for index, point in enumerate(points):
            chosen = ui.focus == "sketch" and index == picked[0]
            shapes.circle(ui.surface, theme.ORANGE if chosen else color, point, ui.px(9 if chosen else 6))

        def move(index: int, height: float) -> None:
            plan.prediction, plan.sketch[index] = OWN_SKETCH, max(0, min(100, height))

        def drag(at: tuple[int, int], began: bool) -> None:
            index = round(last * max(0.0, min(1.0, (rect.x + at[0] - area.x) / max(1, area.width))))
            height = 100 * (area.bottom - rect.y - at[1]) / max(1, area.height)
            before, picked[0] = index if began else picked[0], index
            if began:
                first_stroke[:] = [] if plan.prediction else [index]
            move(index, height)
            for skipped in range(min(before, index) + 1, max(before, index)):  # a quick stroke leaps over points
                share = (skipped - before) / (index - before)
                move(skipped, plan.sketch[before] * (1 - share) + plan.sketch[index] * share)

            if first_stroke:  # points that it has not reached level out from its ends, and leave no kink
                low, high = first_stroke[:] = min(*first_stroke, index), max(*first_stroke, index)
                plan.sketch[:] = [plan.sketch[max(low, min(high, each))] for each in range(last + 1)]

        def key(event: pygame.Event) -> bool:
            if event.key in _NUDGES:
                move(picked[0], plan.sketch[picked[0]] + _NUDGES[event.key])
            elif event.key in _MOVES and 0 <= picked[0] + _MOVES[event.key] <= last:
                picked[0] += _MOVES[event.key]
            else:
                return False
            return True

        ui.add(
            Control(
                "sketch",
                rect,
                drag=drag,
                key=key,
                role="slider",
                name=tr("Sketch of {y} against {x}", y=plan.task.outcome, x=plan.task.variable.name),
                value=tr(
                    "Point {number} of {count}: height {height:.0f}%",
                    number=picked[0] + 1,
                    count=last + 1,
                    height=plan.sketch[picked[0]],
                ),
                describe=self._in_words,
            )
        )
