"""The Predict tab: commit to the next 2 seconds, play them, and see prediction beside measurement."""

from collections.abc import Sequence
from functools import partial

import pygame

from crewcart.bench.predictions import SECONDS, Comparison, Prediction, Verdict, asked_channels, judge
from crewcart.core.channels import Channel
from crewcart.core.numbers import pretty_unit, titled, trimmed
from crewcart.core.translation import in_a_row, localized, sentences, tr, tr_later
from crewcart.core.world import TICK_RATE
from crewcart.lesson.wording import before_a_number
from scenes.bench.prediction_marks import prediction_marks
from scenes.bench.tab import ReviewTab, leave_for_play
from scenes.kit import routes
from scenes.kit.tools import Tool
from scenes.state.bench import Predictions
from scenes.state.clock import clock_text
from scenes.state.session import Alarm
from ui import theme
from ui.charts.force_style import newtons_along
from ui.input.typed_numbers import read_number
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption, heading
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Grid, Panel, Row, Sized, Split, Widget, rule
from ui.widgets.spoken import Said, Unread

_MEASURING = "prediction"  # its alarm and its message
_RECENT = 3 * SECONDS  # of the run, in the graphs


def _clock(tick: int) -> str:
    return clock_text(tick / TICK_RATE)


class PredictTab(ReviewTab):
    key, title = "predict", tr_later("Predict")
    follows_timeline = False

    @property
    def applies(self) -> bool:
        return bool(asked_channels(self.session.run))

    @property
    def kept(self) -> Predictions:
        return self.session.predictions

    def opened(self) -> None:
        review, kept = self.review, self.kept
        review.seek(review.last_tick)
        if kept.typed_at != (review.run, review.last_tick):  # those numbers were about another moment
            kept.typed, kept.typed_at = {}, (review.run, review.last_tick)

    @property
    def entry(self) -> str:
        run = self.session.run
        return "" if run.finished else f"guess:{asked_channels(run)[0].key}"

    def tools(self, usual: list[Tool]) -> Sequence[Tool]:
        if self.session.run.finished or not any(text.strip() for text in self.kept.typed.values()):
            return usual
        commit = Tool(tr("Predict and run"), pygame.K_SPACE, self.commit, on=True)
        return [commit if tool.key == commit.key else tool for tool in usual]

    def commit(self) -> None:
        context, session, kept = self.context, self.session, self.kept
        for text in kept.typed.values():
            read_number(text)  # refuses one whose mark may stand for thousands
        made = Prediction.made_now(session.run, kept.typed)

        def show_verdict() -> None:
            kept.verdicts.append(judge(session.run, made))
            context.remove_toast(_MEASURING)
            context.push(routes.Bench(session, self.key))
            context.announce(sentences(*map(_comparison_words, kept.verdicts[-1].comparisons)))

        kept.run, kept.newest, kept.typed = session.run, made, {}
        session.alarms[_MEASURING] = Alarm(made.end_tick, show_verdict)
        leave_for_play(context, session)
        session.resume()
        context.toast(tr("Measuring until {time}. The controls are yours.", time=_clock(made.end_tick)), id=_MEASURING)

    def build(self, ui: Painter) -> Widget:
        review, kept = self.review, self.kept
        graphs = [
            review.graph(
                "predict",
                channel,
                prediction_marks(kept, review.run, channel, judged_too=True),
                height=62,
                since=review.run.sim.time - _RECENT,
                of_instant=True,
            )
            for channel in asked_channels(review.run)
        ]
        form = self._form()
        verdict = _verdict_card(kept.verdicts) if kept.verdicts else _how_to(asked_channels(review.run))
        # After a prediction its result comes first, since stacked cards may leave only one in view.
        cards = Split(verdict, form, gap=10) if kept.verdicts else Split(form, verdict, gap=10)
        return Column(cards, Grid(*graphs, narrowest=300, gap=10, most=len(graphs)).grow(), gap=10)

    def _form(self) -> Widget:
        session, sim = self.session, self.session.sim
        title = heading(tr("Predict the next {seconds} seconds", seconds=SECONDS))
        if session.run.finished:
            over = tr("This run is over. Scrub back on the Forces tab and use Retry from here, then predict.")
            return Panel(Column(title, Text(over)), radius=10)
        now, asked = sim.values(), asked_channels(session.run)
        facts = [f"{before_a_number(each.label)} {each.show(now[each.key])}" for each in asked if not each.rate_of]
        for body in sim.free_bodies()[:1]:
            facts += [] if body.withheld else [newtons_along(body).total(body.net)]
            facts += [] if body.mass is None else [tr("Mass {mass} kg", mass=trimmed(body.mass))]
            facts.append(localized(body.convention))
        end = _clock(sim.tick + SECONDS * TICK_RATE)
        fields = [self._field(channel, end) for channel in asked]
        waiting = self.kept.newest if _MEASURING in session.alarms else None
        pending = (
            tr("A prediction is waiting for {time}. A new one replaces it.", time=_clock(waiting.end_tick))
            if waiting
            else ""
        )
        go = Row(
            Button(
                tr("Predict and run"),
                self.commit,
                primary=True,
                small=True,
                id="predict and run",
                name=tr("Predict and run with these numbers"),
            ),
            caption(pending).grow(),
        )
        # Each fact is a piece of its own, so that no line ends between a number and its unit.
        pieces = [
            tr("Now, at {time}:", time=session.clock_text) + " ",
            *(in_a_row([fact, ""]) for fact in facts[:-1]),
            *facts[-1:],
        ]
        return Panel(
            Column(title, Said(Flow(*map(Text, pieces), gap=0), "".join(pieces)), *fields, go, gap=6), radius=10
        )

    def _field(self, channel: Channel, end: str) -> Widget:
        def keep(text: str) -> None:
            self.kept.typed[channel.key] = text

        text = self.kept.typed.get(channel.key, "")
        if channel.rate_of:
            label = tr("{quantity} until {time}", quantity=channel.label, time=end)
        else:
            label = tr("{quantity} at {time}", quantity=channel.label, time=end)
        field = TextField(
            f"guess:{channel.key}",
            text,
            keep,
            width=110,
            numeric=True,
            live=True,
            longest=16,
            name=titled(label, channel.unit),
        )
        return Unread(Row(Text(label, bold=True).grow(), field, Sized(Text(pretty_unit(channel.unit)), 44)))


def _how_to(channels: Sequence[Channel]) -> Widget:
    lines = (
        tr("Work the numbers out, and type them with their signs. A blank leaves one out."),
        tr(
            "Play then goes on with the controls unlocked. After {seconds} s it pauses, and your numbers appear here "
            "beside the measured ones.",
            seconds=SECONDS,
        ),
    )
    equations = Text(tr("While the net force is steady:") + "\na = ΣF / m,  v = v₀ + a·t,  x = x₀ + v₀·t + ½·a·t²")
    accelerates = any(channel.unit == "m/s^2" for channel in channels)
    return Panel(
        Column(heading(tr("How it works")), *map(Text, lines), equations if accelerates else None, gap=6), radius=10
    )


def _comparison_words(comparison: Comparison) -> str:
    name, (predicted, measured, miss) = comparison.channel.label, comparison.shown
    if comparison.predicted is None:
        return tr("{name}: measured {measured}.", name=name, measured=measured)
    words = tr(
        "{name}: predicted {predicted}, measured {measured}, off by {miss}.",
        name=name,
        predicted=predicted,
        measured=measured,
        miss=miss,
    )
    return sentences(words, tr("They agree.") if comparison.agrees else "")


def _verdict_card(verdicts: Sequence[Verdict]) -> Widget:
    verdict = verdicts[-1]

    def line(name: str, cells: Sequence[str], *, bold: bool = False, color: theme.Color = theme.INK) -> Widget:
        shown = partial(Text, color=color, bold=bold, fit=True)
        return Row(shown(name).grow(5), *(shown(cell, align="end").grow(4) for cell in cells), gap=6)

    rows = [
        line(
            localized(each.channel.label) + " ✓" * each.agrees,
            each.shown,
            color=theme.GREEN if each.agrees else theme.INK,
        )
        for each in verdict.comparisons
    ]
    if verdict.disturbances:
        advice = tr("The equations for a steady force do not hold across that.")
        story = Text(sentences(*verdict.disturbances, advice), theme.SMALL, theme.RED, bold=True)
    else:
        story = caption(tr("No force changed and nothing was hit meanwhile."))
    guessed = [each for past in verdicts for each in past.comparisons if each.predicted is not None]
    score = tr("Right so far: {right} of {count}.", right=sum(each.agrees for each in guessed), count=len(guessed))
    if any(each.agrees and not each.exact for each in verdict.comparisons):
        score = sentences(tr("✓ allows for starting from rounded numbers."), score)
    rates = any(each.channel.rate_of for each in verdict.comparisons)
    method = tr("Acceleration is measured as Δv/Δt over the whole interval.") if rates else ""
    title = heading(tr("From {start} to {end}", start=_clock(verdict.prediction.tick), end=_clock(verdict.end_tick)))
    header = line("", (tr("Predicted"), tr("Measured"), tr("Off by")), bold=True)
    return Panel(
        Column(
            title,
            Unread(header),
            rule(),
            *map(Said, rows, map(_comparison_words, verdict.comparisons)),
            story,
            caption(sentences(method, score)),
            gap=5,
        ),
        radius=10,
    )
