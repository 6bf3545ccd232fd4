"""Preferences, which are kept apart from the saved workspace."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from crewcart.core.errors import InputError
from crewcart.core.translation import in_a_row, tr
from crewcart.files.documents import decode_json
from crewcart.files.places import preferences_path
from crewcart.files.reading import own_text_of, read_bytes
from crewcart.files.writing import SaveError, make_folder, move_to_new, remove_file, write_atomic

PREFERENCES_FORMAT = 1
_SET_ASIDE = "preferences-set-aside"
_Scancode = Annotated[int, msgspec.Meta(ge=0, lt=512)]


class Preferences(msgspec.Struct, kw_only=True):
    format: int = PREFERENCES_FORMAT
    keys: dict[str, _Scancode] = {}  # rebound keys only, as "2.grip": SDL scancode
    language: Annotated[str, msgspec.Meta(max_length=35)] = ""  # none follows the system or the browser
    text_size: Annotated[int, msgspec.Meta(ge=100, le=200)] = 100  # percent
    high_contrast: bool = False
    high_contrast_names: bool = False
    reduced_motion: bool = False
    describe_state: bool = False
    motion_sound: bool = False  # pitch follows the velocity, with cues for the braking point and the dock
    dialect: Literal["plain", "european"] = "plain"
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 70
    muted: bool = False
    pad_layout: Literal["same-side", "around"] = "same-side"
    full_pads: bool = False  # pads and instruments stay while keyboard and gamepad players are under way
    braking_guide: bool = False  # in every level
    early_braking_guide: bool = True  # in the campaign's first levels
    ghost: bool = True
    web_address: str = ""  # where the school has put the game online, for the worksheets


def load_preferences() -> tuple[Preferences, str | None]:
    """The stored preferences, or the defaults and a notice that says why. An unusable file is set aside."""
    path = preferences_path()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a folder that may not be entered)
        return Preferences(), None
    try:
        return _mended(*_read())
    except InputError as error:
        fault = str(error)
    try:
        return Preferences(), tr(
            "The preferences could not be used: {fault}. The defaults are in use, and the old file is kept as {path}.",
            fault=fault,
            path=_set_aside(),
        )
    except SaveError:
        return Preferences(), tr(
            "The preferences could not be used: {fault}. The defaults are in use, and {path} is left as it is.",
            fault=fault,
            path=path,
        )


def preferred_language() -> str:
    """The one last chosen on the title screen. Unlike `load_preferences`, it changes no file."""
    try:
        return _read()[0].language
    except InputError:
        return ""


def _mended(preferences: Preferences, faults: list[str]) -> tuple[Preferences, str | None]:
    if not faults:
        return preferences, None
    with suppress(SaveError):  # so that it is said once
        save_preferences(preferences)
    return preferences, tr(
        "These preferences could not be used, and are back at their defaults: {faults}.", faults=in_a_row(faults)
    )


def forget_preferences() -> None:
    """Raises SaveError."""
    path = preferences_path()
    for each in (path, *path.parent.glob(f"{_SET_ASIDE}*.json")):
        remove_file(each)


def save_preferences(preferences: Preferences, only: Collection[str] = ()) -> None:
    """Raises SaveError. A file that this version cannot read is set aside first, never overwritten.

    With `only`, the other stored fields stay as they are, since another instance may have changed them.
    """
    path = preferences_path()
    make_folder(path.parent)
    if os.path.exists(path):  # noqa: PTH110
        try:
            stored, _ = _read()
        except InputError:
            _set_aside()
        else:
            if only:
                preferences = msgspec.structs.replace(stored, **{name: getattr(preferences, name) for name in only})
    write_atomic(path, msgspec.json.format(msgspec.json.encode(preferences)) + b"\n")


def _read() -> tuple[Preferences, list[str]]:
    """With the names of the fields that could not be used. Each of those has its default."""
    stored = decode_json(own_text_of(read_bytes(preferences_path())), dict[str, msgspec.Raw], PREFERENCES_FORMAT)
    values, faults = {}, []
    for field in msgspec.structs.fields(Preferences):
        try:
            if field.name in stored:
                values[field.name] = msgspec.json.decode(stored[field.name], type=field.type)
        except msgspec.DecodeError:
            faults.append(field.name)
    return Preferences(**values), faults


def _set_aside() -> Path:
    return move_to_new(preferences_path(), _SET_ASIDE, ".json")
