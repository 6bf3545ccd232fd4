"""The night shift's door: start a new one, type a friend's code, go on with the last, or replay a best."""

import random
from functools import partial

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.translation import tr
from crewcart.sims.freight.shift import MAX_SEED, ROUTES, code_of, seed_of
from scenes.kit import routes
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context
from scenes.menus.posters import draw_poster
from scenes.state.shifts import Shift
from scenes.views.freight import hud, props
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Pressable, Text, caption, heading
from ui.widgets.fields import TextField
from ui.widgets.layout import Canvas, Column, Flow, Panel, Row, Sized, Split, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Unread

_LEVEL = "shift"
_BESTS_SHOWN = 6


class NightShiftScene(PaperScene):
    help_topic = "freight"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.route = routes.NightShift()
        self.level = catalog.levels()[_LEVEL]
        self._typed = self._problem = ""
        self._bests: list[Shift] = []
        self._unfinished: Shift | None = None

    def on_top(self) -> None:
        shifts = self.context.workspace.shifts
        self._bests, self._unfinished = shifts.bests()[:_BESTS_SHOWN], shifts.take_up_unfinished()
        self.focus.move_to("continue" if self._unfinished else "new shift")

    def _start(self, seed: int, route: int = 1) -> None:
        if route == 1:
            self.context.workspace.shifts.start_afresh()
        self.context.push(routes.StartLevel(catalog.setup_of(self.level, {"seed": seed, "route": route})))

    def _type(self, text: str) -> None:
        if text != self._typed:
            self._typed, self._problem = text, ""

    def _start_code(self) -> None:
        if not self._typed.strip():
            self.focus.move_to("code")
            return
        try:
            seed = seed_of(self._typed)
        except InputError as error:
            self._problem = str(error)
            self.context.announce(self._problem, urgent=True)
        else:
            self._start(seed)

    def build(self, ui: Painter) -> Widget:
        picture = Canvas(lambda ui, rect: draw_poster(ui, rect, self.level), height=180)
        left = Column(picture.grow(), Text(tr(self.level.goal), theme.BODY + 2), *self._ways_in(), gap=12)
        bests = [self._best(place, shift) for place, shift in enumerate(self._bests)]
        right = Column(
            heading(tr("Best shifts")), *bests, None if bests else caption(tr("Finish a shift to set one.")), gap=8
        )
        return self.page(tr(self.level.title), Scroll("shift", Split(left.grow(3), Panel(right).grow(2), gap=18)))

    def _ways_in(self) -> list[Widget]:
        last, go_on = self._unfinished, None
        if last:
            label = tr(
                "Go on with {code}: route {number} of {routes}, crew of {count}",
                count=last.crew,
                code=code_of(last.seed),
                number=len(last.routes) + 1,
                routes=ROUTES,
            )
            go_on = Button(label, partial(self._start, last.seed, len(last.routes) + 1), primary=True, id="continue")
        new = Button(
            tr("New shift"), lambda: self._start(random.randint(0, MAX_SEED)), primary=not last, id="new shift"
        )
        name = tr("A friend's code")
        field = TextField(
            "code", self._typed, self._type, name=name, width=110, live=True, longest=12, submit=self._start_code
        )
        code = Flow(Text(name), field, Button(tr("Play that shift"), self._start_code, id="play code"), gap=10)
        return [Flow(go_on, new, gap=10), code, Text(self._problem, theme.SMALL, theme.RED)]

    def _best(self, place: int, shift: Shift) -> Widget:
        code = code_of(shift.seed)
        row = Flow(
            Sized(Text(str(shift.total), theme.HEADING, bold=True), 70),
            Sized(Row(hud.icon(props.star(True), 20), Text(str(shift.stars)), gap=4), 56),
            Sized(Text(code, bold=True), 76),
            caption(tr("Crew of {count}", count=shift.crew)),
        )
        face = Panel(row, theme.BUTTON if place else theme.mix(theme.GOLD, theme.WHITE, 0.6), pad=(14, 10), radius=10)
        name = tr("Shift {code}, crew of {count}", code=code, count=shift.crew)
        value = tr("Total {points}. Stars: {stars}.", points=shift.total, stars=shift.stars)
        return Pressable(f"best:{place}", Unread(face), partial(self._start, shift.seed), name=name, value=value)
