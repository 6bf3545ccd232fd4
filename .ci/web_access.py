"""Languages and screen readers in Chromium. `.ci/web` runs these."""

import tarfile

import pytest
import sentences
import sources
from web_listener import Listener
from web_page import BUILT, KEPT, LAPTOP, command, wait_until

from crewcart.core.jobs import finish
from crewcart.lesson import topics
from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.report import writing_group_report
from tests.lesson.pupils import answered, kept_trials, results_csv
from tests.reader import scenario

AXE = "4.14.1"
SENTENCES = sentences.translated(BUILT.parent.parent)
TURN_ON = SENTENCES["en"]["readerOn"]
FONT = "NotoSansSC-Subset"
FONT_KEPT = f"""caches.open(`crewcart-font ${{new URL(".", location)}}`)
    .then((cache) => cache.keys()).then((kept) => kept.some((each) => each.url.includes("{FONT}")))"""
FAULTS = """axe.run().then(({ violations }) => violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 200)} ${each.nodes[0].failureSummary}`))"""


@pytest.fixture(scope="module")
def faults():
    """Gives the serious faults that axe-core finds in a page."""

    def fetch(folder):
        sources.run("npm", "pack", f"axe-core@{AXE}", cwd=folder, env=sources.with_emscripten())

    with tarfile.open(sources.cached(f"axe-core-{AXE}", fetch) / f"axe-core-{AXE}.tgz") as package:
        script = package.extractfile("package/axe.min.js").read().decode()

    def find(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"() => {{ {script} }}")
        return page.evaluate(FAULTS)

    return find


def spoken(tab):
    """The page's language and the game's."""
    return [tab.wait().page.evaluate("document.documentElement.lang"), tab.ask("app.style.language")]


def has_font(tab):
    return tab.page.evaluate(f"python.FS.analyzePath('/game/assets/fonts/{FONT}.otf').exists")


def test_a_link_beats_the_saved_language_which_beats_the_browsers(new_tab):
    tab = new_tab(LAPTOP | {"locale": "es-MX"}).visit()
    assert spoken(tab) == ["es", "es"]
    assert spoken(tab.click("language:fr")) == ["fr", "fr"]
    tab.page.goto(tab.site.address)
    assert SENTENCES["fr"]["loading"] in tab.page.text_content("main")
    assert spoken(tab.started()) == ["fr", "fr"]
    assert spoken(tab.visit("?level=delivery&lang=en")) == ["en", "en"]
    assert tab.ask("app.session.setup.level.name") == "delivery"
    assert not any(FONT in path for path in tab.site.served)

    old = new_tab(script="delete window.WebAssembly;")
    old.page.goto(tab.site.address + "?lang=zh")
    assert SENTENCES["en"]["tooOld"] != SENTENCES["zh"]["tooOld"] in old.page.inner_text("main")


def test_a_chinese_name_is_composed_and_fetches_the_font_which_then_works_offline(new_tab, site):
    tab = new_tab().visit(f"?class={TeacherCode.of(7).class_code}")
    tab.until(KEPT)
    tab.click("field:group").enter("7")
    assert not has_font(tab) and not any(FONT in path for path in site.served)
    keyboard = tab.page.context.new_cdp_session(tab.page)
    keyboard.send("Input.imeSetComposition", {"text": "li ming", "selectionStart": 7, "selectionEnd": 7})
    tab.sees("li ming")
    keyboard.send("Input.insertText", {"text": "李明"})
    assert tab.wait().ask("app.scene.focus.control.value") == "李明"
    tab.until(FONT_KEPT)
    keyboard.send("Network.clearBrowserCache")
    site.down = True
    assert spoken(tab.visit("?lang=zh")) == ["zh", "zh"] and has_font(tab)


def test_the_tree_and_the_keys_are_enough_to_win_experiment_and_hand_in(new_tab):
    tab = new_tab().visit()
    user = Listener(tab.page)
    assert [each.name for each in user.nodes()] == [TURN_ON, "Crewcart"]
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    wait_until(lambda: len(user.nodes()) > 10, "the title screen")
    scenario.run(user)


def test_axe_finds_no_serious_fault_in_the_page(new_tab, faults):
    tab = new_tab(script="window.localStorage?.setItem('crewcart reader', 'on');").visit()
    found = {"title": faults(tab.wait(0.3).page)}

    def look(name, code):
        tab.ask(f"from scenes.kit import routes; from crewcart import catalog\n{code}\napp.needs_redraw = True")
        found[name] = faults(tab.wait(0.5).page)
        assert tab.page.locator("#screen *").count() > 2, name

    for route in ("Yards", "NightShift", "Runs", "Help", "Preferences", "Matched", "Classroom"):
        look(route, f"app.push(routes.{route}())")
    for each in ("class", "teacher"):
        found[each] = faults(tab.click(f"tab:{each}").wait(0.3).page)
    look("lobby", "app.push(routes.StartLevel(catalog.setup('wedding-cake')))")
    look("play", "app.push(routes.Play(app.workspace.session(catalog.setup('delivery'))))")
    assert tab.page.evaluate("document.activeElement.role") == "application"
    tab.press("e", "d").wait(1).press("Tab")
    for each in tab.ask("list(app.scene.tabs)"):
        look(each, f"app.scene.show_tab({each!r})")
    assert tab.page.get_by_role("application").count() == 0

    tab.page.focus("#reader")
    found["turned off"] = faults(tab.press("Enter").page)
    assert tab.page.locator("#screen *").count() == 0 and not tab.ask("app.listening")
    tab.page.evaluate("crewcart.stop('notLoaded', 'details')")
    found["stopped"] = faults(tab.page)
    assert {name: each for name, each in found.items() if each} == {}
    tab.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert faults(tab.page)[0].startswith("button-name")  # so axe does look


@pytest.mark.parametrize("topic", topics.NAMES)
def test_axe_finds_no_serious_fault_on_paper(topic, new_tab, faults, tmp_path):
    teacher = TeacherCode.of(7, topic_name=topic, hide_answers=True)
    rows = answered(notebook := kept_trials(teacher.class_code, 1))
    motion = {float(number): each.motion_plots() for number, each in enumerate(notebook.investigations, 1)}
    sheet, key, group, merged, marks = pages = [
        tmp_path / f"{name}.html" for name in ("sheet", "key", "group", "class", "marks")
    ]
    group.write_bytes(finish(writing_group_report(rows, motion)))
    (results := tmp_path / "results.csv").write_bytes(results_csv(rows))
    command(
        "lesson", teacher, "--groups", 2, "--worksheet", sheet, "--key", key, "--address", "https://school.example/"
    )
    command("merge", results, "--report", merged)
    command("mark", results, "--teacher", teacher, "--report", marks)
    tab, found = new_tab(), {}
    for path in pages:
        tab.page.set_content(path.read_text())
        found[path.stem] = faults(tab.page)
    assert {name: each for name, each in found.items() if each} == {}
