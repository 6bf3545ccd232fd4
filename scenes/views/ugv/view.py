"""The stretcher vehicle's view: a split screen of two cross-sections and a map."""

from collections.abc import Iterable
from functools import partial
from math import dist

from msgspec.structs import replace
from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.core.numbers import fixed
from crewcart.core.simulation import Event, Setup
from crewcart.core.translation import sentences, tr, tr_in, tr_later, tr_plural
from crewcart.sims.ugv import hands, struts
from crewcart.sims.ugv.simulation import TIPPED, Ugv
from scenes.kit.scene import Context
from scenes.state.session import Session
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas
from scenes.views.check_badge import CheckBadge
from scenes.views.gauges import Readings, Tags, prompt
from scenes.views.ugv import force_marks, instruments, narration, section
from scenes.views.ugv.art import paint_from_above, paint_station
from scenes.views.ugv.instruments import score_readings
from scenes.views.ugv.relief import Relief
from scenes.views.ugv.results import PRACTICE, result_of, tipping
from scenes.views.ugv.section import PITCH, ROLL
from scenes.views.ugv.section_panes import DIVIDER, paint_panes
from scenes.views.view import Action, Frame, Motion, News, Pad, PadKey, Result, View
from ui import shapes, theme
from ui.painter import Control, Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import caption
from ui.widgets.layout import Aligned, Canvas, Column, Panel, Row, Sized, Widget
from ui.widgets.reading import as_sentence
from ui.widgets.spoken import Described

_NEAR = 28  # design pixels a meter
_TILE = 112
_FALLEN = 1.2  # radians
_SCORE_WIDTH = 216
_NUMBERS_WIDTH = 560
_SECTIONS_SHARE = 0.4
_SECTIONS_SHARE_BY_HAND = 0.62  # there they are what the players steer by
_TRAIL = theme.rgb("#6E7F55")
_NUMBERS = ("v", "distance", "mean_extension", "corner_spread")


class UgvView(View[Ugv]):
    result_delay = 2.0
    shows_ghost = True
    help_text = (
        tr_later("Left and right steer. Hold up to double the speed, and down to stop. Drag the map to look around."),
        tr_later("Contours are lines of equal height. On hatched ground a strut can run out of stroke."),
        tr_later(
            "The brown arrow is the grip that turns it or changes its speed. The dotted line runs from the center of "
            "gravity to the zero-moment point, and the vehicle tips when that point reaches the wheels."
        ),
        tr_later(
            "In hand-leveling the vehicle drives itself and your keys move the struts. Keep the bubble in the middle: "
            "it floats to the high side. A gold mark on each strut shows where its top should be."
        ),
    )

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session)
        self.panel_open = not self.sim.is_challenge
        self._near, self._far = Relief(), Relief()  # each keeps its tiles while the other shows
        self._relief = self._near
        self._badge = CheckBadge(context, session)
        self._roomy = True  # the readouts fit on the stage; otherwise they go into the side panel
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
            self.context.sound.play("lever", 0.6)
        elif event.kind == TIPPED:
            self.context.sound.play("warning")

    @property
    def needs_redraw(self) -> bool:
        return 0 < self._fall < _FALLEN or self._relief.behind or (self.panel_open and self._badge.busy)

    def _drag(self, at: tuple[int, int], began: bool) -> None:
        if not began:
            x, z = self._panned or self._center
            self._panned = x - (at[0] - self._grabbed[0]) / self._scale, z + (at[1] - self._grabbed[1]) / self._scale
        self._grabbed = at

    def _aim(self, ui: Painter, room: Rect, vehicle: Point) -> None:
        """Before the start of a route, and on request, the map shows all of it."""
        route = self.sim.layout.route
        self._scale = near = ui.px(_NEAR * (0.75 if route else 1))
        center = vehicle
        if route and (self._overview or self.sim.waiting):
            x, z = route.station
            self._scale = max(1, min(self._scale, int(min(room.width / (abs(x) + 14), room.height / (abs(z) + 28)))))
            center = (x / 2 + 2, z / 2)
        elif self._overview:
            self._scale = ui.px(_NEAR / 3)
        self._center = self._panned or center
        self._relief = self._near if self._scale == near else self._far

    def draw(self, ui: Painter, frame: Frame[Ugv]) -> None:
        sim, stage, window = self.sim, frame.stage, ui.surface.get_rect()
        self._roomy = stage.width >= ui.em(720) and stage.height >= ui.em(330)
        self._fall = min(_FALLEN, 1.5 * frame.since_end**2) * (sim.outcome == TIPPED)
        split = stage.left + round(stage.width * (_SECTIONS_SHARE_BY_HAND if sim.layout.by_hand else _SECTIONS_SHARE))
        paint_panes(ui, split, frame, sim, self._fall, self._roomy)
        self._draw_map(ui, frame, Rect(split, 0, max(1, window.width - split), window.height))
        shapes.fill(ui.surface, theme.INK, (split - ui.px(DIVIDER) // 2, 0, ui.px(DIVIDER), window.height))
        if frame.played and not sim.waiting:
            self.context.sound.hum("motor", "motor", 110 + 30 * sim.state.v, 0.14 * min(1.0, sim.state.v))

    def _draw_map(self, ui: Painter, frame: Frame[Ugv], pane: Rect) -> None:
        sim, state, room = self.sim, self.sim.state, pane.clip(frame.stage)
        x, z = (old + (new - old) * frame.blend for old, new in zip(self._before, (state.x, state.z), strict=True))
        self._aim(ui, room, (x, z))
        origin = (room.centerx - self._center[0] * self._scale, room.centery + self._center[1] * self._scale)
        canvas = WorldCanvas(ui, (round(origin[0]), round(origin[1])), self._scale)
        ui.add(
            Control(
                "map",
                pane,
                drag=self._drag,
                focusable=False,
                shortcut="F7",
                role="picture",
                name=tr("Map"),
                describe=lambda: narration.way_ahead(sim),
            )
        )
        at = (origin[0] + x * canvas.scale, origin[1] - z * canvas.scale)
        with ui.clipped(pane):
            self._relief.paint(canvas, pane, sim.ground, ui.px(_TILE) | 1)
            _paint_marks(canvas, sim)
            if frame.ghost is not None and sim.layout.route:
                ghost = frame.ghost.state
                faint = WorldCanvas(ui, canvas.at(ghost.x, ghost.z), canvas.scale, ghost.heading, pale=0.65)
                paint_from_above(faint, ghost.lengths)
            vehicle = WorldCanvas(ui, at, canvas.scale, state.heading)
            paint_from_above(vehicle, state.lengths)
            force_marks.paint_on_map(ui, vehicle, sim)
        tags = Tags(ui, pane.move(ui.px(10), 0).clip(frame.free))
        self._draw_instruments(ui, tags, frame.clear_view)
        self._label(tags, canvas, at)

    def _draw_instruments(self, ui: Painter, tags: Tags, clear_view: bool) -> None:
        """The bubble level and the score. Unless players are under way, also the prompt, the numbers and the legend."""
        sim, room = self.sim, tags.room
        size = 150 if sim.layout.by_hand and self._roomy else 84
        dial = Canvas(partial(instruments.paint_bubble_level, sim=sim), size, size)
        level = Described(dial, tr("Bubble level"), lambda: narration.high_side(sim).text)
        tags.put_widget(Panel(level, theme.PAPER, pad=2, radius=size), room.topleft, "topleft")
        if not self._roomy:
            return
        cards: list[Widget | None] = [
            Aligned(Sized(instruments.listed(tr_in("noun", "Score"), score_readings(sim)), _SCORE_WIDTH), "start")
            if sim.is_challenge
            else None
        ]
        if not clear_view:
            numbers = instruments.listed(tr("Readings"), instruments.channel_readings(sim, *_NUMBERS))
            legend = Cached("legend", None, lambda: _card(instruments.legend()), paper=None)
            row = Row(numbers.grow(1.2), legend.grow(), gap=6, align="stretch")
            cards += None if sim.is_challenge else self._prompt(), Aligned(Sized(row, _NUMBERS_WIDTH), "start")
        tags.put_widget(Column(*cards, gap=6), room.bottomleft, "bottomleft")

    def _label(self, tags: Tags, canvas: WorldCanvas, vehicle: Point) -> None:
        sim, room, route = self.sim, tags.room, self.sim.layout.route
        if status := self._status():
            tags.put(status, room.topright, theme.INK if sim.waiting else theme.RED, "topright")
        if route:
            x, y = canvas.at(route.station[0], route.station[1] - route.radius - 0.3)
            gap = dist((sim.state.x, sim.state.z), route.station)
            station = tr("Aid station {distance} m", distance=fixed(gap, 0))
            tags.put(station + _way(room, (x, y)), (x, y), theme.GREEN, "midtop")
        if sim.layout.by_hand:
            to_go = max(0.0, sim.layout.by_hand - sim.state.distance)
            tags.put(
                tr("Finish {distance} m →", distance=fixed(to_go, 0)), room.topright, theme.GOLD, "topright", theme.INK
            )
        if not room.collidepoint(vehicle):
            tags.put(tr("Vehicle") + _way(room, vehicle), vehicle, theme.INK)

    def _status(self) -> str:
        sim = self.sim
        if sim.waiting:
            return tr("Any of your keys starts")
        if sim.outcome == TIPPED:
            return tr("Tipped over")
        if sim.margin < narration.CLOSE_TO_TIPPING:
            return tr("Close to tipping")
        stopped = [
            n for n, length in zip(struts.CORNER_NAMES, sim.state.lengths, strict=True) if struts.at_limit(length)
        ]
        if len(stopped) == 1:
            # Translators: a corner of the vehicle, such as "Front left", whose strut can move no further.
            return tr("{corner}: at limit", corner=stopped[0])
        return tr_plural("{count} strut at limit", "{count} struts at limit", len(stopped)) if stopped else ""

    def _prompt(self) -> Widget | None:
        return prompt(self.sim, tipping(self.sim).sentence if self.sim.finished else "")

    def panel(self, settings: Widget) -> Widget:
        sim = self.sim
        badge = None if sim.is_challenge else self._badge.widget()
        rule = caption(PRACTICE) if sim.is_practice else None
        if self._roomy:
            return Column(badge, rule, settings)
        ending = self._prompt() if sim.finished and not sim.is_challenge else None
        numbers = instruments.channel_readings(sim, *narration.ANGLES, *_NUMBERS)
        return Column(badge, rule, ending, settings, Readings(score_readings(sim) + numbers), instruments.legend())

    def actions(self) -> list[Action]:
        return [
            Action(tr_in("camera", "Follow"), self._follow, self._panned is None),
            Action(tr_in("map", "Overview"), self._zoom, self._overview),
        ]

    def _follow(self) -> None:
        self._panned = None if self._panned else self._center

    def _zoom(self) -> None:
        self._overview, self._panned = not self._overview, None

    def pad(self, seat: int) -> Pad:
        sim = self.sim
        if not sim.layout.by_hand:
            leveling = sim.settings.is_on("leveling")
            grip = (
                PadKey(tr_in("start moving", "Go") if sim.waiting else "")
                if sim.is_challenge
                else PadKey(tr_in("action", "Level"), leveling)
            )
            keys = {
                "left": PadKey(tr_in("on a narrow key", "Left")),
                "down": PadKey(tr_in("action", "Stop")),
                "right": PadKey(tr_in("on a narrow key", "Right")),
                "up": PadKey(tr("Hurry")),
            }
            return Pad(tr("Leveling on") if leveling else tr("Leveling off"), {**keys, "grip": grip})
        own = tuple(corner for corner, owner in enumerate(hands.owners(sim.players)) if owner == seat)
        status = tr(narration.STRUTS[own])
        up, down = (tr("Nose ↑"), tr("Nose ↓")) if len(own) == 4 else (tr("Raise"), tr_in("action", "Lower"))
        rock = {"left": PadKey(tr("Left ↑")), "right": PadKey(tr("Right ↑"))} if len(own) > 1 else {}
        return Pad(
            status,
            {
                "up": PadKey(up),
                "down": PadKey(down),
                **rock,
                "grip": PadKey(tr_in("start moving", "Go") if sim.waiting else ""),
            },
        )

    @property
    def glanced(self) -> tuple[str, ...]:
        return "platform_tilt", "stability_margin"

    def describe(self) -> str:
        status = self._status()
        return sentences(narration.describe(self.sim), as_sentence(status))

    def news(self) -> Iterable[News]:
        return narration.news(self.sim)

    def motion(self) -> Motion:
        return Motion(self.sim.state.v, 2 * max(1.0, self.sim.settings.number("speed")))

    def result(self) -> Result | None:
        return result_of(self.sim)

    @classmethod
    def has_lobby(cls, setup: Setup) -> bool:
        return setup.level.section != "scene"

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Ugv) -> None:
        with ui.clipped(rect):
            if route := sim.layout.route:
                scale = max(2, round(rect.height / 13))
                x, z = route.station
                canvas = WorldCanvas(
                    ui, (round(rect.centerx - (x - 2) * scale), round(rect.centery + z * scale)), scale
                )
                Relief().paint(canvas, rect, sim.ground, 4 * scale)
                _paint_marks(canvas, sim)
                paint_from_above(canvas.moved(x - 7, z - 1.5, 0.25, zoom=1.6), sim.state.lengths)
                return
            side = ROLL if sim.layout.by_hand else PITCH
            slope = {"terrain": "plane", "plane_pitch": 14 * side.from_side, "plane_roll": 18 * (not side.from_side)}
            shown = Ugv(replace(sim.level, layout={}), sim.settings.changed({**slope, "settled": "on"}))
            size = min(rect.height / 1.9, rect.width / 3.4)
            section.paint_section(WorldCanvas(ui, (rect.centerx, rect.centery + 0.4 * size), size), rect, shown, side)

    @classmethod
    def portrait(cls, ui: Painter, rect: Rect, seat: int) -> None:
        canvas = WorldCanvas(ui, rect.center, min(rect.width / 3, rect.height / 1.7))
        paint_from_above(canvas, [struts.RIDE_HEIGHT] * 4, theme.SEAT_COLORS[seat])

    @classmethod
    def draw_body(cls, ui: Painter, sim: Ugv, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        side = PITCH if body.key == PITCH.name else ROLL
        x, y = force_marks.cg_place(sim, side)
        section.paint_vehicle(WorldCanvas(ui, center, scale, pale=0.7).moved(-x, -y), sim, side)


def _card(child: Widget) -> Widget:
    return Panel(Aligned(child, "stretch"), theme.PAPER, pad=(10, 6), radius=10)


def _way(room: Rect, at: Point) -> str:
    """An arrow toward a point outside the room."""
    across, down = (at[0] > room.right) - (at[0] < room.left), (at[1] > room.bottom) - (at[1] < room.top)
    return (" " + "↖↑↗← →↙↓↘"[3 * down + across + 4]).rstrip()


def _paint_marks(canvas: WorldCanvas, sim: Ugv) -> None:
    """The trail, and the station or the finish line."""
    view = canvas.surface.get_clip()
    for place in sim.state.trail:
        if view.collidepoint(at := canvas.at(*place)):
            shapes.circle(canvas.surface, _TRAIL, at, 0.08 * canvas.scale)
    route, finish = sim.layout.route, sim.layout.by_hand
    if route and view.inflate(
        2 * (route.radius + 6) * canvas.scale, 2 * (route.radius + 6) * canvas.scale
    ).collidepoint(canvas.at(*route.station)):
        paint_station(canvas.moved(*route.station), route.radius)
    if finish and view.inflate(4 * canvas.scale, 8 * canvas.scale).collidepoint(canvas.at(finish, 0)):
        for square in range(24):
            corner = canvas.at(finish + square % 2 * 0.5, 3 - square // 2 * 0.5)
            color = theme.INK if (square + square // 2) % 2 else theme.PAPER
            shapes.fill(canvas.surface, color, Rect(corner, (canvas.scale / 2 + 1,) * 2))
