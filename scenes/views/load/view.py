"""The load lab in play."""

from pygame import Rect

from crewcart.sims.freight.lab import LoadLab
from scenes.views.freight.plain import draw_route
from scenes.views.view import Frame, View
from ui.painter import Painter


class LoadView(View[LoadLab]):
    help_text = ("Set the masses, the box's shape, the friction and the force in the panel, then Run.",)

    def reset(self) -> None:
        self.panel_open = True

    def draw(self, ui: Painter, frame: Frame[LoadLab]) -> None:
        draw_route(ui.surface, frame.stage, self.sim.course, self.sim.state)

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: LoadLab) -> None:
        with ui.clipped(rect):
            draw_route(ui.surface, rect, sim.course, sim.state)
