import pygame
import pytest

from ui.draw import fonts

SENTENCE = "蛋糕需要 14 N 的摩擦力，但它只有（最多）9 N。按Enter查看受力图！"


@pytest.mark.parametrize("width", range(90, 400, 23))
def test_chinese_wraps_without_spaces_and_keeps_its_punctuation_in_place(width):
    lines = fonts.wrapped(SENTENCE, 16, False, width)
    assert "".join(lines).replace(" ", "") == SENTENCE.replace(" ", "")
    assert all(fonts.text_size(line, 16, False)[0] <= width for line in lines)
    assert not any(line[0] in "，。）！N " or line[-1] in "（ " for line in lines)
    assert any("Enter" in line for line in lines)


def test_a_no_break_space_holds_french_punctuation_to_its_word():
    text = "Que se passe-t-il\u00a0? Regarde\u00a0: «\u00a0rien\u00a0»"
    for width in range(110, 260, 5):
        assert not any(line[0] in "?:»" or line[-1] == "«" for line in fonts.wrapped(text, 16, False, width))


def test_chinese_and_latin_letters_share_a_line():
    def ink(text):
        return fonts.rendered(text, 40, False, (0, 0, 0)).get_bounding_rect()

    assert fonts.text_size("国", 40, False) == (40, fonts.text_size("H", 40, False)[1])
    assert ink("国").top < ink("H").top and ink("国").bottom > ink("H").bottom


def test_the_large_font_is_fetched_once_and_only_when_a_text_needs_it(tmp_path, monkeypatch):
    def picture(text):
        return pygame.image.tobytes(fonts.rendered(text, 21, False, (0, 0, 0)), "RGBA")

    wanted, real, asked = picture("摩擦"), fonts.CHINESE_FONT, []
    with monkeypatch.context() as patch:
        patch.setattr(fonts, "CHINESE_FONT", tmp_path / real.name)
        fonts.font_arrived()
        fonts.fetch_fonts_with(asked.append)
        assert picture("Español 简体中文") and not asked
        assert picture("摩擦") != wanted and picture("力") and asked == [tmp_path / real.name]
        asked[0].write_bytes(real.read_bytes())
        fonts.font_arrived()
        assert picture("摩擦") == wanted
    fonts.font_arrived()
