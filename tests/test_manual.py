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


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_and_picture_is_linked():
    linked = set()
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
            target = (page.parent / (name or page.name)).resolve()
            assert target.is_file() and (not anchor or anchor in anchors(target)), f"{page.name}: {name}#{anchor}"
            linked.add(target)
    assert {path.resolve() for path in (ROOT / "docs").rglob("[!.]*.*")} <= linked


def test_the_example_simulation_passes_its_check_and_plays(tmp_path):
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

    for arguments in (["game.py", "check", "fall"], ["-c", PLAY_IT]):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
