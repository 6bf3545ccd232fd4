"""Versioned, typed documents in a storage that other windows may be using too. Nothing here takes a lock."""

import os
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Generic, TypeVar

import msgspec

from crewcart.core.errors import InputError
from crewcart.core.translation import tr
from crewcart.files.documents import decode_json
from crewcart.files.storage import Storage
from crewcart.files.writing import SaveError

Content = TypeVar("Content")
Decoded = TypeVar("Decoded")
Timestamp = Annotated[float, msgspec.Meta(ge=0, le=3e10)]  # Windows cannot write a date outside this
_FORGOTTEN = "forgotten"
_NO_ID = "0" * 16


class Stored(msgspec.Struct, Generic[Content], frozen=True):
    kind: str
    format: int
    saved: Timestamp  # seconds since 1970
    content: Content


class _Versioned(msgspec.Struct):
    format: int


class DamagedError(InputError):
    """A stored piece is not what its name says."""


class NewerFormatError(InputError):
    """A later version wrote it."""


def new_id() -> str:
    return os.urandom(8).hex()


def encode_stored(kind: str, format: int, content: object) -> bytes:
    return msgspec.json.encode(Stored(f"crewcart {kind}", format, time.time(), content)) + b"\n"


def decode_stored(data: bytes, shape: type[Content], newest_format: int) -> Stored[Content]:
    with faults_named(data, newest_format):
        return decode_json(data.decode("utf-8-sig"), Stored[shape], newest_format)  # type: ignore[valid-type]


@contextmanager
def faults_named(data: bytes, newest_format: int) -> Iterator[None]:
    """Around the decoding of `data`: tells a document of a later version from a damaged one."""
    try:
        yield
    except (InputError, UnicodeError):
        with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
            if msgspec.json.decode(data, type=_Versioned).format > newest_format:
                raise NewerFormatError from None
        raise DamagedError from None


class Store:
    """A storage, and what the user has yet to be told about it."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.notices: list[str] = []
        self._told: set[str] = set()
        self._forgettings = self._forgettings_now()

    def tell_once(self, topic: str, notice: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            self.notices.append(notice)

    def load(self, name: str, decode: Callable[[bytes], Decoded]) -> Decoded | None:
        """None if it is gone or cannot be used. A damaged piece is set aside, and any other is left alone."""
        try:
            data = self.storage.read(name)
            return None if data is None else decode(data)
        except DamagedError:
            self.set_aside(name)
        except NewerFormatError:
            self.tell_once("newer", tr("Some saved work comes from a newer version of Crewcart. It is left as it is."))
        except InputError as error:
            self.tell_once(name, tr("Some saved work is left out: {error}.", error=error))
        return None

    def set_aside(self, name: str) -> None:
        aside = f"damaged-{name}"
        try:
            self.storage.rename(name, aside)
        except SaveError:
            self.tell_once(
                name, tr("A saved file is damaged, and is left as it is: {name}", name=self.storage.place(name))
            )
        else:
            self.tell_once(
                name, tr("A saved file was damaged, and is set aside as {aside}", aside=self.storage.place(aside))
            )

    def forget_everything(self) -> None:
        """It leaves one empty piece with a new name, by which other windows know to forget too."""
        self.storage.clear()
        with suppress(SaveError):
            self.storage.write(f"{_FORGOTTEN}-{new_id()}.mark", b"")

    @property
    def forgotten(self) -> bool:
        """Whether any window has forgotten everything since this store was opened."""
        return bool(self._forgettings_now() - self._forgettings)

    def _forgettings_now(self) -> set[str]:
        return {name for name in self.storage.names() if name.startswith(_FORGOTTEN)}


class Shelf(Generic[Content]):
    """The documents of one kind.

    None is ever written over. A change is saved under a new name, `KIND-ID-REPLACED.json`, and then the version that
    it came from is removed. So when two windows change one document, both versions stay.
    """

    def __init__(self, store: Store, kind: str, shape: type[Content], format: int) -> None:
        self._store, self._kind, self._shape, self._format = store, kind, shape, format
        self._read: dict[str, Stored[Content]] = {}
        self._held: dict[Hashable, tuple[str, Content]] = {}  # by owner: the name and content last saved

    def documents(self) -> dict[str, Stored[Content]]:
        """By name, newest first."""
        names = [name for name in self._store.storage.names() if name.startswith(f"{self._kind}-")]
        found = {name: stored for name in names if (stored := self._read.get(name) or self._load(name))}
        replaced = {id for name in found for id in _ids(name)[1:]}
        for name in [name for name in found if _ids(name)[0] in replaced]:  # a kill came between the two steps
            del found[name]
            with suppress(SaveError):
                self._store.storage.remove(name)
        self._read = found
        return dict(sorted(found.items(), key=lambda item: -item[1].saved))

    def _load(self, name: str) -> Stored[Content] | None:
        return self._store.load(name, lambda data: decode_stored(data, self._shape, self._format))

    def adopt(self, owner: Hashable, name: str, content: Content) -> None:
        """From now on, what `owner` keeps takes that document's place."""
        self._held[owner] = name, content

    def name_of(self, owner: Hashable) -> str | None:
        return self._held[owner][0] if owner in self._held else None

    def keep(self, owner: Hashable, content: Content | None) -> None:
        """Save it if it has changed. None removes the owner's document. Raises SaveError."""
        old_name, old_content = self._held.get(owner, (None, None))
        if content == old_content:
            return
        if content is not None:
            name = f"{self._kind}-{new_id()}-{_ids(old_name)[0] if old_name else _NO_ID}.json"
            self._store.storage.write(name, encode_stored(self._kind, self._format, content))
            self._held[owner] = name, content
        if old_name:
            self._store.storage.remove(old_name)
        if content is None:
            del self._held[owner]


def _ids(name: str) -> list[str]:
    return name.partition(".")[0].split("-")[1:]
