"""The desktop's tree, as AccessKit is sent it."""

from types import SimpleNamespace

import pytest

from ui.widgets.reading import Node, Page

accesskit = pytest.importorskip("accesskit")


def test_a_graph_says_so_and_announcements_leave_with_their_tab(monkeypatch):
    from scenes.shell.access_tree import AccessTree

    monkeypatch.setattr(accesskit, "TreeUpdate", lambda focus: SimpleNamespace(nodes=[]))  # the real one is opaque
    tree = AccessTree()

    def sent(page):
        tree.show(page)
        return [node for _, node in tree.update().nodes]

    page = Page(1, "Bench", (Node("g", "graph", "Speed", (0, 0, 9, 9)),), "", "en", (9, 9), False, False)
    assert "graph" in [node.role_description for node in sent(page)]
    tree.announce("Weight: 49 N", False)
    assert "Weight: 49 N" in [node.value for node in sent(page)]
    assert "Weight: 49 N" not in [node.value for node in sent(page._replace(part=1))]
