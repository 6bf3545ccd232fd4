"""What the page's script gives to Python."""

from collections.abc import Iterable
from typing import Protocol


class Bytes(Protocol):
    def to_bytes(self) -> bytes: ...


class PageStorage(Protocol):
    """A copy in memory, which the page writes through to the browser's database and to its other tabs."""

    def names(self) -> Iterable[str]: ...

    def read(self, name: str) -> Bytes | None: ...

    def write(self, name: str, data: bytes) -> None: ...

    def remove(self, name: str) -> None: ...

    def failing(self) -> bool:
        """The browser has refused the last changes. The page keeps them, and tries again."""


class PageSpeaker(Protocol):
    def ready(self) -> bool:
        """Not before the first gesture."""

    def play(self, samples: bytes, rate: int, volume: float) -> None: ...

    def queue(self, channel: int, samples: bytes, rate: int) -> None: ...

    def queued(self, channel: int) -> float:
        """In seconds."""


class PageReader(Protocol):
    def show(self, page: str) -> None:
        """As JSON."""

    def announce(self, text: str, urgent: bool) -> None: ...


class Page(Protocol):
    storage: PageStorage
    speaker: PageSpeaker
    reader: PageReader
    address: str
    query: str
    languages: Iterable[str]  # the browser's, best first
    width: int  # in the display's own pixels
    height: int

    def show(self, pixels: object, width: int, height: int) -> None:
        """Four bytes to a pixel: blue, green, red and one that is not used."""

    def edit(self, x: int, y: int, width: int, height: int) -> None:
        """Where the focused text field is. A width of 0 says that there is none."""

    def speak(self, code: str, chosen: str) -> None:
        """The language in use, and the one in the preferences, which the page needs before Python has started."""

    def fetch_font(self, name: str) -> None:
        """It answers with `Loop.font_arrived`."""

    def download(self, name: str, data: bytes) -> None: ...

    def pick(self, suffixes: str, several: bool) -> None: ...

    def fullscreen(self) -> bool: ...

    def enlarge(self, on: bool) -> bool:
        """False if this browser has no full screen."""

    def unlink(self) -> None:
        """Take the query out of the address bar."""
