"""A line in the side panel that runs the self-checks on opening, and again whenever the sliders come to rest."""

from functools import partial

from crewcart import catalog
from crewcart.bench.selfcheck import SelfChecks
from crewcart.core.translation import tr
from scenes.kit.scene import Context
from scenes.state.session import Session
from ui import theme
from ui.widgets.controls import Text
from ui.widgets.layout import Widget

_REST_FRAMES = 20


class CheckBadge:
    def __init__(self, context: Context, session: Session) -> None:
        self._context = context
        self._session = session
        self._settings = session.sim.settings
        self._checks: SelfChecks | None = None
        self._wait = 0
        self.busy = False  # the line last shown was not yet a verdict

    def widget(self) -> Widget:
        """Ask once a frame."""
        settings = self._session.sim.settings
        if settings is not self._settings and settings != self._settings:
            if self._checks:
                self._checks.stop()
            self._checks, self._wait = None, _REST_FRAMES
        self._settings, self._wait = settings, self._wait - 1
        if self._checks is None and self._wait < 0:
            self._checks = SelfChecks(partial(catalog.check_steps, self._session.setup.changed(settings)))
            self._context.start_job(self._checks.job)
        self.busy = self._checks is None or self._checks.running
        if self._checks is None or self.busy:
            return Text(tr("Checking these values…"), theme.SMALL, theme.MUTED, bold=True)
        return Text(self._checks.summary, theme.SMALL, theme.GREEN if self._checks.passed else theme.RED, bold=True)
