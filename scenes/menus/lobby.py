"""The lobby: press a grip key to join, choose the cargo, see your keys."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from crewcart.core.commands import MAX_PLAYERS
from crewcart.core.settings import Value
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr, tr_in
from scenes.kit import routes
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context, Shortcuts
from scenes.menus.key_cluster import key_cluster
from scenes.state.roster import ARROW_SET, Roster, Seat
from scenes.views import view_class
from ui import shapes, theme
from ui.input.gamepads import PadInput
from ui.painter import Painter
from ui.widgets.controls import Button, Text, capped, caption, seat_badge, with_key_caps
from ui.widgets.forms import setting_control
from ui.widgets.layout import Aligned, Canvas, Column, Flow, Grid, Panel, Row, Sized, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Group

_MOST_OPTIONS = 3


class LobbyScene(PaperScene):
    help_topic = "keys"

    def __init__(self, context: Context, setup: Setup) -> None:
        super().__init__(context)
        self.setup = setup
        crew = setup.settings.declaration("crew")
        self.fewest, self.most = int(crew.low or 1), int(crew.high or MAX_PLAYERS)
        self.has_bots = setup.build().bots([1]) is not None
        remembered = context.workspace.last_crew
        self.seats = [replace(seat) for seat in remembered if self.has_bots or not seat.bot][: self.most]
        self.held: set[tuple[int, str]] = set()
        # Someone still seated from the last level presses to join like everyone else, and must not leave by it.
        self._carried_over = {seat.keys for seat in self.seats}
        self.focus.id = "start"

    @property
    def roster(self) -> Roster:
        return Roster(self.seats)

    @property
    def takes_players_keys(self) -> bool:
        return True

    def shortcuts(self) -> Shortcuts:
        return {pygame.K_SPACE: self.start}

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._drop_unplugged()
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or not (
            slot := self.context.keyboard.lookup(event.scancode)
        ):
            return False
        down = event.type == pygame.KEYDOWN
        (self.held.add if down else self.held.discard)(slot)
        if down and slot[1] == "grip":
            seated = next((seat for seat in self.seats if seat.keys == slot[0]), None)
            if seated is None:
                self._join(Seat(keys=slot[0]))
            elif slot[0] in self._carried_over:
                self._greet()
            else:
                self._leave(seated)
            self._carried_over.discard(slot[0])
        return slot[1] == "grip"

    def handle_pad(self, pad_input: PadInput) -> bool:
        joins = pad_input.key == "grip" and pad_input.down and all(seat.pad != pad_input.pad for seat in self.seats)
        if joins:
            self._join(Seat(pad=pad_input.pad))
        return joins

    def on_top(self) -> None:
        self._drop_unplugged()

    def _drop_unplugged(self) -> None:
        for seat in [seat for seat in self.seats if seat.pad in self.context.gamepads.unplugged]:
            seat.pad = None
            if seat.keys is None:
                self._leave(seat)

    def on_covered(self) -> None:
        self.held.clear()

    def _join(self, seat: Seat) -> None:
        if seat.bot and not self.seats:
            self._join(Seat(keys=1))  # bots only keep people company
        if len(self.seats) == self.most and self.seats[-1].bot:
            self.seats.pop()
        if len(self.seats) == self.most:
            self.context.toast(tr("Every seat is taken."))
            return
        self.seats = sorted([*self.seats, seat], key=lambda each: (each.bot, each.keys or MAX_PLAYERS + 1))
        self._greet()

    def _greet(self) -> None:
        self.context.sound.play("join")
        self._announce_crew()

    def _leave(self, seat: Seat) -> None:
        self.seats.remove(seat)
        self._carried_over.discard(seat.keys)
        if all(other.bot for other in self.seats):
            self.seats = []
        self.context.sound.play("release")
        self._announce_crew()

    def _announce_crew(self) -> None:
        bots = len(self.roster.bots)
        self.context.announce(tr("Players: {people}. Bots: {bots}.", people=len(self.seats) - bots, bots=bots))

    def start(self) -> None:
        if all(seat.bot for seat in self.seats):
            self._join(Seat(keys=1))
        while len(self.seats) < self.fewest:
            self._join(Seat(bot=True) if self.has_bots else Seat(keys=self.roster.free_key_sets[0]))
        setup = self.setup.changed({"crew": len(self.seats)})
        self.context.workspace.last_crew = self.seats
        self.context.replace(routes.Play(self.context.workspace.session(setup, self.roster)))

    def _choose(self, key: str, value: Value) -> None:
        self.setup = self.setup.changed({key: value})

    def _body(self) -> Widget:
        settings = self.setup.settings
        taken = [self._taken(number, seat) for number, seat in enumerate(self.seats, 1)]
        free = map(self._free, range(len(taken) + 1, self.most + 1), self.roster.free_key_sets)
        choices = [s for s in settings.declared.values() if s.choices and not (s.live or s.advanced)][:_MOST_OPTIONS]
        options = [
            Panel(setting_control(each, settings[each.key], partial(self._choose, each.key), explain=True), pad=12)
            for each in choices
        ]
        return Column(
            Text(tr(self.setup.level.goal), theme.BODY + 2),
            Grid(*taken, *free, narrowest=240, most=4).grow(),
            Grid(*options, narrowest=260, most=len(options)) if options else None,
            gap=12,
        )

    def build(self, ui: Painter) -> Widget:
        return self.page(
            view_class(self.setup.level).lobby_title(self.setup),
            Scroll("lobby", self._body()),
            Button(tr_in("verb", "Start"), self.start, key="Space", primary=True, id="start"),
            Button(tr("Key test"), partial(self.context.push, routes.KeyTest()), id="key test"),
            Button(tr("Help"), self.context.open_help, key="F1", id="help"),
            caption(tr("On a gamepad, press A to join.")),
        )

    def _taken(self, number: int, seat: Seat) -> Widget:
        who = tr("Bot {seat}", seat=number) if seat.bot else tr("Player {seat}", seat=number)
        name = Row(seat_badge(number, 40), Text(who, theme.HEADING + 2, bold=True))
        labels = self.roster.labels(number, self.context.keyboard)
        held = {key for key_set, key in self.held if key_set == seat.keys}
        keys: Widget
        if seat.bot:
            keys, note = Text(tr("Plays with the same five keys as you."), align="center"), ""
        else:
            keys, note = key_cluster(labels, held, theme.SEAT_COLORS[number]), self._keys_note(seat)
        leave = Button(
            tr_in("a seat", "Leave"),
            partial(self._leave, seat),
            key="" if seat.keys is None or seat.keys in self._carried_over else labels["grip"],
            small=True,
            id=f"seat:{number}",
            name=tr("Leave seat {seat}", seat=number),
        )
        figure = Canvas(partial(view_class(self.setup.level).portrait, seat=number), 200, 90)
        content = Column(name, figure.grow(), keys, caption(note, "center"), leave, gap=6, align="center")
        return Panel(content, theme.mix(theme.SEAT_COLORS[number], theme.WHITE, 0.86))

    def _keys_note(self, seat: Seat) -> str:
        if seat.pad is not None:
            return tr("Gamepad")
        if len(self.roster.people) == 1 and seat.keys != ARROW_SET:
            return tr("Alone, the arrows work too")
        keyboard = self.context.keyboard
        if seat.keys is None or keyboard.labels(seat.keys) != keyboard.bound_labels(seat.keys):  # on the spare keys
            return ""
        return tr("Numpad") if keyboard.on_numpad(seat.keys) else ""

    def _free(self, number: int, key_set: int) -> Widget:
        def faded(ui: Painter, rect: Rect) -> None:
            view_class(self.setup.level).portrait(ui, rect, number)
            shapes.rounded(ui.surface, ui.color(theme.PANEL), rect, 0, alpha=190)

        keyboard = self.context.keyboard
        grip = keyboard.bound_labels(key_set)["grip"]
        grip = tr("Numpad {key}", key=grip) if keyboard.on_numpad(key_set) else grip
        if key_set == MAX_PLAYERS:
            words = tr(
                "Press {key} or {other_key} to join", key=capped(grip), other_key=capped(keyboard.spare_labels()[-1])
            )
        else:
            words = tr("Press {key} to join", key=capped(grip))
        invitation = with_key_caps(words, align="center")
        buttons = Flow(
            Button(tr_in("a seat", "Join"), partial(self._join, Seat(keys=key_set)), small=True, id=f"join:{key_set}"),
            Button(tr("Add a bot"), partial(self._join, Seat(bot=True)), small=True, id=f"bot:{key_set}")
            if self.has_bots
            else None,
            align="center",
        )
        free = Panel(Aligned(Sized(Column(Canvas(faded, 200, 150), invitation, buttons, gap=14), 255)))
        return Group(tr("Free seat {seat}", seat=number), free)
