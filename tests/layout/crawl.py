"""Finds the screens by pressing every control once. A path is a start, then the ids of the controls pressed."""

import re
import traceback
from collections import defaultdict, deque
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from scenes.play.scene import PlayScene
from tests.layout.faults import faults, tab_faults
from tests.screens import opened
from ui.input.keys import key_name

SIZES = ((1024, 600), (1366, 768), (3840, 2160))
TEXT_SIZES = (100, 200)
_LONGEST_PATH = 8
_LONGEST_WAIT = 12  # seconds, for trials that play before their result shows
_ON_EVERY_LEVEL = re.compile(r"tool:(Enter|Tab|F9)")
_OF_A_FAMILY = 3  # "seat:1", "seat:2" and so on lead to screens that are alike


class Finding(NamedTuple):
    scene: str
    fault: str
    path: tuple[str, ...]


def _without_numbers(text):
    return re.sub(r"[+−-]?\d+([.,]\d+)?", "#", text)


def _session(app):
    return next((scene.session for scene in reversed(app.scenes) if hasattr(scene, "session")), None)


def _actions(scene):
    """By control id. With large text, play shows only some of its buttons, but all of their keys work.

    An id that holds a path is left out, since the sandbox's differs on each visit. The starts drop those files.
    """
    found = {
        id: control.press
        for id, control in scene.focus.controls.items()
        if control.press and str(Path.cwd()) not in id and not id.startswith("language:")
    }
    if isinstance(scene, PlayScene):
        tools = (*scene.main_tools(), *scene.level_tools(), *scene.window_tools())
        found |= {f"tool:{key_name(tool.key)}": tool.act for tool in tools if tool.act}
    return found


class MissingControlError(LookupError):
    pass


class Walker(ExitStack):
    """Follows paths. Where the last press only opened or chose something, it steps back instead of starting anew.

    Stepping back undoes nothing that the window keeps, such as runs and exports, and a screen may show those.
    """

    def __init__(self, size, text_size):
        super().__init__()
        self.size, self.text_size = size, text_size
        self.game = None
        self.has_stepped_back = False
        self._trail = []  # (path, scenes, state) for each screen on the way here

    def visit(self, path):
        try:
            return self._follow(path)
        except MissingControlError:  # an earlier press may have changed more than it showed
            return self.visit_afresh(path)

    def visit_afresh(self, path):
        self._trail = []
        return self._follow(path)

    def _follow(self, path):
        trail, self._trail = self._trail, []  # after a failure, nothing is reused
        walked = len(trail)
        while trail and not (path[: len(trail[-1][0])] == trail[-1][0] and self._back_to(*trail[-1][1:])):
            trail.pop()
        self.has_stepped_back = bool(trail) and (self.has_stepped_back or len(trail) < walked)
        if not trail:
            self.close()
            self.game = self.enter_context(opened(path[0], self.size, text_size=self.text_size))
            trail.append((path[:1], list(self.game.app.scenes), self._state()))
        for length in range(len(trail[-1][0]), len(path)):
            self._press(path[length])
            trail.append((path[: length + 1], list(self.game.app.scenes), self._state()))
        self._trail = trail
        return self.game

    def _back_to(self, scenes, state):
        app = self.game.app
        if app.scenes != scenes:
            if app.scenes[: len(scenes)] != scenes:
                return False
            app.set_stack(list(scenes))
        return self._state() == state

    def _state(self):
        session = _session(self.game.app)
        return set(self.game.app.lay_out().controls), session and session.run

    def _press(self, id):
        game = self.game
        if id not in (actions := _actions(game.scene)):
            raise MissingControlError(id)
        with game.app.guarded():
            actions[id]()
        game.app.preferences.text_size = self.text_size
        game.wait(0.05)
        for _ in range(_LONGEST_WAIT * 10):
            if isinstance(game.scene, PlayScene) or not game.scene.animating:
                break
            game.app.advance(0.1)
        game.app.jobs.finish()


def _shown(game):
    sandbox = str(Path.cwd())
    texts = (text.text for text in game.app.last_painter.texts if sandbox not in text.text)
    return {(type(game.scene), _without_numbers(text)) for text in texts}


def _kind(game, path):
    return type(game.scene), path[-1] if path[-1].startswith("tab:") else ""


def _families(game):
    """By control id. A shared screen is explored once, a play screen or the bench once for each kind of level."""
    scene, session, found = game.scene, _session(game.app), {}
    of_a_level = session and type(scene).__module__.startswith(("scenes.play", "scenes.bench"))
    level = session.setup.level if of_a_level else None
    for id in _actions(scene):
        scope = level.mode or level.simulation if level and id.startswith(("tab:", "tool:F3", "tool:F4")) else None
        if level and _ON_EVERY_LEVEL.fullmatch(id):
            scope = level.name
        found[id] = type(scene), scope, id if id.startswith("tool:") else _without_numbers(id)
    return found


class Audit:
    def __init__(self):
        self.screens = []  # the paths that showed something new
        self.kinds = {}  # the first path to each kind of scene, and to each tab of it
        self._seen = set()
        self._pressed = defaultdict(set)  # ids, by family
        self._waiting = deque()

    def explore(self, starts, size, text_size):
        """Fills `screens` on the way."""
        self._waiting.extend((start,) for start in starts)
        paths = iter(lambda: self._waiting.popleft() if self._waiting else None, None)
        return findings(paths, size, text_size, self._visit)

    def _visit(self, walker, path):
        game = walker.visit(path)
        if walker.has_stepped_back and self._is_news(game, path):
            game = walker.visit_afresh(path)  # whatever is noted must follow from its path alone
        if len(path) == 1 or not _shown(game) <= self._seen:
            self._seen |= _shown(game)
            self.screens.append(path)
        self.kinds.setdefault(_kind(game, path), path)
        for id, family in _families(game).items():
            if self._is_due(id, family, path):
                self._pressed[family].add(id)
                self._waiting.append((*path, id))
        return game

    def _is_news(self, game, path):
        due = any(self._is_due(id, family, path) for id, family in _families(game).items())
        return due or _kind(game, path) not in self.kinds or not _shown(game) <= self._seen

    def _is_due(self, id, family, path):
        pressed = self._pressed[family]
        return len(path) <= _LONGEST_PATH and id not in pressed and len(pressed) < _OF_A_FAMILY


def findings(paths, size, text_size, visit=Walker.visit):
    """Each fault once, with the first path that shows it."""
    reported, tabbed = set(), set()
    with Walker(size, text_size) as walker:
        for path in paths:
            try:
                game = visit(walker, path)
                scene = type(game.scene).__name__
                found = list(faults(game))
                if scene not in tabbed:
                    tabbed.add(scene)
                    found += tab_faults(game)
            except MissingControlError as error:
                scene, found = "not reached", [f"there is no control {error}"]
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                scene, found = "crash", [f"{error!r} in {place.filename}, line {place.lineno}"]
            for fault in found:
                if (key := (scene, _without_numbers(fault))) not in reported:
                    reported.add(key)
                    yield Finding(scene, fault, path)
