"""The large 3, 2, 1 before a contest."""

import math

from pygame import Rect

from crewcart.core.translation import tr, tr_later
from scenes.state.session import Session
from ui import theme
from ui.audio.sound import Sound
from ui.painter import Painter
from ui.widgets.controls import Text
from ui.widgets.layout import Panel

_GO = tr_later("Pull!")
_GO_SECONDS = 0.8


class Countdown:
    """One for each run."""

    def __init__(self, session: Session, sound: Sound) -> None:
        self._session = session
        self._sound = sound
        self._heard = ""

    @property
    def word(self) -> str:
        """What to show now, if anything."""
        session, sim = self._session, self._session.sim
        if session.countdown is not None:
            return str(math.ceil(session.countdown))
        return tr(_GO) if self._heard and not sim.waiting and sim.time < _GO_SECONDS else ""

    def draw(self, ui: Painter, room: Rect) -> None:
        word = self.word
        if word and word != self._heard:
            self._sound.play("gate" if self._session.countdown is None else "tick")
        self._heard = word
        if word:
            fill, size = theme.GREEN if self._session.countdown is None else theme.INK, 64 / ui.style.text_scale
            plate = Panel(Text(word, size, theme.WHITE, bold=True), fill, pad=(30, 4), radius=22)
            plate.draw(ui, Rect((0, 0), plate.size(ui, room.width)).move_to(midtop=(room.centerx, room.top + ui.px(6))))
