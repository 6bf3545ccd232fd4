"""A screen that is one sheet of paper, of which only the parts that may have changed are painted again."""

from scenes.scene import Scene
from ui import theme
from ui.layout import Panel, Widget
from ui.painter import Painter
from ui.standing import Backdrop, draw_over, picture_of


class PaperScene(Scene):
    """What `build` returns goes on the paper."""

    edge = 14
    margins = (34, 28)  # from the window's sides
    _was_tidy = False

    @property
    def tidy(self) -> bool:
        """Whether all that it draws is a standing picture or soils its place, so that the bare paper can stay too."""
        return False

    @property
    def flat(self) -> bool:
        """Whether nothing is painted under its cards and opaque memos, so that they can stay on screen."""
        return True

    def paint(self, ui: Painter) -> None:
        window = ui.surface.get_rect()
        sheet = window.inflate(-2 * ui.px(self.edge), -2 * ui.px(self.edge))
        backdrop = picture_of(Backdrop(ui.color(theme.NIGHT), tuple(sheet), 18), window.size, ui.style)
        changing = window.inflate(*(-2 * ui.px(margin) for margin in self.margins))
        changing.height = window.height  # a crowded page runs over at the bottom
        content = Panel(self.build(ui), None, pad=self.margins)
        draw_over(
            ui, backdrop, content, [] if self._was_tidy else [changing], self.app.overdrawn if self.flat else None
        )
        self._was_tidy = self.tidy and ui.style.text_scale == 1 and not ui.style.high_contrast

    def page(self, title: str, body: Widget, *footer: Widget | None, header: Widget | None = None) -> Widget:
        return self.page_content(title, body, *footer, header=header)
