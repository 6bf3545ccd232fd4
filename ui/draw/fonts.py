"""The bundled font, with rendered and wrapped text cached."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import pygame

from crewcart.core.resources import ASSETS
from ui.theme import Color

# Shaping a new string costs a tenth of a frame, so changing numbers are put together from their cached digits.
_PIECES = re.compile(r"[0-9]|[^0-9]+")
_BREAKS = re.compile(r"(?<![0-9]) | (?!(?:s|ms|m|cm|kg|N|kN|Hz|W|kW)\b)")


@cache
def font(pixels: int, bold: bool = False) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(ASSETS / "fonts" / ("Inter-Bold.otf" if bold else "Inter-Medium.otf"), pixels)


def _drawable(text: str) -> str:
    """Text from a user's file may hold control characters, which the font renderer refuses."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


@lru_cache(maxsize=4096)
def _piece_width(piece: str, pixels: int, bold: bool) -> int:
    return font(pixels, bold).size(_drawable(piece))[0]


@lru_cache(maxsize=1024)
def _piece(piece: str, pixels: int, bold: bool, color: Color) -> pygame.Surface:
    if not _piece_width(piece, pixels, bold):
        return pygame.Surface((0, font(pixels, bold).get_height()), pygame.SRCALPHA)
    return font(pixels, bold).render(_drawable(piece), True, color)


@lru_cache(maxsize=4096)
def text_size(text: str, pixels: int, bold: bool) -> tuple[int, int]:
    return sum(_piece_width(piece, pixels, bold) for piece in _PIECES.findall(text)), font(pixels, bold).get_height()


def _placed_pieces(
    text: str, x: int, y: int, pixels: int, bold: bool, color: Color
) -> Iterator[tuple[pygame.Surface, tuple[int, int]]]:
    for piece in _PIECES.findall(text):
        yield _piece(piece, pixels, bold, color), (x, y)
        x += _piece_width(piece, pixels, bold)


def write(surface: pygame.Surface, text: str, at: tuple[int, int], pixels: int, bold: bool, color: Color) -> None:
    surface.fblits(_placed_pieces(text, *at, pixels, bold, color))


def _letters(text: str, pixels: int, bold: bool, color: Color) -> pygame.Surface:
    placed = list(_placed_pieces(text, 0, 0, pixels, bold, color))
    width, height = text_size(text, pixels, bold)
    line = pygame.Surface((width, max([height, *(image.height for image, _ in placed)])), pygame.SRCALPHA)
    line.fblits(placed, pygame.BLEND_RGBA_MAX)
    return line


@lru_cache(maxsize=1024)
def rendered(text: str, pixels: int, bold: bool, color: Color, halo: Color | None = None) -> pygame.Surface:
    letters = _letters(text, pixels, bold, color)
    if halo is None or not letters.width:
        return letters
    reach = max(2, pixels // 7)
    glow = rendered(text, pixels, bold, halo)
    image = pygame.Surface((letters.width + 2 * reach, letters.height + 2 * reach), pygame.SRCALPHA)
    for degrees in range(0, 360, 30):
        image.blit(glow, pygame.Vector2(reach + 0.5, reach + 0.5) + pygame.Vector2(reach, 0).rotate(degrees))
    image.blit(letters, (reach, reach))
    return image


def _words(paragraph: str, pixels: int, bold: bool, width: int) -> Iterator[str]:
    """A number keeps its unit beside it, where the two fit on a line."""
    for word in _BREAKS.split(paragraph):
        yield from word.split(" ") if " " in word and text_size(word, pixels, bold)[0] > width else (word,)


@lru_cache(maxsize=2048)
def wrapped(text: str, pixels: int, bold: bool, width: int) -> tuple[str, ...]:
    """Lines no wider than `width`. A word that is wider still, such as a path, is broken."""
    lines = []
    for paragraph in text.split("\n"):
        if text_size(paragraph, pixels, bold)[0] <= width:
            lines.append(paragraph)
            continue
        line = ""
        for word in _words(paragraph, pixels, bold, width):
            joined = f"{line} {word}" if line else word
            if text_size(joined, pixels, bold)[0] <= width:
                line = joined
                continue
            if line:
                lines.append(line)
            line = ""
            for letter in word:
                if line and text_size(line + letter, pixels, bold)[0] > width:
                    lines.append(line)
                    line = ""
                line += letter
        lines.append(line)
    return tuple(lines)
