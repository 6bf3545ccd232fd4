"""Any simulation's state as plain JSON and back, and how far apart two states are. No simulation is named here."""

import copy
import dataclasses
import math
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import msgspec


class Gap(NamedTuple):
    """The largest difference between two values, as a share of max(1, |value|). One that is no number's counts 1."""

    size: float
    place: str = ""


def encode_state(state: object) -> bytes:
    try:
        return msgspec.json.encode(state, order="deterministic")
    except TypeError:  # JSON has no tuples as keys
        return msgspec.json.encode(_with_pairs(state), order="deterministic")


def decode_state(text: msgspec.Raw, stepped: Any) -> Any:
    """The stored state, as the type of the one `stepped` here. Raises msgspec.DecodeError if it cannot be that.

    A state may have changed shape since it was stored: a field that is gone is dropped, and a new one stays as stepped.
    """
    return msgspec.convert(_laid_over(stepped, msgspec.json.decode(text)), type(stepped), str_keys=True)


def gap_between(first: Any, second: Any) -> Gap:
    if first == second:
        return Gap(0.0)
    if isinstance(first, float) or isinstance(second, float):
        if isinstance(first, float | int) and isinstance(second, float | int):
            size = abs(first - second) / max(1.0, abs(first), abs(second))
            return Gap(size if math.isfinite(size) else float(repr(first) != repr(second)))
        return Gap(1.0)
    ours, theirs = _parts(first), _parts(second)
    if not ours or ours.keys() != theirs.keys():
        return Gap(1.0)
    gaps = {key: gap_between(part, theirs[key]) for key, part in ours.items()}
    key = max(gaps, key=lambda key: gaps[key].size)
    return Gap(gaps[key].size, (f".{key}" if isinstance(key, str) else f"[{key}]") + gaps[key].place)


def largest_number(value: Any) -> float:
    """The largest finite magnitude anywhere in it."""
    if isinstance(value, float | int):
        return abs(value) if abs(value) < math.inf else 0.0
    return max(map(largest_number, _parts(value).values()), default=0.0)


def with_floats_changed(value: Any, change: Callable[[float], float]) -> Any:
    """In place wherever it can be, since a simulation may hold on to parts of its state."""
    if isinstance(value, float):
        return change(value)
    changed = {key: with_floats_changed(part, change) for key, part in _parts(value).items()}
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(changed.values())
    if isinstance(value, list | dict):
        for key, part in changed.items():
            value[key] = part
        return value
    try:
        for key, part in changed.items():
            setattr(value, key, part)
    except AttributeError:  # frozen
        replace: Any = msgspec.structs.replace if isinstance(value, msgspec.Struct) else dataclasses.replace
        return replace(value, **changed)
    return value


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    return getattr(kind, "__struct_fields__", ())


def _fields(value: Any) -> dict[str, Any]:
    kind: type = type(value)
    return {name: getattr(value, name) for name in _field_names(kind)}


def _parts(value: Any) -> dict[Any, Any]:
    """A record's fields, a table's entries or a list's items. Anything else has none."""
    if isinstance(value, dict):
        return value
    return dict(enumerate(value)) if isinstance(value, list | tuple) else _fields(value)


def _with_pairs(value: Any) -> Any:
    """A table whose keys are tuples becomes a list of [key, value]."""
    if isinstance(value, list | tuple):
        return [_with_pairs(item) for item in value]
    parts = {key: _with_pairs(part) for key, part in _parts(value).items()}
    return list(parts.items()) if any(isinstance(key, tuple) for key in parts) else parts or value


def _laid_over(stepped: Any, stored: Any) -> Any:
    if stored is None and isinstance(stepped, float) and not math.isfinite(stepped):
        return stepped  # JSON has no infinity
    if isinstance(stepped, dict) and isinstance(stored, list):
        return dict(msgspec.convert(stored, list[tuple[tuple[str | int | float, ...], Any]]))
    if isinstance(stepped, dict) and isinstance(stored, dict):  # in the stepped order, which sums depend on
        shared = {key: _laid_over(part, stored[key]) for key, part in stepped.items() if key in stored}
        return shared | {key: part for key, part in stored.items() if key not in shared}
    if isinstance(stepped, list | tuple) and isinstance(stored, list) and len(stepped) == len(stored):
        return list(map(_laid_over, stepped, stored))
    if isinstance(stored, dict) and (fields := _fields(stepped)):
        return {
            name: _laid_over(part, stored[name]) if name in stored else copy.deepcopy(part)
            for name, part in fields.items()
        }
    return stored
