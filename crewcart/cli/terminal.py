"""Measures and wraps text for a terminal, where a Chinese character fills two columns."""

import textwrap
import unicodedata

_PARAGRAPH_WIDTH = 100


def terminal_width(text: str) -> int:
    """
    >>> terminal_width("mass"), terminal_width("质量 m")
    (4, 6)
    """
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def wrapped(text: str, width: int) -> list[str]:
    """
    >>> wrapped("one two three", 8), wrapped("质量乘以加速度", 8)
    (['one two', 'three'], ['质量乘以', '加速度'])
    """
    # textwrap counts characters, so each wide one is followed by a filler while it works.
    doubled = "".join(letter + "\0" * (terminal_width(letter) - 1) for letter in text)
    return [line.replace("\0", "") for line in textwrap.wrap(doubled, width, break_on_hyphens=False)]


def paragraphs(text: str) -> str:
    return "\n".join("\n".join(wrapped(line, _PARAGRAPH_WIDTH)) for line in text.splitlines())
