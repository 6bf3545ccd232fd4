"""The play scene: a session, its view, and the cards and pads around them."""

from functools import partial
from typing import Any

import pygame
from pygame import Rect

from crewcart.core.run import Run
from crewcart.core.translation import tr
from scenes.kit import routes
from scenes.kit.scene import Context, Shortcuts
from scenes.play.controls import PlayControls
from scenes.play.hud import Hud
from scenes.play.motion_sound import MotionSound
from scenes.play.narrator import Narrator
from scenes.state.session import LONGEST_FRAME, Session
from scenes.views.ghost import Ghost
from scenes.views.hints import ShownHint
from scenes.views.view import Frame, Result
from ui.input.gamepads import PadInput
from ui.painter import Control, Painter
from ui.widgets.focus import ENTER_KEYS

_SETTLE_SECONDS = 1.0  # the camera glides on this long after a pause


class PlayScene(PlayControls):
    help_topic = "level"  # the first page, which is about the level being played

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session)
        self.route = routes.Play(session)
        self.silent = session.setup.level.section == "classroom"
        self.messages_at_top = bool(session.sim.players)  # the players are along the bottom
        self.hud = Hud(self)
        self.narrator = Narrator(self)
        self._run: Run | None = None
        self._ghost: Ghost | None = None
        self._events_seen = self._bests_replayed = 0
        self._ended = False
        self._since_end = self._unpainted = self._played = self._settling = 0.0
        self._follow_run()

    @property
    def open_session(self) -> Session:
        return self.session

    @property
    def spoken_name(self) -> str:
        return tr(self.session.setup.level.title)

    @property
    def animating(self) -> bool:
        return not self.session.frozen or self._settling > 0 or self.result_due or self.view.needs_redraw

    def _follow_run(self) -> None:
        """Catch up with a retry, which the bench and the menus can also make."""
        session = self.session
        if session.run is self._run:
            return
        self._run, self._events_seen = session.run, len(session.run.events)
        self.result, self._ended, self.result_due = None, False, False
        self._since_end, self._settling = 0.0, _SETTLE_SECONDS
        self._follow_best()
        if session.roster.bots:
            session.bots = session.sim.bots(session.roster.bots)
        self.players.forget()
        self.key_hints.update({}, 0.0)
        self._motion_sound = MotionSound(self.context.sound)
        self.view.reset()

    def _on_press(self, seat: int, key: str) -> None:
        super()._on_press(seat, key)
        self.narrator.note_key()

    def _follow_best(self) -> None:
        session = self.session
        best, self._bests_replayed = session.attempts.best(session.setup), len(session.attempts.replayed)
        self._ghost = Ghost(best) if self.view.shows_ghost and best is not None and best is not session.run else None

    def update(self, seconds: float) -> None:
        self._follow_run()
        if self._bests_replayed != len(self.session.attempts.replayed):  # an earlier day's best has arrived
            self._follow_best()
            self.view.on_new_best()
        session, seconds = self.session, min(seconds, LONGEST_FRAME)
        self._unpainted = min(self._unpainted + seconds, LONGEST_FRAME)
        self._settling = self._settling - seconds if session.frozen else _SETTLE_SECONDS
        if not session.frozen:
            self._played = min(self._played + seconds * session.speed, LONGEST_FRAME)
        session.advance(seconds, self.view.before_step)
        self._follow_run()
        for event in session.run.events[self._events_seen :]:
            self.view.on_event(event)
            self.narrator.note_event(event)
        self._events_seen = len(session.run.events)
        if session.run.finished:
            self._after_the_end(seconds)
        playing = session.roster.people if session.pilot is None and not session.run.finished else ()
        self.key_hints.update({seat: self.view.hints(seat) for seat in playing}, seconds if self.clear_view else 0.0)
        if self.context.preferences.motion_sound and not session.frozen:
            self._motion_sound.follow(self.view.motion())
        self.narrator.update(seconds)

    def _after_the_end(self, seconds: float) -> None:
        session = self.session
        self._since_end += seconds
        if not self._ended:
            self._ended = True
            too_long = Result(tr("Time is up"), won=False, sentence=tr("A run lasts at most 2 hours."))
            self.result = result = self.view.result() if session.sim.finished else too_long
            self.result_due = result is not None
            if result is not None:
                self.context.sound.play("win" if result.won else "lose")
                if result.won and result.sets_record and session.pilot is None:
                    score = session.sim.time if result.score is None else result.score
                    session.attempts.note_win(session.run, score, [medal.rank for medal in result.medals])
        if self.result_due and self._since_end >= self.view.result_delay and self.context.scene is self:
            self.show_result()

    def paint(self, ui: Painter) -> None:
        self._follow_run()
        self.hud.paint(ui, self._paint_world)

    def _paint_world(self, ui: Painter, stage: Rect, free: Rect) -> None:
        ghost = self._ghost.at(self.session.sim.tick) if self._ghost and self.context.preferences.ghost else None
        caps = partial(self.session.roster.labels, keyboard=self.context.keyboard)
        hints = {
            seat: [ShownHint(caps(seat)[hint.key], hint.label) for hint in shown]
            for seat, shown in self.key_hints.shown(with_pads=not self.clear_view).items()
        }
        frame: Frame[Any] = Frame(
            stage,
            free,
            self.clear_view,
            hints,
            self.session.blend,
            self._unpainted,
            self._played,
            self._since_end,
            ghost,
        )
        self._unpainted = self._played = 0.0
        self.message_area = stage
        if ui.listening:
            ui.depict(tr("The scene"), stage, self.narrator.state)
            spot, read = Rect(stage.topleft, (0, 0)), self.narrator.read_state
            name, key = tr("Read the present state"), self.narrator.key_label
            ui.add(Control("read state", spot, "button", name, press=read, focusable=False, shortcut=key))
        with ui.unread():
            self.view.draw(ui, frame)

    def shortcuts(self) -> Shortcuts:
        self._follow_run()
        tools = (*self.main_tools(), *self.level_tools(), *self.window_tools())
        keys = {tool.key: tool.act for tool in tools if tool.act}
        keys[pygame.K_KP_ENTER] = keys[pygame.K_RETURN]
        if self.navigable:
            keys = {key: act for key, act in keys.items() if key not in (pygame.K_TAB, *ENTER_KEYS)}
            keys[pygame.K_ESCAPE] = self.stop_editing
        return keys

    def handle(self, event: pygame.Event) -> bool:
        self._follow_run()
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.WINDOWSIZECHANGED):
            self._settling = _SETTLE_SECONDS
        typing = self.focus.control and self.focus.control.typed
        if event.type == pygame.KEYDOWN and not typing and event.scancode == self.narrator.key:
            self.narrator.read_state()
        # A touch also arrives as a mouse event, which must not undo what the finger did on a pad.
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == 1
        self.studying |= event.type == pygame.FINGERDOWN or (clicked and not getattr(event, "touch", False))
        if clicked:
            control = self.focus.control
            if control is None or not control.rect.collidepoint(event.pos):
                self.stop_editing()
        return self.players.handle(event, takes_presses=not self.navigable)

    def handle_pad(self, pad_input: PadInput) -> bool:
        return self.players.handle_pad(pad_input, takes_presses=not self.navigable)

    def on_covered(self) -> None:
        self._was_exploring = self.session.sim.waiting and not self.session.paused
        self.session.pause()
        self.let_go()

    def on_top(self) -> None:
        self._settling = _SETTLE_SECONDS
        self.players.notice_unplugged()
        # Run would start the clock, so a crew that was only exploring is not left paused by a look at the help.
        if self._was_exploring and self.session.sim.waiting:
            self.session.resume(start_clock=False)

    def open_menu(self) -> None:
        from scenes.play.menu import PlayMenu

        self.context.show(PlayMenu(self))

    def show_result(self) -> None:
        from scenes.play.result import ResultScene

        self.result_due = False
        if self.result is not None:
            self.context.show(self.view.finale(self) or ResultScene(self, self.result))
