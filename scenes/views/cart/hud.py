"""The strips along the top of the stage: a line of advice, the dock's conditions and effort."""

import math
from collections.abc import Mapping, Sequence

from pygame import Rect

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.translation import localized, tr, tr_later, tr_later_in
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

# Translators: which team leads in a tug of war. Room is tight.
_LEADS = (tr_later_in("tied", "Level"), tr_later("← Left by {meters} m"), tr_later("Right by {meters} m →"))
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
            tr("Grip a handle with {grip}. The clock waits for the first force.", grip=keys["grip"]),
            theme.PAPER,
            theme.INK,
        )
        if any(player.gripping for player in sim.state.players):
            text = tr(
                "Choose a force with {left} or {right}. That starts the clock.", left=keys["left"], right=keys["right"]
            )
    if not text:
        return None
    size = 18 if len(sim.layout.prompts) > 1 else theme.BODY  # a tutorial's lines are larger
    return Aligned(Panel(Text(text, size, ink, bold=True, align="center"), fill, pad=(16, 6)))


def dock_checks(ui: Painter, sim: Mission, statuses: Sequence[DockStatus | None]) -> Widget | None:
    """For each cart that is near its dock: which conditions hold, and the hold filling up."""
    rows = []
    for cart, status in zip(sim.layout.carts, statuses, strict=True):
        if status and status.near and not sim.waiting:
            name = tr(cart.name) if len(sim.layout.carts) > 1 else ""
            rows.append(_checks(ui, name, status))
    return Column(*rows, gap=4) if rows else None


def _room_for(ui: Painter, text: str) -> float:
    """The width of a chip with that text, in the design pixels that grow with the text size."""
    return 20 + 100 * ui.text_size(text, _CHIP_TEXT, True)[0] / ui.em(100)


def _chip(text: str, fill: Color, ink: Color) -> Widget:
    return Panel(Text(text, _CHIP_TEXT, ink, bold=True, align="center"), fill, pad=(8, 4))


def _condition(text: str, holds: bool) -> Widget:
    text = localized(text)
    return _chip(f"✓ {text}", theme.GREEN, theme.WHITE) if holds else _chip(f"✗ {text}", theme.PAPER, theme.INK)


def _checks(ui: Painter, name: str, status: DockStatus) -> Widget:
    dock = status.dock
    chips = [_chip(name, theme.INK, theme.WHITE)] if name else []
    if status.waiting_for:
        return Flow(*chips, _condition(status.waiting_for, False), gap=4, align="center")

    # Translators: how long the cart must stay on the dock. Room is tight.
    holding = tr("Hold {seconds} s", seconds=trimmed(dock.hold))

    def hold(ui: Painter, rect: Rect) -> None:
        if status.progress:
            with ui.clipped(Rect(rect.topleft, (round(rect.width * status.progress), rect.height))):
                ui.panel(rect, theme.GOLD, 12)
        ui.text(holding, rect.center, _CHIP_TEXT, bold=True, anchor="center")

    # Translators: how far the cart is from the place where it must stop. Room is tight.
    away = tr("Mark {meters} m", meters=fixed(abs(status.distance))) + (" →" if status.distance > 0 else " ←")
    on_mark = tr("On the mark")
    # As wide as its longest wording, so that the row holds still.
    width = max(140, _room_for(ui, f"✓ {on_mark}"), _room_for(ui, "✗ " + tr("Mark {meters} m", meters=fixed(0)) + " →"))
    chips.append(Sized(_condition(on_mark if status.in_place else away, status.in_place), width))
    if dock.turn:
        chips.append(_condition(tr("Turn around here"), False))
    else:
        chips.append(_condition(tr("Speed ≤ {speed} m/s", speed=trimmed(dock.max_speed)), status.slow))
        chips.append(_condition(tr("Net force ≤ {force} N", force=trimmed(MAX_DOCK_FORCE)), status.balanced))
        chips.append(Panel(Canvas(hold, max(90, _room_for(ui, holding)), 21, with_text=True), theme.PAPER, pad=2))
    return Flow(*chips, gap=4, align="center")


def efforts(ui: Painter, sim: Mission) -> Widget | None:
    """A tug of war's budgets, team against team, with the time left between them."""
    if (status := facts.tug_status(sim)) is None:
        return None
    width = max(76, *(_room_for(ui, f"4 {word}") - 18 for word in (tr("Winded"), tr("Effort"))))
    teams = [[_budget(puller, width) for puller in status.pullers if puller.team == team] for team in (1, 2)]
    left, right = (Panel(Column(*rows, gap=4), theme.PAPER, pad=(12, 7)).grow() for rows in teams)
    clock = Text(f"{math.ceil(status.seconds_left)} s", 22, theme.WHITE, bold=True, align="center")
    leader = tr(_LEADS[status.leader], meters=fixed(status.lead))
    lead = Text(leader, theme.SMALL, theme.GOLD, bold=True, align="center", fit=True)
    middle = Panel(Sized(Column(clock, lead, gap=0), 150), theme.INK, pad=(8, 4))
    return Squeezed(Aligned(Sized(Row(left, middle, right, align="start"), 680)), _EFFORTS_NEED)


def _budget(puller: Puller, width: float) -> Widget:
    who = str(puller.seat) if puller.seat else tr("Winch")
    state = tr("Winded") if puller.winded else tr("Effort") if puller.seat else ""
    name = Sized(Text(f"{who} {state}", theme.SMALL, bold=True), width)
    color = theme.EDGE if puller.winded else theme.SEAT_COLORS.get(puller.seat, theme.NIGHT)
    badge = seat_badge(puller.seat, 20) if puller.seat else None
    return Row(badge, name, meter(puller.effort, color, width=0, height=15).grow(), gap=5)
