"""Who sits where: the key set, gamepad or bot behind each player."""

from dataclasses import dataclass

from crewcart.core.commands import KEYS
from ui.input import gamepads
from ui.input.keys import Keyboard

KEY_SETS = (1, 2, 3, 4)
ARROW_SET = 2
AROUND_FROM_WIDTH = 900  # pixels that a window needs to seat the players around it


@dataclass
class Seat:
    keys: int | None = None  # one of the keyboard's four sets
    pad: int | None = None
    bot: bool = False


class Roster:
    def __init__(self, seats: list[Seat]) -> None:
        self.seats = seats

    @staticmethod
    def default(players: int) -> "Roster":
        return Roster([Seat(keys=number) for number in range(1, players + 1)])

    @property
    def bots(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if seat.bot]

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if not seat.bot]

    @property
    def free_key_sets(self) -> list[int]:
        return [key_set for key_set in KEY_SETS if all(seat.keys != key_set for seat in self.seats)]

    def player_of_keys(self, key_set: int) -> int | None:
        for number, seat in enumerate(self.seats, 1):
            if seat.keys == key_set:
                return number
        return self.people[0] if key_set == ARROW_SET and len(self.people) == 1 else None

    def player_of_pad(self, pad: int, claim: bool) -> int | None:
        """With `claim`, a gamepad that has no seat takes the first that has no gamepad, preferring an empty one."""
        for number, seat in enumerate(self.seats, 1):
            if seat.pad == pad:
                return number
        free = [number for number in self.people if self.seats[number - 1].pad is None]
        if not (claim and free):
            return None
        number = min(free, key=lambda n: self.seats[n - 1].keys is not None)
        self.seats[number - 1].pad = pad
        return number

    def unplug(self, pad: int) -> int | None:
        """The player who has lost that gamepad. They get a free key set, so that play can go on."""
        if (number := self.player_of_pad(pad, claim=False)) is not None:
            seat = self.seats[number - 1]
            seat.pad = None
            seat.keys = seat.keys or self.free_key_sets[0]
        return number

    def labels(self, player: int, keyboard: Keyboard) -> dict[str, str]:
        """What is printed on each of that player's five keys."""
        seat = self.seats[player - 1]
        if seat.pad is not None:
            return gamepads.LABELS
        return keyboard.labels(seat.keys) if seat.keys else dict.fromkeys(KEYS, "")
