"""Turns keys, gamepads and on-screen pads into the players' commands."""

from collections import defaultdict
from collections.abc import Callable, Hashable

import pygame

from crewcart.core.commands import Command
from crewcart.core.translation import tr
from scenes.kit.scene import Context
from scenes.state.session import Session
from ui.input.gamepads import PadInput

POINTER = "pointer"  # the source of a key that is held on an on-screen pad


class PlayerInput:
    def __init__(self, context: Context, session: Session, on_press: Callable[[int, str], object]) -> None:
        """`on_press` gets the player and the key."""
        self.context = context
        self.session = session
        self.on_press = on_press
        self.by_pointer: set[int] = set()  # the players who last played by touch or mouse
        # Several things can hold one key: a lone player's two key sets, a stick and a trigger, a finger.
        self._holding: defaultdict[tuple[int, str], dict[Hashable, float]] = defaultdict(dict)

    def forget(self) -> None:
        self._holding.clear()

    def held(self, player: int) -> set[str]:
        return {key for (seat, key), sources in self._holding.items() if sources and seat == player}

    def hold(self, player: int, key: str, source: Hashable, amount: float) -> None:
        sources = self._holding[player, key]
        before = max(sources.values(), default=0.0)
        fresh = amount == 1 and source not in sources
        if amount:
            (self.by_pointer.add if source == POINTER else self.by_pointer.discard)(player)
            self.on_press(player, key)
            sources[source] = float(amount)
        else:
            sources.pop(source, None)
        now = max(sources.values(), default=0.0)
        if fresh or now != before:
            self.session.give(Command(player, key, now))

    def handle(self, event: pygame.Event, takes_presses: bool) -> bool:
        if event.type == pygame.CONTROLLERDEVICEREMOVED and self.notice_unplugged():
            self.context.interrupt()
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or not (
            slot := self.context.keyboard.lookup(event.scancode)
        ):
            return False
        player, down = self.session.roster.player_of_keys(slot[0]), event.type == pygame.KEYDOWN
        if player is None or (down and not takes_presses):
            return False
        self.hold(player, slot[1], event.scancode, float(down))
        return True

    def handle_pad(self, pad_input: PadInput, takes_presses: bool) -> bool:
        player = self.session.roster.player_of_pad(pad_input.pad, claim=pad_input.down and takes_presses)
        if player is None or not takes_presses:
            return False
        analog = self.session.sim.analog and pad_input.key != "grip"
        if analog or pad_input.toggled:
            amount = pad_input.amount if analog else float(pad_input.down)
            self.hold(player, pad_input.key, (pad_input.pad, pad_input.source), amount)
        return True

    def notice_unplugged(self) -> bool:
        """Free the seats of gamepads that have gone, perhaps while a menu or the bench was open."""
        players = [
            player for pad in sorted(self.context.gamepads.unplugged) if (player := self.session.roster.unplug(pad))
        ]
        for player in players:
            self.context.toast(
                tr("Player {seat}'s gamepad was unplugged. Plug it in again, or use the keys shown below.", seat=player)
            )
        return bool(players)
