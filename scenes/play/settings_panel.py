"""The side panel: a control for each setting, made from its declaration."""

from functools import partial

from crewcart.core.settings import Setting
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr
from scenes.play.controls import PlayControls
from ui import theme
from ui.widgets.cache import Cached
from ui.widgets.controls import Button, caption, switch
from ui.widgets.forms import setting_control
from ui.widgets.layout import Column, Flow, Panel, Widget, rule
from ui.widgets.scroll import Scroll

_PAD = (12, 10)


class SettingsPanel:
    def __init__(self, scene: PlayControls) -> None:
        self.scene = scene
        self._advanced = False

    def build(self) -> Widget:
        settings = self.scene.session.sim.settings
        controls = Cached("settings", (tuple(settings.items()), self._advanced), self._controls, fields=True)
        content = self.scene.view.panel(controls)
        return Panel(Scroll("panel", content), theme.PAPER, pad=_PAD)

    def _controls(self) -> Widget:
        session = self.scene.session
        declared = list(session.sim.settings.declared.values())
        shown = [setting for setting in declared if self._advanced or not setting.advanced]
        live, fixed = [s for s in shown if s.live], [s for s in shown if not s.live]
        buttons = Flow(
            Button(tr("Reset"), session.restart, small=True, id="reset"),
            Button(tr("Defaults"), self._defaults, small=True, id="defaults"),
            Button(tr("Close"), self.scene.close_panel, small=True, id="close panel"),
            gap=6,
        )
        return Column(
            buttons,
            *map(self._control, live),
            rule() if live and fixed else None,
            caption(tr("A change below starts a new run.")) if fixed else None,
            *map(self._control, fixed),
            switch(tr("Advanced"), self._advanced, self._show_advanced, id="advanced")
            if any(s.advanced for s in declared)
            else None,
        )

    def _control(self, setting: Setting) -> Widget:
        session = self.scene.session
        value, change = session.sim.settings[setting.key], partial(session.change, setting.key)
        # Kept by itself, since a dragged slider changes only one.
        build = partial(setting_control, setting, value, change)
        return Cached(f"setting:{setting.key}", (setting, value), build, fields=True)

    def _defaults(self) -> None:
        session = self.scene.session
        crew = {key: value for key, value in session.sim.settings.items() if key == "crew"}
        session.restart(Setup.of(session.setup.kind, session.setup.level, crew))

    def _show_advanced(self, on: bool) -> None:
        self._advanced = on
