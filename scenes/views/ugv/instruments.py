"""The legend, the bubble level and the readouts."""

from math import degrees, hypot

from pygame import Rect

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.translation import tr, tr_in
from crewcart.sims.ugv.simulation import Ugv
from crewcart.sims.ugv.struts import RIDE_HEIGHT, STROKE, Plane
from scenes.state.clock import clock_text
from scenes.views.art import art
from scenes.views.canvas import WorldCanvas
from scenes.views.gauges import Reading, readings_card
from scenes.views.ugv.art import strut_color
from ui import shapes, theme
from ui.painter import Painter
from ui.widgets.controls import caption
from ui.widgets.layout import Canvas, Column, Flow, Row, Widget
from ui.widgets.spoken import Described

_RIM = 12.0  # degrees at the edge of the bubble level
_SWATCHES = 15
_DIAL = art(
    -100, -100, 100, 100,
    '<circle r="96" fill="#E6F4C8" stroke="#344558" stroke-width="6"/>'
    '<g fill="none" stroke="#00775A" stroke-width="1.8"><circle r="22"/><circle r="56"/><path d="M-92 0H92M0 -92V92"/>'
    '</g><path d="M0 -98L14 -76H-14Z" fill="#F0B429" stroke="#344558" stroke-width="2"/>',
)  # fmt: skip


def channel_readings(sim: Ugv, *keys: str) -> list[Reading]:
    values, channels = sim.values(), {channel.key: channel for channel in sim.channels}
    return [Reading(channels[key].label, channels[key].show(values[key])) for key in keys]


def score_readings(sim: Ugv) -> list[Reading]:
    metrics = {key: value or 0.0 for key, value in sim.metrics().items()}
    if sim.layout.route:
        return [
            Reading(tr("Tilt penalty"), f"+{clock_text(metrics['tilt_penalty'], 1)}"),
            Reading(tr_in("noun", "Score"), clock_text(metrics["score"], 1), theme.GREEN),
        ]
    if sim.layout.by_hand:
        own, rival = metrics["rms_tilt_deg"], metrics["controller_rms_tilt_deg"]
        return [
            Reading(tr("Your tilt (RMS) ●"), f"{fixed(own)}°", theme.GREEN if own <= rival else theme.RED),
            # Translators: the automatic controller's tilt.
            Reading(tr("Controller's ○"), f"{fixed(rival)}°"),
        ]
    return []


def spoken(readings: list[Reading]) -> list[str]:
    return [tr("{name} {value}.", name=name, value=value) for name, value, _ in readings]


def listed(name: str, readings: list[Reading]) -> Widget:
    return Described(readings_card(readings), name, items=lambda: spoken(readings))


def legend() -> Widget:
    def ramp(ui: Painter, rect: Rect) -> None:
        for step in range(_SWATCHES):
            color = strut_color(RIDE_HEIGHT + STROKE * (2 * step / (_SWATCHES - 1) - 1))
            left = rect.x + rect.width * step // _SWATCHES
            shapes.fill(ui.surface, color, (left, rect.y, rect.width // _SWATCHES + 1, rect.height))

    def limit(ui: Painter, rect: Rect) -> None:
        shapes.circle(ui.surface, theme.RED, rect.center, rect.height / 2)

    def hatch(ui: Painter, rect: Rect) -> None:
        for step in range(3):
            x = rect.x + rect.width * step / 4
            shapes.line(ui.surface, theme.ORANGE, (x, rect.bottom), (x + rect.width / 2, rect.top), ui.px(2))

    keys = Flow(
        Row(Canvas(limit, 12, 12), caption(tr("At limit")), gap=4),
        Row(Canvas(hatch, 16, 12), caption(tr("Too steep to level")), gap=4),
    )
    scale = Row(
        caption(trimmed(-STROKE)), Canvas(ramp, 0, 10).grow(), caption(f"{trimmed(STROKE, signed=True)} m"), gap=5
    )
    return Column(caption(tr("Strut extension")), scale, keys, gap=1)


def paint_bubble_level(ui: Painter, rect: Rect, sim: Ugv) -> None:
    """The bubble floats to the stretcher's high side. The nose is at the top."""

    def place(platform: Plane) -> tuple[float, float]:
        x, y = -degrees(platform.roll) / _RIM, degrees(platform.pitch) / _RIM
        shrink = 0.8 / max(1.0, hypot(x, y))
        return x * shrink, y * shrink

    canvas = WorldCanvas(ui, rect.center, min(rect.size) / 2)
    canvas.stamp(_DIAL)
    canvas.disc(theme.INK, place(sim.stance.platform), 0.13)
    if sim.layout.by_hand:
        canvas.disc(theme.PURPLE, place(sim.rival.platform), 0.13, ring=0.035)
