"""What the user can do in play, besides playing. The pads, cards and menus show these actions."""

from abc import ABC, abstractmethod
from functools import partial

import pygame

from crewcart.core.run import Run
from crewcart.core.translation import tr, tr_later, tr_later_in
from scenes.kit import routes
from scenes.kit.scene import Context, Scene
from scenes.kit.tools import Tool
from scenes.play.hints import Hints
from scenes.play.players import PlayerInput
from scenes.state.session import SPEEDS, Session
from scenes.views import view_class
from scenes.views.view import Result

_ACTION_KEYS = (pygame.K_F4, pygame.K_F7)
SPEED_NAMES = {1.0: tr_later("Full speed"), 0.5: tr_later("Half speed"), 0.25: tr_later("Quarter speed")}


class PlayControls(Scene, ABC):
    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context)
        self.session = session
        self.view = view_class(session.setup.level)(context, session)
        self.players = PlayerInput(context, session, self._on_press)
        self.key_hints = Hints()
        self.hint: int | None = None  # which of the level's hints is shown
        # After a click or a touch, and in a scene that runs by itself, until a player presses one of their keys.
        self.studying = self.view.panel_open and not session.sim.waiting
        self._panel_asked_for = False
        self.editing = False  # the keyboard works the side panel instead of the players
        self.result: Result | None = None
        self.result_due = False  # the ending is playing, and the result card will follow
        self._was_exploring = False
        self._let_go_at: tuple[Run, int] | None = None  # when letting go of the keys last changed the forces

    @abstractmethod
    def open_menu(self) -> None: ...

    @abstractmethod
    def show_result(self) -> None: ...

    @property
    def navigable(self) -> bool:
        return self.editing or bool(self.focus.control and self.focus.control.typed)

    @property
    def under_way(self) -> bool:
        """An ending counts until its result card is shown."""
        session = self.session
        if not session.sim.players or session.paused or self.studying or self.navigable:
            return False
        return self.result_due if session.run.finished else session.has_begun

    @property
    def clear_view(self) -> bool:
        """Whether the pads and cards give way to the world."""
        return self.under_way and not self.players.by_pointer and not self.context.preferences.full_pads

    @property
    def shows_panel(self) -> bool:
        """One that opened by itself steps aside for the players."""
        return self.view.panel_open and (self._panel_asked_for or not self.under_way)

    def _on_press(self, seat: int, key: str) -> None:
        self.key_hints.note_press(seat, key)
        self.studying &= self.focus.dragging and seat not in self.players.by_pointer  # a slider stays under the hand

    def main_tools(self) -> list[Tool]:
        session = self.session
        if session.run.finished:
            label, act = (tr_later("Result"), self.show_result) if self.result else (tr_later("Again"), session.restart)
            run = Tool(label, pygame.K_SPACE, act)
        elif session.paused or (not session.has_begun and session.pilot is None):
            run = Tool(tr_later_in("button", "Run"), pygame.K_SPACE, session.resume, on=True)
        else:
            run = Tool(tr_later("Pause"), pygame.K_SPACE, session.pause)
        return [
            run,
            Tool(tr_later("Inspect"), pygame.K_RETURN, partial(self.open_bench, "forces")),
            Tool(tr_later("Bench"), pygame.K_TAB, partial(self.open_bench, "graphs")),
            Tool(tr_later("Checkpoint"), pygame.K_F5, self.save_checkpoint),
            Tool(tr_later("Retry"), pygame.K_BACKSPACE, self.retry),
            Tool(tr_later("Menu"), pygame.K_ESCAPE, self.open_menu),
        ]

    def level_tools(self) -> list[Tool]:
        session = self.session
        tools = [
            Tool(each.label, key, each.act, each.on)
            for each, key in zip(self.view.actions(), _ACTION_KEYS, strict=False)
        ]
        if session.sim.settings:
            tools.append(Tool(self.view.panel_title, pygame.K_F3, self.work_panel, self.shows_panel))
        tools.append(Tool(SPEED_NAMES[session.speed], pygame.K_F6, self.change_speed, session.speed != 1))
        if session.setup.level.hints:
            tools.append(Tool(tr_later("Hint"), pygame.K_F9, self.next_hint, self.hint is not None))
        if session.abandoned is not None:
            tools.append(Tool(tr_later("Undo retry"), pygame.K_F8, session.undo_retry))
        if not session.has_begun and not session.run.finished:
            # Run starts the clock, so a pause before the start needs another way out.
            held = session.paused and not (self._was_exploring and self.context.scene is not self)
            label, act = (
                (tr_later("Explore"), partial(session.resume, False))
                if held
                else (tr_later("Pause first"), self.stay_paused)
            )
            tools.append(Tool(label, pygame.K_F10, act))
        return tools

    def window_tools(self) -> list[Tool]:
        return [
            Tool(tr_later("Export CSV"), pygame.K_F2, self.export_csv),
            Tool(tr_later("Picture"), pygame.K_F12, self.context.save_picture),
            Tool(tr_later("Full screen"), pygame.K_F11, self.context.toggle_full_screen),
            Tool(tr_later("Help"), pygame.K_F1, self.context.open_help),
        ]

    def stay_paused(self) -> None:
        self._was_exploring = False
        self.session.pause()

    def work_panel(self) -> None:
        """Open the side panel and give it the keyboard, or close it if it has the keyboard already."""
        if self.view.panel_open and self.navigable:
            self.close_panel()
        else:
            self.view.panel_open = self.editing = self._panel_asked_for = True
            self.let_go()

    def close_panel(self) -> None:
        self.stop_editing()
        self.view.panel_open = self._panel_asked_for = False

    def stop_editing(self) -> None:
        self.editing = False
        self.focus.move_to("")

    def let_go(self) -> None:
        """Release every player's keys, since their key-up events may go elsewhere."""
        session = self.session
        acting = session.sim.free_bodies() if session.run.held_keys else None
        session.release_keys()
        self.players.forget()
        if acting is not None and acting != session.sim.free_bodies():
            self._let_go_at = session.run, session.sim.tick

    def open_bench(self, tab: str, tick: int | None = None) -> None:
        """A held brake is let go here, so the timeline starts on the last tick on which it acted."""
        session = self.session
        self.let_go()
        if tick is None and session.sim.tick and self._let_go_at == (session.run, session.sim.tick):
            tick = session.sim.tick - 1
        self.context.push(routes.Bench(self.session, tab, tick))
        self.stay_paused()

    def leave(self) -> None:
        self.context.back_to(routes.Play(self.session))
        self.context.back()

    def save_checkpoint(self) -> None:
        if self.session.save_checkpoint():
            self.context.sound.play("checkpoint")
            self.context.toast(tr("Checkpoint saved at {time}", time=self.session.clock_text))
        else:
            self.context.toast(tr_later("This run is over. To go back into it, use Retry from here on the bench."))

    def retry(self) -> None:
        self.context.sound.play("retry")
        self.session.retry()

    def export_csv(self) -> None:
        self.context.export(self.session.attempt.csv(self.context.preferences.dialect))

    def change_speed(self) -> None:
        self.session.speed = SPEEDS[(SPEEDS.index(self.session.speed) + 1) % len(SPEEDS)]

    def next_hint(self) -> None:
        following = 0 if self.hint is None else self.hint + 1
        self.hint = following if following < len(self.session.setup.level.hints) else None

    def show_me(self) -> None:
        self.session.show_worked_plan()
        self.context.back_to(routes.Play(self.session))
