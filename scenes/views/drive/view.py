"""The proving ground in play."""

import math
from collections.abc import Iterable, Mapping, Sequence

from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.core.numbers import trimmed
from crewcart.core.simulation import Event, Setup
from crewcart.core.translation import sentences, tr, tr_in, tr_later
from crewcart.core.world import ticks_in
from crewcart.sims.drive.pedals import can_reset
from crewcart.sims.drive.presets import PRESETS
from crewcart.sims.drive.rules import CONE_PENALTY, multiplier
from crewcart.sims.drive.simulation import COUNTDOWN_TICKS, Drive
from crewcart.sims.drive.spec import RPM
from crewcart.sims.drive.state import Entrant
from crewcart.sims.drive.track import Point
from scenes.kit.scene import Context
from scenes.state.clock import clock_text
from scenes.state.session import Session
from scenes.views.drive import narration, pictures, signs, standard_tests
from scenes.views.drive.cars import Pose, cone_image, draw_car, draw_ghost
from scenes.views.drive.chase import LEVELS, Chase, followed
from scenes.views.drive.dashboard import dashboard
from scenes.views.drive.effects import Effects, sliding
from scenes.views.drive.garage import Garage
from scenes.views.drive.ghosts import Ghosts
from scenes.views.drive.ground import Ground
from scenes.views.drive.results import result_of
from scenes.views.drive.scenery import scenery_of
from scenes.views.drive.tire_tab import TireTab
from scenes.views.drive.words import PLACES, whole
from scenes.views.gauges import Tags
from scenes.views.hints import hint_bubble
from scenes.views.view import Action, Frame, Hint, Motion, News, Pad, PadKey, Result, View, ViewTab
from ui import theme
from ui.draw import sprites
from ui.painter import Painter
from ui.widgets.layout import Aligned, Sized, Widget

_LOOK_AHEAD = 0.85  # seconds
_SHOWS_ALL = 4  # the zoom level from which a map would add nothing
_PLOT_SIZE = (330, 230)
_GO_TICKS = ticks_in(0.7)
_MISHAPS = {
    "stall": tr_later("Stalled"),
    "rollover": tr_later("Rolled over"),
    "tilt_limit": tr_later("Tilt limit"),
    "penalty": tr_later("Throttle cut"),
}


class DriveView(View[Drive]):
    panel_title = tr_later("Garage")
    help_text = (
        tr_later(
            "Up is the throttle, down the brake, and left and right steer the car as its driver sees it. Keep holding "
            "down at a stop to back up. A gamepad's stick and triggers give part throttle and part lock."
        ),
        tr_later(
            "The grip key, Skid, is the handbrake. Hold it when stopped or overturned to reset. With the manual "
            "gearbox, tap it to change gear: up while on the throttle, and down while off it."
        ),
        tr_later(
            "A gold word on the dashboard shows an aid or a rule at work: ABS, Traction, Steer aid (the driver "
            "countersteers in a slide) or Penalty (on the circuit, a barrier shuts the throttle for 1.2 s)."
        ),
        tr_later(
            "The garage has presets, the four courses and every part of the car. The bench's Tires tab shows each "
            "tire's force, load and spring at any moment."
        ),
        tr_later(
            "In the skidpad and step steer tests, a test driver does the fine steering and holds the speed. The "
            "bench's Test tab has each test's plot and its method."
        ),
        tr_later(
            "The pale car is a ghost: your best run with these settings, or until there is one, the best lap so far."
        ),
    )

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session)
        self._garage = Garage(session)
        self._chase = Chase()
        self._ghosts = Ghosts()
        self._arrows = False
        self._has_room_for_plot = False
        self.reset()

    def reset(self) -> None:
        self._lay_ground()
        self._before = [Pose.of(entrant.car) for entrant in self.sim.state.entrants]
        self._ghosts.begin(self.session.run, self.session.attempts.best(self.session.setup))
        self._count: int | None = None
        self._chase.cut()

    def _lay_ground(self) -> None:
        self._boosts = self.sim.settings.number("boost") > 0
        self._ground = Ground(scenery_of(self.sim.course, boosts=self._boosts))
        self._effects = Effects(self._ground, self.context.preferences.reduced_motion)

    def on_new_best(self) -> None:
        self._ghosts.race(self.session.run, self.session.attempts.best(self.session.setup))

    def before_step(self) -> None:
        sim = self.sim
        self._before = [Pose.of(entrant.car) for entrant in sim.state.entrants]
        self._ghosts.note(sim, self._before)

    def on_event(self, event: Event) -> None:
        sim, play, effects = self.sim, self.context.sound.play, self._effects
        seat = int(event.details["player"])
        entrant = sim.state.entrants[seat - 1]
        if event.kind == "lap" and sim.course.name == "circuit":
            self._on_lap(entrant, float(event.details["seconds"]))
        elif event.kind == "finish":
            place = PLACES[sim.rules.place(entrant, sim.state.entrants)]
            effects.say(seat, place if sim.players > 1 else tr("Finished"), theme.GREEN)
            effects.burst(entrant.car.x, entrant.car.y, theme.GOLD, 16)
        elif event.kind == "impact":
            play("impact", 0.3 + float(event.details["speed_change"]) / 10)
            effects.burst(entrant.car.x, entrant.car.y, theme.GOLD, 8)
        elif event.kind == "drift":
            play("join", 0.7)
            effects.say(seat, f"+{event.details['points']}", theme.GREEN)
        elif event.kind == "drift_lost":
            play("off")
            effects.say(seat, tr("Lost {points}", points=event.details["points"]), theme.RED)
        elif event.kind == "cone":
            play("land")
            if sim.course.name == "split" and entrant.progress.finish is None:
                effects.say(seat, tr("Cone: +{seconds} s", seconds=trimmed(CONE_PENALTY)), theme.RED)
        elif event.kind in _MISHAPS:
            play("lever")
            effects.say(seat, _MISHAPS[event.kind], theme.RED)
        elif event.kind in ("boost", "reset"):
            play("boost" if event.kind == "boost" else "retry")

    def _on_lap(self, entrant: Entrant, seconds: float) -> None:
        best = seconds <= min(lap for other in self.sim.state.entrants for lap in other.progress.laps) + 1e-6
        self._ghosts.end_lap(entrant.seat, seconds, best)
        self.context.sound.play("checkpoint" if best else "gate")
        words = tr("Best lap {time}", time=clock_text(seconds)) if best else clock_text(seconds)
        self._effects.say(entrant.seat, words, theme.GREEN if best else theme.INK)

    def draw(self, ui: Painter, frame: Frame[Drive]) -> None:
        self._draw_course(ui, frame)
        if not self.session.frozen:
            self._sound_engines()

    def _draw_course(self, ui: Painter, frame: Frame[Drive]) -> None:
        sim, stage, free = self.sim, frame.stage, frame.free
        entrants = sim.state.entrants
        if self._boosts != (sim.settings.number("boost") > 0):
            self._lay_ground()
        poses = [old.toward(Pose.of(new.car), frame.blend) for old, new in zip(self._before, entrants, strict=True)]
        cars = list(zip(entrants, poses, strict=True))
        if frame.played and not sim.waiting:
            self._effects.advance(frame.played, sim.spec, cars)
        self._has_room_for_plot = stage.width > 2.4 * ui.em(_PLOT_SIZE[0]) and stage.height > ui.em(_PLOT_SIZE[1])
        origin, scale = self._draw_ground(ui, frame, poses)

        def pixel(x: float, y: float) -> Point:
            return origin[0] + x * scale, origin[1] - y * scale

        window, size = ui.surface.get_rect().inflate(10 * scale, 10 * scale), max(3, round(0.9 * scale))
        for cone in sim.state.cones:
            if window.collidepoint(at := pixel(cone.x, cone.y)):
                image = cone_image(size, int((cone.x + cone.y) * 3) % 12 * 30 if cone.hit else None)
                ui.surface.blit(image, (at[0] - image.width / 2, at[1] - image.height / 2))
        ghost = self._ghosts.pose(sim, frame.blend) if self.context.preferences.ghost else None
        if ghost is not None:
            draw_ghost(ui.surface, sim.spec, ghost, pixel(ghost.x, ghost.y), scale)
        self._effects.draw_smoke(ui, origin, scale)
        if sim.course.track is not None and self._chase.level < _SHOWS_ALL:
            signs.draw_map(ui, free, sim.course.track, poses, ghost)
        # Tags go under the cars, so that they never hide one.
        spots = [pixel(pose.x, pose.y) for pose in poses]
        tops = [self._tag(ui, free, entrant.seat, spots, scale) for entrant in entrants]
        art_scale = scale if self._chase.zoom in LEVELS else sprites.zoom_step(scale)
        for entrant, pose in cars:
            if window.collidepoint(at := pixel(pose.x, pose.y)):
                draw_car(ui.surface, sim.spec, entrant.car, entrant.seat, pose, at, art_scale)
                if self._arrows:
                    signs.tire_arrows(ui, sim.spec, entrant.car, pose, origin, scale)
        words = [(*news, top) for one, top in zip(entrants, tops, strict=True) if (news := self._news(one))]
        tags = Tags(ui, free)
        tags.taken.append(self._announce(ui, free))
        for seat, hints in frame.hints.items():
            tags.put_widget(hint_bubble(seat, hints), tops[seat - 1], "midbottom")
        signs.float_words(ui, free, words, tags.taken)

    def _draw_ground(self, ui: Painter, frame: Frame[Drive], poses: list[Pose]) -> tuple[Point, float]:
        sim, chase, unit, stage = self.sim, self._chase, ui.style.scale, frame.stage
        order = followed(sim.rules.standings(sim.state.entrants), self.session.roster.bots)
        spots = [poses[entrant.seat - 1][:2] for entrant in order]
        ahead = 0.0 if self.session.run.finished else _LOOK_AHEAD
        aims = [(x + one.car.vx * ahead, y + one.car.vy * ahead) for (x, y), one in zip(spots, order, strict=True)]
        room = (stage.width / unit, stage.height / unit)
        chase.follow(room, spots, aims, int(sim.course.track is not None or room[1] < 300), frame.seconds)
        scale, heading_to = chase.zoom * unit, LEVELS[chase.level] * unit
        origin = chase.origin(stage, scale)
        shown = ui.surface.get_clip()
        if shown:
            within = (origin[0] - shown.x, origin[1] - shown.y)
            self._ground.draw(ui.surface.subsurface(shown), within, scale, chase.tile_zoom * unit)
        margin = ui.px(200) * (scale == heading_to)
        self._ground.prepare(shown.inflate(margin, margin), chase.origin(stage, heading_to), heading_to)
        return origin, scale

    def _tag(self, ui: Painter, stage: Rect, seat: int, spots: list[Point], scale: float) -> Point:
        """The seat's tag, which waits at the stage's edge for a car that is out of sight. Returns the spot above."""
        sim, at = self.sim, spots[seat - 1]
        above = (at[0], at[1] - 0.5 * sim.spec.length * scale - ui.px(3))
        if sim.players > 1:
            image = signs.tag(seat, ui.px(20))
            box = image.get_rect(midbottom=above)
            reach = 0.5 * sim.spec.length * scale
            if any(spot is not at and math.dist(spot, box.center) < 1.2 * reach for spot in spots):
                box.midright = (round(at[0] - 1.3 * reach), round(at[1]))  # another car is in the way
            above = ui.surface.blit(image, box.clamp(stage)).midtop
        return above

    def _news(self, entrant: Entrant) -> tuple[str, theme.Color] | None:
        sim, progress, roster = self.sim, entrant.progress, self.session.roster
        if progress.combo >= 5 and sim.players == 1:  # in a pack it would cover the other cars
            return f"{whole(progress.combo)} ×{multiplier(progress)}", theme.INK
        if word := self._effects.word(entrant.seat):
            return word
        if entrant.seat in roster.bots:
            return None
        return (tr("Wrong way"), theme.RED) if narration.goes_wrong_way(sim, entrant) else None

    def _announce(self, ui: Painter, stage: Rect) -> Rect:
        sim, countdown = self.sim, self.sim.state.countdown
        lights = sim.players > 1 and countdown is not None and sim.course.name != "pad" and sim.tick < _GO_TICKS
        if lights and countdown is not None:
            count = math.ceil(3 * countdown / COUNTDOWN_TICKS) if sim.waiting else 0
            if count != self._count:
                self.context.sound.play("grip" if count else "gate")
            self._count = count
            return signs.start_lights(ui, stage, count)
        if prompt := self._prompt():
            return signs.banner(ui, stage, prompt)
        if sim.state.deadline is not None and not sim.finished:
            return signs.banner(
                ui, stage, tr("{seconds} s left", seconds=math.ceil(sim.state.deadline - sim.time)), theme.HEADING
            )
        return Rect()

    def _prompt(self) -> str:
        """What to press to begin."""
        sim = self.sim
        if not sim.test and not sim.waiting:
            return ""
        keys = self.session.roster.labels(1, self.context.keyboard)
        if sim.test:
            return "" if self.session.pilot else standard_tests.prompt(sim, keys)
        if sim.course.name == "drift" and (not sim.spec.circle or sim.habits.traction_control):
            return tr("This car hardly slides: pick the Drifter in the menu's Garage")
        return tr("Hold {key} to go", key=keys["up"]) if sim.players == 1 else tr("Press a throttle to start")

    def _sound_engines(self) -> None:
        sim, sound = self.sim, self.context.sound
        share, squeal = 1 / math.sqrt(sim.players), 0.0
        for entrant in sim.state.entrants:
            car = entrant.car
            rpm = abs(car.engine) / RPM
            if rpm > 50:
                voice, hertz = ("motor", 80 + rpm / 9) if sim.spec.electric else ("engine", 12 + rpm / 30)
                sound.hum((voice, entrant.seat), voice, hertz, share * (0.3 + 0.45 * car.inputs.throttle))
            squeal = max(squeal, *(sliding(wheel, sim.spec) * (wheel.ground == 1) for wheel in car.wheels))
        sound.hum("skid", "skid", 720 + 220 * squeal, 0.55 * squeal * (not sim.waiting))

    def pad(self, seat: int) -> Pad:
        sim = self.sim
        entrant = sim.state.entrants[seat - 1]
        car, driver = entrant.car, entrant.driver
        backing, slow = driver.direction < 0, car.speed < 1 and not sim.waiting and sim.layout.test != "braking"
        up, down = (driver.brake, driver.throttle) if backing else (driver.throttle, driver.brake)
        if can_reset(driver, car) and not sim.waiting:
            grip = tr_in("action", "Reset")
        else:
            grip = tr_in("action", "Skid") if sim.habits.automatic else tr("Gear +") if up else tr("Gear −")
        keys = {
            "left": PadKey(tr_in("on a narrow key", "Left"), driver.steer < -0.3),
            "right": PadKey(tr_in("on a narrow key", "Right"), driver.steer > 0.3),
            "up": PadKey(tr_in("action", "Brake") if backing and car.speed < -1 else tr_in("throttle", "Go"), up > 0.3),
            "down": PadKey(tr_in("reverse a car", "Back") if backing or slow else tr_in("action", "Brake"), down > 0.3),
            "grip": PadKey(grip, driver.handbrake > 0.3),
        }
        return Pad(
            tr("Overturned")
            if car.overturned
            else tr_in("gearbox", "Automatic")
            if sim.habits.automatic
            else tr_in("gearbox", "Manual"),
            keys,
        )

    def hints(self, seat: int) -> Sequence[Hint]:
        entrant = self.sim.state.entrants[seat - 1]
        stuck = entrant.progress.still_ticks > ticks_in(1.5) and entrant.driver.throttle
        return (
            [Hint("reset", "grip", tr("Hold only this to reset"), lasting=True)]
            if entrant.car.overturned or stuck
            else []
        )

    def readings(self) -> Mapping[str, float]:
        return {"leader": self.sim.leader} if self.sim.players > 1 else self.sim.values()

    def dashboard(self, seat: int) -> Widget:
        return dashboard(self.sim, seat)

    def overlay(self) -> Widget | None:
        test, trial = self.sim.test, self.sim.state.trial
        if test is None or trial is None or len(trial.points) < 2 or not self._has_room_for_plot:
            return None
        return Aligned(Sized(standard_tests.plot("live", test, trial, small=True), _PLOT_SIZE[0]), "start", "end")

    def panel(self, settings: Widget) -> Widget:
        return self._garage.panel(self.sim)

    def actions(self) -> Sequence[Action]:
        return Action(tr("Next car"), self._next_car), Action(tr("Tire forces"), self._switch_arrows, self._arrows)

    def _next_car(self) -> None:
        preset = PRESETS[self._garage.pick_next()]
        self.context.toast(tr("{name}. {description}", name=preset.label, description=preset.about))

    def _switch_arrows(self) -> None:
        self._arrows = not self._arrows

    def describe(self) -> str:
        return sentences(*(narration.describe(self.sim, entrant) for entrant in self.sim.state.entrants))

    def _driven(self) -> list[Entrant]:
        """By people, or else all."""
        entrants = self.sim.state.entrants
        return [entrant for entrant in entrants if entrant.seat not in self.session.roster.bots] or entrants

    def news(self) -> Iterable[News]:
        sim = self.sim
        if prompt := self._prompt():
            yield News("prompt", None, prompt)
        if not sim.finished:
            yield from narration.news(sim, self._driven())

    def tell(self, event: Event) -> str:
        entrant = self.sim.state.entrants[int(event.details["player"]) - 1]
        return narration.tell(self.sim, entrant, event) if any(each is entrant for each in self._driven()) else ""

    def motion(self) -> Motion:
        return narration.motion(self.sim, self._driven()[0])

    def result(self) -> Result:
        return standard_tests.result_of_test(self.sim) if self.sim.test else result_of(self.sim)

    @classmethod
    def has_lobby(cls, setup: Setup) -> bool:
        return setup.settings.declaration("crew").high != 1

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Drive) -> None:
        pictures.poster(ui, rect, sim)

    @classmethod
    def portrait(cls, ui: Painter, rect: Rect, seat: int) -> None:
        pictures.portrait(ui, rect, seat)

    @classmethod
    def draw_body(cls, ui: Painter, sim: Drive, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        pictures.pale_car(ui, sim, body, center, scale)

    @classmethod
    def tabs(cls, context: Context, session: Session) -> Sequence[ViewTab]:
        tires = ViewTab("tires", tr("Tires"), TireTab().build)
        is_test = isinstance(session.sim, Drive) and session.sim.test
        return (
            (ViewTab(standard_tests.TAB, tr_in("noun", "Test"), standard_tests.bench_tab), tires)
            if is_test
            else (tires,)
        )
