"""The help screen: the level being played, and a page each on keys, the bench and files."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from crewcart import catalog
from crewcart.core.translation import localized, sentences, tr, tr_later, tr_later_in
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
from ui.widgets.spoken import Said

_TITLES = {
    "level": tr_later("How to play"),
    "freight": tr_later("Freight"),
    "keys": tr_later_in("keyboard", "Keys"),
    "bench": tr_later("Bench"),
    "classroom": tr_later("Classroom"),
    "files": tr_later("Files"),
}
_FIRST_PAGE = "level"
_KEYS = {
    "Space": tr_later("Run or pause"),
    "Enter": tr_later("Inspect the forces"),
    "Tab": tr_later("Open the bench"),
    "R": tr_later("With a screen reader: read the present state"),
    "Bksp": tr_later("Retry from the last checkpoint"),
    "Esc": tr_later("Pause menu, or go back"),
    "F1": tr_later("Help"),
    "F2": tr_later("Export the log as CSV"),
    "F3": tr_later("Settings and sliders"),
    "F4 F7": tr_later("The level's own buttons"),
    "F5": tr_later("Save a checkpoint"),
    "F6": tr_later("Full, half or quarter speed"),
    "F8": tr_later("Undo the retry"),
    "F9": tr_later("A hint"),
    "F10": tr_later("Before the start: pause, or explore"),
    "F11": tr_later("Full screen (or Alt+Enter)"),
    "F12": tr_later("Save a picture"),
}
_BENCH: dict[str, str] = {
    tr_later("Inspect"): tr_later(
        "Enter freezes play and draws every force to scale. The dashed arrow is their sum, not one more force."
    ),
    tr_later_in("tab", "Draw"): tr_later(
        "Draw the forces yourself, on any moment of a cart, Freight or off-road. Drag arrows out from the body, or "
        "press A to add one. Check names a mistake and asks a question, and a ghost runs under your forces."
    ),
    tr_later("Predict"): tr_later(
        "Type where things will be in 2 s, then play on. Your numbers come back beside the measured ones."
    ),
    tr_later("Graphs and log"): tr_later(
        "The log takes 20 samples a second. Acceleration is measured from the change of velocity. "
        "A sample is flagged when a force changed, or something was hit, inside it."
    ),
    tr_later("Without sight"): tr_later(
        "On a graph, T opens its table and P plays it as sound. A screen reader reads a graph's shape and key values, "
        "and a force diagram as a list."
    ),
    tr_later("Timeline"): tr_later(
        "Drag it, or use the arrows on it, to look back. Looking changes nothing; Retry from here does."
    ),
    tr_later("Matched force"): tr_later(
        "On the cart's bench and on the title screen. It gives the same force to a light and a heavy "
        "cart, and lays the two runs side by side."
    ),
    tr_later("Model"): tr_later("The equations, what they leave out, and self-checks against exact answers."),
}
_FREIGHT: dict[str, str] = {
    tr_later("The job"): tr_later(
        "Bring the load to the dock. Nothing is tied down: a crate slides, a wardrobe tips, a barrel rolls, a "
        "lantern swings, cake and china break, and a goat walks about. Their faces worry before they go."
    ),
    tr_later("The crew"): tr_later(
        "Grip does what the place suggests. Two can take the handles. The others carry, throw, catch, ride, "
        "brace and work the route. Gold arrows point at the open jobs, and bots take those that you leave."
    ),
    tr_later("Stars"): tr_later(
        "40% of the value earns one and 70% two. The third takes everything, time left on the clock, and no help "
        "from the yardman, who opens a barrier if you wait long enough."
    ),
    tr_later("Night shift"): tr_later(
        "Five new routes in a row, with one total. Give a friend the shift's code, and they get the same "
        "five. A shift that you leave can be taken up again."
    ),
}
_CLASSROOM: dict[str, str] = {
    tr_later("Investigate"): tr_later(
        "Type the class code and your group number. Plan, commit a prediction, then run. Space takes the "
        "next step. No trial erases another, and Export results saves every one in a single file."
    ),
    tr_later("Going on later"): tr_later(
        "The same code and number bring your work back. On another computer, choose Open results file. "
        "Remove our work clears it from a shared one."
    ),
    tr_later("Reading a graph"): tr_later(
        "Drag across a motion graph for its slope, mean and area. With the keyboard, focus the graph, "
        "press Enter, then use the arrows. The slope of a velocity graph is the acceleration. With answers hidden, "
        "you get the change in velocity instead."
    ),
    tr_later("Class results"): tr_later(
        "Drop the groups' results files on the window, or choose Add results files. A trial that was "
        "exported twice counts once, in its newest version. Marks gives a gradebook and pages to hand back, and asks "
        "for the teacher code."
    ),
    tr_later("Real data"): tr_later(
        "Open a table from Vernier, PASCO, Tracker or phyphox. Type the real cart's mass, then adjust force "
        "and friction until the model passes through the points."
    ),
    tr_later("Teacher"): tr_later(
        "Choose one of five lessons. The class code goes on the board, and gives each group its own values. "
        "Keys and marks need the private teacher code. It is printed on the answer keys, and saved nowhere else."
    ),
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
        tabs = choice("topic", _TITLES, self.topic, self._turn_to, name=tr("Help topic"))
        show_me = self.topic == _FIRST_PAGE and (self._session is None or self._session.has_worked_plan)
        return self.page(
            tr("Help"),
            Scroll(self.topic, self.pages[self.topic]()),
            Button(tr("Show me"), self._show_me, primary=True, id="show me") if show_me else None,
            caption(tr("Plays the worked plan with ordinary commands.") if show_me else f"Crewcart {VERSION}"),
            header=tabs,
        )

    def _show_me(self) -> None:
        session = self._session or self.context.workspace.session(catalog.setup_of(self.level))
        self.context.back()
        self.context.back_to(routes.Play(session))
        session.show_worked_plan()

    def _playing(self) -> Widget:
        level = self.level
        how = _paragraphs(tr(level.title), [tr("Goal: {goal}", goal=tr(level.goal)), *view_class(level).help_text])
        return Grid(how, _paragraphs(tr("Hints"), map(tr, level.hints)) if level.hints else None, narrowest=420, most=2)

    def _keys(self) -> Widget:
        keyboard = self.context.keyboard
        sets = []
        for number, color in theme.SEAT_COLORS.items():
            spare = " ".join(map(localized, keyboard.spare_labels()))
            note = tr("Numpad, or {keys}", keys=spare) if keyboard.on_numpad(number) else ""
            note = tr("Alone, the arrows too") if number == 1 else note
            keys = key_cluster(keyboard.bound_labels(number), (), color)
            sets.append(Panel(Column(player_name(number), keys, caption(note), gap=4, align="center"), pad=8))
        shared = [Said(Row(Sized(Aligned(KeyCap(key), "end"), 86), Text(does).grow())) for key, does in _KEYS.items()]
        return Column(
            Grid(*sets, narrowest=220, most=4),
            Grid(*shared, narrowest=320, gap=5),
            Text(tr("No function key is needed: the pause menu has a button for each.")),
            Text(
                tr("In menus and on the bench, Tab and the arrows move the focus, Enter activates and Esc goes back.")
            ),
            Text(tr("Gamepad: stick or cross to move, A grip, X up, B down, Y run or pause, Back retry, Start menu.")),
            Text(tr("With a screen reader, Ctrl+R reads the text of a menu or a page.")),
            Text(tr("Under way, the pads shrink to badges. Pause, click or touch to bring them back.")),
            gap=10,
        )

    def _files(self) -> Widget:
        return _topics(
            {
                tr("Exports"): sentences(
                    exports_note(self.context),
                    tr(
                        "A file is never overwritten. "
                        "If your spreadsheet expects decimal commas, choose the European dialect in Preferences."
                    ),
                ),
                tr("Recordings"): tr(
                    "The bench saves a run as a recording. Open it under Runs, or drop it on the window."
                ),
                tr("Levels and tables"): tr(
                    "Drop a level file to play it, a motion table to measure it, "
                    "or several groups' results to join them."
                ),
                tr("What is kept"): tr(
                    "Your work is saved on this computer as you go: the newest 50 attempts and every best, "
                    "medals, ride studies, matched-force rounds and each group's classroom work. Attempts and studies "
                    "are under Runs. A group types its class code and number to get its work back."
                ),
                tr("Forgetting"): tr(
                    "Preferences can forget everything on this computer. That leaves your exports alone."
                ),
            }
        )


def _paragraphs(title: str, lines: Iterable[str]) -> Widget:
    return Panel(Column(heading(title), *map(Text, lines)))


def _topics(topics: Mapping[str, str]) -> Widget:
    return Column(Grid(*(_paragraphs(title, [text]) for title, text in topics.items()), narrowest=420, most=2))
