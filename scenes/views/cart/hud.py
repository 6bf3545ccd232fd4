"""The strips along the top of the stage: a line of advice, the dock's conditions and effort."""

import math
from collections.abc import Mapping, Sequence

from pygame import Rect

from crewcart.core.numbers import fixed, trimmed
from crewcart.sims.cart import facts
from crewcart.sims.cart.facts import DockStatus, Puller
from crewcart.sims.cart.goals import MAX_DOCK_FORCE
from crewcart.sims.cart.mission import Mission
from scenes.views.cart import palette
from scenes.views.cart.stencil import Hole, Paint, Stencil
from ui import theme
from ui.layout import Aligned, Column, Flow, Panel, Row, Sized, Squeezed, Widget
from ui.memo import Memo
from ui.painter import Painter
from ui.theme import Color
from ui.widgets import Text, meter, seat_badge

_CHIP_TEXT = 15
_EFFORTS_NEED = 640  # design pixels of width, to leave room for the bars


def advice(sim: Mission, keys: Mapping[str, str] | None) -> Widget | None:
    """One line at most: a warning, the tutorial's prompt, or how to begin. With no `keys`, only a warning."""
    if sim.finished:
        return None
    text, fill, ink = facts.spread_warning(sim), palette.CLOSED, theme.WHITE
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
    size = theme.BODY if fill == theme.PAPER else 18

    def build() -> Widget:
        return Panel(Text(text, size, ink, bold=True, align="center"), fill, pad=(16, 6))

    return Aligned(Memo("cart:advice", text, build, lasting=True))


def dock_checks(sim: Mission, statuses: Sequence[DockStatus | None]) -> Widget | None:
    """For each cart that is near its dock: which conditions hold, and the hold filling up."""
    rows = []
    for index, (cart, status) in enumerate(zip(sim.layout.carts, statuses, strict=True)):
        if status and status.near and not sim.waiting:
            name = cart.name if len(sim.layout.carts) > 1 else ""
            rows.append(_checks(index, name, status))
    return Column(*rows, gap=4) if rows else None


def _chip(text: str, fill: Color, ink: Color) -> Widget:
    return Panel(Text(text, _CHIP_TEXT, ink, bold=True, align="center"), fill, pad=(10, 5))


def _condition(text: str, holds: bool) -> Widget:
    return _chip(f"✓ {text}", theme.GREEN, theme.WHITE) if holds else _chip(f"✗ {text}", theme.PAPER, theme.INK)


def _checks(index: int, name: str, status: DockStatus) -> Widget:
    dock = status.dock

    def build(hole: Hole) -> Widget:
        chips = [_chip(name, theme.INK, theme.WHITE)] if name else []
        if status.waiting_for:
            return Flow(*chips, _condition(status.waiting_for, False), gap=4, align="center")
        chips.append(Panel(hole("place", 140, 19), theme.GREEN if status.in_place else theme.PAPER, pad=(8, 5)))
        if dock.turn:
            chips.append(_condition("Turn around here", False))
        else:
            chips.append(_condition(f"Speed ≤ {trimmed(dock.max_speed)} m/s", status.slow))
            chips.append(_condition(f"Net force ≤ {trimmed(MAX_DOCK_FORCE)} N", status.balanced))
            chips.append(Panel(hole("hold", 120, 25), theme.PAPER, pad=2))
        return Flow(*chips, gap=4, align="center")

    def place(ui: Painter, rect: Rect) -> None:
        away = f"✗ Mark {fixed(abs(status.distance))} m {'→' if status.distance > 0 else '←'}"
        text, ink = ("✓ On the mark", theme.WHITE) if status.in_place else (away, theme.INK)
        ui.text(text, rect.center, _CHIP_TEXT, ink, bold=True, anchor="center")

    def hold(ui: Painter, rect: Rect) -> None:
        if status.progress:
            with ui.clipped(Rect(rect.topleft, (round(rect.width * status.progress), rect.height))):
                ui.panel(rect, theme.GOLD, 12)
        ui.text(f"Hold {trimmed(dock.hold)} s", rect.center, _CHIP_TEXT, bold=True, anchor="center")

    live = {} if status.waiting_for else {"place": place} if dock.turn else {"place": place, "hold": hold}
    return Aligned(Stencil(f"cart:dock:{index}", status._replace(distance=0, progress=0), build, live))


def efforts(sim: Mission) -> Widget | None:
    """A tug of war's budgets, team against team, with the time left between them."""
    if (status := facts.tug_status(sim)) is None:
        return None

    def budget(puller: Puller, hole: Hole) -> Widget:
        words = [str(puller.seat or "Winch"), "Winded" if puller.winded else "Effort" if puller.seat else ""]
        name = Sized(Text(" ".join(words), theme.SMALL, bold=True), 116)
        return Row(
            seat_badge(puller.seat, 20) if puller.seat else None, name, hole(str(puller.seat), 0, 15).grow(), gap=5
        )

    def build(hole: Hole) -> Widget:
        teams = [[budget(puller, hole) for puller in status.pullers if puller.team == team] for team in (1, 2)]
        left, right = (Panel(Column(*rows, gap=4), theme.PAPER, pad=(12, 7)).grow() for rows in teams)
        middle = Panel(Column(hole("clock", 150, 27), hole("lead", 150, 18), gap=0), theme.INK, pad=(8, 4))
        return Sized(Row(left, middle, right, align="start"), 940)

    def clock(ui: Painter, rect: Rect) -> None:
        ui.text(f"{math.ceil(status.seconds_left)} s", rect.center, 22, theme.WHITE, bold=True, anchor="center")

    def lead(ui: Painter, rect: Rect) -> None:
        """Whoever leads at the whistle wins."""
        text = ("Level", "← Left by {} m", "Right by {} m →")[status.leader].format(fixed(status.lead))
        ui.text(text, rect.center, theme.SMALL, theme.GOLD, bold=True, anchor="center")

    live: dict[str, Paint] = {"clock": clock, "lead": lead}
    for puller in status.pullers:
        color = theme.EDGE if puller.winded else theme.SEAT_COLORS.get(puller.seat, theme.NIGHT)
        live[str(puller.seat)] = meter(puller.effort, color).draw
    strip = Stencil("cart:efforts", tuple(puller.winded for puller in status.pullers), build, live)
    return Squeezed(Aligned(strip), _EFFORTS_NEED)
