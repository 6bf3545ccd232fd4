"""A teacher's own level: it works, or the message names the field."""

import copy
import random
import re
from pathlib import Path

import pytest

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.run import Run, play
from crewcart.files.levels import read_level
from crewcart.sims.cart.bots import Bots
from crewcart.sims.cart.describe import describe
from crewcart.sims.cart.report import report
from tests.sims.cart.playing import MISSIONS, custom, mash

FIXTURE = Path(__file__).with_name("level-format-1.toml")
TWO = [{"x": 10}, {"x": 12.4}]
ODD_VALUES = (0, -1, 1, 2, 0.1, 1e-300, 12.4, 15, 33, 500, 1e18, "", "A", True, [], {}, [1], [[0, 0]])


@pytest.mark.parametrize("direction", ["right", "left"])
def test_format_1_opens_and_the_bots_solve_it(direction):
    setup = catalog.setup(FIXTURE, {"direction": direction})
    assert play(setup, setup.build().worked_plan()).sim.outcome == "delivered"


def test_the_manuals_example_is_a_level_that_can_be_won(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "extending.md").read_text(encoding="utf-8")
    (tmp_path / "example.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    setup = catalog.setup(tmp_path / "example.toml")
    assert play(setup, setup.build().worked_plan()).sim.outcome == "delivered"


@pytest.mark.parametrize(
    ("layout", "named"),
    [
        ({"bumpers": [33, 1]}, "layout.bumpers"),
        ({"carts": [{"x": 40}]}, "layout.carts[0].x cannot be 40: it takes 1 to 33 m"),
        ({"carts": [{"x": 4, "mass": 0}]}, "layout.carts[0].mass"),
        ({"carts": [{"x": 4}, {"x": 5}]}, "layout.carts[1].x"),
        ({"docks": []}, "layout.docks"),
        ({"docks": [{"x": 30, "crews": [1, 2]}]}, "crew of 3"),
        ({"docks": [{"x": 30, "cart": 2}]}, "layout.docks[0].cart"),
        ({"docks": [{"x": 30, "widht": 2}]}, "widht"),
        ({"gates": [{"x": 9, "cycle": 5}]}, "layout.gates[0].open_for"),
        ({"gates": [{"x": 9, "switch": "B"}], "switches": [{"name": "A", "x": 3}]}, "the switches are A"),
        ({"galleries": [{"start": 9, "end": 3, "y": 3}]}, "layout.galleries[0].end"),
        ({"ladders": [{"x": 9, "top": 0}]}, "layout.ladders[0].top"),
        ({"tunnels": [{"start": 5, "end": 9}]}, "layout.tunnels[0]"),
        ({"crates": [{"x": 9, "y": 1}]}, "layout.crates[0].y"),
        ({"rough": [{"start": 5, "end": 9, "mu_s": 0.1, "mu_k": 0.2}]}, "layout.rough[0].mu_k"),
        ({"ramps": [{"start": 5, "end": 9, "slope": 3}, {"start": 8, "end": 12, "slope": 3}]}, "layout.ramps[1]"),
        ({"spring": {"switch": "A"}}, "layout.spring"),
        ({"carts": TWO, "crates": [{"x": 20}]}, "layout.crates"),
        ({"graph": {"points": [[0, 0], [0, 1]]}}, "layout.graph.points"),
        ({"tug": {"left": 5, "right": 9}}, "layout.tug"),
        ({"backdrop": "moon"}, "layout.backdrop"),
        ({"strengths": [5, 5]}, "layout.strengths"),
    ],
)
def test_a_wrong_field_is_named(layout, named):
    with pytest.raises(InputError, match=re.escape(named)):
        custom(**layout)


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


def try_damaged_layout(seed, steps=60):
    """True if it was accepted, and then it must play."""
    chance = random.Random(seed)
    level = chance.choice([read_level(FIXTURE), *(catalog.levels()[name] for name in MISSIONS)])
    layout = copy.deepcopy(level.layout)
    for _ in range(chance.randint(1, 2)):
        holder, key = chance.choice(list(places(layout)))
        if chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    try:
        run = Run(custom(chance.randint(1, 4), **layout))
    except InputError as error:
        assert "layout" in str(error)
        return False
    bots = Bots(range(1, run.sim.players + 1))
    for _ in range(steps):
        for command in bots(run.sim):
            run.give(command)
        mash(run, chance, 1)
    assert describe(run.sim)
    assert report(run).sentence
    return True


def test_a_damaged_layout_is_refused_or_plays():
    assert 20 < sum(try_damaged_layout(seed) for seed in range(200)) < 180
