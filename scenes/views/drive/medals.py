"""A medal for one number."""

from collections.abc import Callable

from crewcart.core.translation import tr, tr_later
from scenes.views.view import Medal

_NEXT_STEPS = (tr_later("Bronze: {value}"), tr_later("Silver: {value}"), tr_later("Gold: {value}"))


def medal(
    name: str, value: float, marks: tuple[float, ...], written: Callable[[float], str], more_is_better: bool = False
) -> Medal:
    """`marks` are what gold, silver and bronze take."""
    rank = sum(value >= mark if more_is_better else value <= mark for mark in marks)
    return Medal(name, rank, written(value), tr(_NEXT_STEPS[rank], value=written(marks[2 - rank])) if rank < 3 else "")
