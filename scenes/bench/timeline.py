"""The timeline: the whole run, with its events and checkpoints."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from crewcart.core.sampler import SAMPLE_TICKS
from crewcart.core.translation import in_a_row, sentences, tr
from crewcart.core.world import TICK_RATE, ticks_in
from scenes.bench.review import Landmark, Review
from scenes.state.clock import clock_text
from ui import shapes, theme
from ui.input.shortcuts import wants_fine_step
from ui.painter import Control, Painter, Span
from ui.widgets.layout import Size, Widget

TIMELINE = "timeline"
_KNOB = 10
_PULL = 5  # a click this near a landmark lands on it


class Timeline(Widget):
    def __init__(self, review: Review, landmarks: Sequence[Landmark]) -> None:
        self.review = review
        self.landmarks = landmarks

    def measure(self, ui: Painter, width: int) -> Size:
        return width, ui.px(30)

    def draw(self, ui: Painter, rect: Rect) -> None:
        review, knob, pull = self.review, ui.px(_KNOB), ui.px(_PULL)
        track = Rect(rect.x + knob, rect.bottom - knob - ui.px(5), max(1, rect.width - 2 * knob), ui.px(7))

        def column(tick: int) -> int:
            return track.x + (track.width * tick // review.last_tick if review.last_tick else 0)

        here = column(review.wanted)
        shapes.rounded(ui.surface, ui.color(theme.LINE), track, track.height)
        shapes.rounded(ui.surface, theme.NIGHT, Rect(track.topleft, (here - track.x, track.height)), track.height)
        marks = {(column(mark.tick) // 4, mark.is_checkpoint): mark for mark in self.landmarks}.values()
        for mark in marks:
            x, thick = column(mark.tick), max(2, ui.px(2))
            if mark.is_checkpoint:
                shapes.fill(ui.surface, theme.GREEN, (x - thick // 2, rect.top, thick, track.bottom - rect.top))
                flag = [(x, rect.top), (x + ui.px(12), rect.top + ui.px(4.5)), (x, rect.top + ui.px(9))]
                shapes.polygon(ui.surface, theme.GREEN, flag)
            else:
                shapes.seat_shape(ui.surface, theme.PURPLE, 4, (x, track.top - ui.px(7)), ui.px(4.5))
        with ui.unread():
            self._name_events(ui, rect, track, [(column(mark.tick), mark) for mark in marks])
        shapes.circle(ui.surface, ui.color(theme.PAPER), (here, track.centery), knob + ui.px(2))
        shapes.circle(ui.surface, theme.ORANGE, (here, track.centery), knob)

        def drag(at: tuple[int, int], began: bool) -> None:
            x = rect.x + at[0]
            near = min(marks, key=lambda mark: abs(column(mark.tick) - x), default=None) if began else None
            if near and abs(column(near.tick) - x) <= pull:
                review.seek(near.tick)
            else:
                review.scrub((x - track.x) / track.width * review.last_tick / TICK_RATE)

        span = Span(0, review.last_tick / TICK_RATE, review.wanted / TICK_RATE, lambda at: review.seek(ticks_in(at)))
        events = [mark.name for mark in self.landmarks if mark.tick == review.tick] if ui.listening else []
        ui.add(
            Control(
                TIMELINE,
                rect,
                drag=drag,
                key=self._key,
                role="slider",
                name=tr("Timeline"),
                value=in_a_row([clock_text(review.time), *dict.fromkeys(events)]),
                span=span,
                describe=self._describe,
            )
        )

    def _describe(self) -> str:
        return sentences(
            tr("The run lasts {time}.", time=clock_text(self.review.last_tick / TICK_RATE)),
            tr("Page Up and Page Down stop at events. R reads this instant."),
        )

    @staticmethod
    def _name_events(ui: Painter, rect: Rect, track: Rect, placed: Sequence[tuple[int, Landmark]]) -> None:
        """To the left of its mark, wherever there is room."""
        size, free = theme.SMALL / ui.style.text_scale, rect.left
        for x, mark in placed:
            right = x - ui.px(_KNOB + 3)
            if not mark.is_checkpoint and right - ui.text_size(mark.name, size)[0] >= free:
                ui.text(mark.name, (right, track.top), size, theme.PURPLE, anchor="bottomright")
            free = x + ui.px(16)

    def _key(self, event: pygame.Event) -> bool:
        review, held = self.review, getattr(event, "mod", 0)
        here = review.wanted
        step = 1 if wants_fine_step(event) else TICK_RATE if held & pygame.KMOD_SHIFT else SAMPLE_TICKS
        leap = max(1, review.last_tick // (10 * TICK_RATE)) * TICK_RATE
        ticks = [mark.tick for mark in self.landmarks]
        targets = {
            pygame.K_LEFT: (here - 1) // step * step,
            pygame.K_RIGHT: (here // step + 1) * step,
            pygame.K_PAGEUP: max([(here - 1) // leap * leap, *(tick for tick in ticks if tick < here)]),
            pygame.K_PAGEDOWN: min([(here // leap + 1) * leap, *(tick for tick in ticks if tick > here)]),
            pygame.K_HOME: 0,
            pygame.K_END: review.last_tick,
        }
        if event.key in targets:
            review.seek(targets[event.key])
        return event.key in targets
