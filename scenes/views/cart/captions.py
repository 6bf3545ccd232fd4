"""Everything written into the world: name tags, countdowns, signs and pointers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.translation import tr, tr_in, tr_later
from crewcart.sims.cart import facts
from crewcart.sims.cart.goals import Signal
from crewcart.sims.cart.machines import at_switch, letter
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Dock, Gate, Layout
from crewcart.sims.cart.separation import separation
from scenes.state.clock import clock_text
from scenes.views.canvas import WorldCanvas
from scenes.views.cart import goals, palette
from scenes.views.cart.badges import Labels, badge, name_tag, spread, text_sizes
from scenes.views.cart.crew import CHEER_ROOM, HEIGHT
from scenes.views.cart.framing import Places
from scenes.views.cart.pictures import CRATE_SIZE
from scenes.views.hints import ShownHint
from ui import shapes, theme
from ui.painter import Painter
from ui.theme import Color

_FAR_NOTES = {"strayed": tr_later("Too far!"), "left_behind": tr_later("Catch up!")}
_READING_DISTANCE = 3.0
_POINTER_SHARE = 0.25  # of the stage's width
_WIDEST_POINTER = 340  # design pixels, which keep a gate's distance and countdown on one line
LAST_SECONDS = 3.0


class Mark(NamedTuple):
    """The label of a place or a stretch of the track."""

    image: Surface
    start: float
    end: float


class Pointer(NamedTuple):
    text: str
    x: float
    fill: Color
    ink: Color


def crew_notes(sim: Mission) -> list[str]:
    """What each player's tag says after their number."""
    apart = separation(sim.state)
    far = dict.fromkeys(apart.seats, tr(_FAR_NOTES.get(apart.cause, ""))) if apart else {}
    return [far.get(player.seat, tr("Winded") if player.winded else "") for player in sim.state.players]


def tag_crew(
    canvas: WorldCanvas, labels: Labels, sim: Mission, places: Places, notes: list[str], stark: bool
) -> list[Rect]:
    """A tag stays on the stage even when its player does not. Returns the bodies and tags of all but passers-by."""
    ui, tags = canvas.ui, []
    staying: list[Rect] = []
    for player, (x, y), note in zip(sim.state.players, places.players, notes, strict=True):
        image = name_tag(ui.style, player.seat, stark, note)
        lift = 0.06 + CHEER_ROOM * (facts.pose(sim, player) == "cheer")
        body = canvas.rect(x - 0.3, y, x + 0.3, y + HEIGHT)
        tag = image.get_rect(midbottom=canvas.pixel(x, y + HEIGHT + lift)).clamp(labels.room)
        labels.taken.append(body)
        tags.append((image, tag))
        if player.gripping or player.footing == "cart" or not (player.vx or player.footing == "air"):
            staying += body, tag
    spread([rect for _, rect in tags], ui.px(2), labels.room)
    for image, rect in tags:
        labels.put(image, rect)
    return staying


def hint_crew(
    canvas: WorldCanvas, labels: Labels, sim: Mission, places: Places, hints: Mapping[int, Sequence[ShownHint]]
) -> None:
    """The cargo's mass is written under a rider, so their hint goes under the cart."""
    crew = zip(sim.state.players, places.players, strict=True)
    feet = [canvas.pixel(x, sim.track.height(x) if player.footing == "cart" else y) for player, (x, y) in crew]
    labels.add_hints(feet, hints)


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
        meters = fixed(distance, 0)
        name = (
            tr("Gate {name} in {meters} m", name=name, meters=meters)
            if name
            else tr("Gate in {meters} m", meters=meters)
        )
    seconds = "" if signal.seconds is None else clock_text(signal.seconds, 1)
    # Translators: the state of a gate.
    state = "✓ " + tr("OPEN") if signal.open else "✗ " + tr("CLOSED")
    return f"{name}  {state} {seconds}".strip()


def dock_name(layout: Layout, dock: Dock) -> str:
    if dock.turn:
        return tr_in("place to turn around", "Turn")
    return tr("Dock: {name}", name=tr(layout.carts[dock.cart - 1].name)) if len(layout.carts) > 1 else tr("Dock")


def label_parts(canvas: WorldCanvas, labels: Labels, sim: Mission, places: Places, pointers: list[Pointer]) -> None:
    ui, layout = canvas.ui, sim.layout
    for gate in layout.gates:
        if canvas.sees(gate.x, margin=0):
            signal = shown_signal(sim, gate)
            image = badge(ui, gate_words(layout, gate, signal), *signal_colors(signal), 17)
            labels.place(image, canvas.pixel(gate.x, goals.gate_top(sim, gate)))
    levers = [switch for switch in layout.switches if switch.kind == "lever" and canvas.sees(switch.x, margin=0)]
    labels.taken += [canvas.rect(lever.x - 0.5, lever.y, lever.x + 0.5, lever.y + 1.1) for lever in levers]
    _point_ahead(canvas, labels, pointers)
    for sign in layout.signs:
        if any(abs(x - sign.x) < _READING_DISTANCE and -0.5 < y - sign.y < 2.3 for x, y in places.players):
            labels.place(
                badge(ui, facts.sign_text(layout, sign), theme.rgb("#FFF6DC")), canvas.pixel(sign.x, sign.y + 1.45)
            )
    for index, switch in enumerate(layout.switches):
        if canvas.sees(switch.x, margin=0):
            on = facts.switch_seconds(sim, index) > 0
            mark = letter(layout, switch.name)
            name = (
                tr("Lever {letter}", letter=mark) if switch.kind == "lever" else tr("Plate {letter}", letter=mark)
            ) + " ✓" * on
            top = switch.y + (1.2 if switch.kind == "lever" else 0.35)
            labels.place(badge(ui, name, palette.OPEN_GLOW if on else theme.PAPER), canvas.pixel(switch.x, top))
    for crate, now in zip(layout.crates, sim.state.crates, strict=True):
        if now.phase == "hanging" and canvas.sees(crate.x, margin=0):
            name = f"{letter(layout, crate.switch)}  " if crate.switch else ""
            image = badge(ui, f"{name}+{trimmed(crate.mass, 1)} kg")
            labels.place(image, canvas.pixel(crate.x, crate.y + CRATE_SIZE + 0.68))


def pointers_ahead(sim: Mission) -> list[Pointer]:
    """To each cart's dock, and to the next gate on the way there."""
    pointers = []
    for index, x in enumerate(cart.x for cart in sim.state.carts):
        if (dock := sim.next_dock(index)) is None:
            continue
        words = f"{dock_name(sim.layout, dock)} {fixed(abs(dock.x - x), 1)} m"
        pointers.append(Pointer(words, dock.x, theme.GOLD, theme.INK))
        between = [gate for gate in sim.layout.gates if min(x, dock.x) < gate.x < max(x, dock.x)]
        if between:
            gate = (min if dock.x > x else max)(between, key=lambda gate: gate.x)
            signal = shown_signal(sim, gate)
            words = gate_words(sim.layout, gate, signal, abs(gate.x - x))
            pointers.append(Pointer(words, gate.x, *signal_colors(signal)))
    return pointers


def _point_ahead(canvas: WorldCanvas, labels: Labels, pointers: list[Pointer]) -> None:
    """At the stage's edge, those whose place is out of sight."""
    ui, room = canvas.ui, labels.room
    for text, x, fill, ink in pointers:
        across = canvas.pixel(x, 0)[0]
        if not room.left <= across <= room.right:
            words = _pointing(text, across > room.right)
            # Enlarged text shrinks back before it wraps, or hides much of the course.
            for sized in text_sizes(ui):
                if sized.text_size(words, 15, True)[0] <= room.width * _POINTER_SHARE:
                    break
            pointer = badge(sized, words, fill, ink, 15, _WIDEST_POINTER)
            labels.place(pointer, (across, room.bottom - ui.px(150)), pinned=True)


def track_marks(ui: Painter, sim: Mission) -> list[Mark]:
    """The names of the docks, the lines of a tug of war, the rough patches and the ramps."""
    layout, marks = sim.layout, []
    for dock in layout.docks:
        done = goals.is_done(sim, dock)
        text = f"{'✓ ' * done}{dock_name(layout, dock)} {trimmed(dock.x, 2)} m"
        marks.append(Mark(badge(ui, text, palette.OPEN_GLOW if done else theme.GOLD), dock.x, dock.x))
    if tug := layout.tug:
        for team, text, x in ((1, tr("Left wins"), tug.left), (2, tr("Right wins"), tug.right)):
            marks.append(Mark(badge(ui, text, palette.team_color(team), theme.WHITE), x, x))
    for rough in layout.rough:
        # Translators: a rough patch of track, and its coefficients of friction.
        text = tr("Rough: μs {mu_s}, μk {mu_k}", mu_s=trimmed(rough.mu_s), mu_k=trimmed(rough.mu_k))
        marks.append(Mark(badge(ui, text, palette.ROUGH), rough.start, rough.end))
    marks += [
        Mark(badge(ui, tr("Ramp {slope}°", slope=trimmed(abs(ramp.slope), 1))), ramp.start, ramp.end)
        for ramp in layout.ramps
    ]
    return marks


def label_track(canvas: WorldCanvas, ruler: Rect, marks: list[Mark], avoid: list[Rect]) -> list[Rect]:
    """Puts the marks on the ruler, unless one of `avoid` is in the way. Returns what its numbers must keep clear of."""
    ui, room, shown = canvas.ui, ruler.inflate(0, ruler.height), []
    for image, start, end in marks:
        across = canvas.pixel((max(start, canvas.left) + min(end, canvas.right)) / 2, 0)[0]
        if canvas.sees(start, end, margin=-1 if start < end else 0) and ruler.left <= across <= ruler.right:
            shown.append((image, image.get_rect(midbottom=(across, ruler.bottom + ui.px(2))).clamp(room)))
    places = [rect for _, rect in shown]
    spread(places, ui.px(4), ruler)
    ui.surface.blits([mark for mark in shown if mark[1].collidelist(avoid) < 0], False)
    return places + avoid


def show_guide(canvas: WorldCanvas, labels: Labels, sim: Mission, places: Places) -> None:
    for index, drawn_at in enumerate(places.carts):
        if guide := facts.guide(sim, index):
            x = guide.x + (0.0 if guide.hits_bumper else drawn_at - sim.state.carts[index].x)
            ground, color = sim.track.height(x), palette.CLOSED if guide.hits_bumper else theme.PURPLE
            ends = canvas.pixel(x, ground + 2.3), canvas.pixel(x, ground)
            shapes.arrow(canvas.surface, color, *ends, canvas.ui.px(4), dashed=True, halo=theme.WHITE)
            labels.place(badge(canvas.ui, guide.label, color, theme.WHITE), ends[0], pinned=True)


def label_ghost(canvas: WorldCanvas, labels: Labels, sim: Mission, ghost: Mission) -> None:
    """Out of sight, it is pointed at from the stage's edge, so that the race goes on."""
    x = ghost.state.carts[0].x
    if (apart := abs(x - sim.state.carts[0].x)) > 1.0:
        foot, text = canvas.pixel(x, sim.track.height(x) + 1.5), tr("Best run")
        if not labels.room.left <= foot[0] <= labels.room.right:
            text = _pointing(f"{text} {fixed(apart, 0)} m", foot[0] > labels.room.right)
        labels.place(badge(canvas.ui, text, theme.PANEL, theme.MUTED), foot, pinned=True)


def _pointing(text: str, right: bool) -> str:
    return f"{text} →" if right else f"← {text}"
