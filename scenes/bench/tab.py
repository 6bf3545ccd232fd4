"""The run on the bench, and the tabs that read it."""

from crewcart.core.channels import Channel
from crewcart.core.translation import sentences, tr
from scenes.bench.review import Review
from scenes.kit import routes
from scenes.kit.scene import Context
from scenes.kit.tabs import Tab
from scenes.state.session import Session
from scenes.views.view import ViewTab
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import choice
from ui.widgets.layout import Widget


class BenchRun:
    """The session's run with the timeline through it."""

    def __init__(self, session: Session, tick: int | None) -> None:
        self.session = session
        self._start_review(tick)

    def _start_review(self, tick: int | None = None) -> None:
        self._review = Review(self.session.run, tick)
        self.find_landmarks()

    def find_landmarks(self) -> None:
        self.landmarks = self._review.landmarks(self.session.checkpoints)

    @property
    def review(self) -> Review:
        """Of the session's run as it is now: Undo retry may have replaced it."""
        if self._review.run is not self.session.run or self._review.last_tick != self.session.sim.tick:
            self._start_review()
        return self._review


class ReviewTab(Tab):
    def __init__(self, context: Context, bench: BenchRun) -> None:
        super().__init__(context, bench.session)
        self._bench = bench

    @property
    def review(self) -> Review:
        return self._bench.review

    @property
    def own_channels(self) -> list[Channel]:
        return self.review.channels_of(self.session.diagram.body)

    def state(self) -> str:
        """What it shows of the timeline's instant, in words."""
        review = self.review
        shown = self.session.graphs.channels(review.run, self.own_channels)
        return sentences(*(tr("{name} {value}.", name=each.label, value=review.reading(each)) for each in shown))

    def choose_body(self, index: int) -> None:
        self.session.diagram.body = index
        if self.review.separate_bodies:
            self.session.graphs.picked = None

    def body_picker(self) -> Widget | None:
        names, index = tuple(body.name for body in self.review.separate_bodies), self.session.diagram.body
        if not names:
            return None
        return Cached("bodies", (names, index), lambda: choice("body", dict(enumerate(names)), index, self.choose_body))


class ContributedTab(ReviewTab):
    """A tab of the simulation's own view."""

    def __init__(self, context: Context, bench: BenchRun, own: ViewTab) -> None:
        super().__init__(context, bench)
        self.key, self.title, self._build = own.key, own.title, own.build

    def build(self, ui: Painter) -> Widget:
        return self._build(self.review.sim)


def leave_for_play(context: Context, session: Session) -> None:
    """Close the bench. It may have been opened with no play screen under it."""
    context.back()
    context.back_to(routes.Play(session))
