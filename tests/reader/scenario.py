"""A pupil who sees no pixels wins First delivery, runs the matched-force pair, and finishes and exports a lesson.

It knows only what `User` offers, and needs only the standard library, so AT-SPI and Chromium run the same script.
Nothing depends on how fast the machine is: the pupil pauses to listen, and steers by what the game says.
"""

import math
import re
import time
from typing import NamedTuple, Protocol

PATIENCE = 60  # seconds for any one thing to happen
CONCLUSION = "Twice the force gives twice the acceleration."
_NUMBER = r"[+−]?\d+(?:\.\d+)?"
_STRENGTHS = (5, 10, 1, 2)  # newtons, in the order in which W steps through them


class Seen(NamedTuple):
    role: str  # button, option, switch, slider, text field, heading, text or other
    name: str
    value: str
    description: str
    on: bool
    focused: bool
    disabled: bool
    handle: object


class User(Protocol):
    """What someone with a screen reader can do. The game is on its title screen, in English."""

    def nodes(self) -> list[Seen]:
        """In reading order."""

    def press(self, seen: Seen) -> None: ...

    def focus(self, seen: Seen) -> None: ...

    def set_text(self, seen: Seen, text: str) -> None:
        """Into the focused field, in place of what it holds."""

    def key(self, name: str, down: bool) -> None:
        """Named as the DOM's `code` is: "KeyE", "Enter", "F2"."""

    def heard(self) -> list[str]:
        """The announcements since the last call."""

    def exported(self) -> list[str]:
        """The names of the files saved so far."""


class Cart(NamedTuple):
    x: float
    v: float
    force: float


def number(text):
    return float(text.replace("−", "-"))


class Pupil:
    def __init__(self, user):
        self.user = user
        self.log = []

    def until(self, found, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := found()):
            if time.monotonic() > deadline:
                page = "\n".join(f"  {seen.role}: {seen.name} {seen.value}" for seen in self.user.nodes())
                raise AssertionError(f"gave up waiting for {what}. Last heard: {self.listen()[-8:]}\n{page}")
            time.sleep(0.02)
        return result

    def listen(self):
        self.log += self.user.heard()
        return self.log

    def hear(self, pattern, since):
        """`since` is how many announcements there had been."""
        return self.until(
            lambda: next(filter(None, (re.search(pattern, s) for s in self.listen()[since:])), None), pattern
        )

    def find(self, role, name, **state):
        def fits(seen):
            wanted = {"disabled": False, **state}
            same = all(getattr(seen, field) == value for field, value in wanted.items())
            return same and seen.role == role and re.search(name, seen.name)

        return self.until(lambda: next(filter(fits, self.user.nodes()), None), f"the {role} {name!r} {state}")

    def read(self, pattern):
        def page():
            return " ".join(filter(None, (part for seen in self.user.nodes() for part in seen[1:4])))

        return self.until(lambda: re.search(pattern, page()), pattern)

    def press(self, name, role="button"):
        self.user.press(self.find(role, name))

    def open(self, name, screen):
        since = len(self.listen())
        self.press(name)
        self.hear(screen, since)

    def choose(self, name):
        self.press(name, "option")
        self.find("option", name, on=True)

    def write(self, name, text):
        self.user.focus(self.find("text field", name))
        self.user.set_text(self.find("text field", name, focused=True), text)
        self.find("text field", name, value=text)

    def tap(self, *keys):
        for key in keys:
            self.user.key(key, True)
            self.user.key(key, False)

    def export(self, button):
        before, since = set(self.user.exported()), len(self.listen())
        self.press(button)
        said = self.hear(r"(Saved|Sent) .*", since)[0]
        (name,) = self.until(lambda: set(self.user.exported()) - before, "the file")
        assert name in said, f"{name} was saved, but the game said: {said}"
        return name


class _DeliveredError(Exception):
    """The run has ended, perhaps in the middle of a move."""


class Handler:
    """Works the cart in short bursts of play, and asks where it is in the pause after each."""

    def __init__(self, pupil):
        self.pupil, self.strength = pupil, _STRENGTHS[0]
        self.began = len(pupil.listen())

    def ask(self):
        pupil, since = self.pupil, len(self.pupil.listen())
        pupil.tap("KeyR")

        def answer():
            if any("Delivered" in said for said in pupil.listen()[self.began :]):
                raise _DeliveredError
            return next((said for said in pupil.log[since:] if "Cart at" in said), None)

        self.said = pupil.until(answer, "the cart's state")
        moving = re.search(rf"moving (right|left) at ({_NUMBER}) m/s", self.said)
        return Cart(
            number(re.search(rf"Cart at ({_NUMBER}) m", self.said)[1]),
            number(moving[2]) * (1 if moving[1] == "right" else -1) if moving else 0.0,
            number(re.search(rf"net force ({_NUMBER}) N", self.said)[1]),
        )

    def set_force(self, force):
        while force and self.strength != abs(force):
            self.pupil.tap("KeyW")
            self.strength = _STRENGTHS[(_STRENGTHS.index(self.strength) + 1) % len(_STRENGTHS)]
        self.pupil.tap("KeyD" if force > 0 else "KeyA" if force < 0 else "KeyS")

    def play(self, cart, force, seconds):
        if force != cart.force:
            self.set_force(force)
        self.pupil.tap("Space")
        time.sleep(seconds)
        self.pupil.tap("Space")
        cart = self.ask()
        assert "Paused" in self.said and cart.force == force, f"asked for {force} N and a pause, and heard: {self.said}"
        return cart


def win_first_delivery(pupil):
    pupil.open("^First delivery", "First delivery")
    since = len(pupil.listen())
    pupil.press("^Start")
    pupil.hear("Grip it with E", since)
    handler = Handler(pupil)
    start = handler.ask()
    dock = start.x + number(re.search(rf"dock: ({_NUMBER}) m right", handler.said)[1])
    pupil.tap("KeyE")
    pupil.until(lambda: handler.ask() and "handle" in handler.said, "a hand on the handle")
    pupil.tap("KeyD")
    pupil.until(lambda: handler.ask().v > 0, "the cart to move")
    pupil.tap("Space")
    cart = handler.ask()
    try:
        _bring_to(dock, handler, cart)
        handler.set_force(0)
        pupil.tap("Space")
    except _DeliveredError:
        pass
    return pupil.hear(r"Delivered.*", handler.began)[0]


def _bring_to(dock, handler, cart):
    """The cart has 5 kg, so 5 N gives 1 m/s² and 1 N gives 0.2 m/s². A burst may end late, so each aims short."""
    while cart.v < 2.2:  # fast enough for the gate
        cart = handler.play(cart, 5, min(1.0, 2.4 - cart.v))
    while (spare := dock - cart.x - cart.v**2 / 2 - 0.4) > 0.3:
        cart = handler.play(cart, 0, 0.7 * spare / cart.v)
    while cart.v > 0.45:
        cart = handler.play(cart, -5, 0.7 * (cart.v - 0.3))
    for _ in range(300):
        away = dock - cart.x
        if abs(away) < 0.15 and abs(cart.v) < 0.035:
            return
        wanted = 0 if abs(away) < 0.15 else math.copysign(math.sqrt(2 * 0.12 * (abs(away) - 0.1)), away)
        if abs(change := wanted - cart.v) > 0.03:
            cart = handler.play(cart, 1 if change > 0 else -1, min(0.5, 0.7 * abs(change) / 0.2))
        else:
            cart = handler.play(cart, 0, 0.3)
    raise AssertionError(f"the cart never came to rest on the dock: {handler.said}")


def back_to_the_title(pupil):
    """From a result, by way of its buttons."""
    pupil.press("^(Levels|Title|Leave|Main menu)")
    pupil.find("button", "^Matched force")


def run_the_matched_pair(pupil):
    pupil.open("^Matched force", "Matched force")
    pupil.choose("It halves")
    for mass in (10, 20):
        pupil.press(f"^Run {mass} kg")
    ratio = number(pupil.read(rf"twice the mass has ({_NUMBER}) times the acceleration")[1])
    assert ratio == 0.5, ratio
    pupil.read(r"rises steadily from 0\.00 m/s to 1\.00 m/s")
    pupil.open("^Back", "Crewcart")
    return f"twice the mass has {ratio} times the acceleration"


def finish_the_second_law_lesson(pupil):
    pupil.open("^Classroom", "Classroom")
    pupil.write("^Names", "Ada")
    pupil.tap("Tab")  # the keys move the focus too, and that is reported
    pupil.until(lambda: any(s.focused and not s.name.startswith("Names") for s in pupil.user.nodes()), "Tab to move on")
    mass = number(pupil.find("text field", r"^Mass").value)
    pupil.press("^Next: predict")
    pupil.choose("Rises in proportion")
    pupil.press("^Commit prediction")
    pupil.press("^Run all")
    pupil.press("^Next: analyze")
    slope = number(pupil.read(rf"Slope ({_NUMBER}) ±")[1])
    assert math.isclose(slope, 1 / mass, abs_tol=0.0005), f"a slope of {slope} for {mass} kg"  # it has three decimals
    pupil.press("^Next: conclude")
    pupil.write("^What did you find", CONCLUSION)
    return f"a slope of {slope}/kg, in {pupil.export('^Export results')}"


def run(user):
    pupil = Pupil(user)
    for step in (win_first_delivery, back_to_the_title, run_the_matched_pair, finish_the_second_law_lesson):
        began = time.monotonic()
        if found := step(pupil):
            print(f"{step.__name__.replace('_', ' ')}: {found} ({time.monotonic() - began:.0f} s)", flush=True)
