"""The manual's links and its worked example follow the code."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLAY_IT = """
from tests.driver import Driver

game = Driver().open().click("Free fall").wait(1)
assert "−9.80 m/s²" in game.press("return").text
assert "Landed" in game.press("space").wait(6).text
"""
TEACH_IT = """
from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.sheets import key_page, worksheet_page
from scenes.kit import routes
from tests.driver import Driver

teacher = TeacherCode.of(1, topic_name="impulse", hide_answers=True)
assert b"Impulse" in key_page(teacher, 1) and b"Impulse" in worksheet_page(teacher.class_code, 1)
game = Driver().open(routes.Classroom()).type(str(teacher.class_code)).press("return", "space").draw()
game.press("return", "space", "f5", "space", "space").draw()
for force in teacher.class_code.values(1)["forces"]:
    game.type(str(force)).press("return")
game.press("f2").click("tab:class").drop(*game.exports("*.csv")).press("f6").draw()
game.type(str(teacher)).press("return").draw().finish_jobs()
assert "2 of 4 force-as-momentum" in game.text, game.text
"""


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_and_picture_is_linked():
    linked = set()
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
            target = (page.parent / (name or page.name)).resolve()
            assert target.is_file() and (not anchor or anchor in anchors(target)), f"{page.name}: {name}#{anchor}"
            linked.add(target)
    assert {path.resolve() for path in (ROOT / "docs").rglob("[!.]*.*")} <= linked


def test_the_example_simulation_checks_and_plays_and_the_example_lesson_is_marked(tmp_path):
    for folder in ("crewcart", "scenes", "ui", "assets"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "tests").mkdir()
    for file in ("game.py", "tests/driver.py"):
        shutil.copy(ROOT / file, tmp_path / file)

    page = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    for code, name in re.findall(r"```\w+\n(# (\S+)\n.*?)```", page, re.DOTALL):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code, encoding="utf-8")
    entry = re.search(r'^ +"fall": .*\n', page, re.MULTILINE)[0]
    catalog = tmp_path / "crewcart" / "catalog.py"
    listed = re.sub(r"^SIMULATIONS.*\n", r"\g<0>" + entry, catalog.read_text(encoding="utf-8"), flags=re.MULTILINE)
    catalog.write_text(listed, encoding="utf-8")
    topics = tmp_path / "crewcart" / "lesson" / "topics" / "__init__.py"
    topics.write_text(topics.read_text(encoding="utf-8") + 'NAMES.append("impulse")\n', encoding="utf-8")

    for arguments in (["game.py", "check", "fall"], ["-c", PLAY_IT], ["-c", TEACH_IT]):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
