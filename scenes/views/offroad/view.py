"""The off-road scene's view."""

from collections.abc import Iterable
from math import cos, degrees, sin

from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.core.numbers import fixed, trimmed
from crewcart.core.settings import Settings
from crewcart.core.simulation import Event, Setup
from crewcart.core.translation import sentences, tr, tr_in, tr_later
from crewcart.core.world import ticks_in
from crewcart.sims.offroad import aftermath
from crewcart.sims.offroad.aftermath import Aftermath
from crewcart.sims.offroad.settings import SETTINGS
from crewcart.sims.offroad.simulation import OVERSHOT, STUCK, SUMMIT, TIPPED, Offroad
from crewcart.sims.offroad.truck import Balance, Truck, axle_loads
from scenes.kit.scene import Context
from scenes.state.session import Session
from scenes.views.canvas import WorldCanvas
from scenes.views.check_badge import CheckBadge
from scenes.views.gauges import Tags, prompt
from scenes.views.hints import hint_bubble
from scenes.views.offroad import instruments, narration
from scenes.views.offroad.land import Land
from scenes.views.offroad.picture import Pose, Scenery, paint_forces, paint_posed, paint_scene, paint_spray
from scenes.views.offroad.trace import every
from scenes.views.offroad.truck import WHEEL_RADIUS, cg_place, paint_cg, paint_truck, size_of
from scenes.views.view import Action, Frame, Hint, Medal, Motion, News, Pad, PadKey, Result, View
from ui import theme
from ui.draw import sprites
from ui.painter import Painter, Style
from ui.widgets.controls import caption
from ui.widgets.layout import Column, Flow, Widget
from ui.widgets.reading import as_sentence

_PALE = 0.62
_SPIN = 16.0  # rad/s that a spinning wheel is drawn ahead of the ground


class OffroadView(View[Offroad]):
    result_delay = 3.2
    help_text = (
        tr_later(
            "Cruise control holds the target speed until you touch a pedal. Right is full throttle and left is the "
            "brake. Up and down set the throttle finely, and it stays where you leave it. The grip key goes back to "
            "cruise."
        ),
        tr_later("Tires pull hardest just under a traction use of 1. Above it they spin, and give a tenth less."),
        tr_later("Speeding up moves load to the rear axle, and braking moves it to the front."),
        tr_later(
            "When a run ends, a pale truck keeps the forces of that instant. The slide or fall is only a picture."
        ),
        tr_later(
            "In a summit challenge, choose the drive, the weight's place and the run-up, go, and stop between the "
            "flags."
        ),
    )

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session)
        self.panel_open = True
        self._arrows = True
        self._width: tuple[Style | None, int] = (None, 0)  # of the instruments, as measured in that style
        self._land = Land()
        self._badge = CheckBadge(context, session)
        self._roomy = True  # the instruments fit on the stage; otherwise they go into the side panel

    def reset(self) -> None:
        self._graph = instruments.TractionGraph(self.session.run, short=self.sim.course is not None)
        self._after: Aftermath | None = None
        self._clock = 0.0
        self.panel_open |= self.sim.waiting
        self._slipped = [0.0, 0.0]  # how far each wheel has turned beyond rolling
        self.before_step()

    def before_step(self) -> None:
        self._before = self.sim.state.x

    def on_event(self, event: Event) -> None:
        if event.kind in (TIPPED, STUCK):
            self.context.sound.play("warning")

    @property
    def needs_redraw(self) -> bool:
        ending = self.sim.finished and (self._after is None or self._after.seconds < aftermath.SECONDS - 0.1)
        return ending or (self.panel_open and self._badge.busy)

    def _pose(self, sim: Offroad, forces: Balance, x: float, passed: float, tip: float = 0.0) -> Pose:
        """Turns the wheels and plays the engine for the `passed` seconds."""
        self._clock += passed
        radius = WHEEL_RADIUS * size_of(sim.truck)
        for wheel, undriven in enumerate(("rwd", "fwd")):
            if forces.slipping and (forces.brake or sim.truck.drive != undriven):
                self._slipped[wheel] += passed * (_SPIN if forces.spinning else -sim.state.v / radius)
        turns = (x / radius + self._slipped[0], x / radius + self._slipped[1])
        if passed and not tip:
            self._hum(sim, forces)
        return Pose(x, sim.state.across, turns, tip, bool(forces.brake), forces.slipping or bool(tip))

    def _hum(self, sim: Offroad, forces: Balance) -> None:
        effort = min(1.0, max(0.0, forces.drive) / sim.truck.weight * 1.5)
        hertz = 42 + 3 * min(abs(sim.state.v), 25) + 45 * forces.spinning
        self.context.sound.hum("engine", "engine", hertz, 0.12 + 0.25 * effort)
        self.context.sound.hum("tires", "skid", 420, 0.25 * forces.slipping)

    def draw(self, ui: Painter, frame: Frame[Offroad]) -> None:
        stage, room = frame.stage, frame.stage.copy()
        self._roomy = room.width >= ui.em(640) and room.height >= ui.em(420)
        if self._width[0] != ui.style:
            self._width = ui.style, instruments.width(ui, self.sim)
        width = self._width[1]
        if self._roomy:
            room.width -= width + ui.em(8)
            room.right = stage.right
        cards = Column(*self._cards(frame.clear_view), gap=6)
        column = Rect(frame.free.topleft, (width, cards.size(ui, width)[1]))
        tags = Tags(ui, frame.free if frame.clear_view else room.clip(frame.free))
        tags.taken.append(column)
        self._draw_picture(ui, room, tags, frame)
        cards.draw(ui, column)
        self._land.prepare()

    def _cards(self, clear_view: bool) -> list[Widget | None]:
        """Under way, only the hill that lies ahead."""
        if not self._roomy:
            return []
        return [self._profile()] if clear_view else [*self._instruments(), self._prompt()]

    def _draw_picture(self, ui: Painter, room: Rect, tags: Tags, frame: Frame[Offroad]) -> None:
        sim, forces, size = self.sim, self.sim.balance(), size_of(self.sim.truck)
        if sim.finished:
            pose = Pose(sim.state.x, sim.state.across, braking=bool(forces.brake), alarmed=sim.outcome != SUMMIT)
        else:
            along = self._before + (sim.state.x - self._before) * frame.blend
            pose = self._pose(sim, forces, along, frame.played * (not sim.waiting))
        tall = max(7.0 * size, 2.4 * sim.truck.cg_height + 2 * size) * (1.3 if sim.course else 1)
        scale = sprites.zoom_step(max(ui.px(12), min(room.height / tall, room.width / (10.5 * size))))
        rise = 0.7 * size * scale
        x = min(room.centerx, room.left + 5.2 * size * scale) if sim.course else room.centerx
        origin = (x + rise * sin(forces.slope), room.centery + rise * cos(forces.slope))
        scenery = paint_scene(ui, ui.surface.get_rect(), self._land, sim, pose, origin, scale)
        plays_on = sim.finished and sim.outcome != SUMMIT
        body = paint_posed(scenery, sim.truck, pose, _PALE * plays_on)
        if plays_on:
            self._draw_aftermath(scenery, frame.since_end)
        elif not sim.waiting:
            self._spray(body, sim, forces)
        if status := self._status(forces):
            tags.put(status[0], tags.room.midtop, status[1], "midtop")
        if self._arrows:
            paint_forces(ui, tags, body, sim.truck, forces)
        paint_cg(body, sim.truck, max(3.0, min(ui.px(7), scale * size / 8)))
        bubbles = Flow(*(hint_bubble(seat, hints) for seat, hints in frame.hints.items()), gap=4, align="center")
        tags.put_widget(bubbles, (origin[0], origin[1] - 3.4 * size * scale), "midbottom")
        self._label_ground(tags, scenery, sim)

    def _draw_aftermath(self, scenery: Scenery, seconds: float) -> None:
        """The truck slides or falls away from a pale copy, which keeps the last instant's arrows and numbers."""
        self._after = after = self._after or Aftermath(self.sim)
        began = after.seconds
        after.run_to(seconds)
        x = after.sim.state.x
        pose = self._pose(after.sim, after.forces, x, after.seconds - began, after.tip)
        if scenery.trace.start < x < scenery.trace.end:
            body = paint_posed(scenery, self.sim.truck, pose)
            if not after.tip:
                self._spray(body, after.sim, after.forces)

    def _spray(self, body: WorldCanvas, sim: Offroad, forces: Balance) -> None:
        if forces.slipping and (forces.spinning or sim.state.v):
            paint_spray(body, sim, forces, 0.0 if self.context.preferences.reduced_motion else self._clock)

    def _label_ground(self, tags: Tags, scenery: Scenery, sim: Offroad) -> None:
        room, reach = tags.room, tags.room.width / scenery.world.scale
        if sim.course is not None and not self.sim.finished:
            to_go = sim.course.summit[0] - sim.state.x
            left = sim.course.summit[1] - sim.state.x
            if to_go > 0:
                text = tr("Summit {distance} m →", distance=fixed(to_go, 0))
            else:
                text = tr("Stop within {distance} m", distance=fixed(left, 0))
            tags.put(text, room.topright, theme.GOLD, "topright", theme.INK)
        for index in every(10, sim.state.x - reach, sim.state.x + reach):
            at = scenery.world.moved(*scenery.trace.at(10 * index)).at(0, 0.85)
            clear = abs(10 * index - sim.state.x) > 1.9 * sim.truck.wheelbase
            if clear and room.inflate(-tags.ui.em(60), -tags.ui.em(50)).collidepoint(at):
                tags.put(f"{10 * index} m", at, theme.PAPER, "midbottom", theme.INK)

    def _status(self, forces: Balance) -> tuple[str, theme.Color] | None:
        sim = self.sim
        if sim.finished:
            return self._title(), theme.GREEN if sim.outcome == SUMMIT else theme.RED
        if sim.waiting:
            return tr("Choose, then Go"), theme.INK
        if forces.slipping:
            return tr("Wheels spinning") if forces.spinning else tr("Wheels skidding"), theme.RED
        return (tr("At full power"), theme.ORANGE) if forces.power_limited else None

    def _profile(self) -> Widget | None:
        return instruments.profile(self.sim.course, self.sim.state.x) if self.sim.course else None

    def _instruments(self) -> list[Widget | None]:
        return [self._profile(), self._graph.widget(), instruments.readings(self.sim)]

    def _prompt(self) -> Widget | None:
        return None if self.sim.course else prompt(self.sim, self._ending())

    def _ending(self) -> str:
        """Why an open scene's run is over. A challenge has its result card for that."""
        return self._verdict().sentence if self.sim.finished and not self.sim.course else ""

    def panel(self, settings: Widget) -> Widget:
        sim, given = self.sim, None
        if sim.course:
            truck, surface = sim.truck, tr(sim.settings.text("surface"))
            given = caption(
                tr(
                    "Ground: {surface}, with μ = {mu}. The wheelbase is {wheelbase} m, and the center of "
                    "gravity is {height} m up. Gold takes a top speed of {speed} m/s or less.",
                    surface=surface,
                    mu=trimmed(truck.friction),
                    wheelbase=trimmed(truck.wheelbase),
                    height=trimmed(truck.cg_height),
                    speed=trimmed(sim.course.stars[0]),
                )
            )
        badge = None if sim.course else self._badge.widget()
        if self._roomy:
            return Column(badge, settings, given)
        below = caption(tr("Scroll down for the readings."))
        return Column(badge, below, self._prompt() if sim.finished else None, settings, given, *self._instruments())

    def actions(self) -> list[Action]:
        return [Action(tr("Arrows"), self._toggle_arrows, self._arrows)]

    def _toggle_arrows(self) -> None:
        self._arrows = not self._arrows

    def pad(self, seat: int) -> Pad:
        sim, pedals = self.sim, self.sim.state.pedals
        if pedals.cruising:
            status = tr("Cruise at {speed} m/s", speed=trimmed(sim.settings.number("speed")))
        else:
            status = (
                tr("Braking") if pedals.brake else tr("Throttle {percent}%", percent=fixed(100 * pedals.throttle, 0))
            )
        keys = {
            "left": PadKey(tr_in("action", "Brake")),
            "down": PadKey(tr_in("throttle", "Less")),
            "right": PadKey(tr("Floor it")),
            "up": PadKey(tr_in("throttle", "More")),
        }
        return Pad(
            status,
            {
                **keys,
                "grip": PadKey(
                    tr_in("start moving", "Go") if sim.waiting else tr_in("cruise control", "Cruise"), pedals.cruising
                ),
            },
        )

    def hints(self, seat: int) -> list[Hint]:
        return (
            []
            if self.sim.state.pedals.cruising or self.sim.waiting
            else [Hint("cruise", "grip", tr_in("cruise control", "Cruise"))]
        )

    @property
    def glanced(self) -> tuple[str, ...]:
        return "v", "traction_use"

    def describe(self) -> str:
        status = self._status(self.sim.balance())
        state = as_sentence(status[0]) if status else ""
        return sentences(super().describe(), state, narration.way_ahead(self.sim))

    def news(self) -> Iterable[News]:
        return narration.news(self.sim, self.session.roster.labels(1, self.context.keyboard), self._ending())

    def motion(self) -> Motion:
        return narration.motion(self.sim)

    def _title(self) -> str:
        return {SUMMIT: tr("On the summit"), STUCK: tr("Stuck"), OVERSHOT: tr("Over the edge")}.get(
            self.sim.outcome, tr("Tipped over")
        )

    def result(self) -> Result | None:
        """Only a challenge gets a card. In the open scene it would cover the slide, and take the sliders away."""
        return self._verdict() if self.sim.course else None

    def _verdict(self) -> Result:
        sim, metrics = self.sim, self.sim.metrics()
        slope, medals = degrees(sim.balance().slope), []
        tick, graphed = sim.tick, "traction_use"
        if sim.outcome == SUMMIT and sim.course is not None:
            rank, graphed = int(metrics["stars"] or 0), "v"
            better = (
                tr("{speed} m/s or less for the next", speed=trimmed(sim.course.stars[2 - rank]))
                if 0 < rank < 3
                else ""
            )
            better = better if rank else tr("The truck was changed under way. Choose before the start.")
            medals = [
                Medal(tr("Run-up"), rank, tr("Top speed {speed} m/s", speed=fixed(sim.state.top_speed, 1)), better)
            ]
            sentence = tr("You climbed {height} m and stopped between the flags.", height=fixed(sim.state.height, 1))
        elif sim.outcome == STUCK:
            slips = [event.time for event in self.session.run.events if event.kind == "slip"]
            tick = ticks_in(slips[-1]) if slips else tick
            sentence = tr(
                "The slope is {slope}°. This truck climbs {best}° at best, and only {spinning}° with its wheels "
                "spinning.",
                slope=fixed(slope, 1),
                best=fixed(metrics["max_climb_deg"] or 0, 1),
                spinning=fixed(metrics["spinning_climb_deg"] or 0, 1),
            )
        elif sim.outcome == OVERSHOT:
            graphed = "v"
            sentence = tr(
                "You passed the red flag at {speed} m/s. Brake sooner, or arrive slower.", speed=fixed(sim.state.v, 1)
            )
        else:
            graphed = "normal_rear" if sim.balance().loads.front else "normal_front"
            sentence = _why_it_tipped(sim)
        won = sim.outcome == SUMMIT
        decisive = None if won else tick
        return Result(self._title(), won, sentence, medals, (), graphed, decisive, sim.state.top_speed)

    @classmethod
    def has_lobby(cls, setup: Setup) -> bool:
        return setup.level.section != "scene"

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Offroad) -> None:
        climbs = sim.course.climbs if sim.course else ()
        steepest = max(climbs, key=lambda climb: climb.angle, default=None)
        x = (steepest.start + steepest.end) / 2 if steepest else 4.0
        scale = min(rect.height / 5.2, rect.width / 7) / size_of(sim.truck)
        with ui.clipped(rect):
            origin = (rect.centerx + scale / 2, rect.top + rect.height * 0.7)
            paint_posed(paint_scene(ui, rect, Land(), sim, Pose(x, x), origin, scale), sim.truck, Pose(x, x))

    @classmethod
    def portrait(cls, ui: Painter, rect: Rect, seat: int) -> None:
        scale = min(rect.width / 5, rect.height / 2.6)
        truck = Truck.of(Settings(SETTINGS))
        paint_truck(WorldCanvas(ui, (rect.centerx, rect.centery + 1.2 * scale), scale), truck, seat=seat)

    @classmethod
    def draw_body(cls, ui: Painter, sim: Offroad, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        x, y = cg_place(sim.truck)
        ground = WorldCanvas(ui, center, scale, body.angle, pale=0.72).moved(-x, -y)
        ground.line(theme.INK, (-body.size, 0), (body.size, 0), 2 / scale)
        paint_truck(ground, sim.truck)


def _why_it_tipped(sim: Offroad) -> str:
    forces = sim.balance()
    slope, size = fixed(abs(degrees(forces.slope)), 1), fixed(abs(forces.net) / sim.truck.weight)
    could_stand = min(axle_loads(sim.truck, forces.slope)) > 0
    if forces.loads.front:
        advice = tr("Move the center of gravity toward the rear, or lower it.")
        if could_stand:
            cause = tr("Slowing at {size} g on {slope}°, the rear load reached zero.", size=size, slope=slope)
        else:
            cause = tr("On {slope}° the rear load reached zero.", slope=slope)
    else:
        advice = tr("Move the center of gravity toward the front, or lower it.")
        if could_stand:
            cause = tr("Speeding up at {size} g on {slope}°, the front load reached zero.", size=size, slope=slope)
        else:
            cause = tr("On {slope}° the front load reached zero.", slope=slope)
    return sentences(cause, advice)
