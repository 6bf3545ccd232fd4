"""The title screen: the menu on the left, with playing first, and a picture of whatever it points at."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pygame import Rect

from crewcart import catalog
from crewcart.core.level import Level
from crewcart.core.translation import language, tr, tr_in
from crewcart.files.languages import language_names, switch_language
from scenes.kit import routes
from scenes.kit.scene import Context, Scene
from scenes.menus.posters import draw_poster
from ui import shapes, theme
from ui.painter import Painter
from ui.widgets.controls import Button, KeyCap, Pressable, Text, caption
from ui.widgets.layout import Aligned, Canvas, Column, Flow, Grid, Panel, Row, Sized, Squeezed, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Group, Said, Unread

_MENU_WIDTH = 420
_LANGUAGES_WIDTH = 420
TUTORIAL = "first-steps"
FREIGHT_TUTORIAL = "first-load"
_FREIGHT_POSTER = "wedding-cake"


class Entry(NamedTuple):
    id: str
    title: str
    blurb: str
    pictured: Level
    open: Callable[[], object]


class TitleScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._first_time: bool | None = None
        self._language = ""
        self._languages = language_names()
        self._pointed = ("", "")
        self._arrange()

    def _arrange(self) -> None:
        """Until something has been played, Freight opens on its tutorial, and the cart's is listed too."""
        first_time = not self.context.workspace.attempts.any_played
        if (first_time, language().code) == (self._first_time, self._language):
            return
        self._first_time, self._language = first_time, language().code
        self.groups = {name: entries for name, entries in self._groups().items() if entries}
        self.entries = {entry.id: entry for entries in self.groups.values() for entry in entries}
        if self.focus.id in ("", TUTORIAL):
            self.focus.id = next(iter(self.entries))
        self._shown = self.entries.get(self.focus.id) or next(iter(self.entries.values()))

    def _groups(self) -> dict[str, list[Entry]]:
        def section(name: str) -> list[Level]:
            return [level for level in catalog.levels().values() if level.section == name]

        def each(name: str) -> list[Entry]:
            return [
                Entry(level.name, tr(level.title), tr(level.goal), level, partial(self._start, level))
                for level in section(name)
            ]

        def listed(name: str, title: str, blurb: str) -> list[Entry]:
            select = partial(self.context.push, routes.Levels(name))
            return [Entry(name, title, blurb, section(name)[-1], select)] if section(name) else []

        campaign = listed(
            "campaign", tr("Campaign"), tr("Ten jobs for 1–4 players. Each breaks one wrong belief about force.")
        )
        challenges = listed(
            "challenge", tr("Challenges"), tr("Summits to reach, a casualty to bring home, laps to beat.")
        )
        matched = Entry(
            "matched",
            tr("Matched force"),
            tr("The same force on twice the mass. Predict, then measure."),
            section("mission")[0],
            partial(self.context.push, routes.Matched()),
        )
        classroom = Entry(
            "classroom",
            tr("Classroom"),
            tr("Five lessons on forces: investigations, class results, marks and real sensor data."),
            section("classroom")[0],
            partial(self.context.push, routes.Classroom()),
        )
        level = catalog.levels()[TUTORIAL]
        blurb = tr("Learn First delivery's five keys on a one-minute job. Friends can join in.")
        tutorial = (
            [Entry(TUTORIAL, tr("Learn to play"), blurb, level, partial(self._start, level))]
            if self._first_time
            else []
        )
        blurb = tr("The party game for 1–4 players. Nothing is tied down, and there are more jobs than hands.")
        freight = Entry("freight", tr("Freight"), blurb, catalog.levels()[_FREIGHT_POSTER], self._open_freight)
        shift = section("shift")[0]
        night = Entry(
            shift.name, tr(shift.title), tr(shift.goal), shift, partial(self.context.push, routes.NightShift())
        )
        return {
            tr_in("menu heading", "Play"): [freight, *each("mission"), *tutorial],
            tr("More to play"): [night, *campaign, *each("versus")],
            tr_in("menu heading", "Learn"): [matched, classroom, *each("classroom")[1:]],
            tr_in("menu heading", "Explore"): [*each("scene"), *challenges],
        }

    def _open_freight(self) -> None:
        self.context.push(routes.Yards())
        if self._first_time:
            self._start(catalog.levels()[FREIGHT_TUTORIAL])

    def _start(self, level: Level) -> None:
        self.context.push(routes.StartLevel(catalog.setup_of(level)))

    def back(self) -> None:
        if self.context.can_quit:
            self.focus.move_to("quit")

    def paint(self, ui: Painter) -> None:
        self._arrange()
        window = ui.surface.get_rect()
        menu = Rect(0, 0, min(ui.em(_MENU_WIDTH), window.width // 2), window.height)
        picture = Rect(menu.right, 0, window.width - menu.width, window.height)
        entry = self._pointed_at()
        draw_poster(ui, picture, entry.pictured)
        shapes.fill(ui.surface, ui.color(theme.PAPER), menu)
        Panel(Scroll("menu", self._menu()), None, pad=(24, 14)).draw(ui, menu)
        words = Column(Text(entry.title, theme.HEADING + 2, bold=True), Text(entry.blurb), gap=2)
        # Each entry carries its own blurb for a screen reader.
        blurb = Unread(Aligned(Sized(Panel(words, theme.PAPER, pad=(18, 12)), 520), "start", "start"))
        narrow = picture.width < ui.em(_LANGUAGES_WIDTH)
        Panel(Column(Squeezed(blurb, 340).grow(), self._language_choice(narrow)), None, pad=20).draw(ui, picture)

    def _language_choice(self, narrow: bool) -> Widget:
        """The globe is for someone who cannot read the screen around it."""
        buttons = []
        for code, name in self._languages.items():
            switch, chosen = partial(self._switch_language, code), code == language().code
            buttons.append(Button(name, switch, selected=chosen, small=True, id=f"language:{code}"))
            buttons[-1].language = code
        names = Sized(Grid(*buttons, narrowest=80, gap=6, most=2), 180) if narrow else Flow(*buttons, gap=6)
        row = Row(Canvas(_paint_globe, 24, 24, with_text=True), names)
        return Group(tr("Language"), Aligned(Panel(row, theme.PAPER, pad=(10, 8)), "end"))

    def _switch_language(self, code: str) -> None:
        switch_language(code)
        self.context.change_preferences(language=code)

    def _pointed_at(self) -> Entry:
        """Whichever moved last, the mouse or the focus, picks the picture."""
        pointed = (self.focus.id, self.focus.hovered.id if self.focus.hovered else "")
        for now, before in zip(pointed, self._pointed, strict=True):
            if now != before:
                self._shown = self.entries.get(now, self._shown)
        self._pointed = pointed
        return self._shown

    def _menu(self) -> Widget:
        playing, *rest = self.groups.items()
        groups: list[Widget] = [Column(*(self._large(entry).grow() for entry in playing[1]), gap=6).grow()]
        groups += [
            Group(
                name,
                Column(Unread(caption(name)), Grid(*map(self._small, entries), narrowest=170, gap=4, most=2), gap=3),
            )
            for name, entries in rest
        ]
        others = Flow(
            Button(tr_in("saved attempts", "Runs"), partial(self.context.push, routes.Runs()), small=True, id="runs"),
            Button(tr("Preferences"), partial(self.context.push, routes.Preferences()), small=True, id="preferences"),
            Button(tr("Help"), self.context.open_help, key="F1", small=True, id="help"),
            Button(tr("Quit"), self.context.quit, small=True, id="quit") if self.context.can_quit else None,
            gap=6,
        )
        return Column(Said(Canvas(_paint_logo, height=84), heading=True), *groups, others, gap=10)

    def _large(self, entry: Entry) -> Widget:
        chosen = entry.id == self.focus.id
        label = Text(entry.title, theme.TITLE, theme.WHITE if chosen else theme.INK, bold=True, fit=True)
        face = Row(label.grow(), KeyCap("Enter") if chosen else None)
        plate = Panel(face, theme.GREEN if chosen else theme.GOLD, pad=(18, 8), radius=14)
        return Pressable(entry.id, plate, entry.open, name=entry.title, describe=lambda: entry.blurb)

    def _small(self, entry: Entry) -> Widget:
        chosen = entry.id == self.focus.id
        label = Text(entry.title, theme.BODY, theme.WHITE if chosen else theme.INK, bold=True)
        plate = Panel(label, theme.GREEN if chosen else theme.PANEL, pad=(12, 6), radius=10)
        return Pressable(entry.id, plate, entry.open, name=entry.title, describe=lambda: entry.blurb)


def _paint_globe(ui: Painter, rect: Rect) -> None:
    radius, thick, (x, y) = min(rect.size) / 2 - 1, max(1, ui.em(1.6)), rect.center
    shapes.circle(ui.surface, theme.BLUE, rect.center, radius)
    for share in (-0.36, 0.36):
        reach = radius * math.sqrt(1 - share**2)
        shapes.line(ui.surface, theme.WHITE, (x - reach, y + share * radius), (x + reach, y + share * radius), thick)
    meridians = [
        (x + 0.45 * radius * math.sin(n * math.pi / 10), y + radius * math.cos(n * math.pi / 10)) for n in range(21)
    ]
    for start, end in pairwise(meridians):
        shapes.line(ui.surface, theme.WHITE, start, end, thick)


def _paint_logo(ui: Painter, rect: Rect) -> None:
    """The name rides on a cart. It is a picture, so it does not grow with the text size."""
    size = 48 / ui.style.text_scale
    name = ui.text("Crewcart", (rect.x + ui.px(64), rect.y), size, bold=True)
    deck = Rect(name.left - ui.px(8), name.bottom - ui.px(6), name.width + ui.px(16), ui.px(8))
    shapes.rounded(ui.surface, theme.ORANGE, deck, deck.height)
    for x in (deck.left + ui.px(34), deck.right - ui.px(34)):
        shapes.circle(ui.surface, theme.INK, (x, deck.bottom + ui.px(8)), ui.px(11))
        shapes.circle(ui.surface, theme.PAPER, (x, deck.bottom + ui.px(8)), ui.px(4.5))
    for seat in theme.SEAT_COLORS:
        center = (rect.x + ui.px(14 + 24 * ((seat - 1) % 2)), rect.y + ui.px(22 + 24 * ((seat - 1) // 2)))
        shapes.seat_shape(ui.surface, theme.SEAT_COLORS[seat], seat, center, ui.px(9))
