"""Tells a screen reader what matters in play, no faster than it can be said.

Only what is true now is ever said, so a report that had to wait is replaced by a newer one, or dropped.
"""

from collections.abc import Hashable, Iterator

import pygame

from crewcart.core.run import Run
from crewcart.core.simulation import Event
from crewcart.core.translation import sentences, tr
from scenes.play.controls import SPEED_NAMES, PlayControls
from scenes.play.notes import hint_text
from scenes.views.events import event_name
from scenes.views.view import News
from ui.widgets.reading import as_sentence

_BYTES_A_SECOND = 22  # of speech. Bytes suit Chinese too, whose characters take longer to say
_LEAST_GAP, _LONGEST_GAP = 1.0, 7.0  # seconds after an announcement
_AFTER_A_KEY = 0.4  # the least gap before the answer to a player's key
_URGENT_GAP, _URGENT_BURST = 0.8, 3  # urgent ones come no oftener than this, after a few in a row
_REPEAT_GAP = 2.0  # before the same urgent news is said again
_STALE = 3.0  # seconds for which an event is worth telling
_MOST_AT_ONCE = 3
_LETTERS = [pygame.KSCAN_R, *range(pygame.KSCAN_Z, pygame.KSCAN_A - 1, -1), pygame.KSCAN_1]


class Narrator:
    def __init__(self, scene: PlayControls) -> None:
        self.scene = scene
        self._run: Run | None = None
        self._greeted = False
        self._now = self._spoke_at = self._free_at = self._urgent_debt = 0.0
        self._said: dict[str, Hashable] = {}  # by topic
        self._urged: dict[str, tuple[Hashable, float]] = {}
        self._events: dict[str, float] = {}  # untold, with when each happened

    @property
    def key(self) -> int:
        """The scancode that reads the state: R, unless a player has taken that."""
        return next(code for code in _LETTERS if not self.scene.context.keyboard.lookup(code))

    @property
    def key_label(self) -> str:
        return self.scene.context.keyboard.label(self.key)

    def state(self) -> str:
        session = self.scene.session
        paused = tr("Paused.") if session.paused and not session.run.finished else ""
        return sentences(paused, self.scene.view.describe(), tr("Time {time}.", time=session.clock_text))

    def read_state(self) -> None:
        if self.scene.context.listening:
            self._say(self.state(), urgent=True)

    def note_key(self) -> None:
        """A player who acts has heard enough, and wants to know what came of it."""
        self._free_at = min(self._free_at, self._spoke_at + _AFTER_A_KEY)

    def note_event(self, event: Event) -> None:
        if self.scene.context.listening and (text := self.scene.view.tell(event)):
            self._events[text] = self._now

    def update(self, seconds: float) -> None:
        scene = self.scene
        if not scene.context.listening:
            self._run = None
            return
        self._now += seconds
        self._urgent_debt = max(0.0, self._urgent_debt - seconds / _URGENT_GAP)
        if scene.session.run is not self._run:
            self._begin()
        news = [each for each in self._news() if each.text]
        self._said = {each.topic: self._said[each.topic] for each in news if each.topic in self._said}
        fresh = [each for each in news if (each.topic, each.state) not in self._said.items()]
        self._events = {text: at for text, at in self._events.items() if self._now - at <= _STALE}
        if urgent := [each for each in fresh if each.urgent and self._may_urge(each)][:_MOST_AT_ONCE]:
            self._urgent_debt += 1
            self._urged |= {each.topic: (each.state, self._now) for each in urgent}
            self._tell(urgent, [], urgent=True)
        elif self._now >= self._free_at:
            events = list(self._events)[-_MOST_AT_ONCE + 1 :]
            self._events.clear()
            self._tell([each for each in fresh if not each.urgent][: _MOST_AT_ONCE - len(events)], events)

    def _may_urge(self, news: News) -> bool:
        state, at = self._urged.get(news.topic, (None, -_REPEAT_GAP))
        repeats = state == news.state and self._now - at < _REPEAT_GAP
        return self._urgent_debt <= _URGENT_BURST - 1 and not repeats

    def _begin(self) -> None:
        session = self.scene.session
        self._run, self._said, self._events = session.run, {"clock": False, "speed": 1.0}, {}
        self._free_at = min(self._free_at, self._spoke_at + _LEAST_GAP)

    def _news(self) -> Iterator[News]:
        scene, session = self.scene, self.scene.session
        if session.run.finished:
            title = scene.result.title if scene.result else event_name(session.sim.outcome)
            yield News("end", id(session.run), title, urgent=True)
            return
        if not self._greeted or "goal" in self._said:
            keys = tr("{key} reads the present state. Space pauses, and Esc opens the menu.", key=self.key_label)
            yield News("goal", None, sentences(as_sentence(tr(session.setup.level.goal)), keys))
        else:
            yield News("retry", None, tr("Back at {time}.", time=session.clock_text))
        yield News("clock", session.paused, tr("Paused.") if session.paused else tr("Running."))
        yield News("speed", session.speed, as_sentence(tr(SPEED_NAMES[session.speed])))
        yield News("hint", scene.hint, hint_text(scene))
        yield from (each._replace(topic=f"view {each.topic}") for each in scene.view.news())

    def _tell(self, news: list[News], events: list[str], urgent: bool = False) -> None:
        if news or events:
            self._said |= {each.topic: each.state for each in news}
            self._greeted |= "goal" in self._said
            parts = [*events, *(each.text for each in news)]
            self._say(sentences(*map(as_sentence, parts[:-1]), parts[-1]), urgent)

    def _say(self, text: str, urgent: bool) -> None:
        self.scene.context.announce(text, urgent=urgent)
        self._spoke_at = self._now
        self._free_at = self._now + max(_LEAST_GAP, min(_LONGEST_GAP, len(text.encode()) / _BYTES_A_SECOND))
