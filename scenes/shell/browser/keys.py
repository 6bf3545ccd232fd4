"""A browser's keys as SDL's, and which of them stay the browser's own."""

import string

import pygame
from pygame import constants as sdl

from scenes.kit.scene import Scene

_KEYCODE_OF_SCANCODE = 1 << 30
_SAME_NAME = "Backspace Tab Space Escape Delete Insert Home End PageUp PageDown Minus Comma Period Slash Semicolon"
_OTHER_NAME = {
    **{f"Key{letter}": letter for letter in string.ascii_uppercase},
    **{f"Digit{digit}": digit for digit in string.digits},
    **{f"Numpad{digit}": f"KP_{digit}" for digit in string.digits},
    **{f"Arrow{way}": way.upper() for way in ("Left", "Right", "Up", "Down")},
    **{f"F{number}": f"F{number}" for number in range(1, 13)},
    **{"Enter": "RETURN", "Equal": "EQUALS", "Quote": "APOSTROPHE", "Backquote": "GRAVE", "Backslash": "BACKSLASH"},
    **{"BracketLeft": "LEFTBRACKET", "BracketRight": "RIGHTBRACKET", "IntlBackslash": "NONUSBACKSLASH"},
    **{"NumpadEnter": "KP_ENTER", "NumpadAdd": "KP_PLUS", "NumpadSubtract": "KP_MINUS", "NumpadDecimal": "KP_PERIOD"},
    **{"NumpadMultiply": "KP_MULTIPLY", "NumpadDivide": "KP_DIVIDE"},
}
_SCANCODES: dict[str, int] = {
    code: getattr(sdl, f"KSCAN_{name}")
    for code, name in ({name: name.upper() for name in _SAME_NAME.split()} | _OTHER_NAME).items()
}
_CONTROL_KEYS = {
    sdl.KSCAN_RETURN: sdl.K_RETURN,
    sdl.KSCAN_ESCAPE: sdl.K_ESCAPE,
    sdl.KSCAN_BACKSPACE: sdl.K_BACKSPACE,
    sdl.KSCAN_TAB: sdl.K_TAB,
    sdl.KSCAN_SPACE: sdl.K_SPACE,
    sdl.KSCAN_DELETE: sdl.K_DELETE,
}
_MODIFIERS = {"shift": sdl.KMOD_LSHIFT, "ctrl": sdl.KMOD_LCTRL, "alt": sdl.KMOD_LALT, "meta": sdl.KMOD_LGUI}
_COMMAND = sdl.KMOD_CTRL | sdl.KMOD_ALT | sdl.KMOD_GUI


def key_event(down: bool, code: str, letter: str, held: str) -> pygame.Event | None:
    """`code` names the key's place, `letter` is what it types, and `held` lists the modifiers."""
    if (place := _SCANCODES.get(code)) is None:
        return None
    types = len(letter) == 1 and not code.startswith("Numpad")
    key = _CONTROL_KEYS.get(place) or (ord(letter.lower()[0]) if types else place | _KEYCODE_OF_SCANCODE)
    mod = sum(_MODIFIERS[name] for name in held.split())
    return pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=key, scancode=place, mod=mod)


def is_the_browsers(event: pygame.Event, scene: Scene, typing: bool) -> bool:
    """Of keys with Ctrl, Alt or Cmd the game takes two. It takes a function key only where the screen offers one."""
    if event.mod & _COMMAND:
        select_all = typing and event.key == sdl.K_a and not event.mod & sdl.KMOD_ALT
        fine_step = event.key in (sdl.K_LEFT, sdl.K_RIGHT) and event.mod & _COMMAND == sdl.KMOD_LCTRL
        return not (select_all or fine_step)
    if sdl.KSCAN_F2 <= event.scancode <= sdl.KSCAN_F12:
        return event.key == sdl.K_F11 or event.key not in scene.shortcuts()
    return False
