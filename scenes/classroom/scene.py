"""The classroom: four tabs over one kept state."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from crewcart.core.errors import InputError
from crewcart.lesson.results import is_results_file
from scenes.classroom.class_results import ClassResultsPage
from scenes.classroom.investigate import InvestigatePage
from scenes.classroom.measurements import MeasurementsPage
from scenes.classroom.parts import Page
from scenes.classroom.teacher import TeacherPage
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Shortcuts
from scenes.state.classroom import Classroom
from ui.input.keys import key_name
from ui.painter import Painter
from ui.widgets.controls import Button, choice
from ui.widgets.layout import Widget
from ui.widgets.scroll import Scroll

if TYPE_CHECKING:
    from scenes.shell.app import App

_TABS = {"investigate": "Investigate", "class": "Class results", "measured": "Real data", "teacher": "Teacher"}


class ClassroomScene(PaperScene):
    silent = True
    help_topic = "Classroom"
    messages_at_top = True  # every page has numbers or an axis along its bottom

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.state = app.keep(Classroom)
        self._space_used = False
        self.investigate = InvestigatePage(app, self.focus)
        self.class_results = ClassResultsPage(app)
        self.measurements = MeasurementsPage(app)
        self._pages: dict[str, Page] = dict(
            zip(_TABS, (self.investigate, self.class_results, self.measurements, TeacherPage(app)), strict=True)
        )

    @property
    def animating(self) -> bool:
        return self.investigate.trials.playing

    @property
    def showing(self) -> object:
        return self.state.tab, self.state.step, self.state.current

    def update(self, seconds: float) -> None:
        self.investigate.trials.update(seconds)

    def on_covered(self) -> None:
        self.investigate.trials.finish()

    def show_tab(self, tab: str) -> None:
        self.investigate.trials.finish()
        self.state.tab = tab

    def shortcuts(self) -> Shortcuts:
        tools = self._pages[self.state.tab].tools()
        typing = bool(self.focus.memory.get("drafts"))  # the space in "1.5 m/s²" must not turn the page
        return {t.key: partial(self._use, t.key) for t in tools if not (typing and t.key == pygame.K_SPACE)}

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

    def paint(self, ui: Painter) -> None:
        super().paint(ui)
        left, right = ui.px(self.margins[0]), ui.controls["Back"].rect.left - ui.px(8)
        self.message_area = pygame.Rect(left, ui.px(self.edge + 6), right - left, ui.surface.height)

    def build(self, ui: Painter) -> Widget:
        page = self._pages[self.state.tab]
        small = ui.style.text_scale > 1.3
        buttons = [
            Button(
                tool.label,
                tool.act,
                key=key_name(tool.key),
                primary=not index,
                small=small,
                id=f"tool:{key_name(tool.key)}",
            )
            for index, tool in enumerate(page.tools())
        ]
        buttons.append(Button("Help", self.app.open_help, key="F1", small=small))
        tabs = choice("tab", _TABS, self.state.tab, self.show_tab, small=small)
        body = Scroll(f"{self.state.tab}:{self.state.step}", page.build())
        return self.page("Classroom", body, *buttons, header=tabs)


def open_tables(app: "App", paths: Sequence[Path]) -> None:
    """Results files join the class graph, and a motion table opens beside the model."""
    scene = next((scene for scene in app.scenes if isinstance(scene, ClassroomScene)), None)
    # One file that cannot be read is refused on the spot. Among several, it is listed and stops no other.
    alone = len(paths) == 1 and not paths[0].is_dir()
    motions = not is_results_file(paths[0]) if alone else all(map(_is_motion, paths))
    if scene is None:
        app.push(scene := ClassroomScene(app))
    elif scene is not app.scene:
        app.show(app.scenes[: app.scenes.index(scene) + 1])
    if motions:
        scene.show_tab("measured")
        scene.measurements.open(paths)
    else:
        scene.show_tab("class")
        scene.class_results.open(paths)


def _is_motion(path: Path) -> bool:
    try:
        return not is_results_file(path)
    except InputError:
        return False
