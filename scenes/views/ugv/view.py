"""The stretcher vehicle's view: a map that fills the window, and cross-sections laid over it."""

from functools import partial
from math import dist
from typing import TYPE_CHECKING

from msgspec.structs import replace
from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.core.numbers import fixed, trimmed
from crewcart.core.simulation import Event, Setup
from crewcart.sims.ugv import hands, struts
from crewcart.sims.ugv.simulation import ARRIVED, HAND_MEDALS, TIPPED, WON, Ugv
from scenes.clock import clock_text
from scenes.session import Session
from scenes.views.check_badge import CheckBadge
from scenes.views.gauges import Reading, Readings, SlowReadings, Tags, moment_of, prompt
from scenes.views.pen import Pen, Point
from scenes.views.ugv import instruments, section
from scenes.views.ugv.art import paint_from_above, paint_station
from scenes.views.ugv.relief import Relief
from scenes.views.ugv.section import PITCH, ROLL, Side
from scenes.views.view import Action, Frame, Medal, Pad, PadKey, Result, View
from ui import card, shapes, sprites, standing, theme
from ui.layout import Aligned, Column, Layers, Panel, Row, Sized, Widget
from ui.memo import Memo
from ui.painter import Control, Painter
from ui.widgets import caption

if TYPE_CHECKING:
    from scenes.app import App

_NEAR = 28  # design pixels a meter
_TILE = 112
_FALLEN = 1.2  # radians
_CARD_WIDTH = 216
_SECTIONS_SHARE = 0.38
_BACKDROP = theme.rgb("#3C5A57")
_TRAIL = theme.rgb("#6E7F55")
_PRACTICE = "Practice: medals take the level's own settings. Defaults brings them back."
_ANGLES = ("platform_pitch", "chassis_pitch", "platform_roll", "chassis_roll")


class UgvView(View[Ugv]):
    result_delay = 2.0
    shows_ghost = True
    framed = True
    help_text = (
        "Left and right steer. Hold up to double the speed, and down to stop. Drag the map to look around.",
        "Contours are lines of equal height. On hatched ground a strut can run out of stroke.",
        "In hand-leveling the vehicle drives itself and your keys move the struts. Keep the bubble in the middle: it "
        "floats to the high side. A gold mark on each strut shows where its top should be.",
    )

    def __init__(self, app: "App", session: Session) -> None:
        super().__init__(app, session)
        self.panel_open = not self.sim.is_challenge
        self._relief = Relief()
        self._badge = CheckBadge(session)
        self._roomy = True  # the readouts fit on the stage; otherwise they go into the side panel
        self._angles: tuple[object, list[Reading]] = (None, [])
        self._overview = False
        self._scale = 1.0
        self._center: Point = (0.0, 0.0)
        self._grabbed = (0, 0)

    def reset(self) -> None:
        self._panned: Point | None = None
        self._fall = 0.0
        self._warned = -1.0
        self.before_step()

    def before_step(self) -> None:
        self._before = self.sim.state.x, self.sim.state.z

    def on_event(self, event: Event) -> None:
        if event.kind == "strut_limit" and event.time >= self._warned + 1:
            self._warned = event.time
            self.app.sound.play("lever", 0.6)
        elif event.kind == TIPPED:
            self.app.sound.play("warning")

    @property
    def restless(self) -> bool:
        return 0 < self._fall < _FALLEN or self._relief.behind or (self.panel_open and self._badge.busy)

    def _drag(self, at: tuple[int, int], began: bool) -> None:
        if not began:
            x, z = self._panned or self._center
            self._panned = x - (at[0] - self._grabbed[0]) / self._scale, z + (at[1] - self._grabbed[1]) / self._scale
        self._grabbed = at

    def _aim(self, ui: Painter, room: Rect, vehicle: Point) -> None:
        """Before the start of a route, and on request, the map shows all of it."""
        route = self.sim.layout.route
        self._scale, center = ui.px(_NEAR * (0.75 if route else 1)), vehicle
        if route and (self._overview or self.sim.waiting):
            x, z = route.station
            self._scale = max(1, min(self._scale, int(min(room.width / (abs(x) + 14), room.height / (abs(z) + 28)))))
            center = (x / 2 + 2, z / 2)
        elif self._overview:
            self._scale = ui.px(_NEAR / 3)
        self._center = self._panned or center

    def draw(self, ui: Painter, frame: Frame[Ugv]) -> None:
        sim, state, stage = self.sim, self.sim.state, frame.stage
        self._roomy = stage.width >= ui.em(720) and stage.height >= ui.em(330)
        self._fall = min(_FALLEN, 1.5 * frame.since_end**2) * (sim.outcome == TIPPED)
        edge, below = ui.px(6), (self._cards().size(ui, stage.width)[1] + ui.px(8)) * self._roomy
        room = Rect(stage.topleft, ((stage.width - ui.px(8)) * (1 - _SECTIONS_SHARE), stage.height - below))
        room.update(room.x + edge, room.y + edge, max(1, room.width - 2 * edge), max(1, room.height - 2 * edge))
        x, z = (old + (new - old) * frame.blend for old, new in zip(self._before, (state.x, state.z), strict=True))
        self._aim(ui, room, (x, z))
        origin = (room.centerx - self._center[0] * self._scale, room.centery + self._center[1] * self._scale)
        pen = Pen(ui.surface, (round(origin[0]), round(origin[1])), self._scale)
        self._paint_sections(ui, stage, room)
        standing.cover(ui, room)
        ui.add(Control("map", room, drag=self._drag, focusable=False, shortcut="F7"))
        at = (origin[0] + x * pen.scale, origin[1] - z * pen.scale)
        with ui.clipped(room):
            self._relief.paint(pen, room, sim.ground, ui.px(_TILE) | 1)  # odd: see shapes.fill
            _paint_marks(pen, sim)
            if frame.ghost is not None and sim.layout.route:
                ghost = frame.ghost.state
                faint = Pen(ui.surface, pen.at(ghost.x, ghost.z), pen.scale, ghost.heading, pale=0.65)
                paint_from_above(faint, ghost.lengths)
            paint_from_above(Pen(ui.surface, at, pen.scale, state.heading), state.lengths)
        shapes.rounded(ui.surface, ui.color(theme.PAPER), room.inflate(2 * edge, 2 * edge), ui.px(10), width=edge + 1)
        self._label(Tags(ui, room.inflate(-edge, -edge)), pen, at)
        if frame.played and not sim.waiting:
            self.app.sound.hum("motor", "motor", 110 + 30 * state.v, 0.14 * min(1.0, state.v))

    def apron(self, ui: Painter) -> theme.Color:
        return _BACKDROP

    def _label(self, tags: Tags, pen: Pen, vehicle: Point) -> None:
        sim, room, route = self.sim, tags.room, self.sim.layout.route
        tags.taken.append(Rect(room.topleft, (tags.ui.px(self._bubble_size),) * 2))
        if sim.is_challenge and self._roomy:
            tags.taken.append(Rect(room.x, room.bottom - tags.ui.em(62), tags.ui.em(_CARD_WIDTH + 4), tags.ui.em(62)))
        if status := self._status():
            tags.put(status, room.topright, theme.INK if sim.waiting else theme.RED, "topright")
        if route:
            x, y = pen.at(route.station[0], route.station[1] - route.radius - 0.3)
            gap = dist((sim.state.x, sim.state.z), route.station)
            tags.put(f"Aid station {fixed(gap, 0)} m{_way(room, (x, y))}", (x, y), theme.GREEN, "midtop")
        if sim.layout.by_hand:
            to_go = max(0.0, sim.layout.by_hand - sim.state.distance)
            tags.put(f"Finish {fixed(to_go, 0)} m →", room.bottomright, theme.GOLD, "bottomright", theme.INK)
        if not room.collidepoint(vehicle):
            tags.put(f"Vehicle{_way(room, vehicle)}", vehicle, theme.INK)

    def _status(self) -> str:
        sim = self.sim
        if sim.waiting:
            return "Any of your keys starts"
        if sim.outcome == TIPPED:
            return "Tipped over"
        if sim.margin < 25:
            return "Close to tipping"
        stopped = [
            n for n, length in zip(struts.CORNER_NAMES, sim.state.lengths, strict=True) if struts.at_limit(length)
        ]
        return f"{len(stopped)} struts at limit" if len(stopped) > 1 else f"{stopped[0]} at limit" if stopped else ""

    def _paint_sections(self, ui: Painter, stage: Rect, map_room: Rect) -> None:
        """The two take turns to be repainted."""
        gap = ui.px(8)
        left, height = map_room.right + ui.px(6) + gap, max(1, (stage.height - gap) // 2)
        rects = [Rect(left, top, max(1, stage.right - left), height) for top in (stage.top, stage.bottom - height)]
        for side, rect in zip((PITCH, ROLL), rects, strict=True):
            moment = (moment_of(self.session, 4, 2 * side.from_side), self._fall, self._roomy)
            card.still_card(ui, side.name, rect, theme.PAPER, moment, partial(self._paint_section, side), fills=True)

    def _paint_section(self, side: Side, ui: Painter, rect: Rect) -> None:
        sim, head = self.sim, ui.text_size("0", theme.SMALL)[1] + ui.px(3)
        picture = Rect(rect.x, rect.y + head, rect.width, max(1, rect.height - head))
        shapes.fill(ui.surface, ui.color(theme.PAPER), (*rect.topleft, rect.width, head))
        tall, wide = section.extent(sim, self._fall)
        scale = sprites.zoom_step(max(4.0, min(picture.height / tall, picture.width / wide)))
        # By hand, the players need to see the ground that is coming.
        x = picture.left + 1.35 * scale if side.from_side and sim.layout.by_hand else picture.centerx
        pen = Pen(ui.surface, (x, picture.centery + section.MIDDLE * (1 - self._fall) * scale), scale)
        with ui.clipped(picture):
            section.paint_section(pen, picture, sim, side, self._fall)
            if sim.layout.by_hand and not self._fall:
                self._paint_guides(ui, pen, side)
        ui.text(side.name.capitalize(), rect.topleft, theme.SMALL, bold=True)
        if self._roomy:
            moment = moment_of(self.session, 12)  # faster digits could not be read
            if self._angles[0] != moment:
                self._angles = moment, instruments.channel_readings(sim, *_ANGLES)
            platform, chassis = self._angles[1][:2] if side.from_side else self._angles[1][2:]
            right = rect.right
            for name, value in (("chassis", chassis.value), ("platform", platform.value)):
                right -= ui.text_size("+00.0°", theme.SMALL, True)[0]
                ui.text(value, (right, rect.y), theme.SMALL, bold=True)
                right = ui.text(name, (right - ui.px(4), rect.y), theme.SMALL, theme.MUTED, anchor="topright").left
                right -= ui.px(8)
            looking = "Front →" if side.from_side else "From behind"
            ui.text(looking, picture.move(-ui.px(6), ui.px(3)).topright, theme.SMALL, anchor="topright")

    def _paint_guides(self, ui: Painter, pen: Pen, side: Side) -> None:
        """Each strut's owner, and a mark where its top would be level."""
        sim = self.sim
        bases = section.points(sim, side, sim.stance.bases)
        wanted = struts.targets(sim.stance.chassis, "exact")
        for corner, seat in enumerate(hands.owners(sim.players)):
            x, y = bases[corner]
            mark = pen.moved(x, y + wanted[corner])
            mark.box(theme.INK, -0.09, -0.035, 0.09, 0.035)
            mark.box(theme.GOLD, -0.075, -0.02, 0.075, 0.02)
            if sim.players > 1:
                at = pen.at(x, y)
                shapes.circle(ui.surface, theme.WHITE, at, 0.11 * pen.scale)
                shapes.seat_shape(ui.surface, theme.SEAT_COLORS[seat], seat, at, 0.07 * pen.scale)

    @property
    def _bubble_size(self) -> float:
        return 170 if self.sim.layout.by_hand and self._roomy else 84

    def _cards(self) -> Widget:
        def read() -> list[Reading]:
            return instruments.channel_readings(self.sim, "distance", "mean_extension", "corner_spread")

        key = Memo("legend", None, lambda: _card(instruments.legend()), card=True)
        numbers = SlowReadings("numbers", moment_of(self.session, 12, 1), 3, read)
        return Row(numbers.grow(), key.grow(1.15), align="stretch")

    def overlay(self) -> Widget:
        sim, score = self.sim, None
        if self._roomy and sim.is_challenge:
            read = partial(instruments.score_readings, sim)
            score = Aligned(
                Sized(SlowReadings("score", moment_of(self.session, 12, 7), 2, read), _CARD_WIDTH), "start", "end"
            )
        if self._roomy and not sim.is_challenge and (note := self._prompt()):
            score = Aligned(note, "stretch", "end")
        bubble = Aligned(instruments.bubble_level(sim, self._bubble_size), "start", "start")
        left = Column(Panel(Layers(bubble, score), None, pad=10).grow(), self._cards() if self._roomy else None)
        return Row(left.grow(1 - _SECTIONS_SHARE), Column().grow(_SECTIONS_SHARE), align="stretch")

    def _prompt(self) -> Widget | None:
        return prompt(self.sim, self._tipping().sentence if self.sim.finished else "")

    def panel(self, settings: Widget) -> Widget:
        sim = self.sim
        badge = None if sim.is_challenge else self._badge.widget()
        rule = caption(_PRACTICE) if sim.is_practice else None
        if self._roomy:
            return Column(badge, rule, settings)
        ending = self._prompt() if sim.finished and not sim.is_challenge else None
        numbers = instruments.channel_readings(sim, *_ANGLES, "distance", "mean_extension", "corner_spread")
        return Column(
            badge, rule, ending, settings, Readings(instruments.score_readings(sim) + numbers), instruments.legend()
        )

    def actions(self) -> list[Action]:
        return [Action("Follow", self._follow, self._panned is None), Action("Overview", self._zoom, self._overview)]

    def _follow(self) -> None:
        self._panned = None if self._panned else self._center

    def _zoom(self) -> None:
        self._overview, self._panned = not self._overview, None

    def pad(self, seat: int) -> Pad:
        sim = self.sim
        if not sim.layout.by_hand:
            leveling = sim.settings.is_on("leveling")
            grip = PadKey("Go" if sim.waiting else "") if sim.is_challenge else PadKey("Level", leveling)
            keys = {"left": PadKey("Left"), "down": PadKey("Stop"), "right": PadKey("Right"), "up": PadKey("Hurry")}
            return Pad(f"Leveling {'on' if leveling else 'off'}", {**keys, "grip": grip})
        own = [
            name for name, owner in zip(struts.CORNER_NAMES, hands.owners(sim.players), strict=True) if owner == seat
        ]
        status = {1: f"{own[0]} strut", 2: f"{own[0].split()[0]} struts", 4: "All four struts"}[len(own)]
        up, down = ("Nose ↑", "Nose ↓") if len(own) == 4 else ("Raise", "Lower")
        rock = {"left": PadKey("Left ↑"), "right": PadKey("Right ↑")} if len(own) > 1 else {}
        return Pad(status, {"up": PadKey(up), "down": PadKey(down), **rock, "grip": PadKey("Go" * sim.waiting)})

    def describe(self) -> str:
        angles = " ".join(f"{label} {value}." for label, value, _ in instruments.channel_readings(self.sim, *_ANGLES))
        return f"{angles} Stability margin {fixed(self.sim.margin, 0)}%. {self._status()}".strip()

    def _tipping(self) -> Result:
        roll = fixed(abs(self.sim.values()["chassis_roll"]), 1)
        advice = " Meet steep ground head on." if self.sim.layout.route else ""
        sentence = f"The stability margin reached zero at {roll}° of chassis roll.{advice}"
        return Result("Tipped over", False, sentence, graphed="stability_margin", decisive_tick=self.sim.tick)

    def result(self) -> Result | None:
        """Only a challenge gets a card. In the open scene it would take the sliders away."""
        sim, route = self.sim, self.sim.layout.route
        metrics = {key: value or 0.0 for key, value in sim.metrics().items()}
        rank = int(metrics.get("stars", 0))
        if sim.outcome == TIPPED:
            return self._tipping() if sim.is_challenge else None
        if sim.outcome == ARRIVED and route:
            score = metrics["score"]
            sentence = (
                f"{clock_text(sim.time, 1)} on the way, plus {clock_text(metrics['tilt_penalty'], 1)} for tilt. "
                f"The worst tilt was {fixed(metrics['worst_tilt_deg'], 1)}°."
            )
            better = f"{trimmed(route.stars[2 - rank])} s or less for the next" if 0 < rank < 3 else ""
            medal = Medal("Score", rank, clock_text(score, 1), _PRACTICE if sim.is_practice else better)
            return Result("Safe at the aid station", True, sentence, [medal], graphed="platform_tilt", score=score)
        own, rival = metrics["rms_tilt_deg"], metrics["controller_rms_tilt_deg"]
        better = f"Under {fixed(rival * HAND_MEDALS[2 - rank])}° for the next" if rank < 3 else ""
        return Result(
            "You beat the controller" if sim.outcome == WON else "The controller was steadier",
            sim.outcome == WON,
            f"Root-mean-square tilt: yours {fixed(own)}°, the controller's {fixed(rival)}°.",
            [Medal("Steadiness", rank, f"{fixed(own)}°", _PRACTICE if sim.is_practice else better)],
            graphed="platform_tilt",
            score=own,
        )

    @classmethod
    def has_lobby(cls, setup: Setup) -> bool:
        return setup.level.section != "scene"

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Ugv) -> None:
        with ui.clipped(rect):
            if route := sim.layout.route:
                scale = max(2, round(rect.height / 13))
                x, z = route.station
                pen = Pen(ui.surface, (round(rect.centerx - (x - 2) * scale), round(rect.centery + z * scale)), scale)
                Relief().paint(pen, rect, sim.ground, 4 * scale)
                _paint_marks(pen, sim)
                paint_from_above(pen.moved(x - 7, z - 1.5, 0.25, zoom=1.6), sim.state.lengths)
                return
            side = ROLL if sim.layout.by_hand else PITCH
            slope = {"terrain": "plane", "plane_pitch": 14 * side.from_side, "plane_roll": 18 * (not side.from_side)}
            shown = Ugv(replace(sim.level, layout={}), sim.settings.changed(slope))
            for _ in range(90):
                shown.step()
            size = min(rect.height / 1.9, rect.width / 3.4)
            section.paint_section(Pen(ui.surface, (rect.centerx, rect.centery + 0.4 * size), size), rect, shown, side)

    @classmethod
    def portrait(cls, ui: Painter, rect: Rect, seat: int) -> None:
        pen = Pen(ui.surface, rect.center, min(rect.width / 3, rect.height / 1.7))
        paint_from_above(pen, [struts.RIDE_HEIGHT] * 4, theme.SEAT_COLORS[seat])

    @classmethod
    def draw_body(cls, ui: Painter, sim: Ugv, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        section.paint_vehicle(Pen(ui.surface, center, scale, pale=0.7).moved(0, -struts.CHASSIS_HEIGHT), sim, ROLL)


def _card(child: Widget) -> Widget:
    return Panel(Aligned(child, "stretch"), theme.PAPER, pad=(10, 6), radius=10)


def _way(room: Rect, at: Point) -> str:
    """An arrow toward a point outside the room."""
    across, down = (at[0] > room.right) - (at[0] < room.left), (at[1] > room.bottom) - (at[1] < room.top)
    return (" " + "↖↑↗← →↙↓↘"[3 * down + across + 4]).rstrip()


def _paint_marks(pen: Pen, sim: Ugv) -> None:
    """The trail, and the station or the finish line."""
    view = pen.surface.get_clip()
    for place in sim.state.trail:
        if view.collidepoint(at := pen.at(*place)):
            shapes.circle(pen.surface, _TRAIL, at, 0.08 * pen.scale)
    route, finish = sim.layout.route, sim.layout.by_hand
    if route and view.inflate(2 * (route.radius + 6) * pen.scale, 2 * (route.radius + 6) * pen.scale).collidepoint(
        pen.at(*route.station)
    ):
        paint_station(pen.moved(*route.station), route.radius)
    if finish and view.inflate(4 * pen.scale, 8 * pen.scale).collidepoint(pen.at(finish, 0)):
        for square in range(24):
            corner = pen.at(finish + square % 2 * 0.5, 3 - square // 2 * 0.5)
            color = theme.INK if (square + square // 2) % 2 else theme.PAPER
            shapes.fill(pen.surface, color, Rect(corner, (pen.scale / 2 + 1,) * 2))
