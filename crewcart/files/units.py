"""Units as people and sensor software write them in a table's header."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

STANDARD_GRAVITY = 9.80665  # a sensor's "g" is the standard value, not the world's rounded one

_LENGTHS = {"m": 1.0, "cm": 0.01, "mm": 0.001, "km": 1000.0, "in": 0.0254, "ft": 0.3048, "yd": 0.9144}
# For each SI unit, what one of each other unit comes to. "g" is a mass or an acceleration, as the column demands.
FACTORS: Mapping[str, Mapping[str, float]] = {
    "s": {"s": 1.0, "ms": 0.001, "us": 1e-6, "ns": 1e-9, "min": 60.0, "h": 3600.0},
    "m": _LENGTHS,
    "m/s": {**{f"{unit}/s": factor for unit, factor in _LENGTHS.items()}, "km/h": 1 / 3.6, "mph": 0.44704},
    "m/s^2": {
        **{f"{unit}/s^2": factor for unit, factor in _LENGTHS.items()},
        "g": STANDARD_GRAVITY,
        "mg": STANDARD_GRAVITY / 1000,
        "N/kg": 1.0,
    },
    "kg": {"kg": 1.0, "g": 0.001, "t": 1000.0, "lb": 0.45359237},
    "N": {"N": 1.0, "kN": 1000.0, "mN": 0.001},
}
_KNOWN = {unit.lower(): unit for units in FACTORS.values() for unit in units}
_WORDS = {
    r"sec(ond)?s?|sek(unden)?|secondes|seg(undos)?": "s",
    r"millisec(ond)?s?|msecs?|millis": "ms",
    r"microsec(ond)?s?|usecs?|micros": "us",
    r"nanosec(ond)?s?|nanos": "ns",
    r"minutes?|mins": "min",
    r"hours?|hrs?": "h",
    r"kilomet(er|re)s?|kms$": "km",
    r"inch(es)?": "in",
    r"feet|foot": "ft",
    r"yards?": "yd",
    r"kph|kmh": "km/h",
    r"mps": "m/s",
    r"milli-?g": "mg",
    r"met(er|re)s?|mtrs?": "m",
    r"centimet(er|re)s?|cms$": "cm",
    r"millimet(er|re)s?|mms$": "mm",
    r"kilograms?|kgs": "kg",
    r"grams?|gms?": "g",
    r"newtons?": "N",
    # Russian and Ukrainian write the symbols in their own letters.
    r"с|сек": "s",
    r"мс": "ms",
    r"м": "m",
    r"см": "cm",
    r"мм": "mm",
    r"кг": "kg",
    r"г": "g",
    r"н": "N",
}
_BRACKETED = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_BEFORE_UNIT = re.compile(r"(?i:[\s_]+(in|en)[\s_]+)|\s*[/_,:]\s*|\s+-\s+|\s+|(?<=[a-z]{2})(?=[A-Z][a-zA-Z])")
_WITH_SYMBOL = re.compile(  # the letter is the quantity's symbol, and no unit
    r"(mass|masse|masa) m|(dist\w+|displacement|position|weg|strecke) s|(height|höhe) h|(?!mass).* t", re.IGNORECASE
)
_NO_UNIT_IN_BRACKETS = re.compile(r"source ?\d+|[txyzva]|mean|average|avg|elapsed", re.IGNORECASE)
_PIXELS = re.compile(r"(.+?)[\s_]+(px|pixels?)", re.IGNORECASE)
_PRECISION = r"(±|\+/-) ?[\d.,]+%? ?"
_MAX_HEADER = 200
_AMOUNT = r"(\d{1,6}(?:[.,]\d{1,6})?)"
_RATE = re.compile(rf"{_AMOUNT} ?(?:fps|hz|frames?(?:/| per )s(?:ec(?:ond)?)?)", re.IGNORECASE | re.ASCII)
_PART = re.compile(rf"{_AMOUNT}(?:/{_AMOUNT}(?:ths?)?)? ?(\D*)", re.ASCII)


@lru_cache(maxsize=4096)
def known_unit(text: str) -> str | None:
    """The unit in this project's ASCII spelling, or None if it is not one that can be converted.

    >>> [known_unit(text) for text in ("m/s²", "M/S/S", "m s-2", "m·s⁻¹", "Seconds", "µs", "furlong")]
    ['m/s^2', 'm/s^2', 'm/s^2', 'm/s', 's', 'us', None]
    """
    if text.strip() == "MN":
        return None
    unit = unicodedata.normalize("NFKC", text[:_MAX_HEADER].replace("Â", "")).lower().strip()
    unit = unit.replace("μ", "u").replace("−", "-")
    for pattern, short in _WORDS.items():
        unit = re.sub(rf"\b({pattern})\b", short.lower(), unit)
    unit = re.sub(r"[ _]per[ _]", "/", unit).replace(" squared", "^2")
    unit = re.sub(r"[ ·*.]*s\^?-([12])$", r"/s\1", unit).replace(" ", "")
    unit = re.sub(r"/s(/s|\^?2|\*\*2)$", "/s^2", unit).replace("/s1", "/s")
    return _KNOWN.get(unit)


def spells(text: str, unit: str) -> bool:
    """Whether `text` is `unit`, which has no prefix for letter case to change: MN is never taken for mN.

    >>> [spells(*pair) for pair in (("DEG", "deg"), ("°", "deg"), ("KG·M/S", "kg*m/s"), ("n/s", "N/s"), ("MJ", "J"))]
    [True, True, True, True, False]
    """
    written = re.sub(r"^(°|degrees?)$", "deg", text.casefold())
    return re.sub(r" ?[·*] ?| ", "*", written) == unit.casefold()


def seconds_in(unit: str) -> float | None:
    """How long one count of a clock is, if `unit` is a unit of time, a part of one, or a frame rate.

    >>> [seconds_in(unit) for unit in ("ms", "25 fps", "1/10 s", "0,02s", "1/50", "0 fps", "30", "frames")]
    [0.001, 0.04, 0.1, 0.02, 0.02, None, None, None]
    """
    unit = unit.strip().replace(",", ".")
    if rate := _RATE.fullmatch(unit):
        amount, parts, name = 1.0, float(rate[1]), "s"
    elif (part := _PART.fullmatch(unit)) and (part[2] or part[3]):
        amount, parts, name = float(part[1]), float(part[2] or 1), part[3] or "s"
    else:
        amount, parts, name = 1.0, 1.0, unit
    size = FACTORS["s"].get(known_unit(name) or "")
    return amount * size / parts if size and amount and parts else None


def without_precision(header: str) -> str:
    """
    >>> without_precision("Time (±0.01 s)"), without_precision("x (cm) ± 0.1 cm")
    ('Time (s)', 'x (cm)')
    """
    header = header[:_MAX_HEADER]
    if "±" in header or "+/-" in header:
        header = re.sub(rf"(?<=[)\]]) ?[(\[]?{_PRECISION}[^\s()]*[)\]]?", "", header)
        header = re.sub(_PRECISION, "", header).strip()
    return header


def split_header(header: str) -> tuple[str, str]:
    """A header's name and unit. An unknown unit in brackets is kept as written, so that it is never taken for SI.

    >>> [split_header(text) for text in ("Position (cm) Run #1", "a [m/s²]", "time_ms", "t / s", "x (px)", "Group")]
    [('Position Run #1', 'cm'), ('a', 'm/s^2'), ('time', 'ms'), ('t', 's'), ('x', 'px'), ('Group', '')]
    >>> [split_header(text) for text in ("Position cm", "timeMs", "Distance s", "time (source1)")]
    [('Position', 'cm'), ('time', 'ms'), ('Distance s', ''), ('time (source1)', '')]
    """
    header = without_precision(header)
    brackets = [(match, (match[1] or match[2] or "").strip()) for match in _BRACKETED.finditer(header)]
    if not header.casefold().startswith("mass"):  # whose (t) is the tonne
        brackets = [pair for pair in brackets if not _NO_UNIT_IN_BRACKETS.fullmatch(pair[1])]
    if brackets:
        match, inside = ([pair for pair in brackets if known_unit(pair[1])] or brackets)[-1]
        inside = re.sub(r"^in (?=\w)", "", inside)
        return " ".join(f"{header[: match.start()]} {header[match.end() :]}".split()), known_unit(inside) or inside
    if _WITH_SYMBOL.fullmatch(header):
        return header, ""
    for match in _BEFORE_UNIT.finditer(header):
        if match.start() and (unit := known_unit(header[match.end() :])):
            return header[: match.start()], unit
    return (pixels[1], "px") if (pixels := _PIXELS.fullmatch(header)) else (header, "")
