"""The strips along the top of the stage: a line of advice, the dock's conditions and effort."""

import math
from collections.abc import Mapping, Sequence

from pygame import Rect

from crewcart.core.numbers import fixed, trimmed
from crewcart.sims.cart import facts, separation
from crewcart.sims.cart.facts import DockStatus, Puller
from crewcart.sims.cart.goals import MAX_DOCK_FORCE
from crewcart.sims.cart.mission import Mission
from scenes.views.cart import palette
from ui import theme
from ui.painter import Painter
from ui.theme import Color
from ui.widgets.controls import Text, meter, seat_badge
from ui.widgets.layout import Aligned, Canvas, Column, Flow, Panel, Row, Sized, Squeezed, Widget

_CHIP_TEXT = theme.SMALL
_EFFORTS_NEED = 560  # design pixels of width, to leave room for the bars


def advice(sim: Mission, keys: Mapping[str, str] | None) -> Widget | None:
    """One line at most: a warning, the tutorial's prompt, or how to begin. With no `keys`, only a warning."""
    if sim.finished:
        return None
    text, fill, ink = separation.warning(sim.state), palette.CLOSED, theme.WHITE
    if not text and keys:
        text, fill = facts.prompt(sim, keys), theme.INK
    if not text and keys and sim.waiting:
        text, fill, ink = (
            f"Grip a handle with {keys['grip']}. The clock waits for the first force.",
            theme.PAPER,
            theme.INK,
        )
        if any(player.gripping for player in sim.state.players):
            text = f"Choose a force with {keys['left']} or {keys['right']}. That starts the clock."
    if not text:
        return None
    size = 18 if len(sim.layout.prompts) > 1 else theme.BODY  # a tutorial's lines are larger
    return Aligned(Panel(Text(text, size, ink, bold=True, align="center"), fill, pad=(16, 6)))


def dock_checks(sim: Mission, statuses: Sequence[DockStatus | None]) -> Widget | None:
    """For each cart that is near its dock: which conditions hold, and the hold filling up."""
    rows = []
    for cart, status in zip(sim.layout.carts, statuses, strict=True):
        if status and status.near and not sim.waiting:
            name = cart.name if len(sim.layout.carts) > 1 else ""
            rows.append(_checks(name, status))
    return Column(*rows, gap=4) if rows else None


def _chip(text: str, fill: Color, ink: Color) -> Widget:
    return Panel(Text(text, _CHIP_TEXT, ink, bold=True, align="center"), fill, pad=(8, 4))


def _condition(text: str, holds: bool) -> Widget:
    return _chip(f"✓ {text}", theme.GREEN, theme.WHITE) if holds else _chip(f"✗ {text}", theme.PAPER, theme.INK)


def _checks(name: str, status: DockStatus) -> Widget:
    dock = status.dock
    chips = [_chip(name, theme.INK, theme.WHITE)] if name else []
    if status.waiting_for:
        return Flow(*chips, _condition(status.waiting_for, False), gap=4, align="center")

    def hold(ui: Painter, rect: Rect) -> None:
        if status.progress:
            with ui.clipped(Rect(rect.topleft, (round(rect.width * status.progress), rect.height))):
                ui.panel(rect, theme.GOLD, 12)
        ui.text(f"Hold {trimmed(dock.hold)} s", rect.center, _CHIP_TEXT, bold=True, anchor="center")

    away = f"Mark {fixed(abs(status.distance))} m {'→' if status.distance > 0 else '←'}"
    chips.append(Sized(_condition("On the mark" if status.in_place else away, status.in_place), 140))
    if dock.turn:
        chips.append(_condition("Turn around here", False))
    else:
        chips.append(_condition(f"Speed ≤ {trimmed(dock.max_speed)} m/s", status.slow))
        chips.append(_condition(f"Net force ≤ {trimmed(MAX_DOCK_FORCE)} N", status.balanced))
        chips.append(Panel(Canvas(hold, 90, 21, with_text=True), theme.PAPER, pad=2))
    return Flow(*chips, gap=4, align="center")


def efforts(sim: Mission) -> Widget | None:
    """A tug of war's budgets, team against team, with the time left between them."""
    if (status := facts.tug_status(sim)) is None:
        return None
    teams = [[_budget(puller) for puller in status.pullers if puller.team == team] for team in (1, 2)]
    left, right = (Panel(Column(*rows, gap=4), theme.PAPER, pad=(12, 7)).grow() for rows in teams)
    clock = Text(f"{math.ceil(status.seconds_left)} s", 22, theme.WHITE, bold=True, align="center")
    leader = ("Level", "← Left by {} m", "Right by {} m →")[status.leader].format(fixed(status.lead))
    lead = Text(leader, theme.SMALL, theme.GOLD, bold=True, align="center")
    middle = Panel(Sized(Column(clock, lead, gap=0), 150), theme.INK, pad=(8, 4))
    return Squeezed(Aligned(Sized(Row(left, middle, right, align="start"), 680)), _EFFORTS_NEED)


def _budget(puller: Puller) -> Widget:
    words = [str(puller.seat or "Winch"), "Winded" if puller.winded else "Effort" if puller.seat else ""]
    name = Sized(Text(" ".join(words), theme.SMALL, bold=True), 76)
    color = theme.EDGE if puller.winded else theme.SEAT_COLORS.get(puller.seat, theme.NIGHT)
    badge = seat_badge(puller.seat, 20) if puller.seat else None
    return Row(badge, name, meter(puller.effort, color, width=0, height=15).grow(), gap=5)
