"""The card at the end of a run: medals, shares, the decisive moment, and another round."""

import math

import pygame
from pygame import Rect

from crewcart import catalog
from crewcart.core.level import Level
from crewcart.core.numbers import fixed, parse_number
from crewcart.core.translation import tr
from scenes.kit import routes
from scenes.kit.dialog import card
from scenes.kit.medals import RANK_NAMES, paint_medal
from scenes.kit.scene import Scene, Shortcuts
from scenes.play.controls import PlayControls
from scenes.play.result_graph import result_graph
from scenes.state.clock import clock_text
from scenes.views.view import Medal, Result, Share
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption, meter, seat_badge
from ui.widgets.layout import Aligned, Canvas, Column, Flow, Grid, Panel, Row, Sized, Split, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Said

_MEDAL_GAP = 0.22  # seconds between one medal's arrival and the next
_MEDAL_POP = 0.25
_AROUND_BUTTONS = 48  # design pixels of the card's width
_MEDAL_SOUNDS = ("bronze", "silver", "gold")


class ResultScene(Scene):
    overlay = True

    def __init__(self, play: PlayControls, result: Result) -> None:
        super().__init__(play.context)
        self.play = play
        self.session = play.session
        self.result = result
        self.following = _following(self.session.setup.level) if result.won else None
        self.rival = None if result.score is None else self.session.attempts.best(self.session.setup, self.session.run)
        self.graph = result_graph(self.session.run, result, self.rival)
        self._age = 0.0

    @property
    def animating(self) -> bool:
        return bool(self.result.medals) and self._grown(len(self.result.medals) - 1) < 1

    def _grown(self, index: int) -> float:
        """How far that medal has arrived, from 0 to 1."""
        if self.context.preferences.reduced_motion:
            return 1.0
        return max(0.0, min(1.0, (self._age - _MEDAL_GAP * index) / _MEDAL_POP))

    def update(self, seconds: float) -> None:
        before, self._age = self._age, self._age + seconds
        for index, medal in enumerate(self.result.medals):
            if medal.rank and before <= _MEDAL_GAP * index < self._age:
                self.context.sound.play(_MEDAL_SOUNDS[medal.rank - 1])

    def shortcuts(self) -> Shortcuts:
        return {
            pygame.K_SPACE: self._next_level if self.following else self._again,
            pygame.K_BACKSPACE: self._retry,
            pygame.K_F2: self.play.export_csv,
            pygame.K_F4: self._open_moment,
        }

    def build(self, ui: Painter) -> Widget:
        result, session = self.result, self.session
        note = f"{tr(session.setup.level.title)} · {session.clock_text}"
        title = Text(result.title, theme.TITLE + 4, theme.GREEN if result.won else theme.RED, bold=True)
        medals = [_medal(medal, self._grown(index)) for index, medal in enumerate(result.medals)]
        shares = Panel(Column(caption(result.shares_title), *map(_share, result.shares), gap=6), pad=12)
        shared = len(result.shares) > 1 and any(share.share for share in result.shares)
        details = [shares.grow(2) if shared else None, self.graph.grow(3) if self.graph else None]
        body = Column(
            Column(Flow(title, self._standing(), gap=16), caption(note), gap=0),
            Text(result.sentence, theme.BODY + 2) if result.sentence else None,
            Grid(*medals, narrowest=220, gap=10, most=3) if medals else None,
            Split(*details, needs=640, gap=10) if any(details) else None,
            gap=12,
        )
        buttons = self._buttons()
        one_row = buttons.size(ui, ui.surface.width)[0] / ui.style.scale / ui.style.text_scale + _AROUND_BUTTONS
        return card(Column(Scroll("result", body), buttons, gap=14), max(900, one_row) if any(details) else 640)

    def _standing(self) -> Widget | None:
        """The score of a match, or how this win compares with the best of the others."""
        result, session = self.result, self.session
        text, ahead = result.standing, True
        if self.rival is not None and result.won and session.pilot is None:
            ahead = session.attempts.best(session.setup) is session.run
            if result.score == session.sim.time:  # a race against the clock
                own, other = (parse_number(fixed(sim.time)) or 0.0 for sim in (session.sim, self.rival.sim))  # as shown
                gap = clock_text(abs(own - other))
                text = tr("Your best yet, by {time}", time=gap) if ahead else tr("{time} behind your best", time=gap)
                text = text if own != other else tr("Level with your best")
            elif ahead:
                text = tr("Your best yet")
        if not text:
            return None
        return Aligned(Panel(Text(text, bold=True), theme.GOLD if ahead else theme.BUTTON, pad=(14, 6), radius=16))

    def _buttons(self) -> Widget:
        session, won = self.session, self.result.won
        retry = tr("Retry")
        if session.checkpoints:
            retry = tr("Retry from {time}", time=clock_text(session.checkpoints[-1].sim.time))
        moment = tr("That moment") if self.result.decisive_tick is not None else tr("Bench")
        return Flow(
            Button(
                tr("Next: {level}", level=tr(self.following.title)),
                self._next_level,
                key="Space",
                primary=True,
                id="next",
            )
            if self.following
            else None,
            Button(tr("Play again"), self._again, key="Space", primary=True, id="play again")
            if won and not self.following
            else None,
            Button(retry, self._retry, key="Bksp", primary=not won, id="retry") if self.following or not won else None,
            Button(moment, self._open_moment, key="F4", id="moment"),
            Button(tr("Show me"), self.play.show_me, id="show me")
            if not won and self.session.has_worked_plan
            else None,
            Button(tr("Export CSV"), self.play.export_csv, key="F2", id="export csv"),
            Button(tr("Leave"), self.play.leave, id="leave"),
            Button(tr("Close"), self.back, key="Esc", id="close"),
        )

    def _retry(self) -> None:
        self.context.back()
        self.play.retry()

    def _again(self) -> None:
        self.context.back()
        self.session.restart() if self.result.won else self.play.retry()

    def _open_moment(self) -> None:
        self.context.back()
        self.play.open_bench(self.result.bench_tab, self.result.decisive_tick)

    def _next_level(self) -> None:
        if self.following is not None:
            setup = catalog.setup_of(self.following)
            if "crew" in setup.settings:
                setup = setup.changed({"crew": self.session.sim.players})
            self.context.back()
            self.context.replace(routes.Play(self.context.workspace.session(setup, self.session.roster)))


def _following(level: Level) -> Level | None:
    """The next bundled level of the same kind."""
    series = [
        other
        for other in catalog.levels().values()
        if (other.section, other.simulation) == (level.section, level.simulation)
    ]
    return series[series.index(level) + 1] if level in series[:-1] else None


def _medal(medal: Medal, grown: float) -> Widget:
    def paint(ui: Painter, rect: Rect) -> None:
        if grown > 0:
            paint_medal(medal.rank, ui, rect.scale_by(grown + 0.6 * math.sin(math.pi * grown) * grown))

    words = Column(
        Text(tr("{name}: {value}", name=medal.name, value=tr(RANK_NAMES[medal.rank])), bold=True),
        Text(medal.value),
        caption(medal.next_step) if medal.next_step else None,
        gap=0,
    )
    return Panel(Row(Canvas(paint, 50, 62), Said(words).grow(), gap=12), pad=10)


def _share(share: Share) -> Widget:
    bar = meter(share.share, theme.SEAT_COLORS[share.seat], width=40)
    name = Sized(Text(str(share.seat), bold=True), 12)
    row = Row(seat_badge(share.seat, 24), name, Column(Text(share.text, theme.SMALL), bar, gap=2).grow(), gap=6)
    return Said(row, tr("Player {seat}: {news}", seat=share.seat, news=share.text))
