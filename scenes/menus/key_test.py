"""Shows which combinations of keys this keyboard drops.

A dropped key sends nothing, so the screen asks for a combination and reports the keys that never came.
"""

import pygame

from crewcart.core.translation import localized, sentences, tr
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context, Shortcuts
from scenes.menus.key_cluster import key_cluster, player_name
from scenes.state.roster import KEY_SETS
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, KeyCap, Text, caption, meter
from ui.widgets.layout import Column, Flow, Grid, Panel, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Said

Slot = tuple[int, str]
_WAIT_SECONDS = 3
_ASKED: tuple[tuple[Slot, ...], ...] = (
    ((1, "right"), (1, "up"), (2, "right"), (2, "up")),
    ((1, "left"), (1, "up"), (2, "left"), (2, "up")),
    ((1, "right"), (2, "right"), (3, "right")),
    *(tuple((number, key) for number in KEY_SETS) for key in ("right", "left", "up", "down", "grip")),
)


class KeyTestScene(PaperScene):
    help_topic = "keys"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.held: set[Slot] = set()
        self.most_at_once = 0
        self.dropped: list[set[Slot] | None] = []  # for each combination tried; None where it was skipped
        self._steady: float | None = None  # seconds since the last key went down; None until one does

    @property
    def asked(self) -> tuple[Slot, ...]:
        return _ASKED[len(self.dropped)] if len(self.dropped) < len(_ASKED) else ()

    @property
    def animating(self) -> bool:
        return bool(self.held)

    @property
    def takes_players_keys(self) -> bool:
        return True

    def shortcuts(self) -> Shortcuts:
        return {pygame.K_SPACE: self._skip, pygame.K_BACKSPACE: self.dropped.clear}

    def handle(self, event: pygame.Event) -> bool:
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or not (
            slot := self.context.keyboard.lookup(event.scancode)
        ):
            return False
        (self.held.add if event.type == pygame.KEYDOWN else self.held.discard)(slot)
        self.most_at_once = max(self.most_at_once, len(self.held))
        if event.type == pygame.KEYDOWN:
            self._steady = 0.0
            if self.asked and self.held >= set(self.asked):
                self._record()
        return True

    def update(self, seconds: float) -> None:
        if not self.held:
            self._steady = None
        elif self._steady is not None and self.held & set(self.asked):
            self._steady += seconds
            if self._steady >= _WAIT_SECONDS:
                self._record()

    def on_covered(self) -> None:
        self.held.clear()

    def _record(self) -> None:
        self.dropped.append(set(self.asked) - self.held)
        self._steady = None  # keys still down from this combination do not start the next
        self.context.sound.play("warning" if self.dropped[-1] else "join")
        self._announce_result()

    def _skip(self) -> None:
        if self.asked:
            self.dropped.append(None)
            self._announce_result()

    def _label(self, slot: Slot) -> str:
        return localized(self.context.keyboard.labels(slot[0])[slot[1]])

    def _request(self) -> str:
        return tr("Hold these together ({number} of {total}):", number=len(self.dropped) + 1, total=len(_ASKED))

    def _announce_result(self) -> None:
        self.context.announce(self._verdict(_ASKED[len(self.dropped) - 1], self.dropped[-1]).text)
        if self.asked:
            self.context.announce(" ".join((self._request(), *map(self._label, self.asked))))

    def build(self, ui: Painter) -> Widget:
        sets = []
        for number in KEY_SETS:
            held = {key for key_set, key in self.held if key_set == number}
            keys = key_cluster(self.context.keyboard.labels(number), held, theme.SEAT_COLORS[number])
            sets.append(Panel(Column(player_name(number), keys, align="center"), pad=10))
        results = [self._verdict(asked, dropped) for asked, dropped in zip(_ASKED, self.dropped, strict=False)]
        body = Column(self._prompt(), Grid(*sets, narrowest=220, most=4), Grid(*results, narrowest=270, gap=6), gap=12)
        return self.page(
            tr("Key test"),
            Scroll("key test", body),
            Button(tr("Skip this one"), self._skip if self.asked else None, key="Space", id="skip this one"),
            Button(tr("Start over"), self.dropped.clear, key="Bksp", id="start over"),
            caption(tr("Held now: {now}. Most at once: {most}.", now=len(self.held), most=self.most_at_once)),
        )

    def _prompt(self) -> Widget:
        advice = tr("Forces latch, so pushing the cart needs no held keys. If yours drop, rebind them in Preferences.")
        if not self.asked:
            return Panel(Column(Text(tr("That was the last one."), theme.HEADING, bold=True), caption(advice)), pad=12)
        words = Text(self._request(), theme.HEADING, bold=True)
        keys = Said(Flow(words, *(KeyCap(self._label(slot)) for slot in self.asked)), heading=True)
        waiting = caption(
            sentences(
                tr(
                    "Keep holding: a key that does not light up in {seconds} s counts as dropped.",
                    seconds=_WAIT_SECONDS,
                ),
                advice,
            )
        )
        return Panel(Column(keys, meter((self._steady or 0.0) / _WAIT_SECONDS, theme.ORANGE), waiting), pad=12)

    def _verdict(self, asked: tuple[Slot, ...], dropped: set[Slot] | None) -> Text:
        keys = " ".join(map(self._label, asked))
        if dropped is None:
            return Text(tr("{keys}: skipped", keys=keys), color=theme.MUTED)
        if dropped:
            lost = " ".join(map(self._label, sorted(dropped)))
            return Text(tr("{keys}: drops {lost}", keys=keys, lost=lost), color=theme.RED, bold=True)
        return Text(tr("{keys}: all arrive ✓", keys=keys), color=theme.GREEN)
