"""The side panel: a control for each setting, made from its declaration."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from crewcart.core.settings import Setting
from crewcart.core.simulation import Setup
from ui import standing
from ui.forms import setting_control
from ui.layout import Column, Flow, Panel, Widget, rule
from ui.memo import Memo, solid_part
from ui.painter import Painter
from ui.scroll import Scroll
from ui.widgets import Button, caption, switch

if TYPE_CHECKING:
    from scenes.play.scene import PlayScene


_PAD = (12, 10)
_BAR_ROOM = 20  # at least what a scroll bar takes from the content


class _Sheet(Panel):
    """A card whose content scrolls. Under opaque content no paper is painted."""

    def __init__(self, content: Widget) -> None:
        super().__init__(Scroll("panel", content), None, pad=_PAD)
        self.content = content

    def covers(self, ui: Painter, rect: Rect) -> list[Rect]:
        return [solid_part(ui, rect)]

    def draw(self, ui: Painter, rect: Rect) -> None:
        content = rect.inflate(-2 * ui.px(_PAD[0]), -2 * ui.px(_PAD[1]))
        content.width -= ui.px(_BAR_ROOM)
        opaque = self.content.covers(ui, content) == [content]
        for part in standing.gaps(rect, [content]) if opaque else (rect,):
            with ui.clipped(part):
                ui.panel(rect)
        super().draw(ui, rect)


class SettingsPanel:
    def __init__(self, scene: "PlayScene") -> None:
        self.scene = scene
        self._advanced = False

    def build(self, on_paper: bool) -> Widget:
        """With `on_paper`, the page's backdrop has the card already."""
        settings = self.scene.session.sim.settings
        controls = Memo("settings", (tuple(settings.items()), self._advanced), self._controls, fields=True, opaque=True)
        content = self.scene.view.panel(controls)
        return Panel(Scroll("panel", content), None, pad=_PAD) if on_paper else _Sheet(content)

    def _controls(self) -> Widget:
        session = self.scene.session
        declared = list(session.sim.settings.declared.values())
        shown = [setting for setting in declared if self._advanced or not setting.advanced]
        live, fixed = [s for s in shown if s.live], [s for s in shown if not s.live]
        buttons = Flow(
            Button("Reset", session.restart, small=True),
            Button("Defaults", self._defaults, small=True),
            Button("Close", self.scene.close_panel, small=True, id="close panel"),
            gap=6,
        )
        return Column(
            buttons,
            *map(self._control, live),
            rule() if live and fixed else None,
            caption("A change below starts a new run.") if fixed else None,
            *map(self._control, fixed),
            switch("Advanced", self._advanced, self._show_advanced) if any(s.advanced for s in declared) else None,
        )

    def _control(self, setting: Setting) -> Widget:
        session = self.scene.session
        value, change = session.sim.settings[setting.key], partial(session.change, setting.key)
        # Kept by itself, since a dragged slider changes only one.
        build = partial(setting_control, setting, value, change)
        return Memo(f"setting:{setting.key}", (setting, value), build, fields=True, opaque=True)

    def _defaults(self) -> None:
        session = self.scene.session
        crew = {key: value for key, value in session.sim.settings.items() if key == "crew"}
        session.restart(Setup.of(session.setup.kind, session.setup.level, crew))

    def _show_advanced(self, on: bool) -> None:
        self._advanced = on
