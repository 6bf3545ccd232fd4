"""Times as a stopwatch or a clock shows them: 0:01.5, 10:15:30.250, 2024-03-01 10:15:30."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from crewcart.core.translation import tr_later

_CLOCK = re.compile(
    r"(?P<date>\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}[T ,_]{1,2})?"
    r"(?P<fields>\d{1,3}(?::\d{1,3}){1,3})(?:[.,](?P<fraction>\d{1,9}))?"
    r" ?(?P<half>[AP]M)?(?:Z| ?UTC)?(?: ?[+-]\d\d:?\d\d)?",
    re.ASCII | re.IGNORECASE,
)
_DAY = 86_400


class ClockTimes(NamedTuple):
    seconds: list[float | None]  # None for a cell that is no clock's
    form: str  # how the fields were read, such as m:ss
    time_of_day: bool  # then the seconds count from the first cell


def is_clock(text: str) -> bool:
    return ":" in text and _CLOCK.fullmatch(text) is not None


def read_clock(cells: Sequence[str], stated_form: str = "", frame: float | None = None) -> ClockTimes:
    """A whole column, since one cell seldom shows what its fields are. `stated_form` is the header's, if any.

    With the seconds in a `frame`, the last field counts a video's frames.

    >>> read_clock(["0:59.5", "1:00.25"]).seconds, read_clock(["23:59:59:500", "00:00:00:250"]).seconds
    ([59.5, 60.25], [0.0, 0.75])
    >>> read_clock(["00:01:50", "00:02:75"]).seconds
    [1.5, 2.75]
    """
    matches = [_CLOCK.fullmatch(cell) for cell in cells]
    found = [match for match in matches if match]
    form = tr_later("seconds and frames") if frame else _form(found, stated_form.lower())
    seconds = [_seconds(match, form, frame) if match else None for match in matches]
    first = next(time for time in seconds if time is not None)
    if not (found[0]["date"] or found[0]["half"] or (form.startswith("h:mm:ss") and first >= 3600)):
        return ClockTimes(seconds, form, time_of_day=False)
    # A fall of more than half a day is midnight.
    since = [None if time is None else time - first + _DAY * (time < first - _DAY / 2) for time in seconds]
    return ClockTimes([time and round(time, 9) for time in since], form, time_of_day=True)


def _form(matches: Sequence[re.Match[str]], stated: str) -> str:
    fields = [match["fields"].split(":") for match in matches]
    count, dated = max(map(len, fields)), bool(matches[0]["date"] or matches[0]["half"])
    # No clock shows 75 seconds, so such a field is a stopwatch's hundredths.
    ends_in_fraction = any(int(each[-1]) > 59 for each in fields)
    if count == 2:
        return "h:mm" if dated or stated.startswith("h") else "s:ff" if ends_in_fraction else "m:ss"
    if count == 3:
        return "m:ss:ff" if ends_in_fraction or (stated.startswith("m") and stated.count(":") == 2) else "h:mm:ss"
    return "h:mm:ss:fff"


def _seconds(match: re.Match[str], form: str, frame: float | None) -> float:
    fields, fraction = match["fields"].split(":"), float(f"0.{match['fraction'] or 0}")
    if frame:
        fraction = int(fields.pop()) * frame
    elif form.endswith("f"):
        last = fields.pop()
        fraction = int(last) / 10 ** max(len(last), form.count("f"))
    numbers = list(map(int, fields))
    if match["half"]:
        numbers[0] = numbers[0] % 12 + 12 * (match["half"].upper() == "PM")
    total = sum(number * 60.0**place for place, number in enumerate(reversed(numbers))) + fraction
    return total * 60 if form == "h:mm" else total
