"""The level select. Every level is open from the start."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from crewcart import catalog
from crewcart.core.level import Level
from crewcart.core.translation import all_of, in_a_row, sentences, tr, tr_later, tr_plural
from scenes.kit import routes
from scenes.kit.medals import GOLD, RANK_NAMES, paint_medal
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context
from scenes.menus.posters import draw_poster
from scenes.state.attempts import Record
from scenes.state.clock import clock_text
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Pressable, Text, caption
from ui.widgets.layout import Canvas, Column, Grid, Panel, Row, Widget
from ui.widgets.scroll import Scroll

_TITLES = {"campaign": tr_later("Campaign"), "challenge": tr_later("Challenges")}


class LevelsScene(PaperScene):
    def __init__(self, context: Context, section: str) -> None:
        super().__init__(context)
        self.title = _TITLES[section]
        self.levels = [level for level in catalog.levels().values() if level.section == section]
        self.focus.id = self.levels[0].name

    def build(self, ui: Painter) -> Widget:
        records = tuple(map(self.context.workspace.attempts.record, self.levels))
        return self.page(tr(self.title) + _progress(records), Scroll("levels", self._cards()))

    def _cards(self) -> Widget:
        cards = (self._card(number, level) for number, level in enumerate(self.levels, 1))
        grid = Grid(*cards, narrowest=215, gap=12, most=5 if len(self.levels) > 8 else 4)
        note = caption(tr("To play a level file of your own, drop it on this window, or open it under Runs."))
        return Panel(Column(grid.grow(), note, gap=12), None, pad=(0, 6))

    def _card(self, number: int, level: Level) -> Widget:
        def paint(ui: Painter, rect: Rect) -> None:
            draw_poster(ui, rect, level)

        record = self.context.workspace.attempts.record(level)
        won = record is not None
        name = (f"{number}. " if level.campaign else "") + tr(level.title) + (" ✓" if won else "")
        trophies = _trophies(level, record) if record and record.ranks else None
        words = Column(
            Text(name, theme.BODY + 1, theme.GREEN if won else theme.INK, bold=True),
            caption(tr(level.goal)),
            trophies,
            gap=2,
        )
        face = Panel(Column(Canvas(paint, height=160), Panel(words, None, pad=(4, 2)), gap=6), pad=8, radius=12)
        return Pressable(
            level.name,
            face,
            partial(self._start, level),
            name=tr(level.title),
            describe=partial(_described, level, record),
        )

    def _start(self, level: Level) -> None:
        self.context.push(routes.StartLevel(catalog.setup_of(level)))


def _progress(records: Sequence[Record | None]) -> str:
    won = [record for record in records if record]
    golds = sum(record.ranks.count(GOLD) for record in won)
    # Translators: levels won.
    levels = tr_plural("{count} of {total} won", "{count} of {total} won", len(won), total=len(records))
    # Translators: gold medals.
    medals = tr_plural("{count} gold", "{count} gold", golds)
    return f" · {in_a_row((levels, medals))}" if won else ""


def _described(level: Level, record: Record | None) -> str:
    won = record and tr("Won. Best time: {time}.", time=clock_text(record.seconds, 1))
    medals = (
        tr("Medals: {medals}.", medals=all_of(RANK_NAMES[rank] for rank in record.ranks))
        if record and record.ranks
        else ""
    )
    return sentences(tr(level.goal), won, medals)


def _trophies(level: Level, record: Record) -> Widget:
    """The best medals and, in the campaign, the best time."""
    medals = (Canvas(partial(paint_medal, rank), 26, 32) for rank in record.ranks)
    time = Text(clock_text(record.seconds, 1), theme.SMALL, bold=True) if level.campaign else None
    return Row(*medals, time, gap=6)
