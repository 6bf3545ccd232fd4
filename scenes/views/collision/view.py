"""The collision lab in play: both carts, with the two forces and the energy drawn above them as they happen."""

from collections.abc import Iterable

from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.core.numbers import fixed
from crewcart.core.simulation import Event
from crewcart.core.translation import tr, tr_later
from crewcart.core.world import ticks_in
from crewcart.sims.cart.collision import CollisionLab
from crewcart.sims.cart.forces import SECOND_CART
from scenes.kit.scene import Context
from scenes.state.session import Alarm, Session
from scenes.views.cart.cart import draw_pale_cart
from scenes.views.collision.stage import draw_carts, draw_pushes, force_curves, shot_of
from scenes.views.lab.energy import energy_bars
from scenes.views.lab.stage import Shot
from scenes.views.view import Frame, Motion, News, View
from ui.painter import Painter

_WIDEST_GRAPH, _TALLEST_GRAPH = 520, 250


def _places(sim: CollisionLab) -> tuple[float, float]:
    return sim.state.left.x, sim.state.right.x


class CollisionView(View[CollisionLab]):
    extra_tabs = ("matched",)
    help_text = (
        tr_later(
            "Set the two masses, their velocities and the elasticity in the panel, then Run. Any change starts a new "
            "run."
        ),
        tr_later(
            "Cart 1 carries a soft buffer, so the collision is slow enough to watch. The graph draws the force on each "
            "cart, and the bars show where the kinetic energy goes."
        ),
        tr_later(
            "On the bench, drag across a force's graph. Its area is the impulse, which is that cart's change of "
            "momentum."
        ),
    )

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session)
        self.panel_open = True
        self._before = _places(self.sim)
        self._center: float | None = None

    def reset(self) -> None:
        sim, session = self.sim, self.session
        self._before, self._center = _places(sim), None
        if not sim.tick and not session.alarms:
            message = tr_later(
                "The trial's {seconds} s are up. Run carries on, and Bench shows the graphs.",
                seconds=sim.default_seconds,
            )
            session.alarms["trial"] = Alarm(ticks_in(sim.default_seconds), lambda: self.context.toast(tr(message)))

    def before_step(self) -> None:
        self._before = _places(self.sim)

    def draw(self, ui: Painter, frame: Frame[CollisionLab]) -> None:
        sim, stage, gap = self.sim, frame.stage, ui.px(8)
        left, right = (was + (now - was) * frame.blend for was, now in zip(self._before, _places(sim), strict=True))
        lower = Rect(stage.x, stage.centery, stage.width, stage.bottom - stage.centery)
        shot = shot_of(ui, lower, (left, right), self._center)
        self._center = shot.center
        carts = draw_carts(ui, ui.surface.get_rect(), sim, (left, right), shot)
        draw_pushes(ui, stage, sim, carts)
        room = frame.free.clip(stage).inflate(-2 * gap, -2 * gap)
        room.height = min(ui.px(_TALLEST_GRAPH), stage.centery - room.top)
        curves = force_curves("collision", self.session.run, height=50)
        if bars := energy_bars(sim, sim.metrics().get("kinetic_energy_before") or 0.0):
            shared = curves.size(ui, room.width // 2)[1] <= room.height  # with large text the graph does not fit
            size = bars.size(ui, room.width // 2 if shared else room.width)
            bars.draw(ui, Rect((0, 0), size).move_to(topright=room.topright))
            room.width = max(1, room.width - size[0] - gap)
        room.width = min(room.width, ui.px(_WIDEST_GRAPH))
        if curves.size(ui, room.width)[1] <= room.height:
            curves.draw(ui, room)

    def news(self) -> Iterable[News]:
        if self.sim.waiting:
            yield News("waiting", True, tr("The carts wait. Choose the settings, then Run."))
        elif self.sim.state.over_at is not None:
            values = self.sim.values()
            first, second = (fixed(values[key], signed=True) for key in self.sim.velocities)
            yield News(
                "over",
                True,
                tr("The collision is over. Cart 1: {first} m/s. Cart 2: {second} m/s.", first=first, second=second),
            )

    def tell(self, event: Event) -> str:
        return tr("The carts meet.") if event.kind == "contact" else ""

    def motion(self) -> Motion:
        """Cart 1's, on a scale that holds whatever the collision can give it."""
        fast = max(1.0, 2 * abs(self.sim.settings.number("v0_2")) + abs(self.sim.settings.number("v0")))
        return Motion(self.sim.values()[self.sim.velocities[0]], fast)

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: CollisionLab) -> None:
        left = sim.state.left.x
        right = left + 2 + sim.buffer_length
        at = rect.centerx, rect.bottom - rect.height // 5
        with ui.clipped(rect):
            shot = Shot((left + right) / 2, at, min(rect.height / 3.6, rect.width / 7.5))
            draw_carts(ui, rect, sim, (left, right), shot, labeled=False)

    @classmethod
    def draw_body(
        cls, ui: Painter, sim: CollisionLab, body: FreeBody, center: tuple[float, float], scale: float
    ) -> None:
        draw_pale_cart(ui, body, center, scale, second=body.key == SECOND_CART)
