"""The whole editor: the situation, the board or the ghost's run, the chosen arrow's controls, and Check."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect

from crewcart.bench.drawing.arrows import KIND_NAMES, LARGEST_SIZE, SIZE_STEP, Arrow, Drawing
from crewcart.bench.drawing.moment import Moment
from crewcart.core.numbers import fixed
from crewcart.core.translation import sentences, tr, tr_in
from scenes.kit.drawing.board import Board, arrow_name, arrow_words
from scenes.kit.drawing.directions import TURN_STEP, direction_id, direction_name, named_directions
from scenes.kit.drawing.race_picture import RacePicture, race_caption, race_outcome
from scenes.kit.scene import Shortcuts
from scenes.state.sketch import Sketch
from ui import theme
from ui.charts.force_picture import BodyPainter
from ui.painter import Painter, Span
from ui.widgets.controls import Button, KeyCap, Text, caption
from ui.widgets.fields import Slider
from ui.widgets.layout import Column, Flow, Panel, Row, Size, Sized, Squeezed, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Unread

_Heard = tuple[int, Drawing, int, bool]  # the checks so far, the arrows, the chosen one, and whether the ghost runs
Option = TypeVar("Option")
_LEAST_HEIGHT = 380
_ROOMY_TEXT = 1.25
_GOOD, _BAD = (theme.mix(color, theme.WHITE, 0.85) for color in (theme.GREEN, theme.GOLD))


def _after(options: Sequence[Option], present: object) -> Option:
    return next((options[(i + 1) % len(options)] for i, each in enumerate(options) if each == present), options[0])


class ForceEditor(Widget):
    """Build one for each frame, and keep the `sketch`. The scene binds `shortcuts()` and calls `sketch.update`.

    `surroundings` is a small picture of the scene.
    Without `feedback` there is no Check and no ghost, for a drawing that is committed and marked later.
    `announce` tells a screen reader of each change, since the letter keys move no focus.
    """

    def __init__(
        self,
        id: str,
        sketch: Sketch,
        moment: Moment,
        draw_body: BodyPainter,
        *,
        surroundings: Widget | None = None,
        feedback: bool = True,
        reduced_motion: bool = False,
        announce: Callable[[str], object] | None = None,
    ) -> None:
        self.id, self.sketch, self.moment, self.draw_body = id, sketch, moment, draw_body
        self.surroundings, self.announce = surroundings, announce
        self.feedback, self.reduced_motion = feedback, reduced_motion
        sketch.set_moment(moment)

    def shortcuts(self) -> Shortcuts:
        sketch = self.sketch
        keys: dict[int, Callable[[], object]] = {pygame.K_a: self._add}
        if self.feedback:
            keys |= {pygame.K_c: self._check, pygame.K_g: self._toggle_ghost}
        if arrow := sketch.arrow:
            sources, slope = [source.id for source in self.moment.sources], self.moment.slope
            direction = _after(list(named_directions(slope)), direction_id(arrow.direction, slope))
            keys |= {
                pygame.K_n: partial(sketch.choose, sketch.chosen + 1),
                pygame.K_k: partial(sketch.change, kind=_after(list(KIND_NAMES), arrow.kind)),
                pygame.K_e: partial(sketch.change, source=_after(sources, arrow.source)),
                pygame.K_d: partial(self._point, direction),
                pygame.K_s: partial(sketch.resize, arrow.size - SIZE_STEP),
                pygame.K_w: partial(sketch.resize, arrow.size + SIZE_STEP),
                pygame.K_DELETE: sketch.remove,
                pygame.K_BACKSPACE: sketch.remove,
            }
        return keys

    def _add(self) -> None:
        """Slanted, so that it suggests no answer and hides no other arrow."""
        used = {arrow.direction for arrow in self.sketch.drawing}
        self.sketch.add(next((degrees for degrees in (45, 135, 225, 315) if degrees not in used), 45))

    def _point(self, id: str) -> None:
        self.sketch.change(direction=named_directions(self.moment.slope)[id][1])

    def _check(self) -> None:
        self.sketch.check(self.moment)

    def _toggle_ghost(self) -> None:
        if self.sketch.race:
            self.sketch.race = None
        else:
            self.sketch.run_ghost(self.moment, at_once=self.reduced_motion)

    def measure(self, ui: Painter, width: int) -> Size:
        return width, ui.px(_LEAST_HEIGHT)

    def draw(self, ui: Painter, rect: Rect) -> None:
        sketch = self.sketch
        verdict, rows = self._verdict(), (self._list(), self._settings())
        if ui.style.text_scale <= _ROOMY_TEXT:  # below the controls, so that it moves none of them
            controls = Scroll(self.id, Column(*rows, gap=10))
        else:  # it would leave them no room. A new id for each check scrolls it into view
            controls, verdict = Scroll(f"{self.id}:{sketch.checks}", Column(verdict, *rows, gap=10)), None
        right = Column(Squeezed(self._actions(), 400), controls.grow(), verdict, gap=10)
        Row(self._picture().grow(9), right.grow(11), gap=14, align="stretch").draw(ui, rect)
        if ui.listening and self.announce:
            before: _Heard | None = ui.memory.get(f"{self.id}:heard")
            now = ui.memory[f"{self.id}:heard"] = sketch.checks, sketch.drawing, sketch.chosen, sketch.race is not None
            if before and before != now:
                self.announce(self._change(before))

    def state(self) -> str:
        """The situation and the pupil's arrows, in words."""
        arrows = [arrow_words(number, arrow, self.moment) for number, arrow in enumerate(self.sketch.drawing, 1)]
        return sentences(*self.moment.situation, *arrows or [tr("No force is drawn.")])

    def _change(self, before: _Heard) -> str:
        sketch, (checks, drawing, chosen, _) = self.sketch, before
        if sketch.checks > checks and sketch.mistakes is not None:
            return sentences(*self._verdict_words())
        if sketch.race:
            return race_outcome(sketch.race)
        if (arrow := sketch.arrow) is None:
            return tr("No force is drawn.")
        if len(drawing) == len(sketch.drawing) and chosen == sketch.chosen:
            # Only the part that changed, since a pupil steps through the choices one key at a time.
            old, names = drawing[chosen], {source.id: source.name for source in self.moment.sources}
            if arrow.kind and arrow.kind != old.kind:
                return KIND_NAMES[arrow.kind]
            if arrow.source in names and arrow.source != old.source:
                return names[arrow.source]
            if arrow.direction != old.direction:
                return direction_name(arrow.direction, self.moment.slope)
            if arrow.size != old.size:
                return fixed(arrow.size, 1)
        removed = tr("Removed.") if len(sketch.drawing) < len(drawing) else ""
        return sentences(removed, arrow_words(sketch.chosen + 1, arrow, self.moment))

    def _picture(self) -> Widget:
        sketch, id = self.sketch, self.id
        words = sentences(*self.moment.situation)
        picture: Widget = Board(f"{id}:board", sketch, self.moment, self.draw_body)
        if sketch.race:
            words = race_caption(sketch.race)
            picture = RacePicture(f"{id}:race", sketch.race, sketch.progress, self.moment.body.size, self.draw_body)
        situation = Squeezed(Text(words, bold=True), 240 if self.surroundings else 360).grow()
        return Column(Row(situation, self.surroundings, gap=10), Unread(picture).grow(), gap=6)

    def _actions(self) -> Widget:
        sketch, id = self.sketch, self.id
        button = partial(Button, small=True)
        ghost = tr("Back to arrows") if sketch.race else tr("Run the ghost")
        return Flow(
            button(tr("Add a force"), self._add if sketch.has_room else None, key="A", id=f"{id}:add"),
            button(tr_in("button", "Check"), self._check, key="C", primary=True, id=f"{id}:check")
            if self.feedback
            else None,
            button(ghost, self._toggle_ghost, key="G", id=f"{id}:ghost") if self.feedback else None,
            button(tr("Undo clear"), sketch.restore, id=f"{id}:clear")
            if sketch.can_restore
            else button(tr_in("button", "Clear"), sketch.clear if sketch.drawing else None, id=f"{id}:clear"),
            gap=6,
        )

    def _verdict_words(self) -> tuple[str, str]:
        if mistakes := self.sketch.mistakes:
            return mistakes[0].sentence, mistakes[0].question
        return tr("✓ Your diagram fits this moment."), tr("Run the ghost to see which way your forces move the body.")

    def _verdict(self) -> Widget | None:
        """One mistake at a time. It stays while the pupil mends it, so that no control moves under their hand."""
        sketch = self.sketch
        if sketch.mistakes is None:
            return None
        (sentence, question), color = self._verdict_words(), _BAD if sketch.mistakes else _GOOD
        stale = sketch.checked != sketch.drawing
        count = tr("Things to look at: {count}", count=len(sketch.mistakes)) if sketch.mistakes else tr("Checked")
        status = caption(tr("Changed since this check") if stale else count)
        lines = Column(
            status,
            Text(sentence, color=theme.MUTED if stale else theme.INK, bold=True),
            Text(question, theme.SMALL),
            gap=1,
        )
        return Panel(lines, theme.PANEL if stale else color, pad=(12, 6), radius=10)

    def _list(self) -> Widget:
        sketch = self.sketch
        if not sketch.drawing:
            return Text(
                tr(
                    "Draw every force that acts on the body at this instant. For each, choose its kind, "
                    "what exerts it, its direction, and its size beside the others."
                )
            )
        names = {index: arrow_name(index + 1, arrow) for index, arrow in enumerate(sketch.drawing)}
        remove = Button(tr("Remove"), sketch.remove, key="Del", small=True, id=f"{self.id}:remove")
        return self._options("arrow", tr("Arrow"), "N", names, sketch.chosen, sketch.choose, remove)

    def _options(
        self,
        id: str,
        title: str,
        key: str,
        names: Mapping[Option, str],
        chosen: object,
        choose: Callable[[Option], object],
        last: Widget | None = None,
    ) -> Widget:
        buttons = [
            Button(name, partial(choose, option), selected=option == chosen, small=True, id=f"{self.id}:{id}:{option}")
            for option, name in names.items()
        ]
        for button in buttons:
            button.name = tr("{name}: {value}", name=title, value=button.name)
        return _Titled(Row(KeyCap(key), Text(title, theme.SMALL, bold=True), gap=6), Flow(*buttons, last, gap=5))

    def _settings(self) -> Widget | None:
        sketch, slope = self.sketch, self.moment.slope
        if not (arrow := sketch.arrow):
            return None
        sources = {source.id: source.name for source in self.moment.sources}
        directions = {id: name for id, (name, _) in named_directions(slope).items()}
        rows = (
            self._options("kind", tr("Kind"), "K", KIND_NAMES, arrow.kind, lambda kind: sketch.change(kind=kind)),
            self._options("source", tr("Exerted by"), "E", sources, arrow.source, lambda id: sketch.change(source=id)),
            self._options(
                "direction", tr("Direction"), "D", directions, direction_id(arrow.direction, slope), self._point
            ),
        )
        return Panel(Column(*rows, *self._sliders(arrow), gap=8), None, pad=(0, 2))

    def _sliders(self, arrow: Arrow) -> tuple[Widget, Widget]:
        sketch, slope = self.sketch, self.moment.slope
        degrees, size = round(arrow.direction) % 360, fixed(arrow.size, 1)
        turn = Slider(
            f"{self.id}:angle",
            degrees / 360,
            lambda share: sketch.change(direction=min(round(360 * share / TURN_STEP) * TURN_STEP, 360 - TURN_STEP)),
            lambda steps: sketch.change(direction=(round(degrees / TURN_STEP) + steps) * TURN_STEP % 360),
            name=tr("Angle"),
            value=direction_name(arrow.direction, slope),
            span=Span(0, 360 - TURN_STEP, degrees, lambda angle: sketch.change(direction=angle)),
        )
        resize = Slider(
            f"{self.id}:size",
            arrow.size / LARGEST_SIZE,
            lambda share: sketch.resize(share * LARGEST_SIZE),
            lambda steps: sketch.resize(arrow.size + steps * SIZE_STEP),
            name=tr("Size"),
            value=size,
            span=Span(SIZE_STEP, LARGEST_SIZE, arrow.size, sketch.resize),
        )

        def row(title: Widget, slider: Widget, value: str) -> Widget:
            return _Titled(title, Row(slider.grow(), Sized(Text(value, theme.SMALL, bold=True, align="end"), 40)))

        return (
            row(Text(tr("Angle"), theme.SMALL, bold=True), turn, f"{fixed(degrees, 0)}°"),
            row(Row(KeyCap("S"), KeyCap("W"), Text(tr("Size"), theme.SMALL, bold=True), gap=5), resize, size),
        )


class _Titled(Widget):
    """The title goes beside the controls, or above them where large text leaves no room."""

    def __init__(self, title: Widget, controls: Widget) -> None:
        self.title, self.controls = Unread(title), Unread(controls)

    def _arranged(self, ui: Painter, width: int) -> Widget:
        if width >= ui.em(480):
            return Row(Sized(self.title, 132), self.controls.grow(), gap=4, align="start")
        return Column(self.title, self.controls.grow(0), gap=4)

    def measure(self, ui: Painter, width: int) -> Size:
        return width, self._arranged(ui, width).size(ui, width)[1]

    def draw(self, ui: Painter, rect: Rect) -> None:
        self._arranged(ui, rect.width).draw(ui, rect)
