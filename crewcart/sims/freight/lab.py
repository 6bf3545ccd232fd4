"""The load lab: one item on a long bed, a steady force on the cart, and no crew and no resistance."""

import math
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING

from crewcart.core.commands import Command
from crewcart.core.errors import InputError
from crewcart.core.forces import FreeBody
from crewcart.core.level import Level
from crewcart.core.settings import Setting, Settings, Value
from crewcart.core.simulation import Simulation
from crewcart.core.translation import tr, tr_later
from crewcart.core.world import GRAVITY, TICK, TICK_RATE
from crewcart.sims.freight import bodies, load, notes
from crewcart.sims.freight.cargo import Cargo
from crewcart.sims.freight.course import Course, Piece
from crewcart.sims.freight.state import CART, Pull, State, opening_state
from crewcart.yard.parts import Table

if TYPE_CHECKING:
    from crewcart.sims.freight.solver import Solver

END_OF_TRACK = "end_of_track"
HALF_LENGTH = 5.0
_TRACK = 2_000.0  # m each way
_ITERATIONS = 120  # enough for a heavy item on a light cart
_KINDS = (tr_later("box"), tr_later("barrel"), tr_later("lantern"))
_SETTINGS = (
    Setting(
        "cart_mass", tr_later("Cart mass"), 80.0, tr_later("Without the item."), "kg", 1, 1000, step=5, slider=(5, 200)
    ),
    Setting(
        "item_mass",
        tr_later("Item mass"),
        10.0,
        tr_later("Of the item on the bed."),
        "kg",
        0.1,
        200,
        step=1,
        slider=(1, 100),
    ),
    Setting(
        "item_width",
        tr_later("Item width"),
        0.7,
        tr_later("Along the bed; a barrel's diameter."),
        "m",
        0.1,
        3,
        step=0.05,
    ),
    Setting(
        "item_height",
        tr_later("Item height"),
        0.6,
        tr_later("A box tips above g·width/height."),
        "m",
        0.1,
        3,
        step=0.05,
    ),
    Setting(
        "mu",
        tr_later("Friction μ"),
        0.4,
        tr_later("Between the item and the bed. It slides above μ·g."),
        "",
        0,
        2,
        step=0.05,
    ),
    Setting(
        "force",
        tr_later("Force"),
        300.0,
        tr_later("On the cart."),
        "N",
        -5000,
        5000,
        step=10,
        slider=(-1000, 1000),
        live=True,
    ),
    Setting("item", tr_later("Item"), "box", tr_later("A barrel rolls, and a lantern hangs."), choices=_KINDS),
)


class LoadLab(Simulation[State]):
    players = 0
    readouts = ("v", "a", "item_v", "item_a")
    graphed = ("v", "item_v", "a", "item_a", "item_angle")
    predicted = ("a", "item_a", "item_v")
    notes = (notes.LAWS, notes.SOLVER)
    has_contacts = True

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.metric_units = {"slides_above": "m/s^2", "tips_above": "m/s^2", "slip": "m"}
        kind, width = settings.text("item"), settings.number("item_width")
        height = width if kind == "barrel" else settings.number("item_height")
        mass, mu = settings.number("item_mass"), settings.number("mu")
        self.cargo = Cargo(kind, mass, width, height, mu, 1, round=kind == "barrel", hangs=kind == "lantern")
        self.course = Course(
            0,
            pieces=[Piece(self.cargo, "aboard", 0.0, 0.0)],
            bumpers=(-2 * _TRACK, 2 * _TRACK),
            start=0.0,
            cart_mass=settings.number("cart_mass"),
            half_length=HALF_LENGTH,
            rolling=0.0,
        )
        cart, item = bodies.bodies_of(self.course)
        keys = tuple(key.replace(item.key, "item") for key in item.channels)
        self.bodies = [cart, item._replace(key="item", name=tr_later("Item"), channels=keys)]
        self.channels = tuple(channel for body in self.bodies for channel in bodies.channels_of(body))
        self.channels = tuple(replace(c, signed=True) if c.key in ("x", "item_x") else c for c in self.channels)
        self.state = opening_state(self.course)
        self.state.cart.brake = 0
        if self.cargo.hangs:
            self.state.items[0].hook = 0.0
        self._solver: Solver | None = None

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return _SETTINGS

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        level.read_layout(Table)
        if settings.number("item_mass") > 20 * settings.number("cart_mass"):
            raise InputError(tr("item_mass can be at most 20 times cart_mass: beyond that the solver is not accurate"))

    def rebuild(self) -> None:
        self._solver = None

    def control(self, command: Command) -> None:
        """There is no crew."""

    def _stepped(self, state: State, solver: "Solver | None") -> "Solver":
        if solver is None:
            from crewcart.sims.freight.solver import Solver  # a level's first frame is drawn without pymunk

            solver = Solver(self.course, state, iterations=_ITERATIONS, level=True)
        for body in (state.cart, *state.items):
            body.vx_before, body.vy_before = body.vx, body.vy
        state.pulls = [Pull(CART, "applied", self.settings.number("force"), 0.0)]
        solver.step()
        return solver

    def advance(self) -> None:
        state = self.state
        self._solver = self._stepped(state, self._solver)
        load.watch(self.course, state, self.tick + 1, self._report)
        if abs(state.cart.x) > _TRACK:
            self.outcome = END_OF_TRACK
            self._report(END_OF_TRACK)

    def _report(self, kind: str, **details: Value) -> None:
        self.emit(kind, (self.tick + 1) / TICK_RATE, **details)

    def tick_means(self) -> Mapping[str, float]:
        return bodies.force_values(self.bodies, self.state)

    def values(self) -> Mapping[str, float]:
        """The solver's positions lag its velocities by half a tick, which these make up."""
        values, item = bodies.motion_values(self.bodies, self.state), self.state.items[0]
        values["x"] += values["v"] * TICK / 2
        values["item_x"] += values["item_v"] * TICK / 2
        if item.hook is None:
            values["item_angle"] += math.degrees(item.spin) * TICK / 2
        else:
            values["item_angle"] = load.swing_of(item, self.state)
        return values

    def free_bodies(self) -> Sequence[FreeBody]:
        """Before the run, the forces with which it will start."""
        state = self.state
        if not state.solved:
            self._stepped(state := deepcopy(state), None)
        return [bodies.free_body(number, self.bodies, state) for number in range(len(self.bodies))]

    def metrics(self) -> Mapping[str, float | None]:
        values, box = self.values(), self.cargo.name == "box"
        return {
            "slides_above": self.cargo.mu * GRAVITY if box else None,
            "tips_above": self.cargo.tips_above if box else None,
            "slip": values["item_x"] - values["x"],
        }
