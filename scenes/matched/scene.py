"""Matched force: predict, watch the same force act on two masses, compare. It is a tab, and a screen of its own."""

from collections.abc import Sequence
from functools import partial

import pygame

from crewcart.core.channels import column
from crewcart.core.numbers import fixed, trimmed
from crewcart.core.translation import sentences, tr, tr_in, tr_later
from crewcart.lesson import matched
from crewcart.lesson.investigation import prediction_label
from crewcart.lesson.matched import ANSWERS, Pair, Trial
from crewcart.lesson.wording import between_semicolons, name_and_value
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context, Shortcuts
from scenes.kit.tabs import Tab
from scenes.kit.tools import Tool, bench_button, tool_row
from scenes.matched.lanes import Lane
from scenes.state.matched import MatchedRounds
from ui import theme
from ui.charts.graph import Graph, Series
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import Button, Text, caption, choice
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Grid, Panel, Row, Split, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Said

_COLORS = (theme.INK, theme.PURPLE)


def _next_step(rounds: MatchedRounds) -> Tool:
    trial = next((trial for trial in rounds.pair.trials if not trial.done), None)
    if trial is None:
        return Tool(tr("New round"), pygame.K_F4, rounds.next_round)
    start = None if rounds.watching else partial(rounds.watch, trial)
    return Tool(tr("Run {value}", value=trial.name), pygame.K_SPACE, start, on=bool(rounds.pair.prediction))


def _tools(context: Context) -> list[Tool]:
    rounds, dialect = context.workspace.matched, context.preferences.dialect
    sampled = any(trial.done for trial in rounds.pair.trials)
    return [
        _next_step(rounds),
        Tool(
            tr("Export CSV"),
            pygame.K_F2,
            (lambda: context.export(rounds.results(dialect))) if rounds.finished_trials else None,
        ),
        Tool(tr("Export samples"), pygame.K_F3, (lambda: context.export(rounds.samples(dialect))) if sampled else None),
        Tool(tr("Picture"), pygame.K_F12, context.save_picture),
        Tool(tr("Help"), pygame.K_F1, context.open_help),
    ]


def _content(rounds: MatchedRounds) -> Widget:
    pair = rounds.pair
    state = (len(rounds.pairs), pair.prediction, rounds.watching, rounds.finished_trials)
    lanes = Split(*map(Lane, pair.trials, _COLORS), needs=580, gap=10)
    graphs = Grid(*(_graph(pair, key) for key in ("x", "v")), narrowest=260, gap=10, most=2)
    results = Cached("matched:results", state, partial(_results, rounds))
    return Column(_question(rounds), lanes.grow(), Split(results.grow(5), graphs.grow(7), gap=10).grow(2), gap=10)


def _question(rounds: MatchedRounds) -> Widget:
    pair = rounds.pair
    question = Text(matched.QUESTION, bold=True)
    answers = choice(
        "answer", {answer: answer for answer in ANSWERS}, pair.prediction, rounds.predict, name=matched.QUESTION
    )
    held = caption(sentences(tr("Held constant: {values}.", values=pair.held_constant), tr("Only the mass changes.")))
    # Beside the lanes as well as under the page, where large text would scroll them out of sight.
    go = bench_button(_next_step(rounds), "matched:next")
    group = TextField(
        "matched:group", pair.group, rounds.name, width=150, hint=tr("Group name"), longest=40, name=tr("Group name")
    )
    return Column(Flow(question, answers, gap=10), Row(go, held.grow(), group, gap=10), gap=6)


def _series(trial: Trial, key: str, place: int) -> Series:
    log = list(trial.run.log)
    values = column(trial.run.channels, log, key)
    return Series([sample.time for sample in log], values, trial.name, _COLORS[place], "dashes" if place else "line")


def _graph(pair: Pair, key: str) -> Widget:
    channel = next(channel for channel in pair.trials[0].run.channels if channel.key == key)
    series = [_series(trial, key, place) for place, trial in enumerate(pair.trials)]
    # A fixed axis, since one that grew with the line would hide how steep it is.
    start = pair.trials[0].before[key]
    x_range, y_range = (0.0, float(matched.SECONDS)), (start, start + 2.5)
    return Graph(
        f"matched:{key}", series, channel.label, channel.unit, x_range=x_range, y_range=y_range, selectable="matched"
    )


def _results(rounds: MatchedRounds) -> Widget:
    pair = rounds.pair
    readings = [trial.reading() for trial in pair.trials]

    def line(name: str, cells: Sequence[str], bold: bool = False) -> Widget:
        numbers = (
            Text(cell, theme.BODY, color, bold=bold, align="end", fit=True).grow(3)
            for cell, color in zip(cells, _COLORS, strict=True)
        )
        each = (name_and_value(trial.name, cell) for trial, cell in zip(pair.trials, cells, strict=True))
        said = name_and_value(name, between_semicolons(cells if cells[0] == pair.trials[0].name else each))
        return Said(Row(Text(name, bold=bold, fit=True).grow(5), *numbers, gap=6), said)

    def measured(field: str, unit: str, signed: bool = True) -> list[str]:
        return [f"{fixed(getattr(each, field), signed=signed)} {unit}" if each else "–" for each in readings]

    rows = [
        line(tr("Mass"), [trial.name for trial in pair.trials], bold=True),
        line(tr("Net force"), [f"{trimmed(trial.before['net_force'], signed=True)} N" for trial in pair.trials]),
        line(tr("Acceleration, Δv/Δt"), measured("acceleration", "m/s²"), bold=True),
        line(tr("Final velocity"), measured("velocity", "m/s")),
        line(tr("Final position"), measured("position", "m", signed=False)),
    ]
    past = [
        name_and_value(str(number), prediction_label(done.prediction))
        for number, done in enumerate(rounds.pairs[:-1], 1)
    ]
    earlier = (
        caption(tr("Earlier rounds predicted {predictions}.", predictions=between_semicolons(past[-4:])))
        if past
        else None
    )
    return Panel(Column(*rows, _conclusion(pair), earlier, gap=5), radius=10, pad=12)


def _update(context: Context, seconds: float) -> None:
    rounds = context.workspace.matched
    trial = rounds.watching
    rounds.update(seconds)
    if trial is not None and (reading := trial.reading()):
        found = tr(
            "{mass}: the acceleration was {acceleration} m/s².",
            mass=trial.name,
            acceleration=fixed(reading.acceleration),
        )
        context.announce(sentences(found, _conclusion(rounds.pair).text if rounds.pair.ratio else ""))


def _conclusion(pair: Pair) -> Text:
    if not pair.prediction:
        return Text(tr("First choose your prediction above."), color=theme.BLUE, bold=True)
    said = tr("You predicted: {prediction}.", prediction=prediction_label(pair.prediction))
    if pair.ratio is None:
        return Text(sentences(said, tr("Now run each trial, and watch.")), color=theme.BLUE, bold=True)
    agrees = pair.answer == pair.prediction
    found = tr("Measured: twice the mass has {ratio} times the acceleration.", ratio=fixed(pair.ratio))
    verdict = tr("That agrees.") if agrees else tr("So, no: {answer}.", answer=pair.answer)
    return Text(sentences(said, found, verdict), color=theme.GREEN if agrees else theme.RED, bold=True)


class MatchedTab(Tab):
    key, title = "matched", tr_later("Matched force")
    follows_timeline = False

    @property
    def applies(self) -> bool:
        """Not where it would give away what the teacher withholds."""
        return all(body.mass is not None for body in self.session.sim.free_bodies())

    @property
    def status(self) -> str:
        return tr("Your own run is not touched")

    @property
    def animating(self) -> bool:
        return self.context.workspace.matched.watching is not None

    def update(self, seconds: float) -> None:
        _update(self.context, seconds)

    def tools(self, usual: list[Tool]) -> Sequence[Tool]:
        return _tools(self.context)

    def build(self, ui: Painter) -> Widget:
        return _content(self.context.workspace.matched)


class MatchedScene(PaperScene):
    help_topic = "bench"
    silent = True
    edge, margins = 10, (26, 22)

    @property
    def animating(self) -> bool:
        return self.context.workspace.matched.watching is not None

    def on_top(self) -> None:
        self.focus.id = self.focus.id or f"answer:{next(iter(ANSWERS))}"

    def update(self, seconds: float) -> None:
        _update(self.context, seconds)

    def shortcuts(self) -> Shortcuts:
        return {tool.key: tool.act for tool in _tools(self.context) if tool.act}

    def build(self, ui: Painter) -> Widget:
        top = Row(
            Text(tr("Matched force"), theme.TITLE, bold=True).grow(),
            Button(tr_in("previous screen", "Back"), self.back, key="Esc", small=True, id="back"),
        )
        body = Scroll("matched", _content(self.context.workspace.matched))
        return Column(top, body.grow(), tool_row(_tools(self.context)), gap=10)
