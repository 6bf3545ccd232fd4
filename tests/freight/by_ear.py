"""One player who cannot see: they know only the English that a screen reader would say, and act on it late."""

import re

from crewcart.core.commands import KEYS, Command
from crewcart.core.world import ticks_in
from scenes.views.freight import narration

_LISTENS = ticks_in(0.25)
_LATE = ticks_in(0.5)
_LABELS = {1: {key: key for key in KEYS}}
_DOES = {
    "Load": "Pick up",
    "Ladder": "Climb",
    "Handle": "Grip",
    "Push": "Grip",
    "Restack": "Lift off",
    "Too tall": "Lift off",
}
_CRUISE = 1.6  # m/s


class ByEar:
    def __init__(self):
        self.said = []
        self._heard = {}  # by topic: its state, and the words that were said when that began
        self._due = []  # keys to press and release, each with its tick

    def __call__(self, sim):
        if sim.tick % _LISTENS == 0:
            self._listen(sim)
            if not self._due:
                self._decide(sim.tick + _LATE, lambda: narration.describe(sim, [1]))
        now = [command for tick, command in self._due if tick <= sim.tick]
        self._due = [press for press in self._due if press[0] > sim.tick]
        return now

    def _listen(self, sim):
        before, self._heard = self._heard, {}
        for topic, state, text, _ in narration.news(sim, _LABELS):
            is_new = topic not in before or before[topic][0] != state
            self._heard[topic] = (state, text) if is_new else before[topic]
            self.said += [text] * is_new

    def _press(self, tick, key, seconds=0.1):
        self._due += [(tick, Command(1, key, 1.0)), (tick + ticks_in(seconds), Command(1, key, 0.0))]
        self._due.append((tick + ticks_in(seconds + 0.25), Command(1, key, 0.0)))  # a pause, to hear what came of it

    def _decide(self, tick, ask):
        """`ask` is the key that reads the state aloud."""
        heard = " ".join(text for _, text in self._heard.values())
        if re.search(r"\d N to the|N, Coasting|Brake \d, |Hauling", heard):
            self._drive(tick, heard)
        elif re.search("(Put|Jump down): press", heard):
            self._press(tick, "down")
        elif way := re.search(r"([A-Z][\w ]+): (here|(\d+) m to your (left|right))", ask().partition("Player 1: ")[2]):
            place, _, meters, side = way.groups()
            keys = dict(re.findall(r"([A-Z][\w ]+): press (\w+)", heard))
            if (
                key := keys.get("Load")
                or keys.get("Drop")
                or (int(meters or 0) < 2 and keys.get(_DOES.get(place, place)))
            ):
                self._press(tick, key)
            elif "on the ground" in heard:
                self._press(tick, "down")
            elif side:
                self._press(tick, side, max(0.1, int(meters) / 5.5))

    def _drive(self, tick, heard):
        speed = float(found[1]) if (found := re.search(r"\+([\d.]+) m/s", heard)) else 0.0
        if re.search(r"(?<!hill\. )Brake now", heard) or ("Brake 1" in heard and speed > 1):
            self._press(tick, "down")
            self._press(tick + ticks_in(0.2), "down")
        elif key := re.search(r"(?:Let go|Push|Push harder): press (\w+)", heard):
            self._press(tick, key[1])
        elif "N to the right" in heard and speed > _CRUISE:
            self._press(tick, "up")
        elif "Coasting" in heard and speed < 1.05:
            self._press(tick, "right")
