"""What every reader starts with: a file's bytes or text within the size limit, and messages that name the file."""

import json
import locale
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from crewcart.core.errors import MAX_FILE_BYTES, InputError
from crewcart.core.translation import tr, tr_later

Kind = Literal["recording", "level", "preferences", "table", "other"]

# Translators: these fill {found} and {wanted} in "this is {found}, not {wanted}".
_KINDS: dict[Kind, str] = {
    "recording": tr_later("a recording"),
    "level": tr_later("a level file"),
    "preferences": tr_later("a preferences file"),
    "table": tr_later("a table"),
}
_USES = _KINDS | {
    "recording": tr_later("a recording (open it with replay)"),
    "level": tr_later("a level file (open it with play or run)"),
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_LEVEL_LINE = re.compile(r"""^[ \t]*simulation[ \t]*=[ \t]*["']""", re.MULTILINE | re.IGNORECASE)
_SNIFFED = 4096


@contextmanager
def errors_prefixed(source: object) -> Iterator[None]:
    """Put a file's name, or a row's, before the message of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def read_text(path: Path) -> str:
    with errors_prefixed(path):
        return text_of(read_bytes(path))


def read_own_text(path: Path) -> str:
    """A file that Crewcart ships or wrote. It is Unicode, so start-up can read it without loading chardet."""
    with errors_prefixed(path):
        return own_text_of(read_bytes(path))


def own_text_of(data: bytes) -> str:
    try:
        return _tidied(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        raise InputError(tr("this is not a text file, or it is damaged")) from None


def text_of(data: bytes) -> str:
    """UTF-8, UTF-16 or the code page in which Excel saves on this computer, with every line end as a newline."""
    import chardet

    page = locale.getencoding() if sys.platform == "win32" else "cp1252"
    found = chardet.detect(data, include_encodings=[*_UNICODE, page], no_match_encoding=page, max_bytes=MAX_FILE_BYTES)
    if found["encoding"] is None:
        raise InputError(
            tr(
                "this is not a text file, or it is damaged: its type seems to be {mime_type}",
                mime_type=found["mime_type"],
            )
        )
    try:
        return _tidied(data.decode(found["encoding"]))
    except UnicodeDecodeError:
        raise InputError(
            tr(
                "the file is damaged or cut short, or it is not {encoding} text: save it again as UTF-8",
                encoding=found["encoding"],
            )
        ) from None


def _tidied(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise InputError(tr("the file is empty"))
    if "\0" in text:
        raise InputError(tr("this is not a text file, or it is damaged"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def file_kind(path: Path) -> Kind:
    """What a file seems to be, from its contents: for choosing the reader of a dropped file."""
    return kind_of(read_text(path))


def kind_of(text: str) -> Kind:
    opening = text[:_SNIFFED].lstrip()
    if opening.startswith("{"):
        if '"crewcart recording"' in text:
            return "recording"
        return "preferences" if '"text_size"' in opening else "other"
    if _LEVEL_LINE.search(opening):
        return "level"
    first_lines = opening.split("\n")[:20]
    if opening.startswith("<") or any(re.match(r"\w+ *= *[^;,]", line) for line in first_lines):
        return "other"
    separated = [line for line in first_lines if not line.startswith("#") and re.search(r"\w.*[,;\t]", line)]
    return "table" if len(separated) > 1 else "other"


def refuse_other_kinds(text: str, wanted: Kind) -> None:
    kind = kind_of(text)
    if kind not in (wanted, "other"):
        raise InputError(tr("this is {found}, not {wanted}", found=_USES[kind], wanted=_KINDS[wanted]))


def read_bytes(path: Path) -> bytes:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        raise InputError(tr("that is a folder: give a file"))
    try:
        with path.open("rb") as file:
            # A pipe has no size to ask for, so the read is bounded too.
            data = b"" if (too_large := path.stat().st_size > MAX_FILE_BYTES) else file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(tr("there is no such file")) from None
    except PermissionError:
        raise InputError(tr("it cannot be read: permission is denied, or another program has it locked")) from None
    except OSError as error:
        if {"*", "?"} & set(path.name):  # which no name on Windows can hold
            raise InputError(tr("there is no such file")) from None
        raise InputError(tr("it cannot be read: {cause}", cause=error.strerror)) from None
    except ValueError:  # a NUL, or a letter that the file system cannot spell
        raise InputError(tr("no file can have that name")) from None
    if too_large or len(data) > MAX_FILE_BYTES:
        raise InputError(tr("the file is too large: the limit is {megabytes} MB", megabytes=MAX_FILE_BYTES // 1000000))
    return data
