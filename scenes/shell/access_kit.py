"""The desktop's way to a screen reader: AccessKit, over AT-SPI, UI Automation or macOS's accessibility."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import pygame

from crewcart.core.translation import tr
from ui.widgets.reading import Action, Page

if TYPE_CHECKING:
    from scenes.shell.access_tree import AccessTree


class AccessKit:
    """Silent until `attach` succeeds and the system says that a reader has come."""

    def __init__(self) -> None:
        # AccessKit calls back on other threads, so its calls only add to these, which the frame loop reads.
        self._arrivals: deque[bool] = deque()  # True when a reader comes, and False when the last one leaves
        self._requests: deque[Any] = deque()
        self._adapter: Any = None
        self._tree: AccessTree | None = None
        self._window_state: object = None

    def attach(self, window: pygame.Window) -> None:
        """Before the window is first shown."""
        self._window = window
        with self._or_give_up():
            # No handler is a Python function. On Unix, AccessKit holds a lock while it calls the first, and the
            # frame loop must not get a turn in which to wait for that lock. Its None means "the tree follows".
            arrived, left = partial(self._arrivals.append, True), partial(self._arrivals.append, False)
            self._adapter = _adapter(window, arrived, self._requests.append, left)

    def close(self) -> None:
        self._adapter = self._tree = None

    @property
    def listening(self) -> bool:
        """False for a frame between two readers, so that the second is sent everything."""
        if self._arrivals and self._adapter is not None:
            self._window_state = None
            if self._tree is not None:
                self._tree = None
            elif self._arrivals.popleft():
                from scenes.shell.access_tree import AccessTree

                self._tree = AccessTree()
        return self._tree is not None

    def show(self, page: Page) -> None:
        if self._tree:
            self._tree.show(page)
            self._send()

    def announce(self, text: str, *, urgent: bool) -> None:
        if self._tree:
            self._tree.announce(text, urgent)
            self._send()

    def actions(self) -> list[Action]:
        self._follow_window()
        requests = [self._requests.popleft() for _ in range(len(self._requests))]
        return [action for request in requests if self._tree and (action := self._tree.action(request))]

    @property
    def _ready(self) -> bool:
        return bool(self._tree and self._tree.page and not self._arrivals)

    def _send(self) -> None:
        if self._tree and self._ready:
            with self._or_give_up():
                update = self._tree.update()
                _raise(self._adapter.update_if_active(lambda: update))

    def _follow_window(self) -> None:
        """A reader speaks only for the window that has the focus. On Windows, AccessKit watches that itself."""
        window = self._window
        state = window.focused, window.position, window.size
        if state == self._window_state or not self._ready:
            return
        self._window_state = focused, (left, top), (width, height) = state
        with self._or_give_up():
            if sys.platform == "darwin":
                _raise(self._adapter.update_view_focus_state(focused))
            elif sys.platform != "win32":
                import accesskit

                bounds = accesskit.Rect(left, top, left + width, top + height)
                self._adapter.set_root_window_bounds(bounds, bounds)
                self._adapter.update_window_focus_state(focused)

    @contextmanager
    def _or_give_up(self) -> Iterator[None]:
        """The game goes on without a reader."""
        try:
            yield
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in Rust is no Exception
            self.close()
            print("crewcart:", tr("screen readers cannot be served: {error}", error=repr(error)), file=sys.stderr)


def _adapter(
    window: pygame.Window, arrived: Callable[[], None], asked: Callable[[Any], None], left: Callable[[], None]
) -> Any:
    import accesskit

    if sys.platform == "win32":
        return accesskit.windows.SubclassingAdapter(window.handle, arrived, asked)
    if sys.platform == "darwin":
        accesskit.macos.add_focus_forwarder_to_window_class("SDLWindow")
        return accesskit.macos.SubclassingAdapter.for_window(window.handle, arrived, asked)
    return accesskit.unix.Adapter(arrived, asked, left)


def _raise(events: Any) -> None:
    """Windows and macOS hand their events back, to be raised outside AccessKit's lock."""
    if events is not None:
        events.raise_events()
