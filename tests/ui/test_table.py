import pygame
from pygame import Surface

from ui.charts.table import Table
from ui.painter import Style
from ui.widgets.focus import Focus


def drawn(focus, table):
    ui = focus.painter(Surface((400, 300)), Style())
    table.draw(ui, ui.surface.get_rect())
    focus.finish(ui, True)
    return " ".join(text.text for text in ui.texts)


def press(focus, key):
    return focus.control_key(pygame.Event(pygame.KEYDOWN, key=key, mod=0))


def test_only_the_rows_around_the_current_one_are_made():
    asked = []
    table = Table("t", ["N"], lambda index: asked.append(index) or [str(index)], count=200_000, current=123_456)
    assert "123456" in drawn(Focus(), table)
    assert len(asked) < 15


def test_keys_reach_the_last_row_and_column_and_then_let_the_focus_go():
    focus, headers = Focus(), [f"Column{index}" for index in range(12)]
    table = Table("t", headers, [[f"r{row}c{column}" for column in range(12)] for row in range(50)])
    assert "r49c11" not in drawn(focus, table)
    press(focus, pygame.K_END)
    while press(focus, pygame.K_RIGHT):
        drawn(focus, table)
    text = drawn(focus, table)
    assert "r49c11" in text and "r49c0" in text
    assert not press(focus, pygame.K_DOWN)


def test_a_click_chooses_the_row_under_it():
    focus, chosen = Focus(), []
    ui = focus.painter(Surface((400, 300)), Style())
    Table("t", ["Name"], [["a"], ["b"], ["c"]], choose=chosen.append).draw(ui, ui.surface.get_rect())
    focus.finish(ui, True)
    at = next(text.rect.center for text in ui.texts if text.text == "b")
    focus.pointer(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=1), (400, 300))
    assert chosen == [1]


def test_an_empty_table_shows_its_header():
    assert drawn(Focus(), Table("t", ["Name"], [])) == "Name"


def test_a_scrolled_table_looks_like_one_drawn_afresh_and_covers_its_card():
    def last_frame(currents):
        focus, surface = Focus(), Surface((400, 300))
        for current in currents:
            surface.fill((255, 0, 255))
            rows = [[f"{row}.50", f"−{row % 7}.25", "mixed" * (row % 2)] for row in range(100, 200)]
            table = Table("t", ["Time", "Force", "Flag"], rows, current=current, words=[2])
            table.draw(focus.painter(surface, Style()), surface.get_rect())
        assert not pygame.mask.from_threshold(surface.subsurface(10, 0, 380, 300), (255, 0, 255), (1, 1, 1)).count()
        return pygame.image.tobytes(surface, "RGB")

    assert last_frame([50]) == last_frame([20, 47, 48, 49, 50])
