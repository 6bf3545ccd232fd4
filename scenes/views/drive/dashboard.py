"""One player's dashboard: a rev counter around the gear, the speed, warning lamps, and the state of the game."""

import math
from functools import lru_cache

from pygame import BLEND_RGB_MULT, Rect, Surface

from crewcart.core.numbers import fixed
from crewcart.core.translation import in_a_row, tr, tr_in
from crewcart.sims.drive.courses import STOP_BOX
from crewcart.sims.drive.readings import net_force
from crewcart.sims.drive.rules import multiplier
from crewcart.sims.drive.simulation import Drive
from crewcart.sims.drive.spec import RPM
from crewcart.sims.drive.state import Entrant
from scenes.state.clock import clock_text
from scenes.views.drive.signs import fitting_size
from scenes.views.drive.words import PLACES, kilometers_an_hour, whole
from ui import theme
from ui.draw import sprites
from ui.painter import Painter
from ui.theme import Color, hex_code, mix, rgb
from ui.widgets.layout import Canvas, Squeezed, Widget
from ui.widgets.spoken import Described

_HEIGHT = 54
_NEEDS = 290
_DIAL_STEPS = 36
_NOTICED = math.radians(1)  # of countersteer
_TRACK, _REDLINE = rgb("#46586C"), rgb("#FF6B5E")
_DIM = mix(theme.INK, theme.WHITE, 0.75)


def dashboard(sim: Drive, seat: int) -> Widget:
    dial = Squeezed(Canvas(lambda ui, rect: _paint(ui, rect, sim, seat), height=_HEIGHT, with_text=True), _NEEDS)
    return Described(dial, tr("Dashboard of car {seat}", seat=seat), lambda: _in_words(sim, seat))


def _in_words(sim: Drive, seat: int) -> str:
    entrant = sim.state.entrants[seat - 1]
    speed, gear = f"{kilometers_an_hour(entrant.car.ground_speed)} km/h", tr("Gear {gear}", gear=_gear(entrant))
    return in_a_row(filter(None, (speed, gear, _lamp(sim, entrant), *_game(sim, entrant))))


def _gear(entrant: Entrant) -> str:
    gear = entrant.driver.shown_gear
    if gear > 0:
        return str(gear)
    # Translators: one letter each, for reverse gear and neutral.
    return tr_in("gear", "R") if gear else tr_in("gear", "N")


def _arc(share: float, color: Color, size: int) -> Surface:
    end = math.radians(135 + 270 * share)
    path = f"M21.7 78.3 A40 40 0 {int(share > 2 / 3)} 1 {50 + 40 * math.cos(end):.2f} {50 + 40 * math.sin(end):.2f}"
    body = f'<path d="{path}" fill="none" stroke="{hex_code(color)}" stroke-width="13" stroke-linecap="round"/>'
    return sprites.sprite(sprites.svg(100, 100, body), size, size)


@lru_cache(maxsize=200)
def _dial(seat: int, step: int, size: int) -> Surface:
    """Tinted from white arcs that all seats share, so that few are ever rasterized."""
    color = _REDLINE if step > 0.88 * _DIAL_STEPS else mix(theme.SEAT_COLORS[seat], theme.WHITE, 0.4)
    image = _arc(1.0, _TRACK, size).copy()
    if step:
        arc = _arc(step / _DIAL_STEPS, theme.WHITE, size).copy()
        arc.fill(color, special_flags=BLEND_RGB_MULT)
        image.blit(arc)
    return image


def _paint(ui: Painter, rect: Rect, sim: Drive, seat: int) -> None:
    entrant = sim.state.entrants[seat - 1]
    car = entrant.car
    ui.panel(rect, theme.INK)
    dial = Rect(rect.x + ui.px(7), rect.y + ui.px(5), rect.height - ui.px(6), rect.height - ui.px(6))
    step = round(max(0.0, min(1.0, car.engine / sim.spec.redline)) * _DIAL_STEPS)
    ui.surface.blit(_dial(seat, step, dial.width), dial)
    ui.text(_gear(entrant), dial.center, theme.HEADING, theme.WHITE, bold=True, anchor="center")
    upper, lower = rect.y + rect.height * 0.33, rect.y + rect.height * 0.75
    speed = (dial.right + ui.em(54), upper)
    ui.text(kilometers_an_hour(car.ground_speed), speed, theme.NUMBER, theme.WHITE, bold=True, anchor="midright")
    unit = ui.text("km/h", (speed[0] + ui.em(3), upper + ui.em(4)), theme.SMALL, _DIM, anchor="midleft")
    lamp = _lamp(sim, entrant)
    revs = lamp or tr("{revolutions} rpm", revolutions=whole(round(car.engine / RPM, -2)))
    start = max(dial.right, speed[0] + ui.em(37) - ui.text_size(revs, theme.SMALL, bool(lamp))[0])
    taken = ui.text(revs, (start, lower), theme.SMALL, theme.GOLD if lamp else _DIM, bold=bool(lamp), anchor="midleft")
    headline, detail = _game(sim, entrant)
    edge = rect.right - ui.px(11)
    size = fitting_size(ui, headline, 18, edge - unit.right - ui.px(4))
    ui.text(headline, (edge, upper), size, theme.WHITE, bold=True, anchor="midright")
    if taken.right + ui.text_size(detail, theme.SMALL)[0] < edge:  # a long lamp matters more
        ui.text(detail, (edge, lower), theme.SMALL, _DIM, anchor="midright")


def _lamp(sim: Drive, entrant: Entrant) -> str:
    driver = entrant.driver
    if entrant.car.stalled:
        return tr("Stalled")
    if driver.penalty_ticks:
        return tr("Penalty")
    if driver.abs_active:
        return tr("ABS")
    if driver.allowed < 0.95 and driver.throttle:
        return tr("Traction")
    # Translators: a lamp on the dashboard. Room is tight.
    return tr("Steer aid") if abs(driver.countersteer) > _NOTICED and entrant.car.wheels_on_ground else ""


def _game(sim: Drive, entrant: Entrant) -> tuple[str, str]:
    car, progress = entrant.car, entrant.progress
    place = f"{tr(PLACES[sim.rules.place(entrant, sim.state.entrants)])} · " if sim.players > 1 and sim.tick else ""
    drift = tr("Drift {angle}°", angle=whole(abs(math.degrees(car.drift_angle(sim.spec.to_rear)))))
    if progress.finish is not None:
        return clock_text(progress.finish), place + tr("Finished")
    if sim.course.name == "circuit":
        lap = place + tr("Lap {lap}/{laps}", lap=len(progress.laps) + 1, laps=sim.rules.laps)
        best = (
            tr("Best {time}", time=clock_text(min(progress.laps)))
            if progress.laps and sim.time - progress.lap_began < 5
            else ""
        )
        return lap, best or clock_text(sim.time - progress.lap_began, 1)
    if sim.course.name == "drift":
        in_hand = f"+{whole(progress.combo)} ×{multiplier(progress)}"
        return f"{place}{whole(progress.score)}", in_hand if progress.combo and sim.players > 1 else drift
    if sim.course.name == "split":
        short, past = STOP_BOX[0] - car.x, car.x - STOP_BOX[1]
        where = (
            tr("{distance} m to go", distance=whole(short))
            if short > 0
            else tr("{distance} m past", distance=whole(past))
            if past > 0
            else tr("Stop!")
        )
        return where, tr("Cones {cones}", cones=progress.cones)
    return f"{fixed(math.hypot(*net_force(car)) / sim.spec.weight, 1)} g", drift
