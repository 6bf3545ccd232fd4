"""Small routes to try one thing on."""

from msgspec.structs import replace

from crewcart import catalog
from crewcart.core.commands import START, Command
from crewcart.core.run import Run
from crewcart.core.world import ticks_in

STRAIGHT = {"kind": "straight", "length": 40}


def setup_of(*stretches, load=(["crate"],), crew=1, **layout):
    layout = {"load": list(load), "stretches": list(stretches or [STRAIGHT]), **layout}
    return catalog.setup_of(replace(catalog.levels()["first-load"], layout=layout), {"crew": crew})


class Yard:
    """A started run. Tests may place things in its state before the first step."""

    def __init__(self, *stretches, frictionless=False, **layout):
        self.run = Run(setup_of(*stretches, **layout), watched=False)
        self.sim = self.run.sim
        self.state, self.course = self.sim.state, self.sim.course
        self.cart, self.items, self.players = self.state.cart, self.state.items, self.state.players
        if frictionless:
            self.course.rolling = self.cart.brake = 0
        self.run.give(START)

    def wait(self, seconds):
        for _ in range(ticks_in(seconds)):
            if not self.run.finished:
                self.run.step()
        return self

    def until(self, kind, seconds=20):
        seen = self.kinds.count(kind)
        while self.kinds.count(kind) == seen and seconds > 0:
            seconds -= 0.05
            self.wait(0.05)
        assert self.kinds.count(kind) > seen, self.kinds
        return self

    def hold(self, key, seat=1, value=1.0):
        self.run.give(Command(seat, key, value))
        return self

    def tap(self, *keys, seat=1):
        for key in keys:
            self.hold(key, seat).hold(key, seat, 0.0).wait(0.05)
        return self

    def place(self, seat, x, y=0.0):
        self.players[seat - 1].x, self.players[seat - 1].y = x, y
        return self

    def roll(self, x, v=0.0):
        """The cart, its load and its crew are at `x`, and the cart and load move at `v`."""
        shift = x - self.cart.x
        for body in (self.cart, *(item for item in self.items if item.place == "aboard")):
            body.x, body.vx = body.x + shift, v
        for player in self.players:
            player.x += shift
        self.cart.brake = 0 if v else 1
        return self

    @property
    def kinds(self):
        return [event.kind for event in self.run.events]
