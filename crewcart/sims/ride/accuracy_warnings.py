"""Reasons to doubt a study that is stable and was solved."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from crewcart.core.settings import Value
from crewcart.core.translation import tr_later
from crewcart.sims.ride.roads import ROAD_SETTINGS
from crewcart.sims.ride.solution import Solution, largest, solve
from crewcart.sims.ride.study import SETTINGS, SMALLEST_STEP, Conditions, Study, stable_step, three_digits

STEPS_PER_BUMP = 20
STEPS_PER_CYCLE = 10  # sampled so, a peak can read 5% low
_NEAR_LIMIT = 0.9  # beyond this share of the stable step, RK4 barely damps a motion that should die at once
EDGE_ERROR = 0.05  # the most that a step road's peaks may be off without a warning
_EDGE_PEAKS = ("sprung_a", "tire_force", "travel")
_EDGE_STEPS = 200
_FINER = 16
_ENDS_BEFORE = {
    "bump": tr_later("The study ends before the bump starts, so its road is flat."),
    "step": tr_later("The study ends before the step starts, so its road is flat."),
    "sine": tr_later("The study ends before the sine starts, so its road is flat."),
}


def accuracy_warnings(study: Study) -> list[str]:
    found = list(_about_the_road(study.conditions))
    for name, corner in study.corners.items():
        found += [
            tr_later("{name}: {warning}", name=name, warning=doubt)
            for doubt in _about_a_corner(solve(corner, study.conditions))
        ]
    return found


def ignored_settings(settings: Mapping[str, Value], in_the_file: Mapping[str, Value]) -> Iterator[str]:
    """Road settings that were changed although the chosen road does not read them."""
    road = str(settings["road"])
    for setting in SETTINGS:
        key = setting.key
        readers = [kind for kind, keys in ROAD_SETTINGS.items() if key in keys]
        if readers and road not in readers and settings[key] != setting.parse(in_the_file.get(key, setting.default)):
            yield tr_later(
                "{setting} has no effect with road={road}: it needs road={roads}.",
                setting=key,
                road=road,
                roads=_either(readers),
            )


def _either(kinds: list[str]) -> str:
    """Values to be typed, so they stay English."""
    *others, last = map(str, kinds)
    return tr_later("{items} or {last}", items=_either(others), last=last) if others else last


def _about_the_road(conditions: Conditions) -> Iterator[str]:
    road, step = conditions.road, conditions.step
    if road.kind == "bump" and _exceeds(step * STEPS_PER_BUMP, road.bump_duration):
        yield _too_coarse(
            tr_later("The step is too coarse for the bump, which needs {steps} steps.", steps=STEPS_PER_BUMP),
            road.bump_duration / STEPS_PER_BUMP,
        )
    if _exceeds(step * STEPS_PER_CYCLE * road.highest_hz, 1):
        yield _too_coarse(
            tr_later("The step is too coarse for the road's {hertz} Hz.", hertz=round(road.highest_hz, 1)),
            1 / (STEPS_PER_CYCLE * road.highest_hz),
        )
    if "start" in ROAD_SETTINGS[road.kind] and road.start >= conditions.duration:
        yield _ENDS_BEFORE[road.kind]


def _about_a_corner(solution: Solution) -> Iterator[str]:
    corner, step = solution.corner, solution.conditions.step
    wheel_hz = corner.natural_hz[1]
    limit = stable_step(corner)
    if _exceeds(step * STEPS_PER_CYCLE * wheel_hz, 1):
        hop = tr_later("The step is too coarse for the wheel hop at {hertz:.1f} Hz.", hertz=wheel_hz)
        yield _too_coarse(hop, min(1 / (STEPS_PER_CYCLE * wheel_hz), limit / 2))
    elif step > _NEAR_LIMIT * limit:
        yield _too_coarse(tr_later("The step is too coarse for this damper, and barely stable."), limit / 2)
    elif solution.conditions.road.kind == "step" and (error := _edge_error(solution)) > EDGE_ERROR:
        off = tr_later(
            "The step is too coarse for the road's sharp edge, and a peak is about {percent:.0f}% off.",
            percent=100 * error,
        )
        yield _too_coarse(off, step * EDGE_ERROR / error / 3)
    if (time := solution.lift_off_time) is not None:
        yield tr_later(
            "The tire would leave the road at {time:.3f} s. This model cannot show that: doubt what follows.", time=time
        )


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


def _too_coarse(problem: str, step: float) -> str:
    if step >= SMALLEST_STEP:
        advice = tr_later("Use {step} s or less.", step=float(three_digits(step)))
    else:
        advice = tr_later("Even the smallest step may be too coarse.")
    return tr_later("{first} {second}", first=problem, second=advice)
