"""Key sets, bound by physical position, and the labels that this keyboard's layout prints on them."""

from collections.abc import Hashable, Mapping
from itertools import chain

import pygame
from pygame import constants as sdl

from crewcart.core.commands import KEYS
from crewcart.core.errors import InputError
from crewcart.core.translation import tr, tr_later_in

_ARROWS = (sdl.KSCAN_LEFT, sdl.KSCAN_RIGHT, sdl.KSCAN_UP, sdl.KSCAN_DOWN)
_DEFAULTS = {
    1: (sdl.KSCAN_A, sdl.KSCAN_D, sdl.KSCAN_W, sdl.KSCAN_S, sdl.KSCAN_E),
    2: (*_ARROWS, sdl.KSCAN_SLASH),
    3: (sdl.KSCAN_J, sdl.KSCAN_L, sdl.KSCAN_I, sdl.KSCAN_K, sdl.KSCAN_O),
    4: (sdl.KSCAN_KP_4, sdl.KSCAN_KP_6, sdl.KSCAN_KP_8, sdl.KSCAN_KP_5, sdl.KSCAN_KP_0),
}
_NO_NUMPAD = dict(zip((sdl.KSCAN_F, sdl.KSCAN_H, sdl.KSCAN_T, sdl.KSCAN_G, sdl.KSCAN_Y), KEYS, strict=True))
_RESERVED = {
    *(sdl.KSCAN_SPACE, sdl.KSCAN_RETURN, sdl.KSCAN_KP_ENTER, sdl.KSCAN_TAB, sdl.KSCAN_BACKSPACE, sdl.KSCAN_ESCAPE),
    *range(sdl.KSCAN_F1, sdl.KSCAN_F12 + 1),
}
_MODIFIERS = {*range(sdl.KSCAN_LCTRL, sdl.KSCAN_RGUI + 1), sdl.KSCAN_CAPSLOCK, sdl.KSCAN_NUMLOCKCLEAR, sdl.KSCAN_MODE}
_SCANCODES = 512
_KEYCODE_OF_SCANCODE = 1 << 30
# The font has Latin, Greek and Cyrillic. Keyboards for other scripts also carry Latin letters, so those are shown.
_SCRIPTS = (range(8, 0x180), range(0x370, 0x500))
_SHORT_NAMES = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "Enter", "Escape": "Esc"}
_SHORT_NAMES |= {"Backspace": "Bksp", "PageUp": "PgUp", "PageDown": "PgDn", "Delete": "Del", "Insert": "Ins"}

# Translators: each is what is printed on that key in your country. Room is tight.
_WORDS: dict[str, str] = {
    word: word
    for word in (
        tr_later_in("key", "Space"),
        tr_later_in("key", "Enter"),
        tr_later_in("key", "Esc"),
        tr_later_in("key", "Tab"),
        tr_later_in("key", "Bksp"),
        tr_later_in("key", "Del"),
        tr_later_in("key", "Ins"),
        tr_later_in("key", "Home"),
        tr_later_in("key", "End"),
        tr_later_in("key", "PgUp"),
        tr_later_in("key", "PgDn"),
    )
}
# Translators: a player's five keys. Grip takes hold of a handle or lets it go. Room is tight.
ACTION_NAMES = {
    "left": tr_later_in("player's key", "Left"),
    "right": tr_later_in("player's key", "Right"),
    "up": tr_later_in("player's key", "Up"),
    "down": tr_later_in("player's key", "Down"),
    "grip": tr_later_in("player's key", "Grip"),
}


def key_word(name: str) -> str:
    """A key's English name, such as "Esc", as a `Phrase` if other languages have their own."""
    return _WORDS.get(name, name)


def key_name(keycode: int) -> str:
    name = pygame.key.name(keycode, False).removeprefix("Keypad ")
    return key_word(_SHORT_NAMES.get(name, name.upper() if len(name.upper()) == 1 else name) or "?")


class Keyboard:
    """Four sets of five keys. `rebound` maps "set.key", as in "2.grip", to a scancode."""

    def __init__(self, rebound: Mapping[str, int]) -> None:
        self._labels: dict[int, str] = {}
        self._sets: dict[int, dict[str, str]] = {}  # each set's labels, until a key or a label changes
        self._without_numpad = False
        self._bound = {(n, key): code for n, codes in _DEFAULTS.items() for key, code in zip(KEYS, codes, strict=True)}
        self._defaults = dict(self._bound)
        self._spare = dict(_NO_NUMPAD)
        for number, key in self._defaults:
            if (code := rebound.get(f"{number}.{key}", 0)) not in _RESERVED | _MODIFIERS and 0 < code < _SCANCODES:
                self.rebind(number, key, code)

    @property
    def rebound(self) -> dict[str, int]:
        return {f"{n}.{key}": code for (n, key), code in self._bound.items() if code != self._defaults[n, key]}

    @property
    def revision(self) -> Hashable:
        """Changes whenever a player's label does."""
        return self._without_numpad, tuple(map(self.label, (*self._bound.values(), *self._spare)))

    def rebind(self, number: int, key: str, scancode: int) -> None:
        """A key that was in use swaps places, so that nobody is left without one."""
        if scancode in _RESERVED or scancode in _MODIFIERS or not 0 < scancode < _SCANCODES:
            raise InputError(tr("That key cannot be a player's: it is a modifier, or the game itself uses it."))
        for slot, code in self._bound.items():
            if code == scancode:
                self._bound[slot] = self._bound[number, key]
        self._bound[number, key] = scancode
        self._sets = {}
        # The fourth set's spare keys swap too: for each that is taken, it gets one that was given up.
        bound = self._bound.values()
        freed = iter(code for code in self._defaults.values() if code not in bound)
        self._spare = {next(freed) if code in bound else code: name for code, name in _NO_NUMPAD.items()}

    def lookup(self, scancode: int) -> tuple[int, str] | None:
        """The key set and key at that position."""
        for slot, code in self._bound.items():
            if code == scancode:
                return slot
        if scancode in self._spare:
            return 4, self._spare[scancode]
        return (4, "down") if scancode == sdl.KSCAN_KP_2 else None

    def notice(self, event: pygame.Event, *, playing: bool = False) -> None:
        """Learn from a key press: its label and, if it is a player's, which keys the fourth set is played on."""
        if event.key >= _KEYCODE_OF_SCANCODE or any(event.key in script for script in _SCRIPTS):
            self._known_labels()[event.scancode] = key_name(event.key)
        if playing and (slot := self.lookup(event.scancode)) and slot[0] == 4:
            self._without_numpad = event.scancode in self._spare
        self._sets = {}

    def layout_changed(self) -> None:
        self._labels, self._sets = {}, {}

    def labels(self, number: int) -> dict[str, str]:
        if number == 4 and self._without_numpad:
            return {key: self.label(code) for code, key in self._spare.items()}
        if number not in self._sets:
            self._sets[number] = self.bound_labels(number)
        return self._sets[number]

    def bound_labels(self, number: int) -> dict[str, str]:
        return {key: self.label(self._bound[number, key]) for key in KEYS}

    def spare_labels(self) -> list[str]:
        """The fourth set's keys on a keyboard without a numpad."""
        return [self.label(code) for code in self._spare]

    def on_numpad(self, number: int) -> bool:
        return sdl.KSCAN_KP_1 <= self._bound[number, "grip"] <= sdl.KSCAN_KP_0

    def label(self, scancode: int) -> str:
        return self._known_labels().get(scancode) or key_name(scancode | _KEYCODE_OF_SCANCODE)

    def _known_labels(self) -> dict[int, str]:
        if not self._labels:
            # pygame cannot ask which key sits at a position, but its key-state wrapper answers the reverse.
            position_of = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
            self._labels = {position_of[code]: key_name(code) for code in chain(*_SCRIPTS) if position_of[code]}
        return self._labels
