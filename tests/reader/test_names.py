"""Every control has a name that tells it from the others, on every screen that the audits start from."""

from collections import Counter

import pytest

from scenes.kit import routes
from tests import screens
from ui.widgets.reading import Node, walk

_LEVELS = screens.one_level_of_each_kind()
STARTS = [
    *(start for start in screens.starts() if ":" not in start),
    *(f"{level}:{stage}" for level in _LEVELS for stage in ("begin", "midway")),
    "delivery:ending",  # the other endings take seconds to reach
]
MENUS = [routes.Preferences(), routes.KeyTest(), routes.Help("keys"), routes.Levels("campaign"), routes.Yards()]


def faults(nodes):
    for node in walk(nodes):
        if node.role not in ("row", "cell", "header") and not any(map(str.isalnum, node.name)) and node.role != "text":
            yield f"{node.role} {node.id} has no name"
        if node.role in ("switch", "option") and node.on is None:
            yield f"{node.role} {node.name} is neither on nor off"
    yield from (f"two nodes are {id}" for id, count in Counter(node.id for node in walk(nodes)).items() if count > 1)
    for group in (nodes, *(node.children for node in walk(nodes))):
        # Two buttons with one name and one key are the same action, offered twice.
        distinct = {(n.role, n.name, n.shortcut or n.id) for n in group if n.verbs or n.role == "group"}
        names = Counter((role, name) for role, name, _ in distinct)
        yield from (f"{count} times: {role} {name!r}" for (role, name), count in names.items() if count > 1)


def page_faults(game):
    nodes, page = game.listen().nodes, game.app.narration.page
    unread = {id for id, control in game.scene.focus.controls.items() if control.role != "scroll bar"}
    unread -= {node.id for node in nodes}
    return [*faults(page.nodes), *(f"{id} is not read" for id in unread)]


@pytest.mark.parametrize("start", STARTS)
def test_every_control_has_its_own_name(start):
    with screens.opened(start, (1024, 600)) as game:
        assert page_faults(game) == []


@pytest.mark.parametrize("route", [*MENUS, routes.NightShift()], ids=lambda route: type(route).__name__)
def test_so_has_every_control_of_the_menus(game, route):
    assert page_faults(game.open(route)) == []


@pytest.mark.parametrize("level", ["delivery", "ride"])
def test_so_has_every_control_of_the_bench(game, level):
    screens.midway(game, level)
    game.app.push(routes.Bench(game.session, "graphs"))
    tabs = [control.id for control in game.draw().scene.controls if control.id.startswith("tab:")]
    assert len(tabs) > 2
    assert [fault for tab in tabs for fault in page_faults(game.click(tab).finish_jobs())] == []


def test_the_search_finds_a_missing_name_and_a_repeated_one():
    def button(id, name):
        return Node(id, "button", name, (0, 0, 1, 1), verbs=("press",))

    apart = Node("g", "group", "Seat 2", (0, 0, 1, 1), children=(button("c", "Join"),))
    assert list(faults([button("a", "Join"), apart])) == []
    assert list(faults([button("a", "→")])) == ["button a has no name"]
    assert list(faults([button("a", "Join"), button("b", "Join")])) == ["2 times: button 'Join'"]
