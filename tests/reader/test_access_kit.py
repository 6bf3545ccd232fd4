"""The desktop's reader, with AccessKit's real nodes and a stand-in for each system's adapter."""

import sys
from types import SimpleNamespace

import accesskit
import pytest

from scenes.kit import routes
from scenes.shell.access_kit import AccessKit


class Adapter:
    """It keeps the tree as AccessKit does, and refuses an update that AccessKit would panic at."""

    def __init__(self, arrived, asked, left=None):
        self.arrived, self.asked, self.left = arrived, asked, left
        self.nodes, self.sizes, self.raised = {}, [], 0

    def update_if_active(self, make):
        update = make()
        known = self.nodes | dict(update.nodes)
        self.nodes, waiting = {}, [update.tree.root]
        while waiting:
            number = waiting.pop()
            assert number not in self.nodes
            self.nodes[number] = known[number]
            waiting += known[number].children
        assert {update.focus, *dict(update.nodes)} <= set(self.nodes)
        self.focus = self.nodes[update.focus]
        self.sizes.append(len(update.nodes))
        return SimpleNamespace(raise_events=lambda: setattr(self, "raised", self.raised + 1))

    def click(self, label):
        (target,) = (number for number, node in self.nodes.items() if node.label == label)
        return SimpleNamespace(action=accesskit.Action.CLICK, target=target, data=None)

    def set_root_window_bounds(self, outer, inner):
        pass

    def update_window_focus_state(self, focused):
        pass

    update_view_focus_state = update_window_focus_state


@pytest.fixture
def attach(game, monkeypatch):
    def attach(system="linux", kind=Adapter):
        made = []

        def make(*handlers):
            made.append(kind(*handlers))
            return made[0]

        def for_window(handle, *handlers):
            return make(*handlers)

        macos = SimpleNamespace(
            SubclassingAdapter=SimpleNamespace(for_window=for_window), add_focus_forwarder_to_window_class=str
        )
        systems = {"unix": SimpleNamespace(Adapter=make), "windows": SimpleNamespace(SubclassingAdapter=for_window)}
        for name, module in (systems | {"macos": macos}).items():
            monkeypatch.setattr(accesskit, name, module, raising=False)
        game.app.platform.reader = reader = AccessKit()
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", system)
            reader.attach(game.app.window)
        return made[0] if made else None

    return attach


def frames(game):
    for _ in range(4):
        game.app.frame(0.3)


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_a_reader_gets_the_tree_once_it_comes_and_its_actions_wait_for_the_frame(game, attach, system):
    adapter = attach(system)
    frames(game.open(routes.Preferences()))
    assert not adapter.sizes
    assert adapter.arrived() is None
    frames(game)
    assert adapter.focus.label == "100%" and adapter.raised == len(adapter.sizes)
    adapter.asked(adapter.click("Ghost of the best attempt"))
    assert game.app.preferences.ghost
    frames(game)
    assert not game.app.preferences.ghost and adapter.focus.toggled == accesskit.Toggled.FALSE
    assert adapter.sizes[-1] < adapter.sizes[0] / 10


def test_a_second_reader_gets_the_whole_tree_again(game, attach):
    adapter = attach()
    adapter.arrived()
    frames(game.open(routes.Runs()))
    adapter.left(), adapter.nodes.clear(), adapter.arrived()
    frames(game)
    assert "Path of a file" in {node.label for node in adapter.nodes.values()}
    adapter.left()
    frames(game)
    assert not game.app.listening


def test_a_late_click_does_not_land_on_the_next_screen(game, attach):
    adapter = attach()
    adapter.arrived()
    frames(game.open(routes.Preferences()))
    late = adapter.click("Back")
    frames(game.press("f1"))
    adapter.asked(late)
    frames(game)
    assert game.scene.route == routes.Help()


def test_a_file_name_that_is_not_text_is_still_announced(game, attach):
    adapter = attach()
    adapter.arrived()
    frames(game.open())
    game.app.announce("Saved caf\udce9.csv")
    frames(game)
    assert "Saved caf?.csv" in {node.value for node in adapter.nodes.values()}


class Panic(BaseException):
    pass


@pytest.mark.parametrize("method", ["__init__", "update_if_active"])
def test_the_game_goes_on_when_the_adapter_fails(game, attach, capsys, method):
    def panic(*_):
        raise Panic

    if adapter := attach(kind=type("Broken", (Adapter,), {method: panic})):
        adapter.arrived()
    frames(game.open())
    assert "Campaign" in game.text and not game.app.listening
    assert capsys.readouterr().err.count("screen readers cannot be served") == 1
