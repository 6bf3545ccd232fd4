import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from crewcart.files.writing import SaveError, append_to, check_writable, write_atomic, write_new


def failing(code, winerror=None):
    def fail(*_arguments, **_keywords):
        error = OSError(code, os.strerror(code))
        error.winerror = winerror
        raise error

    return fail


# Tests may run as root, whom no folder refuses, and a spreadsheet's lock exists only on Windows.
FAULTS = {
    "full disk": (os, "fsync", failing(errno.ENOSPC), "the disk is full"),
    "quota": (os, "fsync", failing(errno.EDQUOT), "the disk is full"),
    "read-only disk": (Path, "open", failing(errno.EROFS), "read-only"),
    "read-only folder": (Path, "open", failing(errno.EACCES), "read-only"),
    "locked": (Path, "replace", failing(errno.EACCES, winerror=32), "another program has it open"),
    "stick pulled out": (os, "fsync", failing(errno.EIO), "save somewhere else"),
}


@pytest.mark.parametrize(("owner", "name", "fault", "message"), FAULTS.values(), ids=FAULTS)
def test_a_failed_save_says_why_and_leaves_the_folder_as_it_was(file, monkeypatch, owner, name, fault, message):
    good = file("good", "log.csv")
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, fault)
        with pytest.raises(SaveError, match=rf"log\.csv: .*{message}"):
            write_atomic(good, b"new")
        if name != "replace":  # a new file replaces none
            with pytest.raises(SaveError, match=message):
                write_new(good.parent, "log", ".csv", b"new")
    assert list(good.parent.iterdir()) == [good]
    assert good.read_text() == "good"


def test_a_disk_without_hard_links_gets_new_files_too(file, monkeypatch):
    first = file("first", "log.csv")
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    second = write_new(first.parent, "log", ".csv", b"second")
    assert {path: path.read_text() for path in first.parent.iterdir()} == {first: "first", second: "second"}


def test_the_draft_that_a_kill_left_is_removed_but_not_one_being_written(file):
    old, fresh = file("", ".crewcart-old.tmp"), file("", ".crewcart-fresh.tmp")
    os.utime(old, (0, 0))
    write_new(old.parent, "log", ".csv", b"new")
    assert (old.exists(), fresh.exists()) == (False, True)


def test_a_write_that_the_system_stops_halfway_replaces_nothing(file):
    resource = pytest.importorskip("resource")
    good = file("good")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(SaveError, match="save somewhere else"):
            write_atomic(good, bytes(100_000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(good.parent.iterdir()) == [good]
    assert good.read_text() == "good"


@pytest.mark.parametrize("attempt", [check_writable, lambda path: write_atomic(path, b"new")])
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing/log.csv", "folder does not exist"),
        ("kept.csv/log.csv", "a file, not a folder"),
        ("kept.csv", "read-only"),
        (".", "that is a folder"),
        pytest.param("n" * 300, "too long", id="long name"),
        pytest.param("ж" * 256, "too long", id="long Russian name"),
        pytest.param("n" * 300 + "/log.csv", "too long", id="long folder"),
        ("a\0b", "no file can have that name"),
    ],
)
def test_an_impossible_place_is_explained(file, attempt, name, message):
    kept = file("good", "kept.csv")
    kept.chmod(0o444)
    with pytest.raises(SaveError, match=message):
        attempt(kept.parent / name)
    assert kept.read_text() == "good" and list(kept.parent.iterdir()) == [kept]


def test_a_name_that_passes_the_early_check_can_be_saved(tmp_path):
    saved = []
    for length in (100, 200, 255, 256):
        path = tmp_path / ("n" * length)
        try:
            check_writable(path)
        except SaveError as error:
            assert "too long" in str(error)
        else:
            write_atomic(path, b"new")
            saved.append(length)
    assert saved in ([100, 200, 255], [100]), "Windows may limit the whole path to 259 characters"


@pytest.mark.parametrize("name", ["run 10:30.csv", "why?.csv", "a*.csv", "a|b.csv", '"a".csv', "<a>/log.csv"])
def test_a_name_that_windows_forbids_is_refused_there_before_the_run(tmp_path, monkeypatch, name):
    with monkeypatch.context() as patch, pytest.raises(SaveError, match="no file can have that name"):
        patch.setattr(sys, "platform", "win32")
        check_writable(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
@pytest.mark.parametrize("attempt", [check_writable, lambda path: write_atomic(path, b"new")])
def test_a_file_that_a_spreadsheet_holds_is_refused_and_kept(file, attempt):
    import _winapi

    held, others_may_read = file("good"), 1
    handle = _winapi.CreateFile(str(held), _winapi.GENERIC_WRITE, others_may_read, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        with pytest.raises(SaveError, match="open in another program"):
            attempt(held)
    finally:
        _winapi.CloseHandle(handle)
    assert held.read_text() == "good" and list(held.parent.iterdir()) == [held]


def test_a_link_is_written_through(file):
    target = file("old")
    link = target.with_name("link.csv")
    with suppress(OSError):
        link.symlink_to(target)
    if sys.platform == "win32" and not link.is_symlink():
        pytest.skip("Windows makes links only with a privilege, and Wine makes none")
    write_atomic(link, b"new")
    assert link.is_symlink() and target.read_text() == "new"


def test_writers_that_want_one_name_each_get_their_own_file(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(lambda n: write_new(tmp_path / "new", "log", ".csv", b"%d" % n), range(24)))
    assert [int(path.read_text()) for path in paths] == list(range(24))
    assert sorted(paths) == sorted((tmp_path / "new").iterdir())


@pytest.mark.parametrize("typed", ["../../up", "a/b\\c:d", "NUL", "", ".", "é" * 300, "a\0b", "\ud800"])
def test_typed_text_stays_a_name_in_the_folder(tmp_path, typed):
    path = write_new(tmp_path, typed, ".csv", b"data")
    assert path.parent == tmp_path and path.read_bytes() == b"data"
    assert path.stem.replace("-", "").isalnum() and path.stem != "NUL"


def test_an_addition_waits_for_the_disk(tmp_path, monkeypatch):
    path, on_disk = tmp_path / "journal", []
    path.write_bytes(b"one")
    monkeypatch.setattr(os, "fsync", lambda _: on_disk.append(path.read_bytes()))
    assert append_to(path, b" two") and on_disk == [b"one two"]
