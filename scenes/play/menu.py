"""The pause menu, which Esc opens in play. It has a button for every function key."""

from collections.abc import Callable
from functools import partial

import pygame

from crewcart.core.translation import localized, tr
from scenes.kit import routes
from scenes.kit.dialog import card
from scenes.kit.scene import Scene, Shortcuts
from scenes.kit.tools import Tool
from scenes.play.controls import PlayControls
from scenes.state.clock import clock_text
from ui import theme
from ui.input.keys import key_name
from ui.painter import Painter
from ui.widgets.controls import Button, KeyCap, Pressable, Text, caption
from ui.widgets.layout import Canvas, Column, Flow, Grid, Panel, Row, Widget, rule
from ui.widgets.scroll import Scroll

_CHECKPOINTS_SHOWN = 6
_MENU_KEYS = (pygame.K_ESCAPE, pygame.K_SPACE, pygame.K_TAB, pygame.K_RETURN)
_STAYING_KEYS = (pygame.K_F1, pygame.K_F2, pygame.K_F6, pygame.K_F11)  # the menu stays open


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

    def _returning(self, act: Callable[[], object]) -> Callable[[], None]:
        """Play goes on, if it was going on, as though the key had been pressed there."""

        def return_and_act() -> None:
            by_pointer = self.focus.pressing
            self.back()
            act()
            if by_pointer:
                self.play.stop_editing()  # the keyboard stays with the players

        return return_and_act

    def _groups(self) -> dict[str, list[Tool]]:
        play = self.play

        def leaving(tools: list[Tool], leave: Callable[[Callable[[], object]], Callable[[], None]]) -> list[Tool]:
            return [t._replace(act=leave(t.act)) if t.act and t.key not in _STAYING_KEYS else t for t in tools]

        return {
            tr("This run"): leaving(play.main_tools()[1:-1], self._closing),
            tr("This level"): leaving(play.level_tools(), self._returning),
            tr("Files and window"): leaving(play.window_tools(), self._closing),
        }

    def _tools(self) -> list[Tool]:
        return [tool for tools in self._groups().values() for tool in tools]

    def shortcuts(self) -> Shortcuts:
        keys = {tool.key: tool.act for tool in self._tools() if tool.act and tool.key not in _MENU_KEYS}
        return keys | {pygame.K_SPACE: self._closing(self.session.resume)}

    def build(self, ui: Painter) -> Widget:
        level = self.session.setup.level
        main = Grid(
            Button(tr("Back to play"), self.back, key="Esc", primary=True, id="back to play"),
            Button(tr("Restart level"), self._restart, id="restart level"),
            Button(tr("Show me"), self.play.show_me, id="show me") if self.session.has_worked_plan else None,
            Button(tr("Change crew"), self._change_crew, id="change crew")
            if self.play.view.has_lobby(self.session.setup)
            else None,
            Button(tr("Runs and recordings"), partial(self.context.push, routes.Runs()), id="runs and recordings"),
            Button(tr("Preferences"), partial(self.context.push, routes.Preferences()), id="preferences"),
            Button(tr("Leave level"), self.play.leave, id="leave level"),
            Button(tr("Quit"), self.context.quit, id="quit") if self.context.can_quit else None,
            narrowest=200,
            gap=8,
        )
        groups = [Column(caption(name), *map(_button, tools), gap=4) for name, tools in self._groups().items()]
        heading = Column(Text(tr(level.title), theme.TITLE, bold=True), Text(tr(level.goal), color=theme.MUTED), gap=2)
        tools = Grid(*groups, narrowest=200, gap=8, most=3)
        return card(Scroll("menu", Column(heading, main, self._checkpoints(), rule(), tools, gap=12)), 700)

    def _checkpoints(self) -> Widget | None:
        session = self.session
        if not session.checkpoints:
            return None
        buttons = [Button(tr("The start"), self._closing(session.restart), small=True, id="the start")]
        for index, run in list(enumerate(session.checkpoints))[-_CHECKPOINTS_SHOWN:]:
            retry = self._closing(partial(session.retry, run))
            time = clock_text(run.sim.time)
            name = tr("Retry from checkpoint {number}, at {time}", number=index + 1, time=time)
            buttons.append(Button(time, retry, small=True, id=f"checkpoint:{index}", name=name))
        return Column(caption(tr("Retry from a checkpoint")), Flow(*buttons, gap=6), gap=4)

    def _change_crew(self) -> None:
        """The level starts again from its lobby, with the present crew seated."""
        session, context = self.session, self.context
        context.workspace.last_crew = session.roster.seats
        context.back()
        context.replace(routes.StartLevel(session.setup.changed(session.sim.settings)))

    def _restart(self) -> None:
        session, context = self.session, self.context
        context.back()
        session.restart(session.setup.changed(session.sim.settings))


def _button(tool: Tool) -> Widget:
    """Tab and Enter work the menu itself, so they are not shown."""
    key = key_name(tool.key)
    label = Text(f"{localized(tool.label)} ✓" if tool.on else tool.label, theme.SMALL, bold=True)
    cap = Canvas(lambda ui, rect: None, 0, 24, with_text=True) if tool.key in _MENU_KEYS else KeyCap(key)
    face = Panel(Row(label.grow(), cap), theme.GOLD if tool.on else theme.PANEL, pad=(10, 3), radius=10)
    return Pressable(f"tool:{key}", face, tool.act, name=tool.label, value=tool.on, shortcut=key)
