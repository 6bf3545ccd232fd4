"""phyphox exports a zip archive: the table, and a `meta` folder about the phone."""

import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path

from crewcart.core.errors import MAX_FILE_BYTES, InputError, quoted
from crewcart.files.grid import read_grid
from crewcart.files.reading import naming, text_of
from crewcart.files.table import Table

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def read_zipped_table(path: Path, expected: Collection[str]) -> Table:
    """The archive's only table. Nothing is unpacked to disk."""
    with naming(path):
        try:
            name, data = _only_table(path)
        except InputError:
            raise
        except FileNotFoundError:
            raise InputError("there is no such file") from None
        except _DAMAGE:
            raise InputError("it cannot be read as a zip archive: it may be damaged, cut short or locked") from None
        with naming(quoted(name)):
            return Table(path, read_grid(text_of(data), expected))


def _only_table(path: Path) -> tuple[str, bytes]:
    too_large = InputError(f"the file is too large: the limit is {MAX_FILE_BYTES // 1_000_000} MB, unpacked")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise too_large
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if _is_data(name)]
        if len(names) != 1:
            held = f"several tables, such as {quoted(names[0])} and {quoted(names[1])}" if names else "no .csv table"
            raise InputError(f"the archive holds {held}: unpack it, and open the one with the motion")
        with archive.open(names[0]) as member:
            data = member.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise too_large
    return names[0], data


def _is_data(name: str) -> bool:
    return name.lower().endswith(".csv") and not {"meta", "__MACOSX"} & set(name.split("/"))
