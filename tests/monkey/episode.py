"""One seeded bout of random input, which must end with no crash and with a way back to the title screen."""

import random
from collections import Counter
from pathlib import Path

import pygame

from crewcart.files.languages import language_names, switch_language
from scenes.menus.title import TitleScene
from scenes.play.menu import PlayMenu
from tests.monkey.events import Hands
from tests.screens import opened, starts

EPISODE_EVENTS = 400
_WAY_OUT_PRESSES = 60


class DeadEndError(AssertionError):
    pass


def run_episode(seed, number, events=EPISODE_EVENTS, start=None):
    """Counts the events that each kind of scene took. Only drawing is rationed: every handler is the real one."""
    chance = random.Random(f"{seed} {number}")
    names = list(starts())
    start = start or ("title" if number % 3 == 0 else chance.choice(names))
    options = {
        "text_size": chance.choice([100, 100, 200]),
        **{
            name: chance.random() < 0.3
            for name in ("high_contrast", "reduced_motion", "describe_state", "braking_guide")
        },
    }
    taken = Counter()
    switch_language("en" if number % 2 else chance.choice(list(language_names())))
    with opened(start, (1024, 600), **options) as game:
        app, hands = game.app, Hands(game, chance)
        app.gamepads.start()
        game.listen(number % 4 == 1)
        if chance.random() < 0.1:
            app.saver.folder = Path.cwd().parent / "read-only"
        while taken.total() < events:
            for event in hands.next_events():
                taken[type(app.scene).__name__] += 1
                app.router.handle(event)
            if chance.random() < 0.4:
                app.advance(chance.choice([0.0, 1 / 60, 1 / 60, 0.1, 3.0]))
            if chance.random() < 0.005:
                game.wait(2)
            if chance.random() < 0.04:
                app.draw()
                app.narration.tell()
            if app.jobs.busy and chance.random() < 0.1:  # so that a seed means the same on a slow machine
                app.jobs.finish()
        leave_by_keyboard(game)
    return taken


def leave_by_keyboard(game):
    game.send(pygame.WINDOWFOCUSLOST).app.jobs.finish()
    for _ in range(_WAY_OUT_PRESSES):
        if isinstance(game.draw().scene, TitleScene):
            return
        if not isinstance(game.scene, PlayMenu):
            game.press("escape")
        else:
            game.press("return" if game.scene.focus.id == "leave level" else "tab")
    raise DeadEndError(f"no way from {type(game.scene).__name__} to the title screen")
