"""The street tire: linear at small slip, inside its friction circle, and sensitive to load.

Each direction has a curve of friction over slip, straight between its points, which holds at the nominal load: a
quarter of the car's weight. At w times that load

    friction × 1.1 / (1 + 0.1·w)        stiffness × 1.5·w / (0.5 + w)

so both grow more slowly than the load, and the peak moves to a larger slip. The two slips combine as

    ρ = |(slip ratio / its value at the peak,  tan(slip angle) / its value at the peak)|

Both curves are read at ρ, and the force is shared out along n, the direction of that pair. It cannot leave the
ellipse of the two peaks.

An impulse is found from the slip that it leaves at the end of the tick. In each direction, with s the slip speed if the
tire gave nothing, k the slip speed that a unit impulse removes, e the slip speed at the peak, P the peak impulse and
f(ρ) the share of it that the curve gives,

    n = s / (e·ρ + k·P·f(ρ))

and ρ is the root of |n| = 1. Between two points of the curves 1/|n| is almost straight in ρ, so Newton's method needs a
step or two. Past the peak, the last tick's slip lowers P, which keeps that root unique.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import radians, sqrt, tan

Points = Sequence[tuple[float, float]]  # (slip, friction), after (0, 0); level past the last
SIDE_CURVE: Points = ((1.5, 0.45), (2.5, 0.68), (4.0, 0.88), (5.5, 0.97), (7.0, 1.0), (30.0, 0.85))  # degrees
FORWARD_CURVE: Points = ((0.026, 0.45), (0.043, 0.68), (0.069, 0.88), (0.095, 0.97), (0.12, 1.0), (0.56, 0.85))
_FRICTION_FADE = 0.1
_STIFFNESS_KNEE = 0.5
_CLOSE = 1e-7  # to |n| = 1
_MOST_STEPS = 8


class _Curve:
    """A curve as shares of its peak, over shares of the slip at the peak."""

    def __init__(self, points: Points) -> None:
        self.peak_slip, self.peak = max(points, key=lambda point: point[1])
        self.slips = [0.0, *(slip / self.peak_slip for slip, _ in points)]
        self._shares = [0.0, *(friction / self.peak for _, friction in points)]

    def at(self, rho: float) -> float:
        slips, shares = self.slips, self._shares
        if rho >= slips[-1]:
            return shares[-1]
        end = bisect_right(slips, rho)
        start = end - 1
        return shares[start] + (shares[end] - shares[start]) * (rho - slips[start]) / (slips[end] - slips[start])


class StreetTire:
    def __init__(self, forward: Points, side: Points) -> None:
        """`forward` is over the slip ratio, and `side` over the slip angle in degrees."""
        self.forward = x = _Curve(forward)
        self.side = y = _Curve([(tan(radians(angle)), friction) for angle, friction in side])
        knots = sorted({round(rho, 9) for rho in (*x.slips, *y.slips) if rho <= 1.0})
        # For each stretch up to the peak: where it starts and ends, then each curve's value at the start and its slope.
        self._stretches = [
            (a, b, x.at(a), (x.at(b) - x.at(a)) / (b - a), y.at(a), (y.at(b) - y.at(a)) / (b - a))
            for a, b in pairwise(knots)
        ]

    @staticmethod
    def under(load: float) -> tuple[float, float]:
        """At `load` times the nominal load, what multiplies the curves' friction, and what multiplies their slip."""
        friction = (1.0 + _FRICTION_FADE) / (1.0 + _FRICTION_FADE * load)
        return friction, friction * (_STIFFNESS_KNEE + load) / (1.0 + _STIFFNESS_KNEE)

    def impulses(
        self, sx: float, sy: float, kx: float, ky: float, ex: float, ey: float, px: float, py: float
    ) -> tuple[float, float, float]:
        """The impulses along and across the wheel, and how fast the first grows with the slip speed that is left."""
        kx, ky = kx * px, ky * py
        for stretch in self._stretches:
            rho, end, fx, slope_x, fy, slope_y = stretch
            span = end - rho
            nx, ny = sx / (ex * end + kx * (fx + slope_x * span)), sy / (ey * end + ky * (fy + slope_y * span))
            if nx * nx + ny * ny <= 1.0:
                break
        else:
            rho, fx, slope_x, fy, slope_y = 1.0, 1.0, 0.0, 1.0, 0.0
        rise_x, rise_y = ex + kx * slope_x, ey + ky * slope_y
        if not rho:  # both curves are straight lines through the origin
            return px * slope_x * sx / rise_x, py * slope_y * sy / rise_y, px * slope_x / ex
        under_x, under_y = ex * rho + kx * fx, ey * rho + ky * fy
        for _ in range(_MOST_STEPS):
            nx, ny = sx / under_x, sy / under_y
            size = sqrt(nx * nx + ny * ny)
            nx, ny = nx / size, ny / size
            if size < 1.0 + _CLOSE:
                break
            step = (size - 1.0) / (nx * nx * rise_x / under_x + ny * ny * rise_y / under_y)
            rho, fx, fy = rho + step, fx + slope_x * step, fy + slope_y * step
            under_x, under_y = under_x + rise_x * step, under_y + rise_y * step
        return px * fx * nx, py * fy * ny, px * (slope_x * nx * nx + fx / rho * ny * ny) / ex
