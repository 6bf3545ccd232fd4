"""A level file's `[layout]` table: the standard test that it runs, and parts that replace the standard car's."""

from itertools import pairwise
from typing import Annotated, Literal

import msgspec
from msgspec.structs import asdict

from crewcart.core.errors import InputError
from crewcart.core.translation import tr

_LENGTH = msgspec.Meta(min_length=1, max_length=40)
_Ratio = Annotated[float, msgspec.Meta(ge=0.2, le=10)]
_ForwardCurve = Annotated[tuple[tuple[Annotated[float, msgspec.Meta(ge=0, le=10)], float], ...], _LENGTH]
_SideCurve = Annotated[tuple[tuple[Annotated[float, msgspec.Meta(ge=0, le=90)], float], ...], _LENGTH]
_TorquePoint = tuple[Annotated[float, msgspec.Meta(ge=0, le=20000)], Annotated[float, msgspec.Meta(ge=0, le=2000)]]
_FRICTIONS = (0.01, 3.0)
_SMALLEST_SLIP = 0.001


class WheelParts(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    forward_curve: _ForwardCurve | None = None  # (slip ratio, friction)
    side_curve: _SideCurve | None = None  # (degrees of slip, friction)
    spring: Annotated[float, msgspec.Meta(gt=0)] | None = None  # N/m
    damper: Annotated[float, msgspec.Meta(ge=0)] | None = None  # N·s/m
    brake: Annotated[float, msgspec.Meta(ge=0, le=20000)] | None = None  # N·m at full pedal


class Wheels(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    all: WheelParts = WheelParts()
    front: WheelParts = WheelParts()
    rear: WheelParts = WheelParts()
    fl: WheelParts = WheelParts()
    fr: WheelParts = WheelParts()
    rl: WheelParts = WheelParts()
    rr: WheelParts = WheelParts()


class Layout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    test: Literal["none", "skidpad", "step-steer", "braking", "launch"] = "none"
    torque_curve: Annotated[tuple[_TorquePoint, ...], _LENGTH] | None = None  # (rpm, N·m)
    gears: Annotated[tuple[_Ratio, ...], msgspec.Meta(min_length=1, max_length=9)] = (2.66, 1.78, 1.3, 1.0, 0.74)
    reverse: _Ratio = 2.9
    final_drive: _Ratio = 3.42
    wheels: Wheels = Wheels()

    def wheel(self, corner: str) -> WheelParts:
        """One wheel's parts. Its own table comes before its axle's, and that before `all`."""
        groups = ("all", "front" if corner.startswith("f") else "rear", corner)
        tables = (asdict(getattr(self.wheels, group)) for group in groups)
        given = {key: value for table in tables for key, value in table.items() if value is not None}
        return WheelParts(**given)

    @property
    def has_tire_curves(self) -> bool:
        return any(parts.forward_curve or parts.side_curve for parts in asdict(self.wheels).values())

    def check(self) -> None:
        """Raise InputError for what the types alone let through."""
        if any(low >= high for high, low in pairwise(self.gears)):
            raise InputError(
                tr("layout.gears: each ratio must be smaller than the one before, starting with first gear")
            )
        if self.torque_curve is not None:
            if any(first[0] >= second[0] for first, second in pairwise(self.torque_curve)):
                raise InputError(tr("layout.torque_curve: each point is [rpm, N*m], and the rpm must rise"))
            if not any(torque for _, torque in self.torque_curve):
                raise InputError(tr("layout.torque_curve: it needs a torque above 0"))
        for group, parts in asdict(self.wheels).items():
            for name, curve in (("forward_curve", parts.forward_curve), ("side_curve", parts.side_curve)):
                if curve is not None:
                    _check_tire_curve(f"layout.wheels.{group}.{name}", after_origin(curve))


def after_origin(curve: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
    """A tire's curve starts at (0, 0), whether or not the file says so."""
    return curve[1:] if curve[0] == (0, 0) else curve


def _check_tire_curve(field: str, curve: tuple[tuple[float, float], ...]) -> None:
    low, high = _FRICTIONS
    if not curve or not all(low <= friction <= high for _, friction in curve):
        raise InputError(
            tr(
                "{field}: each point is [slip, friction], with a friction from {low:g} to {high:g}",
                field=field,
                low=low,
                high=high,
            )
        )
    if any(second[0] - first[0] < _SMALLEST_SLIP for first, second in pairwise(((0.0, 0.0), *curve))):
        raise InputError(
            tr(
                "{field}: the slip must rise from 0, by at least {least:g} from point to point",
                field=field,
                least=_SMALLEST_SLIP,
            )
        )
    frictions = [friction for _, friction in curve]
    peak = frictions.index(max(frictions))
    if frictions[:peak] != sorted(frictions[:peak]):
        raise InputError(tr("{field}: the friction must not fall before its peak", field=field))
    if field.endswith("side_curve") and curve[peak][0] > 45:
        raise InputError(tr("{field}: the peak must come at a slip angle of at most 45 deg", field=field))
