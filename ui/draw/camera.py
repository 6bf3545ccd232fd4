"""A camera that keeps a box of the world in view. It only looks: nothing in a run depends on it."""

import math

from pygame import Rect

_PAN_RATE = 5.0
_ZOOM_RATE = 2.5


class Camera:
    """World meters have y upward; screen pixels have y downward."""

    def __init__(self, narrowest: float, widest: float) -> None:
        self.narrowest = narrowest  # meters across the stage when zoomed right in
        self.widest = widest  # and at the limit of what stays readable
        self.stage = Rect(0, 0, 1, 1)
        self.x = self.y = 0.0
        self.span = narrowest
        self._placed = False

    @property
    def scale(self) -> float:
        """Pixels per meter."""
        return self.stage.width / self.span

    def cut(self) -> None:
        """Make the next `follow` jump instead of glide."""
        self._placed = False

    def follow(self, stage: Rect, box: tuple[float, float, float, float], seconds: float) -> None:
        """Glide toward showing `box`: left, bottom, right, top."""
        self.stage = stage
        left, bottom, right, top = box
        needed = max(right - left, (top - bottom) * stage.width / max(1, stage.height))
        span = min(max(needed, self.narrowest), self.widest)
        pan, zoom = (1 - math.exp(-rate * seconds) if self._placed else 1.0 for rate in (_PAN_RATE, _ZOOM_RATE))
        self.x += ((left + right) / 2 - self.x) * pan
        self.y += ((bottom + top) / 2 - self.y) * pan
        self.span += (span - self.span) * zoom
        self._placed = True
