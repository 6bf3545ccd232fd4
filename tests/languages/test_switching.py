import pytest
from babel.messages import Catalog

from crewcart.core.errors import InputError
from crewcart.core.numbers import fixed, parse_number, plain, trimmed
from crewcart.core.translation import language, tr, tr_later, tr_plural
from crewcart.files.languages import language_names, switch_language
from crewcart.files.preferences import Preferences, save_preferences
from tests.cli.conftest import cli, window  # noqa: F401
from tests.languages.catalogs import compiled


@pytest.fixture
def polish(private_home):
    """A teacher's own catalog, unfinished and with slips."""
    catalog = Catalog(locale="pl", fuzzy=False)
    catalog.add("English", "Polski", context="language name")
    catalog.add(".", ",", context="decimal mark")
    catalog.add("Campaign", "Kampania")
    catalog.add("It slid {distance} m.", "Przesunął się o {distance} m.")
    catalog.add("It fell {height} m.", "Spadł o {wysokosc} m.")
    catalog.add("It is {name}.", "To {name.__class__}.")
    catalog.add(("{count} file", "{count} files"), ("{count} plik", "{count} pliki", "{count} plików"))
    (private_home / "locale").mkdir()
    (private_home / "locale/pl.mo").write_bytes(compiled(catalog))


def test_a_teachers_catalog_is_offered_and_falls_back_to_english(polish, game):
    assert language_names()["pl"] == "Polski"
    assert "Kampania" in game.open().click("Polski").text
    assert [tr_plural("{count} file", "{count} files", count) for count in (1, 2, 5)] == [
        "1 plik",
        "2 pliki",
        "5 plików",
    ]
    assert tr("It fell {height} m.", height=0.5) == "It fell 0,5 m."
    assert tr("It is {name}.", name="a") == "It is a."


def test_a_phrase_stays_english_for_programs_and_follows_a_switch(polish):
    phrase = tr_later("It slid {distance} m.", distance=1.5)
    switch_language("pl_PL.UTF-8")
    assert (phrase, tr(phrase)) == ("It slid 1.5 m.", "Przesunął się o 1,5 m.")


def test_shown_numbers_follow_the_language_and_typed_ones_take_either_mark(polish):
    switch_language("pl")
    assert (fixed(1500.5), trimmed(100), trimmed(-2.50), plain(1.5)) == ("1500,50", "100", "−2,5", "1.5")
    assert parse_number("1.5") == parse_number("1,5") == 1.5


def test_the_title_screen_switches_at_once_and_the_next_start_remembers(game, cli):  # noqa: F811
    names = ["English", "Español", "Français", "简体中文"]
    assert all(name in game.open().text for name in names)
    assert "Première livraison" in game.click("Français").text
    assert "首次送货" in game.click("简体中文").text
    switch_language("en")
    assert "首次送货" in cli("list").out


@pytest.mark.parametrize(
    ("system", "saved", "given", "used"),
    [
        ("es_MX.UTF-8", "", [], "es"),
        ("de:zh_CN:fr", "", [], "zh"),
        ("C.UTF-8", "", [], "en"),
        ("es", "fr", [], "fr"),
        ("es", "gone", [], "es"),
        ("es", "fr", ["--lang", "EN"], "en"),
        ("en", "", ["--lang=zh-Hans"], "zh"),
    ],
)
def test_the_option_beats_the_saved_choice_which_beats_the_system(cli, monkeypatch, system, saved, given, used):  # noqa: F811
    monkeypatch.setenv("LANGUAGE", system)
    save_preferences(Preferences(language=saved))
    assert cli("list", *given).status == 0
    assert language().code == used


def test_a_damaged_catalog_or_an_unknown_language_is_named(private_home, cli, monkeypatch):  # noqa: F811
    (private_home / "locale").mkdir()
    (private_home / "locale/de.mo").write_text('msgid ""')
    with pytest.raises(InputError, match=r"de\.mo is not a compiled catalog"):
        switch_language("de")
    monkeypatch.setenv("LANGUAGE", "de")
    assert cli("list").status == 0
    assert "there is no language 'xx': use en, es, fr, zh or de" in cli("list", "--lang", "xx").err


def test_help_lists_a_teachers_language(polish, cli):  # noqa: F811
    assert "en, es, fr, zh or pl" in " ".join(cli("list", "--help").out.split())
