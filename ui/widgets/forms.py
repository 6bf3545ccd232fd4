"""The control for a setting, made from its declaration."""

import math
from collections.abc import Callable

from crewcart.core.numbers import titled, with_unit
from crewcart.core.settings import SWITCH, Setting, Value
from ui import theme
from ui.input.choices import choice_label
from ui.input.typed_numbers import field_number, read_setting
from ui.painter import Span
from ui.widgets.controls import Text, caption, choice, switch
from ui.widgets.fields import Slider, TextField
from ui.widgets.layout import Column, Row, Sized, Widget
from ui.widgets.spoken import Said, Unread

_SLIDER_STEPS = 100
_DECADES_ABOVE_ZERO = 3
_LONGEST_SHOWN = 10  # characters: a field that grew for more would squeeze its label


class _Scale:
    """Maps a setting's range onto a slider, landing on round values."""

    def __init__(self, setting: Setting, low: float, high: float) -> None:
        rough = (high - low) / _SLIDER_STEPS or 1
        self.step = setting.step or (max(1, round(rough)) if setting.whole else 10 ** math.floor(math.log10(rough)))
        self.logarithmic = setting.logarithmic and low >= 0 and not setting.whole
        self.high = high
        if self.logarithmic:
            self.low = low or high / 10**_DECADES_ABOVE_ZERO
        else:
            self.low = low + self.step if setting.above_low else low

    def share(self, value: float) -> float:
        if self.logarithmic:
            return math.log(max(value, self.low) / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low or 1)

    def at(self, share: float) -> float:
        if self.logarithmic:
            return self.rounded(self.low * (self.high / self.low) ** share)
        return self.rounded(self.low + (self.high - self.low) * share)

    def nudged(self, value: float, steps: int) -> float:
        # A tenth always changes the second significant digit.
        return self.rounded(value * 1.1**steps if self.logarithmic else value + steps * self.step)

    def rounded(self, value: float) -> float:
        tidy = float(f"{value:.2g}") if self.logarithmic else round(round(value / self.step) * self.step, 9)
        return max(self.low, min(self.high, tidy))


def setting_control(
    setting: Setting, value: Value, change: Callable[[Value], object], *, id: str = "", explain: bool = False
) -> Widget:
    """`change` gets only values that the declaration accepts; a typed one that it refuses raises InputError."""
    id = id or f"setting:{setting.key}"
    help_line = caption(setting.help) if explain else None

    def offer(given: object) -> None:
        if (parsed := read_setting(setting, given) if isinstance(given, str) else setting.parse(given)) != value:
            change(parsed)

    if set(setting.choices) == set(SWITCH):
        return Column(switch(setting.label, value == "on", offer, id=id), help_line, gap=2)
    name = titled(setting.label, setting.unit)
    label = Text(name, theme.SMALL, bold=True)
    if (len(setting.choices) == 1 and setting.low is None) or (
        setting.low is not None and setting.low == setting.high and not setting.choices
    ):
        locked = choice_label(setting, value) if isinstance(value, str) else field_number(value)
        return Said(Row(label.grow(), Text(locked)))
    options: dict[Value, str] = {option: choice_label(setting, option) for option in setting.choices}
    picker = choice(id, options, value, offer, name=name) if options else None
    if setting.low is None or setting.high is None:
        return Column(Unread(label), picker or TextField(id, str(value), offer, name=name), help_line, gap=4)
    scale = _Scale(setting, *(setting.slider or (setting.low, setting.high)))
    number = scale.low if isinstance(value, str) else value
    shown = "" if isinstance(value, str) else field_number(value)
    field: Widget = TextField(f"{id}:typed", shown, offer, width=84, numeric=True, longest=24, name=name)
    if len(shown) > _LONGEST_SHOWN:
        field = Sized(field, 116)
    slider = Slider(
        id,
        scale.share(number),
        lambda share: offer(scale.at(share)),
        lambda steps: offer(scale.nudged(number, steps)),
        name=name,
        value=choice_label(setting, value) if isinstance(value, str) else with_unit(shown, setting.unit),
        span=Span(scale.low, scale.high, number, lambda wanted: offer(scale.rounded(wanted))),
    )
    return Column(Row(Unread(label).grow(), field), slider, picker, help_line, gap=2)
