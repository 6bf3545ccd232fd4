"""Vector art, rasterized at a few sizes and cached.

The SVG loader handles paths, gradients, dashes and opacity. It drops text, <use>, clips, blur and patterns,
and misreads some color names: write colors in hex.
"""

import io
import math
import sys
from collections import OrderedDict
from itertools import cycle

import pygame
from pygame import Surface

_ZOOM_STEP = 1.03
_CACHE_PIXELS = 30_000_000
_LARGE = 4_000  # pixels, from which run lengths repay their encoding
_PLAIN_SHARE = 0.75  # of pixels that are solid or clear: the others blend more slowly once encoded
_DELAYS = cycle(range(12))  # uses, so that pictures which appear together are not all encoded in one frame
_ALPHA_BYTE = 3 if sys.byteorder == "little" else 0
_MADE_SOLID = bytes(range(249)) + b"\xff" * 7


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


class Lasting:
    """A large, solid picture is run-length encoded after about that many `uses`, which halves a blit's cost."""

    def __init__(self, image: Surface, uses: int) -> None:
        self._image = image
        repays = image.get_alpha() == 255 and image.width * image.height > _LARGE
        self._uses_to_go = uses + next(_DELAYS) if repays else 0

    def use(self) -> Surface:
        if self._uses_to_go:
            self._uses_to_go -= 1
            if not self._uses_to_go:
                self._image = _encoded(self._image)
        return self._image


def _encoded(image: Surface) -> Surface:
    # Scaling rounds solid pixels down, and only solid runs are copied unblended. Start-up cannot afford numpy.
    pixels = bytearray(image.get_buffer().raw)
    pixels[_ALPHA_BYTE::4] = alphas = pixels[_ALPHA_BYTE::4].translate(_MADE_SOLID)
    if alphas.count(0) + alphas.count(255) < _PLAIN_SHARE * len(alphas):
        return image
    image = image.copy()
    image.get_buffer().write(bytes(pixels))
    image.set_alpha(255, pygame.RLEACCEL)
    return image
