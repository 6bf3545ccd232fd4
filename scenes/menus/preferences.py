"""The preferences screen. Each change is saved at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pygame

from crewcart.core.commands import KEYS
from crewcart.core.translation import localized, tr, tr_in
from scenes.kit import routes
from scenes.kit.dialog import Dialog, card
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context, Scene
from scenes.menus.key_cluster import player_name
from scenes.state.roster import AROUND_FROM_WIDTH
from ui import theme
from ui.input.keys import ACTION_NAMES, Keyboard
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import Button, Text, caption, choice, heading, switch
from ui.widgets.layout import Column, Flow, Grid, Panel, Sized, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Group, Unread


class PreferencesScene(PaperScene):
    help_topic = "keys"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.focus.id = f"text_size:{context.preferences.text_size}"

    def _set(self, name: str, value: object) -> None:
        self.context.change_preferences(**{name: value})

    def _switch(self, label: str, name: str) -> Widget:
        return switch(label, getattr(self.context.preferences, name), partial(self._set, name), id=name)

    def _choice(self, label: str, name: str, options: Mapping[Any, str]) -> Widget:
        picker = choice(name, options, getattr(self.context.preferences, name), partial(self._set, name), name=label)
        return Column(Unread(caption(label)), picker, gap=3)

    def build(self, ui: Painter) -> Widget:
        wide = ui.surface.width >= AROUND_FROM_WIDTH
        return self.page(tr("Preferences"), Scroll("preferences", self._body(wide)))

    def _body(self, wide: bool) -> Widget:
        context = self.context
        seeing = _group(
            tr_in("preferences", "Seeing"),
            self._choice(tr("Text size"), "text_size", {size: f"{size}%" for size in range(100, 201, 25)}),
            self._switch(tr("High contrast"), "high_contrast"),
            self._switch(tr("High-contrast names"), "high_contrast_names"),
            self._switch(tr("Reduced motion"), "reduced_motion"),
            self._switch(tr("Describe the state in words"), "describe_state"),
            switch(
                tr("Full screen"),
                context.full_screen,
                lambda _on: context.toggle_full_screen(),
                key="F11",
                id="full screen",
            ),
        )
        layouts = {"same-side": tr("Same side"), "around": tr("Around the table")}
        # The examples are of a file, so they are the same in every language.
        dialects = {
            "plain": tr("Plain: {example}", example="1.5,2"),
            "european": tr("European: {example}", example="1,5;2"),
        }
        playing = _group(
            tr_in("preferences", "Playing"),
            self._switch(tr("Always show full pads"), "full_pads"),
            self._choice(tr("On-screen pads"), "pad_layout", layouts) if wide else None,
            self._switch(tr("Braking guide in the first levels"), "early_braking_guide"),
            self._switch(tr("Braking guide in every level"), "braking_guide"),
            self._switch(tr("Ghost of the best attempt"), "ghost"),
            self._choice(tr("CSV dialect"), "dialect", dialects),
        )
        sound = _group(
            tr("Sound"),
            self._choice(tr("Volume"), "volume", {volume: f"{volume}%" for volume in (10, 25, 45, 70, 100)}),
            self._switch(tr("Mute"), "muted"),
            self._switch(tr("Sound follows the motion"), "motion_sound"),
            switch(
                tr("Sound on classroom screens"),
                context.sound_in_class,
                partial(setattr, context, "sound_in_class"),
                id="sound on classroom screens",
            ),
            caption(tr("Classroom screens are silent again at the next start.")),
        )
        return Column(Grid(seeing, playing, sound, narrowest=340, most=3), self._keys(), self._saved_work(), gap=8)

    def _saved_work(self) -> Widget:
        kept = caption(tr("Attempts, medals, studies and classroom work are saved on this computer as you go."))
        forget = Button(tr("Forget everything on this computer"), self._confirm_forgetting, small=True, id="forget")
        return _group(tr("Saved work"), Flow(forget, kept, gap=10))

    def _confirm_forgetting(self) -> None:
        text = tr(
            "This deletes every saved attempt, medal, star, night shift, ride study, matched-force round and group's "
            "notebook, and resets the preferences. It cannot be undone. Files that you have exported stay."
        )
        answers = {tr("Forget everything"): self.context.forget_everything}
        dialog = Dialog(self.context, tr("Forget everything on this computer?"), text, answers)
        dialog.focus.id = "dismiss"  # Enter pressed twice must not delete a class's work
        self.context.show(dialog)

    def _keys(self) -> Widget:
        keyboard = self.context.keyboard
        rows = []
        for number in theme.SEAT_COLORS:
            look = keyboard.bound_labels(number), keyboard.on_numpad(number), keyboard.spare_labels()
            rows.append(Cached(f"keys:{number}", look, partial(self._key_row, number), paper=theme.PANEL))
        tools = Flow(
            Button(tr("Default keys"), self._default_keys, small=True, id="default keys"),
            Button(tr("Key test"), lambda: self.context.push(routes.KeyTest()), small=True, id="key test"),
            caption(tr("Pick a key to change it. Keys are bound by position, whatever the layout.")),
        )
        return _group(tr_in("keyboard", "Keys"), *rows, tools)

    def _key_row(self, number: int) -> Widget:
        keyboard = self.context.keyboard
        labels = keyboard.bound_labels(number)
        buttons = [
            Button(
                ACTION_NAMES[key],
                partial(self._ask, number, key),
                key=labels[key],
                small=True,
                id=f"{number}.{key}",
                name=tr("{name}: {value}", name=ACTION_NAMES[key], value=labels[key]),
            )
            for key in KEYS
        ]
        spare = tr("Numpad. Without one: {keys}", keys=" ".join(map(localized, keyboard.spare_labels())))
        name = Unread(Sized(player_name(number), 120))
        row = Flow(name, *buttons, caption(spare) if keyboard.on_numpad(number) else None, gap=6)
        return Group(tr("Player {seat}", seat=number), row)

    def _ask(self, number: int, key: str) -> None:
        self.context.show(_AskKey(self.context, number, key))

    def _default_keys(self) -> None:
        self.context.keyboard = Keyboard({})
        self._set("keys", {})


def _group(title: str, *parts: Widget | None) -> Widget:
    return Panel(Column(heading(title), *parts, gap=6), pad=12)


class _AskKey(Scene):
    overlay = True

    def __init__(self, context: Context, number: int, key: str) -> None:
        super().__init__(context)
        self.number = number
        self.key = key

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key == pygame.K_ESCAPE:
            return False
        self.context.keyboard.rebind(self.number, self.key, event.scancode)
        self.context.back()
        self.context.change_preferences(keys=self.context.keyboard.rebound)
        return True

    def build(self, ui: Painter) -> Widget:
        title = heading(
            tr("Press player {seat}'s new key for “{action}”", seat=self.number, action=ACTION_NAMES[self.key])
        )
        note = Text(tr("If another player has that key, the two swap."))
        return card(Column(title, note, Flow(Button(tr("Cancel"), self.back, key="Esc", id="cancel")), gap=12))
