"""The classroom: four tabs over one kept state."""

from functools import partial

import pygame

from crewcart.core.translation import tr, tr_later
from scenes.classroom.class_results import ClassResultsPage
from scenes.classroom.investigate import InvestigatePage
from scenes.classroom.measurements import MeasurementsPage
from scenes.classroom.parts import Page
from scenes.classroom.teacher import TeacherPage
from scenes.kit import routes
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context, Shortcuts
from scenes.kit.tools import Tool
from ui.input.keys import key_name
from ui.painter import Painter
from ui.widgets.controls import Button, choice
from ui.widgets.layout import Column, Size, Widget
from ui.widgets.scroll import Scroll

_TABS = {
    "investigate": tr_later("Investigate"),
    "class": tr_later("Class results"),
    "measured": tr_later("Real data"),
    "teacher": tr_later("Teacher"),
}
_PICTURED_STEPS = ("run", "draw", "analyze", "conclude")


class _MessageRoom(Widget):
    """Every page is full, so it makes room for messages above its buttons instead of lying under them."""

    def __init__(self, scene: PaperScene) -> None:
        self.scene = scene

    def measure(self, ui: Painter, width: int) -> Size:
        return width, self.scene.context.toasts_height(ui, width)

    def draw(self, ui: Painter, rect: pygame.Rect) -> None:
        self.scene.message_area = rect.move(0, ui.px(6))


class ClassroomScene(PaperScene):
    silent = True
    help_topic = "classroom"
    messages_at_top = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.state = context.workspace.classroom
        self.route = routes.Classroom()
        self._space_used = False
        self.investigate = InvestigatePage(context, self.focus)
        self.class_results = ClassResultsPage(context)
        self.measurements = MeasurementsPage(context)
        self._pages: dict[str, Page] = dict(
            zip(_TABS, (self.investigate, self.class_results, self.measurements, TeacherPage(context)), strict=True)
        )

    @property
    def animating(self) -> bool:
        return self.investigate.trials.playing or self.investigate.drawing.animating

    @property
    def showing(self) -> object:
        return self.state.tab, self.state.step, self.state.current

    def update(self, seconds: float) -> None:
        self.investigate.trials.update(seconds)
        self.investigate.drawing.update(seconds)

    def on_covered(self) -> None:
        self.investigate.trials.finish()

    def show_tab(self, tab: str) -> None:
        self.investigate.trials.finish()
        self._pages[self.state.tab].on_left()
        self.state.tab = tab
        self.context.announce(tr(_TABS[tab]))

    def shortcuts(self) -> Shortcuts:
        tools = self._pages[self.state.tab].tools()
        typing = bool(self.focus.memory.get("drafts"))  # the space in "1.5 m/s²" must not turn the page
        keys = {t.key: partial(self._use, t.key) for t in tools if not (typing and t.key == pygame.K_SPACE)}
        return {**(self.investigate.shortcuts() if self.state.tab == "investigate" else {}), **keys}

    def handle(self, event: pygame.Event) -> bool:
        """The Space that turns the page also arrives as text, which the next page's field must not get."""
        if event.type not in (pygame.KEYDOWN, pygame.TEXTINPUT):
            return False
        used, self._space_used = self._space_used, False
        return used and event.type == pygame.TEXTINPUT and event.text == " "

    def _use(self, key: int) -> None:
        """Looked up again, since a field that was being typed in has only now taken effect."""
        self._space_used = key == pygame.K_SPACE
        for tool in self._pages[self.state.tab].tools():
            if tool.key == key and tool.act is not None:
                tool.act()

    def build(self, ui: Painter) -> Widget:
        page = self._pages[self.state.tab]
        small = ui.style.text_scale > 1.3
        tools = [*page.tools()]
        if self.state.tab == "class" or (self.state.tab == "investigate" and self.state.step in _PICTURED_STEPS):
            tools.append(Tool(tr("Picture"), pygame.K_F12, self.context.save_picture))
        tools.append(Tool(tr("Help"), pygame.K_F1, self.context.open_help))
        buttons = [
            Button(
                tool.label,
                tool.act,
                key="" if small and index else key_name(tool.key),  # a second row would take the page's room
                primary=not index,
                small=small,
                id=f"tool:{key_name(tool.key)}",
            )
            for index, tool in enumerate(tools)
        ]
        tabs = choice("tab", _TABS, self.state.tab, self.show_tab, small=small, name=tr("Classroom pages"))
        body = Column(Scroll(f"{self.state.tab}:{self.state.step}", page.build()).grow(), _MessageRoom(self), gap=0)
        return self.page(tr("Classroom"), body, *buttons, header=tabs)
