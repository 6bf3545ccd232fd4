"""A screen that is one sheet of paper."""

import pygame

from crewcart.core.translation import tr_in
from scenes.kit.scene import Scene
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Text
from ui.widgets.layout import Column, Flow, Panel, Row, Widget

_RADIUS = 18


class PaperScene(Scene):
    """What `build` returns goes on the paper."""

    edge = 14
    margins = (34, 28)  # from the window's sides

    def paint(self, ui: Painter) -> None:
        window = ui.surface.get_rect()
        # Only a border, since the paper covers the rest.
        pygame.draw.rect(ui.surface, ui.color(theme.NIGHT), window, ui.px(self.edge) + ui.px(_RADIUS))
        ui.panel(window.inflate(-2 * ui.px(self.edge), -2 * ui.px(self.edge)), theme.PAPER, _RADIUS)
        Panel(self.build(ui), None, pad=self.margins).draw(ui, window)

    def page(self, title: str, body: Widget, *footer: Widget | None, header: Widget | None = None) -> Widget:
        """A titled page. Put `body` in a Scroll unless it fits at every size."""
        top = Row(
            Flow(Text(title, theme.TITLE, bold=True), header, gap=14).grow(),
            Button(tr_in("previous screen", "Back"), self.back, key="Esc", small=True, id="back"),
            align="start",
        )
        return Column(top, body.grow(), Flow(*footer, gap=10) if any(footer) else None, gap=12)
