"""Layout. A screen builds a fresh tree of these for each frame; gaps and sizes are design pixels."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, Self

from pygame import Rect

from ui import shapes, theme
from ui.painter import Painter
from ui.theme import Color

Size = tuple[int, int]
Align = Literal["start", "center", "end", "stretch"]
_SHARE_BEFORE = {"start": 0.0, "center": 0.5, "end": 1.0, "stretch": 0.0}


class Widget:
    weight = 0.0  # its share of the spare room in a row or column
    shrinks = False  # can take less height than it measures, by scrolling
    _sizes: dict[int, Size] | None = None  # by width: a scroll area asks with and without its bar

    def grow(self, weight: float = 1.0) -> Self:
        self.weight = weight
        return self

    def size(self, ui: Painter, width: int) -> Size:
        """The pixels it wants when given at most `width`."""
        if self._sizes is None:
            self._sizes = {}
        if width not in self._sizes:
            self._sizes[width] = self.measure(ui, width)
        return self._sizes[width]

    def measure(self, ui: Painter, width: int) -> Size:
        return 0, 0

    def draw(self, ui: Painter, rect: Rect) -> None:
        pass


def spacer() -> Widget:
    return Widget().grow()


def _placed(room: int, wanted: int, align: Align) -> tuple[int, int]:
    length = room if align == "stretch" else min(room, wanted)
    return round((room - length) * _SHARE_BEFORE[align]), length


class _Group(Widget):
    def __init__(self, children: tuple[Widget | None, ...], gap: float, align: Align) -> None:
        self.children = [child for child in children if child is not None]
        self.gap = gap
        self.align = align
        self.shrinks = any(child.shrinks for child in self.children)

    def _gaps(self, ui: Painter) -> int:
        return ui.px(self.gap) * max(0, len(self.children) - 1)


class Row(_Group):
    """Side by side. Children that grow share, by weight, the width that the others leave. None is skipped."""

    def __init__(self, *children: Widget | None, gap: float = 8, align: Align = "center") -> None:
        super().__init__(children, gap, align)

    def _widths(self, ui: Painter, width: int) -> list[int]:
        left = width - self._gaps(ui)
        widths = []
        for child in self.children:
            widths.append(0 if child.weight else child.size(ui, max(1, left))[0])
            left -= widths[-1]
        weights = sum(child.weight for child in self.children)
        for index, child in enumerate(self.children):
            if child.weight:  # each takes its share of what is left, so that rounding leaves no sliver
                widths[index] = max(1, int(left * child.weight / weights + 1e-6))
                left, weights = left - widths[index], weights - child.weight
        return widths

    def measure(self, ui: Painter, width: int) -> Size:
        widths = self._widths(ui, width)
        height = max((child.size(ui, own)[1] for child, own in zip(self.children, widths, strict=True)), default=0)
        return sum(widths) + self._gaps(ui), height

    def cells(self, ui: Painter, rect: Rect) -> list[tuple[Widget, Rect]]:
        cells, x = [], rect.x
        for child, width in zip(self.children, self._widths(ui, rect.width), strict=True):
            wanted = 0 if self.align == "stretch" else child.size(ui, width)[1]
            top, height = _placed(rect.height, wanted, self.align)
            cells.append((child, Rect(x, rect.y + top, width, height)))
            x += width + ui.px(self.gap)
        return cells

    def draw(self, ui: Painter, rect: Rect) -> None:
        for child, cell in self.cells(ui, rect):
            child.draw(ui, cell)


class Column(_Group):
    """Top to bottom. Children that grow share the spare height; those that scroll give up what is missing."""

    def __init__(self, *children: Widget | None, gap: float = 8, align: Align = "stretch") -> None:
        super().__init__(children, gap, align)

    def measure(self, ui: Painter, width: int) -> Size:
        sizes = [child.size(ui, width) for child in self.children]
        return max((w for w, _ in sizes), default=0), sum(h for _, h in sizes) + self._gaps(ui)

    def draw(self, ui: Painter, rect: Rect) -> None:
        sizes = [child.size(ui, rect.width) for child in self.children]
        spare = rect.height - sum(h for _, h in sizes) - self._gaps(ui)
        shares = [c.weight if spare >= 0 else c.shrinks * h for c, (_, h) in zip(self.children, sizes, strict=True)]
        total = sum(shares) or 1
        y = rect.y
        for child, (wanted, height), share in zip(self.children, sizes, shares, strict=True):
            height = max(0, height + int(spare * share // total))
            left, width = _placed(rect.width, wanted, self.align)
            child.draw(ui, Rect(rect.x + left, y, width, height))
            y += height + ui.px(self.gap)


class Flow(_Group):
    """A row that wraps onto further lines, as words do. `align` places each line."""

    def __init__(self, *children: Widget | None, gap: float = 8, align: Align = "start") -> None:
        super().__init__(children, gap, align)

    def _lines(self, ui: Painter, width: int) -> list[list[tuple[Widget, Size]]]:
        lines: list[list[tuple[Widget, Size]]] = []
        used = width + 1
        for child in self.children:
            size = child.size(ui, width)
            if used + size[0] > width:
                lines.append([])
                used = 0
            lines[-1].append((child, size))
            used += size[0] + ui.px(self.gap)
        return lines

    def _line_size(self, ui: Painter, line: list[tuple[Widget, Size]]) -> Size:
        return sum(w for _, (w, _) in line) + ui.px(self.gap) * (len(line) - 1), max(h for _, (_, h) in line)

    def measure(self, ui: Painter, width: int) -> Size:
        sizes = [self._line_size(ui, line) for line in self._lines(ui, width)] or [(0, 0)]
        return max(w for w, _ in sizes), sum(h for _, h in sizes) + ui.px(self.gap) * (len(sizes) - 1)

    def draw(self, ui: Painter, rect: Rect) -> None:
        y = rect.y
        for line in self._lines(ui, rect.width):
            line_width, line_height = self._line_size(ui, line)
            x = rect.x + _placed(rect.width, line_width, self.align)[0]
            for child, (width, height) in line:
                child.draw(ui, Rect(x, y + (line_height - height) // 2, width, height))
                x += width + ui.px(self.gap)
            y += line_height + ui.px(self.gap)


class Grid(_Group):
    """Equal columns, as many as fit at `narrowest` each. That width grows with the text size."""

    def __init__(self, *children: Widget | None, narrowest: float, gap: float = 12, most: int = 99) -> None:
        super().__init__(children, gap, "stretch")
        self.narrowest = narrowest
        self.most = most

    def _arranged(self, ui: Painter, width: int) -> Widget:
        count = max(1, min(self.most, (width + ui.px(self.gap)) // (ui.em(self.narrowest) + ui.px(self.gap))))
        cells = [child.grow() for child in self.children] + [spacer() for _ in range(-len(self.children) % count)]
        rows = [Row(*cells[i : i + count], gap=self.gap, align="stretch").grow() for i in range(0, len(cells), count)]
        return Column(*rows, gap=self.gap)

    def measure(self, ui: Painter, width: int) -> Size:
        return self._arranged(ui, width).size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        self._arranged(ui, rect.width).draw(ui, rect)


class Split(_Group):
    """Panes side by side, by weight; stacked once the width is under `needs`, which grows with the text size."""

    def __init__(self, *children: Widget | None, needs: float = 900, gap: float = 12) -> None:
        super().__init__(children, gap, "stretch")
        self.needs = needs

    def _arranged(self, ui: Painter, width: int) -> Widget:
        panes = [child.grow(child.weight or 1) for child in self.children]
        if width >= ui.em(self.needs):
            return Row(*panes, gap=self.gap, align="stretch")
        return Column(*panes, gap=self.gap)

    def measure(self, ui: Painter, width: int) -> Size:
        return self._arranged(ui, width).size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        self._arranged(ui, rect.width).draw(ui, rect)


class Panel(Widget):
    """A padded card. With no color it is only padding."""

    def __init__(
        self,
        child: Widget,
        color: Color | None = theme.PANEL,
        *,
        pad: float | tuple[float, float] = 14,
        radius: float = 14,
        alpha: int = 255,
    ) -> None:
        self.child = child
        self.color = color
        self.pad = pad if isinstance(pad, tuple) else (pad, pad)
        self.radius = radius
        self.alpha = alpha
        self.shrinks = child.shrinks

    def measure(self, ui: Painter, width: int) -> Size:
        across, down = 2 * ui.px(self.pad[0]), 2 * ui.px(self.pad[1])
        inner = self.child.size(ui, max(1, width - across))
        return inner[0] + across, inner[1] + down

    def draw(self, ui: Painter, rect: Rect) -> None:
        if self.color is not None:
            ui.panel(rect, self.color, self.radius, alpha=self.alpha)
        self.child.draw(ui, rect.inflate(-2 * ui.px(self.pad[0]), -2 * ui.px(self.pad[1])))


class Sized(Widget):
    """Gives its child a width, which grows with the text size as far as there is room."""

    def __init__(self, child: Widget, width: float) -> None:
        self.child = child
        self.width = width
        self.shrinks = child.shrinks

    def measure(self, ui: Painter, width: int) -> Size:
        own = min(width, ui.em(self.width))
        return own, self.child.size(ui, own)[1]

    def draw(self, ui: Painter, rect: Rect) -> None:
        self.child.draw(ui, rect)


class Squeezed(Widget):
    """For a child that cannot wrap: its text is enlarged only as far as `needs` design pixels of width allow."""

    def __init__(self, child: Widget, needs: float) -> None:
        self.child = child
        self.needs = needs

    def _painter(self, ui: Painter, width: int) -> Painter:
        room = max(1.0, width / ui.px(self.needs))
        return ui if room >= ui.style.text_scale else replace(ui, style=ui.style._replace(text_scale=room))

    def measure(self, ui: Painter, width: int) -> Size:
        return width, self.child.size(self._painter(ui, width), width)[1]

    def draw(self, ui: Painter, rect: Rect) -> None:
        self.child.draw(self._painter(ui, rect.width), rect)


class Aligned(Widget):
    """Places its child, at the child's own size, in the room it gets."""

    def __init__(self, child: Widget, x: Align = "center", y: Align = "center") -> None:
        self.child = child
        self.x = x
        self.y = y
        self.shrinks = child.shrinks

    def measure(self, ui: Painter, width: int) -> Size:
        return self.child.size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        wanted = self.child.size(ui, rect.width)
        left, width = _placed(rect.width, wanted[0], self.x)
        top, height = _placed(rect.height, wanted[1], self.y)
        self.child.draw(ui, Rect(rect.x + left, rect.y + top, width, height))


class Layers(_Group):
    """Children drawn over one another in the same room."""

    def __init__(self, *children: Widget | None) -> None:
        super().__init__(children, 0, "stretch")

    def measure(self, ui: Painter, width: int) -> Size:
        sizes = [child.size(ui, width) for child in self.children]
        return max((w for w, _ in sizes), default=0), max((h for _, h in sizes), default=0)

    def draw(self, ui: Painter, rect: Rect) -> None:
        for child in self.children:
            child.draw(ui, rect)


class Canvas(Widget):
    """Custom drawing, at least `width` by `height`. With `with_text`, that size grows with the text size."""

    def __init__(
        self, paint: Callable[[Painter, Rect], object], width: float = 0, height: float = 0, *, with_text: bool = False
    ) -> None:
        self.paint = paint
        self.least = (width, height)
        self.with_text = with_text

    def measure(self, ui: Painter, width: int) -> Size:
        pixels = ui.em if self.with_text else ui.px
        return min(width, pixels(self.least[0])), pixels(self.least[1])

    def draw(self, ui: Painter, rect: Rect) -> None:
        if rect.width > 0 and rect.height > 0:
            self.paint(ui, rect)


def rule() -> Widget:
    return Canvas(lambda ui, rect: shapes.fill(ui.surface, ui.color(theme.LINE), rect), height=1.5)
