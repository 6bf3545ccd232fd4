"""Colors and text sizes. Sizes are design pixels: one pixel at 1280×720."""

Color = tuple[int, int, int]


def rgb(code: str) -> Color:
    return int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16)


def hex_code(color: Color) -> str:
    return "#{:02X}{:02X}{:02X}".format(*color)


def mix(start: Color, end: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


BLACK = rgb("#000000")
WHITE = rgb("#FFFFFF")
INK = rgb("#1B2A3A")
MUTED = rgb("#4D5B6C")
PAPER = rgb("#FFFDF8")
PANEL = rgb("#F6F2E7")
BUTTON = rgb("#EAE4D4")
LINE = rgb("#D5CFBD")
EDGE = rgb("#8A96A3")
NIGHT = rgb("#344558")
GREEN = rgb("#00775A")
RED = rgb("#B3261E")
GOLD = rgb("#F0B429")
PURPLE = rgb("#5B4A9B")
BLUE = rgb("#0072B2")
ORANGE = rgb("#C8500A")

# A seat's color always comes with its shape and number.
SEAT_COLORS = {1: BLUE, 2: ORANGE, 3: rgb("#00866A"), 4: rgb("#B04E8C")}
SEAT_SHAPES = {1: "●", 2: "▲", 3: "■", 4: "◆"}

HIGH_CONTRAST = {INK: BLACK, MUTED: BLACK, PAPER: WHITE, PANEL: WHITE, LINE: EDGE, EDGE: BLACK, NIGHT: BLACK}

SMALL = 14
BODY = 16
HEADING = 20
NUMBER = 26
TITLE = 28
