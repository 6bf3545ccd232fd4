"""Cuts the two Chinese fonts from Noto Sans CJK: `python -m tests.languages.chinese_font NotoSansCJK-Medium.ttc`."""

import sys
from contextlib import suppress

from fontTools import subset
from fontTools.ttLib import TTCollection

from ui.draw import fonts


def standard_characters():
    """All of GB 2312. Its second level is rare in text, but common in people's names."""
    for row in range(0xA1, 0xF8):
        for cell in range(0xA1, 0xFF):
            with suppress(UnicodeDecodeError):
                yield bytes((row, cell)).decode("gb2312")


def cut(collection, letters, path):
    font = next(font for font in TTCollection(collection, lazy=True) if "CJK SC" in font["name"].getDebugName(1))
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, notdef_outline=True))
    subsetter.populate(text=letters + " ")
    subsetter.subset(font)
    # With Inter's ascent and descent, runs in the two fonts share their baseline and their line height.
    inter = fonts.font(1000)
    up, down = inter.get_ascent(), inter.get_descent()
    font["hhea"].ascent, font["hhea"].descent, font["hhea"].lineGap = up, down, 0
    metrics = font["OS/2"]
    metrics.usWinAscent, metrics.usWinDescent = up, -down
    metrics.sTypoAscender, metrics.sTypoDescender, metrics.sTypoLineGap = up, down, 0
    font.save(path)


if __name__ == "__main__":
    cut(sys.argv[1], fonts.NAMES_LETTERS, fonts.NAMES_FONT)
    cut(sys.argv[1], "".join(standard_characters()), fonts.CHINESE_FONT)
