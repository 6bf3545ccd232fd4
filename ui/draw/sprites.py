"""Vector art, rasterized at a few sizes and cached.

The SVG loader handles paths, gradients, dashes and opacity. It drops text, <use>, clips, blur and patterns,
and misreads some color names: write colors in hex.
"""

import io
import math
from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame
from pygame import Surface

_ZOOM_STEP = 1.03
_CACHE_PIXELS = 30_000_000


class _Cache:
    def __init__(self) -> None:
        self._images: OrderedDict[Hashable, Surface] = OrderedDict()
        self._pixels = 0

    def get(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        """The picture with that key, made if it is not kept. The least recently used give way."""
        if key in self._images:
            self._images.move_to_end(key)
            return self._images[key]
        image = self._images[key] = make()
        self._pixels += image.width * image.height
        while self._pixels > _CACHE_PIXELS and len(self._images) > 1:
            _, oldest = self._images.popitem(last=False)
            self._pixels -= oldest.width * oldest.height
        return image


kept = _Cache().get


def svg(width: float, height: float, body: str) -> str:
    """A whole SVG document around `body`."""
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def sprite(document: str, width: float, height: float) -> Surface:
    """The picture, as large as fits that many pixels. Do not draw on the result: it is shared."""
    size = max(2, round(width)), max(2, round(height))

    def rasterize() -> Surface:
        image = pygame.image.load_sized_svg(io.BytesIO(document.encode()), size)
        # The loader's byte order blits several times slower than the display's.
        return image.convert(Surface((1, 1), pygame.SRCALPHA))

    return kept((document, size), rasterize)


def zoom_step(pixels_per_meter: float) -> float:
    """The nearest scale at which art is cached while a camera zooms."""
    return float(_ZOOM_STEP ** round(math.log(pixels_per_meter, _ZOOM_STEP)))
