"""The screen that has just been left, giving way to the new one from the top down."""

from pygame import Rect, Surface

_SECONDS = 0.16
_SOFT_SHARE = 0.2  # of the height. Only this edge is blended: blending the whole screen takes half a frame
_SHADES = 12


class Wipe:
    def __init__(self, screen: Surface) -> None:
        self.seconds_left = _SECONDS
        self._picture = screen.copy()

    def draw(self, screen: Surface) -> bool:
        """Returns False once it is over."""
        if self.seconds_left <= 0 or self._picture.size != screen.size:
            return False
        picture, (width, height) = self._picture, screen.size
        shade = max(1, round(height * _SOFT_SHARE / _SHADES))
        top = round(height * (1 - self.seconds_left / _SECONDS))
        for step in range(_SHADES):
            band = Rect(0, top + step * shade, width, shade)
            picture.set_alpha(255 * (step + 1) // (_SHADES + 1))
            screen.blit(picture, band, band)
        picture.set_alpha(None)
        if solid := Rect(0, top + _SHADES * shade, width, height).clip(screen.get_rect()):
            screen.blit(picture.subsurface(solid), solid)
        return True
