"""A Freight route in play."""

from pygame import Rect

from crewcart.sims.freight.simulation import Freight
from scenes.views.freight.plain import draw_route
from scenes.views.view import Frame, Result, View
from ui.painter import Painter


class FreightView(View[Freight]):
    help_text = ("Grip takes a handle, picks an item up or puts it on the cart. At a handle, Down brakes.",)

    def draw(self, ui: Painter, frame: Frame[Freight]) -> None:
        draw_route(ui.surface, frame.stage, self.sim.course, self.sim.state)

    def result(self) -> Result:
        return Result("Delivered", won=True, sentence=self.sim.mishap_sentence, score=-self.sim.score.points)

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Freight) -> None:
        with ui.clipped(rect):
            draw_route(ui.surface, rect, sim.course, sim.state)
