"""The force diagrams: the vehicle from behind and from the side. In each, forces add up to m·a and moments to zero."""

from crewcart.core.forces import Force, FreeBody
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY
from crewcart.sims.ugv.stability import REACH, Stability, Vector

_REMARK = tr_later("Accelerating on a slope also lifts or lowers it. The level grip acts at the zero-moment point.")


def from_behind(now: Stability) -> FreeBody:
    forces = _forces(
        now, Vector(0, -1), REACH.left, (tr_later("Left wheels"), tr_later("Right wheels")), tr_later("Turning grip")
    )
    return FreeBody(
        tr_later("Vehicle from behind"),
        now.mass,
        forces,
        convention=tr_later("Right is +"),
        size=1.4,
        remark=_REMARK,
        key="roll",
    )


def from_the_side(now: Stability) -> FreeBody:
    grip = tr_later("Braking grip") if now.acceleration.forward < 0 else tr_later("Driving grip")
    forces = _forces(now, Vector(1, 0), REACH.forward, (tr_later("Rear wheels"), tr_later("Front wheels")), grip)
    return FreeBody(
        tr_later("Vehicle from the side"),
        now.mass,
        forces,
        convention=tr_later("Forward is +"),
        remark=_REMARK,
        key="pitch",
    )


def _forces(now: Stability, rightward: Vector, reach: float, wheels: tuple[str, str], grip: str) -> tuple[Force, ...]:
    """`rightward` is the direction of the picture's x axis, and `wheels` names the pairs from the picture's left."""
    point, rise = now.zero_moment_point.dot(rightward), now.slope.dot(rightward)

    def on_ground(x: float) -> tuple[float, float]:
        """On the line across the picture through the zero-moment point, from the center of gravity."""
        return x - now.cg.dot(rightward), now.slope.dot(now.zero_moment_point) + rise * (x - point) - now.cg_height

    # Past the wheels, the far pair has lifted, and the moment that is left over is what tips the vehicle.
    held = min(max(point, -reach), reach)
    right_share = (1 + held / reach) / 2
    return (
        Force(tr_later("Weight"), "weight", y=-now.mass * GRAVITY),
        Force(wheels[0], "normal", y=now.support * (1 - right_share), at=on_ground(-reach)),
        Force(wheels[1], "normal", y=now.support * right_share, at=on_ground(reach)),
        Force(grip, "friction", now.mass * now.acceleration.dot(rightward), at=on_ground(held)),
    )
