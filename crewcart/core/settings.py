"""A setting is declared once. Sliders, `--set`, level files, messages and `list` all read the declaration."""

import difflib
import numbers
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import as_thousands, parse_number, plain
from crewcart.core.translation import any_of, in_a_row, local_number, tr

Value = float | int | str
SWITCH = ("on", "off")


@dataclass(frozen=True)
class Setting:
    """A number in `low`…`high`, one of `choices`, either of the two, or (with neither) a line of text."""

    key: str
    label: str
    default: Value
    help: str
    unit: str = ""  # ASCII, as in files: m/s^2, N*m, deg
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    above_low: bool = False  # `low` itself is refused
    whole: bool = False
    step: float | None = None  # a slider's step; typed values need not sit on it
    slider: tuple[float, float] | None = None  # a slider's span, where the accepted range is far too wide for one
    logarithmic: bool = False  # for a slider that spans decades
    live: bool = False  # may change during a run; otherwise a change starts a new run
    advanced: bool = False

    @property
    def accepted(self) -> str:
        """The choices are named as they are typed, whatever the language."""
        options = [str(choice) for choice in self.choices]
        if self.low is not None and self.high is not None:
            low, high = local_number(plain(self.low)), f"{local_number(plain(self.high))} {self.unit}".rstrip()
            options.append(tr("only {value}", value=high) if self.low == self.high else self._span(low, high))
        return any_of(options) or tr("a line of up to 200 characters")

    def _span(self, low: str, high: str) -> str:
        if self.whole and self.above_low:
            return tr("a whole number above {low}, up to {high}", low=low, high=high)
        if self.whole:
            return tr("a whole number from {low} to {high}", low=low, high=high)
        if self.above_low:
            return tr("a number above {low}, up to {high}", low=low, high=high)
        return tr("a number from {low} to {high}", low=low, high=high)

    def parse(self, given: object) -> Value:
        """The checked value of whatever was typed, stored or passed."""
        if isinstance(given, bool):
            given = "on" if given else "off"
        if isinstance(given, str):
            for choice in self.choices:
                if choice.lower() == given.strip().lower():
                    return str(choice)  # not a Phrase, which could not be stored
            if self.low is None and not self.choices and len(given) <= 200 and given.isprintable():
                return given.strip()
        number = self._number(given)
        if number is None:
            raise InputError(
                tr(
                    "{key} cannot be {given}: it takes {accepted}",
                    key=self.key,
                    given=quoted(given),
                    accepted=self.accepted,
                )
            )
        return int(number) if self.whole else number

    def _number(self, given: object) -> float | None:
        if self.low is None or self.high is None:
            return None
        number = parse_number(given) if isinstance(given, str) else given
        if not isinstance(number, numbers.Real):
            return None
        try:
            value = float(number) + 0.0
        except OverflowError:
            return None
        if isinstance(given, str) and (large := as_thousands(given)) and self._holds(large):
            raise InputError(
                tr(
                    "{key} {given} could mean {small} or {large}: write one of those",
                    key=self.key,
                    given=quoted(given),
                    small=plain(value),
                    large=large,
                )
            )
        return value if self._holds(value) and (value.is_integer() or not self.whole) else None

    def _holds(self, value: float) -> bool:
        if self.low is None or self.high is None:
            return False
        return self.low <= value <= self.high and not (self.above_low and value == self.low)


class Settings(Mapping[str, Value]):
    """A checked value for every declared setting."""

    def __init__(self, declared: Sequence[Setting], given: Mapping[str, object] | None = None) -> None:
        self.declared = {setting.key: setting for setting in declared}
        self._values = {setting.key: setting.parse(setting.default) for setting in declared}
        for key, value in (given or {}).items():
            self._values[key] = self.declaration(key).parse(value)

    def declaration(self, key: str) -> Setting:
        if key in self.declared:
            return self.declared[key]
        names = {"name": quoted(key), "names": in_a_row(self.declared)}
        if close := difflib.get_close_matches(key.lower(), self.declared, n=1):
            raise InputError(
                tr(
                    "there is no setting {name} (did you mean {close}?): the settings are {names}",
                    close=close[0],
                    **names,
                )
            )
        raise InputError(tr("there is no setting {name}: the settings are {names}", **names))

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        return Settings(list(self.declared.values()), {**self._values, **changes})

    def number(self, key: str) -> float:
        return float(self._values[key])

    def whole(self, key: str) -> int:
        return int(self._values[key])

    def text(self, key: str) -> str:
        return str(self._values[key])

    def is_on(self, key: str) -> bool:
        return self._values[key] == "on"

    def __getitem__(self, key: str) -> Value:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)
