"""The installed game's icon: a crate on a cart. It keeps clear of the edges, which a launcher may cut off."""

import struct
import zlib
from math import hypot

_BACKGROUND = (52, 69, 88)
# Rounded boxes, back to front, in hundredths of the icon: center, half size, corner radius and color.
_SHAPES = (
    ((50, 41), (15, 14), 3, (240, 180, 41)),
    ((50, 59), (28, 4), 4, (200, 80, 10)),
    *(((x, 69), (7, 7), 7, (255, 253, 248)) for x in (35, 65)),
    *(((x, 69), (3, 3), 3, _BACKGROUND) for x in (35, 65)),
)


def _pixel(x: float, y: float, pixel_size: float) -> bytes:
    color: tuple[float, ...] = _BACKGROUND
    for (center_x, center_y), (across, down), radius, paint in _SHAPES:
        outside = hypot(max(0, abs(x - center_x) - across + radius), max(0, abs(y - center_y) - down + radius)) - radius
        if (cover := min(1, 0.5 - outside / pixel_size)) > 0:
            color = tuple(old + cover * (new - old) for old, new in zip(color, paint, strict=True))
    return bytes(map(round, color))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(size: int) -> bytes:
    places = [(index + 0.5) * 100 / size for index in range(size)]
    rows = b"".join(b"\0" + b"".join(_pixel(x, y, 100 / size) for x in places) for y in places)
    header = struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(rows)) + _chunk(b"IEND", b"")
