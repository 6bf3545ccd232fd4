"""The lab's quantities, and the ways to find an acceleration, which several topics share."""

import math
from collections.abc import Callable

from crewcart.core.sampler import LOG_RATE
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import GRAVITY
from crewcart.lesson.results import NOISY, Formula, Quantity, TrialRow

MASS = Quantity("mass", tr_later("Mass"), "kg", "m", 2, ("m", "Total mass"))
FORCE = Quantity("force", tr_later("Applied force"), "N", "F", 2)
NET_FORCE = Quantity(
    "net_force",
    tr_later("Net force"),
    "N",
    "ΣF",
    2,
    ("F net", "ΣF", "Resultant force", "Total force", "Unbalanced force"),
)
ACCELERATION = Quantity("acceleration", tr_later("Acceleration"), "m/s^2", "a", 3, ("a", "Accel", "Acc"))
FRICTION = Quantity("friction", tr_later("Friction"), "N", "f", 2)
SLOPE_FORCE = Quantity(
    "slope_force", tr_later("Weight along track"), "N", tr_later_in("symbol for the weight along the track", "Wx"), 2
)
# Translators: the steepness of the track.
SLOPE = Quantity("slope", tr_later("Slope"), "deg", "θ", 1)
MU_S = Quantity("mu_s", tr_later("Static friction coefficient"), "", "μs")
MU_K = Quantity("mu_k", tr_later("Sliding friction coefficient"), "", "μk")
START_VELOCITY = Quantity("v0", tr_later("Start velocity"), "m/s", "v₀", 2)
INTERVAL = Quantity("interval", tr_later("Interval"), "s", "Δt")
VELOCITY_CHANGE = Quantity("velocity_change", tr_later("Velocity change"), "m/s", "Δv")
DISPLACEMENT = Quantity("displacement", tr_later("Displacement"), "m", "Δx")
SECONDS = Quantity("seconds", tr_later("Time"), "s")


def with_either_g(formula: Callable[[TrialRow, float], float]) -> list[Formula]:
    """Many classes are taught to take g as 10."""
    return [lambda trial: formula(trial, GRAVITY), lambda trial: formula(trial, 10)]


def from_velocity(trial: TrialRow) -> float:
    return trial["velocity_change"] / trial["interval"]


def from_displacement(trial: TrialRow) -> float:
    return 2 * (trial["displacement"] - (trial.v0 or 0.0) * trial["interval"]) / trial["interval"] ** 2


def velocity_scatter(trial: TrialRow) -> float:
    """The standard deviation of Δv/Δt, from two noisy readings."""
    return math.sqrt(2) * abs(trial.noise or 0.0) / trial["interval"]


def acceleration_error(row: TrialRow) -> float:
    """The standard deviation that the noise gives a row's acceleration, however it was found."""
    if not row.noise or not row.interval:
        return 0.0
    noise, seconds = abs(row.noise), max(row.interval, 1 / LOG_RATE)
    if row.source == NOISY:  # the slope of the log's velocity readings
        count = seconds * LOG_RATE + 1
        return noise * LOG_RATE * math.sqrt(12 / (count * (count**2 - 1)))
    # Pupils have only the first and last readings, and may rightly take Δv/Δt or 2Δx/Δt².
    return math.sqrt(2) * noise * max(1 / seconds, 2 / seconds**2)
