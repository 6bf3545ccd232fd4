"""A straight track made of surfaces, each with its own slope and friction."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Surface:
    slope: float = 0.0  # degrees, positive rising to the right
    mu_s: float = 0.0
    mu_k: float = 0.0

    @cached_property
    def sin(self) -> float:
        return math.sin(math.radians(self.slope))

    @cached_property
    def cos(self) -> float:
        return math.cos(math.radians(self.slope))


@dataclass(frozen=True)
class Track:
    """`edges` are where one surface gives way to the next. The default is endless, level and frictionless."""

    surfaces: tuple[Surface, ...] = (Surface(),)
    edges: tuple[float, ...] = ()
    bumpers: tuple[float, float] = (-math.inf, math.inf)  # where they stop the cart's center

    def surface(self, x: float, heading: float = 1) -> Surface:
        """The surface under `x`; on an edge, the one that `heading` leads onto."""
        return self.surfaces[(bisect_right if heading > 0 else bisect_left)(self.edges, x)]

    def next_mark(self, x: float, heading: float) -> float:
        """The nearest edge or bumper ahead."""
        if heading > 0:
            index = bisect_right(self.edges, x)
            return min(self.edges[index], self.bumpers[1]) if index < len(self.edges) else self.bumpers[1]
        index = bisect_left(self.edges, x)
        return max(self.edges[index - 1], self.bumpers[0]) if index else self.bumpers[0]

    @cached_property
    def _edge_heights(self) -> list[float]:
        heights = [0.0]
        for start, end, surface in zip(self.edges, self.edges[1:], self.surfaces[1:], strict=False):
            heights.append(heights[-1] + (end - start) * surface.sin)
        return [height - min(heights) for height in heights]

    def height(self, x: float) -> float:
        """Meters above the lowest edge; with no edges, above x = 0."""
        if not self.edges:
            return x * self.surfaces[0].sin
        index = bisect_right(self.edges, x)
        edge = index - 1 if index else 0
        return self._edge_heights[edge] + (x - self.edges[edge]) * self.surfaces[index].sin
