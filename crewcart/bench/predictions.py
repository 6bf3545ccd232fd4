"""Predict the next 2 seconds, then compare with what was measured."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from crewcart.core.channels import IMPACT, Channel
from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import fixed, parse_number, pretty_unit, with_unit
from crewcart.core.run import Run
from crewcart.core.simulation import Simulation
from crewcart.core.translation import local_number, tr, tr_later
from crewcart.core.world import TICK_RATE

SECONDS = 2
_LARGEST = 1e9
_STEADY = 1e-9  # a force that moves by less than this share of itself has not changed


def asked_channels(run: Run) -> list[Channel]:
    by_key = {channel.key: channel for channel in run.channels}
    return [by_key[key] for key in run.sim.predicted if key in by_key]


def read_guess(channel: Channel, text: str) -> float | None:
    """None for a field left blank. The number may be followed by the channel's own unit."""
    if not text.strip():
        return None
    value = parse_number(text.strip().removesuffix(channel.unit).removesuffix(pretty_unit(channel.unit)))
    if value is None or abs(value) >= _LARGEST:
        raise InputError(
            tr(
                "{name} cannot be {text}: it takes a signed number under a billion, such as {example}",
                name=channel.label,
                text=quoted(text),
                example=with_unit(local_number("-1.5"), channel.unit),
            )
        )
    return value


def _forces(sim: Simulation[Any], means: Mapping[str, float]) -> dict[str, float]:
    """By label: the logged forces, or where none is logged, the size of each in the diagrams.

    A net force comes last, since it only follows from the others.
    """
    channels = sorted(sim.channels, key=lambda channel: "net_force" in channel.key)
    logged = {channel.label: means[channel.key] for channel in channels if channel.mean}
    drawn = ((body, force) for body in ([] if logged else sim.free_bodies()) for force in body.forces)
    return logged or {
        tr_later("{name}: {value}", name=body.name, value=force.label): math.hypot(force.x, force.y)
        for body, force in drawn
    }


def _rounded(value: float, decimals: int = 2) -> float:
    return parse_number(fixed(value, decimals)) or 0.0


def _as_shown(channel: Channel, value: float) -> float:
    return _rounded(value, channel.decimals_for(value))


def _slack(run: Run, before: Mapping[str, float], channel: Channel) -> float:
    """How far a correct calculation can miss, because it starts from the rounded numbers on screen."""

    def rounding(of: Channel) -> float:
        return abs(_as_shown(of, before[of.key]) - before[of.key])

    velocity = next((each for each in asked_channels(run) if each.unit == "m/s"), None)
    if velocity is None or channel.unit not in ("m", "m/s"):
        return 0.0
    acceleration = sum(rounding(each) for each in run.channels if each.rate_of == velocity.key)
    if channel.unit == "m/s":
        return rounding(channel) + acceleration * SECONDS
    return rounding(channel) + rounding(velocity) * SECONDS + acceleration * SECONDS**2 / 2


@dataclass(frozen=True)
class Prediction:
    tick: int
    before: Mapping[str, float]  # every channel, as the predictor saw it
    forces: Mapping[str, float]  # and every force
    guesses: Mapping[str, float]

    @staticmethod
    def made_now(run: Run, typed: Mapping[str, str]) -> "Prediction":
        """A blank leaves that quantity out."""
        if run.finished:
            raise InputError(tr("This run is over. Use Retry from here on an earlier moment, then predict."))
        guesses = {channel.key: read_guess(channel, typed.get(channel.key, "")) for channel in asked_channels(run)}
        made = {key: value for key, value in guesses.items() if value is not None}
        if not made:
            raise InputError(tr("Enter at least one number to predict."))
        return Prediction(run.sim.tick, dict(run.sim.values()), _forces(run.sim, run.sim.values()), made)

    @property
    def end_tick(self) -> int:
        return self.tick + SECONDS * TICK_RATE


class Comparison(NamedTuple):
    channel: Channel
    predicted: float | None
    measured: float
    slack: float = 0.0

    @property
    def shown(self) -> tuple[str, str, str]:
        """Predicted, measured, and the difference of those very digits."""
        channel = self.channel
        if self.predicted is None:
            return "–", channel.show(self.measured), "–"
        miss = fixed(self._miss(self.predicted), channel.decimals, signed=True)
        return channel.show(self.predicted), channel.show(self.measured), with_unit(miss, channel.unit)

    @property
    def agrees(self) -> bool:
        """To the last digit shown, or as nearly as the rounded starting values allow."""
        if self.predicted is None:
            return False
        reach = self.slack + 0.5 * 10.0**-self.channel.decimals + _STEADY
        return self.exact or abs(self.predicted - self.measured) <= reach

    @property
    def exact(self) -> bool:
        return self.predicted is not None and self._miss(self.predicted) == 0

    def _miss(self, predicted: float) -> float:
        return _as_shown(self.channel, predicted) - _as_shown(self.channel, self.measured)


@dataclass(frozen=True)
class Verdict:
    prediction: Prediction
    end_tick: int
    comparisons: tuple[Comparison, ...]
    disturbances: tuple[str, ...]  # why the steady-force equations may not apply


def _changed(before: Mapping[str, float], now: Mapping[str, float]) -> str:
    """The name of a force that differs."""
    labels = [
        label
        for label, force in now.items()
        if abs(force - before.get(label, 0.0)) > _STEADY * max(1.0, abs(before.get(label, 0.0)))
    ]
    return labels[0] if labels else ""


def judge(run: Run, prediction: Prediction) -> Verdict:
    """A rate such as acceleration is measured over the whole interval, as Δv/Δt; the rest at its end."""
    end = min(prediction.end_tick, run.sim.tick)
    head = run.playhead_at(run.step_at(prediction.tick))
    sim, found = head.sim, dict[str, str]()
    while sim.tick < end:
        head.give_due(run.tape)
        when = sim.time
        head.advance()
        if sim.flag == IMPACT:
            found.setdefault("impact", tr_later("An impact happened at {time:.2f} s.", time=_rounded(when)))
        elif "force" not in found and (label := _changed(prediction.forces, _forces(sim, sim.tick_means()))):
            found["force"] = tr_later("A force changed at {time:.2f} s ({force}).", time=_rounded(when), force=label)
    seconds = (end - prediction.tick) / TICK_RATE
    if end < prediction.end_tick:
        found["end"] = tr_later(
            "The run ended after {time:.2f} s of the {whole} s, so it was measured there.",
            time=_rounded(seconds),
            whole=SECONDS,
        )
    after = sim.values()

    def measured(channel: Channel) -> float:
        if channel.rate_of and seconds:
            return (after[channel.rate_of] - prediction.before[channel.rate_of]) / seconds
        return after[channel.key]

    def compared(channel: Channel) -> Comparison:
        value, slack = measured(channel), _slack(run, prediction.before, channel)
        as_shown = replace(channel, decimals=channel.decimals_for(value))
        return Comparison(as_shown, prediction.guesses.get(channel.key), value, slack)

    return Verdict(prediction, end, tuple(map(compared, asked_channels(run))), tuple(found.values()))
