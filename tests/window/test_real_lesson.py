"""A lesson in the real window, through a kill and a move to another computer."""

import csv
import os

from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.sheets import answer_key
from tests.window.display import RealWindow, wait_for

TEACHER = TeacherCode.of(11, hide_answers=True, mystery_mass=True)
SIZE = ("--size", "1280x720")  # that of the game in this process, which says where to click
SETTLE = 0.6  # seconds for a new page to be drawn, so that its controls take the next key


def say(window, *lines):
    for line in lines:
        window.xdotool("type", "--delay", 40, "--", line)
        window.press("Return")
        window.xdotool("sleep", 0.2)


def turn(window, *keys):
    for key in keys:
        window.press(key)
        window.xdotool("sleep", SETTLE)


def look(window, name):
    if folder := os.environ.get("CREWCART_SCREENSHOTS"):
        window.screenshot(f"{folder}/{name}.png")


def place_of(game, control):
    return game.draw().scene.focus.controls[control].rect.center


def enter_classroom(window, game):
    game.open()
    (button,) = (drawn.rect.center for drawn in game.app.last_painter.texts if drawn.text == "Classroom")
    window.xdotool("sleep", 2)
    window.click(*button)
    window.xdotool("sleep", 3)
    game.click("Classroom")


def exported(window, pattern):
    """F2 does nothing until the work is there to export."""
    return wait_for(lambda: turn(window, "F2") or window.exports(pattern), pattern)[0]


def saved(home, words):
    return any(words in path.read_text(encoding="utf-8") for path in (home / "work").glob("notebook-*.json"))


def test_a_group_is_killed_goes_on_elsewhere_and_the_gradebook_names_its_mistake(real_window, game, tmp_path):
    changes = [f"{row.velocity_change:.3f}" for row in answer_key(TEACHER, 4)[0].read]  # Δv, typed as a
    with real_window(*SIZE) as window:
        enter_classroom(window, game)
        say(window, str(TEACHER.class_code), "4", "Ada")
        window.click(*place_of(game, "step:predict"))
        turn(window, "Shift_L")
        window.click(*place_of(game.click("step:predict"), "relation:Rises in proportion"))
        turn(window, "space", "F5", "space", "space")
        say(window, *changes[:2])
        wait_for(lambda: saved(window.home, changes[1].rstrip("0")), "the notebook")
        window.game.kill()
    with real_window(*SIZE) as window:
        enter_classroom(window, game)
        say(window, str(TEACHER.class_code), "4")
        carried = exported(window, "results*.csv")
        look(window, "back")
    with RealWindow(tmp_path / "elsewhere", *SIZE) as window:
        enter_classroom(window, game)
        window.click(*place_of(game.click("step:plan"), "results file"))
        turn(window, "Shift_L")
        say(window, str(carried))
        wait_for(lambda: saved(window.home, "Ada"), "the reopened notebook")
        turn(window, "Shift_L", "space", "space", "space")
        say(window, "", "", *changes[2:], "3.3")
        look(window, "analyze")
        handed_in = exported(window, "results*.csv")
    with RealWindow(tmp_path / "teacher", *SIZE) as window:
        enter_classroom(window, game)
        window.click(*place_of(game, "tab:class"))
        turn(window, "Shift_L", "F5")
        say(window, str(handed_in))
        turn(window, "Shift_L", "Shift_L", "F6")
        say(window, str(TEACHER))
        gradebook = exported(window, "gradebook*.csv")
        look(window, "marks")
    (row,) = csv.DictReader(gradebook.read_text(encoding="utf-8-sig").splitlines())
    assert (row["Group"], row["Mistakes"].split()[0], row["1. Prediction (of 1)"]) == ("4 Ada", "dv-as-a", "1")
