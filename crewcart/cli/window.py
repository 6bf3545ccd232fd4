"""What the commands need from the window. game.py provides it, so that the model never imports pygame."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from argparse import Namespace

    from crewcart.core.run import Run
    from crewcart.core.simulation import Setup

Size = tuple[int, int]

UNEXPECTED = 70  # the exit status after an unexpected error


class Window(Protocol):
    def open_title(self, size: Size | None, /) -> None: ...
    def open_play(self, setup: "Setup", size: Size | None, /) -> None: ...
    def open_replay(self, run: "Run", size: Size | None, /) -> None: ...
    def diagram_png(self, run: "Run", seconds: float, /) -> bytes: ...


def window(arguments: "Namespace") -> Window:
    loaded: Window = arguments.load_window()
    return loaded
