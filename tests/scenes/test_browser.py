"""The browser's Python half, on a page that is only a stand-in. `.ci/web` drives the real one."""

import json
import re
from types import SimpleNamespace

import pygame
import pytest
from babel.messages import Catalog
from pytest import approx

from crewcart.core.resources import APP_ROOT
from crewcart.core.translation import tr
from crewcart.files.places import languages_folder
from crewcart.lesson.codes import TeacherCode
from crewcart.sims.freight.shift import code_of
from scenes.kit import routes
from scenes.launch import open_page
from tests.languages.catalogs import compiled


class Pieces(dict):
    refusing = False
    write = dict.__setitem__

    def names(self):
        return list(self)

    def read(self, name):
        return SimpleNamespace(to_bytes=lambda: self[name]) if name in self else None

    def remove(self, name):
        self.pop(name, None)

    def failing(self):
        return self.refusing


class Page:
    address, width, height = "https://school.example/crewcart/", 1280, 720
    speaker = SimpleNamespace(ready=lambda: False)

    def __init__(self, query="", storage=None, languages=()):
        self.languages, self.shown, self.said = languages, [], []
        self.reader = SimpleNamespace(show=self.shown.append, announce=lambda *news: self.said.append(news))
        self.query, self.storage, self.downloads = query, Pieces() if storage is None else storage, {}
        self.download = self.downloads.__setitem__
        self.loop = open_page(self)
        self.app = self.loop.app
        self.loop.frame(0)

    def show(self, pixels, width, height):
        assert pixels.length == 4 * width * height

    def edit(self, *rect):
        self.editing = rect[2] > 0

    def speak(self, code, chosen):
        self.language = code

    def pick(self, suffixes, several):
        self.picking = suffixes, several

    def fullscreen(self):
        return False

    def unlink(self):
        self.query = ""

    def press(self, *codes):
        for code in codes:
            for down in (True, False):
                self.loop.key(down, code, code[3:].lower() if code.startswith("Key") else "", "", False)
            self.loop.frame(1 / 60)
        self.app.jobs.finish()
        return self

    @property
    def messages(self):
        return " ".join(message.text for message in self.app.messages.shown)


def test_a_link_opens_a_level_with_its_settings_and_ignores_trackers():
    setup = Page("level=delivery&crew=2&utm_source=classroom&fbclid=x").app.session.setup
    assert (setup.level.name, setup.settings["crew"]) == ("delivery", 2)


def test_a_link_opens_a_class_and_a_night_shift():
    code = TeacherCode.of(7).class_code
    page = Page(f"class={str(code).lower()}")
    page.loop.text("7")
    notebook = page.press("Enter").app.workspace.classroom.notebook
    assert (notebook.code, notebook.number) == (code, 7)
    assert Page(f"shift={code_of(2024)}").app.scene.setup.settings["seed"] == 2024


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("level=<b>no</b>", "<b>no</b>"),
        ("level=assets/levels/delivery.toml", "there is no level"),
        ("level=delivery&level=lab", "twice"),
        ("level=delivery&shift=23ZA8", "one level"),
        ("crew=2", "one level"),
        ("lang=xx", "no language 'xx'"),
        ("class=", "not a class code"),
        ("shift=%ff%00", "not a shift's code"),
        ("level=" + "x" * 5000, "longer"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_link_gets_a_message_over_the_title(query, cause):
    page = Page(query)
    assert cause in page.messages and "runs" in page.app.scene.focus.controls


@pytest.mark.parametrize(("extra", "cause"), [("gate=9", "gate cannot be"), ("crwe=2", "crwe"), ("lang=de", "'de'")])
def test_a_level_opens_without_a_wrong_extra(extra, cause):
    page = Page(f"level=delivery&{extra}&crew=2")
    assert cause in page.messages and page.app.session.setup.settings["crew"] == 2


@pytest.mark.parametrize(
    ("extra", "number", "cause"),
    [("group=3", 3, ""), ("group=3&lang=de", 3, "'de'"), ("group=0", 1, "group cannot be"), ("seat=3", 1, "'seat'")],
)
def test_a_class_opens_with_its_group_and_without_a_wrong_extra(extra, number, cause):
    code = TeacherCode.of(7).class_code
    page = Page(f"class={code}&{extra}")
    notebook = page.app.workspace.classroom.notebook
    assert (notebook.code, notebook.number) == (code, number)
    assert cause in page.messages and bool(page.messages) == bool(cause)


def test_a_shifts_lobby_shows_its_code():
    page = Page("shift=23ZA8&route=9")
    assert "'route'" in page.messages and any("23ZA8" in each.text for each in page.app.last_painter.texts)


def test_a_reader_that_comes_after_a_message_is_told_of_it():
    page = Page("level=delivry")
    page.loop.listen(True)
    elements(page)
    assert page.said.count((page.messages, True)) == 1 and "delivry" in page.messages


def test_the_page_learns_at_once_of_another_tab_so_that_it_can_drop_old_announcements():
    page = Page(f"class={TeacherCode.of(7).class_code}")
    page.loop.listen(True)
    parts = []
    for id in ("tab:investigate", "tab:investigate", "tab:teacher"):
        page.loop.act("press", id)
        page.loop.frame(0)
        parts.append(json.loads(page.shown[-1])["part"])
    assert parts[0] == parts[1] != parts[2]


@pytest.mark.parametrize("level", ["delivery", "shift"])
def test_the_pads_of_a_player_on_foot_are_translated(level):
    page = Page(f"level={level}&lang=es")
    assert not [each for each in page.app.last_painter.controls.values() if re.search("Left|Right", each.name)]
    assert {"Izq.", "Der."} <= {tr(key.label) for key in page.app.scene.view.pad(1).keys.values()}


def test_a_teacher_code_in_a_link_is_refused_and_wiped():
    teacher = str(TeacherCode.of(7))
    page = Page(f"class={teacher}")
    assert (page.query, teacher in page.messages, "private" in page.messages) == ("", False, True)


@pytest.mark.parametrize(("language", "extra"), [("en", ""), ("fr", "&amp;lang=fr")])
def test_worksheets_link_to_the_page_that_made_them_and_never_hold_the_teacher_code(language, extra):
    page = Page(languages=[language])
    page.app.push(routes.Classroom())
    state = page.app.workspace.classroom
    state.tab, state.groups = "teacher", 2
    _, sheets = (data.decode() for data in page.press("F2").downloads.values())
    assert sheets.count(f'href="{page.address}?class={state.teacher.class_code}{extra}"') == 2
    assert str(state.teacher) not in sheets


def test_a_classs_first_worksheets_come_after_its_keys():
    def saved(key):
        page.downloads.clear()
        return [str(state.teacher) in data.decode() for data in page.press(key).downloads.values()]

    page = Page()
    page.app.push(routes.Classroom())
    state = page.app.workspace.classroom
    state.tab, state.groups = "teacher", 1
    assert saved("F2") == [True, False] and "answer keys are saved too" in page.messages
    assert saved("F2") == [False]
    state.teacher = TeacherCode.of(8)
    assert saved("F2") == [True, False]
    state.teacher = TeacherCode.of(9)
    assert saved("F3") + saved("F2") == [True, False]


def test_work_and_preferences_are_there_on_the_next_visit_until_they_are_forgotten():
    first = Page("level=delivery").press("KeyE", "KeyD")
    for _ in range(3):
        first.loop.frame(0.5)
    first.app.change_preferences(text_size=150)
    first.loop.leave()
    second = Page(storage=first.storage).app
    assert (second.preferences.text_size, len(second.workspace.attempts.summaries())) == (150, 1)
    second.forget_everything()
    third = Page(storage=first.storage).app
    assert (third.preferences.text_size, third.workspace.attempts.summaries()) == (100, [])


def elements(page):
    """By id: each one's tag, attributes and text."""

    def flat(nodes):
        for id, *rest, children in nodes:
            yield id, rest
            yield from flat(children)

    page.loop.frame(0.3)
    return dict(flat(json.loads(page.shown[-1])["nodes"]))


def test_a_reader_gets_nothing_until_it_is_turned_on_and_then_presses_and_types():
    page = Page().press("ArrowDown")
    assert page.shown == []
    page.loop.listen(True)
    assert elements(page)["shift"][0] == "button"
    page.loop.act("press", "shift")
    elements(page)
    for text in ("23Z", "", "<b>"):
        page.loop.act("edit", "code", text)
        assert elements(page)["code"][::2] == ["input", text]
    assert not page.editing  # the hidden field would take the focus from the real one


def test_a_link_beats_the_saved_language_which_beats_the_browsers():
    (folder := languages_folder()).mkdir(parents=True)
    for code in ("de", "it"):
        (folder / f"{code}.mo").write_bytes(compiled(Catalog()))
    first = Page(languages=["xx", "de-AT", "it"])
    assert first.language == "de"
    first.app.change_preferences(language="it")
    assert Page(storage=first.storage, languages=["de"]).language == "it"
    linked = Page("level=delivery&lang=en", first.storage, ["de"])
    assert (linked.language, linked.app.session.setup.level.name) == ("en", "delivery")


def test_refused_storage_is_told():
    page = Page()
    page.storage.refusing = True
    assert "not saving" in page.press("ArrowDown").messages


def test_slow_frames_lose_no_time_but_a_stall_is_not_made_up():
    page = Page("level=delivery").press("Space")
    start = page.app.session.sim.time
    for seconds in (0.25, 0.35, 30):
        page.loop.frame(seconds)
    assert page.app.session.sim.time - start == approx(0.7, abs=0.01)


def test_an_export_is_a_download_and_no_file(private_home):
    page = Page("level=delivery").press("KeyE", "KeyD", "F2")
    ((name, data),) = page.downloads.items()
    assert name.endswith(".csv") and data.startswith(b"Time (s),") and name in page.messages
    assert not (private_home / "exports").exists()


@pytest.mark.parametrize(
    ("code", "held", "the_games"),
    [
        *((code, "", True) for code in ("Space", "ArrowDown", "Tab", "Slash", "PageDown", "F1", "F2")),
        *(("KeyR", "ctrl", False), ("KeyD", "meta", False), ("Tab", "ctrl", False), ("ArrowLeft", "alt", False)),
        *(("F5", "ctrl", False), ("F11", "", False)),
    ],
)
def test_the_browser_keeps_its_own_shortcuts(code, held, the_games):
    assert Page("level=delivery").loop.key(True, code, "", held, False) == the_games


def test_a_function_key_that_a_screen_does_not_offer_is_the_browsers():
    assert not Page().loop.key(True, "F5", "", "", False)


def test_a_text_field_asks_for_the_keyboard_and_takes_a_paste():
    page = Page()
    assert not page.editing
    page.app.push(routes.NightShift())
    page.app.scene.focus.move_to("code")
    page.loop.frame(0)
    page.loop.paste(" 23ZA8\nmore")
    page.loop.frame(0)
    assert (page.editing, page.app.scene.focus.control.value) == (True, "23ZA8")


def test_a_gamepad_plays_and_may_be_unplugged():
    page = Page("level=delivery")
    page.loop.gamepad(0, "button", 0, 1)
    page.loop.gamepad(0, "button", 0, 0)
    page.loop.gamepad(0, "axis", 0, 1.0)
    page.loop.frame(0.5)
    assert [entry.command.control for entry in page.app.session.run.tape if entry.command.player == 1][-1] == "right"
    page.loop.gamepad(0, "gone", 0, 0)
    assert "unplugged" in page.messages


def test_every_key_that_a_player_starts_with_has_a_name_in_the_browser():
    page = Page("level=delivery&crew=4")
    codes = "KeyE Slash KeyO Numpad0"
    assert {entry.command.player for entry in page.press(*codes.split()).app.session.run.tape} >= {1, 2, 3, 4}
    assert page.app.keyboard.label(pygame.KSCAN_KP_0) == "0"


def test_nothing_uses_the_part_of_numpy_that_the_browser_leaves_out():
    sources = [path for name in ("crewcart", "scenes", "ui") for path in (APP_ROOT / name).rglob("*.py")]
    assert sources and not [path for path in sources if re.search(rb"\b(np|numpy)\.random\b", path.read_bytes())]
