"""The lab in play: the camera follows one cart, and the settings panel is the only control."""

from collections.abc import Iterable, Sequence
from itertools import islice

from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.core.numbers import trimmed
from crewcart.core.simulation import Event
from crewcart.core.translation import sentences, tr, tr_later
from crewcart.core.world import ticks_in
from crewcart.sims.cart.lab import Lab
from scenes.kit.scene import Context
from scenes.state.session import Alarm, Session
from scenes.views.cart.cart import draw_pale_cart
from scenes.views.cart.track import ruler_height
from scenes.views.lab.energy import energy_bars, energy_reach
from scenes.views.lab.stage import TRAIL_TICKS, Shot, draw_forces, draw_scene, draw_trail
from scenes.views.view import Action, Frame, Motion, News, View
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button
from ui.widgets.layout import Column, Flow, Widget

_SPAN = 14.0  # meters across the stage
_SLACK = 3.5  # how far the cart gets from the middle before the camera follows
_USUAL_FORCE = 20.0
_FAST = 10.0  # m/s, for the highest pitch
_TRAIL_SAMPLES = 400


class LabView(View[Lab]):
    extra_tabs = ("matched",)
    help_text = (
        tr_later(
            "Set the mass, force, slope and friction in the panel, then Run. The run pauses when the trial's time is "
            "up, and Run carries on from there."
        ),
        tr_later(
            "The force can change while the cart moves. Any other change starts a new run. The cart leaves a dot on "
            "the track every quarter of a second."
        ),
        tr_later("The bars show where the applied force's work goes: into kinetic energy, height and heat."),
        tr_later(
            "For a whole investigation, with predictions, tables and fitted lines, open Classroom on the title screen."
        ),
    )

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session)
        self.panel_open = True
        self._before = self._center = 0.0
        self._last_force = self.sim.force
        self._energy_reach = 0.0

    def reset(self) -> None:
        sim, session = self.sim, self.session
        self._before = sim.state.cart.x
        self._center = self._before + _SLACK * (-1 if (sim.state.cart.v or sim.balance.net) < 0 else 1)
        self._energy_reach = energy_reach(session.setup, sim.default_seconds)
        if not sim.tick and sim.level.seconds and not session.alarms:
            message = tr_later(
                "The trial's {seconds} s are up. Run carries on, and Bench shows the graphs.", seconds=sim.level.seconds
            )
            session.alarms["trial"] = Alarm(ticks_in(sim.level.seconds), lambda: self.context.toast(tr(message)))

    def before_step(self) -> None:
        self._before = self.sim.state.cart.x

    def draw(self, ui: Painter, frame: Frame[Lab]) -> None:
        sim, stage = self.sim, frame.stage
        x = self._before + (sim.state.cart.x - self._before) * frame.blend
        scale = min(stage.width / _SPAN, max(stage.height, ui.px(200)) / 5)
        slack = _SLACK * (1 - abs(sim.surface.sin)) ** 3  # on a slope, the cart must not leave by the top or bottom
        self._center = min(max(self._center, x - slack), x + slack)
        ground = stage.bottom - ruler_height(ui) - (min(ui.px(60), stage.height // 6) if sim.surface.slope else 0)
        canvas, cart = draw_scene(ui, ui.surface.get_rect(), sim, x, Shot(self._center, (stage.centerx, ground), scale))
        recent = islice(reversed(self.session.run.log), _TRAIL_SAMPLES)
        trail = [sample.values[0] or 0.0 for sample in recent if ticks_in(sample.time) % TRAIL_TICKS == 0]
        draw_trail(canvas, sim, trail, theme.ORANGE)
        room = stage.copy()
        if bars := energy_bars(sim, self._energy_reach):
            free = frame.free.clip(stage).inflate(-ui.px(16), -ui.px(16))
            card = Rect(free.topleft, bars.size(ui, free.width))
            bars.draw(ui, card)
            room = Rect(stage.x, card.bottom, stage.width, stage.bottom - card.bottom)
        draw_forces(ui, room, sim, cart, _USUAL_FORCE)

    def describe(self) -> str:
        mass = (
            tr("The mass is a mystery.")
            if self.sim.mystery
            else tr("Mass {mass} kg.", mass=trimmed(self.sim.state.cart.mass, 2))
        )
        return sentences(super().describe(), mass)

    def news(self) -> Iterable[News]:
        if self.sim.waiting:
            yield News("waiting", True, tr("The cart waits. Choose the settings, then Run."))

    def tell(self, event: Event) -> str:
        if event.kind == "slip":
            return tr("The cart slips at {force} N.", force=trimmed(float(event.details["force"]), 2))
        return tr("The velocity reaches zero.") if event.kind == "stop" else ""

    def motion(self) -> Motion:
        return Motion(self.sim.values()[self.sim.sensed[1]], _FAST)

    def actions(self) -> Sequence[Action]:
        if not self.sim.settings.declaration("force").live:
            return ()
        return (
            Action(tr("Force off"), self._toggle_force, on=not self.sim.force),
            Action(tr("Reverse force"), lambda: self.session.change("force", -self.sim.force)),
        )

    def panel(self, settings: Widget) -> Widget:
        """Its actions are timed by hand, so they cannot wait in the pause menu."""
        buttons = [
            Button(action.label, action.act, primary=action.on, small=True, id=f"action:{index}")
            for index, action in enumerate(self.actions())
        ]
        return Column(Flow(*buttons, gap=6) if buttons else None, settings)

    def _toggle_force(self) -> None:
        force = self.sim.force
        self._last_force = force or self._last_force
        self.session.change("force", 0.0 if force else self._last_force)

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Lab) -> None:
        x = sim.state.cart.x
        shot = Shot(x - 1.5, (rect.centerx, rect.bottom - rect.height // 5), min(rect.height / 3.6, rect.width / 7.5))
        with ui.clipped(rect):
            canvas, _ = draw_scene(ui, rect, sim, x, shot, labeled=False)
            draw_trail(canvas, sim, [x - 4.9 + step**2 / 10 for step in range(8)], theme.ORANGE)

    @classmethod
    def draw_body(cls, ui: Painter, sim: Lab, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        draw_pale_cart(ui, body, center, scale)
