"""The title screen: the menu on the left, with playing first, and a picture of whatever it points at."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from crewcart import catalog
from crewcart.core.level import Level
from crewcart.core.translation import language
from crewcart.files.languages import language_names, switch_language
from scenes.kit import routes
from scenes.kit.scene import Context, Scene
from scenes.menus.posters import draw_poster
from ui import shapes, theme
from ui.painter import Painter
from ui.widgets.controls import Button, KeyCap, Pressable, Text, caption, choice
from ui.widgets.layout import Aligned, Canvas, Column, Flow, Grid, Panel, Row, Sized, Widget
from ui.widgets.scroll import Scroll

_MENU_WIDTH = 420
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
                Entry(level.name, level.title, level.goal, level, partial(self._start, level))
                for level in section(name)
            ]

        def listed(name: str, title: str, blurb: str) -> list[Entry]:
            select = partial(self.context.push, routes.Levels(name))
            return [Entry(name, title, blurb, section(name)[-1], select)] if section(name) else []

        campaign = listed("campaign", "Campaign", "Ten jobs for 1–4 players. Each breaks one wrong belief about force.")
        challenges = listed("challenge", "Challenges", "Summits to reach, a casualty to bring home, laps to beat.")
        matched = Entry(
            "matched",
            "Matched force",
            "The same force on twice the mass. Predict, then measure.",
            section("mission")[0],
            partial(self.context.push, routes.Matched()),
        )
        classroom = Entry(
            "classroom",
            "Classroom",
            "Five lessons on forces: investigations, class results, marks and real sensor data.",
            section("classroom")[0],
            partial(self.context.push, routes.Classroom()),
        )
        level = catalog.levels()[TUTORIAL]
        blurb = "Learn First delivery's five keys on a one-minute job. Friends can join in."
        tutorial = (
            [Entry(TUTORIAL, "Learn to play", blurb, level, partial(self._start, level))] if self._first_time else []
        )
        blurb = "The party game for 1–4 players. Nothing is tied down, and there are more jobs than hands."
        freight = Entry("freight", "Freight", blurb, catalog.levels()[_FREIGHT_POSTER], self._open_freight)
        shift = section("shift")[0]
        night = Entry(shift.name, shift.title, shift.goal, shift, partial(self.context.push, routes.NightShift()))
        return {
            "Play": [freight, *each("mission"), *tutorial],
            "More to play": [night, *campaign, *each("versus")],
            "Learn": [matched, classroom, *each("classroom")[1:]],
            "Explore": [*each("scene"), *challenges],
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
        blurb = Aligned(Sized(Panel(words, theme.PAPER, pad=(18, 12)), 520), "start", "start")
        Panel(blurb, None, pad=20).draw(ui, picture)
        languages = choice("language", self._languages, language().code, self._switch_language)
        Panel(Aligned(Panel(languages, theme.PAPER, pad=6), "end", "end"), None, pad=12).draw(ui, picture)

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
        groups = [Column(*(self._large(entry).grow() for entry in playing[1]), gap=6).grow()]
        groups += [
            Column(caption(name), Grid(*map(self._small, entries), narrowest=170, gap=4, most=2), gap=3)
            for name, entries in rest
        ]
        others = Flow(
            Button("Runs", partial(self.context.push, routes.Runs()), small=True, id="runs"),
            Button("Preferences", partial(self.context.push, routes.Preferences()), small=True, id="preferences"),
            Button("Help", self.context.open_help, key="F1", small=True, id="help"),
            Button("Quit", self.context.quit, small=True, id="quit") if self.context.can_quit else None,
            gap=6,
        )
        return Column(Canvas(_paint_logo, height=84), *groups, others, gap=10)

    def _large(self, entry: Entry) -> Widget:
        chosen = entry.id == self.focus.id
        label = Text(entry.title, theme.TITLE, theme.WHITE if chosen else theme.INK, bold=True, fit=True)
        face = Row(label.grow(), KeyCap("Enter") if chosen else None)
        plate = Panel(face, theme.GREEN if chosen else theme.GOLD, pad=(18, 8), radius=14)
        return Pressable(entry.id, plate, entry.open, name=entry.title)

    def _small(self, entry: Entry) -> Widget:
        chosen = entry.id == self.focus.id
        label = Text(entry.title, theme.BODY, theme.WHITE if chosen else theme.INK, bold=True)
        plate = Panel(label, theme.GREEN if chosen else theme.PANEL, pad=(12, 6), radius=10)
        return Pressable(entry.id, plate, entry.open, name=entry.title)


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
