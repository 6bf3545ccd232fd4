"""The window, drawn in the display's own pixels.

The system measures a window and the mouse in points. On a scaled or Retina display a point is more than one pixel.
Everything else in the game counts pixels, and sizes its text by the picture, so text keeps its size to the eye.
"""

import os

import pygame
from pygame import Surface

_SMALLEST_PICTURE = (320, 200)
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


def start_display() -> None:
    # Unless it is told before the display starts, Windows stretches the picture itself.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    pygame.display.init()


class Window(pygame.Window):
    def __init__(self, title: str, size: tuple[int, int], *, hidden: bool = False) -> None:
        super().__init__(title, size, resizable=True, allow_high_dpi=True, hidden=hidden)
        self._oversize: Surface | None = None

    @property
    def picture(self) -> Surface:
        """What to draw on. A window that is forced too small for any layout shows its top left corner."""
        shown = self.get_surface()
        size = max(shown.width, _SMALLEST_PICTURE[0]), max(shown.height, _SMALLEST_PICTURE[1])
        if size == shown.size:
            return shown
        if self._oversize is None or self._oversize.size != size:
            self._oversize = Surface(size, 0, shown)
        return self._oversize

    def flip(self) -> None:
        if (picture := self.picture) is self._oversize:
            self.get_surface().blit(picture)
        super().flip()

    def in_pixels(self, event: pygame.Event) -> pygame.Event:
        """The event with its mouse position on the picture. A finger's is a share of the window, so it needs none."""
        if event.type not in _MOUSE_EVENTS:
            return event
        axes = zip(event.pos, self.get_surface().size, self.size, strict=True)
        position = tuple(round(at * pixels / points) for at, pixels, points in axes)
        return pygame.Event(event.type, event.dict | {"pos": position})
