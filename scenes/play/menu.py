"""The menu that Esc opens in play."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from scenes.kit.dialog import Dialog, card
from scenes.kit.scene import Scene, Shortcuts
from scenes.play.buttons import Tool
from scenes.state.clock import clock_text
from ui import theme
from ui.input.keys import key_name
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption
from ui.widgets.layout import Column, Flow, Grid, Widget, rule
from ui.widgets.scroll import Scroll

if TYPE_CHECKING:
    from scenes.play.scene import PlayScene

_CHECKPOINTS_SHOWN = 6
_MENU_KEYS = (pygame.K_ESCAPE, pygame.K_SPACE, pygame.K_TAB, pygame.K_RETURN)


class PlayMenu(Scene):
    overlay = True

    def __init__(self, play: "PlayScene") -> None:
        super().__init__(play.app)
        self.play = play
        self.session = play.session
        self._was_running = not play.session.paused

    def back(self) -> None:
        self.app.pop()
        if self._was_running:
            self.session.resume(start_clock=False)

    def _closing(self, act: Callable[[], object]) -> Callable[[], None]:
        def close_and_act() -> None:
            self.app.pop()
            act()

        return close_and_act

    def _tools(self) -> list[Tool]:
        play = self.play
        tools = [*play.main_tools()[1:-1], *play.level_tools(), *play.window_tools()]
        stay = (pygame.K_F1, pygame.K_F2, pygame.K_F11)
        return [
            tool if tool.key in stay or not tool.act else tool._replace(act=self._closing(tool.act)) for tool in tools
        ]

    def shortcuts(self) -> Shortcuts:
        keys = {tool.key: tool.act for tool in self._tools() if tool.act and tool.key not in _MENU_KEYS}
        return keys | {pygame.K_SPACE: self._closing(self.session.resume)}

    def build(self, ui: Painter) -> Widget:
        level = self.session.setup.level
        main = Grid(
            Button("Back to play", self.back, key="Esc", primary=True),
            Button("Restart level", self._restart),
            Button("Show me", self.play.show_me) if self.play.can_show_me else None,
            Button("Runs and recordings", self._open_runs),
            Button("Preferences", self._open_preferences),
            Button("Leave level", self.play.leave),
            Button("Quit", self.app.ask_to_quit),
            narrowest=200,
            gap=8,
        )
        tools = [
            Button(
                tool.label,
                tool.act,
                key="" if tool.key in _MENU_KEYS else key_name(tool.key),
                small=True,
                id=str(tool.key),
            )
            for tool in self._tools()
        ]
        heading = Column(Text(level.title, theme.TITLE, bold=True), Text(level.goal, color=theme.MUTED), gap=2)
        return card(
            Scroll("menu", Column(heading, main, self._checkpoints(), rule(), Flow(*tools, gap=6), gap=12)), 700
        )

    def _checkpoints(self) -> Widget | None:
        session = self.session
        if not session.checkpoints:
            return None
        buttons = [Button("The start", self._closing(session.restart), small=True)]
        for index, run in list(enumerate(session.checkpoints))[-_CHECKPOINTS_SHOWN:]:
            retry = self._closing(partial(session.retry, run))
            buttons.append(Button(clock_text(run.sim.time), retry, small=True, id=f"checkpoint:{index}"))
        return Column(caption("Retry from a checkpoint"), Flow(*buttons, gap=6), gap=4)

    def _restart(self) -> None:
        session, app = self.session, self.app
        restart = partial(session.restart, session.setup.changed(session.sim.settings))
        app.pop()
        if not session.attempt.unexported:
            restart()
            return

        def export_and_restart() -> None:
            app.saver.save(*session.attempt.everything(app.preferences.dialect))
            restart()

        text = "This run has not been exported. A restart clears its checkpoints; it stays under Runs until you quit."
        title = "Export before you restart?"
        app.push(Dialog(app, title, text, {"Export and restart": export_and_restart, "Just restart": restart}))

    def _open_runs(self) -> None:
        from scenes.menus.runs import RunsScene

        self.app.push(RunsScene(self.app))

    def _open_preferences(self) -> None:
        from scenes.menus.preferences import PreferencesScene

        self.app.push(PreferencesScene(self.app))
