"""An investigation: one variable and its values, a prediction committed first, and trials that are never erased."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import msgspec

from crewcart import catalog
from crewcart.bench.sweeps import sweep_setups
from crewcart.core.channels import Channel, column
from crewcart.core.errors import InputError
from crewcart.core.jobs import Job, finish
from crewcart.core.numbers import trimmed, with_unit
from crewcart.core.run import Run, playing
from crewcart.core.settings import Setting, Value
from crewcart.core.simulation import Setup
from crewcart.lesson.codes import NOISE, ClassCode
from crewcart.lesson.plots import Plot, Series
from crewcart.lesson.results import TrialRow
from crewcart.lesson.trials import trial_row, with_own_noise
from crewcart.sims.cart.channels import MOTION
from crewcart.sims.cart.lab_channels import NOISY_CHANNELS
from crewcart.sims.cart.lab_settings import MYSTERY

CONDITIONS = ("mass", "force", "slope", "mu_s", "mu_k", "v0")
MOST_TRIALS = 24  # in the window, where each is watched and graphed
OWN_SKETCH = "As sketched"
SKETCH_POINTS = 9
_SPREAD = [step / (SKETCH_POINTS - 1) for step in range(SKETCH_POINTS)]
RELATIONS: dict[str, list[float]] = {
    "Rises in proportion": [100 * x for x in _SPREAD],
    "Rises ever faster": [100 * x * x for x in _SPREAD],
    "Stays the same": [50] * SKETCH_POINTS,
    "Falls steadily": [100 * (1 - x) for x in _SPREAD],
    "Falls in inverse proportion": [100 / (1 + 8 * x) for x in _SPREAD],
}
_USUAL_VALUES: dict[str, tuple[float, ...]] = {
    "force": (3, 7, 12, 18, 26),
    "mass": (3, 5, 8, 13, 21),
    "slope": (-10, -5, 0, 5, 15),
    "mu_k": (0, 0.02, 0.04, 0.07, 0.1),
    "v0": (0, 0.5, 1, 2, 3),
}


def stated(setting: Setting, value: Value) -> str:
    return value if isinstance(value, str) else with_unit(trimmed(value), setting.unit)


@dataclass
class Trial:
    run: Run
    row: TrialRow
    label: str  # the variable's value
    typed: float | None = None  # the group's own acceleration, when answers are hidden


@dataclass
class Investigation:
    setup: Setup  # what is held constant
    variable: str
    values: list[Value]
    seconds: float
    prediction: str = ""
    sketch: list[float] = field(default_factory=lambda: [50] * SKETCH_POINTS)
    committed: bool = False
    trials: list[Trial] = field(default_factory=list)
    mass_estimate: float | None = None
    conclusion: str = ""

    @staticmethod
    def planned(variable: str, code: ClassCode | None = None, group: int = 1) -> "Investigation":
        """With the group's own values if there is a class code, and usual ones if not."""
        values, seconds = _USUAL_VALUES[variable], 2.0
        if code is not None:
            own = code.values(group)
            values, seconds = {"force": own.forces, "mass": own.masses}.get(variable, values), own.seconds
        setup = lab_setup(code, group, variable)
        if variable == "mu_k":  # static friction may not be the lower, and the cart must be sliding to feel μk
            setup = setup.changed({"mu_s": max(values), "v0": 1.5})
        return Investigation(setup, variable, list(values), seconds)

    @property
    def varied(self) -> Setting:
        return self.setup.settings.declaration(self.variable)

    @property
    def variable_name(self) -> str:
        return in_a_sentence(self.varied.label)

    @property
    def question(self) -> str:
        return question(self.varied.label)

    @property
    def hides_answers(self) -> bool:
        return self.setup.settings.is_on("hide_answers")

    @property
    def mystery(self) -> bool:
        return self.setup.settings["mass"] == MYSTERY and self.variable != "mass"

    @property
    def held(self) -> list[tuple[str, str]]:
        settings = self.setup.settings
        kept = [settings.declaration(key) for key in CONDITIONS if key != self.variable]
        return [*((s.label, stated(s, settings[s.key])) for s in kept), ("Trial length", f"{trimmed(self.seconds)} s")]

    @property
    def waiting(self) -> list[Value]:
        """The values that have no trial yet."""
        return self.values[len(self.trials) :]

    def checked(self, values: Sequence[object]) -> list[Value]:
        return [setup.settings[self.variable] for setup in sweep_setups(self.setup, self.variable, values)]

    def hold(self, key: str, value: Value) -> None:
        """Static friction rises with sliding friction, since it may not be the lower."""
        changes = {key: value}
        if key == "mu_k" and value == MYSTERY:
            changes["mu_s"] = MYSTERY
        elif key == "mu_k" and self.setup.settings["mu_s"] != MYSTERY:
            changes["mu_s"] = max(float(value), self.setup.settings.number("mu_s"))
        setup = self.setup.changed(changes)
        sweep_setups(setup, self.variable, self.values)  # refuses a value that would clash with a planned trial
        self.setup = setup

    def commit(self) -> None:
        self.checked(self.values)
        if not self.prediction:
            raise InputError("Predict first: choose a relation, or sketch the graph.")
        self.committed = True

    def next_setup(self) -> Setup:
        done = len(self.trials)
        return with_own_noise(sweep_setups(self.setup, self.variable, self.values[: done + 1]))[done]

    def record(self, run: Run) -> None:
        label = stated(self.varied, run.setup.settings[self.variable])
        self.trials.append(Trial(run, trial_row(run, "", self.variable), label))

    def run_all(self) -> None:
        finish(self.running_all())

    def running_all(self) -> Job[None]:
        for setup in with_own_noise(sweep_setups(self.setup, self.variable, self.values))[len(self.trials) :]:
            self.record((yield from playing(setup, seconds=self.seconds)))

    def rows(self) -> Iterator[TrialRow]:
        sketch = " ".join(str(round(height)) for height in self.sketch) if self.prediction else ""
        for trial in self.trials:
            row = replace(trial.row, prediction=self.prediction, sketch=sketch, conclusion=self.conclusion)
            if self.hides_answers:
                row = replace(row, acceleration=trial.typed)
            yield replace(row, mass=self.mass_estimate) if self.mystery else row

    def motion_plots(self, live: Run | None = None) -> tuple[Plot, Plot]:
        """Position and velocity, every trial overlaid. `live` is a trial still under way."""
        runs = [(trial.label, trial.run) for trial in self.trials]
        runs += [] if live is None else [(stated(self.varied, live.setup.settings[self.variable]), live)]
        noisy = any(run.setup.settings.number("noise") for _, run in runs)
        position, velocity = NOISY_CHANNELS if noisy else MOTION[:2]
        return _overlaid(runs, position), _overlaid(runs, velocity)


def in_a_sentence(label: str) -> str:
    return label[0].lower() + label[1:]


def question(variable_label: str) -> str:
    return f"How does acceleration depend on {in_a_sentence(variable_label)}?"


def _overlaid(runs: Sequence[tuple[str, Run]], channel: Channel) -> Plot:
    series = []
    for index, (label, run) in enumerate(runs):
        samples = run.samples_between(0, run.sim.tick)
        # A sweep over the noise itself can hold a trial that has none.
        key = channel.key if channel in run.channels else channel.key.removesuffix("_noisy")
        values = column(run.channels, samples, key)
        series.append(Series(label, [(s.time, v or 0.0) for s, v in zip(samples, values, strict=True)], "line", index))
    return Plot("Time", "s", channel.label, channel.unit, series)


def lab_setup(code: ClassCode | None = None, group: int = 1, variable: str = "") -> Setup:
    """The lab with a group's values, and with the teacher's switches locked into the level itself."""
    level = catalog.levels()["lab"]
    if code is None:
        return catalog.setup_of(level)
    own = code.values(group)
    mystery = code.mystery_mass and variable != "mass"
    settings: dict[str, bool | int | float | str] = {
        "mass": MYSTERY if mystery else own.mass,
        "force": own.force,
        "hide_answers": code.hide_answers,
        "noise": NOISE if code.noise else 0,
        "seed": own.box,
        "box": own.box,
    }
    locked = ["hide_answers", "noise", "box", *(["mass"] if mystery else [])]
    return catalog.setup_of(
        msgspec.structs.replace(level, settings=settings, layout={"locked": locked}, seconds=own.seconds)
    )
