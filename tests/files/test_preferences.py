from pathlib import Path

import platformdirs
import pytest

from crewcart.files.places import exports_folder, preferences_path, work_folder
from crewcart.files.preferences import Preferences, load_preferences, save_preferences


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.setenv("CREWCART_HOME", str(tmp_path))
    return tmp_path / "preferences.json"


def test_places_follow_crewcart_home_or_else_the_platform(tmp_path, monkeypatch):
    assert (exports_folder(), preferences_path()) == (tmp_path / "exports", tmp_path / "preferences.json")
    assert work_folder() == tmp_path / "work"
    monkeypatch.delenv("CREWCART_HOME")
    assert work_folder().is_relative_to(platformdirs.user_data_path())
    assert exports_folder() == platformdirs.user_documents_path() / "Crewcart"
    assert preferences_path().is_relative_to(platformdirs.user_config_path())


def test_a_first_start_is_silent_and_writes_nothing(tmp_path):
    assert load_preferences() == (Preferences(), None)
    assert not list(tmp_path.iterdir())


def test_preferences_come_back():
    chosen = Preferences(keys={"2.grip": 44}, text_size=200, dialect="european")
    save_preferences(chosen)
    assert load_preferences() == (chosen, None)


def test_format_1_still_loads(stored):
    stored.write_bytes((Path(__file__).parent / "fixtures/preferences-1.json").read_bytes())
    assert load_preferences() == (Preferences(keys={"2.grip": 44}, text_size=150, dialect="european"), None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": 1, "text_si', "the file is cut short. The defaults are in use"),
        (b'{"format": 1,}', "(trailing comma in object). The defaults are in use"),
        (b"", "empty"),
        (bytes(range(256)), "not a text file"),
        (b'{"format": 2}', "newer version"),
        (b'{"format": 1, "volume": NaN}', "NaN"),
        (b'{"format": 1, "later": ' + b"[" * 32 + b"]" * 32 + b"}", "nested too deeply"),
    ],
)
def test_damaged_preferences_are_set_aside(stored, content, cause):
    for _ in range(2):
        stored.write_bytes(content)
        preferences, notice = load_preferences()
        assert preferences == Preferences() and cause in notice and "set-aside" in notice
    assert [path.read_bytes() for path in stored.parent.iterdir()] == [content, content]
    assert load_preferences() == (Preferences(), None)


@pytest.mark.parametrize("bad", ['"text_size": 9000', '"dialect": "excel"', '"dialect": null', '"keys": {"1.up": []}'])
def test_one_bad_preference_resets_only_itself_and_says_so_once(stored, bad):
    stored.write_text(f'{{"format": 1, "volume": 10, {bad}, "muted": true}}')
    preferences, notice = load_preferences()
    assert preferences == Preferences(volume=10, muted=True) and bad.split('"')[1] in notice
    assert load_preferences() == (preferences, None)


def test_a_file_damaged_while_the_game_runs_is_not_overwritten(stored):
    stored.write_text("{oops")
    save_preferences(Preferences(volume=10), only=["volume"])
    assert load_preferences()[0].volume == 10
    assert stored.with_name("preferences-set-aside.json").read_text() == "{oops"


def test_two_instances_keep_each_others_changes():
    save_preferences(Preferences(volume=10), only=["volume"])
    save_preferences(Preferences(text_size=150), only=["text_size"])
    assert load_preferences() == (Preferences(volume=10, text_size=150), None)
