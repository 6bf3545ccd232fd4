"""The help screen: the level being played, and a page each on keys, the bench and files."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from crewcart import catalog
from crewcart.core.version import VERSION
from scenes.kit import routes
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context, exports_note
from scenes.menus.key_cluster import key_cluster, player_name
from scenes.views import view_class
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, KeyCap, Text, caption, choice, heading
from ui.widgets.layout import Aligned, Column, Grid, Panel, Row, Sized, Widget
from ui.widgets.scroll import Scroll

_TITLES = {
    "level": "How to play",
    "freight": "Freight",
    "keys": "Keys",
    "bench": "Bench",
    "classroom": "Classroom",
    "files": "Files",
}
_FIRST_PAGE = "level"
_KEYS = {
    "Space": "Run or pause",
    "Enter": "Inspect the forces",
    "Tab": "Open the bench",
    "Bksp": "Retry from the last checkpoint",
    "Esc": "Pause menu, or go back",
    "F1": "Help",
    "F2": "Export the log as CSV",
    "F3": "Settings and sliders",
    "F4 F7": "The level's own buttons",
    "F5": "Save a checkpoint",
    "F6": "Full, half or quarter speed",
    "F8": "Undo the retry",
    "F9": "A hint",
    "F10": "Before the start: pause, or explore",
    "F11": "Full screen (or Alt+Enter)",
    "F12": "Save a picture",
}
_BENCH = {
    "Inspect": "Enter freezes play and draws every force to scale. The dashed arrow is their sum, not one more force.",
    "Draw": "Draw the forces yourself, on any moment of a cart, Freight or off-road. Drag arrows out from the body, or "
    "press A to add one. Check names a mistake and asks a question, and a ghost runs under your forces.",
    "Predict": "Type where things will be in 2 s, then play on. Your numbers come back beside the measured ones.",
    "Graphs and log": "The log takes 20 samples a second. Acceleration is measured from the change of velocity. "
    "A sample is flagged when a force changed, or something was hit, inside it.",
    "Timeline": "Drag it, or use the arrows on it, to look back. Looking changes nothing; Retry from here does.",
    "Matched force": "On the cart's bench and on the title screen. It gives the same force to a light and a heavy "
    "cart, and lays the two runs side by side.",
    "Model": "The equations, what they leave out, and self-checks against exact answers.",
}
_FREIGHT = {
    "The job": "Bring the load to the dock. Nothing is tied down: a crate slides, a wardrobe tips, a barrel rolls, a "
    "lantern swings, cake and china break, and a goat walks about. Their faces worry before they go.",
    "The crew": "Grip does what the place suggests. Two can take the handles. The others carry, throw, catch, ride, "
    "brace and work the route. Gold arrows point at the open jobs, and bots take those that you leave.",
    "Stars": "40% of the value earns one and 70% two. The third takes everything, time left on the clock, and no help "
    "from the yardman, who opens a barrier if you wait long enough.",
    "Night shift": "Five new routes in a row, with one total. Give a friend the shift's code, and they get the same "
    "five. A shift that you leave can be taken up again.",
}
_CLASSROOM = {
    "Investigate": "Type the class code and your group number. Plan, commit a prediction, then run. Space takes the "
    "next step. No trial erases another, and Export results saves every one in a single file.",
    "Going on later": "The same code and number bring your work back. On another computer, choose Open results file. "
    "Remove our work clears it from a shared one.",
    "Reading a graph": "Drag across a motion graph for its slope, mean and area. With the keyboard, focus the graph, "
    "press Enter, then use the arrows. The slope of a velocity graph is the acceleration. With answers hidden, "
    "you get the change in velocity instead.",
    "Class results": "Drop the groups' results files on the window, or choose Add results files. A trial that was "
    "exported twice counts once, in its newest version. Marks gives a gradebook and pages to hand back, and asks "
    "for the teacher code.",
    "Real data": "Open a table from Vernier, PASCO, Tracker or phyphox. Type the real cart's mass, then adjust force "
    "and friction until the model passes through the points.",
    "Teacher": "Choose one of five lessons. The class code goes on the board, and gives each group its own values. "
    "Keys and marks need the private teacher code. It is printed on the answer keys, and saved nowhere else.",
}


class HelpScene(PaperScene):
    def __init__(self, context: Context, topic: str) -> None:
        super().__init__(context)
        self.route = routes.Help()
        self._session = context.session
        self.level = self._session.setup.level if self._session else next(iter(catalog.levels().values()))
        self.pages: dict[str, Callable[[], Widget]] = {
            _FIRST_PAGE: self._playing,
            "freight": partial(_topics, _FREIGHT),
            "keys": self._keys,
            "bench": partial(_topics, _BENCH),
            "classroom": partial(_topics, _CLASSROOM),
            "files": self._files,
        }
        self.topic = topic if topic in self.pages else _FIRST_PAGE
        self.focus.id = f"topic:{self.topic}"

    def _turn_to(self, topic: str) -> None:
        self.topic = topic

    def build(self, ui: Painter) -> Widget:
        tabs = choice("topic", _TITLES, self.topic, self._turn_to)
        show_me = self.topic == _FIRST_PAGE and (self._session is None or self._session.has_worked_plan)
        return self.page(
            "Help",
            Scroll(self.topic, self.pages[self.topic]()),
            Button("Show me", self._show_me, primary=True, id="show me") if show_me else None,
            caption("Plays the worked plan with ordinary commands." if show_me else f"Crewcart {VERSION}"),
            header=tabs,
        )

    def _show_me(self) -> None:
        session = self._session or self.context.workspace.session(catalog.setup_of(self.level))
        self.context.back()
        self.context.back_to(routes.Play(session))
        session.show_worked_plan()

    def _playing(self) -> Widget:
        level = self.level
        how = _paragraphs(level.title, [f"Goal: {level.goal}", *view_class(level).help_text])
        return Grid(how, _paragraphs("Hints", level.hints) if level.hints else None, narrowest=420, most=2)

    def _keys(self) -> Widget:
        keyboard = self.context.keyboard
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
            Text("No function key is needed: the pause menu has a button for each."),
            Text("In menus and on the bench, Tab and the arrows move the focus, Enter activates and Esc goes back."),
            Text("Gamepad: stick or cross to move, A grip, X up, B down, Y run or pause, Back retry, Start menu."),
            Text("Under way, the pads shrink to badges. Pause, click or touch to bring them back."),
            gap=10,
        )

    def _files(self) -> Widget:
        return _topics(
            {
                "Exports": f"{exports_note(self.context)} A file is never overwritten. "
                "If your spreadsheet expects decimal commas, choose the European dialect in Preferences.",
                "Recordings": "The bench saves a run as a recording. Open it under Runs, or drop it on the window.",
                "Levels and tables": "Drop a level file to play it, a motion table to measure it, "
                "or several groups' results to join them.",
                "What is kept": "Your work is saved on this computer as you go: the newest 50 attempts and every best, "
                "medals, ride studies, matched-force rounds and each group's classroom work. Attempts and studies are "
                "under Runs. A group types its class code and number to get its work back.",
                "Forgetting": "Preferences can forget everything on this computer. That leaves your exports alone.",
            }
        )


def _paragraphs(title: str, lines: Iterable[str]) -> Widget:
    return Panel(Column(heading(title), *map(Text, lines)))


def _topics(topics: Mapping[str, str]) -> Widget:
    return Column(Grid(*(_paragraphs(title, [text]) for title, text in topics.items()), narrowest=420, most=2))
