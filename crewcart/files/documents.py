"""Typed JSON and TOML documents: levels, recordings and preferences share these checks and messages."""

import math
import re
import tomllib
from itertools import accumulate
from typing import Any, TypeVar

import msgspec

from crewcart.core.errors import MAX_NESTING, InputError, quoted
from crewcart.core.fields import wrong_field
from crewcart.core.jobs import Job, finish
from crewcart.core.translation import tr, tr_later
from crewcart.core.version import VERSION

Document = TypeVar("Document")

_TOO_DEEP = tr_later("it is nested too deeply: the limit is {most_nesting} levels", most_nesting=MAX_NESTING)
_TOML_TEXT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|\'\'\'(?:[^']|'(?!''))*+'{0,5}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*?$''',
    re.DOTALL | re.MULTILINE,
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}")
_NOT_BRACKETS = re.compile(r"""(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"?)++""", re.DOTALL)
_MAX_MESSAGE = 240
_SCANNED_AT_ONCE = 20_000  # characters


class _Versioned(msgspec.Struct):
    format: int | None = None


def decode_json(text: str, shape: type[Document], newest_format: int, remedy: str = "") -> Document:
    """`remedy` is what the user can do about a file that is not JSON at all."""
    return finish(decoding_json(text, shape, newest_format, remedy))


def decoding_json(text: str, shape: type[Document], newest_format: int, remedy: str = "") -> Job[Document]:
    start = depth = 0
    while start < len(text):
        end = text.find("\n", start + _SCANNED_AT_ONCE) + 1 or len(text)  # no JSON string runs over a line end
        changes = (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text[start:end]))
        depths = accumulate(changes, initial=depth)
        for depth in depths:
            if depth > MAX_NESTING:
                raise InputError(_TOO_DEEP)
        start = end
        yield None
    try:
        _check_format(msgspec.json.decode(text, type=_Versioned).format, newest_format)
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        raise wrong_field(error, shape) from None
    except msgspec.DecodeError as error:
        fault = _json_fault(text, str(error))
        raise InputError(tr("{fault}: {advice}", fault=fault, advice=remedy) if remedy else fault) from None


def parse_toml(text: str) -> dict[str, Any]:
    # The parser's time grows with the square of a dotted key's length, so that is refused first.
    if _LONG_DOTTED_KEY.search(_TOML_TEXT.sub("text", text)):
        raise InputError(_TOO_DEEP)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(_toml_fault(text, str(error))) from None
    except ValueError:
        raise InputError(tr("a number in it has too many digits")) from None
    check_plain(data)
    return data


def convert_document(data: Any, shape: type[Document], newest_format: int) -> Document:
    try:
        _check_format(msgspec.convert(data, _Versioned).format, newest_format)
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise wrong_field(error, shape) from None


def check_plain(data: Any, where: str = "", depth: int = 1) -> None:
    """Refuse deep nesting, NaN, infinity and dates anywhere in free-form data."""
    field = where.lstrip(".")
    if isinstance(data, dict | list):
        if depth > MAX_NESTING:
            raise InputError(_TOO_DEEP)
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            check_plain(item, f"{where}[{key}]" if isinstance(key, int) else f"{where}.{key[:40]}", depth + 1)
    elif isinstance(data, float) and not math.isfinite(data):
        raise InputError(tr("{field} cannot be {data}: numbers must be finite", field=field, data=str(data)))
    elif isinstance(data, int) and data.bit_length() > 64:
        raise InputError(tr("{field} is too large: whole numbers have at most 19 digits", field=field))
    elif not isinstance(data, str | int | float):
        raise InputError(
            tr("{field} cannot be {data}: write a number, or text in quotes", field=field, data=quoted(data))
        )


def _check_format(found: int | None, newest: int) -> None:
    if found is None:
        raise InputError(
            tr(
                "it has no `format` field, so it is not a file of Crewcart's (this version writes {newest})",
                newest=newest,
            )
        )
    if found > newest:
        raise InputError(
            tr(
                "it comes from a newer version of Crewcart (format {found}); version {version} reads format {newest}: "
                "update Crewcart to open it",
                found=quoted(found)[1:-1],
                version=VERSION,
                newest=newest,
            )
        )
    if found < 1:
        raise InputError(
            tr(
                "format cannot be {found}: version {version} reads format {newest}",
                found=quoted(found),
                version=VERSION,
                newest=newest,
            )
        )


def _json_fault(text: str, message: str) -> str:
    if "truncated" in message or (text.count("{") > text.count("}") and not text.rstrip().endswith("}")):
        return tr("the file is cut short")
    position = re.search(r"\(byte (\d+)\)", message)
    if not position:
        return tr("it is not valid JSON ({message})", message=message)
    data, at = text.encode(), int(position[1])
    line = data.count(b"\n", 0, at) + 1
    if re.search(rb"NaN|Infinity", data[max(0, at - 2) : at + 10]):
        return tr("line {line} holds NaN or infinity, but numbers must be finite", line=line)
    fault = message.removeprefix("JSON is malformed: ").partition(" (byte")[0]
    return tr("line {line} is not valid JSON ({fault})", line=line, fault=fault)


def _toml_fault(text: str, message: str) -> str:
    if "end of document" in message:
        return tr(
            "the file is cut short, or its last line is unfinished ({fault})",
            fault=message[:_MAX_MESSAGE].partition(" (at")[0],
        )
    position = re.search(r" \(at line (\d+), column \d+\)", message)
    if not position:
        return tr("it is not valid TOML ({message})", message=message[:_MAX_MESSAGE])
    line = text.split("\n")[int(position[1]) - 1]
    if "\u00a0" in _TOML_TEXT.sub("", line):
        return tr(
            "line {line} holds a no-break space, as text from a web page may: type an ordinary space there",
            line=position[1],
        )
    fault = message[: position.start()][:_MAX_MESSAGE]
    return tr(
        "line {line}, {text}, is not valid TOML ({fault}): write key = 1.5 with a decimal point, "
        'or key = "text" in straight quotes',
        line=position[1],
        text=quoted(line.strip()),
        fault=fault,
    )
