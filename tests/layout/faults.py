"""What is wrong with the screen as it was just drawn."""

from contextlib import contextmanager
from functools import cache
from unittest import mock

import pygame
from pygame import Rect

from crewcart.core.translation import language
from scenes.play.scene import PlayScene
from tests.languages.pseudo import PSEUDO, escapes
from ui.draw import fonts
from ui.widgets.controls import Text

_ABSENT = "\u0e01\u9fa5"  # a letter that each font lacks
_LONGEST_WORD = 24  # a longer one is a path or a code, which may break anywhere


@cache
def _picture_of(letter):
    return pygame.image.tobytes(fonts.rendered(letter, 24, False, (255, 255, 255)), "RGBA")


def lacks_glyph(letter):
    return letter.isprintable() and _picture_of(letter) in map(_picture_of, _ABSENT)


def _ink(rect):
    """A line's box without the leading above its capitals and below its baseline."""
    return rect.inflate(-2, -round(rect.height * 0.4))


@contextmanager
def _watching(scenery, broken):
    """Notes which texts are part of a level's picture, and which words are split across lines."""
    paint_world, draw = PlayScene._paint_world, Text.draw

    def stage_watched(scene, ui, stage, free):
        before = len(ui.texts)
        paint_world(scene, ui, stage, free)
        scenery.update({id(text): free for text in ui.texts[before:]})

    def text_watched(text, ui, rect):
        before = len(ui.texts)
        draw(text, ui, rect)
        drawn = " ".join(line.text for line in ui.texts[before:])
        whole = (word for part in fonts.words(text.text) for word in part.split())
        broken.extend(word for word in whole if word not in drawn and len(word) <= _LONGEST_WORD)

    with mock.patch.object(PlayScene, "_paint_world", stage_watched), mock.patch.object(Text, "draw", text_watched):
        yield


def faults(game):
    scenery, broken = {}, []
    if game.scene.overlay:
        game.app.lay_out()  # the scene below is now a kept picture, and is judged in its own turn
    for key in [key for key in game.scene.focus.memory if key.startswith("cached:")]:
        del game.scene.focus.memory[key]
    with _watching(scenery, broken):
        ui = game.app.lay_out()
    areas = [control.rect for control in ui.controls.values() if control.wheel]
    texts = [text for text in ui.texts if text.text.strip()]
    if language().code == PSEUDO:  # its accents and its long words are no real language's
        yield from _outside_the_catalog(game, ui)
        return
    for letter in sorted({letter for text in texts for letter in text.text if not letter.isascii()}):
        if lacks_glyph(letter):
            yield f"missing glyph {letter} (U+{ord(letter):04X})"
    yield from (f"word split across lines: {word!r}" for word in broken)
    for text in texts:
        # The camera carries signs and name tags across the window's edge and under the cards.
        if id(text) not in scenery and _is_cut(_ink(text.rect), text.clip, areas):
            yield f"clipped text {text.text!r}"
    yield from _overlaps([text for text in texts if id(text) not in scenery or scenery[id(text)].contains(text.rect)])
    yield from _out_of_reach(game.scene, ui, areas)


def _outside_the_catalog(game, ui):
    said = [text.text for text in (*ui.texts, *game.app.messages.shown)]
    said += [text for control in ui.controls.values() if not control.typed for text in (control.name, control.value)]
    if found := escapes(" ".join(text for text in said if isinstance(text, str))):
        yield f"not from the catalog: {' '.join(dict.fromkeys(found))!r}"


def _is_cut(box, clip, areas):
    """Being scrolled out of sight is no fault."""
    if clip.contains(box) or not box:
        return False
    scrolled = [area for area in areas if not clip or area.inflate(area.width, 2).contains(clip)]
    return not any(_spans(clip or area, box) for area in scrolled)


def _spans(outer, inner):
    return outer.left <= inner.left and inner.right <= outer.right


def _overlaps(texts):
    inks = [_ink(text.rect) for text in texts]
    for index, text in enumerate(texts):
        for later in inks[index].collidelistall(inks[index + 1 :]):
            other, shared = texts[index + 1 + later], inks[index].clip(inks[index + 1 + later])
            shows = text.clip == other.clip or shared.clip(text.clip).clip(other.clip)
            if shows and not (text.text == other.text and shared.width > 0.8 * text.rect.width):  # a drop shadow
                yield f"overlapping texts {text.text!r} and {other.text!r}"


def _out_of_reach(scene, ui, areas):
    takes_focus = scene.navigable or pygame.K_F3 in scene.shortcuts()
    line = ui.text_size("0")[1]
    for control in ui.controls.values():
        acts = control.press or control.hold or control.drag or control.typed
        if acts and not control.shortcut and not (control.focusable and takes_focus):
            yield f"no key reaches the control {control.id!r}"
        if control.id.startswith("scroll:") and control.wheel and control.rect.height < 2 * line:
            yield f"less than two lines of room in {control.id!r}"
        if control.press and _is_cut(Rect(control.rect.center, (1, 1)), control.clip, areas):
            yield f"control out of sight: {control.id!r}"


def tab_faults(game):
    """Press Tab for real: it must reach every control, and bring it into view. This moves the focus."""
    scene = game.scene
    wanted = {id for id, control in scene.focus.controls.items() if control.focusable}
    for _ in range(len(wanted) if scene.navigable else 0):
        game.key("tab").key("tab", down=False).draw()
        if game.scene is not scene or (control := scene.focus.control) is None:
            yield "Tab leaves the screen"
            return
        wanted.discard(control.id)
        if not control.rect.colliderect(control.clip):
            yield f"Tab does not bring {control.id!r} into view"
    if scene.navigable:
        yield from (f"Tab never reaches {id!r}" for id in sorted(wanted & set(scene.focus.controls)))
