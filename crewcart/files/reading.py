"""What every reader starts with: a file's text within the size limit, and messages that name the file."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from crewcart.core.errors import MAX_FILE_BYTES, InputError

Kind = Literal["recording", "level", "preferences", "table", "other"]

_USES: dict[Kind, str] = {
    "recording": "a recording (open it with replay)",
    "level": "a level file (open it with play or run)",
    "preferences": "a preferences file",
    "table": "a table",
}
_SIGNATURES = {
    b"PK\x03\x04": "a spreadsheet workbook or a zip archive; save the table in it as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the table in it as CSV",
    b"%PDF": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive; unpack it first",
    b"{\\rtf": "rich text; save it as plain text",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_LEVEL_LINE = re.compile(r"""^[ \t]*simulation[ \t]*=[ \t]*["']""", re.MULTILINE)
_SNIFFED = 4096


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put a file's name, or a row's, before the message of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def read_text(path: Path) -> str:
    with naming(path):
        return text_of(_read_bytes(path))


def text_of(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with every line end as a newline."""
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise InputError("the file is empty")
    if _CONTROL.search(text):
        raise InputError("this is not a text file, or it is damaged: Crewcart reads CSV, TOML and JSON text")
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
        raise InputError(f"this is {_USES[kind]}, not {_USES[wanted].partition(' (')[0]}")


def _read_bytes(path: Path) -> bytes:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        raise InputError("that is a folder: give a file")
    try:
        with path.open("rb") as file:
            # A pipe has no size to ask for, so the read is bounded too.
            data = b"" if (too_large := path.stat().st_size > MAX_FILE_BYTES) else file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except PermissionError:
        raise InputError("it cannot be read: permission is denied, or another program has it locked") from None
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    except ValueError:  # a NUL, or a letter that the file system cannot spell
        raise InputError("no file can have that name") from None
    if too_large or len(data) > MAX_FILE_BYTES:
        raise InputError(f"the file is too large: the limit is {MAX_FILE_BYTES // 1_000_000} MB")
    return data


def _decode(data: bytes) -> str:
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"this is not a text file: it is {what}")
    encoding = _marked_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError(f"the file is damaged or cut short: it is not valid {encoding.upper()} text") from None
        return data.decode("cp1252", errors="replace")


def _marked_encoding(data: bytes) -> str | None:
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a BOM, UTF-16 still shows itself: every other byte of mostly ASCII text is zero.
    opening = data[:_SNIFFED]
    for encoding, high_bytes in (("utf-16-le", opening[1::2]), ("utf-16-be", opening[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return None
