"""The load lab in play: the camera follows the cart, and the settings panel is the only control."""

from collections.abc import Iterable

from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.core.numbers import fixed
from crewcart.core.simulation import Event
from crewcart.core.translation import in_a_row, sentences, tr, tr_later
from crewcart.core.world import GRAVITY, ticks_in
from crewcart.sims.freight.cargo import HOOK_HEIGHT
from crewcart.sims.freight.lab import LoadLab
from scenes.kit.scene import Context
from scenes.state.session import Alarm, Session
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.arrows import force_card
from scenes.views.cart.badges import Labels, badge, text_sizes
from scenes.views.cart.palette import palette_for
from scenes.views.cart.track import draw_ruler, ruler_height
from scenes.views.freight import poster
from scenes.views.freight.poses import Poses
from scenes.views.freight.reactions import Reactions
from scenes.views.freight.world import draw_movers, draw_still, draw_yard
from scenes.views.load.narration import item_news
from scenes.views.view import Frame, Motion, News, View
from ui import theme
from ui.painter import Painter

_SPAN = 12.0  # meters across the stage
_FAST = 12.0  # m/s
_LONGEST_ARROW = 130  # design pixels


class LoadView(View[LoadLab]):
    help_text = (
        tr_later(
            "Set the masses, the item's shape, the friction and the force in the panel, then Run. The run pauses when "
            "the trial's time is up, and Run carries on from there."
        ),
        tr_later(
            "Only friction speeds the item up. A box slides once the cart accelerates at more than μ·g, and tips at "
            "more than g·width/height. Inspect shows every force on the cart or on the item."
        ),
        tr_later("The force can change while the cart moves. Any other change starts a new run."),
    )

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session)
        self.panel_open = True

    def reset(self) -> None:
        sim = self.sim
        self.reactions = Reactions(sim.course, sim.state, self.context.sound)
        self._before = Poses.of(sim.state)
        if not sim.tick and sim.level.seconds and not self.session.alarms:
            message = tr_later(
                "The trial's {seconds} s are up. Run carries on, and Bench shows the graphs.", seconds=sim.level.seconds
            )
            self.session.alarms["trial"] = Alarm(ticks_in(sim.level.seconds), lambda: self.context.toast(tr(message)))

    def before_step(self) -> None:
        self._before = Poses.of(self.sim.state)

    def on_event(self, event: Event) -> None:
        self.reactions.on_event(event, self.sim.state)

    def draw(self, ui: Painter, frame: Frame[LoadLab]) -> None:
        sim, stage, reactions, frozen = self.sim, frame.stage, self.reactions, self.session.frozen
        reactions.calm = self.context.preferences.reduced_motion
        reactions.advance(sim.state, frame.seconds if frozen else frame.played, frozen=frozen)
        poses = self._before.toward(Poses.of(sim.state), frame.blend)
        rail = stage.bottom - ruler_height(ui)
        top = 2.5 + (HOOK_HEIGHT if sim.cargo.hangs else sim.cargo.height)
        scale = max(1.0, min(stage.width / _SPAN, (rail - stage.top) / top))
        canvas = WorldCanvas(ui, (stage.centerx - poses.cart.x * scale, rail), scale)
        draw_yard(canvas, sim.course, sim.state, rail, reactions.cast.clock, 0.0 if reactions.calm else poses.cart.x)
        ruler = Rect(stage.left, rail, stage.width, ruler_height(ui))
        draw_ruler(canvas, ruler, palette_for(ui, sim.course.backdrop))
        draw_movers(canvas, sim.course, sim.state, poses, reactions.cast)
        reactions.effects.draw(canvas)
        self._label(canvas, Rect(stage.topleft, (stage.width, max(1, rail - stage.top))), poses)

    def _label(self, canvas: WorldCanvas, room: Rect, poses: Poses) -> None:
        """The forces along the track on the item and on the cart, to one scale."""
        ui, sim = list(text_sizes(canvas.ui))[-1], self.sim
        labels = Labels(ui, room)
        for limit in self._limits():
            labels.place(badge(canvas.ui, limit, theme.GOLD), room.topleft)
        if not sim.tick:  # the forces would give the trial away, and take pymunk for the first frame
            labels.draw()
            return
        cart, item = sim.free_bodies()
        per_newton = _LONGEST_ARROW / max(1.0, *(abs(force.x) for force in (*cart.forces, *item.forces)))
        x, y, _ = poses.items[0]
        reach = max(sim.cargo.width, sim.cargo.height) / 2
        top = y + reach if sim.state.items[0].hook is None else poses.on_bed(0, HOOK_HEIGHT)[1]
        labels.taken.append(canvas.rect(x - reach, y - reach, x + reach, y + reach))
        labels.place(force_card(ui, item, per_newton).image, canvas.pixel(x, top + 0.2))
        labels.place(force_card(ui, cart, per_newton).image, canvas.pixel(*poses.on_bed(3.6, 0.2)))
        labels.draw()

    def _limits(self) -> list[str]:
        cargo = self.sim.cargo
        if cargo.round or cargo.hangs:
            return []
        return [
            tr("Slides above {limit} m/s²", limit=fixed(cargo.mu * GRAVITY)),
            tr("Tips above {limit} m/s²", limit=fixed(cargo.tips_above)),
        ]

    def describe(self) -> str:
        return sentences(item_news(self.sim).text, super().describe(), in_a_row(self._limits()))

    def news(self) -> Iterable[News]:
        return [item_news(self.sim)] if self.sim.tick else []

    def motion(self) -> Motion:
        return Motion(self.sim.state.cart.v, _FAST)

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: LoadLab) -> None:
        with ui.clipped(rect):
            origin = rect.centerx, rect.bottom - rect.height // 4
            draw_still(WorldCanvas(ui, origin, rect.width / _SPAN * 1.1), sim.course, sim.state)

    @classmethod
    def draw_body(cls, ui: Painter, sim: LoadLab, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        number = [each.key for each in sim.bodies].index(body.key)
        poster.draw_body(ui, sim.course, sim.state, number, center, scale)
