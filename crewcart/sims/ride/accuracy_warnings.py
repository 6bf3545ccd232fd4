"""Reasons to doubt a study that is stable and was solved."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.settings import Value
from crewcart.sims.ride.roads import ROAD_SETTINGS
from crewcart.sims.ride.solution import Solution, largest, solve
from crewcart.sims.ride.solver import largest_stable_step
from crewcart.sims.ride.study import SETTINGS, SMALLEST_STEP, Conditions, Study, three_digits

STEPS_PER_BUMP = 20
STEPS_PER_CYCLE = 10  # sampled so, a peak can read 5% low
_NEAR_LIMIT = 0.9  # beyond this share of the stable step, RK4 barely damps a motion that should die at once
EDGE_ERROR = 0.05  # the most that a step road's peaks may be off without a warning
_EDGE_PEAKS = ("sprung_a", "tire_force", "travel")
_EDGE_STEPS = 200
_FINER = 16


def accuracy_warnings(study: Study) -> list[str]:
    found = list(_about_the_road(study.conditions))
    for name, corner in study.corners.items():
        found += [f"{name}: {doubt}" for doubt in _about_a_corner(solve(corner, study.conditions))]
    return found


def ignored_settings(settings: Mapping[str, Value], in_the_file: Mapping[str, Value]) -> Iterator[str]:
    """Road settings that were changed although the chosen road does not read them."""
    road = str(settings["road"])
    for setting in SETTINGS:
        key = setting.key
        readers = [kind for kind, keys in ROAD_SETTINGS.items() if key in keys]
        if readers and road not in readers and settings[key] != setting.parse(in_the_file.get(key, setting.default)):
            yield f"{key} has no effect on the {road} road: it needs road={' or '.join(readers)}."


def _about_the_road(conditions: Conditions) -> Iterator[str]:
    road, step = conditions.road, conditions.step
    if road.kind == "bump" and _exceeds(step * STEPS_PER_BUMP, road.bump_duration):
        yield _too_coarse(f"the bump, which needs {STEPS_PER_BUMP} steps", road.bump_duration / STEPS_PER_BUMP)
    if _exceeds(step * STEPS_PER_CYCLE * road.highest_hz, 1):
        yield _too_coarse(f"the road's {trimmed(road.highest_hz, 1)} Hz", 1 / (STEPS_PER_CYCLE * road.highest_hz))
    if "start" in ROAD_SETTINGS[road.kind] and road.start >= conditions.duration:
        yield f"The study ends before the {road.kind} starts, so its road is flat."


def _about_a_corner(solution: Solution) -> Iterator[str]:
    corner, step = solution.corner, solution.conditions.step
    wheel_hz = corner.natural_hz[1]
    limit = largest_stable_step(corner.system()[0])
    if _exceeds(step * STEPS_PER_CYCLE * wheel_hz, 1):
        yield _too_coarse(f"the wheel hop at {fixed(wheel_hz, 1)} Hz", min(1 / (STEPS_PER_CYCLE * wheel_hz), limit / 2))
    elif step > _NEAR_LIMIT * limit:
        yield _too_coarse("this damper, and barely stable", limit / 2)
    elif solution.conditions.road.kind == "step" and (error := _edge_error(solution)) > EDGE_ERROR:
        off = f"the road's sharp edge, and a peak is about {fixed(100 * error, 0)}% off"
        yield _too_coarse(off, step * EDGE_ERROR / error / 3)
    if (time := solution.lift_off_time) is not None:
        yield f"The tire would leave the road at {fixed(time, 3)} s. This model cannot show that: doubt what follows."


def _edge_error(solution: Solution) -> float:
    """RK4 is only first order across an edge, so the peaks just after it are held against a much finer step."""
    road, step = solution.conditions.road, solution.conditions.step
    if road.start >= solution.conditions.duration:
        return 0.0
    # The same place between two samples, without the wait.
    edge = Conditions(replace(road, start=min(road.start, step + road.start % step)), _EDGE_STEPS * step, step)
    own, fine = (Solution(solution.corner, replace(edge, step=step / n)).columns for n in (1, _FINER))
    pairs = [(largest(own[key]), largest(fine[key])) for key in _EDGE_PEAKS]
    return max((abs(peak / reference - 1) for peak, reference in pairs if reference), default=0.0)


def _exceeds(value: float, limit: float) -> bool:
    return value > limit * (1 + 1e-9)


def _too_coarse(what: str, step: float) -> str:
    advice = f"use {three_digits(step)} s or less" if step >= SMALLEST_STEP else "even the smallest may be"
    return f"The step is too coarse for {what}: {advice}."
