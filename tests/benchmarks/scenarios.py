"""What the frame rows show. A scenario opens a screen, and returns what to do at the start of each frame."""

from contextlib import suppress
from functools import partial

import pygame

from crewcart import catalog
from crewcart.core.commands import Command
from crewcart.core.errors import InputError
from scenes.bench.timeline import TIMELINE
from tests import screens

_REVIEWED_SECONDS = 8
_WALK = 100  # frames out, and as many back


def _playing(game, level):
    """The level starts in the first frame. A cart's crew walks apart and together, so that the camera zooms."""

    def before(frame):
        if frame == 0:
            screens.begin(game, level)
        session = game.session
        if frame == 0 or session.run.finished:
            if frame:
                session.restart(keep_attempt=False)
            if session.setup.level.simulation != "cart":
                with suppress(InputError):  # it has no worked plan
                    session.show_worked_plan()
            session.resume()
        if frame % _WALK == 0 and session.pilot is None:
            outward = frame // _WALK % 2 == 0
            for seat in range(1, session.sim.players + 1):
                session.give(Command(seat, "right", float(outward == (seat % 2 == 0))))
                session.give(Command(seat, "left", float(outward != (seat % 2 == 0))))

    game.open()
    return before


def _dragging(game, id):
    """The mouse takes that slider or timeline in the middle, and goes from end to end and back."""
    game.draw()
    if (control := game.scene.focus.controls.get(id)) is None:
        return None
    if not control.clip.contains(control.rect):
        game.scene.focus.move_to(id)  # scrolls it into view
    rect = game.draw().scene.focus.controls[id].rect
    game.send(pygame.MOUSEBUTTONDOWN, pos=rect.center, button=1)

    def before(frame):
        share = abs((frame + _WALK // 2) % (2 * _WALK) - _WALK) / _WALK
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(rect.x + round(rect.width * share), rect.centery)))

    return before


def _press(game, *ids):
    for id in ids:
        game.draw().scene.focus.controls[id].press()


def _ids(game, start="", role=None):
    controls = game.draw().scene.focus.controls
    return [id for id, control in controls.items() if id.startswith(start) and role in (None, control.role)]


def _on_bench(game, level, tab):
    screens.reviewing(game, level, _REVIEWED_SECONDS)
    _press(game.press("tab"), tab)
    return _dragging(game, TIMELINE)


def _in_menu(game, *ids):
    _press(game.open(), *ids)


def _with_panel(game, level, *ids):
    screens.begin(game, level)
    game.session.resume()
    _press(game.press("f3"), *ids)


def _sliding(game, level, ids, slider):
    _with_panel(game, level, *ids)
    return _dragging(game, slider)


def every_screen(game):
    """Every level in play, every bench tab under a drag of the timeline, and the menus."""
    found = {level: partial(_playing, level=level) for level in catalog.levels()}
    for level in screens.one_level_of_each_kind():
        screens.begin(game, level)
        found |= {f"{level} {tab}": partial(_on_bench, level=level, tab=tab) for tab in _ids(game.press("tab"), "tab:")}
    found["title"] = _in_menu
    for id, control in game.open().scene.focus.controls.items():
        if control.press and id != "quit":
            found[f"title {id}"] = lambda game, id=id: _in_menu(game, id)
    return found


def every_slider(game):
    """Each in a side panel, while the run goes on. The ride study's go with each of its pages and sections."""
    panels = [(level, ()) for level in screens.one_level_of_each_kind()]
    _with_panel(game, "ride")
    panels += [("ride", (id,)) for id in (*_ids(game, "ride:page:")[1:], *_ids(game, "ride:edit:")[2:])]
    found = {}
    for level, ids in panels:
        _with_panel(game, level, *ids)
        for slider in _ids(game, role="slider"):
            found[" ".join([level, *ids, slider])] = partial(_sliding, level=level, ids=ids, slider=slider)
    return found
