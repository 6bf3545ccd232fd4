"""Level files: TOML, which cannot run code."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from crewcart.core.errors import InputError
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.files.documents import decode_toml
from crewcart.files.reading import naming, read_text, refuse_other_kinds

LEVEL_SUFFIX = ".toml"
MAX_LEVEL_CHARACTERS = 1_000_000  # parsing TOML takes seconds a megabyte, and a real level is a few kilobytes


def read_level(path: Path) -> Level:
    text = read_text(path)
    with naming(path):
        refuse_other_kinds(text, "level")
        check_level_size(len(text))
        return decode_toml(text, Level, LEVEL_FORMAT)


def check_level_size(characters: int) -> None:
    if characters > MAX_LEVEL_CHARACTERS:
        raise InputError(f"the level is too large: the limit is {MAX_LEVEL_CHARACTERS // 1_000_000} MB")


def encode_level(level: Level) -> bytes:
    """A level file that `read_level` reads back as the same level. Empty fields are left out."""
    fields = {key: value for key, value in msgspec.to_builtins(level).items() if value}
    return ("\n".join(_table_lines(fields, "")) + "\n").encode(errors="replace")


def _table_lines(table: Mapping[str, Any], path: str) -> list[str]:
    lines = [f"{_key(key)} = {_inline(value)}" for key, value in table.items() if not isinstance(value, dict)]
    for key, value in table.items():
        if isinstance(value, dict):
            lines += ["", f"[{path}{_key(key)}]", *_table_lines(value, f"{path}{_key(key)}.")]
    return lines


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _inline(key)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    # JSON's strings, numbers and booleans are TOML's too, but for the delete character.
    import json  # only for writing, which start-up does not do

    return json.dumps(value, ensure_ascii=False, allow_nan=False).replace("\x7f", "\\u007f")
