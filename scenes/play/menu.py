"""The menu that Esc opens in play."""

from collections.abc import Callable
from functools import partial

import pygame

from scenes.kit import routes
from scenes.kit.dialog import Dialog, card
from scenes.kit.scene import Scene, Shortcuts
from scenes.kit.tools import Tool
from scenes.play.controls import PlayControls
from scenes.state.clock import clock_text
from ui import theme
from ui.input.keys import key_name
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption
from ui.widgets.layout import Column, Flow, Grid, Widget, rule
from ui.widgets.scroll import Scroll

_CHECKPOINTS_SHOWN = 6
_MENU_KEYS = (pygame.K_ESCAPE, pygame.K_SPACE, pygame.K_TAB, pygame.K_RETURN)


class PlayMenu(Scene):
    overlay = True

    def __init__(self, play: PlayControls) -> None:
        super().__init__(play.context)
        self.play = play
        self.session = play.session
        self._was_running = not play.session.paused

    def back(self) -> None:
        self.context.back()
        if self._was_running:
            self.session.resume(start_clock=False)

    def _closing(self, act: Callable[[], object]) -> Callable[[], None]:
        def close_and_act() -> None:
            self.context.back()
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
            Button("Back to play", self.back, key="Esc", primary=True, id="back to play"),
            Button("Restart level", self._restart, id="restart level"),
            Button("Show me", self.play.show_me, id="show me") if self.session.has_worked_plan else None,
            Button("Runs and recordings", partial(self.context.push, routes.Runs()), id="runs and recordings"),
            Button("Preferences", partial(self.context.push, routes.Preferences()), id="preferences"),
            Button("Leave level", self.play.leave, id="leave level"),
            Button("Quit", self.context.quit, id="quit"),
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
        buttons = [Button("The start", self._closing(session.restart), small=True, id="the start")]
        for index, run in list(enumerate(session.checkpoints))[-_CHECKPOINTS_SHOWN:]:
            retry = self._closing(partial(session.retry, run))
            buttons.append(Button(clock_text(run.sim.time), retry, small=True, id=f"checkpoint:{index}"))
        return Column(caption("Retry from a checkpoint"), Flow(*buttons, gap=6), gap=4)

    def _restart(self) -> None:
        session, context = self.session, self.context
        restart = partial(session.restart, session.setup.changed(session.sim.settings))
        context.back()
        if not session.attempt.unexported:
            restart()
            return

        def export_and_restart() -> None:
            context.export(*session.attempt.everything(context.preferences.dialect))
            restart()

        text = "This run has not been exported. A restart clears its checkpoints; it stays under Runs until you quit."
        title = "Export before you restart?"
        context.show(Dialog(context, title, text, {"Export and restart": export_and_restart, "Just restart": restart}))
