"""The rows that people add to sum up the others: Average, Total, Max."""

import re
import statistics
from collections.abc import Callable, Sequence

Statistic = Callable[[Sequence[float]], float]
_WORDS: dict[str, Statistic] = {
    r"averages?|avg|ave|mean|mittel(wert)?|durchschnitt|moyenne|promedio|m[eé]dia|gemiddelde?": statistics.fmean,
    r"среднее": statistics.fmean,
    r"totals?|sum|summe|somme|suma|gesamt|totaal|итого": sum,
    r"median": statistics.median,
    r"max(imum)?": max,
    r"min(imum)?": min,
    r"range": lambda values: max(values) - min(values),
    r"count": len,
    r"sd|st(d|andard)?\.? ?dev(iation)?|std": lambda values: statistics.stdev(values) if len(values) > 1 else 0.0,
}
_ALONE = re.compile(rf"((grand|overall|class) )?({'|'.join(_WORDS)})[.:= ]*", re.IGNORECASE)
_AMONG_WORDS = {re.compile(rf"\b({words})\b", re.IGNORECASE): statistic for words, statistic in _WORDS.items()}


def is_summary_label(text: str) -> bool:
    """
    >>> [is_summary_label(text) for text in ("Average:", "Grand total", "Std. dev", "Mean machines")]
    [True, True, True, False]
    """
    return _ALONE.fullmatch(text) is not None


def names_a_mean(text: str) -> bool:
    """
    >>> [names_a_mean(text) for text in ("Avg speed", "Durchschnittsgeschwindigkeit", "Top speed")]
    [True, True, False]
    """
    return named_statistic(text) is statistics.fmean or bool(re.search("durchschnitt|mittler|средн", text.casefold()))


def named_statistic(text: str) -> Statistic | None:
    """What a label such as "Red average" would work out, if it heads a summary and not somebody's trial."""
    return next((statistic for words, statistic in _AMONG_WORDS.items() if words.search(text)), None)
