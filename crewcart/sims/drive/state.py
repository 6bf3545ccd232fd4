"""Everything about a run that changes, as plain data. A car's own axes point forward and right."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any

from crewcart.core.commands import KEYS
from crewcart.core.world import TICK

_WALKING_PACE = 1.5


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


# The built-in max and min take three times as long, and a tick of four cars makes about a hundred such choices.
def larger(first: float, second: float) -> float:
    return second if second > first else first


def smaller(first: float, second: float) -> float:
    return second if second < first else first


@cache
def _reader(kind: Any) -> Callable[[object], tuple[object, ...]]:
    return attrgetter(*(each.name for each in fields(kind)))


class _Record:
    """Pickles as its constructor's arguments, which is several times quicker than slot by slot."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        kind: type = type(self)
        return kind, _reader(kind)(self)


@dataclass(slots=True)
class Wheel(_Record):
    spin: float = 0.0  # rad/s
    turned: float = 0.0  # radians rolled
    angle: float = 0.0  # steered, right positive
    ground: float = 1.0  # the friction of what it stands on
    rolling: float = 0.0  # that ground's rolling resistance, as a fraction of the load
    load: float = 0.0
    compression: float = 0.0
    # Along and across the wheel itself: the speed of its hub, and the ground's force on it.
    along: float = 0.0
    across: float = 0.0
    fx: float = 0.0
    fy: float = 0.0
    slip: float = 0.0  # the slip ratio
    slip_angle: float = 0.0
    drive: float = 0.0  # N·m from the driveline


@dataclass(slots=True)
class Inputs(_Record):
    """All that the car can be told. Each holds until changed, and the car clamps it."""

    throttle: float = 0.0
    ratio: float = 0.0  # negative reverses, zero disengages
    clutch: float = 1.0  # 1 is engaged
    steer: float = 0.0  # of the lock, right positive
    hold: float = 1.0  # how firmly the hands hold the wheel, with steering feedback
    brakes: list[float] = field(default_factory=lambda: [0.0] * 4)  # N·m
    starter: bool = False


@dataclass(slots=True)
class Car(_Record):
    # On the map: x east, y north, and angles counterclockwise from east.
    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    turning: float = 0.0
    # The same motion on the car's own axes.
    speed: float = 0.0
    sideways: float = 0.0
    heave: float = 0.0  # up from rest
    heave_rate: float = 0.0
    pitch: float = 0.0  # nose down
    pitch_rate: float = 0.0
    roll: float = 0.0  # right side down
    roll_rate: float = 0.0
    righting: bool = False
    overturned: bool = False
    inputs: Inputs = field(default_factory=Inputs)
    wheels: list[Wheel] = field(default_factory=lambda: [Wheel() for _ in range(4)])
    engine: float = 0.0  # rad/s
    stalled: bool = False
    clutch_torque: float = 0.0
    couplings: list[float] = field(default_factory=list)  # the solver's last impulses: the clutch, then differentials
    steer_angle: float = 0.0
    steer_rate: float = 0.0
    steer_torque: float = 0.0  # aligning, right positive
    aim: float = 0.0
    hands: float = 0.0
    # The last tick's forces in newtons, forward and right.
    tire_force: tuple[float, float] = (0.0, 0.0)
    drag_force: tuple[float, float] = (0.0, 0.0)
    scrape_force: tuple[float, float] = (0.0, 0.0)
    contact_force: tuple[float, float] = (0.0, 0.0)
    boost_force: float = 0.0
    impulse_force: tuple[float, float] = (0.0, 0.0)
    impulse_at: float = 0.0  # meters ahead of the center of mass
    downforce: float = 0.0
    shell_load: float = 0.0  # the ground's push on an overturned body

    @property
    def ground_speed(self) -> float:
        return math.hypot(self.vx, self.vy)

    @property
    def wheels_on_ground(self) -> int:
        fl, fr, rl, rr = self.wheels
        return (fl.load > 0.0) + (fr.load > 0.0) + (rl.load > 0.0) + (rr.load > 0.0)

    def jolt(self, mass: float) -> float:
        """The change of velocity that contacts made in the last tick."""
        forward, right = self.contact_force
        return math.hypot(forward, right) * TICK / mass if forward or right else 0.0

    def drift_angle(self, to_rear: float) -> float:
        """The rear axle's slide in radians, positive with the tail out to the left, as in a right turn."""
        across = self.sideways + self.turning * to_rear
        fade = clamp(math.hypot(self.speed, across) / _WALKING_PACE - 1.0, 0.0, 1.0)
        return -math.atan2(across, abs(self.speed)) * fade


@dataclass(slots=True)
class Driver(_Record):
    # What the player or plan asks for.
    throttle: float = 0.0
    brake: float = 0.0
    handbrake: float = 0.0
    steer: float = 0.0
    direction: int = 1
    clutch: float = 1.0
    hold: float | None = None  # unless a plan says, the hands hold on only while they steer
    # An impulse that is waiting for the next tick, in N·s, and where such impulses act.
    impulse: float = 0.0
    impulse_side: float = 0.0
    impulse_at: float = 0.0
    # The five keys, once one has been pressed.
    keyed: bool = False
    keys: dict[str, float] = field(default_factory=lambda: dict.fromkeys(KEYS, 0.0))
    grip_ticks: int = 0
    reset_ticks: int = 0
    stopped_ticks: int = 0
    # The driver's own memory.
    gear: int = 1  # the forward gear, kept while in neutral or reverse
    since_shift: int = 1000  # ticks
    steering: float = 0.0  # `steer` after the rate limit
    countersteer: float = 0.0  # radians added to the steering asked for
    allowed: float = 1.0  # the share of the throttle that traction control lets through
    abs_active: bool = False
    penalty_ticks: int = 0  # for which the rules keep the throttle shut
    reset: int = 0  # asked for, and done on the next tick

    @property
    def shown_gear(self) -> int:
        return self.gear if self.direction > 0 else self.direction


@dataclass(slots=True)
class Progress(_Record):
    station: int = 0  # the nearest point of the track's center line
    distance: float = 0.0  # along the course from the start line, over all laps
    offset: float = 0.0  # left of the center line
    furthest: float = 0.0
    laps: list[float] = field(default_factory=list)  # seconds each
    lap_began: float = 0.0
    finish: float | None = None  # the time, with penalties
    score: float = 0.0
    combo: float = 0.0  # drift points not yet banked
    combo_ticks: int = 0
    calm_ticks: int = 0
    still_ticks: int = 0
    idle_ticks: int = 0  # since the driver last asked for anything
    cones: int = 0
    boost_ticks: int = 0
    on_boost: bool = False
    since_hit: int = 1000  # ticks
    top_speed: float = 0.0


@dataclass(slots=True)
class Entrant(_Record):
    seat: int
    car: Car
    driver: Driver
    progress: Progress


@dataclass(slots=True)
class Cone(_Record):
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    hit: bool = False


@dataclass(slots=True)
class Trial(_Record):
    """A standard test's progress."""

    points: list[tuple[float, float]] = field(default_factory=list)  # its plot so far
    began: float | None = None  # when the measured part did
    result: float | None = None
    speed: float = 0.0  # the car's, a tick ago
    yaw_rate: float = 0.0  # likewise, in rad/s to the left
    traveled: float = 0.0  # meters, since it began
    steer_angles: list[float] = field(default_factory=list)  # at each point of a step steer
    # The test driver's memory.
    cruise: float | None = None  # the speed to hold; None until it has taken the wheel
    settling_ticks: int = 0  # still to spend at that speed, having accelerated to it
    step: float = 0.0  # the way to steer, once a key has said


@dataclass(slots=True)
class State(_Record):
    entrants: list[Entrant]
    cones: list[Cone]
    countdown: int | None = None  # ticks until the start, once someone has pressed a key
    deadline: float | None = None  # when the run ends for those still driving
    trial: Trial | None = None
    aids: list[str] = field(default_factory=list)  # the game aids used so far, as keys of `aids.WARNINGS`
