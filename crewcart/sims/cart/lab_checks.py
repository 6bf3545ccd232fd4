"""The lab's self-checks: stepped runs against closed forms with friction and slope."""

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.commands import Cue, set_command
from crewcart.core.jobs import Job
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.run import playing
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY, TICK, ticks_in
from crewcart.sims.cart.lab import Lab
from crewcart.sims.cart.lab_exact import closed_form

# Stepping is exact for steady forces, so only rounding is left: about 1e-16 a tick, over a few thousand ticks.
_ROUNDING = 1e-9
_LEVEL = Level(format=LEVEL_FORMAT, name="check", title="Check", simulation="cart", mode="lab")
_MOTION = tr_later("The lab's motion would not follow from its forces: do not trust its graphs or results tables.")
_FRICTION = tr_later("Friction would start, hold or stop the cart wrongly: do not trust trials with friction.")
_ENERGY = tr_later("The lab would make or lose energy: do not trust its work, heat or energy bars.")
_NOISE = tr_later("Sensor noise would be changing the motion itself: turn it off.")


def lab_checks(setup: Setup) -> CheckSteps:
    pushed = yield from _final(3, mass=8, force=12)
    yield exact_check(tr_later("Lab, 12 N on 8 kg for 3 s: x"), pushed["x"], 4 + 1.5 * 3**2 / 2, "m", _MOTION)
    yield exact_check(tr_later("Lab, 12 N on 8 kg for 3 s: v"), pushed["v"], 1.5 * 3, "m/s", _MOTION)
    sloped = yield from _final(1, force=0, slope=30)
    yield exact_check(tr_later("Lab, 30° slope: a = −g·sin θ"), sloped["a"], -GRAVITY / 2, "m/s^2", _MOTION)
    held = yield from _final(2, force=31, mu_s=0.4, mu_k=0.3)
    yield exact_check(tr_later("Lab, 31 N against a static limit of 31.36 N: no creep"), held["x"], 4, "m", _FRICTION)
    slid = yield from _final(2, force=0, v0=3, mu_s=0.4, mu_k=0.3)
    yield exact_check(
        tr_later("Lab, sliding stops after v² / (2·μk·g)"), slid["x"], 4 + 3**2 / (0.6 * GRAVITY), "m", _FRICTION
    )
    returned = {"force": 3, "v0": 2.5, "slope": 20, "mu_s": 0.2, "mu_k": 0.1}
    reference = closed_form(Setup.of(Lab, _LEVEL, returned), 2)[0]
    back = yield from _final(2, **returned)
    yield exact_check(tr_later("Lab, up a rough slope and back: x"), back["x"], reference, "m", _FRICTION)
    noisy = yield from _final(3, mass=8, force=12, noise=0.5)
    yield exact_check(tr_later("Lab, sensor noise leaves the true x alone"), noisy["x"], 10.75, "m", _NOISE)
    yield exact_check(tr_later("Lab, 12 N through 6.75 m: work = F·Δx"), pushed["work"], 81, "J", _ENERGY)
    yield exact_check(tr_later("Lab, sliding to a stop: heat = ½·m·v₀²"), slid["heat"], 8 * 3**2 / 2, "J", _ENERGY)
    drop = GRAVITY / 8  # half of the g/4 that it slid
    yield exact_check(
        tr_later("Lab, 30° slope: potential energy = m·g·h"),
        sloped["potential_energy"],
        -8 * GRAVITY * drop,
        "J",
        _ENERGY,
    )
    yield from _energy_balance(returned)
    yield from _slip_check()
    if issubclass(setup.kind, Lab):
        own = yield from _final_of(setup, 2)
        x, v = closed_form(setup, 2)
        yield exact_check(tr_later("Lab, these settings after 2 s: x"), own["x"], x, "m", _MOTION)
        yield exact_check(tr_later("Lab, these settings after 2 s: v"), own["v"], v, "m/s", _MOTION)


def _energy_balance(settings: dict[str, float]) -> CheckSteps:
    plan = [Cue(ticks_in(1), set_command("force", 70))]
    now = (yield from playing(Setup.of(Lab, _LEVEL, settings), plan, 1.5)).sim.values()
    stored = now["kinetic_energy"] - 8 * settings["v0"] ** 2 / 2 + now["potential_energy"] + now["heat"]
    yield exact_check(
        tr_later("Lab, two reversals and a changed force: work = ΔKE + ΔPE + heat"), now["work"], stored, "J", _ENERGY
    )


def _slip_check() -> CheckSteps:
    rate = 40  # the slip comes within one tick's rise above the limit
    run = yield from playing(Setup.of(Lab, _LEVEL, {"force": 0, "force_rate": rate, "mu_s": 0.4}), seconds=1)
    slip, half_step = run.sim.metrics()["slip_force"] or 0.0, rate * TICK / 2
    yield Check(
        tr_later("Lab, a rising force slips at μs·N"), slip, 0.4 * 8 * GRAVITY + half_step, half_step, "N", _FRICTION
    )


def _final(seconds: float, **settings: float) -> Job[dict[str, float]]:
    return _final_of(Setup.of(Lab, _LEVEL, settings), seconds)


def _final_of(setup: Setup, seconds: float) -> Job[dict[str, float]]:
    run = yield from playing(setup, seconds=seconds)
    return (yield from run.reading_final())


def exact_check(name: str, measured: float, reference: float, unit: str, failure_means: str) -> Check:
    return Check(name, measured, reference, _ROUNDING * max(1.0, abs(reference)), unit, failure_means)
