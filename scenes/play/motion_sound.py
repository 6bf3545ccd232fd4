"""Sound that carries the motion: pitch for the velocity, a count to the braking point, and a chime on the dock."""

import math

from scenes.views.view import Motion
from ui.audio.sound import Sound

_REST_HERTZ = 440.0
_OCTAVES = 1.5  # at `fast`: up for a positive velocity, down for a negative one
_AT_REST = 0.001  # of `fast`. Rest is silent
_LOUDNESS = 0.6
_COUNT = 3


class MotionSound:
    """One for each run."""

    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._count: int | None = None
        self._on_dock: bool | None = None

    def follow(self, motion: Motion | None) -> None:
        """Call it in every frame of motion."""
        if motion is None:
            return
        share = max(-1.0, min(1.0, motion.velocity / motion.fast))
        if abs(share) > _AT_REST:
            self._sound.hum("motion", "tone", _REST_HERTZ * 2 ** (_OCTAVES * share), _LOUDNESS)
        count = None if motion.brake_in is None or motion.brake_in > _COUNT else math.ceil(motion.brake_in)
        if count is not None and (self._count is None or count < self._count):
            self._sound.play("count" if count else "braking point")
        if motion.on_dock and self._on_dock is False:
            self._sound.play("on the dock")
        self._count, self._on_dock = count, motion.on_dock
