"""A sample of each claim, which `python -m tests.freight` sweeps in full; and route files, shifts and retries."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from crewcart import catalog
from crewcart.core.commands import KEYS
from crewcart.core.errors import InputError
from crewcart.core.rehearsal import rehearse
from crewcart.core.run import play
from crewcart.core.simulation import PlanPilot
from crewcart.core.world import TICK_RATE
from crewcart.sims.freight import shift
from crewcart.sims.freight.bots.pilot import Bots
from crewcart.sims.freight.cargo import KINDS
from crewcart.sims.freight.course import lay_out
from crewcart.sims.freight.scoring import STAR_SHARES
from tests.freight import claims
from tests.freight.claims import NAMES
from tests.sims.freight.yard import setup_of


def test_twelve_routes_lie_in_three_yards_and_carry_every_kind():
    courses = [claims.setup_of(name, 4).build().course for name in NAMES]
    assert Counter(course.backdrop for course in courses) == {"harbor": 4, "canyon": 4, "night": 4}
    assert {cargo for course in courses for cargo in course.cargo} == set(KINDS.values())


@pytest.mark.parametrize("crew", [2, 3, 4])
def test_from_the_third_route_on_something_has_a_place_for_every_player(crew):
    courses = [claims.setup_of(name, crew).build().course for name in NAMES[2:]]
    courses += [lay_out(shift.route_of(seed, number), crew) for seed in range(4) for number in range(1, 6)]
    for course in courses:
        assert any(len(machine.posts or machine.items) == crew for machine in course.machines if machine.needs_everyone)
    assert STAR_SHARES[2] == 1


@pytest.mark.parametrize(("name", "crew"), [("moving-day", 1), ("lantern-walk", 2), ("goat-express", 4)])
def test_the_worked_plan_earns_three_stars(name, crew):
    claims.worked(name, crew)


def test_an_idle_seat_costs_the_third_star():
    claims.idle("all-hands", 2, 1)


@pytest.mark.parametrize(("name", "crew"), [("first-load", 1), ("up-and-over", 2)])
def test_ramming_the_bumper_spills_most_of_the_load(name, crew):
    claims.ram(name, crew)


def test_a_late_crew_on_a_two_key_keyboard_earns_a_star():
    claims.human("all-hands", 3, seed=0, rollover=2)


@pytest.mark.parametrize(
    ("name", "person"), [("first-load", "clumsy"), ("wedding-cake", "contrary"), ("low-beam", "mess")]
)
def test_bots_deliver_in_bad_company(name, person):
    claims.company(name, 2, person)


def test_bots_deliver_a_shifts_last_route():
    assert claims.played_by_bots(claims.setup_of("shift", 1, seed=7, route=5)).sim.outcome == "delivered"


def test_bots_press_ordinary_keys_at_a_human_rate_and_a_checkpoint_replays_exactly():
    setup = setup_of({"kind": "goods", "items": ["crate"], "shelf": True}, {"kind": "mud"}, crew=3)
    rehearsed, plan = claims.played_by_bots(setup)
    for seat in (1, 2, 3):
        presses = [tick for tick, (player, key, down) in plan if player == seat and down]
        assert min(later - earlier for earlier, later in pairwise(presses)) >= TICK_RATE / 5
    assert {command.control for _, command in plan} <= set(KEYS)
    run = play(setup, plan)
    assert run.sim.outcome == "delivered" and run.sim.state == rehearsed.state
    tick = run.sim.state.checkpoints[0]
    retry, pilot = run.fork(tick), PlanPilot([cue for cue in plan if cue.tick > tick])
    while not retry.finished:
        for command in pilot(retry.sim):
            retry.give(command)
        retry.step()
    assert (retry.sim.state, retry.events, retry.log) == (run.sim.state, run.events, run.log)


def test_bots_wait_for_the_people_to_start():
    sim = claims.setup_of("first-load", 2).build()
    assert sim.bots([2])(sim) == []


def test_bots_leave_a_handle_to_a_person():
    sim = rehearse(claims.setup_of("all-hands", 4), Bots([2, 3, 4]), seconds=5).sim
    assert sorted(player.job for player in sim.state.players) == ["brace", "brace", "free", "handle"]


def test_seeds_differ_in_their_jobs_and_routes_get_harder():
    def jobs(seed, number):
        return {type(stretch).__name__ for stretch in shift.route_of(seed, number).stretches} - {"Straight"}

    assert len({tuple(frozenset(jobs(seed, number)) for number in range(1, 6)) for seed in range(20)}) == 20
    counts = [sum(len(jobs(seed, number)) for seed in range(20)) for number in (1, 3, 5)]
    assert counts[0] < counts[1] < counts[2]


def test_a_shifts_code_gives_its_seed_and_catches_a_slip():
    for seed in (0, 1, 2024, shift.MAX_SEED):
        code = shift.code_of(seed)
        assert shift.seed_of(f" {code.lower()} ") == seed
        assert (
            catalog.setup("shift", {"code": code}).build().course
            == catalog.setup("shift", {"seed": seed}).build().course
        )
        for place in range(5):
            with pytest.raises(InputError, match="not a shift's code"):
                shift.seed_of(code[:place] + ("K" if code[place] != "K" else "M") + code[place + 1 :])
    with pytest.raises(InputError, match="give the seed or the code"):
        catalog.setup("shift", {"seed": 5, "code": shift.code_of(6)})


def test_a_shared_code_always_means_the_same_routes():
    assert shift.code_of(2024) == "23ZA8"
    assert [type(stretch).__name__ for stretch in shift.route_of(2024, 5).stretches] == [
        "TimedGate",
        "Goods",
        "Gate",
        "Mud",
        "Straight",
        "Straight",
        "Ramp",
        "Ramp",
        "Drawbridge",
        "Straight",
        "Straight",
        "Hoist",
    ]


@pytest.mark.parametrize(
    ("stretch", "layout", "message"),
    [
        ({"kind": "bridge"}, {}, "takes one of straight, goods"),
        ({"kind": "ramp", "slope": 30}, {}, r"stretches\[0\].slope"),
        ({"kind": "mud"}, {"load": [["cake", "crate"]]}, '"crate" cannot stand on top'),
        ({"kind": "mud"}, {"load": []}, "has 0 items"),
        ({"kind": "beam"}, {"load": [["lantern"]]}, "both a lantern and a low beam"),
        ({"kind": "mud"}, {"load": [["cake"]] * 6, "extra": ["crate"]}, 'no room for "crate"'),
    ],
)
def test_a_route_that_cannot_work_is_refused_with_its_reason(stretch, layout, message):
    with pytest.raises(InputError, match=message):
        setup_of(stretch, **layout)


def test_the_manuals_route_is_delivered(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "freight.md").read_text(encoding="utf-8")
    path = tmp_path / "my-route.toml"
    path.write_text(page.split("```toml")[1].split("```")[0], encoding="utf-8")
    assert claims.played_by_bots(catalog.setup(path)).sim.metrics()["stars"] == 3
