"""A curve cut into a few stretches that words can describe: level, straight or bending."""

import math
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

import numpy as np

from ui.charts.graph_data import Floats

MOST_STRETCHES = 8
_TOLERANCES = (1e-6, 0.003, 0.01, 0.03, 0.08)  # as shares of the curve's height. The finest that is brief enough wins
_NOISE_ROOM = 5  # standard deviations
_LEAST_BEND = 4  # intervals: a parabola passes through any three samples
_JUMP = 2  # times the change in the intervals beside it
_NEARLY_STRAIGHT = 0.7  # of a bend's length


class Stretch(NamedTuple):
    first: int
    last: int
    way: Literal[-1, 0, 1]  # falling, level or rising
    bend: Literal[-1, 0, 1] | None = 0  # flattening, straight or steepening; None is uneven


class Shape(NamedTuple):
    stretches: list[Stretch]  # none if the curve is too busy
    exact: bool


def shape_of(x: Floats, y: Floats, steps: bool = False) -> Shape:
    """`x` is rising, and every value is finite. With `steps`, a value holds over the interval that ends at it.

    >>> t = np.arange(21.0)
    >>> [tuple(each) for each in shape_of(t, np.minimum(t, 10) ** 2).stretches]
    [(0, 10, 1, 1), (10, 20, 0, 0)]
    """
    rounding = 1e-9 * max(1.0, float(np.abs(y).max()))
    height, noise = float(np.ptp(y)), _NOISE_ROOM * _noise(y)
    for share in _TOLERANCES:
        tolerance = max(share * height, noise, rounding)
        stretches = _cut(x, y, tolerance)
        stretches = _without_risers(stretches) if steps else _without_corners(stretches, y)
        if (many := len(stretches) > MOST_STRETCHES) or steps:
            stretches = _joined(stretches, only_steps=not many)
        if 0 < len(stretches) <= MOST_STRETCHES:
            return Shape(stretches, tolerance <= max(_TOLERANCES[0] * height, rounding))
    return Shape([], False)


def _noise(y: Floats) -> float:
    """Its standard deviation. Third differences are blind to a parabola, and their median to a few corners."""
    return float(np.median(np.abs(np.diff(y, 3)))) / (0.6745 * math.sqrt(20)) if len(y) > 12 else 0.0


def _cut(x: Floats, y: Floats, tolerance: float) -> list[Stretch]:
    stretches: list[Stretch] = []
    first = 0
    while first < len(x) - 1:
        straight, bent = (_reach(x, y, first, tolerance, bends) for bends in (False, True))
        bends = bent - first >= _LEAST_BEND and straight - first < _NEARLY_STRAIGHT * (bent - first)
        last = bent if bends else straight
        for stretch in _bend(x, y, first, last, tolerance) if bends else [_classed(y, first, last, tolerance)]:
            before = stretches[-1] if stretches else None
            if before and not before.way and not stretch.way and abs(y[stretch.last] - y[before.first]) <= tolerance:
                stretches[-1] = before._replace(last=stretch.last)
            else:
                stretches.append(stretch)
        if len(stretches) > 4 * MOST_STRETCHES:
            return []
        first = last
    return stretches


def _joined(stretches: list[Stretch], only_steps: bool) -> list[Stretch]:
    """Neighbors that go the same way become one. With `only_steps`, only where one of them is a single step."""
    kept = stretches[:1]
    for before, stretch in pairwise(stretches):
        single = min(before.last - before.first, stretch.last - stretch.first) == 1
        if stretch.way and stretch.way == before.way and (single or not only_steps):
            kept[-1] = kept[-1]._replace(last=stretch.last, bend=None)
        else:
            kept.append(stretch)
    return kept


def _without_risers(stretches: list[Stretch]) -> list[Stretch]:
    """A level stretch takes in the step that leads to it, and the mixed sample halfway up."""
    kept: list[Stretch] = []
    took = False  # a spike's way up stays a jump
    for way, group in groupby(reversed(stretches), key=lambda stretch: stretch.way):
        run = list(group)
        took = bool(way and kept and not took and not kept[-1].way and kept[-1].first - run[-1].first <= 2)
        if took:
            kept[-1] = kept[-1]._replace(first=run[-1].first)
        else:
            kept += run
    return kept[::-1]


def _without_corners(stretches: list[Stretch], y: Floats) -> list[Stretch]:
    """A corner that falls between two samples is no stretch of its own, and must not pass for a jump."""
    kept: list[Stretch] = []
    waiting, changes = stretches[::-1], np.abs(np.diff(y))
    while waiting:
        stretch = waiting.pop()
        at, beside = stretch.first, [*kept[-1:], *waiting[-1:]]
        lone = stretch.last == at + 1 and beside and all(each.last - each.first > 2 for each in beside)
        if not lone or changes[at] > _JUMP * max(changes[i] for i in (at - 1, at + 1) if 0 <= i < len(changes)):
            kept.append(stretch)
        elif kept and (kept[-1].way or not waiting):
            kept[-1] = kept[-1]._replace(last=stretch.last)
        else:
            waiting[-1] = waiting[-1]._replace(first=at)
    return kept


def _curvature(x: Floats, y: Floats) -> float:
    """Of the parabola through the ends and the middle."""
    middle = len(x) // 2
    slopes = (y[middle] - y[0]) / (x[middle] - x[0]), (y[-1] - y[middle]) / (x[-1] - x[middle])
    return float((slopes[1] - slopes[0]) / (x[-1] - x[0]))


def _reach(x: Floats, y: Floats, first: int, tolerance: float, bends: bool) -> int:
    """The last sample up to which one line, or one parabola, fits."""
    fits, fails = first + 1, len(x)
    while fails - fits > 1:
        last = min((fits + fails) // 2, 2 * fits - first + 1)  # outward from the start, so that no wave is leapt
        xs, ys = x[first : last + 1], y[first : last + 1]
        fitted = ys[0] + (ys[-1] - ys[0]) * (xs - xs[0]) / (xs[-1] - xs[0])
        if bends:
            fitted += _curvature(xs, ys) * (xs - xs[0]) * (xs - xs[-1])
        fits, fails = (last, fails) if np.abs(ys - fitted).max() <= tolerance else (fits, last)
    return fits


def _classed(y: Floats, first: int, last: int, tolerance: float, curvature: float = 0.0) -> Stretch:
    change = y[last] - y[first]
    if abs(change) <= tolerance * (1 if curvature else 2):  # a line may miss by that much at each end
        return Stretch(first, last, 0)
    return Stretch(first, last, 1 if change > 0 else -1, 0 if not curvature else 1 if curvature * change > 0 else -1)


def _bend(x: Floats, y: Floats, first: int, last: int, tolerance: float) -> list[Stretch]:
    """In two, if it turns back."""
    ys = y[first : last + 1]
    curvature = _curvature(x[first : last + 1], ys)
    turn = first + int(ys.argmin() if curvature > 0 else ys.argmax())
    turns = min(abs(y[turn] - y[first]), abs(y[turn] - y[last])) > tolerance
    ends = [(first, turn), (turn, last)] if turns else [(first, last)]
    return [_classed(y, *each, tolerance, curvature) for each in ends]
