"""The audit finds each kind of fault that it claims to."""

import pytest
from pygame import Rect

from scenes.kit.scene import Scene
from tests.layout.faults import faults, tab_faults
from ui.painter import Control
from ui.widgets.controls import Button, Text
from ui.widgets.layout import Column
from ui.widgets.scroll import Scroll

BOX = Rect(10, 10, 200, 100)
FAULTY = {
    "clipped text": lambda ui: ui.text("Acceleration", (ui.surface.width - 30, 10)),
    "overlapping texts": lambda ui: [ui.text("Mass", (10, 10)), ui.text("Force", (30, 14))],
    "missing glyph": lambda ui: ui.text("한", (10, 10)),
    "word split": lambda ui: Text("Acceleration").draw(ui, Rect(10, 10, 50, 100)),
    "no key reaches": lambda ui: ui.add(Control("go", BOX, "button", "Go", press=print, focusable=False)),
    "out of sight": lambda ui: ui.add(
        Control("go", BOX.move(0, 5000), "button", "Go", press=print, focusable=False, shortcut="G")
    ),
    "Tab never reaches": lambda ui: [ui.add(Control(id, BOX, "slider", id, key=lambda _: True)) for id in "ab"],
}


def found(game, paint):
    scene = Scene(game.app)
    scene.paint = paint
    return [*faults(game.show(scene)), *tab_faults(game)]


@pytest.mark.parametrize("kind", FAULTY)
def test_a_fault_is_found(game, kind):
    (fault,) = found(game, FAULTY[kind])
    assert kind in fault


def test_a_list_that_scrolls_is_no_fault(game):
    rows = Column(*(Button(f"Δv → {number} m/s²", print, id=f"row:{number}") for number in range(8)))
    assert found(game, lambda ui: Scroll("list", rows).draw(ui, BOX)) == []
