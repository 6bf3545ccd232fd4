"""An investigation: one variable and its values, a prediction committed first, and trials that are never erased."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import msgspec

from crewcart import catalog
from crewcart.bench.sweeps import sweep_setups
from crewcart.core.channels import column
from crewcart.core.errors import InputError
from crewcart.core.jobs import Job, finish
from crewcart.core.numbers import plain, trimmed, with_unit
from crewcart.core.run import Run, playing
from crewcart.core.settings import Setting, Value
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr, tr_later
from crewcart.lesson import topics
from crewcart.lesson.codes import NOISE, ClassCode
from crewcart.lesson.matched import ANSWERS
from crewcart.lesson.plots import Plot, Series
from crewcart.lesson.results import NOISY, NOT_RUN, SIMULATED, TYPED, TrialRow, worked_out
from crewcart.lesson.topic import Finding, Task, Topic, Values
from crewcart.lesson.topics.second_law import USUAL
from crewcart.lesson.trials import with_own_noise
from crewcart.lesson.wording import before_a_number, between_semicolons
from crewcart.sims.cart.lab_settings import MYSTERY

MOST_TRIALS = 24  # in the window, where each is watched and graphed
OWN_SKETCH = tr_later("As sketched")
SKETCH_POINTS = 9
_SPREAD = [step / (SKETCH_POINTS - 1) for step in range(SKETCH_POINTS)]
RELATIONS: dict[str, list[float]] = {
    tr_later("Rises in proportion"): [100 * x for x in _SPREAD],
    tr_later("Rises ever faster"): [100 * x * x for x in _SPREAD],
    tr_later("Stays the same"): [50] * SKETCH_POINTS,
    tr_later("Falls steadily"): [100 * (1 - x) for x in _SPREAD],
    tr_later("Falls ever faster"): [100 * (1 - x * x) for x in _SPREAD],
    tr_later("Falls in inverse proportion"): [100 / (1 + 8 * x) for x in _SPREAD],
}
_USUAL_SECONDS = 2.0
_WEIGHS_THE_CART = ("slope", "mu_s", "mu_k")  # each adds a force that is a known multiple of the mass


def stated(setting: Setting, value: Value) -> str:
    return tr(value) if isinstance(value, str) else with_unit(trimmed(value), setting.unit)


def prediction_label(prediction: str) -> str:
    """Files hold a prediction in English, so that a class's can be tallied. A group's own words stay as they are."""
    return next((known for known in (*RELATIONS, OWN_SKETCH, *ANSWERS) if known == prediction), prediction)


def held_label(key: str, label: str, force_rate: Value | None) -> str:
    """Of a pull that rises, only the start is held."""
    return tr_later("Force at the start") if key == "force" and force_rate else label


def held_constant(held: Iterable[tuple[str, str]]) -> str:
    return tr(
        "Held constant: {values}.",
        values=between_semicolons(f"{before_a_number(name)} {value}" for name, value in held),
    )


@dataclass
class Trial:
    run: Run
    row: TrialRow  # with whatever the teacher hid left blank
    typed: dict[str, float | None] = field(default_factory=dict)  # the group's own answers, when those are hidden
    copied: dict[str, float | None] = field(default_factory=dict)  # a file's readings, where the run cannot repeat them

    @property
    def label(self) -> str:
        """The variable's value."""
        settings = self.run.setup.settings
        return stated(settings.declaration(self.row.varied), settings[self.row.varied])


@dataclass
class Investigation:
    setup: Setup  # what is held constant
    variable: str
    values: list[Value]
    seconds: float
    topic: Topic = field(default_factory=partial(topics.named, topics.DEFAULT))
    prediction: str = ""
    sketch: list[float] = field(default_factory=lambda: [50] * SKETCH_POINTS)
    committed: bool = False
    trials: list[Trial] = field(default_factory=list)
    found: dict[str, float | None] = field(default_factory=dict)  # the group's answers to `findings`
    choice: str = ""
    drawing: str = ""
    conclusion: str = ""

    @staticmethod
    def planned(variable: str, code: ClassCode | None = None, group: int = 1) -> "Investigation":
        """With the group's own values if there is a class code, and usual ones if not."""
        topic = topics.named(topics.DEFAULT) if code is None else code.topic
        own: Values = {**USUAL, "seconds": _USUAL_SECONDS} if code is None else code.values(group)
        task, setup = topic.task(variable), catalog.setup(topic.level)
        setup = setup.changed(task.held(own)) if code is None else _class_setup(code, task, own)
        return Investigation(setup, variable, list(task.values(own)), own["seconds"], topic)

    @property
    def task(self) -> Task:
        return self.topic.task(self.variable)

    @property
    def varied(self) -> Setting:
        return self.setup.settings.declaration(self.variable)

    @property
    def hides_answers(self) -> bool:
        return self.setup.settings.is_on("hide_answers")

    @property
    def findings(self) -> list[Finding]:
        return [each for each in self.task.findings if not each.mystery or self.is_mystery(each.quantity.key)]

    def is_mystery(self, key: str) -> bool:
        return self.setup.settings.get(key) == MYSTERY and key != self.variable

    @property
    def held_settings(self) -> list[Setting]:
        return [self.setup.settings.declaration(c.key) for c in self.topic.conditions if c.key != self.variable]

    @property
    def held(self) -> list[tuple[str, str]]:
        settings = self.setup.settings
        kept = [
            (held_label(each.key, each.label, settings.get("force_rate")), stated(each, settings[each.key]))
            for each in self.held_settings
        ]
        return [*kept, (tr("Trial length"), f"{trimmed(self.seconds)} s")]

    @property
    def held_text(self) -> str:
        return held_constant(self.held)

    @property
    def waiting(self) -> list[Value]:
        """The values that have no trial yet."""
        return self.values[len(self.trials) :]

    def checked(self, values: Sequence[object]) -> list[Value]:
        checked = [setup.settings[self.variable] for setup in sweep_setups(self.setup, self.variable, values)]
        if MYSTERY in checked:
            raise InputError(tr("What you change cannot be a mystery: give numbers."))
        return checked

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
            raise InputError(tr("Predict first: choose a relation, or sketch the graph."))
        self.committed = True

    def add_values(self, values: Sequence[object]) -> None:
        if len(self.values) + len(values) > MOST_TRIALS:
            raise InputError(tr("An investigation holds {most} trials: start a new one for more.", most=MOST_TRIALS))
        self.values += self.checked(values)

    def repeat_all(self) -> None:
        """One more trial of each value, for a mean and its error."""
        self.add_values(list(dict.fromkeys(self.values)))

    def next_setup(self) -> Setup:
        done = len(self.trials)
        return with_own_noise(sweep_setups(self.setup, self.variable, self.values[: done + 1]))[done]

    def record(self, run: Run) -> None:
        self.trials.append(Trial(run, self._row(run)))

    def _row(self, run: Run) -> TrialRow:
        settings = run.setup.settings
        hidden, noise = settings.is_on("hide_answers"), settings.number("noise")
        row = TrialRow(
            "",
            source=TYPED if hidden else NOISY if noise else SIMULATED,
            varied=self.variable,
            noise=noise,
            mass_source=TYPED if settings["mass"] == MYSTERY else "setting",
            seconds=run.sim.time,
        ).changed(**{**self._conditions(run.setup), **self.topic.read(run)})
        for answer in self.task.answers:
            if hidden or row.get(answer.quantity.key) is None:
                row = row.changed(**{answer.quantity.key: None if hidden else worked_out(answer.methods[0], row)})
        return row.changed(**{each.key: None for each in self.task.gives_away}) if hidden else row

    def _conditions(self, setup: Setup) -> dict[str, Value]:
        return {c.key: value for c in self.topic.conditions if (value := setup.settings[c.key]) != MYSTERY}

    def run_next(self) -> Job[None]:
        setup = self.next_setup()
        self.record((yield from playing(setup, seconds=self.seconds)))

    def run_all(self) -> None:
        finish(self.running_all())

    def running_all(self) -> Job[None]:
        for setup in with_own_noise(sweep_setups(self.setup, self.variable, self.values))[len(self.trials) :]:
            self.record((yield from playing(setup, seconds=self.seconds)))

    def rows(self) -> Iterator[TrialRow]:
        found = {each.quantity.key: self.found.get(each.quantity.key) for each in self.findings}
        for trial in self.trials:
            yield self._with_words(trial.row).changed(**{**trial.typed, **found})

    def plan_row(self) -> TrialRow:
        """What a results file keeps of an investigation that has no trial yet."""
        row = TrialRow("", source=NOT_RUN, varied=self.variable, seconds=self.seconds)
        return self._with_words(row).changed(**{**self._conditions(self.setup), self.variable: None})

    def _with_words(self, row: TrialRow) -> TrialRow:
        return replace(
            row,
            prediction=self.prediction if self.committed or self.trials else "",
            sketch=" ".join(str(round(height)) for height in self.sketch) if self.prediction else "",
            conclusion=self.conclusion,
            waiting=" ".join(plain(float(value)) for value in self.waiting),
            choice=self.choice,
            drawing=self.drawing,
        )

    def motion_plots(self, live: Run | None = None) -> list[Plot]:
        """Every trial overlaid. `live` is a trial still under way."""
        runs = [(trial.label, trial.run) for trial in self.trials]
        runs += [] if live is None else [(stated(self.varied, live.setup.settings[self.variable]), live)]
        return [_overlaid(self.setup, runs, keys) for keys in self.task.watched]


def _overlaid(setup: Setup, runs: Sequence[tuple[str, Run]], keys: Sequence[str]) -> Plot:
    """What the sensors read. A second channel is dashed."""
    series = []
    for index, (label, run) in enumerate(runs):
        samples, known = run.samples_between(0, run.sim.tick), {channel.key for channel in run.channels}
        for place, key in enumerate(keys):
            values = column(run.channels, samples, f"{key}_noisy" if f"{key}_noisy" in known else key)
            points = [(s.time, v) for s, v in zip(samples, values, strict=True) if v is not None]
            series.append(Series("" if place else label, points, "dashed" if place else "line", index))
    channels = {c.key: c for each in [run.sim for _, run in runs] or [setup.build()] for c in each.channels}
    first = channels.get(f"{keys[0]}_noisy", channels[keys[0]])
    name = (
        tr_later("{solid}; dashed: {dashed}", solid=first.label, dashed=channels[keys[1]].label)
        if keys[1:]
        else first.label
    )
    return Plot(tr_later("Time"), "s", name, first.unit, series)


def _class_setup(code: ClassCode, task: Task, own: Values) -> Setup:
    """The teacher's switches are locked into the level itself, so they hold wherever the setup goes."""
    topic, level = code.topic, catalog.levels()[code.topic.level]
    settings = {
        **level.settings,
        **task.held(own),
        "hide_answers": "on" if code.hide_answers else "off",
        "noise": NOISE if code.noise else 0,
        "seed": own["noise_seed"],
    }
    locked = ["hide_answers", "noise"]
    locked += [c.key for c in topic.conditions if c.key not in (*topic.free, task.variable.key)]
    if mysteries := task.mysteries(own, code.mystery_mass):
        # The box is set only here. Elsewhere a group could type the word mystery, and then weigh its crate.
        settings |= {**dict.fromkeys(mysteries, MYSTERY), "box": own["box"]}
        locked += [*mysteries, "box", *(_WEIGHS_THE_CART if "mass" in mysteries else ())]
    layout = {"locked": list(dict.fromkeys(locked))}
    return catalog.setup_of(msgspec.structs.replace(level, settings=settings, layout=layout, seconds=own["seconds"]))
