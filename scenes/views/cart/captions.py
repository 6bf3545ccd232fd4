"""Everything written into the world: name tags, countdowns, signs and pointers."""

from collections.abc import Callable

from pygame import Rect, Surface

from crewcart.core.numbers import fixed, trimmed
from crewcart.sims.cart import facts
from crewcart.sims.cart.goals import Signal, strays
from crewcart.sims.cart.handles import handle_in_reach
from crewcart.sims.cart.machines import at_switch, letter, lever_in_reach
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Dock, Gate, Layout
from crewcart.sims.cart.state import Player
from scenes.clock import clock_text
from scenes.views.cart import goals, palette
from scenes.views.cart.badges import Labels, badge, name_tag, spread, text_sizes
from scenes.views.cart.crew import CHEER_ROOM, HEIGHT
from scenes.views.cart.framing import Places
from scenes.views.cart.lens import Lens
from scenes.views.cart.pictures import CRATE_SIZE
from ui import shapes, theme
from ui.theme import Color

_READING_DISTANCE = 3.0
_POINTER_SHARE = 0.25  # of the stage's width
LAST_SECONDS = 3.0


def tag_crew(
    lens: Lens, labels: Labels, sim: Mission, places: Places, grip_key: Callable[[int], str], stark: bool
) -> list[Rect]:
    """A tag stays on the stage even when its player does not. Returns the bodies and tags of all but passers-by."""
    ui, straying = lens.ui, strays(sim.state)
    tags = []
    staying: list[Rect] = []
    for player, (x, y) in zip(sim.state.players, places.players, strict=True):
        note = "Too far!" if player.seat in straying else _note(sim, player, grip_key)
        image = name_tag(ui.style, player.seat, stark, note)
        lift = 0.06 + CHEER_ROOM * (facts.pose(sim, player) == "cheer")
        body = lens.rect(x - 0.3, y, x + 0.3, y + HEIGHT)
        tag = image.get_rect(midbottom=lens.at(x, y + HEIGHT + lift)).clamp(labels.room)
        labels.taken.append(body)
        tags.append((image, tag))
        if player.gripping or player.footing == "cart" or not (player.vx or player.footing == "air"):
            staying += body, tag
    spread([rect for _, rect in tags], ui.px(2), labels.room)
    for image, rect in tags:
        labels.put(image, rect)
    return staying


def _note(sim: Mission, player: Player, grip_key: Callable[[int], str]) -> str:
    if player.winded:
        return "Winded"
    if (lever := lever_in_reach(player, sim.layout)) is not None:
        name = f"Lever {letter(sim.layout, sim.layout.switches[lever].name)}"
        return f"{name}: press {key}" if (key := grip_key(player.seat)) else name
    # The line of advice has room for one player's keys only.
    if sim.waiting and sim.players > 1 and not player.gripping and handle_in_reach(player, sim.state, sim.terrain):
        return f"{key} to grip" if (key := grip_key(player.seat)) else ""
    return ""


def shown_signal(sim: Mission, gate: Gate) -> Signal:
    """While someone stands on its plate, a gate's countdown has not begun."""
    plates = [switch for switch in sim.layout.switches if switch.name == gate.switch and switch.kind == "plate"]
    held = any(at_switch(player, plate) for plate in plates for player in sim.state.players)
    signal = facts.gate_signal(sim, gate)
    return Signal(signal.open, None) if held else signal


def signal_colors(signal: Signal) -> tuple[Color, Color]:
    """Fill and ink: light while open and dark while closed, so that they differ in grayscale."""
    if not signal.open:
        return palette.CLOSED, theme.WHITE
    ending = signal.seconds is not None and signal.seconds <= LAST_SECONDS
    return theme.GOLD if ending else palette.OPEN_GLOW, theme.INK


def gate_words(layout: Layout, gate: Gate, signal: Signal, distance: float | None = None) -> str:
    """With `distance`, for a gate that is out of sight."""
    name = letter(layout, gate.switch) if gate.switch else ""
    if distance is not None:
        name = f"Gate {name}".strip() + f" in {fixed(distance, 0)} m"
    seconds = "" if signal.seconds is None else clock_text(signal.seconds, 1)
    return f"{name}  {'✓ OPEN' if signal.open else '✗ CLOSED'} {seconds}".strip()


def dock_name(layout: Layout, dock: Dock) -> str:
    if dock.turn:
        return "Turn"
    return f"{layout.carts[dock.cart - 1].name} dock" if len(layout.carts) > 1 else "Dock"


def label_parts(lens: Lens, labels: Labels, sim: Mission, places: Places) -> None:
    ui, layout = lens.ui, sim.layout
    for gate in layout.gates:
        if lens.sees(gate.x, margin=0):
            signal = shown_signal(sim, gate)
            image = badge(ui, gate_words(layout, gate, signal), *signal_colors(signal), 17)
            labels.place(image, lens.at(gate.x, goals.gate_top(sim, gate)))
    levers = [switch for switch in layout.switches if switch.kind == "lever" and lens.sees(switch.x, margin=0)]
    labels.taken += [lens.rect(lever.x - 0.5, lever.y, lever.x + 0.5, lever.y + 1.1) for lever in levers]
    _point_ahead(lens, labels, sim, places)
    for sign in layout.signs:
        if any(abs(x - sign.x) < _READING_DISTANCE and -0.5 < y - sign.y < 2.3 for x, y in places.players):
            labels.place(badge(ui, sign.text, theme.rgb("#FFF6DC")), lens.at(sign.x, sign.y + 1.45))
    manned = [lever_in_reach(player, layout) for player in sim.state.players]
    for index, switch in enumerate(layout.switches):
        if lens.sees(switch.x, margin=0) and index not in manned:
            on = facts.switch_seconds(sim, index) > 0
            name = f"{switch.kind.capitalize()} {letter(layout, switch.name)}{' ✓' * on}"
            top = switch.y + (1.2 if switch.kind == "lever" else 0.35)
            labels.place(badge(ui, name, palette.OPEN_GLOW if on else theme.PAPER), lens.at(switch.x, top))
    for crate, now in zip(layout.crates, sim.state.crates, strict=True):
        if now.phase == "hanging" and lens.sees(crate.x, margin=0):
            name = f"{letter(layout, crate.switch)}  " if crate.switch else ""
            image = badge(ui, f"{name}+{trimmed(crate.mass, 1)} kg")
            labels.place(image, lens.at(crate.x, crate.y + CRATE_SIZE + 0.68))


def _point_ahead(lens: Lens, labels: Labels, sim: Mission, places: Places) -> None:
    """At the stage's edge: each dock that is out of sight, and the next gate on the way to it."""
    ui, room = lens.ui, labels.room

    def point(text: str, x: float, fill: Color, ink: Color) -> None:
        across = lens.at(x, 0)[0]
        if not room.left <= across <= room.right:
            words = _pointing(text, across > room.right)
            # Enlarged text shrinks back before it wraps, or hides much of the course.
            for sized in text_sizes(ui):
                if sized.text_size(words, 15, True)[0] <= room.width * _POINTER_SHARE:
                    break
            image = badge(sized, words, fill, ink, 15)
            labels.place(image, (across, room.bottom - ui.px(150)), pinned=True)

    for index, x in enumerate(places.carts):
        if (dock := sim.next_dock(index)) is None:
            continue
        point(f"{dock_name(sim.layout, dock)} {fixed(abs(dock.x - x), 1)} m", dock.x, theme.GOLD, theme.INK)
        between = [gate for gate in sim.layout.gates if min(x, dock.x) < gate.x < max(x, dock.x)]
        if between:
            gate = (min if dock.x > x else max)(between, key=lambda gate: gate.x)
            signal = shown_signal(sim, gate)
            point(gate_words(sim.layout, gate, signal, abs(gate.x - x)), gate.x, *signal_colors(signal))


def label_track(lens: Lens, ruler: Rect, sim: Mission) -> list[Rect]:
    """Docks, rough patches and ramps are named on the ruler. Returns where, for its own numbers to keep clear."""
    ui, layout = lens.ui, sim.layout
    named: list[tuple[Surface, float]] = []
    for dock in layout.docks:
        done = goals.is_done(sim, dock)
        text = f"{'✓ ' * done}{dock_name(layout, dock)} {trimmed(dock.x, 2)} m"
        named.append((badge(ui, text, palette.OPEN_GLOW if done else theme.GOLD), dock.x))
    if tug := layout.tug:
        for team, side, x in ((1, "Left", tug.left), (2, "Right", tug.right)):
            named.append((badge(ui, f"{side} wins", palette.team_color(team), theme.WHITE), x))
    strips = [
        (f"Rough: μs {trimmed(p.mu_s)}, μk {trimmed(p.mu_k)}", palette.ROUGH, p.start, p.end) for p in layout.rough
    ]
    strips += [(f"Ramp {trimmed(abs(p.slope), 1)}°", theme.PAPER, p.start, p.end) for p in layout.ramps]
    for text, fill, start, end in strips:
        if lens.sees(start, end, margin=-1):
            named.append((badge(ui, text, fill), (max(start, lens.left) + min(end, lens.right)) / 2))
    shown = [
        (
            image,
            image.get_rect(midbottom=(lens.at(x, 0)[0], ruler.bottom + ui.px(2))).clamp(ruler.inflate(0, ruler.height)),
        )
        for image, x in named
        if ruler.left <= lens.at(x, 0)[0] <= ruler.right
    ]
    spread([rect for _, rect in shown], ui.px(4), ruler)
    for image, rect in shown:
        ui.surface.blit(image, rect)
    return [rect for _, rect in shown]


def show_guide(lens: Lens, labels: Labels, sim: Mission, places: Places) -> None:
    for index, drawn_at in enumerate(places.carts):
        if guide := facts.guide(sim, index):
            x = guide.x + (0.0 if guide.hits_bumper else drawn_at - sim.state.carts[index].x)
            ground, color = sim.track.height(x), palette.CLOSED if guide.hits_bumper else theme.PURPLE
            ends = lens.at(x, ground + 2.3), lens.at(x, ground)
            shapes.arrow(lens.surface, color, *ends, lens.ui.px(4), dashed=True, halo=theme.WHITE)
            labels.place(badge(lens.ui, guide.label, color, theme.WHITE), ends[0], pinned=True)


def label_ghost(lens: Lens, labels: Labels, sim: Mission, ghost: Mission) -> None:
    """Out of sight, it is pointed at from the stage's edge, so that the race goes on."""
    x = ghost.state.carts[0].x
    if (apart := abs(x - sim.state.carts[0].x)) > 1.0:
        foot, text = lens.at(x, sim.track.height(x) + 1.5), "Best run"
        if not labels.room.left <= foot[0] <= labels.room.right:
            text = _pointing(f"{text} {fixed(apart, 0)} m", foot[0] > labels.room.right)
        labels.place(badge(lens.ui, text, theme.PANEL, theme.MUTED), foot, pinned=True)


def _pointing(text: str, right: bool) -> str:
    return f"{text} →" if right else f"← {text}"
