"""What the play scene, the menus and the bench ask of a simulation's pictures. A view only reads the run."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from pygame import Rect

from crewcart.core.commands import KEYS
from crewcart.core.forces import FreeBody
from crewcart.core.simulation import Event, Setup, Simulation
from crewcart.core.translation import sentences, tr, tr_later
from scenes.kit.scene import Context, Scene
from scenes.state.session import Session
from scenes.views.events import event_name
from scenes.views.hints import ShownHint
from ui.input.keys import ACTION_NAMES
from ui.painter import Painter
from ui.widgets.layout import Widget

Sim = TypeVar("Sim", bound=Simulation[Any])
_SHARES_TITLE = tr_later("Each player's share")
_FAST = 20.0  # m/s


@dataclass(frozen=True)
class Frame(Generic[Sim]):
    stage: Rect  # for the camera: clear of every card, pad and panel, and the same whether they show or not
    free: Rect  # for the view's own cards and labels: what nothing covers in this frame
    clear_view: bool  # players are under way by keyboard or gamepad: show only what they need to play
    hints: Mapping[int, Sequence[ShownHint]]  # by seat, to be drawn beside the characters with `hint_bubble`
    blend: float  # from the pose kept by `before_step` (0) to the present one (1)
    seconds: float  # real time since the last frame, for the camera
    played: float  # play time since the last frame: 0 while paused, less at half speed
    since_end: float  # real time since the outcome, or 0
    ghost: Sim | None  # the best attempt, at the same time on the clock


class PadKey(NamedTuple):
    label: str  # what the key does right now, in a word or two; blank for nothing
    active: bool = False


class Pad(NamedTuple):
    status: str
    keys: Mapping[str, PadKey]  # by the names in KEYS


class Badge(NamedTuple):
    """What a player needs of their pad while under way."""

    value: str
    note: str = ""


class Hint(NamedTuple):
    """Something that a key does just here. It shows for a few seconds, and no more once the player has tried it."""

    id: str
    key: str  # one of KEYS
    label: str
    lasting: bool = False  # it shows whenever it is on offer


class Action(NamedTuple):
    """An entry of the view's own in the pause menu. The first two get F4 and F7."""

    label: str
    act: Callable[[], object]
    on: bool = False


class News(NamedTuple):
    """Something that is true now. A screen reader says it when its topic appears, and whenever its `state` changes."""

    topic: str
    state: Hashable  # coarse, and never wording: "open", or the whole seconds left
    text: str  # one or two short sentences
    urgent: bool = False  # the player must act on it at once, so it interrupts


class Motion(NamedTuple):
    """What sound tells of the motion."""

    velocity: float
    fast: float  # the speed that gets the highest pitch, in the same unit
    brake_in: float | None = None  # seconds until the braking point: 0 once it is reached, None if there is none
    on_dock: bool = False  # inside the place where it must stop


class Medal(NamedTuple):
    name: str
    rank: int  # 3 gold, 2 silver, 1 bronze, 0 none
    value: str
    next_step: str = ""  # what the next rank takes


class Share(NamedTuple):
    seat: int
    share: float  # 0 to 1
    text: str


@dataclass(frozen=True)
class Result:
    title: str
    won: bool
    sentence: str = ""
    medals: Sequence[Medal] = ()
    shares: Sequence[Share] = ()
    graphed: str = ""  # a channel to graph, with the decisive tick marked
    decisive_tick: int | None = None
    score: float | None = None  # lower is better; a won run with the lowest becomes the ghost
    also_graphed: Sequence[str] = ()  # more channels in the same unit
    standing: str = ""  # the score over several rounds
    shares_title: str = _SHARES_TITLE
    bench_tab: str = "forces"  # the one that the card opens
    sets_record: bool = True  # whether a win can become the best time and the ghost


class Exits(Protocol):
    """The ways out of play, for a view that shows its own ending."""

    def open_bench(self, tab: str, tick: int | None = None) -> None: ...

    def export_csv(self) -> None: ...

    def leave(self) -> None: ...


class ViewTab(NamedTuple):
    """A bench tab. `build` gets the simulation at the timeline's tick."""

    key: str
    title: str
    build: Callable[[Any], Widget]


class View(ABC, Generic[Sim]):
    """One is made for each play scene. The class methods serve screens that have no play scene."""

    result_delay: ClassVar[float] = 1.2  # seconds that the ending is shown before the result covers it
    shows_ghost: ClassVar[bool] = False
    panel_title: ClassVar[str] = tr_later("Settings")
    extra_tabs: ClassVar[tuple[str, ...]] = ()  # other screens' tabs that its bench gets, by key
    help_text: ClassVar[tuple[str, ...]] = ()  # how to play, a short paragraph each

    def __init__(self, context: Context, session: Session) -> None:
        self.context = context
        self.session = session
        self.panel_open = False  # the settings panel is beside the stage

    @property
    def sim(self) -> Sim:
        sim: Any = self.session.sim
        return sim  # type: ignore[no-any-return]

    @abstractmethod
    def draw(self, ui: Painter, frame: Frame[Sim]) -> None:
        """Paint the whole window, keeping what matters inside `frame.stage`. Sounds may be played from here."""

    def reset(self) -> None:
        """The session has a new run: called before the first frame, and after each retry."""

    def on_new_best(self) -> None:
        """The best attempt with these settings, which was saved on an earlier day, can now be raced."""

    def before_step(self) -> None:
        """Keep the pose to blend from."""

    def on_event(self, event: Event) -> None:
        """Something has just happened: for sounds and particles."""

    @property
    def needs_redraw(self) -> bool:
        """Whether frames must go on being drawn although the run is paused or over."""
        return False

    @property
    def glanced(self) -> Sequence[str]:
        """The readouts that stay beside the clock while players are under way."""
        return ()

    def scoreboard(self) -> Widget | None:
        """Shown under way in place of the clock and those readouts."""
        return None

    def overlay(self) -> Widget | None:
        """Widgets laid over the stage."""
        return None

    def panel(self, settings: Widget) -> Widget:
        """The side panel's content. `settings` has a control for each declared setting."""
        return settings

    def actions(self) -> Sequence[Action]:
        return ()

    def pad(self, seat: int) -> Pad:
        return Pad("", {key: PadKey(ACTION_NAMES[key]) for key in KEYS})

    def badge(self, seat: int) -> Badge:
        return Badge(self.pad(seat).status)

    def hints(self, seat: int) -> Sequence[Hint]:
        """The most useful first."""
        return ()

    def dashboard(self, seat: int) -> Widget | None:
        """Shown above that player's pad, and under way in place of their badge."""
        return None

    def readings(self) -> Mapping[str, float]:
        """The present value of at least each readout."""
        return self.sim.values()

    def describe(self) -> str:
        """The present state in words, for those who cannot make out the picture."""
        values = self.readings()
        shown = [channel for channel in self.sim.channels if channel.key in self.sim.readouts]
        # Translators: a reading, as in "Velocity +2.00 m/s."
        return sentences(*(tr("{name} {value}.", name=each.label, value=each.show(values[each.key])) for each in shown))

    def news(self) -> Iterable[News]:
        """What is worth hearing now, the most useful first. Asked in every frame, but only while a reader listens."""
        return ()

    def tell(self, event: Event) -> str:
        """A short sentence for a screen reader about what has just happened, or nothing. The result is told anyway."""
        return ""

    def motion(self) -> Motion | None:
        """Asked in every frame, but only while sound carries the motion. By default, the first readout in m/s."""
        keys = (each.key for each in self.sim.channels if each.key in self.sim.readouts and each.unit == "m/s")
        key = next(keys, None)
        return None if key is None else Motion(self.readings()[key], _FAST)

    def result(self) -> Result | None:
        """Asked once, when the run has ended. None shows no result card."""
        return Result(event_name(self.sim.outcome), won=False)

    def finale(self, exits: Exits) -> Scene | None:
        """A screen of its own, in place of the result card."""
        return None

    @classmethod
    def has_lobby(cls, setup: Setup) -> bool:
        """Whether the menus gather a crew first, or open the level at once."""
        return "crew" in setup.settings

    @classmethod
    @abstractmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Sim) -> None:
        """The level's picture in the menus, without text. It is drawn once and cached."""

    @classmethod
    def lobby_title(cls, setup: Setup) -> str:
        return tr(setup.level.title)

    @classmethod
    def portrait(cls, ui: Painter, rect: Rect, seat: int) -> None:
        """That player's figure or vehicle, for the lobby."""

    @classmethod
    def draw_body(cls, ui: Painter, sim: Sim, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        """The body's pale picture in the force diagram: its center of mass at `center`, `scale` pixels a meter."""

    @classmethod
    def draw_close_up(cls, ui: Painter, sim: Sim, rect: Rect, origin: tuple[float, float], scale: float) -> None:
        """The moving parts on a strip of their scenery, filling `rect`, without text. World (0, 0) is at `origin`."""

    @classmethod
    def surroundings(cls, sim: Sim, body: FreeBody) -> Callable[[Painter, Rect], object] | None:
        """Paints the body among whatever is near it, with no force or number, for a pupil who draws its forces."""
        return None

    @classmethod
    def describe_surroundings(cls, sim: Sim, body: FreeBody) -> str:
        """That picture in words, likewise with no force or number."""
        return ""

    @classmethod
    def tabs(cls, context: Context, session: Session) -> Sequence[ViewTab]:
        """Its own tabs on the bench."""
        return ()
