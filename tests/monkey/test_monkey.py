"""The short version of `python -m tests.monkey`."""

import pytest

from scenes.kit.scene import Scene
from tests.monkey.episode import DeadEndError, leave_by_keyboard, run_episode
from tests.screens import one_level_of_each_kind


@pytest.mark.parametrize("start", ["title", "disk-full", *(f"{level}:midway" for level in one_level_of_each_kind())])
def test_random_input_ends_with_no_crash_and_a_way_out(start):
    assert run_episode(start, 0, events=250, start=start).total() >= 250


def test_a_dead_end_is_noticed(game):
    class Trap(Scene):
        def back(self):
            pass

    with pytest.raises(DeadEndError, match="Trap"):
        leave_by_keyboard(game.show(Trap(game.app)))
