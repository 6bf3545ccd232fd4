"""The play scene: a session, its view, and the cards and pads around them."""

from functools import partial
from typing import TYPE_CHECKING, Any

import pygame
from pygame import Rect

from crewcart.core.run import Run
from crewcart.core.simulation import Setup, Simulation
from scenes.kit.scene import Scene, Shortcuts
from scenes.play.buttons import Tool
from scenes.play.hud import Hud
from scenes.play.players import PlayerInput
from scenes.state.attempts import Attempts
from scenes.state.roster import Roster
from scenes.state.session import LONGEST_FRAME, SPEEDS, Alarm, Session, TapePilot
from scenes.views import view_class
from scenes.views.ghost import Ghost
from scenes.views.view import Frame, Result
from ui.input.gamepads import PadInput
from ui.painter import Painter
from ui.widgets.focus import ENTER_KEYS

if TYPE_CHECKING:
    from scenes.shell.app import App

_SETTLE_SECONDS = 1.0  # the camera glides on this long after a pause
_ACTION_KEYS = (pygame.K_F4, pygame.K_F7)
_SPEED_NAMES = {1.0: "Full speed", 0.5: "Half speed", 0.25: "Quarter speed"}


class PlayScene(Scene):
    help_topic = "level"  # the first page, which is about the level being played

    def __init__(self, app: "App", session: Session) -> None:
        super().__init__(app)
        self.session = session
        self.silent = session.setup.level.section == "classroom"
        self.view = view_class(session.setup.level)(app, session)
        self.players = PlayerInput(app, session)
        self.hud = Hud(self)
        self.hint: int | None = None
        self.editing = False  # the keyboard works the side panel instead of the players
        self.result: Result | None = None
        self._run: Run | None = None
        self._ghost: Ghost | None = None
        self._events_seen = 0
        self._ended = False
        self._result_due = False
        self._was_exploring = False
        self._since_end = self._unpainted = self._played = self._settling = 0.0
        self._follow_run()

    @property
    def navigable(self) -> bool:
        return self.editing or bool(self.focus.control and self.focus.control.typed)

    @property
    def animating(self) -> bool:
        return not self.session.frozen or self._settling > 0 or self._result_due or self.view.needs_redraw

    def _follow_run(self) -> None:
        """Catch up with a retry, which the bench and the menus can also make."""
        session = self.session
        if session.run is self._run:
            return
        self._run, self._events_seen = session.run, len(session.run.events)
        self.result, self._ended, self._result_due = None, False, False
        self._since_end, self._settling = 0.0, _SETTLE_SECONDS
        best = session.attempts.best(session.setup) if self.view.shows_ghost else None
        self._ghost = Ghost(best) if best is not None and best is not session.run else None
        if session.roster.bots:
            session.bots = self.view.bots(session.sim, session.roster.bots)
        self.players.forget()
        self.view.reset()

    def update(self, seconds: float) -> None:
        self._follow_run()
        session, seconds = self.session, min(seconds, LONGEST_FRAME)
        self._unpainted = min(self._unpainted + seconds, LONGEST_FRAME)
        self._settling = self._settling - seconds if session.frozen else _SETTLE_SECONDS
        if not session.frozen:
            self._played = min(self._played + seconds * session.speed, LONGEST_FRAME)
        session.advance(seconds, self.view.before_step)
        self._follow_run()
        for event in session.run.events[self._events_seen :]:
            self.view.on_event(event)
        self._events_seen = len(session.run.events)
        if session.run.finished:
            self._after_the_end(seconds)

    def _after_the_end(self, seconds: float) -> None:
        session = self.session
        self._since_end += seconds
        if not self._ended:
            self._ended = True
            too_long = Result("Time is up", won=False, sentence="A run lasts at most 2 hours.")
            self.result = result = self.view.result() if session.sim.finished else too_long
            self._result_due = result is not None
            if result is not None:
                self.app.sound.play("win" if result.won else "lose")
                if result.won and session.pilot is None:
                    score = session.sim.time if result.score is None else result.score
                    session.attempts.note_win(session.run, score, [medal.rank for medal in result.medals])
        if self._result_due and self._since_end >= self.view.result_delay and self.app.scene is self:
            self.show_result()

    def paint(self, ui: Painter) -> None:
        self._follow_run()
        self.hud.paint(ui, self._paint_world)

    def _paint_world(self, ui: Painter, stage: Rect) -> None:
        ghost = self._ghost.at(self.session.sim.tick) if self._ghost and self.app.preferences.ghost else None
        frame: Frame[Any] = Frame(stage, self.session.blend, self._unpainted, self._played, self._since_end, ghost)
        self._unpainted = self._played = 0.0
        self.message_area = stage
        self.view.draw(ui, frame)

    def main_tools(self) -> list[Tool]:
        session = self.session
        if session.run.finished:
            label, act = ("Result", self.show_result) if self.result else ("Again", session.restart)
            run = Tool(label, pygame.K_SPACE, act)
        elif session.paused or (session.sim.waiting and session.pilot is None):
            run = Tool("Run", pygame.K_SPACE, session.resume, on=True)
        else:
            run = Tool("Pause", pygame.K_SPACE, session.pause)
        return [
            run,
            Tool("Inspect", pygame.K_RETURN, partial(self.open_bench, "forces")),
            Tool("Bench", pygame.K_TAB, partial(self.open_bench, "graphs")),
            Tool("Checkpoint", pygame.K_F5, self.save_checkpoint),
            Tool("Retry", pygame.K_BACKSPACE, self.retry),
            Tool("Menu", pygame.K_ESCAPE, self.open_menu),
        ]

    def level_tools(self) -> list[Tool]:
        session = self.session
        tools = [
            Tool(each.label, key, each.act, each.on)
            for each, key in zip(self.view.actions(), _ACTION_KEYS, strict=False)
        ]
        if session.sim.settings:
            tools.append(Tool(self.view.panel_title, pygame.K_F3, self.work_panel, self.view.panel_open))
        tools.append(Tool(_SPEED_NAMES[session.speed], pygame.K_F6, self.change_speed, session.speed != 1))
        if session.setup.level.hints:
            tools.append(Tool("Hint", pygame.K_F9, self.next_hint, self.hint is not None))
        if session.abandoned is not None:
            tools.append(Tool("Undo retry", pygame.K_F8, session.undo_retry))
        if session.sim.waiting and not session.run.finished:
            # Run starts the clock, so a pause before the start needs another way out.
            held = session.paused and not (self._was_exploring and self.app.scene is not self)
            label, act = ("Explore", partial(session.resume, False)) if held else ("Pause first", self.stay_paused)
            tools.append(Tool(label, pygame.K_F10, act))
        return tools

    def window_tools(self) -> list[Tool]:
        return [
            Tool("Export CSV", pygame.K_F2, self.export_csv),
            Tool("Picture", pygame.K_F12, self.app.save_picture),
            Tool("Full screen", pygame.K_F11, self.app.toggle_full_screen),
            Tool("Help", pygame.K_F1, self.app.open_help),
        ]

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
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            control = self.focus.control
            if control is None or not control.rect.collidepoint(event.pos):
                self.stop_editing()
        return self.players.handle(event, takes_presses=not self.navigable)

    def handle_pad(self, pad_input: PadInput) -> bool:
        return self.players.handle_pad(pad_input, takes_presses=not self.navigable)

    def on_covered(self) -> None:
        self._was_exploring = self.session.sim.waiting and not self.session.paused
        self.session.pause()
        self.session.release_keys()
        self.players.forget()

    def on_top(self) -> None:
        self._settling = _SETTLE_SECONDS
        self.players.notice_unplugged()
        # Run would start the clock, so a crew that was only exploring is not left paused by a look at the help.
        if self._was_exploring and self.session.sim.waiting:
            self.session.resume(start_clock=False)

    def stay_paused(self) -> None:
        self._was_exploring = False
        self.session.pause()

    def work_panel(self) -> None:
        """Open the side panel and give it the keyboard, or close it if it has the keyboard already."""
        if self.view.panel_open and (self.navigable or self.focus.pressing):
            self.close_panel()
        else:
            self.view.panel_open, self.editing = True, not self.focus.pressing
            self.session.release_keys()
            self.players.forget()

    def close_panel(self) -> None:
        self.stop_editing()
        self.view.panel_open = False

    def stop_editing(self) -> None:
        self.editing = False
        self.focus.move_to("")

    def open_bench(self, tab: str, tick: int | None = None) -> None:
        from scenes.bench.scene import BenchScene

        self.app.push(BenchScene(self.app, self.session, tab, tick))
        self.stay_paused()

    def leave(self) -> None:
        self.app.show(self.app.scenes[: self.app.scenes.index(self)])

    def open_menu(self) -> None:
        from scenes.play.menu import PlayMenu

        self.app.push(PlayMenu(self))

    def show_result(self) -> None:
        from scenes.play.result import ResultScene

        self._result_due = False
        if self.result is not None:
            self.app.push(ResultScene(self, self.result))

    def save_checkpoint(self) -> None:
        if self.session.save_checkpoint():
            self.app.sound.play("checkpoint")
            self.app.toast(f"Checkpoint saved at {self.session.clock_text}")
        else:
            self.app.toast("This run is over. To go back into it, use Retry from here on the bench.")

    def retry(self) -> None:
        self.app.sound.play("retry")
        self.session.retry()

    def export_csv(self) -> None:
        self.app.export(self.session.attempt.csv(self.app.preferences.dialect))

    def change_speed(self) -> None:
        self.session.speed = SPEEDS[(SPEEDS.index(self.session.speed) + 1) % len(SPEEDS)]

    def next_hint(self) -> None:
        following = 0 if self.hint is None else self.hint + 1
        self.hint = following if following < len(self.session.setup.level.hints) else None

    @property
    def can_show_me(self) -> bool:
        return type(self.session.sim).worked_plan is not Simulation.worked_plan

    def show_me(self) -> None:
        """Play the worked plan through ordinary commands."""
        session = self.session
        run = Run(session.setup.changed(session.sim.settings))
        pilot = run.sim.worked_pilot()
        session.switch_to(run)
        session.pilot = pilot
        return_to_play(self.app, session)


def play_level(app: "App", setup: Setup, roster: Roster | None = None) -> PlayScene:
    return PlayScene(app, Session(setup, app.keep(Attempts), roster=roster))


def watch(app: "App", recorded: Run) -> PlayScene:
    """A play scene that follows a finished run's tape, and then hands over."""
    session = Session(recorded.setup, app.keep(Attempts), run=Run(recorded.setup))  # watching is not an attempt
    scene = PlayScene(app, session)
    session.pilot, session.paused = TapePilot(recorded.tape), False
    session.attempt.exported_at = recorded.sim.tick

    def hand_over() -> None:
        if not session.run.finished:
            session.pilot = None
            session.release_keys()
            app.toast("The recording ends here. Run plays on from this moment.")

    session.alarm = Alarm(recorded.sim.tick, hand_over)
    return scene


def return_to_play(app: "App", session: Session) -> None:
    """Close whatever covers that session's play scene. If it has none, one takes the top scene's place."""
    for index, scene in enumerate(app.scenes):
        if isinstance(scene, PlayScene) and scene.session is session:
            if scene is not app.scene:
                app.show(app.scenes[: index + 1])
            return
    app.replace(PlayScene(app, session))
