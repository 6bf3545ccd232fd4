"""Gamepads, hot-plugged, reduced to a player's five keys and a few menu keys."""

from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import constants as sdl

if TYPE_CHECKING:
    from pygame._sdl2 import controller

LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "grip": "A"}
_BUTTONS = {
    sdl.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    sdl.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    sdl.CONTROLLER_BUTTON_DPAD_UP: "up",
    sdl.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    sdl.CONTROLLER_BUTTON_A: "grip",
    sdl.CONTROLLER_BUTTON_X: "up",
    sdl.CONTROLLER_BUTTON_B: "down",
}
_AXES = {
    sdl.CONTROLLER_AXIS_LEFTX: (("left", -1), ("right", 1)),
    sdl.CONTROLLER_AXIS_LEFTY: (("up", -1), ("down", 1)),
    sdl.CONTROLLER_AXIS_TRIGGERRIGHT: (("up", 1),),
    sdl.CONTROLLER_AXIS_TRIGGERLEFT: (("down", 1),),
}
_KEYS_AS_MENU_KEYS = {"left": sdl.K_LEFT, "right": sdl.K_RIGHT, "up": sdl.K_UP, "down": sdl.K_DOWN}
_SYSTEM_BUTTONS = {sdl.CONTROLLER_BUTTON_START: sdl.K_ESCAPE, sdl.CONTROLLER_BUTTON_RIGHTSHOULDER: sdl.K_TAB}
_PLAY_BUTTONS = _SYSTEM_BUTTONS | {sdl.CONTROLLER_BUTTON_BACK: sdl.K_BACKSPACE, sdl.CONTROLLER_BUTTON_Y: sdl.K_SPACE}
_MENU_BUTTONS = _PLAY_BUTTONS | {sdl.CONTROLLER_BUTTON_A: sdl.K_RETURN, sdl.CONTROLLER_BUTTON_B: sdl.K_ESCAPE}
_DEAD_ZONE = 0.15
_ANALOG_STEPS = 32
# A stick presses past the first and lets go under the second, so that it does not chatter in between.
_PRESS, _RELEASE = 0.6, 0.35


class PadInput(NamedTuple):
    pad: int
    source: str  # the button or axis, since several can hold one key
    key: str
    amount: float
    down: bool
    toggled: bool  # `down` has just changed


class Gamepads:
    def __init__(self) -> None:
        self._open: dict[int, controller.Controller] = {}
        self.unplugged: set[int] = set()  # a pad that is plugged in again gets a new number
        self._down: set[tuple[int, str, str]] = set()

    def start(self) -> None:
        """Begin listening. Pads already plugged in then announce themselves as new ones do."""
        from pygame._sdl2 import controller  # not before the first frame

        controller.init()

    def read(self, event: pygame.Event) -> list[PadInput]:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            self.unplugged.add(event.instance_id)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP) and event.button in _BUTTONS:
            amount = float(event.type == pygame.CONTROLLERBUTTONDOWN)
            return [self._input(event.instance_id, f"button {event.button}", _BUTTONS[event.button], amount)]
        elif event.type == pygame.CONTROLLERAXISMOTION:
            source = "stick" if len(_AXES.get(event.axis, ())) == 2 else "trigger"
            return [
                self._input(
                    event.instance_id, source, key, (sign * event.value / 32767 - _DEAD_ZONE) / (1 - _DEAD_ZONE)
                )
                for key, sign in _AXES.get(event.axis, ())
            ]
        return []

    def _plug(self, index: int) -> None:
        from pygame._sdl2 import controller

        try:
            pad = controller.Controller(index)
            self._open[pad.as_joystick().get_instance_id()] = pad
        except pygame.error:
            return  # unplugged again before it could be opened

    def _input(self, pad: int, source: str, key: str, amount: float) -> PadInput:
        amount = round(max(0.0, min(1.0, amount)) * _ANALOG_STEPS) / _ANALOG_STEPS
        was_down = (pad, source, key) in self._down
        down = amount >= (_RELEASE if was_down else _PRESS)
        (self._down.add if down else self._down.discard)((pad, source, key))
        return PadInput(pad, source, key, amount, down, down != was_down)


def as_key(event: pygame.Event, inputs: list[PadInput], in_menu: bool) -> int | None:
    """The keyboard key that a gamepad event stands for."""
    buttons = _MENU_BUTTONS if in_menu else _PLAY_BUTTONS
    if event.type == pygame.CONTROLLERBUTTONDOWN and event.button in buttons:
        return buttons[event.button]
    pressed = [each.key for each in inputs if each.down and each.toggled]
    return _KEYS_AS_MENU_KEYS.get(pressed[0]) if pressed and in_menu else None
