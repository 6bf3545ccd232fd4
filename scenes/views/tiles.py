"""Ground that is painted once, in tiles, and then copied to the screen.

Tiles have an odd width: SDL copies aligned rows past the processor's cache, which takes two to three times as long.
"""

from pygame import Rect

OPENING_FRAMES = 15  # too busy with the wipe and the first pictures to paint tiles ahead of need
Cell = tuple[int, int]  # a tile's column and row
Pixel = tuple[int, int]


def cells_in(area: Rect, width: int, height: int) -> list[Cell]:
    """The tiles that touch `area`, which is in pixels from the corner of tile (0, 0)."""
    columns = range(area.left // width, (area.right - 1) // width + 1)
    return [(column, row) for row in range(area.top // height, (area.bottom - 1) // height + 1) for column in columns]
