"""A browser's mouse, fingers and gamepads as SDL's events."""

import pygame
from pygame import constants as sdl

_MOUSE = {"down": pygame.MOUSEBUTTONDOWN, "move": pygame.MOUSEMOTION, "up": pygame.MOUSEBUTTONUP}
_FINGER = {"down": pygame.FINGERDOWN, "move": pygame.FINGERMOTION, "up": pygame.FINGERUP}
# By their numbers in the browsers' standard layout.
_BUTTONS = {
    0: sdl.CONTROLLER_BUTTON_A,
    1: sdl.CONTROLLER_BUTTON_B,
    2: sdl.CONTROLLER_BUTTON_X,
    3: sdl.CONTROLLER_BUTTON_Y,
    4: sdl.CONTROLLER_BUTTON_LEFTSHOULDER,
    5: sdl.CONTROLLER_BUTTON_RIGHTSHOULDER,
    8: sdl.CONTROLLER_BUTTON_BACK,
    9: sdl.CONTROLLER_BUTTON_START,
    12: sdl.CONTROLLER_BUTTON_DPAD_UP,
    13: sdl.CONTROLLER_BUTTON_DPAD_DOWN,
    14: sdl.CONTROLLER_BUTTON_DPAD_LEFT,
    15: sdl.CONTROLLER_BUTTON_DPAD_RIGHT,
}
_TRIGGERS = {6: sdl.CONTROLLER_AXIS_TRIGGERLEFT, 7: sdl.CONTROLLER_AXIS_TRIGGERRIGHT}
_AXES = {0: sdl.CONTROLLER_AXIS_LEFTX, 1: sdl.CONTROLLER_AXIS_LEFTY}
_FULL_AXIS = 32767


def pointer_events(phase: str, finger: int | None, x: float, y: float, size: tuple[int, int]) -> list[pygame.Event]:
    """`x` and `y` are shares of the picture. As in SDL, a touch also comes as a click that says what it is."""
    touch = finger is not None
    mouse = pygame.Event(_MOUSE[phase], pos=(round(x * size[0]), round(y * size[1])), button=1, touch=touch)
    if not touch:
        return [mouse]
    touched = pygame.Event(_FINGER[phase], touch_id=0, finger_id=finger, x=x, y=y)
    return [touched] if phase == "move" else [mouse, touched]


def gamepad_event(pad: int, part: str, number: int, value: float) -> pygame.Event | None:
    """`part` is "button", "axis" or, for a pad that has been unplugged, "gone"."""
    if part == "gone":
        return pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=pad)
    if (axis := (_AXES if part == "axis" else _TRIGGERS).get(number)) is not None:
        return pygame.Event(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=axis, value=round(value * _FULL_AXIS))
    if part == "button" and number in _BUTTONS:
        kind = pygame.CONTROLLERBUTTONDOWN if value else pygame.CONTROLLERBUTTONUP
        return pygame.Event(kind, instance_id=pad, button=_BUTTONS[number])
    return None
