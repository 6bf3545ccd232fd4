"""Shortcuts that work on every system and keyboard layout."""

import pygame
from pygame import constants as sdl

_LAST_LATIN_LETTER = 0x24F


def as_shortcut(event: pygame.Event) -> pygame.Event:
    """A key press under the key code that shortcuts know it by.

    Keyboards for other scripts also carry Latin letters, in the US places. A French or Czech top row carries the
    digits, but types them only with Shift. macOS keeps F11 for itself, so Alt+Enter stands for it.
    """
    key, place = event.key, getattr(event, "scancode", 0)
    if sdl.KSCAN_A <= place <= sdl.KSCAN_Z and not 0 < key <= _LAST_LATIN_LETTER:
        key = pygame.K_a + place - sdl.KSCAN_A
    elif sdl.KSCAN_1 <= place <= sdl.KSCAN_9:
        key = pygame.K_1 + place - sdl.KSCAN_1
    elif key in (pygame.K_RETURN, pygame.K_KP_ENTER) and getattr(event, "mod", 0) & pygame.KMOD_ALT:
        key = pygame.K_F11
    return pygame.Event(event.type, event.dict | {"key": key})


def is_command(event: pygame.Event, key: int) -> bool:
    """That key with Ctrl or Cmd. Windows reports AltGr, which types letters, as Ctrl with Alt."""
    held = getattr(event, "mod", 0)
    return bool(event.key == key and held & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not held & pygame.KMOD_ALT)


def wants_fine_step(event: pygame.Event) -> bool:
    """With Ctrl or Alt: macOS keeps Ctrl with an arrow for itself."""
    return bool(getattr(event, "mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_ALT))
