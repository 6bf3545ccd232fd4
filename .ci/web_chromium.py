"""The built folder in Chromium. `.ci/web` runs these."""

import json
import os
import time
from pathlib import Path

from pytest import approx
from web_page import KEPT, TABLET, command, wait_until
from windows_replays import random_keys, replayed

from crewcart import catalog
from crewcart.core.commands import START, Cue
from crewcart.core.run import play
from crewcart.files.recordings import encode_recording
from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.sheets import answer_key
from crewcart.sims.freight.shift import code_of
from tests.files.workbooks import ods, xlsx

MOST_BEFORE_TITLE = 15e6
TEACHER = TeacherCode.of(77, hide_answers=True, mystery_mass=True)
READERS = "python.FS.analyzePath('/game/chardet').exists"
IMPORT_EVERYTHING = """
import importlib, pkgutil
for package in ("crewcart", "scenes", "ui"):
    for module in pkgutil.walk_packages([f"/game/{package}"], f"{package}."):
        if not module.name.endswith(("__main__", "access_tree")):  # the desktop's alone
            importlib.import_module(module.name)
"""
GAMEPAD = """
window.pad = { index: 0, connected: true, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ value: 0 })) };
for (const button of pad.buttons) button.pressed = false;
navigator.getGamepads = () => [pad];
"""
LISTENER = """
window.sounds = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  sounds += this.context.state === "running" && this.buffer.getChannelData(0).some(Boolean);
  start.call(this, when);
};
"""


def deliver(tab, act):
    """The worked plan. `act` presses that key for the whole crew."""
    tab.wait()
    act("grip")
    act("right")
    for seconds, key in ((2, "down"), (13, "left"), (15, "down"), (17, None)):
        tab.wait(seconds - tab.ask("app.session.sim.time"))
        if key:
            act(key)
    assert tab.ask("app.session.sim.outcome") == "delivered"


def by_keys(tab):
    return lambda key: tab.press({"grip": "e", "right": "d", "down": "s", "left": "a"}[key])


def test_a_delivery_by_keys_gives_the_log_and_recording_that_the_desktop_does(new_tab, tmp_path):
    tab = new_tab(script=LISTENER).visit("?level=delivery&crew=1")
    deliver(tab, by_keys(tab))
    assert tab.page.evaluate("sounds") > 0
    assert tab.page.evaluate("[scrollX, scrollY]") == [0, 0]
    log = tab.wait(3).download(lambda: tab.press("F2"), tmp_path)
    recording = tab.download(lambda: tab.ask("app.export(app.session.attempt.recording())"), tmp_path)
    assert replayed(recording)["outcome"] == "delivered"
    command("replay", recording, "--csv", tmp_path / "desktop.csv")
    assert log.read_bytes() == (tmp_path / "desktop.csv").read_bytes()
    picture = tab.download(lambda: tab.ask("app.save_picture()"), tmp_path)
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_a_tablet_is_sharp_and_takes_two_fingers_turning_and_an_on_screen_keyboard(new_tab):
    tab = new_tab(TABLET).visit("?level=delivery&crew=2")
    assert tab.ask("app.surface.size") == [2160, 1620]
    deliver(tab, lambda key: tab.tap(f"pad:1:{key}", f"pad:2:{key}"))
    tab.page.set_viewport_size({"width": 810, "height": 1080})
    wait_until(lambda: tab.wait().ask("app.surface.size") == [1620, 2160], "the picture to follow")
    wait_until(lambda: tab.wait().page.evaluate("document.querySelector('canvas').height") == 2160, "the canvas")

    tab.ask("app.set_stack([])")
    assert tab.wait().page.evaluate("document.activeElement.tagName") != "TEXTAREA"
    tab.tap("shift").wait().tap("code")
    assert tab.page.evaluate("document.activeElement.tagName") == "TEXTAREA"
    keyboard = tab.page.context.new_cdp_session(tab.page)
    for guess in ("2", "23x"):  # as a phone's keyboard types: with no keys, and changing its mind
        keyboard.send("Input.imeSetComposition", {"text": guess, "selectionStart": 1, "selectionEnd": 1})
    keyboard.send("Input.insertText", {"text": code_of(2024)})
    assert tab.wait().tap("play code").ask("app.scene.setup.settings['seed']") == 2024


def test_a_lesson_goes_on_across_a_reload_and_is_marked_here_and_on_the_desktop(new_tab, tmp_path):
    key, _ = answer_key(TEACHER, 7)
    tab = new_tab().visit(f"?class={TEACHER.class_code}")
    tab.click("field:group").enter("7", "Ada").press("Space", "Enter", "Space", "F5", "Space", "Space")
    tab.enter(*(f"{row.acceleration:.3f}" for row in key.read[:2]))
    # No time is left for the regular save, and the browser drops the closing page's last transaction.
    tab.page.evaluate("() => { IDBDatabase.prototype.transaction = null }")
    tab.page.reload()
    tab.started().click("field:group").enter("7").sees("is back").click("step:analyze")
    assert tab.ask("sum(bool(each.typed) for each in app.workspace.classroom.investigation.trials)") == 2
    tab.until("!Object.keys(localStorage).some((key) => key.startsWith('crewcart spare'))")
    tab.click("acceleration:2").enter(*(f"{row.acceleration:.3f}" for row in key.read[2:]), str(key.read[0].mass))
    tab.press("Space").page.keyboard.type("It is proportional.")
    results = tab.download(lambda: tab.press("F2"), tmp_path)
    (group,) = json.loads(command("mark", results, "--teacher", TEACHER, "--json"))["groups"]
    assert group["score"] > 0 and "It is proportional." in results.read_text(encoding="utf-8-sig")

    (spoiled := tmp_path / "Group 8.xlsx").write_bytes(b"PK\x03\x04")
    tab.click("tab:class").pick("F5", results, spoiled).sees("Trials: 5").sees("Group 8.xlsx")
    gradebook = tab.press("F6").enter(str(TEACHER)).settle().download(lambda: tab.press("F2"), tmp_path)
    command("mark", results, "--teacher", TEACHER, "--csv", tmp_path / "desktop.csv")
    assert "Ada" in gradebook.read_text() and gradebook.read_bytes() == (tmp_path / "desktop.csv").read_bytes()
    downloads = []
    tab.page.on("download", lambda download: downloads.append(download))
    tab.click("tab:teacher").press("F2").settle()  # a class's first worksheets bring their keys
    wait_until(lambda: len(tab.wait() and downloads) == 2, "two downloads")
    keys, sheets = (download.path().read_text() for download in downloads)
    assert "Teacher code" in keys and "Teacher code" not in sheets
    assert f'href="{tab.site.address}?class=' in sheets


def test_workbooks_and_old_encodings_open_by_drop(new_tab, tmp_path):
    (folder := tmp_path / "handed in").mkdir()
    heading = ["Group", "Mass (kg)", "Net force (N)", "Acceleration (m/s^2)"]
    (folder / "a.csv").write_bytes(f"{','.join(heading)}\nNiño,2,4,2\n".encode("cp1252"))
    for suffix, write in ((".xlsx", xlsx), (".ods", ods)):
        (folder / f"b{suffix}").write_bytes(write({"Results": [heading, [suffix, 2, 6, 3]]}))
    tab = new_tab().visit().drop(folder).sees("Trials: 3")
    assert tab.ask("import os, sys; [each for each in sys.path if os.path.abspath(each) == os.getcwd()]") == []
    assert "Niño" in tab.ask("app.workspace.classroom.merger.results.groups")


def test_every_kind_of_level_replays_from_the_desktop_and_draws(new_tab, tmp_path):
    tab = new_tab().visit()
    tab.until(READERS)
    tab.ask(IMPORT_EVERYTHING)
    for name in {(level.simulation, level.mode): name for name, level in catalog.levels().items()}.values():
        setup = catalog.setup(name)
        run = play(setup, [Cue(0, START), *random_keys(setup.build().players, name, 5)], 5)
        (path := tmp_path / f"{name}.json").write_bytes(encode_recording(run))
        tab.ask("app.set_stack([])")
        tab.drop(path)
        wait_until(lambda: tab.wait().ask("bool(app.session or any(m.problem for m in app.messages.shown))"), name)
        assert tab.ask("[each.text for each in app.messages.shown]") == [], name
        # A millionth is far below what any screen shows, and far above rounding.
        assert tab.ask("app.session.run.log[-1].values") == approx(list(run.log[-1].values), rel=1e-6, abs=1e-6), name
        for each in tab.ask("list(app.scene.tabs)"):
            tab.ask(f"app.scene.show_tab({each!r}); app.needs_redraw = True")
            tab.wait()
        tab.ask("from scenes.kit import routes; app.jobs.cancel(); app.push(routes.Play(app.session))")
        tab.wait().ask("app.messages.shown.clear()")


def test_one_visit_is_small_and_then_it_starts_offline_and_takes_a_new_release(new_tab, site):
    tab = new_tab().visit()
    fetched = """performance.getEntries()
        .filter((each) => each.name.startsWith('http') && each.startTime < performance.getEntriesByName('title')[0].startTime)
        .reduce((sum, each) => sum + each.encodedBodySize, 0)"""  # noqa: E501
    print(f"{(size := tab.page.evaluate(fetched)) / 1e6:.2f} MB before the title")
    assert 1e6 < size <= MOST_BEFORE_TITLE
    tab.until(KEPT)
    assert tab.page.context.new_cdp_session(tab.page).send("Page.getInstallabilityErrors") == {
        "installabilityErrors": []
    }
    tab.ask("app.change_preferences(volume=10)")
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.close()

    site.down = True
    offline = new_tab().visit("?level=wedding-cake&crew=4").press("Space").wait(1)
    assert offline.ask("app.session.sim.time > 0.5, app.preferences.volume") == [True, 10]
    offline.until(READERS)

    site.down = False
    (old,) = site.folder.glob("page-*")
    old.rename(site.folder / "page-new")
    for path in (site.folder / "index.html", site.folder / "service-worker.js"):
        path.write_text(path.read_text().replace(old.name, "page-new"))
        os.utime(path, (time.time(), time.time()))
    assert any("page-new/main.js" in url for url in offline.visit().requests)
    offline.until("caches.keys().then((names) => names.length === 1 && names[0].endsWith('page-new'))")
    site.down = True
    assert offline.visit().page.evaluate("document.scripts[0].src").endswith("page-new/start.js")


def test_a_gamepad_plays_a_hidden_tab_pauses_and_a_closed_one_keeps_its_run(new_tab):
    tab = new_tab(script=GAMEPAD).visit("?level=delivery&crew=1")
    for change in ("pad.buttons[0].pressed = true", "pad.buttons[0].pressed = false", "pad.axes[0] = 1"):
        tab.page.evaluate(change)
        tab.wait()
    assert tab.wait(2).ask("app.session.run.log[-1].values != app.session.run.log[0].values, app.session.paused") == [
        True,
        False,
    ]
    pressed = "(key) => !dispatchEvent(new KeyboardEvent('keydown', { cancelable: true, ...key }))"
    assert tab.page.evaluate(pressed, {"key": "ArrowDown", "code": "ArrowDown"})
    assert not tab.page.evaluate(pressed, {"key": "r", "code": "KeyR", "ctrlKey": True})
    # Headless, a tab is never hidden.
    tab.page.evaluate(
        "Object.defineProperty(document, 'hidden', { value: true }); document.dispatchEvent(new Event('visibilitychange'))"  # noqa: E501
    )
    assert tab.ask("app.session.paused")
    seconds = tab.press("Space").wait(0.5).ask("app.session.sim.time")
    tab.page.close(run_before_unload=True)
    later = new_tab().visit(f"?shift={code_of(2024)}")
    assert later.ask("[each.seconds for each in app.workspace.attempts.summaries()]") == [approx(seconds)]
    assert later.ask("app.scene.setup.settings['seed']") == 2024


def test_refused_storage_and_a_wrong_link_are_told_in_plain_text(new_tab):
    refuse = "indexedDB.open = () => { throw new DOMException('no', 'SecurityError') };"
    tab = new_tab(script=refuse).visit("?level=<img src=x>").sees("there is no level '<img src=x>'")
    assert tab.page.locator("img").count() == 0
    tab.wait(10).sees("not saving your work")


def test_a_full_store_is_told_and_loses_nothing_once_there_is_room(new_tab):
    tab = new_tab().visit()
    tab.until(KEPT)
    tab.page.evaluate("window.put = IDBObjectStore.prototype.put; IDBObjectStore.prototype.put = null")
    tab.ask("app.change_preferences(volume=10)")
    tab.sees("not saving your work").page.evaluate("() => { IDBObjectStore.prototype.put = put }")
    tab.ask("app.workspace.store.storage.write('other', b'')")
    assert tab.visit().ask("app.preferences.volume") == 10


def test_an_old_browser_and_a_broken_download_get_a_message_and_a_slow_one_a_bar(new_tab, site):
    old = new_tab(script="delete window.WebAssembly;")
    old.page.goto(site.address)
    assert "cannot run Crewcart" in old.page.inner_text("main")

    slow = new_tab()
    slow.page.route("**/packs/game-*", lambda route: None)  # it never arrives
    slow.page.goto(site.address)
    slow.until("document.querySelector('progress').value > 0.1")
    assert slow.page.is_visible("progress")
    slow.page.close()

    pack = next(Path(site.folder).glob("packs/game-*"))
    pack.write_bytes(pack.read_bytes()[:1000])
    broken = new_tab()
    broken.page.goto(site.address)
    broken.until("document.querySelector('main').innerText.includes('could not be loaded')")
    broken.errors.clear()
