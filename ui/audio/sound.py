"""Sound, synthesized on the spot. Without an audio device the game plays on in silence."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from ui.audio.synth import Hum

_CHANNELS = 24
_HUM_CHANNELS = 10


class Sound:
    def __init__(self) -> None:
        self.volume = 0.0
        self._available: bool | None = None
        self._effects: dict[str, pygame.mixer.Sound] = {}
        self._hums: dict[Hashable, tuple[pygame.mixer.Channel, Hum]] = {}
        self._kept: set[Hashable] = set()

    def _ready(self) -> bool:
        if self.volume > 0 and self._available is None:
            from ui.audio.synth import RATE

            try:
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
                pygame.mixer.set_num_channels(_CHANNELS)
                pygame.mixer.set_reserved(_HUM_CHANNELS)
                self._available = True
            except (pygame.error, NotImplementedError):
                self._available = False
        return self.volume > 0 and bool(self._available)

    def play(self, effect: str, loudness: float = 1.0) -> None:
        """One of `synth.EFFECTS`."""
        if not self._ready():
            return
        if effect not in self._effects:
            from ui.audio.synth import effect_bytes

            self._effects[effect] = pygame.mixer.Sound(buffer=effect_bytes(effect))
        if channel := self._effects[effect].play():
            channel.set_volume(self.volume * max(0.0, min(1.0, loudness)))

    def hum(self, id: Hashable, voice: str, hertz: float, loudness: float) -> None:
        """A continuous sound in one of `synth.VOICES`. It lasts for as long as every frame asks for it."""
        if loudness <= 0.01 or not self._ready():
            return
        if id not in self._hums:
            from ui.audio.synth import Hum

            free = [number for number in range(_HUM_CHANNELS) if all(c.id != number for c, _ in self._hums.values())]
            if not free:
                return
            self._hums[id] = pygame.mixer.Channel(free[0]), Hum(voice)
        self._kept.add(id)
        channel, hum = self._hums[id]
        if channel.get_queue() is None:
            channel.queue(pygame.mixer.Sound(buffer=hum.next_bytes(hertz, min(1.0, loudness) * self.volume)))

    def end_frame(self) -> None:
        for id in self._hums.keys() - self._kept:
            channel, hum = self._hums.pop(id)
            channel.queue(pygame.mixer.Sound(buffer=hum.next_bytes(hum.hertz, 0.0)))
        self._kept.clear()
