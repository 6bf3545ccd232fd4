"""A medal for one number."""

from collections.abc import Callable

from scenes.views.view import Medal

_NEXT_STEPS = ("Bronze: {}", "Silver: {}", "Gold: {}")


def medal(
    name: str, value: float, marks: tuple[float, ...], written: Callable[[float], str], more_is_better: bool = False
) -> Medal:
    """`marks` are what gold, silver and bronze take."""
    rank = sum(value >= mark if more_is_better else value <= mark for mark in marks)
    return Medal(name, rank, written(value), _NEXT_STEPS[rank].format(written(marks[2 - rank])) if rank < 3 else "")
