"""Vector art, rasterized at a few sizes and cached.

The SVG loader handles paths, gradients, dashes and opacity. It drops text, <use>, clips, blur and patterns,
and misreads some color names: write colors in hex.
"""

import io
import math
from collections import OrderedDict

import pygame
from pygame import Surface

_ZOOM_STEP = 1.03
_CACHE_PIXELS = 30_000_000


class _Cache:
    def __init__(self) -> None:
        self._images: OrderedDict[tuple[str, int, int], Surface] = OrderedDict()
        self._pixels = 0

    def get(self, svg: str, width: int, height: int) -> Surface:
        key = (svg, width, height)
        if key in self._images:
            self._images.move_to_end(key)
            return self._images[key]
        image = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (width, height))
        # The loader's byte order blits several times slower than the display's.
        image = self._images[key] = image.convert(Surface((1, 1), pygame.SRCALPHA))
        self._pixels += image.width * image.height
        while self._pixels > _CACHE_PIXELS and len(self._images) > 1:
            _, oldest = self._images.popitem(last=False)
            self._pixels -= oldest.width * oldest.height
        return image


_cache = _Cache()


def svg(width: float, height: float, body: str) -> str:
    """A whole SVG document around `body`."""
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def sprite(document: str, width: float, height: float) -> Surface:
    """The picture, as large as fits that many pixels. Do not draw on the result: it is shared."""
    return _cache.get(document, max(2, round(width)), max(2, round(height)))


def zoom_step(pixels_per_meter: float) -> float:
    """The nearest scale at which art is cached while a camera zooms."""
    return float(_ZOOM_STEP ** round(math.log(pixels_per_meter, _ZOOM_STEP)))
