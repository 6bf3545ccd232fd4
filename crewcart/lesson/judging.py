"""Whether a group's numbers follow from its own readings and, if not, which mistake gives them.

A number is right if any right method gives it, from the readings or from the group's own earlier steps. So a slip costs
one mark, however far it is carried.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from crewcart.lesson.results import Formula, Quantity, TrialRow, worked_out
from crewcart.lesson.topic import Answer, Finding

RIGHT, BLANK, UNITS, OTHER = "right", "blank", "units", "other"
_ROUNDING = 0.01  # as a share: three figures, twice over
_ROUNDING_OF_A_SLOPE = 0.02  # it is rounded, and so is what follows from it
_TWO_DECIMALS = 0.0051
_DEVIATIONS = 5  # noise goes further in fewer than one reading in a million
_UNIT_FACTORS = (10, 100, 1000, 9.8, 3.6)  # a prefix, a weight for a mass, or km/h


class Verdict(NamedTuple):
    quantity: Quantity
    typed: float | None
    expected: float | None  # from the readings; None if they are lacking
    outcome: str  # RIGHT, BLANK or a mistake's name

    @property
    def mistake(self) -> str:
        return "" if self.outcome in (RIGHT, BLANK) else self.outcome


def corrected(row: TrialRow, answers: Iterable[Answer]) -> TrialRow:
    """The row as the key would have it."""
    for answer in answers:
        if (value := worked_out(answer.methods[0], row)) is not None:
            row = row.changed(**{answer.quantity.key: value})
    return row


def judge_column(answer: Answer, rows: Sequence[TrialRow], keyed: Sequence[TrialRow]) -> list[Verdict]:
    """A verdict for each trial. `keyed` are the same rows, corrected."""
    judged = [_judge_cell(answer, both) for both in zip(rows, keyed, strict=True)]
    # Noise can carry a fair reading onto a slip's value. It is the slip only if another trial shows that clearly.
    clear = {verdict.mistake for verdict, within_noise in judged if not within_noise} - {OTHER}
    verdicts = [
        v._replace(outcome=RIGHT) if within_noise and v.outcome not in clear else v for v, within_noise in judged
    ]
    # Among values that nothing explains, one that lands on a slip's does so by chance.
    counts = Counter(verdict.mistake for verdict in verdicts)
    return [v._replace(outcome=OTHER) if v.mistake and counts[v.mistake] == 1 < counts[OTHER] else v for v in verdicts]


def _judge_cell(answer: Answer, both: Sequence[TrialRow]) -> tuple[Verdict, bool]:
    def values(formulas: Iterable[Formula]) -> list[float]:
        found = (worked_out(formula, row) for formula in formulas for row in reversed(both))
        return [value for value in found if value is not None]

    typed, right = both[0].get(answer.quantity.key), values(answer.methods)
    verdict = Verdict(answer.quantity, typed, right[0] if right else None, BLANK if typed is None else RIGHT)
    if typed is None or not right or _miss(typed, right, _ROUNDING) <= 1:
        return verdict, False
    slips = {name: values(formulas) for name, formulas in answer.slips.items()}
    leeway = _DEVIATIONS * (worked_out(answer.scatter, both[1]) or 0.0)
    within_noise = any(abs(typed - value) <= leeway + _ROUNDING * abs(value) for value in right[:2])
    return verdict._replace(outcome=_named(typed, right, slips, _ROUNDING)), within_noise


def judge_finding(
    finding: Finding, rows: Sequence[TrialRow], keyed: Sequence[TrialRow], truth: float | None = None
) -> Verdict:
    typed = next((value for row in rows if (value := row.get(finding.quantity.key)) is not None), None)
    own, by_key = finding.right(rows), finding.right(keyed)
    right = [*by_key, *own, *([] if truth is None else [truth])]
    verdict = Verdict(finding.quantity, typed, right[0] if right else None, BLANK if typed is None else RIGHT)
    if typed is None or not right or _miss(typed, right, _ROUNDING_OF_A_SLOPE) <= 1:
        return verdict
    slips = {name: [*estimates(rows), *estimates(keyed)] for name, estimates in finding.slips.items()}
    outcome = _named(typed, [*by_key[:1], *own[:1]], slips, _ROUNDING_OF_A_SLOPE)
    # Through noisy points, a line drawn by eye is as fair as any that the trials themselves give.
    if any(row.noise for row in rows) and any(each and min(each) <= typed <= max(each) for each in (own, by_key)):
        return verdict
    return verdict._replace(outcome=outcome)


def _named(typed: float, right: Sequence[float], slips: Mapping[str, Sequence[float]], rounding: float) -> str:
    """The mistake that comes closest. A tie goes to the one that the topic lists first."""
    misses = {name: _miss(typed, values, rounding) for name, values in slips.items()}
    scaled = [value * factor**way for value in right for factor in _UNIT_FACTORS for way in (1, -1)]
    # Only a near hit is a matter of units, since so many factors would explain any small number.
    misses[UNITS] = min((abs(typed / value - 1) / rounding for value in scaled if value), default=2.0)
    if all(miss > 1 for miss in misses.values()):
        return OTHER
    return min(
        (name for name in misses if misses[name] <= 1), key=lambda name: round(misses[name] + (name == UNITS) / 4, 2)
    )


def _miss(typed: float, values: Iterable[float], rounding: float) -> float:
    """How far the nearest value is. Rounding explains up to 1."""
    return min((abs(typed - value) / max(rounding * abs(value), _TWO_DECIMALS) for value in values), default=2.0)
