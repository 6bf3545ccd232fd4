"""Preferences: the only thing the game keeps between starts."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from crewcart.core.errors import InputError
from crewcart.files.documents import decode_json
from crewcart.files.places import preferences_path
from crewcart.files.reading import read_own_text
from crewcart.files.writing import SaveError, make_folder, move_to_new, write_atomic

PREFERENCES_FORMAT = 1
_Scancode = Annotated[int, msgspec.Meta(ge=0, lt=512)]


class Preferences(msgspec.Struct, kw_only=True):
    format: int = PREFERENCES_FORMAT
    keys: dict[str, _Scancode] = {}  # rebound keys only, as "2.grip": SDL scancode
    text_size: Annotated[int, msgspec.Meta(ge=100, le=200)] = 100  # percent
    high_contrast: bool = False
    high_contrast_names: bool = False
    reduced_motion: bool = False
    describe_state: bool = False
    dialect: Literal["plain", "european"] = "plain"
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 70
    muted: bool = False
    pad_layout: Literal["same-side", "around"] = "same-side"
    full_pads: bool = False  # pads and instruments stay while keyboard and gamepad players are under way
    braking_guide: bool = False  # in every level
    early_braking_guide: bool = True  # in the campaign's first levels
    ghost: bool = True


def load_preferences() -> tuple[Preferences, str | None]:
    """The stored preferences, or the defaults and a notice that says why. An unusable file is set aside."""
    path = preferences_path()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a folder that may not be entered)
        return Preferences(), None
    try:
        return _read(), None
    except InputError as error:
        notice = f"The preferences could not be used: {str(error).removeprefix(f'{path}: ')}. The defaults are in use"
    try:
        return Preferences(), f"{notice}, and the old file is kept as {_set_aside()}."
    except SaveError:
        return Preferences(), f"{notice}, and {path} is left as it is."


def save_preferences(preferences: Preferences, only: Collection[str] = ()) -> None:
    """Raises SaveError. A file that this version cannot read is set aside first, never overwritten.

    With `only`, the other stored fields stay as they are, since another instance may have changed them.
    """
    path = preferences_path()
    make_folder(path.parent)
    if os.path.exists(path):  # noqa: PTH110
        try:
            stored = _read()
        except InputError:
            _set_aside()
        else:
            if only:
                preferences = msgspec.structs.replace(stored, **{name: getattr(preferences, name) for name in only})
    write_atomic(path, msgspec.json.format(msgspec.json.encode(preferences)) + b"\n")


def _read() -> Preferences:
    return decode_json(read_own_text(preferences_path()), Preferences, PREFERENCES_FORMAT)


def _set_aside() -> Path:
    return move_to_new(preferences_path(), "preferences-set-aside", ".json")
