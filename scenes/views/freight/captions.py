"""Everything written into the world: name tags, the arrows over open jobs, machines' countdowns and signs."""

import math
from collections.abc import Sequence

from crewcart.core.translation import tr
from crewcart.core.world import TICK
from crewcart.sims.freight import machines
from crewcart.sims.freight.course import CHUTE_HEIGHT, DOCK_HALF_WIDTH, UPSTAIRS, Machine
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import MachineState
from scenes.views.canvas import WorldCanvas
from scenes.views.cart import palette
from scenes.views.cart.badges import Labels, badge, name_tag, spread
from scenes.views.cart.crew import CHEER_ROOM, HEIGHT
from scenes.views.freight import keys, props
from scenes.views.freight.guide import Marker, must_brake
from scenes.views.freight.machines import HOIST_HEIGHT
from scenes.views.freight.poses import Poses
from ui import theme
from ui.theme import Color

_SIGNPOST = 3.5  # meters: above the load, where it is not taken for a part of it
_SIGN, _WOOD = theme.rgb("#FFF6DC"), theme.rgb("#8A5A2B")
_ARROW_HEIGHT = 0.55


def draw_signposts(canvas: WorldCanvas, sim: Freight) -> None:
    for sign in sim.course.signs:
        if canvas.sees(sign.x):
            canvas.post(_WOOD, sign.x, sign.y, sign.y + _SIGNPOST + 0.1, 0.1)


def keep_clear_of_load(canvas: WorldCanvas, labels: Labels, sim: Freight, poses: Poses) -> None:
    for cargo, (x, y, _) in zip(sim.course.cargo, poses.items, strict=True):
        if canvas.sees(x, margin=0):
            labels.taken.append(
                canvas.rect(x - cargo.width / 2, y - cargo.height / 2, x + cargo.width / 2, y + cargo.height / 2)
            )


def tag_crew(canvas: WorldCanvas, labels: Labels, sim: Freight, poses: Poses, stark: bool, bots: Sequence[int]) -> None:
    """Above the head, or above what it carries. A tag stays on the stage even when its player does not."""
    tags = []
    for player, (x, y, _) in zip(sim.state.players, poses.players, strict=True):
        note = "" if sim.finished else keys.tag_note(sim, player)
        image = name_tag(canvas.ui.style, player.seat, stark, note or (tr("Bot") if player.seat in bots else ""))
        load = 0.0 if player.item is None else sim.course.cargo[player.item].height
        top = y + HEIGHT + load + 0.06 + CHEER_ROOM * sim.finished
        labels.taken.append(canvas.rect(x - 0.3, y, x + 0.3, top))
        tags.append((image, image.get_rect(midbottom=canvas.pixel(x, top)).clamp(labels.room)))
    spread([rect for _, rect in tags], canvas.ui.px(2), labels.room)
    for image, rect in tags:
        labels.put(image, rect)


def draw_arrows(canvas: WorldCanvas, markers: Sequence[Marker], clock: float) -> None:
    for x, y, *_ in markers:
        if canvas.sees(x):
            canvas.stamp(props.ARROW, (x, y + 0.16 * abs(math.sin(clock * 5))))


def label_jobs(canvas: WorldCanvas, labels: Labels, markers: Sequence[Marker]) -> None:
    """One word for each kind of job. It waits at the stage's edge while its place is out of sight."""
    for word in dict.fromkeys(marker.word for marker in markers):
        x, y, *_ = min((marker for marker in markers if marker.word == word), key=lambda marker: marker.x)
        foot, text = canvas.pixel(x, y + _ARROW_HEIGHT + 0.16), tr(word)
        if not labels.room.left <= foot[0] <= labels.room.right:
            text = f"{text} →" if foot[0] > labels.room.right else f"← {text}"
        labels.place(badge(canvas.ui, text, theme.GOLD), foot, pinned=True)


def machine_words(sim: Freight, machine: Machine, now: MachineState) -> tuple[str, Color]:
    """Blank once it has done its work."""
    seconds = math.ceil(now.ticks * TICK)
    if now.done:
        return "", theme.PAPER
    if machine.kind == "timed-gate":
        left = machines.open_for(machine, sim.tick)
        if left > 0:
            return tr("✓ Shuts in {seconds}", seconds=math.ceil(left)), palette.OPEN_GLOW
        return tr("✗ Opens in {seconds}", seconds=math.ceil(-left)), palette.CLOSED_GLOW
    if machine.kind == "chutes":
        return (tr("China drops in {seconds}", seconds=seconds), theme.GOLD) if now.ticks else ("", theme.PAPER)
    hands, places = machines.hands_on(machine, sim.state), len(machine.posts)
    if hands == places:
        # Translators: "Heave!" is what people call as they pull on a rope together.
        return tr("✓ Go!") if machine.is_barrier and now.progress == 1 else tr("Heave!"), palette.OPEN_GLOW
    if now.ticks and machine.seconds > 1:
        return tr("✓ Go! Shuts in {seconds}", seconds=seconds), palette.OPEN_GLOW
    # Translators: the whole crew is needed, and so many of them are holding on.
    return tr("All hands: {hands} of {places}", hands=hands, places=places) if places > 1 else "", theme.PAPER


def label_route(canvas: WorldCanvas, labels: Labels, sim: Freight) -> None:
    ui, course, state, cart = canvas.ui, sim.course, sim.state, sim.state.cart
    above_cart = canvas.pixel(cart.x, cart.y + 3.3)
    if state.docked:
        missing = sum(item.place not in ("aboard", "broken") for item in state.items)
        if missing and not sim.finished:
            text = tr(
                "Not aboard: {count}. Closing in {seconds}", count=missing, seconds=math.ceil(sim.dock_seconds_left)
            )
            labels.place(badge(ui, text, theme.GOLD, size=18), above_cart, pinned=True)
    elif must_brake(sim) and not cart.brake:
        labels.place(badge(ui, tr("Brake!"), palette.CLOSED, theme.WHITE, 24), above_cart, pinned=True)
    for machine, now in zip(course.machines, state.machines, strict=True):
        text, fill = machine_words(sim, machine, now)
        if text and -8 < machine.x - cart.x < 22:
            height = {"hoist": HOIST_HEIGHT + 0.3, "chutes": UPSTAIRS + CHUTE_HEIGHT - 0.8}.get(machine.kind, 2.3)
            x = machine.x - 2 * (machine.kind == "hoist")
            foot = canvas.pixel(x, machine.y + height)
            text = f"{text} →" if foot[0] > labels.room.right else text
            labels.place(badge(ui, text, fill, size=17), foot, pinned=True)
    for sign in course.signs:
        labels.place(badge(ui, tr(sign.text), _SIGN, size=17), canvas.pixel(sign.x, sign.y + _SIGNPOST))
    if not state.docked and DOCK_HALF_WIDTH < course.dock - cart.x < 24:
        foot = canvas.pixel(course.dock, course.track.height(course.dock) + 3.1)
        text = (
            tr("Dock {meters} m →", meters=round(course.dock - cart.x))
            if foot[0] > labels.room.right
            else tr("Stop here")
        )
        labels.place(badge(ui, text, theme.GOLD, size=17), foot, pinned=True)
