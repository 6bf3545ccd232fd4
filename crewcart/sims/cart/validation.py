"""Refuses a layout whose parts cannot work together. Each message names the field."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from crewcart.core.commands import MAX_PLAYERS
from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import plain
from crewcart.core.translation import in_a_row, tr
from crewcart.sims.cart.goals import WARNING_SPREAD
from crewcart.sims.cart.handles import REACH
from crewcart.sims.cart.layout import PART_LISTS, for_crew, track_of
from crewcart.sims.cart.parts import COUPLED_GAP, Layout
from crewcart.yard.parts import CART_HEIGHT, CREW_HALF_WIDTH, CREW_HEIGHT

_A_DOCK = "docks = [{ x = 30 }]"
Faults = Iterator[str]


def check_layout(layout: Layout) -> None:
    for rule in (_places, _carts, _strips, _heights, _timings, _links, _goal):
        for fault in rule(layout):
            raise InputError(fault)


def _places(layout: Layout) -> Faults:
    low, high = layout.bumpers
    if high - low < 1:
        yield tr(
            "{field} cannot be [{left}, {right}]: give the left one first, 1 m or more apart",
            field="layout.bumpers",
            left=plain(low),
            right=plain(high),
        )
    for name in ("carts", *PART_LISTS):
        on_track = name in ("carts", "docks", "gates", "crates")
        first, last = layout.bumpers if on_track else layout.extent
        for index, part in enumerate(getattr(layout, name)):
            for key in ("x", "start", "end"):
                if not first <= (value := getattr(part, key, first)) <= last:
                    if on_track:
                        yield tr(
                            "{field} cannot be {given}: it takes {low} to {high} m, between the bumpers",
                            field=f"layout.{name}[{index}].{key}",
                            given=plain(value),
                            low=plain(first),
                            high=plain(last),
                        )
                    else:
                        yield tr(
                            "{field} cannot be {given}: it takes {low} to {high} m, where the crew can walk",
                            field=f"layout.{name}[{index}].{key}",
                            given=plain(value),
                            low=plain(first),
                            high=plain(last),
                        )
            if hasattr(part, "end") and part.end <= part.start:
                yield tr(
                    "{field} cannot be {given}: start is {start}, so give more",
                    field=f"layout.{name}[{index}].end",
                    given=plain(part.end),
                    start=plain(part.start),
                )


def _carts(layout: Layout) -> Faults:
    for index, tunnel in enumerate(layout.tunnels):
        room = REACH + CREW_HALF_WIDTH
        if tunnel.start - room < layout.carts[-1].x and layout.carts[0].x < tunnel.end + room:
            yield tr(
                "{field} covers the crew's start: keep it {meters} m from the carts",
                field=f"layout.tunnels[{index}]",
                meters=plain(room),
            )
    if len(layout.carts) == 1:
        if layout.spring:
            yield tr("{field} needs two carts: add a second one to carts", field="layout.spring")
        return
    gap, widest = layout.carts[1].x - layout.carts[0].x, WARNING_SPREAD - 2 * REACH
    if layout.spring and abs(gap - COUPLED_GAP) > 1e-9:
        latched = plain(round(layout.carts[0].x + COUPLED_GAP, 9))
        yield tr(
            "{field} must be {latched}: the spring latches the carts {meters} m apart",
            field="layout.carts[1].x",
            latched=latched,
            meters=plain(COUPLED_GAP),
        )
    if not COUPLED_GAP - 1e-9 <= gap <= widest:
        yield tr(
            "{field} must be {nearest} to {farthest} m to the right of the first cart",
            field="layout.carts[1].x",
            nearest=plain(COUPLED_GAP),
            farthest=plain(widest),
        )
    for name in ("rough", "ramps", "crates", "graph", "tug"):
        if getattr(layout, name):
            yield tr("{field} cannot be used with two carts: remove it, or the second cart", field=f"layout.{name}")


def _strips(layout: Layout) -> Faults:
    for name in ("rough", "ramps"):
        for (i, first), (j, second) in combinations(enumerate(getattr(layout, name)), 2):
            if first.start < second.end and second.start < first.end and set(first.crews) & set(second.crews):
                other = f"{name}[{i}]"
                yield tr(
                    "{field} overlaps {other}: let one end where the other starts",
                    field=f"layout.{name}[{j}]",
                    other=other,
                )
    for index, patch in enumerate(layout.rough):
        if patch.mu_k > patch.mu_s:
            yield tr(
                "{field} cannot be {given}: it is at most mu_s, {mu_s}",
                field=f"layout.rough[{index}].mu_k",
                given=plain(patch.mu_k),
                mu_s=plain(patch.mu_s),
            )


def _heights(layout: Layout) -> Faults:
    for index, ladder in enumerate(layout.ladders):
        if ladder.top <= ladder.bottom:
            yield tr(
                "{field} cannot be {given}: it must be above its bottom",
                field=f"layout.ladders[{index}].top",
                given=plain(ladder.top),
            )
    for crew in range(1, MAX_PLAYERS + 1):
        ground = track_of(for_crew(layout, crew)).height
        for index, crate in enumerate(layout.crates):
            if crew in crate.crews and crate.y < (lowest := round(ground(crate.x) + CART_HEIGHT + 0.1, 2)):
                yield tr(
                    "{field} cannot be {given}: it takes {meters} m or more, above the cart",
                    field=f"layout.crates[{index}].y",
                    given=plain(crate.y),
                    meters=plain(lowest),
                )
        for index, tunnel in enumerate(layout.tunnels):
            lowest = round(max(ground(tunnel.start), ground(tunnel.end)) + CREW_HEIGHT, 2)
            if crew in tunnel.crews and tunnel.y < lowest:
                yield tr(
                    "{field} cannot be {given}: it takes {meters} m or more, above the cart",
                    field=f"layout.tunnels[{index}].y",
                    given=plain(tunnel.y),
                    meters=plain(lowest),
                )


def _timings(layout: Layout) -> Faults:
    for index, gate in enumerate(layout.gates):
        if not gate.switch and gate.open_for >= gate.cycle:
            yield tr(
                "{field} must be less than its cycle, {seconds} s",
                field=f"layout.gates[{index}].open_for",
                seconds=plain(gate.cycle),
            )
    if layout.graph:
        times = [time for time, _ in layout.graph.points]
        if times[0] or any(later - earlier < 0.01 for earlier, later in pairwise(times)):
            yield tr(
                "{field} must be [time, velocity] pairs whose times start at 0 and rise", field="layout.graph.points"
            )
    if len(set(layout.strengths)) < len(layout.strengths):
        yield tr("{field} lists a force twice: give each once", field="layout.strengths")
    for name in ("time", "precision", "impulse"):
        gold, silver = getattr(layout.medals, name)
        if gold > silver:
            yield tr(
                "{field} must give the limit for gold first, then a larger one for silver",
                field=f"layout.medals.{name}",
            )


def _links(layout: Layout) -> Faults:
    everyone = tuple(range(1, MAX_PLAYERS + 1))
    users = [(f"gates[{i}]", gate.switch, gate.crews) for i, gate in enumerate(layout.gates) if gate.switch]
    users += [(f"crates[{i}]", crate.switch, crate.crews) for i, crate in enumerate(layout.crates) if crate.switch]
    users += [("spring", layout.spring.switch, everyone)] if layout.spring else []
    for field, wanted, crews in users:
        for crew in crews:
            names = sorted({switch.name for switch in layout.switches if crew in switch.crews})
            if not names:
                yield tr(
                    "{field} cannot be {given}: for a crew of {crew} there are no switches",
                    field=f"layout.{field}.switch",
                    given=quoted(wanted),
                    crew=crew,
                )
            elif wanted not in names:
                yield tr(
                    "{field} cannot be {given}: for a crew of {crew} the switches are {names}",
                    field=f"layout.{field}.switch",
                    given=quoted(wanted),
                    crew=crew,
                    names=in_a_row(names),
                )


def _goal(layout: Layout) -> Faults:
    for index, dock in enumerate(layout.docks):
        if dock.cart > len(layout.carts):
            yield tr(
                "{field} cannot be {given}: the level has one cart",
                field=f"layout.docks[{index}].cart",
                given=dock.cart,
            )
    if tug := layout.tug:
        if not layout.bumpers[0] <= tug.left < layout.carts[0].x < tug.right <= layout.bumpers[1]:
            yield tr(
                "{field} needs its left and right lines on either side of the cart, between the bumpers",
                field="layout.tug",
            )
        for name in ("docks", "gates", "tunnels", "switches", "crates", "graph"):
            if getattr(layout, name):
                yield tr("{field} cannot be used in a tug of war: remove it", field=f"layout.{name}")
        return
    for crew in range(1, MAX_PLAYERS + 1):
        if not for_crew(layout, crew).docks:
            yield tr(
                "{field} has no dock for a crew of {crew}: add one, as in {example}",
                field="layout.docks",
                crew=crew,
                example=_A_DOCK,
            )
