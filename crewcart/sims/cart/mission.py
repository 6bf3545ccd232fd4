"""The cart mission: a crew of one to four brings a cart to its dock."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from crewcart.core.channels import CONTACT, IMPACT, MIXED
from crewcart.core.commands import KEYS, MAX_PLAYERS, Command, Control, Cue, Plan
from crewcart.core.forces import FreeBody
from crewcart.core.level import Level
from crewcart.core.numbers import ZERO_FORCE
from crewcart.core.settings import SWITCH, Setting, Settings, Value
from crewcart.core.simulation import Event, Simulation
from crewcart.core.translation import tr_later
from crewcart.core.world import TICK, TICK_RATE, ticks_in
from crewcart.sims.cart import goals, handles, machines, prompts, tug
from crewcart.sims.cart.channels import channels_of
from crewcart.sims.cart.forces import force_values, free_bodies
from crewcart.sims.cart.layout import arranged, track_of
from crewcart.sims.cart.notes import notes_for
from crewcart.sims.cart.opening import opening_state
from crewcart.sims.cart.pair import Pair
from crewcart.sims.cart.parts import Dock, Layout
from crewcart.sims.cart.rail import Balance, Rail, TickMotion
from crewcart.sims.cart.state import FirstPush, Player, State
from crewcart.sims.cart.validation import check_layout
from crewcart.yard import walking

MAX_FORCE = 10.0
_GAIT = walking.Gait()
_OPTIONS = (
    Setting(
        "cargo",
        tr_later("Cargo"),
        "standard",
        tr_later("Heavy cargo doubles the cart's mass."),
        choices=(tr_later("standard"), tr_later("heavy")),
    ),
    Setting(
        "direction",
        tr_later("Direction"),
        "right",
        tr_later("Which way the cart must go."),
        choices=(tr_later("right"), tr_later("left")),
    ),
    Setting("gate", tr_later("Gate"), "on", tr_later("Whether the beam gate is there."), choices=SWITCH),
)


class Mission(Simulation[State]):
    controls = (
        Control("force", tr_later("A gripping player's force; right is positive."), -MAX_FORCE, MAX_FORCE, "N"),
    )
    readouts: tuple[str, ...] = ("x", "v", "a")
    graphed: tuple[str, ...] = ("x", "v", "a", "net_force")
    predicted = ("a", "v", "x")

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.waiting = True
        self.metric_units = {"acceleration": "m/s^2", "top_speed": "m/s", "dock_error": "m", "impulse": "N*s"}
        self.players = settings.whole("crew")
        self.layout = layout = arranged(level.read_layout(Layout), settings)
        self.track = track_of(layout)
        self.terrain = walking.Terrain(layout, self.track)
        self.channels = channels_of(layout, self.players)
        self.notes = notes_for(layout)
        self.countdown = tug.COUNTDOWN if layout.tug else 0.0
        self._rail = Rail(self.track)
        self._docks = [goals.docks_of(layout, index) for index in range(len(layout.carts))]
        self._means: dict[str, float] = {}
        self._pair = Pair(self._rail, layout.spring) if len(layout.carts) > 1 else None
        self.state = opening_state(layout, self.track, self.players)
        if self._pair:
            self.readouts, self.graphed = ("x", "v", "x_2", "v_2"), ("v", "v_2", "link_force", "link_force_2")
        elif layout.crates:
            self.graphed = (*self.graphed, "mass", "momentum")

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        options = level.read_layout(Layout).options
        size = Setting(
            "crew",
            tr_later("Crew"),
            1,
            tr_later("How many play. The cart's mass grows with it."),
            low=1,
            high=MAX_PLAYERS,
            whole=True,
        )
        return [size, *(setting for setting in _OPTIONS if setting.key in options)]

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        check_layout(level.read_layout(Layout))

    def rebuild(self) -> None:
        """Nothing but `state` remembers anything, and no setting changes during a run."""

    def control(self, command: Command) -> None:
        seat, name, value = command
        if not 1 <= seat <= self.players or self.finished:
            return
        player = self.state.players[seat - 1]
        if name == "force":
            if player.gripping:
                player.force = float(value) + 0.0
                if abs(player.force) in self.layout.strengths:
                    player.strength = abs(player.force)
        elif name in KEYS and value:
            player.held.add(name)
            self._press(player, name)
        else:
            player.held.discard(name)
        if player.winded:
            player.force = 0.0
        if player.force:
            self.waiting = False

    def _press(self, player: Player, key: str) -> None:
        if key != "grip":
            if player.gripping:
                handles.choose(player, key, self.layout.strengths)
            else:
                player.pressed.add(key)
        elif player.gripping:
            if not self.layout.tug:
                handles.let_go(player)
        elif (lever := machines.lever_in_reach(player, self.layout)) is not None:
            self.waiting = False
            machines.turn_on(lever, player, self.layout, self.state, partial(self.emit, time=self.time))
        elif handle := handles.handle_in_reach(player, self.state, self.terrain):
            handles.take(player, handle)

    def starts_clock(self, command: Command) -> bool:
        seat, name, value = command
        pulls = name in ("left", "right", "force") and value != 0 and 1 <= seat <= self.players
        return (pulls and self.state.players[seat - 1].gripping) or super().starts_clock(command)

    def works_while_paused(self, command: Command) -> bool:
        seat, name, value = command
        if name not in KEYS or not value or not 1 <= seat <= self.players:
            return True
        player = self.state.players[seat - 1]
        if player.gripping or name != "grip" or machines.lever_in_reach(player, self.layout) is not None:
            return player.gripping
        return handles.handle_in_reach(player, self.state, self.terrain) is not None

    def plan_opening(self) -> Sequence[Command]:
        free = [player.seat for player in self.state.players if not player.gripping]
        return [Command(seat, "grip", value) for seat in free for value in (1.0, 0.0)]

    def worked_plan(self) -> Plan:
        if not self.layout.worked:
            return super().worked_plan()
        seats = range(1, self.players + 1)
        return [
            Cue(ticks_in(time), Command(seat, "force", force)) for time, force in self.layout.worked for seat in seats
        ]

    def applied(self, cart: int) -> float:
        """The sum of the crew's forces on that cart."""
        return math.fsum([player.force for player in self.state.pullers if player.cart == cart])

    def link(self) -> float:
        """The force of the left cart on the right one."""
        return self._pair.link(self.state, (self.applied(0), self.applied(1))) if self._pair else 0.0

    def balances(self) -> list[Balance]:
        link = self.link()
        return [
            self._rail.balance(cart, self.applied(index) + (link if index else -link))
            for index, cart in enumerate(self.state.carts)
        ]

    def next_dock(self, cart: int = 0) -> Dock | None:
        """Where that cart must go now; once it has been to them all, its last."""
        docks = self._docks[cart]
        return docks[min(self.state.docks_done[cart], len(docks) - 1)] if docks else None

    def is_home(self, cart: int) -> bool:
        return self.state.docks_done[cart] >= len(self._docks[cart])

    def advance(self) -> None:
        state, layout = self.state, self.layout
        before = [cart.x for cart in state.carts]
        if not self.waiting:
            self._move_carts()
        for player in state.pullers:
            if (index := player.cart) is None:
                walking.move(player, self.terrain, state.carts, _GAIT)
            elif not handles.travel(player, index, state.carts[index].x - before[index], state, self.terrain):
                self._report("blocked", player=player.seat)
        if layout.switches:
            machines.work_switches(layout, state, self._report)
        if state.prompt < len(layout.prompts):
            prompts.advance(layout, state, self.track, self.next_dock())
        if goals.spread(state) > goals.MAX_SPREAD:
            self._finish(goals.REGROUP, self._tick_end)

    @property
    def _tick_end(self) -> float:
        return (self.tick + (not self.waiting)) / TICK_RATE

    def _report(self, kind: str, **details: Value) -> None:
        self.emit(kind, self._tick_end, **details)

    def _finish(self, outcome: str, time: float, **details: Value) -> None:
        if not self.finished:
            self.outcome = outcome
            self.emit(outcome, time, **details)

    def _move_carts(self) -> None:
        state, layout = self.state, self.layout
        motions, link = self._roll()
        for player in state.pullers:
            player.impulse += abs(player.force) * TICK
        if layout.crates and (landed := machines.work_cranes(layout, state, self.track, self._report)):
            self.flag = IMPACT
            motions[0].contact_impulse += sum(landed)  # `interval_means` adds what it takes to carry them along
        self._means = force_values(state, [motion.mean for motion in motions], link)
        self._measure(motions[0])
        for index, motion in enumerate(motions):
            for impact in motion.impacts:
                state.impacts += 1
                velocity, x = round(impact.velocity, 9), state.carts[index].x
                self.emit("impact", self.time + impact.after, velocity=velocity, x=x)
            self._pass_gates(motion)
            self._dock(index, motion)
        self._judge()

    def _roll(self) -> tuple[list[TickMotion], float]:
        """Each cart's motion, and the mean force between them."""
        if self._pair is None:
            motions, link = [self._rail.advance(self.state.carts[0], self.applied(0))], 0.0
            self.flag = motions[0].flag
        else:
            motions, link, spent_after = self._pair.advance(self.state, (self.applied(0), self.applied(1)))
            flags = [motion.flag for motion in motions]
            self.flag = next((flag for flag in (IMPACT, MIXED, CONTACT) if flag in flags), "")
            if spent_after is not None:
                left, right = (round(cart.v, 9) for cart in self.state.carts)
                self.emit("spring_spent", self.time + spent_after, v=left, v_2=right)
        return motions, link

    def _measure(self, motion: TickMotion) -> None:
        state, net = self.state, self._means["net_force"]
        cart, push = state.carts[0], state.first_push
        state.top_speed = max(state.top_speed, abs(cart.v), abs(motion.segments[0].end_v))
        if push is None:
            if not self.flag and abs(net) >= ZERO_FORCE:
                state.first_push = FirstPush(net, motion.segments[0].v, cart.v)
        elif push.over or self.flag or abs(net - push.net) >= ZERO_FORCE:
            push.over = True
        else:
            push.end_v, push.ticks = cart.v, push.ticks + 1

    def _pass_gates(self, motion: TickMotion) -> None:
        for gate in self.layout.gates:
            for after in motion.crossings(gate.x):
                time = self.time + after
                if goals.signal(gate, self.layout, self.state, time).open:
                    self.emit("gate", time)
                else:
                    self._finish(goals.MISSED_GATE, time)

    def _dock(self, index: int, motion: TickMotion) -> None:
        state, dock = self.state, self.next_dock(index)
        if dock is None or self.is_home(index):
            return
        x, last = state.carts[index].x, dock is self._docks[index][-1]
        if abs(x - dock.x) > dock.half_width + 1 or (last and goals.unfinished_business(self.layout, state, self.time)):
            state.hold_ticks[index] = 0
            return
        if dock.turn:
            stops = [(after, place) for after, place in motion.stops if abs(place - dock.x) <= dock.half_width]
            if not stops:
                return
            after, x = stops[0]
            self.emit("turn", self.time + after, x=round(x, 9))
        else:
            state.hold_ticks[index] = state.hold_ticks[index] + 1 if goals.holds(dock, motion) else 0
            if state.hold_ticks[index] < ticks_in(dock.hold):
                return
            state.dock_errors.append(abs(x - dock.x))
            if len(self.layout.docks) > 1:
                self._report("dock", cart=index + 1, x=round(x, 9))
        state.docks_done[index] += 1
        if not last:
            state.hold_ticks[index] = 0

    def _judge(self) -> None:
        state, layout, time = self.state, self.layout, self._tick_end
        if layout.graph and not goals.on_graph(layout.graph, time, state.carts[0].v):
            state.off_graph_ticks += 1
            if state.off_graph_ticks >= ticks_in(layout.graph.patience):
                self._finish(goals.OFF_GRAPH, time)
        if layout.tug:
            tug.spend(layout.tug, state, time, max(layout.strengths), self._report)
            if outcome := tug.verdict(layout.tug, state, time):
                self._finish(outcome, time, winner=state.winner)
        elif sum(state.docks_done) == len(layout.docks):
            self._finish(goals.DELIVERED, time)

    def tick_means(self) -> Mapping[str, float]:
        return self._means

    def interval_means(self, means: dict[str, float], start: Mapping[str, float], seconds: float) -> dict[str, float]:
        """Mass mc that lands with velocity u along the track acts as an impulse mc·(u − v₀) on the loaded cart."""
        if added := self.state.carts[0].mass - start["mass"]:
            for key in ("contact_force", "net_force"):
                means[key] -= added * start["v"] / seconds
        return means

    def corrections(self, events: Sequence[Event]) -> Sequence[str]:
        if any(event.kind == "crate_loaded" and machines.momentum_brought(event) for event in events):
            return (tr_later("A crate that lands on a ramp now keeps its momentum along the track."),)
        return ()

    def values(self) -> Mapping[str, float]:
        carts = self.state.carts
        values = force_values(self.state, self.balances(), self.link())
        for cart, suffix in zip(carts, ("", "_2"), strict=False):
            values["x" + suffix], values["v" + suffix], values["mass" + suffix] = cart.x, cart.v, cart.mass
            values["a" + suffix] = values["net_force" + suffix] / cart.mass
        if self._pair or self.layout.crates:
            values["momentum"] = math.fsum(cart.mass * cart.v for cart in carts)
        if self.layout.graph:
            values["target_v"] = goals.target_velocity(self.layout.graph, self.time)
        return values

    def free_bodies(self) -> Sequence[FreeBody]:
        return free_bodies(self.layout, self.state, self.balances(), self.link())

    def metrics(self) -> Mapping[str, float | None]:
        state, push, dock = self.state, self.state.first_push, self.next_dock()
        return {
            "acceleration": None if push is None else (push.end_v - push.start_v) * TICK_RATE / push.ticks,
            "top_speed": state.top_speed,
            "dock_error": None if dock is None else state.carts[0].x - dock.x,
            "impulse": sum(player.impulse for player in state.players),
            "impacts": state.impacts,
        }
