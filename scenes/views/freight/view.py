"""A Freight route in the play scene."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from pygame import Rect

from crewcart import catalog
from crewcart.core.forces import FreeBody
from crewcart.core.simulation import Event, Setup
from crewcart.core.translation import tr, tr_later
from crewcart.sims.freight.cargo import HOOK_HEIGHT
from crewcart.sims.freight.course import CHUTE_HEIGHT, UPSTAIRS
from crewcart.sims.freight.simulation import Freight
from scenes.kit import routes
from scenes.kit.scene import Scene
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.badges import Labels, text_sizes
from scenes.views.cart.crew import HEIGHT, draw_portrait
from scenes.views.cart.framing import Subject, YardCamera
from scenes.views.freight import captions, guide, hud, keys, narration, poster
from scenes.views.freight.finale import Finale, Onward
from scenes.views.freight.poses import Elbows, Poses
from scenes.views.freight.reactions import Reactions
from scenes.views.freight.world import draw_movers, draw_yard
from scenes.views.view import Badge, Exits, Frame, Hint, Medal, Motion, News, Pad, Result, View
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Text
from ui.widgets.layout import Aligned, Panel, Widget

_UNDERGROUND = 46  # design pixels of the stage that lie under the rail, for hints
_CLOSEST = 86.0  # design pixels a meter, so that faces can be read from a couch
_LOOKS_AHEAD = 6.0  # meters beyond the cart's center
_LABEL_SHARE = 14  # a line of a label is at most this small a part of the stage's height


class FreightView(View[Freight]):
    result_delay = 1.8
    help_text: ClassVar[tuple[str, ...]] = (
        tr_later(
            "Bring the load to the dock and stop there. Nothing is tied down. Gold arrows point at the jobs that are "
            "open."
        ),
        tr_later(
            "Your grip key does what the place suggests: it takes a handle, picks an item up, loads or throws it, or "
            "holds a lever or a rope. Free hands catch by themselves."
        ),
        tr_later(
            "At a handle, left and right push, and each press is a notch harder. Down brakes in the same way, and up "
            "coasts. A choice stays on until you change it. Watch the load's faces: they worry before they slide."
        ),
        tr_later(
            "Up hops onto the bed, where grip braces an item. Down hops off, drops through a walkway, or sets down "
            "what you carry."
        ),
        tr_later(
            "What falls can be fetched, unless it breaks. 40% of the value earns a star and 70% two. The third takes "
            "everything, time left on the clock, and no help from the yardman."
        ),
        tr_later(
            "Each flag is a checkpoint, and Retry goes back to the last. Inspect shows the forces on the cart, on any "
            "item and on any player."
        ),
    )

    def reset(self) -> None:
        sim = self.sim
        self.reactions = Reactions(sim.course, sim.state, self.context.sound)
        self.camera = YardCamera(_CLOSEST)
        self._elbows = Elbows()
        self._finale_seen = False
        self._before = Poses.of(sim.state)
        self._seconds_left = math.ceil(sim.score.seconds_left)

    def before_step(self) -> None:
        self._before = Poses.of(self.sim.state)

    def on_event(self, event: Event) -> None:
        self.reactions.on_event(event, self.sim.state)

    @property
    def needs_redraw(self) -> bool:
        return self.sim.finished and bool(self.reactions.effects.particles)

    def poses(self, blend: float, seconds: float) -> Poses:
        sim = self.sim
        return self._elbows.arranged(sim.course, sim.state, self._before.toward(Poses.of(sim.state), blend), seconds)

    def draw(self, ui: Painter, frame: Frame[Freight]) -> None:
        sim, stage, reactions, frozen = self.sim, frame.stage, self.reactions, self.session.frozen
        course, state = sim.course, sim.state
        reactions.calm = self.context.preferences.reduced_motion
        reactions.advance(state, frame.seconds if frozen else frame.played, frozen=frozen)
        self._count_down()
        poses, clock = self.poses(frame.blend, frame.seconds), reactions.cast.clock
        room = Rect(stage.topleft, (stage.width, max(1, stage.height - ui.px(_UNDERGROUND))))
        canvas = self.camera.show(ui, room, course.track, self._subject(poses), frame.seconds, reactions.jolt)
        markers = [] if sim.finished else guide.markers(course, state)
        draw_yard(canvas, course, state, room.bottom, clock, 0.0 if reactions.calm else self.camera.camera.x)
        captions.draw_signposts(canvas, sim)
        draw_movers(canvas, course, state, poses, reactions.cast)
        captions.draw_arrows(canvas, markers, clock)
        if frame.clear_view and frame.free.bottom - stage.bottom > ui.px(hud.STRIP_HEIGHT):
            hud.draw_route_strip(ui, frame.free, course, state)
        small = next((each for each in text_sizes(ui) if each.em(_LABEL_SHARE * 20) < stage.height), None)
        lettered = WorldCanvas(small or list(text_sizes(ui))[-1], canvas.origin, canvas.scale)
        self._label(lettered, frame, room.bottom, poses, markers)
        reactions.draw(lettered)

    def _label(
        self, canvas: WorldCanvas, frame: Frame[Freight], rail: int, poses: Poses, markers: Sequence[guide.Marker]
    ) -> None:
        ui, sim, free, preferences = canvas.ui, self.sim, frame.free, self.context.preferences
        labels = Labels(ui, Rect(free.topleft, (free.width, max(1, rail - free.top))))
        if not frame.clear_view:
            board = self.scoreboard()
            labels.taken.append(Rect(free.topleft, board.size(ui, free.width)))
            Aligned(board, "start", "start").draw(ui, free)
        captions.keep_clear_of_load(canvas, labels, sim, poses)
        stark = preferences.high_contrast_names or preferences.high_contrast
        captions.tag_crew(canvas, labels, sim, poses, stark, self.session.roster.bots)
        crew = zip(sim.state.players, poses.players, strict=True)
        feet = [canvas.pixel(x, sim.course.track.height(x) if player.riding else y) for player, (x, y, _) in crew]
        labels.add_hints(feet, frame.hints)
        captions.label_jobs(canvas, labels, markers)
        captions.label_route(canvas, labels, sim)
        labels.draw()

    def _subject(self, poses: Poses) -> Subject:
        course, state, cart = self.sim.course, self.sim.state, poses.cart
        xs = [cart.x - course.half_length, min(cart.x + _LOOKS_AHEAD, course.bumpers[1]), *(p.x for p in poses.players)]
        xs += [
            each.x
            for each, now in zip(course.machines, state.machines, strict=True)
            if not now.done and 0 < each.x - cart.x < 12
        ]
        tops = [spot.y + HEIGHT + 1.0 for spot in poses.players]
        tops.append(cart.y + (HOOK_HEIGHT + 0.6 if any(cargo.hangs for cargo in course.cargo) else 3.0))
        work = [(gallery.start, gallery.y + HEIGHT + 1.0) for gallery in course.galleries]
        work += [(each.x, each.y + UPSTAIRS + CHUTE_HEIGHT + 0.5) for each in course.machines if each.kind == "chutes"]
        return Subject(min(xs), max(xs), max(tops), state.cart.v, work)

    def _count_down(self) -> None:
        left = math.ceil(self.sim.score.seconds_left)
        if left != self._seconds_left and left <= hud.LAST_SECONDS:
            self.context.sound.play("tick" if left else "whistle")
        self._seconds_left = left

    def scoreboard(self) -> Widget:
        return hud.scoreboard(self.sim)

    def pad(self, seat: int) -> Pad:
        return keys.pad(self.sim, self.sim.state.players[seat - 1])

    def badge(self, seat: int) -> Badge:
        return keys.badge(self.sim, self.sim.state.players[seat - 1])

    def hints(self, seat: int) -> Sequence[Hint]:
        return keys.hints(self.sim, self.sim.state.players[seat - 1])

    def describe(self) -> str:
        return narration.describe(self.sim, self._people)

    @property
    def _people(self) -> Sequence[int]:
        return self.session.roster.people if self.session.pilot is None else ()

    def news(self) -> Iterable[News]:
        roster, keyboard = self.session.roster, self.context.keyboard
        return narration.news(self.sim, {seat: roster.labels(seat, keyboard) for seat in self._people})

    def tell(self, event: Event) -> str:
        return narration.tell(self.sim, event)

    def motion(self) -> Motion:
        return narration.motion(self.sim)

    def result(self) -> Result:
        score = self.sim.score
        stars = Medal(tr_later("Stars"), score.stars, str(score.points))
        return Result(tr_later("Delivered"), won=score.stars > 0, medals=(stars,), score=-score.points)

    def finale(self, exits: Exits) -> Scene:
        seen, self._finale_seen = self._finale_seen, True
        return Finale(self.context, self.session, exits, self.onward(), seen=seen)

    def onward(self) -> Onward:
        """The next bundled route, or after the last the night shift."""
        level = self.session.setup.level
        series = [other for other in catalog.levels().values() if other.section == level.section]
        best = self.context.workspace.attempts.record(level)
        standing = None
        if best and self.session.pilot is None:
            beaten = -best.score > self.sim.score.points
            words = tr("Your best is {score}.", score=round(-best.score)) if beaten else tr("Your best yet!")
            text = Text(words, bold=True)
            standing = Aligned(Panel(text, theme.BUTTON if beaten else theme.GOLD, pad=(14, 6), radius=16), "start")
        if level not in series[:-1]:
            return Onward(tr("Night shift"), self.to_night_shift, standing)
        following = series[series.index(level) + 1]
        setup = catalog.setup_of(following, {"crew": self.sim.players})
        return Onward(tr("Next: {title}", title=tr(following.title)), partial(self.play_on, setup), standing)

    def play_on(self, setup: Setup) -> None:
        """With the same crew."""
        self.context.replace(routes.Play(self.context.workspace.session(setup, self.session.roster)))

    def to_night_shift(self) -> None:
        self.context.back()
        self.context.back_to(routes.NightShift())

    @classmethod
    def portrait(cls, ui: Painter, rect: Rect, seat: int) -> None:
        draw_portrait(ui, rect, seat)

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Freight) -> None:
        poster.draw_poster(ui, rect, sim)

    @classmethod
    def surroundings(cls, sim: Freight, body: FreeBody) -> Callable[[Painter, Rect], object]:
        return lambda ui, rect: poster.draw_close_up(ui, rect, sim.course, sim.state)

    @classmethod
    def describe_surroundings(cls, sim: Freight, body: FreeBody) -> str:
        return narration.surroundings(sim, [each.key for each in sim.bodies].index(body.key))

    @classmethod
    def draw_body(cls, ui: Painter, sim: Freight, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        number = [each.key for each in sim.bodies].index(body.key)
        poster.draw_body(ui, sim.course, sim.state, number, center, scale)
