"""The clutch and the differentials during a tick's solve: impulses that are shared out among the wheels."""

from crewcart.core.world import TICK
from crewcart.sims.drive.patch import TINY, Patch
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car


def _within(value: float, most: float) -> float:
    value = value if value < most else most
    return value if value > -most else -most


class Driveline:
    __slots__ = ("capacity", "differentials", "engine", "gearing", "impulses", "patches", "resisting", "spec")

    def __init__(self, car: Car, spec: Spec, patches: list[Patch], gearing: float, engine: float) -> None:
        self.spec, self.patches, self.gearing, self.engine = spec, patches, gearing, engine
        if len(car.couplings) != 1 + len(spec.differentials):
            car.couplings = [0.0] * (1 + len(spec.differentials))
        self.impulses = car.couplings
        if gearing:
            self.resisting = 1.0 / spec.engine_inertia + 1.0 / (spec.clutch_strength * car.inputs.clutch * TICK + TINY)
            self.capacity = spec.clutch_capacity * car.inputs.clutch * TICK
            self.impulses[0] = _within(self.impulses[0], self.capacity)
        else:
            self.impulses[0] = 0.0
        fl, fr, rl, rr = car.wheels
        self.differentials: list[tuple[int, float, float, float, float, float]] = []
        for index, (a, b, c, d) in enumerate(spec.differentials, 1):
            both = (a * fl.spin + abs(b) * fr.spin) + (abs(c) * rl.spin + abs(d) * rr.spin)
            play = spec.differential_play * abs(both)  # how far its two speeds may differ before it locks
            self.differentials.append((index, a, b, c, d, play))

    def deliver(self) -> float:
        """Give the wheels their impulses, and return the clutch's."""
        fl, fr, rl, rr = self.patches
        impulses = self.impulses
        whole = impulses[0] * self.gearing
        a, b, c, d = self.spec.shares
        fl.drive, fr.drive = a * whole, b * whole
        rl.drive, rr.drive = c * whole, d * whole
        for index, a, b, c, d, _ in self.differentials:
            if impulse := impulses[index]:
                fl.drive += a * impulse
                fr.drive += b * impulse
                rl.drive += c * impulse
                rr.drive += d * impulse
        return impulses[0]

    def correct(self, bold: bool) -> float:
        """A Newton step on each impulse, from how readily each wheel gives. Returns the change at the wheels."""
        spec, impulses = self.spec, self.impulses
        fl, fr, rl, rr = self.patches
        w1, w2, w3, w4 = fl.spin, fr.spin, rl.spin, rr.spin
        free = 1.0 / spec.wheel_inertia
        g1, g2, g3, g4 = (fl.give, fr.give, rl.give, rr.give) if bold else (free, free, free, free)
        change = 0.0
        for index, a, b, c, d, play in self.differentials:
            apart, impulse = (a * w1 + b * w2) + (c * w3 + d * w4), impulses[index]
            if impulse or abs(apart) > play:
                give = (a * a * g1 + b * b * g2) + (c * c * g3 + d * d * g4) or free
                apart -= give * impulse
                wanted = (_within(apart, play) - apart) / give
                if spec.differential_play:
                    # It moves at most the torque that it is fed, or it would brake any turn tighter than its ratio.
                    fed = ((a and fl.drive) + (b and fr.drive)) + ((c and rl.drive) + (d and rr.drive))
                    wanted = _within(wanted, abs(fed))
                step = wanted - impulse
                impulses[index] += step
                change += abs(step)
                w1, w2, w3, w4 = w1 + a * g1 * step, w2 + b * g2 * step, w3 + c * g3 * step, w4 + d * g4 * step
        if gearing := self.gearing:
            a, b, c, d = spec.shares
            resisting, before = self.resisting, impulses[0]
            error = self.engine - gearing * ((a * w1 + b * w2) + (c * w3 + d * w4)) - resisting * before
            give = gearing * gearing * ((a * a * g1 + b * b * g2) + (c * c * g3 + d * d * g4))
            impulses[0] = impulse = _within(before + error / (resisting + give), self.capacity)
            change += abs((impulse - before) * gearing)
        return change
