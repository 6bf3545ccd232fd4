"""One trial in the lab: its own sensor noise, what its sensors read, and its row of results."""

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
from crewcart.lesson.results import NOISY, SIMULATED, TYPED, TrialRow
from crewcart.sims.cart.lab_channels import withheld
from crewcart.sims.cart.lab_sensors import LabWithSensors
from crewcart.sims.cart.lab_settings import MYSTERY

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


def trial_row(run: Run, group: str, varied: str) -> TrialRow:
    """A lab run as a row of results, with whatever the teacher hid left blank. Its forces acted all through it."""
    settings, metrics = run.setup.settings, run.sim.metrics()
    start, secret = run.sim_at(ticks_in(metrics.get("slip_time") or 0.0)).values(), withheld(settings)
    never_moved = not metrics["displacement"] and not settings["v0"] and run.sim.tick

    def force(key: str) -> float | None:
        return None if key in secret else start.get(key, 0.0)

    def coefficient(key: str) -> float | None:
        return None if settings[key] == MYSTERY else settings.number(key)

    read = readings(run)
    hidden, noise = settings.is_on("hide_answers"), settings.number("noise")
    return TrialRow(
        group,
        start.get("mass"),
        0.0 if never_moved else force("net_force"),
        None if hidden else read.acceleration,
        source=TYPED if hidden else NOISY if noise else SIMULATED,
        varied=varied,
        force=start["applied_force"],
        friction=force("friction"),
        slope_force=force("slope_force"),
        slope=settings.number("slope"),
        mu_s=coefficient("mu_s"),
        mu_k=coefficient("mu_k"),
        v0=settings.number("v0"),
        interval=read.interval,
        velocity_change=read.velocity_change,
        displacement=read.displacement,
        noise=noise,
        mass_source=TYPED if settings["mass"] == MYSTERY else "setting",
    )
