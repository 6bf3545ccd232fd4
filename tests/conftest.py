import gc
import os
import shutil
import sys
from functools import cache

import pytest
from hypothesis import settings

from crewcart.core.translation import ENGLISH, use_language

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["LANGUAGE"] = "en"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=30)
settings.load_profile("seeded")
_CACHED = type(cache(print))


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test touches the real preferences or exports."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CREWCART_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def english_afterward():
    yield
    use_language(ENGLISH.code, ENGLISH.catalog)


@pytest.fixture
def new_game():
    """Makes in-process windows: `new_game(size, text_size=200)`."""
    from tests.driver import Driver

    opened = []

    def make(*arguments, **preferences):
        opened.append(Driver(*arguments, **preferences))
        return opened[-1]

    yield make
    for driver in opened:
        driver.close()


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture
def real_window(private_home):
    """`with real_window("play", "delivery") as window:` runs the game under Xvfb."""
    from tests.window.display import RealWindow

    if missing := [name for name in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(name)]:
        (pytest.fail if os.environ.get("CREWCART_REQUIRE_XVFB") else pytest.skip)(f"needs {', '.join(missing)}")
    return lambda *arguments, **options: RealWindow(private_home, *arguments, **options)


def pytest_sessionfinish():
    """Free the runs that tests have cached: pymunk prints an error if that happens while Python shuts down."""
    for name, module in list(sys.modules.items()):
        if name.startswith("tests."):
            for value in vars(module).values():
                if isinstance(value, _CACHED):
                    value.cache_clear()
    gc.collect()
