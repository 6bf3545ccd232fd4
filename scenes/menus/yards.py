"""Freight's route select: a row of routes for each yard, with their stars and best scores. All are open."""

from functools import partial

from crewcart import catalog
from crewcart.core.level import Level
from crewcart.core.translation import tr, tr_later
from crewcart.sims.freight.route import read_route
from scenes.kit import routes
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context
from scenes.menus.posters import draw_poster
from scenes.views.freight import hud, props
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Pressable, Text, caption
from ui.widgets.layout import Canvas, Column, Grid, Panel, Row, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Said, Unread

_YARDS = {"harbor": tr_later("The harbor"), "canyon": tr_later("The canyon"), "night": tr_later("The night yard")}
_MOST_STARS = 3


class YardsScene(PaperScene):
    help_topic = "freight"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.levels = [level for level in catalog.levels().values() if level.section == "freight"]
        self.yards = {yard: [each for each in self.levels if read_route(each).backdrop == yard] for yard in _YARDS}
        self._earned = -1

    def _stars(self, level: Level) -> int:
        record = self.context.workspace.attempts.record(level)
        return max(record.ranks, default=0) if record else 0

    def on_top(self) -> None:
        """After new stars, the focus moves on to the first route that has none."""
        if (earned := sum(map(self._stars, self.levels))) != self._earned:
            self._earned = earned
            self.focus.move_to(next((each for each in self.levels if not self._stars(each)), self.levels[0]).name)

    def build(self, ui: Painter) -> Widget:
        total = Text(
            tr("{earned} of {stars}", earned=self._earned, stars=_MOST_STARS * len(self.levels)),
            theme.HEADING,
            bold=True,
        )
        shift = Button(tr("Night shift"), partial(self.context.push, routes.NightShift()), small=True, id="night shift")
        said = Said(total, tr("Stars: {earned} of {stars}", earned=self._earned, stars=_MOST_STARS * len(self.levels)))
        header = Row(hud.icon(props.star(True), 30), said, Widget(), shift, gap=8)
        yards = Column(*(self._yard(yard, levels).grow() for yard, levels in self.yards.items()), gap=6)
        return self.page(tr("Freight"), Scroll("yards", Panel(yards, None, pad=(0, 4))), header=header)

    def _yard(self, yard: str, levels: list[Level]) -> Widget:
        cards = Grid(*map(self._card, levels), narrowest=215, gap=12, most=4)
        return Column(Text(_YARDS[yard], bold=True), cards.grow(), gap=3)

    def _card(self, level: Level) -> Widget:
        record, stars = self.context.workspace.attempts.record(level), self._stars(level)
        name = Text(f"{self.levels.index(level) + 1}. {tr(level.title)}", bold=True, fit=True)
        best = caption(str(round(-record.score))) if record else None
        words = Row(name.grow(), best, hud.stars(stars, 20), gap=5)
        picture = Canvas(lambda ui, rect: draw_poster(ui, rect, level), height=100)
        face = Panel(Column(picture.grow(), words, gap=5), pad=6, radius=12)
        value = hud.result_in_words(stars, round(-record.score)) if record else tr("No stars yet")
        return Pressable(level.name, Unread(face), partial(self._start, level), name=tr(level.title), value=value)

    def _start(self, level: Level) -> None:
        self.context.push(routes.StartLevel(catalog.setup_of(level)))
