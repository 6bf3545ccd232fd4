"""Zip archives: a phone's export, or the inside of a workbook. Nothing is unpacked to disk."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable

from crewcart.core.errors import MAX_FILE_BYTES, MAX_TRIALS, InputError
from crewcart.core.translation import tr, tr_later

TOO_LARGE = tr_later(
    "the file is too large: the limit is {megabytes} MB, unpacked", megabytes=MAX_FILE_BYTES // 1000000
)
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack(data: bytes, wanted: Callable[[str], bool], room: int = MAX_FILE_BYTES) -> dict[str, bytes | None]:
    """Every file's name, with the contents of those that are wanted. Together, those must fit in `room` bytes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Some Windows programs write backslashes.
            members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
            taken = {name: member for name, member in members.items() if wanted(name)}
            if len(taken) > MAX_TRIALS:
                raise InputError(
                    tr("the archive holds too many files: the limit is {most_trials:,}", most_trials=MAX_TRIALS)
                )
            if sum(member.file_size for member in taken.values()) > room:
                raise InputError(TOO_LARGE)
            contents = {}
            for name, member in taken.items():
                with archive.open(member) as file:
                    contents[name] = file.read(member.file_size + 1)  # bounded, in case the size is a lie
            return {name: contents.get(name) for name in members if not name.endswith("/")}
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            tr("it cannot be unpacked: the archive or workbook may be damaged, cut short or locked")
        ) from None


def pack(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()
