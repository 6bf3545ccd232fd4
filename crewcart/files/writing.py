"""Safe writes: a file appears whole or not at all, and a failure leaves the old one as it was."""

import errno
import itertools
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from crewcart.core.errors import InputError
from crewcart.core.translation import localized, tr, tr_later

_MAX_STEM_BYTES = 150  # most file systems allow 255, suffix and counter included
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)
_WINDOWS_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')
_WINDOWS_LOCKED = (32, 33)
_WINDOWS_MAX_NAME = 255
_DRAFT_SECONDS = 600  # no write takes this long
_ELSEWHERE = tr_later("save somewhere else")
# Each fault, and the advice for it.
_LOCKED = tr_later("another program has it open"), tr_later("close it there, or use another name")
_FULL = tr_later("the disk is full"), tr_later("free some space, or save somewhere else")
_DENIED = (
    tr_later("it is read-only, or open in another program such as a spreadsheet"),
    tr_later("close it, or save somewhere else"),
)
_NOT_A_FOLDER = tr_later("part of its path is a file, not a folder"), _ELSEWHERE
_CAUSES: dict[int, tuple[str, str]] = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: (tr_later("the disk does not take a file this large"), _ELSEWHERE),
    errno.EROFS: (tr_later("the disk is read-only"), _ELSEWHERE),
    errno.EACCES: _DENIED,
    errno.EPERM: _DENIED,
    errno.EBUSY: _LOCKED,
    errno.ETXTBSY: _LOCKED,
    errno.ENOENT: (tr_later("its folder does not exist"), tr_later("create it, or save somewhere else")),
    errno.ENOTDIR: _NOT_A_FOLDER,
    errno.EEXIST: _NOT_A_FOLDER,
    errno.EISDIR: (tr_later("that is a folder"), tr_later("give a file name")),
    errno.ENAMETOOLONG: (tr_later("the name is too long"), tr_later("use a shorter one")),
}


class SaveError(InputError):
    """A file could not be written. Whatever was there before is untouched."""

    def __init__(self, path: Path | str, fault: str, advice: str = "", *, is_folder: bool = False) -> None:
        cause = tr("{fault}: {advice}", fault=fault, advice=advice) if advice else fault
        super().__init__(
            tr("cannot save in {path}: {cause}", path=path, cause=cause)
            if is_folder
            else tr("cannot save {path}: {cause}", path=path, cause=cause)
        )
        self.fault = localized(fault)  # without the advice, for a place that the user did not choose


def write_atomic(path: Path, data: bytes) -> None:
    """Write `path`, replacing any file of that name. Its folder must exist."""
    with _explained(path):
        if _is_stream(path):
            path.write_bytes(data)
            return
        target = _writable_target(path)
        with _draft(target, data) as draft:
            with suppress(OSError):  # there may be no old file, and FAT has no modes
                shutil.copymode(target, draft)
            draft.replace(target)


def write_new(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Write a file that was not there before, as `stem`, `stem-2` and so on. The folder is created if need be."""
    make_folder(folder)
    remove_drafts(folder)
    wanted = folder / f"{safe_stem(stem)}{suffix}"
    with _explained(wanted), _draft(wanted, data) as draft:
        return _rename_to_new(draft, stem, suffix)


def move_to_new(path: Path, stem: str, suffix: str) -> Path:
    """Rename a file, within its folder, to a name that no other file has."""
    with _explained(path):
        return _rename_to_new(path, stem, suffix)


def append_to(path: Path, data: bytes) -> bool:
    """False if there is no such file."""
    with _explained(path):
        try:
            with path.open("r+b") as file:
                file.seek(0, os.SEEK_END)
                if file.write(data):
                    file.flush()
                    os.fsync(file.fileno())
        except FileNotFoundError:
            return False
    return True


def rename_file(path: Path, target: Path) -> None:
    """It replaces `target`. A file that is already gone is no fault."""
    with _explained(path), suppress(FileNotFoundError):
        path.replace(target)


def remove_file(path: Path) -> None:
    with _explained(path), suppress(FileNotFoundError, NotADirectoryError):
        path.unlink()


def remove_drafts(folder: Path, older_than: float = _DRAFT_SECONDS) -> None:
    """A kill in the middle of a write leaves its hidden draft behind."""
    with suppress(OSError):
        for draft in folder.glob(".crewcart-*.tmp"):
            if time.time() - draft.stat().st_mtime >= older_than:
                draft.unlink()


def make_folder(folder: Path) -> None:
    with _explained(folder, is_folder=True):
        folder.mkdir(parents=True, exist_ok=True)


def check_writable(path: Path) -> None:
    """Raise now, before a long run, the SaveError that `write_atomic` would raise after it."""
    with _explained(path):
        if not _is_stream(path):
            with _draft(_writable_target(path), b""):
                pass


def safe_stem(text: str) -> str:
    """Typed text as a file name that is ordinary on Linux, Windows and macOS.

    >>> safe_stem("Équipe B: run 1/2"), safe_stem("../../etc"), safe_stem("CON"), safe_stem("?")
    ('Équipe-B-run-1-2', 'etc', 'CON-file', 'crewcart')
    """
    stem = re.sub(r"\W+", "-", text).encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip("-")
    return f"{stem}-file" if _WINDOWS_DEVICES.fullmatch(stem) else stem or "crewcart"


def _rename_to_new(path: Path, stem: str, suffix: str) -> Path:
    stem = safe_stem(stem)
    for count in itertools.count(1):
        target = path.with_name(f"{stem}{suffix}" if count == 1 else f"{stem}-{count}{suffix}")
        with suppress(FileExistsError):
            _rename_unless_taken(path, target)
            break
    return target


def _rename_unless_taken(path: Path, target: Path) -> None:
    """The name appears with the whole file behind it, so that a kill leaves no empty one."""
    if sys.platform == "win32":  # there, renaming never replaces
        path.rename(target)
        return
    try:
        os.link(path, target)
    except OSError:  # the name is taken, or the disk has no hard links, as with FAT
        if os.path.lexists(target):
            raise FileExistsError from None
        path.rename(target)
    else:
        path.unlink()


def _is_stream(path: Path) -> bool:
    """A pipe or a device such as /dev/stdout is written to, never replaced."""
    return path.is_char_device() or path.is_fifo()


def _writable_target(path: Path) -> Path:
    target = Path(os.path.realpath(path))  # write through a link, and keep the link
    if sys.platform == "win32":
        _check_windows_name(target)
    try:
        mode = target.stat().st_mode  # `exists` would hide an impossible name
    except FileNotFoundError:
        return target
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, "")
    if not mode & stat.S_IWUSR:  # a rename would replace a read-only file without complaint
        raise OSError(errno.EACCES, "")
    if sys.platform == "win32":
        target.open("r+b").close()  # fails while a spreadsheet has the file open
    return target


def _check_windows_name(target: Path) -> None:
    """Windows has one error for all bad names, and takes what follows a colon for a hidden part of another file."""
    names = target.parts[1:]
    if any(len(name) > _WINDOWS_MAX_NAME for name in names):
        raise OSError(errno.ENAMETOOLONG, "")
    if any(map(_WINDOWS_FORBIDDEN.search, names)):
        raise ValueError(target)


@contextmanager
def _draft(target: Path, data: bytes) -> Iterator[Path]:
    # Its name is at least as long as the target's, so that a path past the system's limit fails here.
    ending = f"{os.urandom(8).hex()}.tmp"
    draft = target.with_name(".crewcart-".ljust(len(target.name) - len(ending), "-") + ending)
    try:
        with _create(draft) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _create(path: Path) -> BinaryIO:
    try:
        return path.open("xb")
    except FileNotFoundError:
        # Windows also says this of a path that leads through a file, or is longer than 259 characters.
        if any(folder.is_file() for folder in path.parents):
            raise OSError(errno.ENOTDIR, "") from None
        if sys.platform == "win32" and path.parent.is_dir():
            raise OSError(errno.ENAMETOOLONG, "") from None
        raise


@contextmanager
def _explained(path: Path, *, is_folder: bool = False) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        locked = getattr(error, "winerror", None) in _WINDOWS_LOCKED
        cause = _LOCKED if locked else _CAUSES.get(error.errno or 0, (str(error.strerror), _ELSEWHERE))
        raise SaveError(path, *cause, is_folder=is_folder) from None
    except ValueError:  # a character that the file system does not take
        raise SaveError(path, tr("no file can have that name, so use another"), is_folder=is_folder) from None
