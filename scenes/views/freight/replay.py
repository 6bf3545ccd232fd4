"""A route's costliest mishap: played again in slow motion, then frozen on the force diagram that explains it."""

from dataclasses import replace

from pygame import Rect

from crewcart.core.numbers import fixed, reads_as_zero
from crewcart.core.run import Run
from crewcart.core.translation import tr, tr_later
from crewcart.core.world import TICK, ticks_in
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import Mishap
from scenes.views.canvas import WorldCanvas
from scenes.views.freight.poses import Elbows, Poses
from scenes.views.freight.poster import center_of, draw_body
from scenes.views.freight.reactions import Reactions
from scenes.views.freight.world import draw_movers, draw_still, draw_yard
from ui import shapes, theme
from ui.audio.sound import Sound
from ui.charts.force_picture import ForcePicture, Reach, shared_scales
from ui.charts.force_style import Newtons
from ui.painter import Painter

SPEED = 0.4
_LEAD_IN, _AFTERMATH, _FLIGHT, _LONGEST = map(ticks_in, (0.5, 0.7, 0.7, 2.8))
_APPLAUSE = 3.2  # seconds
_METERS_HIGH = 5.0
_FOLLOWING = 0.6  # the share of the body's travel from the cart that the camera goes along with
_SIDEWAYS = (tr_later("{name}: {force} N to the left"), tr_later("{name}: {force} N to the right"))
_UPRIGHT = (tr_later("{name}: {force} N down"), tr_later("{name}: {force} N up"))


def freight_at(run: Run, tick: int) -> Freight:
    sim = run.sim_at(tick)
    assert isinstance(sim, Freight)
    return sim


def _landing(run: Run, mishap: Mishap) -> int:
    """The tick at which it ended badly, which can be seconds after it began."""
    falls = (
        ticks_in(event.time)
        for event in run.events
        if event.kind in ("spill", "smash") and event.details["item"] == mishap.body - 1
    )
    return next((tick for tick in falls if tick >= mishap.tick - 1), mishap.tick + _FLIGHT)


def _canvas(ui: Painter, rect: Rect, sim: Freight, body: int, x: float, high: float = _METERS_HIGH) -> WorldCanvas:
    ground = sim.course.track.height(x)
    scale = min(rect.height / high, rect.width / 5)
    lift = max(0.0, center_of(sim.state, body)[1] - ground - high * 0.5)
    return WorldCanvas(ui, (rect.centerx - x * scale, rect.bottom - rect.height / 7 + (ground + lift) * scale), scale)


class Applause:
    """A flawless run has nothing to replay, so the crew and the load take a bow."""

    def __init__(self, sim: Freight, sound: Sound) -> None:
        self.sim = sim
        self.reactions = Reactions(sim.course, sim.state, sound)
        self._age = 0.0

    @property
    def over(self) -> bool:
        return self._age >= _APPLAUSE

    def advance(self, seconds: float) -> None:
        if not self._age or self._age // 1.1 != (self._age + seconds) // 1.1:
            self.reactions.celebrate(self.sim.state)
        self._age += seconds
        self.reactions.advance(self.sim.state, seconds, frozen=True)

    def draw(self, ui: Painter, rect: Rect) -> None:
        with ui.clipped(rect):
            canvas = _canvas(ui, rect, self.sim, 0, self.sim.state.cart.x)
            draw_still(canvas, self.sim.course, self.sim.state, self.reactions.cast)
            self.reactions.draw(canvas)


class SlowMotion:
    def __init__(self, run: Run, mishap: Mishap, sound: Sound) -> None:
        self._run, self._body = run, mishap.body
        self._last = min(run.sim.tick, _landing(run, mishap) + _AFTERMATH)
        self._head = run.playhead_at(run.step_at(max(mishap.tick - _LEAD_IN, self._last - _LONGEST)))
        self._head.sim.new_events.clear()
        assert isinstance(self._head.sim, Freight)
        self.sim = self._head.sim
        self.reactions = Reactions(self.sim.course, self.sim.state, sound)
        self._before = Poses.of(self.sim.state)
        self._elbows = Elbows()
        self._owed = self._undrawn = 0.0

    @property
    def over(self) -> bool:
        return self.sim.tick >= self._last

    def advance(self, seconds: float) -> None:
        sim, head = self.sim, self._head
        self._owed += seconds * SPEED
        self._undrawn += seconds * SPEED
        while self._owed >= TICK and not self.over:
            self._owed -= TICK
            self._before = Poses.of(sim.state)
            head.seek(self._run.tape, head.step + 1)
            for event in sim.new_events:
                if event.kind not in ("checkpoint", "delivered"):
                    self.reactions.on_event(event, sim.state)
            sim.new_events.clear()
        self.reactions.advance(sim.state, seconds * SPEED, frozen=False)

    def draw(self, ui: Painter, rect: Rect) -> None:
        sim, cast = self.sim, self.reactions.cast
        poses = self._before.toward(Poses.of(sim.state), min(1.0, self._owed / TICK))
        poses, self._undrawn = self._elbows.arranged(sim.course, sim.state, poses, self._undrawn), 0.0
        star = (poses.cart, *poses.items, *poses.players)[self._body].x
        x = star - max(-2.0, min(2.0, (star - poses.cart.x) * (1 - _FOLLOWING)))
        with ui.clipped(rect):
            canvas = _canvas(ui, rect, sim, self._body, x + self.reactions.jolt)
            # The sky is rendered for each height, so it keeps one while the camera rises.
            draw_yard(canvas, sim.course, sim.state, rect.bottom, cast.clock, x)
            draw_movers(canvas, sim.course, sim.state, poses, cast)
            self.reactions.draw(canvas)


def paint_photo(sim: Freight, body: int, ui: Painter, rect: Rect) -> None:
    """The moment, with a ring around whoever it happened to."""
    x, y = center_of(sim.state, body)
    with ui.clipped(rect):
        canvas = _canvas(ui, rect, sim, body, x + max(-1.0, min(1.0, (sim.state.cart.x - x) / 2)), 4.2)
        draw_still(canvas, sim.course, sim.state)
        if body <= len(sim.state.items):
            draw_body(ui, sim.course, sim.state, body, canvas.at(x, y), canvas.scale, pale=0)  # in front of any rider
        radius = canvas.px(sim.bodies[body].size / 2 + 0.35)
        shapes.circle(ui.surface, theme.WHITE, canvas.pixel(x, y), radius + ui.px(3), width=ui.px(12))
        shapes.circle(ui.surface, theme.RED, canvas.pixel(x, y), radius, width=ui.px(6))


def forces_in_words(sim: Freight, body: int) -> list[str]:
    """Each part of a force that the picture shows."""
    said = []
    for force in sim.free_bodies()[body].forces:
        for value, ways in ((force.x, _SIDEWAYS), (force.y, _UPRIGHT)):
            if not reads_as_zero(value, 0):
                said.append(tr(ways[value > 0], name=force.label, force=fixed(abs(value), 0)))
    return said


def paint_forces(sim: Freight, body: int, ui: Painter, rect: Rect) -> None:
    """The bench's own picture of the body, in whole newtons like the sentence. A part that reads as 0 is not drawn."""
    exact = sim.free_bodies()[body]
    newtons = Newtons(0, exact=False)
    forces = (
        each._replace(x=each.x * newtons.shows(each.x), y=each.y * newtons.shows(each.y)) for each in exact.forces
    )
    free = replace(exact, forces=tuple(forces))

    def draw(ui: Painter, center: tuple[float, float], scale: float) -> None:
        draw_body(ui, sim.course, sim.state, body, center, scale, pale=0.45)

    picture = ForcePicture(ui, free, newtons, rect)
    picture.paint(ui, shared_scales(ui, [picture], Reach(), one_scale=True), draw)
