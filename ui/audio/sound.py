"""Sound, synthesized on the spot. Without an audio device the game plays on in silence."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Protocol

import pygame

if TYPE_CHECKING:
    from ui.audio.synth import Hum

_CHANNELS = 24
_HUM_CHANNELS = 10
_SWEEP_CHANNEL = _HUM_CHANNELS
_HUM_PIECES = 2  # at most, in one frame: a slow frame outlasts one piece


class Speaker(Protocol):
    """Takes 16-bit mono samples."""

    def ready(self, rate: int) -> bool: ...

    def play(self, samples: bytes, volume: float) -> None: ...

    def wants_more(self, channel: int) -> bool: ...

    def queue(self, channel: int, samples: bytes) -> None:
        """They follow that channel's last samples without a gap."""


class Mixer:
    """The desktop's speaker."""

    def __init__(self) -> None:
        self._available: bool | None = None

    def ready(self, rate: int) -> bool:
        if self._available is None:
            try:
                pygame.mixer.init(rate, -16, 1, 512, allowedchanges=0)
                pygame.mixer.set_num_channels(_CHANNELS)
                pygame.mixer.set_reserved(_SWEEP_CHANNEL + 1)
                self._available = True
            except (pygame.error, NotImplementedError):
                self._available = False
        return self._available

    def play(self, samples: bytes, volume: float) -> None:
        if channel := pygame.mixer.Sound(buffer=samples).play():
            channel.set_volume(volume)

    def wants_more(self, channel: int) -> bool:
        return pygame.mixer.Channel(channel).get_queue() is None

    def queue(self, channel: int, samples: bytes) -> None:
        pygame.mixer.Channel(channel).queue(pygame.mixer.Sound(buffer=samples))


class Sound:
    def __init__(self, speaker: Speaker) -> None:
        self.volume = 0.0
        self._speaker = speaker
        self._effects: dict[str, bytes] = {}
        self._hums: dict[Hashable, tuple[int, Hum]] = {}
        self._kept: set[Hashable] = set()

    def _ready(self) -> bool:
        if self.volume <= 0:
            return False
        from ui.audio.synth import RATE

        return self._speaker.ready(RATE)

    def play(self, effect: str, loudness: float = 1.0) -> None:
        """One of `synth.EFFECTS`."""
        if not self._ready():
            return
        if effect not in self._effects:
            from ui.audio.synth import effect_bytes

            self._effects[effect] = effect_bytes(effect)
        self._speaker.play(self._effects[effect], self.volume * max(0.0, min(1.0, loudness)))

    def sweep(self, tunes: Sequence[Sequence[float]]) -> None:
        """A graph's curves in turn, as `synth.sweep_bytes` takes them. Two graphs never sound at once."""
        if self._ready() and self._speaker.wants_more(_SWEEP_CHANNEL):
            from ui.audio.synth import sweep_bytes

            if samples := sweep_bytes(tunes, self.volume):
                self._speaker.queue(_SWEEP_CHANNEL, samples)

    def hum(self, id: Hashable, voice: str, hertz: float, loudness: float) -> None:
        """A continuous sound in one of `synth.VOICES`. It lasts for as long as every frame asks for it."""
        if loudness <= 0.01 or not self._ready():
            return
        if id not in self._hums:
            from ui.audio.synth import Hum

            free = set(range(_HUM_CHANNELS)) - {channel for channel, _ in self._hums.values()}
            if not free:
                return
            self._hums[id] = min(free), Hum(voice)
        self._kept.add(id)
        channel, hum = self._hums[id]
        for _ in range(_HUM_PIECES):
            if self._speaker.wants_more(channel):
                self._speaker.queue(channel, hum.next_bytes(hertz, min(1.0, loudness) * self.volume))

    def end_frame(self) -> None:
        for id in self._hums.keys() - self._kept:
            channel, hum = self._hums.pop(id)
            self._speaker.queue(channel, hum.next_bytes(hum.hertz, 0.0))
        self._kept.clear()
