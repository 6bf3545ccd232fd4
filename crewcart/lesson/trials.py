"""One trial in the lab: its own sensor noise, and what its sensors read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from crewcart.bench.fits import fit_line
from crewcart.core import seeded
from crewcart.core.channels import column
from crewcart.core.commands import SET_PREFIX
from crewcart.core.run import Run
from crewcart.core.settings import Settings
from crewcart.core.simulation import Setup
from crewcart.core.world import ticks_in
from crewcart.sims.cart.lab_channels import withheld
from crewcart.sims.cart.lab_sensors import LabWithSensors

_SEEDS = 10**9


def with_own_noise(setups: Sequence[Setup]) -> list[Setup]:
    """A trial that would repeat an earlier one's noise gets a new seed. The rest keep theirs, as answer keys expect."""
    earlier: Counter[str] = Counter()
    own = []
    for setup in setups:
        assert issubclass(setup.kind, LabWithSensors)
        key = setup.kind.noise_key(setup.settings)
        own.append(_reseeded(setup, earlier[key]) if earlier[key] and setup.settings["noise"] else setup)
        earlier[key] += 1
    return own


def _reseeded(setup: Setup, repeat: int) -> Setup:
    """Not by counting up, since the next seed is the next group's. A level's lock on the seed does not stop it."""
    settings = setup.settings
    declared = {**settings.declared, "seed": replace(settings.declaration("seed"), low=0, high=_SEEDS)}
    seed = seeded.whole("repeat", settings["seed"], repeat) % _SEEDS
    return replace(setup, settings=Settings(list(declared.values()), {**settings, "seed": seed}))


class Readings(NamedTuple):
    """What the sensors show while the starting forces last: up to the first stop or change of force, or to the end."""

    interval: float | None
    velocity_change: float | None
    displacement: float | None
    acceleration: float | None  # the teacher may have hidden it


def force_change_tick(run: Run) -> int | None:
    """The first tick, after the start, from which the applied force is different."""
    waited = run.steps - run.sim.tick
    forces = {
        max(0, step - waited): command.value for step, command in run.tape if command.control == SET_PREFIX + "force"
    }
    first = forces.get(0, run.setup.settings["force"])
    return next((tick for tick, force in forces.items() if force != first and tick < run.sim.tick), None)


def readings(run: Run) -> Readings:
    change_tick = force_change_tick(run)
    metrics = (run.sim if change_tick is None else run.sim_at(change_tick)).metrics()
    if not run.setup.settings.number("noise"):
        change, interval = metrics["velocity_change"] or 0.0, metrics["interval"]
        return Readings(interval, change, metrics["displacement"], change / interval if interval else None)
    since = metrics.get("slip_time") or 0.0
    until = since + (metrics["interval"] or 0.0) + 1e-9
    samples = [sample for sample in run.samples_between(ticks_in(since), run.sim.tick) if sample.time <= until]
    times = [sample.time for sample in samples]
    xs, vs = ([value or 0.0 for value in column(run.channels, samples, key)] for key in ("x_noisy", "v_noisy"))
    if (line := fit_line(times, vs)) is None:
        return Readings(None, None, None, None)
    return Readings(times[-1] - times[0], vs[-1] - vs[0], xs[-1] - xs[0], line.slope)


def lab_readings(run: Run) -> dict[str, float | None]:
    """What the sensors read, and the forces that acted all through that interval, unless the lab withholds them."""
    settings, metrics = run.setup.settings, run.sim.metrics()
    start, secret = run.sim_at(ticks_in(metrics.get("slip_time") or 0.0)).values(), withheld(settings)
    forces = {key: None if key in secret else start.get(key, 0.0) for key in ("net_force", "friction", "slope_force")}
    if run.sim.tick and not metrics["displacement"] and not settings["v0"]:  # it never moved
        forces["net_force"] = 0.0
    return {"force": start["applied_force"], **forces, **readings(run)._asdict()}
