"""Routes keys, the mouse and fingers to the controls of the frame last drawn."""

from typing import Any

import pygame
from pygame import Rect, Surface

from ui import shapes, theme
from ui.painter import Control, Painter, Style

_DIRECTIONS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PAGES = {pygame.K_PAGEUP: 5, pygame.K_PAGEDOWN: -5}
ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
_MOUSE = "mouse"


class Focus:
    """What one screen remembers between frames: its controls, which has the focus, and what pointers hold."""

    def __init__(self) -> None:
        self.id = ""
        self.memory: dict[str, Any] = {}
        self.controls: dict[str, Control] = {}
        self._mouse: tuple[int, int] | None = None
        self._held: dict[object, Control] = {}
        self._place = 0
        self.pressing = False  # true inside the action of a click or a tap

    @property
    def control(self) -> Control | None:
        return self.controls.get(self.id)

    @property
    def hovered(self) -> Control | None:
        return self._at(self._mouse) if self._mouse else None

    @property
    def dragging(self) -> bool:
        return bool(self._held)

    @property
    def sliding(self) -> bool:
        """What is held follows the pointer, as a slider does and a pad's key does not."""
        return any(control.drag for control in self._held.values())

    @property
    def composing(self) -> bool:
        """An input method is at work in the focused field, and the keys are its own."""
        return bool(self.memory.get("composing", (None,))[0] == self.id and self.control)

    def compose(self, text: str) -> None:
        """What an input method has so far. Nothing ends it."""
        self.memory.pop("composing", None)
        if text and self.control and self.control.typed:
            self.memory["composing"] = self.id, text

    def painter(self, surface: Surface, style: Style) -> Painter:
        return Painter(surface, style, self.memory, self.id)

    def finish(self, ui: Painter, keyboard: bool) -> None:
        """Take over a drawn frame's controls, and ring the hovered and the focused one."""
        self.controls = ui.controls
        if (hovered := self.hovered) and (hovered.press or hovered.hold):
            _ring(ui, hovered, theme.EDGE, 0, 2)
        if not keyboard:
            return
        order = self._order()
        if self.id in order:
            self._place = order.index(self.id)
        elif order:
            # The focused control is gone, or none was chosen yet: take whatever stands in its place.
            later = [id for id in order[self._place :] if not id.startswith("scroll:")]
            self.id = later[0] if later else order[-1]
            self.memory["redraw"] = True
        if self.control:
            _ring(ui, self.control, theme.BLUE, 4, 3)

    def move_to(self, id: str) -> None:
        leaving, self.id = self.control, id
        if leaving and leaving.id != id and leaving.blur:
            self.compose("")
            leaving.blur()

    def commit(self) -> None:
        """Finish any typing, so that a shortcut acts on the value that is shown."""
        if self.control and self.control.blur:
            self.control.blur()

    def release_pointers(self) -> None:
        held, self._held = self._held, {}
        for control in held.values():
            if control.hold:
                control.hold(False)

    def control_key(self, event: pygame.Event) -> bool:
        """Offer a key to the focused control."""
        return bool(self.control and self.control.key and self.control.key(event))

    def navigate(self, event: pygame.Event) -> None:
        if event.key == pygame.K_TAB:
            self._cycle(-1 if getattr(event, "mod", 0) & pygame.KMOD_SHIFT else 1)
        elif event.key in _DIRECTIONS:
            self._step(*_DIRECTIONS[event.key])
        elif event.key in _PAGES:
            areas = [control for control in self.controls.values() if control.wheel]
            around = [area for area in areas if self.control and area.rect.colliderect(self.control.rect)]
            if areas and (wheel := (around or areas)[-1].wheel):
                wheel(_PAGES[event.key])
        elif event.key in ENTER_KEYS and self.control:
            if self.control.press:
                self.control.press()
            elif self.control.typed:
                self._cycle(1)

    def pointer(self, event: pygame.Event, size: tuple[int, int]) -> bool:
        """Handle a mouse or finger event. True when a control took it."""
        if event.type == pygame.MOUSEWHEEL:
            area = self._at(self._mouse, wheel=True) if self._mouse else None
            if area and area.wheel:
                area.wheel(event.y)
            return area is not None
        if event.type in (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP):
            who, at = (event.touch_id, event.finger_id), (round(event.x * size[0]), round(event.y * size[1]))
            return self._pointer(who, at, event.type == pygame.FINGERDOWN, event.type == pygame.FINGERUP)
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            # A touch arrives twice: as a finger, and as a mouse event that says so.
            if getattr(event, "touch", False) or getattr(event, "button", 1) != 1:
                return False
            self._mouse = event.pos
            down, up = event.type == pygame.MOUSEBUTTONDOWN, event.type == pygame.MOUSEBUTTONUP
            return self._pointer(_MOUSE, event.pos, down, up)
        return False

    def _pointer(self, who: object, at: tuple[int, int], down: bool, up: bool) -> bool:
        if down:
            if (stale := self._held.pop(who, None)) and stale.hold:
                stale.hold(False)
            if (hit := self._at(at)) is None:
                self.commit()
                return False
            if hit.focusable:
                self.move_to(hit.id)
            self._held[who] = hit
        if (held := self._held.pop(who, None) if up else self._held.get(who)) is None:
            return False
        control = self.controls.get(held.id, held)
        if held.hold and (down or up):
            held.hold(down)
        if control.drag and not up:
            control.drag((at[0] - control.rect.x, at[1] - control.rect.y), down)
        if control.press and up and control.id in self.controls and control.rect.collidepoint(at):
            self.pressing = True
            try:
                control.press()
            finally:
                self.pressing = False
        return True

    def _at(self, at: tuple[int, int], wheel: bool = False) -> Control | None:
        for control in reversed(self.controls.values()):
            if _visible(control).collidepoint(at) and (control.wheel or not wheel):
                return control
        return None

    def _order(self) -> list[str]:
        return [control.id for control in self.controls.values() if control.focusable]

    def _cycle(self, by: int) -> None:
        if order := self._order():
            self.move_to(order[(order.index(self.id) + by) % len(order)] if self.id in order else order[0])

    def _step(self, dx: int, dy: int) -> None:
        if (start := self.control) is None:
            self._cycle(1)
            return
        origin = start.rect

        def cost(control: Control) -> tuple[bool, float]:
            box = control.rect
            across = max(0, box.left - origin.right, origin.left - box.right)
            down = max(0, box.top - origin.bottom, origin.top - box.bottom)
            ahead, aside = (across, down) if dx else (down, across)
            drift = abs(box.top - origin.top) if dx else abs(box.left - origin.left)
            # Stay in a scroll area for as long as it has more that way.
            return bool(dy) and control.clip != start.clip and origin.width > 0, ahead + 3 * aside + 0.1 * drift

        def lies_ahead(control: Control) -> bool:
            box = _visible(control) if control.clip != start.clip else control.rect
            near = box.left if dx > 0 else box.right if dx else box.top if dy > 0 else box.bottom
            return bool(box) and (near - (origin.centerx if dx else origin.centery)) * (dx + dy) > 0

        ahead = [control for control in self.controls.values() if control.focusable and lies_ahead(control)]
        if ahead:
            self.move_to(min(ahead, key=cost).id)


def _visible(control: Control) -> Rect:
    return control.rect if control.clip is None else control.rect.clip(control.clip)


def _ring(ui: Painter, control: Control, color: theme.Color, gap: float, width: float) -> None:
    if box := _visible(control):
        ring = box.inflate(2 * ui.px(gap), 2 * ui.px(gap))
        shapes.rounded(ui.surface, color, ring, ui.px(10 + gap), width=max(1, ui.px(width)))
