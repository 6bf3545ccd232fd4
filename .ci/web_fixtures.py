"""A served site and tabs of Chromium, for pytest."""

import pytest
from web_page import LAPTOP, Tab, profiles, serving


@pytest.fixture(scope="session")
def start_chromium():
    with profiles() as start:
        yield start


@pytest.fixture
def site():
    with serving() as served:
        yield served


@pytest.fixture
def new_tab(start_chromium, site, tmp_path):
    """Tabs of one browser, on a new profile. None may log an error, or ask anything of another host."""
    contexts, tabs = [], []

    def new(device=LAPTOP, script=""):
        contexts[:] = contexts or [start_chromium(tmp_path / "profile", **device)]
        tabs.append(Tab(contexts[0], site, script))
        return tabs[-1]

    yield new
    for context in contexts:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []
    assert [url for tab in tabs for url in tab.requests if not url.removeprefix("blob:").startswith(site.origin)] == []
