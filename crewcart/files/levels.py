"""Level files: TOML, which cannot run code."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from crewcart.core.errors import InputError, quoted
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.resources import ASSETS
from crewcart.core.translation import tr
from crewcart.files.documents import convert_document, parse_toml
from crewcart.files.reading import errors_prefixed, read_own_text, read_text, refuse_other_kinds

LEVEL_SUFFIX = ".toml"
_HOLD_NAMES = ("simulation", "mode", "section", "locked", "drives")
MAX_LEVEL_CHARACTERS = 1_000_000  # parsing TOML takes seconds a megabyte, and a real level is a few kilobytes


def read_level(path: Path) -> Level:
    text = read_own_text(path) if path.is_relative_to(ASSETS) else read_text(path)
    with errors_prefixed(path):
        refuse_other_kinds(text, "level")
        check_level_size(len(text))
        return convert_document(_in_lower_case(parse_toml(text)), Level, LEVEL_FORMAT)


def _in_lower_case(value: Any, key: str = "") -> Any:
    """Names take any letter case. Every key is a name, and so are a few values; `read_layout` sees to its own."""
    if isinstance(value, dict):
        lowered = {name.lower(): _in_lower_case(item, name.lower()) for name, item in value.items()}
        if len(lowered) < len(value):
            twice = Counter(name.lower() for name in value).most_common(1)[0][0]
            raise InputError(tr("{twice} is given twice, in different letter case: keep one", twice=quoted(twice)))
        return lowered
    if isinstance(value, list):
        return [_in_lower_case(item, key) for item in value]
    return value.lower() if isinstance(value, str) and key in _HOLD_NAMES else value


def check_level_size(characters: int) -> None:
    if characters > MAX_LEVEL_CHARACTERS:
        raise InputError(
            tr("the level is too large: the limit is {megabytes} MB", megabytes=MAX_LEVEL_CHARACTERS // 1000000)
        )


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
