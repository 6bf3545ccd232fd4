"""One sentence of physics drawn from a finished run, and the moment that it is about."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from crewcart.core.channels import IMPACT, MIXED
from crewcart.core.numbers import ZERO_FORCE, fixed, trimmed
from crewcart.core.run import Run
from crewcart.core.settings import Value
from crewcart.core.simulation import Event
from crewcart.core.translation import tr, tr_later
from crewcart.sims.cart import goals, separation, tug
from crewcart.sims.cart.machines import letter, momentum_brought
from crewcart.sims.cart.mission import Mission

_NOTICEABLE = 0.05  # m/s


class Takeaway(NamedTuple):
    sentence: str
    time: float


class Stretch(NamedTuple):
    """Unbroken samples of the log under one net force."""

    start: float
    end: float
    first: dict[str, float]  # the channels at `start`
    last: dict[str, float]  # and at `end`, with the stretch's forces and acceleration

    @property
    def velocity_change(self) -> float:
        return self.last["v"] - self.first["v"]

    @property
    def speed_change(self) -> float:
        return abs(self.last["v"]) - abs(self.first["v"])


class _Evidence:
    def __init__(self, run: Run, sim: Mission) -> None:
        self.sim, self.events = sim, run.events
        keys = [channel.key for channel in run.channels]
        self.rows = [
            (sample, {key: value or 0.0 for key, value in zip(keys, sample.values, strict=True)}) for sample in run.log
        ]
        self.stretches: list[Stretch] = []
        for (before, first), (sample, last) in pairwise(self.rows):
            if sample.flag in (MIXED, IMPACT):
                continue
            open_one = self.stretches[-1] if self.stretches and self.stretches[-1].end == before.time else None
            if open_one and abs(open_one.last["net_force"] - last["net_force"]) < ZERO_FORCE:
                self.stretches[-1] = open_one._replace(end=sample.time, last=last)
            else:
                self.stretches.append(Stretch(before.time, sample.time, first, last))

    def last_event(self, kind: str) -> Event | None:
        return next((event for event in reversed(self.events) if event.kind == kind), None)

    def at(self, time: float) -> Stretch | None:
        return next((stretch for stretch in self.stretches if stretch.start <= time <= stretch.end), None)


def takeaway_of(run: Run, sim: Mission) -> Takeaway:
    evidence = _Evidence(run, sim)
    losses = {goals.MISSED_GATE: _missed_gate, goals.REGROUP: _regroup, goals.OFF_GRAPH: _off_graph}
    tellers: tuple[Callable[[_Evidence], Takeaway | None], ...]
    if sim.layout.tug:
        tellers = (_heave,)
    elif sim.outcome in losses:
        tellers = (losses[sim.outcome],)
    else:
        tellers = (_spring, _bad_braking, _slope, _turn, _crate, _friction, _tunnel, _gates, _braking, _coast)
    found = (takeaway for teller in (*tellers, _largest_change) if (takeaway := teller(evidence)))
    return next(found, Takeaway(tr("With no net force to speak of, the cart's velocity hardly changed."), sim.time))


def _n(value: Value, decimals: int = 2) -> str:
    """A size, without its sign."""
    return trimmed(abs(float(value)), decimals)


def _missed_gate(evidence: _Evidence) -> Takeaway:
    sim = evidence.sim
    event = evidence.last_event(goals.MISSED_GATE)
    time = event.time if event else sim.time
    cart, gate = min(
        ((cart, gate) for cart in sim.state.carts for gate in sim.layout.gates), key=lambda p: abs(p[0].x - p[1].x)
    )
    if gate.switch:
        return Takeaway(
            tr(
                "The cart reached gate {letter} at {speed} m/s with its switch off; only a force against the motion "
                "would have held it back.",
                letter=letter(sim.layout, gate.switch),
                speed=_n(cart.v),
            ),
            time,
        )
    early = goals.timed_signal(gate, time).seconds or 0.0
    late = gate.cycle - gate.open_for - early
    # A gate that has not opened yet cannot have been missed late.
    off = late if (was_late := late < min(early, time)) else early
    pushes = [stretch.end for stretch in evidence.stretches if abs(stretch.last["net_force"]) >= ZERO_FORCE]
    if was_late:
        sentence = tr_later(
            "The cart reached the {position} m gate {seconds} s after it closed; at {speed} m/s that is {meters} m."
        )
    else:
        sentence = tr_later(
            "The cart reached the {position} m gate {seconds} s before it opened; at {speed} m/s that is {meters} m."
        )
    told = tr(sentence, position=_n(gate.x), seconds=_n(off), speed=_n(cart.v), meters=_n(off * cart.v, 1))
    return Takeaway(told, pushes[-1] if pushes else time)


def _regroup(evidence: _Evidence) -> Takeaway:
    sim, limit = evidence.sim, trimmed(goals.MAX_SPREAD)
    last = evidence.stretches[-1] if evidence.stretches else None
    apart = separation.separation(sim.state)
    if apart and apart.cause == "runaway" and last and abs(last.last["net_force"]) < ZERO_FORCE:
        return Takeaway(
            tr(
                "With no net force the cart kept its {speed} m/s for {seconds} s, and the group spread past {meters} "
                "m.",
                speed=_n(last.last["v"]),
                seconds=_n(last.end - last.start, 1),
                meters=limit,
            ),
            last.start,
        )
    return Takeaway(separation.verdict(sim.state), sim.time)


def _off_graph(evidence: _Evidence) -> Takeaway | None:
    graph = evidence.sim.layout.graph
    if graph is None:
        return None
    for (before, first), (sample, last) in reversed(list(pairwise(evidence.rows))):
        if goals.on_graph(graph, before.time, first["v"]) and not goals.on_graph(graph, sample.time, last["v"]):
            slope = (last["target_v"] - first["target_v"]) / (sample.time - before.time)
            return Takeaway(
                tr(
                    "At {time} s the graph's slope called for a net force of {needed} N, and the cart had {force} N.",
                    time=_n(sample.time, 1),
                    needed=trimmed(slope * last["mass"], 1, signed=True),
                    force=trimmed(last["net_force"], 1, signed=True),
                ),
                sample.time,
            )
    return None


def _heave(evidence: _Evidence) -> Takeaway | None:
    way = {tug.LEFT_TEAM: -1, tug.RIGHT_TEAM: 1}.get(evidence.sim.state.winner, 0)
    gains = [s for s in evidence.stretches if s.speed_change > 0 and s.last["v"] * way >= 0]
    if (best := max(gains, key=lambda stretch: stretch.speed_change, default=None)) is None:
        return Takeaway(tr("Friction made up every difference between the teams, so the net force stayed zero."), 0.0)
    if best.last["net_force"] > 0:
        sentence = tr_later(
            "At {time} s the right won the pull by {force} N net, for {seconds} s: only the difference moves the cart, "
            "however hard both pull."
        )
    else:
        sentence = tr_later(
            "At {time} s the left won the pull by {force} N net, for {seconds} s: only the difference moves the cart, "
            "however hard both pull."
        )
    told = tr(
        sentence, time=_n(best.start, 1), force=_n(best.last["net_force"], 1), seconds=_n(best.end - best.start, 1)
    )
    return Takeaway(told, best.start)


def _braking_miss(evidence: _Evidence) -> tuple[Stretch, float] | None:
    """The main braking for the last dock, and how far past the dock it was headed."""
    dock = evidence.sim.next_dock()
    found = []
    for stretch in evidence.stretches:
        x, v, a = stretch.first["x"], stretch.first["v"], stretch.last["a"]
        if dock and a * v < 0 and abs(v) >= 0.3 and abs(a) > 0.01 and not stretch.last.get("friction"):
            miss = (x - v * v / (2 * a) - dock.x) * (1 if v > 0 else -1)
            if abs(x - dock.x) < 8 and (dock.x - x) * v > -2 * abs(v):
                found.append((stretch, miss))
    return max(found, key=lambda pair: min(abs(pair[0].first["v"]), abs(pair[0].velocity_change)), default=None)


def _bad_braking(evidence: _Evidence) -> Takeaway | None:
    found, dock = _braking_miss(evidence), evidence.sim.next_dock()
    if found is None or dock is None or abs(found[1]) <= dock.half_width or evidence.sim.layout.graph:
        return None
    stretch, miss = found
    v = stretch.first["v"]
    if miss > 0:
        sentence = tr_later("Braking began {seconds} s late; at {speed} m/s that is {meters} m.")
    else:
        sentence = tr_later("Braking began {seconds} s early; at {speed} m/s that is {meters} m.")
    return Takeaway(tr(sentence, seconds=_n(miss / v), speed=_n(v), meters=_n(miss, 1)), stretch.start)


def _braking(evidence: _Evidence) -> Takeaway | None:
    if (found := _braking_miss(evidence)) is None:
        return None
    stretch = found[0]
    v = stretch.first["v"]
    needed = abs(v * v / (2 * stretch.last["a"]))
    return Takeaway(
        tr(
            "From {speed} m/s, {force} N on {mass} kg takes {needed} m to stop the cart, and you left {room} m.",
            speed=_n(v),
            force=_n(stretch.last["net_force"], 1),
            mass=_n(stretch.last["mass"]),
            needed=_n(needed),
            room=trimmed(needed - found[1], 2),
        ),
        stretch.start,
    )


def _spring(evidence: _Evidence) -> Takeaway | None:
    released, spent = evidence.last_event("spring"), evidence.last_event("spring_spent")
    layout = evidence.sim.layout
    if not (released and spent and layout.spring):
        return None
    left, right = (_n(cart.mass) for cart in layout.carts)
    return Takeaway(
        tr(
            "The spring pushed each cart with the same {force} N: {left_mass} kg left it at {left_speed} m/s, and "
            "{right_mass} kg at {right_speed} m/s.",
            force=_n(layout.spring.force),
            left_mass=left,
            left_speed=_n(spent.details["v"]),
            right_mass=right,
            right_speed=_n(spent.details["v_2"]),
        ),
        (released.time + spent.time) / 2,
    )


def _slope(evidence: _Evidence) -> Takeaway | None:
    if evidence.sim.layout.graph is None:
        return None
    best = max(evidence.stretches, key=lambda stretch: abs(stretch.velocity_change), default=None)
    return best and Takeaway(
        tr(
            "From {seconds} s, {force} N gave the graph a slope of {acceleration} m/s²: force sets the slope, not the "
            "height.",
            seconds=_n(best.start, 1),
            force=trimmed(best.last["net_force"], 1, signed=True),
            acceleration=fixed(best.last["a"], signed=True),
        ),
        best.start,
    )


def _turn(evidence: _Evidence) -> Takeaway | None:
    event = evidence.last_event("turn")
    stretch = event and evidence.at(event.time)
    if not event or not stretch or abs(stretch.last["net_force"]) < ZERO_FORCE:
        return None
    return Takeaway(
        tr(
            "At the turn the velocity was zero, but the acceleration was {acceleration} m/s²: {force} N still acted.",
            acceleration=fixed(stretch.last["a"], signed=True),
            force=_n(stretch.last["net_force"], 1),
        ),
        event.time,
    )


def _crate(evidence: _Evidence) -> Takeaway | None:
    loads = (event for event in evidence.events if event.kind == "crate_loaded")
    event = max(loads, key=lambda load: abs(float(load.details["before"])), default=None)
    if event is None or abs(float(event.details["before"])) < 0.1:
        return None
    added, mass, before, after = (float(event.details[key]) for key in ("added", "mass", "before", "after"))
    if brought := momentum_brought(event):
        return Takeaway(
            tr(
                "A {mass} kg crate landed on the ramp with {momentum} kg·m/s down the slope, and the velocity went "
                "from {before} to {after} m/s.",
                mass=_n(added),
                momentum=_n(brought, 1),
                before=trimmed(before, 2, signed=True),
                after=trimmed(after, 2, signed=True),
            ),
            event.time,
        )
    return Takeaway(
        tr(
            "A {mass} kg crate slowed the cart from {before} to {after} m/s, but the momentum stayed {momentum} "
            "kg·m/s.",
            mass=_n(added),
            before=_n(before),
            after=_n(after),
            momentum=_n(mass * after, 1),
        ),
        event.time,
    )


def _friction(evidence: _Evidence) -> Takeaway | None:
    steady = [s for s in evidence.stretches if s.last.get("friction") and s.last["v"] and abs(s.last["a"]) < 1e-6]
    best = max(steady, key=lambda stretch: stretch.end - stretch.start, default=None)
    return best and Takeaway(
        tr(
            "On the rough patch the crew balanced {force} N of friction, and the cart held {speed} m/s with no net "
            "force.",
            force=_n(best.last["friction"], 1),
            speed=_n(best.last["v"]),
        ),
        best.end - 0.05,
    )


def _tunnel(evidence: _Evidence) -> Takeaway | None:
    for tunnel in reversed(evidence.sim.layout.tunnels):
        middle = (tunnel.start + tunnel.end) / 2
        for stretch in evidence.stretches:
            first, last = stretch.first, stretch.last
            low, high = sorted((first["x"], last["x"]))
            if low <= tunnel.start and tunnel.end <= high and abs(last["net_force"]) < ZERO_FORCE:
                return Takeaway(
                    tr(
                        "Nothing pushed the cart in the tunnel, and it came out at the {speed} m/s that it went in "
                        "with.",
                        speed=_n(last["v"]),
                    ),
                    stretch.start + (middle - first["x"]) / last["v"],
                )
    return None


def _gates(evidence: _Evidence) -> Takeaway | None:
    layout = evidence.sim.layout
    if len(layout.gates) < 2:
        return None
    return (_short_handed(evidence) if layout.switches else None) or _coast(evidence)


def _short_handed(evidence: _Evidence) -> Takeaway | None:
    crew = evidence.sim.players
    for stretch in sorted(evidence.stretches, key=lambda stretch: stretch.start - stretch.end):
        last = stretch.last
        working = sum(bool(last[f"force_{seat}"]) for seat in range(1, crew + 1))
        if 0 < working < crew and abs(last["net_force"]) >= ZERO_FORCE and stretch.end - stretch.start > 0.25:
            return Takeaway(
                tr(
                    "With {working} of {crew} giving a force, {force} N had the same {mass} kg to move, and gave it "
                    "{acceleration} m/s².",
                    working=working,
                    crew=crew,
                    force=_n(last["net_force"], 1),
                    mass=_n(last["mass"]),
                    acceleration=_n(last["a"]),
                ),
                stretch.start,
            )
    return None


def _coast(evidence: _Evidence) -> Takeaway | None:
    coasts = [s for s in evidence.stretches if abs(s.last["net_force"]) < ZERO_FORCE and abs(s.last["v"]) > 0.1]
    best = max(coasts, key=lambda stretch: abs(stretch.last["x"] - stretch.first["x"]), default=None)
    return best and Takeaway(
        tr(
            "With no net force the cart held {speed} m/s for {seconds} s, and covered {meters} m.",
            speed=_n(best.last["v"]),
            seconds=_n(best.end - best.start, 1),
            meters=_n(best.last["x"] - best.first["x"], 1),
        ),
        best.start,
    )


def _largest_change(evidence: _Evidence) -> Takeaway | None:
    """For a run that has nothing more particular to show."""
    best = max(evidence.stretches, key=lambda stretch: abs(stretch.velocity_change), default=None)
    if best is None or abs(best.velocity_change) < _NOTICEABLE:
        return None
    return Takeaway(
        tr(
            "A net force of {force} N on {mass} kg changed the velocity by {speed} m/s in {seconds} s.",
            force=trimmed(best.last["net_force"], 1, signed=True),
            mass=_n(best.last["mass"]),
            speed=trimmed(best.velocity_change, 2, signed=True),
            seconds=_n(best.end - best.start),
        ),
        best.start,
    )
