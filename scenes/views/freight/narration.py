"""What a player who cannot see a route hears of it: where their next job is, what lies ahead, and when to brake."""

import math
from collections.abc import Iterator, Mapping, Sequence

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.simulation import Event
from crewcart.core.translation import in_a_row, sentences, tr, tr_later, tr_later_in
from crewcart.core.world import TICK
from crewcart.sims.freight import machines
from crewcart.sims.freight.bodies import name_of
from crewcart.sims.freight.course import DOCK_HALF_WIDTH, UPSTAIRS, Machine
from crewcart.sims.freight.handles import TOP_SPEED, handle_x
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import CART, GROUND, MachineState, Player
from scenes.views.freight import guide, hud, keys
from scenes.views.freight.cast import felt_acceleration, mood_of
from scenes.views.view import Motion, News

Keys = Mapping[str, str]  # the labels of one player's keys
_SIGHT = 20.0  # meters ahead of the cart
_SIGN_SIGHT = 8.0
_HERE = 0.3  # meters: so near that grip takes it, even from beside a handle
_HANDLE = tr_later_in("noun", "Handle")
_TIME_CALLS = (60, 30, hud.LAST_SECONDS, 0)
_OBSTACLES = {
    "gate": tr_later("Gate"),
    "timed-gate": tr_later("Timed gate"),
    "drawbridge": tr_later("Drawbridge"),
    "hoist": tr_later("Hoist"),
    "chutes": tr_later("Chutes"),
    "beam": tr_later("Low beam"),
    "mud": tr_later("Mud"),
    "ice": tr_later("Ice"),
    "up": tr_later("Uphill"),
    "down": tr_later("Downhill"),
}


def describe(sim: Freight, people: Sequence[int] = ()) -> str:
    """With the way to the next job for each seat in `people`."""
    if sim.finished:
        return summary(sim)
    lines = [each.text for each in _alarms(sim)]
    lines += [_progress(sim), _aboard(sim), _time_left(sim)]
    markers = guide.markers(sim.course, sim.state)
    for player in sim.state.players:
        way = _way(sim, player, markers) if player.seat in people else None
        doing = sentences(_doing(sim, player), way.text if way else "")
        lines.append(tr("Player {seat}: {news}", seat=player.seat, news=doing))
    return sentences(*lines, *(each.text for each in _ahead(sim)))


def summary(sim: Freight) -> str:
    return sentences(hud.result_in_words(sim.score.stars, sim.score.points), _aboard(sim))


def news(sim: Freight, people: Mapping[int, Keys]) -> Iterator[News]:
    if sim.finished:
        return
    state = sim.state
    yield from _alarms(sim)
    if sim.waiting:
        yield News("load", None, _load(sim))
    markers = guide.markers(sim.course, state)
    for seat, own in people.items():
        for each in _player(sim, state.players[seat - 1], own, markers):
            text = tr("Player {seat}: {news}", seat=seat, news=each.text) if len(people) > 1 else each.text
            yield each._replace(topic=f"{each.topic} {seat}", text=text)
    yield from _ahead(sim)
    for number, sign in enumerate(sim.course.signs):
        if 0 < sign.x - state.cart.x < _SIGN_SIGHT:
            yield News("sign", number, tr(sign.text))
            break
    away, speed = abs(sim.course.dock - state.cart.x), abs(state.cart.v)
    stretch = away // (2 if away < 10 else 20) if away > DOCK_HALF_WIDTH else bool(state.docked)
    yield News("cart", (stretch, away > DOCK_HALF_WIDTH, math.ceil(speed - 0.05)), _progress(sim))
    if calls := sum(sim.score.seconds_left <= call for call in _TIME_CALLS):
        yield News("time", calls, _time_left(sim))


def _alarms(sim: Freight) -> Iterator[News]:
    course, state, cart = sim.course, sim.state, sim.state.cart
    if guide.must_brake(sim) and not cart.brake:
        yield News("brake", None, tr("Brake now."), urgent=True)
    # A barrel is always rolling, which matters only where nothing will stop it.
    aboard = [
        (body.name, item, cargo)
        for body, item, cargo in zip(sim.bodies[1:], state.items, course.cargo, strict=False)
        if item.place == "aboard" and (not cargo.round or abs(item.x - cart.x) > course.half_length - cargo.width)
    ]
    felt = felt_acceleration(state)
    if slipping := [name for name, item, _ in aboard if item.slipping]:
        # Translators: {items} are labels such as "Cake, Crate 2". Here and in its like, nothing may agree with them.
        yield News("slip", True, tr("Slipping: {items}.", items=in_a_row(slipping[:2])), urgent=True)
    elif worried := [name for name, item, cargo in aboard if mood_of(item, cargo, felt, state) == "worried"]:
        yield News("slip", False, tr("Near the limit: {items}.", items=in_a_row(worried[:2])))


def _load(sim: Freight) -> str:
    """Each kind once: the least steady of them sets the pace."""
    load = zip(sim.course.cargo, sim.state.items, strict=True)
    kinds = dict.fromkeys(cargo.label for cargo, item in load if item.place == "aboard")
    return tr("On the bed: {items}.", items=in_a_row(kinds)) if kinds else ""


def _player(sim: Freight, player: Player, own: Keys, markers: Sequence[guide.Marker]) -> Iterator[News]:
    if sim.waiting:
        how = tr("{grip} takes a handle or an item. At a handle, {right} pushes, {down} brakes and {up} coasts.", **own)
        yield News("how", None, how)
    else:
        brake = sim.state.cart.brake if player.job == "handle" else 0
        yield News("doing", (player.job, player.item, player.force, brake, player.riding), _doing(sim, player))
    for hint in keys.hints(sim, player):
        if not hint.lasting or hint.id == "brake":
            continue
        # Translators: what a key does here, and that key: "Pick up: press E."
        text = tr("{action}: press {key}.", action=hint.label, key=own[hint.key])
        # On the run, what is in reach is soon out of it again.
        yield News(f"key {hint.id}", None, text, urgent=player.job == "free" and abs(player.vx) > 1)
    if way := _way(sim, player, markers):
        yield way


def _doing(sim: Freight, player: Player) -> str:
    if player.job == "handle" and player.force:
        force = trimmed(abs(player.force))
        if player.force > 0:
            return tr("{force} N to the right.", force=force)
        return tr("{force} N to the left.", force=force)
    badge = keys.badge(sim, player)
    # Translators: what a player is doing, and with what or where: "Carrying, Crate 2."
    return tr("{doing}, {detail}.", doing=badge.value, detail=badge.note)


def _way(sim: Freight, player: Player, markers: Sequence[guide.Marker]) -> News | None:
    """To the nearest gold arrow for them, on their own floor if there is one, or else to a handle."""
    if player.job != "free" or player.footing == "ladder":
        return None
    course, state = sim.course, sim.state
    places = [each for each in markers if each.for_carrier == (player.item is not None)]
    if not places and player.item is None:
        free = [side for side in (-1, 1) if not state.at_handle(side)]
        places = [guide.Marker(handle_x(side, course, state), 0.0, _HANDLE) for side in free]
    elif not places:
        places = [guide.Marker(state.cart.x, 0.0, tr_later("Cart"))]
    if not places:
        return None
    aloft = player.y > course.track.height(player.x) + UPSTAIRS - 0.1
    place = min(places, key=lambda each: (each.upstairs != aloft, abs(each.x - player.x)))
    x, name = place.x, tr(place.word)
    level = ""
    if place.upstairs and not aloft:
        gallery = min(course.galleries, key=lambda each: abs((each.start + each.end) / 2 - place.x))
        ladders = [ladder.x for ladder in course.ladders if gallery.start <= ladder.x <= gallery.end]
        x, name, level = min(ladders, key=lambda x: abs(x - player.x)), tr("Ladder"), tr("The job is upstairs.")
    elif aloft and not place.upstairs:
        level = tr("The job is on the ground.")
    away = x - player.x
    distance = max(1, round(abs(away)))
    if abs(away) < _HERE:
        # Translators: {place} is a label, such as Ladder, or a job, such as Catch.
        where = tr("{place}: here.", place=name)
    elif away > 0:
        where = tr("{place}: {distance} m to your right.", place=name, distance=distance)
    else:
        where = tr("{place}: {distance} m to your left.", place=name, distance=distance)
    stage = 0 if abs(away) < _HERE else math.copysign(1 + abs(away) // 4, away)
    return News("way", (place.word, stage, level != ""), sentences(where, level))


def _ahead(sim: Freight) -> Iterator[News]:
    """The next obstacle, and the machine that the cart has come to."""
    course, state, cart, height = sim.course, sim.state, sim.state.cart, sim.course.track.height
    ground: list[tuple[float, str]] = [(strip.start, strip.kind) for strip in course.strips]
    ground += [(beam.x, "beam") for beam in course.beams]
    for x in course.track.edges:
        if math.isclose(height(x - 1), height(x), abs_tol=1e-6) and abs(rise := height(x + 1) - height(x)) > 1e-6:
            ground.append((x, "up" if rise > 0 else "down"))
    for machine, now in zip(course.machines, state.machines, strict=True):
        if not now.done and -_SIGN_SIGHT < machine.x - cart.x < _SIGHT:
            how = machines.is_shut(machine, now), machines.hands_on(machine, state), now.ticks > 0
            text = sentences(_obstacle(machine.kind, machine.x - cart.x), _working(sim, machine, now))
            yield News("machine", (machine.x, how), text)
            break
    if near := [(x, kind) for x, kind in ground if 0 < x - cart.x < _SIGHT]:
        x, kind = min(near)
        yield News("ground", x, _obstacle(kind, x - cart.x))


def _obstacle(kind: str, away: float) -> str:
    if away < 1:
        return tr("{place}: here.", place=_OBSTACLES[kind])
    return tr("{place}: {distance} m ahead.", place=_OBSTACLES[kind], distance=fixed(away, 0))


def _working(sim: Freight, machine: Machine, now: MachineState) -> str:
    seconds, hands = math.ceil(now.ticks * TICK), machines.hands_on(machine, sim.state)
    if machine.kind == "chutes":
        return tr("The china drops in {time} s.", time=seconds) if now.ticks else ""
    if machine.kind == "timed-gate" and (left := machines.open_for(machine, sim.tick)) <= 0:
        return tr("The way opens in {time} s.", time=math.ceil(-left))
    if machine.is_barrier and now.ticks and not machines.is_shut(machine, now):
        timed = machine.seconds > 1 and not 0 < hands == len(machine.posts)
        return tr("The way is open for {time} s.", time=seconds) if timed else tr("The way is open.")
    if machine.needs_everyone:
        return tr("It takes the whole crew. Holding on: {hands} of {places}.", hands=hands, places=len(machine.posts))
    return tr("The way is shut.")


def _progress(sim: Freight) -> str:
    state, away = sim.state, sim.course.dock - sim.state.cart.x
    if state.docked and (missing := sum(item.place not in ("aboard", "broken") for item in state.items)):
        return tr("On the dock. Not aboard: {count}. Fetch it now, or wait.", count=missing)
    if state.docked:
        return tr("At rest on the dock. Wait.")
    if abs(away) <= DOCK_HALF_WIDTH:
        return tr("On the dock, but too fast.")
    if abs(state.cart.v) < 0.05:
        motion = tr("The cart is at rest.")
    else:
        motion = tr("{velocity} m/s.", velocity=fixed(state.cart.v, 1, signed=True))
    if away > 0:
        return sentences(motion, tr("Dock {distance} m to the right.", distance=fixed(away, 0)))
    return sentences(motion, tr("Dock {distance} m to the left.", distance=fixed(-away, 0)))


def _aboard(sim: Freight) -> str:
    return tr("Value aboard: {value} of {total}.", value=sim.score.value, total=sim.course.value)


def _time_left(sim: Freight) -> str:
    return tr("Time left: {time} s.", time=math.ceil(sim.score.seconds_left))


def tell(sim: Freight, event: Event) -> str:
    details = event.details

    def item(key: str) -> str:
        return sim.bodies[int(details[key]) + 1].name

    match event.kind:
        case "stack":
            return sentences(tr("Loaded: {item}.", item=item("target")), _aboard(sim))
        case "spill":
            return tr("Fell: {item}.", item=item("item"))
        case "smash":
            return tr("Broke: {item}.", item=item("item"))
        case "catch":
            return tr("Player {seat} caught it: {item}.", seat=details["player"], item=item("target"))
        case "hoisted":
            return tr("Out of the pit: {item}.", item=item("item"))
        case "no_room":
            return tr("No room!")
        case "crash":
            return tr("Crash!")
        case "slipped" | "blocked":
            return tr("Player {seat} lost the handle.", seat=details["player"])
        case "returned":
            return tr("Player {seat} is back at the cart.", seat=details["player"])
        case "yardman":
            return tr("The yardman opened it")
        case "checkpoint":
            return tr("Checkpoint.")
    return ""


def surroundings(sim: Freight, number: int) -> str:
    """What touches the body with that number, and who holds it."""
    state, names = sim.state, [body.name for body in sim.bodies]
    others = {a if b == number else b for a, b, *_ in state.contacts if number in (a, b)}
    touching = [name_of(other, sim.bodies) for other in sorted(others)]
    holders = {pull.seat for pull in state.pulls if pull.body == number and pull.seat}
    lines = []
    if number == CART:
        holders |= {player.seat for player in state.players if player.job == "handle"}
    elif number > len(state.items):
        player, holders = state.players[number - len(state.items) - 1], set()
        lines.append(_doing(sim, player) if player.job != "handle" else "")
        touching += [names[CART]] * (player.job == "handle")
        touching += [name_of(GROUND, sim.bodies)] * (player.footing not in ("air", "cart"))
    else:
        item = state.items[number - 1]
        holders |= {item.holder} if item.place == "carried" else set()
        touching += [tr("Rope")] * (item.hook is not None)
        touching += [name_of(GROUND, sim.bodies)] * (item.place in ("waiting", "stowed", "broken"))
    if touching:
        lines.append(tr("In contact with: {bodies}.", bodies=in_a_row(touching)))
    if holders:
        players = (tr("Player {seat}", seat=seat) for seat in sorted(holders))
        lines.append(tr("Held by: {players}.", players=in_a_row(players)))
    return sentences(*lines) if touching or holders else sentences(*lines, tr("Nothing touches it."))


def motion(sim: Freight) -> Motion:
    cart = sim.state.cart
    on_dock = abs(cart.x - sim.course.dock) <= DOCK_HALF_WIDTH
    return Motion(cart.v, TOP_SPEED, None if cart.brake else guide.brake_in(sim), on_dock)
