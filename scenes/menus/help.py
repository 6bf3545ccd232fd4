"""The help screen: the level being played, and a page each on keys, the bench and files."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from crewcart import catalog
from crewcart.core.version import VERSION
from scenes.classroom.help import TOPICS as CLASSROOM_TOPICS
from scenes.kit.paper import PaperScene
from scenes.menus.key_cluster import key_cluster, player_name
from scenes.play.scene import PlayScene, play_level
from scenes.views import view_class
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, KeyCap, Text, caption, choice, heading
from ui.widgets.layout import Aligned, Column, Grid, Panel, Row, Sized, Widget
from ui.widgets.scroll import Scroll

if TYPE_CHECKING:
    from scenes.shell.app import App

_FIRST_PAGE = "How to play"
_KEYS = {
    "Space": "Run or pause",
    "Enter": "Inspect the forces",
    "Tab": "Open the bench",
    "Bksp": "Retry from the last checkpoint",
    "Esc": "Menu, or go back",
    "F1": "Help",
    "F2": "Export the log as CSV",
    "F3": "Settings and sliders",
    "F4 F7": "The level's own buttons",
    "F5": "Save a checkpoint",
    "F6": "Full, half or quarter speed",
    "F8": "Undo the retry",
    "F9": "A hint",
    "F10": "Before the start: pause, or explore",
    "F11": "Full screen",
    "F12": "Save a picture",
}
_BENCH = {
    "Inspect": "Enter freezes play and draws every force to scale. The dashed arrow is their sum, not one more force.",
    "Predict": "Type where things will be in 2 s, then play on. Your numbers come back beside the measured ones.",
    "Graphs and log": "The log takes 20 samples a second. Acceleration is measured from the change of velocity. "
    "A sample is flagged when a force changed, or something was hit, inside it.",
    "Timeline": "Drag it, or use the arrows on it, to look back. Looking changes nothing; Retry from here does.",
    "Matched force": "On the cart's bench and on the title screen. It gives the same force to a light and a heavy "
    "cart, and lays the two runs side by side.",
    "Model": "The equations, what they leave out, and self-checks against exact answers.",
}


class HelpScene(PaperScene):
    def __init__(self, app: "App", topic: str) -> None:
        super().__init__(app)
        self.play = next((scene for scene in reversed(app.scenes) if isinstance(scene, PlayScene)), None)
        self.level = self.play.session.setup.level if self.play else next(iter(catalog.levels().values()))
        self.pages: dict[str, Callable[[], Widget]] = {
            _FIRST_PAGE: self._playing,
            "Keys": self._keys,
            "Bench": partial(_topics, _BENCH),
            "Classroom": partial(_topics, CLASSROOM_TOPICS),
            "Files": self._files,
        }
        self.topic = topic if topic in self.pages else _FIRST_PAGE
        self.focus.id = f"topic:{self.topic}"

    def _turn_to(self, topic: str) -> None:
        self.topic = topic

    def build(self, ui: Painter) -> Widget:
        tabs = choice("topic", {name: name for name in self.pages}, self.topic, self._turn_to)
        show_me = self.topic == _FIRST_PAGE and (self.play is None or self.play.can_show_me)
        return self.page(
            "Help",
            Scroll(self.topic, self.pages[self.topic]()),
            Button("Show me", self._show_me, primary=True) if show_me else None,
            caption("Plays the worked plan with ordinary commands." if show_me else f"Crewcart {VERSION}"),
            header=tabs,
        )

    def _show_me(self) -> None:
        if self.play is None:
            self.play = play_level(self.app, catalog.setup_of(self.level))
            self.app.replace(self.play)
        self.play.show_me()

    def _playing(self) -> Widget:
        level = self.level
        how = _paragraphs(level.title, [f"Goal: {level.goal}", *view_class(level).help_text])
        return Grid(how, _paragraphs("Hints", level.hints) if level.hints else None, narrowest=420, most=2)

    def _keys(self) -> Widget:
        keyboard = self.app.keyboard
        sets = []
        for number, color in theme.SEAT_COLORS.items():
            note = f"Numpad, or {' '.join(keyboard.spare_labels())}" if keyboard.on_numpad(number) else ""
            note = "Alone, the arrows too" if number == 1 else note
            keys = key_cluster(keyboard.bound_labels(number), (), color)
            sets.append(Panel(Column(player_name(number), keys, caption(note), gap=4, align="center"), pad=8))
        shared = [Row(Sized(Aligned(KeyCap(key), "end"), 62), Text(does).grow()) for key, does in _KEYS.items()]
        return Column(
            Grid(*sets, narrowest=220, most=4),
            Grid(*shared, narrowest=320, gap=5),
            Text("In menus and on the bench, Tab and the arrows move the focus, Enter activates and Esc goes back."),
            Text("Gamepad: stick or cross to move, A grip, X up, B down, Y run or pause, Back retry, Start menu."),
            gap=10,
        )

    def _files(self) -> Widget:
        return _topics(
            {
                "Exports": f"They go to {self.app.saver.folder}. A file is never overwritten. "
                "If your spreadsheet expects decimal commas, choose the European dialect in Preferences.",
                "Recordings": "The bench saves a run as a recording. Open it under Runs, or drop it on the window.",
                "Levels and tables": "Drop a level file to play it, a motion table to measure it, "
                "or several groups' results to join them.",
                "What is kept": "Only preferences last between starts. Every run, retried or not, stays under Runs "
                "until you quit, and quitting offers to export it.",
            }
        )


def _paragraphs(title: str, lines: Iterable[str]) -> Widget:
    return Panel(Column(heading(title), *map(Text, lines)))


def _topics(topics: Mapping[str, str]) -> Widget:
    return Column(Grid(*(_paragraphs(title, [text]) for title, text in topics.items()), narrowest=420, most=2))
