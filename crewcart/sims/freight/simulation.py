"""A Freight route: one tick is the machines, the crew, the solver, and then whatever that did to everyone."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from typing import TYPE_CHECKING

from crewcart.core.channels import IMPACT, Channel
from crewcart.core.commands import KEYS, MAX_PLAYERS, Command, Control
from crewcart.core.forces import FreeBody
from crewcart.core.level import Level
from crewcart.core.settings import Setting, Settings, Value
from crewcart.core.simulation import Simulation
from crewcart.core.translation import tr_later
from crewcart.core.world import TICK, TICK_RATE, ticks_in
from crewcart.sims.freight import bodies, crew, grip, handles, load, machines, notes, punchline, scoring
from crewcart.sims.freight.course import DOCK_HALF_WIDTH, Course, lay_out
from crewcart.sims.freight.route import read_route
from crewcart.sims.freight.state import Mishap, Pull, State, opening_state
from crewcart.yard.walking import Terrain

if TYPE_CHECKING:
    from crewcart.sims.freight.solver import Solver

DELIVERED = "delivered"
DOCK_SECONDS = 1.0  # at rest with everything aboard
QUIET_SECONDS = 5.0  # with something missing, and nobody fetching it
LAST_CALL_SECONDS = 40.0  # whatever the crew is doing
CREW = Setting(
    "crew",
    tr_later("Crew"),
    1,
    tr_later("How many play. The load and the jobs grow with it."),
    "",
    1,
    MAX_PLAYERS,
    whole=True,
)
_AT_REST = 0.1  # m/s
_FULL_FORCE = handles.NOTCHES[-1]


class Freight(Simulation[State]):
    controls = (
        Control(
            "force", tr_later("The force of a player at a handle; right is positive."), -_FULL_FORCE, _FULL_FORCE, "N"
        ),
    )
    readouts = ("v", "a")
    graphed = ("x", "v", "a", "net_force")
    predicted = ("a", "v", "x")
    notes = (notes.LAWS, notes.CREW, notes.SOLVER)
    has_contacts = True

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.waiting = True
        self.metric_units = {"time_left": "s", "longest_idle": "s"}
        self.course = course = self.course_of(level, settings)
        self.players = course.crew
        self.terrain = Terrain(course, course.track)
        self.bodies = bodies.bodies_of(course)
        self.channels = (
            *(channel for body in self.bodies for channel in bodies.channels_of(body)),
            Channel("mass", tr_later("Laden mass"), "kg", 1, signed=False),
            Channel("value", tr_later("Value aboard"), "", 0, signed=False),
        )
        self._barrels = [index for index, cargo in enumerate(course.cargo) if cargo.round]
        self.state = opening_state(course)
        self._solver: Solver | None = None

    @classmethod
    def course_of(cls, level: Level, settings: Settings) -> Course:
        return lay_out(read_route(level), settings.whole("crew"))

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return (CREW,)

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        route = read_route(level)
        for size in range(1, MAX_PLAYERS + 1):
            lay_out(route, size)

    def rebuild(self) -> None:
        self._solver = None

    def control(self, command: Command) -> None:
        seat, name, value = command
        if not 1 <= seat <= self.players or self.finished:
            return
        player = self.state.players[seat - 1]
        if name == "force":
            if player.job == "free" and (offer := self.offer(seat)) and offer.action == "handle":
                grip.press(player, self.course, self.state, self.tick, self._report)
            if player.job == "handle":
                player.force = float(value) + 0.0
                self.state.cart.brake = 0
        elif name in KEYS and value:
            player.held.add(name)
            player.pressed.add(name)
        else:
            player.held.discard(name)
        if value:
            self.waiting = False

    def offer(self, seat: int) -> grip.Offer | None:
        """What that player's grip key would do now."""
        return grip.offer(self.state.players[seat - 1], self.course, self.state)

    @property
    def score(self) -> scoring.Score:
        return scoring.score(self.course, self.state, self.time)

    @property
    def mishap_sentence(self) -> str:
        return punchline.sentence(self.state.mishap, self.course) if self.state.mishap else ""

    @property
    def titles(self) -> list[scoring.Title]:
        return scoring.titles(self.state)

    @property
    def default_seconds(self) -> float:
        return self.level.seconds or 3 * self.course.seconds

    def advance(self) -> None:
        if self.waiting:
            return
        course, state, tick, emit = self.course, self.state, self.tick + 1, self._report
        if self._solver is None:
            from crewcart.sims.freight.solver import Solver  # a level's first frame is drawn without pymunk

            self._solver = Solver(course, state)
        for body in (state.cart, *state.items):
            body.vx_before, body.vy_before = body.vx, body.vy
        for player in state.players:
            player.vx_before, player.vy_before = player.velocity
        state.pulls = []
        machines.work(course, state, tick, emit)
        crew.catch(course, state, tick, emit)
        for player in state.players:
            crew.act(player, course, self.terrain, state, tick, emit)
        self._throw_crew()
        handles.pull_cart(course, state)
        load.walk_animals(course, state, tick)
        for index in self._barrels:
            if state.items[index].place == "down":
                state.pulls.append(Pull(index + 1, "rolling", load.rough_ground(index, course, state), 0.0))
        self._solver.step()
        for player in state.players:
            if player.item is not None:
                grip.hold(player, player.item, course, state)
        load.watch(course, state, tick, emit)
        self._note_crash()
        self._pass_checkpoint()
        self._dock()

    def _report(self, kind: str, **details: Value) -> None:
        self.emit(kind, (self.tick + 1) / TICK_RATE, **details)

    def _note_crash(self) -> None:
        state, cart = self.state, self.state.cart
        if not (jolt := load.impact_speed(state)):
            return
        self.flag = IMPACT
        self._report(
            "crash" if jolt > load.CRASH_SPEED else "bump", velocity=round(cart.vx_before, 3), x=round(cart.x, 3)
        )
        if jolt > load.CRASH_SPEED:
            state.crashes, state.crashed = state.crashes + 1, True
            for player in state.players:
                if player.riding or player.job == "handle":
                    tick = self.tick + 1 + load.AFTER_IMPACT
                    load.record(Mishap("flew", state.body_of(player), tick, 0.0, abs(cart.vx_before)), state)

    def _throw_crew(self) -> None:
        """In the tick after a crash, whoever was with the cart goes on without it."""
        if self.state.crashed:
            self.state.crashed = False
            for player in self.state.players:
                if player.riding or player.job == "handle":
                    player.vx, player.carried = player.vx_before, 0.0
                    crew.tumble(player, self._report, "crash")

    def _pass_checkpoint(self) -> None:
        """After each stretch, at the first calm moment."""
        state, marks = self.state, self.course.checkpoints
        if state.next_checkpoint == len(marks) or state.cart.x < marks[state.next_checkpoint]:
            return
        calm = abs(state.cart.v) < 3.5 and all(player.job != "tumble" for player in state.players)
        if calm and not any(item.slipping or item.place == "flying" for item in state.items):
            state.next_checkpoint = sum(mark <= state.cart.x for mark in marks)
            state.checkpoints.append(self.tick + 1)
            self._report("checkpoint", number=len(state.checkpoints), x=round(state.cart.x, 3))

    def _dock(self) -> None:
        state, cart = self.state, self.state.cart
        if abs(cart.x - self.course.dock) > DOCK_HALF_WIDTH or abs(cart.v) > _AT_REST:
            state.docked = state.settled = 0
            return
        fetching = any(p.item is not None or (p.job == "free" and abs(p.vx) > 1) for p in state.players)
        state.docked += 1
        state.settled = 0 if fetching else state.settled + 1
        moving = any(item.place == "flying" or item.slipping for item in state.items)
        if not self.dock_seconds_left and (not moving or state.docked >= ticks_in(LAST_CALL_SECONDS)):
            self.outcome = DELIVERED
            self._report(DELIVERED)

    @property
    def dock_seconds_left(self) -> float:
        """Until the load is handed over, if the cart stays at rest on the dock."""
        state = self.state
        if all(item.place in ("aboard", "broken") for item in state.items):
            return max(0, ticks_in(DOCK_SECONDS) - state.docked) * TICK
        return max(0, min(ticks_in(QUIET_SECONDS) - state.settled, ticks_in(LAST_CALL_SECONDS) - state.docked)) * TICK

    def tick_means(self) -> Mapping[str, float]:
        return bodies.force_values(self.bodies, self.state)

    def values(self) -> Mapping[str, float]:
        values = bodies.motion_values(self.bodies, self.state)
        values["mass"], values["value"] = handles.laden_mass(self.course, self.state), self.score.value
        return values

    def free_bodies(self) -> Sequence[FreeBody]:
        """In the order of the bodies' numbers, so a mishap's `body` is an index."""
        state = self.state if self.state.solved else self._settled
        return [bodies.free_body(number, self.bodies, state) for number in range(len(self.bodies))]

    @cached_property
    def _settled(self) -> State:
        """Before the first step the solver has given no contact forces, so a copy takes that step."""
        from crewcart.sims.freight.solver import Solver

        state = deepcopy(self.state)
        Solver(self.course, state).step()
        return state

    def metrics(self) -> Mapping[str, float | None]:
        """Nothing counts until it is delivered."""
        state, score, delivered = self.state, self.score, self.outcome == DELIVERED
        return {
            "score": score.points * delivered,
            "stars": score.stars * delivered,
            "delivered_share": score.share * delivered,
            "time_left": score.seconds_left,
            "spills": sum(item.falls for item in state.items),
            "crashes": state.crashes,
            "longest_idle": max(player.tally.longest_idle for player in state.players) * TICK,
        }
