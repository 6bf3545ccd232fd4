"""The bundled fonts, with rendered and wrapped text cached.

SDL_ttf has no fallback from font to font, so text is split into runs: Noto draws the Chinese ones, and Inter the rest.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise
from pathlib import Path

import pygame

from crewcart.core.resources import ASSETS
from ui.theme import Color

_FOLDER = ASSETS / "fonts"
CHINESE_FONT = _FOLDER / "NotoSansSC-Subset.otf"
NAMES_FONT = _FOLDER / "NotoSansSC-Names.otf"  # so that a browser shows the title screen without the large one
NAMES_LETTERS = "简体中文"
# Shaping a new string costs a tenth of a frame, so changing numbers are put together from their cached digits.
_DIGITS_APART = re.compile(r"[0-9]|[^0-9]+")
_CLOSING, _OPENING = "，。、；：！？）》”’…%,.;:!?) ", "（《“‘("
_AFTER_A_SPACE = re.compile(r"(?<=[^0-9] )|(?<= )(?!(?:s|ms|m|cm|kg|N|kN|Hz|W|kW)(?![A-Za-zÀ-ÿ0-9]))")
_fetch: Callable[[Path], object] | None = None
_arrivals = 0


def fetch_fonts_with(fetch: Callable[[Path], object]) -> None:
    """For a browser: `fetch` is given the path of a missing font when it is first needed."""
    global _fetch
    _fetch = fetch


def arrivals() -> int:
    return _arrivals


def font_arrived() -> None:
    global _arrivals
    _arrivals += 1
    for cached in (_is_present, _piece_width, _piece, text_size, rendered, wrapped):
        cached.cache_clear()


@cache
def _is_present(path: Path) -> bool:
    if not path.exists() and _fetch:
        _fetch(path)
    return path.exists()


@cache
def font(pixels: int, bold: bool = False) -> pygame.Font:
    return _face(_FOLDER / ("Inter-Bold.otf" if bold else "Inter-Medium.otf"), pixels)


@cache
def _face(path: Path, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(path, pixels)


def _is_chinese(letter: str) -> bool:
    return "\u2e80" <= letter <= "\u9fff" or "\uff00" <= letter <= "\uffef"


def _pieces(text: str) -> list[str]:
    pieces: list[str] = _DIGITS_APART.findall(text)
    return pieces if text.isascii() else ["".join(run) for each in pieces for _, run in groupby(each, _is_chinese)]


def _font_for(piece: str, pixels: int, bold: bool) -> pygame.Font:
    """Chinese has one weight: a second would double the download, and thickened strokes run together."""
    if not _is_chinese(piece[0]):
        return font(pixels, bold)
    is_name = set(piece) <= set(NAMES_LETTERS)
    return _face(NAMES_FONT if is_name or not _is_present(CHINESE_FONT) else CHINESE_FONT, pixels)


def _drawable(text: str) -> str:
    """Text from a user's file may hold control characters, which the font renderer refuses."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


@lru_cache(maxsize=4096)
def _piece_width(piece: str, pixels: int, bold: bool) -> int:
    return _font_for(piece, pixels, bold).size(_drawable(piece))[0]


@lru_cache(maxsize=1024)
def _piece(piece: str, pixels: int, bold: bool, color: Color) -> pygame.Surface:
    if not _piece_width(piece, pixels, bold):
        return pygame.Surface((0, font(pixels, bold).get_height()), pygame.SRCALPHA)
    return _font_for(piece, pixels, bold).render(_drawable(piece), True, color)


@lru_cache(maxsize=4096)
def text_size(text: str, pixels: int, bold: bool) -> tuple[int, int]:
    return sum(_piece_width(piece, pixels, bold) for piece in _pieces(text)), font(pixels, bold).get_height()


def write(surface: pygame.Surface, text: str, at: tuple[int, int], pixels: int, bold: bool, color: Color) -> None:
    surface.blit(rendered(text, pixels, bold, color), at)


def _letters(text: str, pixels: int, bold: bool, color: Color) -> pygame.Surface:
    placed, width, height = [], 0, font(pixels, bold).get_height()
    for piece in _pieces(text):
        image = _piece(piece, pixels, bold, color)
        placed.append((image, (width, 0)))
        width, height = width + _piece_width(piece, pixels, bold), max(height, image.height)
    line = pygame.Surface((width, height), pygame.SRCALPHA)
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


def words(text: str) -> Iterator[str]:
    """The parts between which a line may end, each with the space after it.

    It may end after a space, but not between a number and its unit, and at either side of a Chinese character.
    """
    for word in filter(None, _AFTER_A_SPACE.split(text)):
        start = 0
        for at, (before, after) in enumerate(pairwise("" if word.isascii() else word), 1):
            if (_is_chinese(before) or _is_chinese(after)) and before not in _OPENING and after not in _CLOSING:
                yield word[start:at]
                start = at
        yield word[start:]


@lru_cache(maxsize=2048)
def wrapped(text: str, pixels: int, bold: bool, width: int) -> tuple[str, ...]:
    """Lines no wider than `width`. A word that is wider still, such as a path, is broken."""

    def fits(line: str) -> bool:
        return text_size(line.rstrip(" "), pixels, bold)[0] <= width

    lines = []
    for paragraph in text.split("\n"):
        if text_size(paragraph, pixels, bold)[0] <= width:
            lines.append(paragraph)
            continue
        line = ""
        for unbroken in words(paragraph):
            for word in (unbroken,) if fits(unbroken) else re.split("(?<= )", unbroken):
                if line and not fits(line + word):
                    lines.append(line.rstrip(" "))
                    line = ""
                for part in (word,) if fits(word) else word:
                    if line and not fits(line + part):
                        lines.append(line)
                        line = ""
                    line += part
        lines.append(line.rstrip(" "))
    return tuple(lines)
