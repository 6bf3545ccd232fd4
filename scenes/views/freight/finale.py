"""What follows a route: its costliest mishap in slow motion, the diagram that explains it, then stars and titles."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

import pygame
from pygame import Rect

from crewcart.core.translation import tr, tr_in
from crewcart.sims.freight.cargo import KINDS
from crewcart.sims.freight.scoring import STAR_SHARES, Title
from crewcart.sims.freight.simulation import Freight
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context, Shortcuts
from scenes.state.session import LONGEST_FRAME, Session
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.crew import HEIGHT, Actor, Pose
from scenes.views.cart.pictures import SHADOW
from scenes.views.freight import hud, narration, props, replay
from scenes.views.freight.cargo_art import cargo_picture
from scenes.views.freight.cast import Cast
from scenes.views.freight.poster import draw_close_up
from scenes.views.view import Exits
from ui import shapes, theme
from ui.painter import Painter
from ui.widgets.cache import Cached, draw_cached
from ui.widgets.controls import Button, Text, caption, seat_badge
from ui.widgets.layout import Aligned, Canvas, Column, Flow, Grid, Panel, Row, Widget, spacer
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Described, Said

Act = Literal["replay", "diagram", "score"]
_STAR_GAP, _STAR_POP = 0.35, 0.3  # seconds
_COUNTING = 1.4
_PHOTO_NEEDS = 900  # design pixels of width, counted at the text's size
_LETTERBOX = 64
_POSES: dict[str, Pose] = {
    "spills": "fall",
    "tumbles": "fly",
    "strays": "walk",
    "catches": "catch",
    "throws": "throw",
    "loaded": "carry",
    "impulse": "push",
    "brace": "brace",
    "post": "haul",
    "idle": "sprawl",
}


class Onward(NamedTuple):
    """What comes after this route, and how the crew stands."""

    label: str
    go: Callable[[], object]
    standing: Widget | None = None


class Finale(PaperScene):
    """With reduced motion it starts on the diagram, and once `seen` on the score. The replay can then be asked for."""

    help_topic = "level"

    def __init__(self, context: Context, session: Session, exits: Exits, onward: Onward, *, seen: bool) -> None:
        super().__init__(context)
        assert isinstance(session.sim, Freight)
        self.session, self.sim, self.exits, self.onward = session, session.sim, exits, onward
        self.mishap = mishap = self.sim.state.mishap
        self._moment = replay.freight_at(session.run, mishap.tick) if mishap else self.sim
        self.film: replay.SlowMotion | replay.Applause | None = None
        self.act: Act = "score"
        self._age, self._opened = 0.0, False
        if seen:
            self.begin("score")
        elif context.preferences.reduced_motion or not (mishap or is_flawless(self.sim)):
            self.begin(self._after_film)
        else:
            self.begin("replay")
        self._opened = True

    @property
    def _after_film(self) -> Act:
        return "diagram" if self.mishap else "score"

    def begin(self, act: Act) -> None:
        self.act, self._age, self.film = act, 0.0, None
        sound = self.context.sound
        if act == "replay":
            run, mishap = self.session.run, self.mishap
            self.film = replay.SlowMotion(run, mishap, sound) if mishap else replay.Applause(self.sim, sound)
            sound.play("slow" if mishap else "fanfare")
        elif act == "diagram":
            sound.play("scratch")
        if self._opened:  # the first act is told as the screen's name
            self.context.announce(self.spoken_name)
        self.focus.move_to("next")
        self.context.needs_redraw = True

    @property
    def spoken_name(self) -> str:
        if self.act == "diagram":
            return self.sim.mishap_sentence
        if self.act == "replay":
            return tr("Replay in slow motion") if self.mishap else headline(self.sim)
        return narration.summary(self.sim)

    @property
    def showing(self) -> object:
        return self.act

    @property
    def animating(self) -> bool:
        return self.act == "replay" or (self.act == "score" and self._shown(0, _COUNTING + _STAR_POP) < 1)

    def _shown(self, start: float, seconds: float) -> float:
        """How far something has arrived, from 0 to 1."""
        return 1.0 if self.context.preferences.reduced_motion else max(0.0, min(1.0, (self._age - start) / seconds))

    def update(self, seconds: float) -> None:
        before, self._age = self._age, self._age + min(seconds, LONGEST_FRAME)
        if self.film:
            self.film.advance(self._age - before)
            if self.film.over:
                self.begin(self._after_film)
        elif self.act == "score":
            for number, sound in enumerate(("bronze", "silver", "gold")[: self.sim.score.stars], 1):
                if before <= number * _STAR_GAP < self._age:
                    self.context.sound.play(sound)

    def shortcuts(self) -> Shortcuts:
        keys: dict[int, Callable[[], object]] = {pygame.K_SPACE: self._go_on}
        if self.act != "replay":
            keys[pygame.K_F4] = self._open_bench
        if self.act == "score":
            keys |= {pygame.K_F2: self.exits.export_csv, pygame.K_BACKSPACE: self._again}
        return keys

    def back(self) -> None:
        """Skips to the score, and from there closes."""
        self.context.back() if self.act == "score" else self.begin("score")

    def _go_on(self) -> None:
        if self.act == "score":
            self.context.back()
            self.onward.go()
        else:
            self.begin(self._after_film if self.act == "replay" else "score")

    def _again(self) -> None:
        self.context.back()
        self.session.restart()

    def _before_mishap(self, tick: int) -> None:
        self.context.back()
        self.session.retry_from(tick)

    def _open_bench(self) -> None:
        """On the body that it happened to, at that tick."""
        self.session.diagram.body = self.mishap.body if self.mishap else 0
        self.context.back()
        self.exits.open_bench("graphs", self.mishap.tick if self.mishap else None)

    def paint(self, ui: Painter) -> None:
        if self.film is None:
            super().paint(ui)
            return
        window = ui.surface.get_rect()
        skip = Button(tr("Skip"), self._go_on, key="Space", id="next")
        name = Text(tr("● Replay") if self.mishap else headline(self.sim), theme.TITLE, theme.WHITE, bold=True)
        bar = Panel(Row(name, spacer(), skip), None, pad=(24, 8))
        height = max(ui.px(_LETTERBOX), bar.size(ui, window.width)[1])
        shapes.fill(ui.surface, theme.BLACK, (0, 0, window.width, height))
        with ui.unread():
            self.film.draw(ui, Rect(0, height, window.width, window.height - height))
        bar.draw(ui, Rect(0, 0, window.width, height))

    def build(self, ui: Painter) -> Widget:
        roomy = ui.surface.width >= ui.em(_PHOTO_NEEDS)
        return self._diagram(roomy) if self.act == "diagram" else self._score(roomy)

    def _diagram(self, with_photo: bool) -> Widget:
        assert self.mishap is not None
        moment, body = self._moment, self.mishap.body

        def pane(id: str, paint: Callable[[Painter, Rect], None], paper: theme.Color) -> Widget:
            return Canvas(lambda ui, rect: draw_cached(ui, id, rect, self.mishap, paint, paper), height=250)

        photo = pane("photo", partial(replay.paint_photo, moment, body), theme.PAPER)
        forces: Widget = Panel(pane("forces", partial(replay.paint_forces, moment, body), theme.PANEL), pad=12)
        forces = Described(forces, tr("Force diagram"), items=partial(replay.forces_in_words, moment, body))
        sentence = Text(self.sim.mishap_sentence, theme.TITLE + (6 if with_photo else -6), bold=True, align="center")
        buttons = Flow(
            Button(tr_in("noun", "Score"), self._go_on, key="Space", primary=True, id="next"),
            Button(tr("Watch again"), partial(self.begin, "replay"), id="watch again"),
            Button(tr("Graphs"), self._open_bench, key="F4", id="graphs"),
            align="center",
        )
        body_of_page = Column(
            sentence, Row(photo.grow(5) if with_photo else None, forces.grow(6), gap=12, align="stretch").grow(), gap=14
        )
        return Column(Scroll("diagram", body_of_page).grow(), buttons, gap=12)

    def _score(self, with_photo: bool) -> Widget:
        sim, score = self.sim, self.sim.score
        points = round(score.points * self._shown(0, _COUNTING))
        stars = Row(*(Canvas(partial(self._paint_star, n), 104, 104) for n in range(len(STAR_SHARES))), gap=4)
        # Translators: the value of the load that arrived.
        load = tr("Load {value} of {total}", value=score.value, total=sim.course.value)
        bonus = tr("Time bonus {points}", points=score.points - score.value)
        words = Column(
            caption(tr(sim.level.title)),
            Text(headline(sim), theme.TITLE + 6, theme.GREEN if score.stars else theme.RED, bold=True),
            Said(
                Flow(stars, Row(hud.icon(props.COIN, 40), Text(str(points), 54, bold=True)), gap=22),
                hud.result_in_words(score.stars, score.points),
            ),
            Text(f"{load}  ·  {bonus}", bold=True),
            Text(verdict(sim), color=theme.MUTED),
            self.onward.standing,
            gap=5,
        )
        photo = Canvas(
            lambda ui, rect: draw_cached(ui, "team", rect, id(sim), self._paint_team, theme.PAPER), height=200
        )
        bots = self.session.roster.bots
        titles = Cached(
            "titles",
            id(sim),
            lambda: Grid(
                *(_title_card(title, title.seat in bots) for title in sim.titles),
                narrowest=250,
                gap=10,
                most=max(2, sim.players),
            ),
        )
        page = Column(
            Row(Aligned(words, "stretch").grow(), photo.grow() if with_photo else None, gap=16, align="stretch").grow(),
            titles,
            gap=12,
        )
        return Column(Scroll("score", page).grow(), self._buttons(), gap=12)

    def _buttons(self) -> Widget:
        mishap = self.mishap
        saved = [tick for tick in self.sim.state.checkpoints if mishap and tick < mishap.tick]
        return Flow(
            Button(self.onward.label, self._go_on, key="Space", primary=True, id="next"),
            Button(tr("Play again"), self._again, key="Bksp", id="play again"),
            Button(tr("Retry that part"), partial(self._before_mishap, saved[-1]), id="retry") if saved else None,
            Button(tr_in("noun", "Replay"), partial(self.begin, "replay"), id="watch again") if mishap else None,
            Button(tr("Graphs"), self._open_bench, key="F4", id="graphs"),
            Button(tr("Export CSV"), self.exits.export_csv, key="F2", id="export csv"),
            Button(tr("Leave"), self.exits.leave, id="leave"),
        )

    def _paint_star(self, number: int, ui: Painter, rect: Rect) -> None:
        grown = self._shown((number + 1) * _STAR_GAP, _STAR_POP) * (number < self.sim.score.stars)
        if grown < 1:
            props.paint_icon(props.star(False), ui, rect)
        if grown:
            props.paint_icon(props.star(True), ui, rect.scale_by(grown + 0.6 * math.sin(math.pi * grown)))

    def _paint_team(self, ui: Painter, rect: Rect) -> None:
        course, state = self.sim.course, self.sim.state
        cast = Cast(course, state)
        cast.cheering = self.sim.score.stars > 0
        cast.advance(state, 1.0, frozen=True, calm=True)
        draw_close_up(ui, rect, course, state, cast)


def is_flawless(sim: Freight) -> bool:
    return sim.state.mishap is None and sim.score.share == 1


def headline(sim: Freight) -> str:
    score = sim.score
    if is_flawless(sim):
        return tr("Not a scratch!")
    if score.share == 1:
        return tr("It all got there!")
    return (tr("Well, the cart arrived"), tr("Some of it arrived"), tr("Most of it arrived"))[score.stars]


def verdict(sim: Freight) -> str:
    """What the next star takes, or what a flawless run did."""
    score = sim.score
    if score.share < 1:
        return tr(
            "The next star takes a load of {value}.", value=math.ceil(STAR_SHARES[score.stars] * sim.course.value)
        )
    if sim.state.helped:
        return tr("The third star takes a run without the yardman's help.")
    if not score.seconds_left:
        return tr("The third star takes time left on the clock.")
    if sim.state.mishap:
        return sim.mishap_sentence
    mass = round(sum(cargo.mass for cargo in sim.course.cargo))
    return tr("{mass} kg of loose load arrived, and none of it fell.", mass=mass)


def _title_card(title: Title, is_bot: bool) -> Widget:
    def paint(ui: Painter, rect: Rect) -> None:
        pose = _POSES.get(title.key, "cheer")
        canvas = WorldCanvas(ui, (rect.centerx, rect.bottom - ui.px(4)), rect.height / (HEIGHT + 0.65))
        canvas.stamp(SHADOW, (0, 0))
        actor = Actor(title.seat, pose, speed=1.0)
        actor.draw(canvas, 0, 0.3 * (pose == "fly"), 1, face="blink" * (pose == "sprawl"), spin=-54 * (pose == "fly"))
        if pose == "carry":
            canvas.stamp(cargo_picture(KINDS["crate"], "joy"), (0, HEIGHT + 0.22))

    who = tr("Bot {seat}", seat=title.seat) if is_bot else tr("Player {seat}", seat=title.seat)
    name = Row(seat_badge(title.seat, 22), Text(who, theme.SMALL, bold=True), gap=6)
    words = Column(
        name, Text(title.title, theme.HEADING + 1, bold=True, fit=True), Text(title.reason, theme.SMALL), gap=3
    )
    tint = theme.mix(theme.SEAT_COLORS[title.seat], theme.WHITE, 0.86)
    # Translators: a player's title and its reason, read aloud.
    said = tr("{player}: {title}. {reason}.", player=who, title=title.title, reason=title.reason)
    return Said(Panel(Row(Canvas(paint, 92, 150), words.grow(), gap=8), tint, pad=10), said)
