"""A matched trial as it is watched: the cart on a measured stretch of track, with a dot for every quarter second."""

from pygame import Rect

from crewcart.core.channels import column
from crewcart.core.forces import Force
from crewcart.core.numbers import fixed, trimmed
from crewcart.core.translation import all_of, sentences, tr
from crewcart.lesson.matched import Trial
from scenes.state.clock import clock_text
from scenes.views import view_class
from ui import shapes, theme
from ui.painter import Painter
from ui.theme import Color
from ui.widgets import card
from ui.widgets.controls import Text
from ui.widgets.layout import Size, Widget

_BEHIND, _AHEAD = 3, 5  # meters of track around the start
_HEADROOM = 2.6  # meters
_CREW_PLACE = 1.7  # how much further out than a handle its player stands
_NEWTON = 0.16  # meters of arrow
_DOT_EVERY = 5  # samples


class Lane(Widget):
    def __init__(self, trial: Trial, color: Color) -> None:
        self.trial, self.color = trial, color

    def measure(self, ui: Painter, width: int) -> Size:
        return width, ui.px(150) + ui.em(50)

    def draw(self, ui: Painter, rect: Rect) -> None:
        ui.depict(tr("The {mass} cart on its track", mass=self.trial.name), rect, self._in_words)
        with ui.unread():
            card.draw_card(ui, f"lane:{self.trial.name}", rect, theme.PANEL, self.trial.run.sim.tick, self._paint)

    def _in_words(self) -> str:
        sim = self.trial.run.sim
        now, pushes = (
            sim.values(),
            [trimmed(force.x, signed=True) + " N" for force in sim.free_bodies()[0].forces if force.seat],
        )
        x, v = fixed(now["x"]), fixed(now["v"], signed=True)
        return sentences(
            tr("The crew push with {forces}.", forces=all_of(pushes)),
            tr("At {time} s the cart is at {x} m, and its velocity is {v} m/s.", time=fixed(sim.time), x=x, v=v),
        )

    def _paint(self, ui: Painter, rect: Rect) -> None:
        trial, run = self.trial, self.trial.run
        sim, start = run.sim, trial.before["x"]
        now = sim.values()
        name = ui.text(trial.name, rect.topleft, theme.HEADING, self.color, bold=True)
        newest = run.log[-1]  # its time needs no rounding, so the three numbers agree
        x, v = (column(run.channels, [newest], key)[0] or 0.0 for key in ("x", "v"))
        readings = f"{clock_text(newest.time)} · {fixed(x)} m · {fixed(v, signed=True)} m/s"
        Text(readings, bold=True, align="end", fit=True).draw(
            ui, Rect(name.right, ui.em(3), rect.right - name.right, 0)
        )
        ruler = rect.bottom - ui.text_size("0", theme.SMALL)[1] - ui.px(12)
        stage = Rect(0, name.bottom + ui.px(2), rect.width, ruler - name.bottom - ui.px(2))
        meter = min(rect.width / (_BEHIND + _AHEAD), stage.height / _HEADROOM)
        origin = rect.centerx - (start + (_AHEAD - _BEHIND) / 2) * meter, stage.bottom - 0.1 * meter
        with ui.clipped(stage):
            view_class(sim.level).draw_close_up(ui, sim, stage, origin, meter)
        for mark in range(round(start) - 2, round(start) + _AHEAD, 1 if meter > ui.em(40) else 2):
            x = round(origin[0] + mark * meter)
            shapes.fill(ui.surface, ui.color(theme.EDGE), (x, ruler, max(1, ui.px(1)), ui.px(12)))
            ui.text(f"{mark} m", (x, rect.bottom), theme.SMALL, theme.MUTED, anchor="midbottom")
        for place in column(run.channels, list(run.log)[::_DOT_EVERY], "x"):
            shapes.circle(ui.surface, self.color, (origin[0] + (place or 0.0) * meter, ruler + ui.px(6)), ui.px(3.5))
        for force in sim.free_bodies()[0].forces:
            if force.seat:
                self._force(ui, force, origin[0] + (now["x"] + force.at[0] * _CREW_PLACE) * meter, stage.top, meter)

    def _force(self, ui: Painter, force: Force, x: float, top: int, meter: float) -> None:
        """Above the player who gives it."""
        color = theme.SEAT_COLORS[force.seat]
        words = f"{theme.SEAT_SHAPES[force.seat]} {force.seat}: {trimmed(force.x, signed=True)} N"
        size = theme.SMALL / max(1.0, ui.style.text_scale / 1.4)  # more would cover the crew
        label = ui.text(words, (x, top + ui.px(2)), size, color, bold=True, anchor="midtop", halo=theme.PAPER)
        y, half = label.bottom + ui.px(7), force.x * _NEWTON * meter / 2
        shapes.arrow(ui.surface, color, (x - half, y), (x + half, y), ui.px(5), halo=theme.PAPER)
