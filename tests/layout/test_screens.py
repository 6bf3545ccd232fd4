"""Every screen is audited where room is scarcest, and each kind of screen and tab in every size.

`python -m tests.layout` does every level and every state that it finds, in every size.
"""

import itertools
import pkgutil
from importlib import import_module

import pytest

import scenes
from scenes.kit.scene import Scene
from tests.languages.pseudo import PSEUDO, speak
from tests.layout.crawl import SIZES, TEXT_SIZES, Audit, findings
from tests.screens import one_level_of_each_kind, starts

TIGHTEST = (SIZES[0], max(TEXT_SIZES))
_SHOWING_A_USERS_WORDS = {"drop-level-1", "drop-motion", "drop-plan"}


@pytest.fixture(scope="module")
def explored():
    audit = Audit()
    levels = [f"{level}:midway" for level in one_level_of_each_kind()]
    chosen = [*levels, "delivery:ending", "first-load:ending", *(name for name in starts() if ":" not in name)]
    return audit, list(audit.explore(chosen, *TIGHTEST))


def subclasses(kind):
    return {each for child in kind.__subclasses__() for each in (child, *subclasses(child))}


def test_the_audit_reaches_every_kind_of_scene(explored):
    for module in pkgutil.walk_packages(scenes.__path__, "scenes."):
        import_module(module.name)
    reached = {base for kind, _ in explored[0].kinds for base in kind.__mro__}
    assert {kind for kind in subclasses(Scene) if kind.__module__.startswith("scenes.")} - reached == set()


@pytest.mark.parametrize(("size", "text_size"), list(itertools.product(SIZES, TEXT_SIZES)), ids=str)
def test_no_screen_has_a_fault(explored, size, text_size):
    audit, found = explored
    if (size, text_size) != TIGHTEST:
        found = list(findings(sorted(set(audit.kinds.values())), size, text_size))
    assert found == []


@pytest.mark.parametrize("language", ["es", "fr", "zh"])
def test_no_kind_of_screen_has_a_fault_in_another_language(explored, language):
    speak(language)
    assert list(findings(sorted(set(explored[0].kinds.values())), SIZES[0], min(TEXT_SIZES))) == []


def test_no_text_escapes_the_catalog(explored):
    speak(PSEUDO)
    paths = [path for path in explored[0].screens if path[0] not in _SHOWING_A_USERS_WORDS]
    assert list(findings(sorted(paths), SIZES[0], min(TEXT_SIZES))) == []
