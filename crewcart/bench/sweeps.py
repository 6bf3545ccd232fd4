"""A sweep: one trial for each value of one setting, with all else held."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from crewcart.core.channels import Channel
from crewcart.core.errors import MAX_TRIALS, InputError
from crewcart.core.numbers import headed
from crewcart.core.settings import Setting
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr
from crewcart.files.export import table_csv


def split_values(text: str) -> list[str]:
    """Values are separated by commas; or by semicolons, which leaves commas free to mark decimals.

    >>> split_values("1, 2.5,4"), split_values("1,5; 2,5")
    (['1', '2.5', '4'], ['1,5', '2,5'])
    """
    return [value.strip() for value in text.split(";" if ";" in text else ",")]


def sweep_setups(
    setup: Setup, key: str, values: Sequence[object], held: Mapping[str, object] | None = None
) -> list[Setup]:
    """Every value is checked before any trial runs."""
    if len(values) > MAX_TRIALS:
        raise InputError(
            tr(
                "the sweep is too long: the limit is {limit:,} trials, not {count:,}",
                limit=MAX_TRIALS,
                count=len(values),
            )
        )
    return [setup.changed({**(held or {}), key: value}) for value in values]


def changing_metrics(trials: Sequence[Mapping[str, float | None]]) -> list[str]:
    """The metrics that differ between trials by more than rounding.

    >>> changing_metrics([{"a": 0.3, "b": 1, "c": None}, {"a": 0.1 + 0.2, "b": 2, "c": 5}])
    ['b', 'c']
    """

    def same(one: float | None, other: float | None) -> bool:
        return one is other if one is None or other is None else math.isclose(one, other, abs_tol=1e-9)

    names = dict.fromkeys(name for trial in trials for name in trial)
    return [name for name in names if not all(same(trial.get(name), trials[0].get(name)) for trial in trials)]


def sweep_csv(
    varied: Setting,
    channels: Sequence[Channel],
    units: Mapping[str, str],
    trials: Sequence[dict[str, Any]],
    dialect: str,
) -> bytes:
    """A row for each trial (a `Result.to_dict()`), with its final values and metrics."""
    metrics = list(dict.fromkeys(key for trial in trials for key in trial["metrics"]))
    headers = [headed(varied.label, varied.unit), "Outcome", "Time (s)", *(f"Final {c.header}" for c in channels)]
    headers += [headed(name, units.get(name, "")) for name in metrics]
    rows = (
        [
            trial["settings"][varied.key],
            trial["outcome"],
            trial["time"],
            *(trial["final"].get(channel.key) for channel in channels),
            *map(trial["metrics"].get, metrics),
        ]
        for trial in trials
    )
    return table_csv(headers, rows, dialect)
