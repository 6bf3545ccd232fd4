"""Refuses a layout whose parts cannot work together. Each message names the field."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from crewcart.core.commands import MAX_PLAYERS
from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import plain
from crewcart.sims.cart.goals import WARNING_SPREAD
from crewcart.sims.cart.handles import REACH
from crewcart.sims.cart.layout import PART_LISTS, for_crew, track_of
from crewcart.sims.cart.parts import COUPLED_GAP, Layout
from crewcart.yard.parts import CART_HEIGHT, CREW_HALF_WIDTH, CREW_HEIGHT

Faults = Iterator[tuple[str, str]]  # a field, and what is wrong with it


def check_layout(layout: Layout) -> None:
    for rule in (_places, _carts, _strips, _heights, _timings, _links, _goal):
        for field, fault in rule(layout):
            raise InputError(f"layout.{field} {fault}")


def _places(layout: Layout) -> Faults:
    low, high = layout.bumpers
    if high - low < 1:
        yield (
            "bumpers",
            f"cannot be [{plain(low)}, {plain(high)}]: give the left one first, 1 m or more apart",
        )
    for name in ("carts", *PART_LISTS):
        on_track = name in ("carts", "docks", "gates", "crates")
        first, last = layout.bumpers if on_track else layout.extent
        where = "between the bumpers" if on_track else "where the crew can walk"
        for index, part in enumerate(getattr(layout, name)):
            for key in ("x", "start", "end"):
                if not first <= (value := getattr(part, key, first)) <= last:
                    accepted = f"it takes {plain(first)} to {plain(last)} m, {where}"
                    yield f"{name}[{index}].{key}", f"cannot be {plain(value)}: {accepted}"
            if hasattr(part, "end") and part.end <= part.start:
                yield (
                    f"{name}[{index}].end",
                    f"cannot be {plain(part.end)}: start is {plain(part.start)}, so give more",
                )


def _carts(layout: Layout) -> Faults:
    for index, tunnel in enumerate(layout.tunnels):
        room = REACH + CREW_HALF_WIDTH
        if tunnel.start - room < layout.carts[-1].x and layout.carts[0].x < tunnel.end + room:
            yield f"tunnels[{index}]", f"covers the crew's start: keep it {plain(room)} m from the carts"
    if len(layout.carts) == 1:
        if layout.spring:
            yield "spring", "needs two carts: add a second one to carts"
        return
    gap, widest = layout.carts[1].x - layout.carts[0].x, WARNING_SPREAD - 2 * REACH
    if layout.spring and abs(gap - COUPLED_GAP) > 1e-9:
        latched = plain(round(layout.carts[0].x + COUPLED_GAP, 9))
        yield "carts[1].x", f"must be {latched}: the spring latches the carts {COUPLED_GAP} m apart"
    if not COUPLED_GAP - 1e-9 <= gap <= widest:
        yield "carts[1].x", f"must be {COUPLED_GAP} to {plain(widest)} m to the right of the first cart"
    for name in ("rough", "ramps", "crates", "graph", "tug"):
        if getattr(layout, name):
            yield name, "cannot be used with two carts: remove it, or the second cart"


def _strips(layout: Layout) -> Faults:
    for name in ("rough", "ramps"):
        for (i, first), (j, second) in combinations(enumerate(getattr(layout, name)), 2):
            if first.start < second.end and second.start < first.end and set(first.crews) & set(second.crews):
                yield f"{name}[{j}]", f"overlaps {name}[{i}]: let one end where the other starts"
    for index, patch in enumerate(layout.rough):
        if patch.mu_k > patch.mu_s:
            yield f"rough[{index}].mu_k", f"cannot be {plain(patch.mu_k)}: it is at most mu_s, {plain(patch.mu_s)}"


def _heights(layout: Layout) -> Faults:
    for index, ladder in enumerate(layout.ladders):
        if ladder.top <= ladder.bottom:
            yield f"ladders[{index}].top", f"cannot be {plain(ladder.top)}: it must be above its bottom"
    for crew in range(1, MAX_PLAYERS + 1):
        ground = track_of(for_crew(layout, crew)).height
        for index, crate in enumerate(layout.crates):
            if crew in crate.crews and crate.y < (lowest := round(ground(crate.x) + CART_HEIGHT + 0.1, 2)):
                yield f"crates[{index}].y", f"cannot be {plain(crate.y)}: it takes {lowest} m or more, above the cart"
        for index, tunnel in enumerate(layout.tunnels):
            lowest = round(max(ground(tunnel.start), ground(tunnel.end)) + CREW_HEIGHT, 2)
            if crew in tunnel.crews and tunnel.y < lowest:
                yield f"tunnels[{index}].y", f"cannot be {plain(tunnel.y)}: it takes {lowest} m or more, above the cart"


def _timings(layout: Layout) -> Faults:
    for index, gate in enumerate(layout.gates):
        if not gate.switch and gate.open_for >= gate.cycle:
            yield f"gates[{index}].open_for", f"must be less than its cycle, {plain(gate.cycle)} s"
    if layout.graph:
        times = [time for time, _ in layout.graph.points]
        if times[0] or any(later - earlier < 0.01 for earlier, later in pairwise(times)):
            yield "graph.points", "must be [time, velocity] pairs whose times start at 0 and rise"
    if len(set(layout.strengths)) < len(layout.strengths):
        yield "strengths", "lists a force twice: give each once"
    for name in ("time", "precision", "impulse"):
        gold, silver = getattr(layout.medals, name)
        if gold > silver:
            yield f"medals.{name}", "must give the limit for gold first, then a larger one for silver"


def _links(layout: Layout) -> Faults:
    everyone = tuple(range(1, MAX_PLAYERS + 1))
    users = [(f"gates[{i}]", gate.switch, gate.crews) for i, gate in enumerate(layout.gates) if gate.switch]
    users += [(f"crates[{i}]", crate.switch, crate.crews) for i, crate in enumerate(layout.crates) if crate.switch]
    users += [("spring", layout.spring.switch, everyone)] if layout.spring else []
    for field, wanted, crews in users:
        for crew in crews:
            names = sorted({switch.name for switch in layout.switches if crew in switch.crews})
            if wanted not in names:
                known = f"the switches are {', '.join(names)}" if names else "there are no switches"
                yield f"{field}.switch", f"cannot be {quoted(wanted)}: for a crew of {crew} {known}"


def _goal(layout: Layout) -> Faults:
    for index, dock in enumerate(layout.docks):
        if dock.cart > len(layout.carts):
            yield f"docks[{index}].cart", f"cannot be {dock.cart}: the level has one cart"
    if tug := layout.tug:
        if not layout.bumpers[0] <= tug.left < layout.carts[0].x < tug.right <= layout.bumpers[1]:
            yield "tug", "needs its left and right lines on either side of the cart, between the bumpers"
        for name in ("docks", "gates", "tunnels", "switches", "crates", "graph"):
            if getattr(layout, name):
                yield name, "cannot be used in a tug of war: remove it"
        return
    for crew in range(1, MAX_PLAYERS + 1):
        if not for_crew(layout, crew).docks:
            yield "docks", f"has no dock for a crew of {crew}: add one, as in docks = [{{ x = 30 }}]"
