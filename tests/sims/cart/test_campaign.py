"""The bundled levels, their bots, and what a result says."""

from functools import cache
from itertools import pairwise

import pytest

from crewcart import catalog
from crewcart.core.commands import KEYS, START, Command
from crewcart.core.run import Run, play
from crewcart.core.world import TICK_RATE
from crewcart.sims.cart import facts, separation
from crewcart.sims.cart.bots import Bots
from crewcart.sims.cart.describe import describe
from crewcart.sims.cart.report import BRONZE, GOLD, NO_MEDAL, report
from tests.fairness.player import attempt
from tests.sims.cart.playing import CAMPAIGN, CREWS, Table, custom, pushed

LESSONS = {
    "first-steps": "to stop",
    "tunnel": "Nothing pushed the cart in the tunnel",
    "green-wave": "With no net force",
    "hold-the-door": "force",
    "heavy-freight": "momentum stayed",
    "there-and-back": "the velocity was zero, but the acceleration was −1.00",
    "match-the-graph": "sets the slope",
    "rough-patch": "of friction",
    "two-carts": "pushed each cart with the same",
    "finale": "momentum stayed",
    "tug-of-war": "only the difference",
}


@cache
def worked(level, crew):
    setup = catalog.setup(level, {"crew": crew})
    return play(setup, setup.build().worked_plan())


def test_there_are_ten_levels_with_hints_and_three_backdrops():
    assert list(LESSONS)[:10] == CAMPAIGN
    assert all(len(catalog.levels()[name].hints) >= 3 for name in LESSONS)
    assert len({catalog.levels()[name].layout["backdrop"] for name in CAMPAIGN}) == 3


@pytest.mark.parametrize("crew", CREWS)
@pytest.mark.parametrize("level", LESSONS)
def test_the_worked_solution_wins_with_keys_alone_and_everyone_takes_part(level, crew):
    run = worked(level, crew)
    result = report(run)
    assert run.sim.outcome == "delivered"
    assert all(entry.command == START or entry.command.control in KEYS for entry in run.tape)
    assert all(player.impulse > 1 for player in run.sim.state.players)
    assert sum(share.share for share in result.shares) == pytest.approx(1)
    assert LESSONS[level] in result.sentence
    assert [medal.name for medal in result.medals if medal.rank != GOLD] == []


@pytest.mark.parametrize("crew", CREWS)
@pytest.mark.parametrize("level", LESSONS)
def test_bots_press_keys_at_a_human_rate(level, crew):
    run = worked(level, crew)
    played = run.tape[[entry.command for entry in run.tape].index(START) + 1 :]  # after every plan's opening grip
    for seat in range(1, crew + 1):
        presses = [(step, key) for step, (player, key, down) in played if player == seat and down]
        assert all(eighth[0] - first[0] >= TICK_RATE for first, eighth in zip(presses, presses[7:], strict=False))
        for key in KEYS:
            steps = [step for step, pressed in presses if pressed == key]
            assert len(steps) < 0.6 * run.sim.time
            assert all(later - earlier >= TICK_RATE / 6 for earlier, later in pairwise(steps))


@pytest.mark.parametrize("level", CAMPAIGN)
def test_doing_nothing_never_wins_nor_does_holding_one_push(level):
    """Mass grows with the crew, so one player's forces stand for a whole crew's."""
    for force in (0, 1, 2, 5, 10, -5):
        sim = catalog.setup(level).build()
        for command in (*sim.plan_opening(), START, Command(1, "force", force)):
            sim.apply(command)
        while not sim.finished and sim.time < 60 and (sim.time < 3 or sim.state.carts[0].v):
            sim.step()
        for _ in range(240):
            sim.step()
        assert sim.outcome != "delivered"


@pytest.mark.parametrize("level", ["delivery", "first-steps"])
def test_a_late_jittery_player_finishes(level):
    assert [attempt(catalog.setup(level), seed).outcome for seed in range(4)] == ["delivered"] * 4


def test_bots_wait_for_a_person_and_then_do_as_they_do():
    table, bots = Table(catalog.setup("delivery", {"crew": 3})), Bots([2, 3])
    players = table.wait(1, bots).sim.state.players
    assert (table.sim.waiting, players[1].gripping) == (True, True)
    table.tap("grip", "up").wait(0.5, bots).tap("right").wait(0.1, bots)
    assert [player.force for player in players] == [10, 10, 10]
    assert {entry.command.player for entry in table.run.tape if entry.command.control == "right"} == {1, 2, 3}


@pytest.mark.parametrize(("level", "people"), [("hold-the-door", [1]), ("heavy-freight", [2]), ("tunnel", [1, 3])])
def test_bots_win_beside_others_whom_they_do_not_control(level, people):
    table = Table(catalog.setup(level, {"crew": 3})).start()
    bots, everyone = Bots([seat for seat in (1, 2, 3) if seat not in people]), Bots([1, 2, 3])

    def both(sim):
        return [*(command for command in everyone(sim) if command.player in people), *bots(sim)]

    assert table.wait(90, both).sim.outcome == "delivered"


@pytest.mark.parametrize(("level", "tick"), [("tunnel", 600), ("finale", 1500)])
def test_bots_take_over_in_mid_run(level, tick):
    table = Table(catalog.setup(level))
    table.run = worked(level, 2).fork(tick)
    table.sim = table.run.sim
    assert table.wait(90, Bots([1, 2])).sim.outcome == "delivered"


def test_the_tutorial_follows_what_the_player_does():
    table = Table(catalog.setup("first-steps"))

    def says():
        return facts.prompt(table.sim, {"left": "A", "right": "D", "up": "W", "down": "S", "grip": "E"})

    assert says() == "Everyone: hold A or D to walk"
    assert table.hold("left", 0.15) and "jump" in says()
    assert table.tap("up").wait(1).hold("right", 0.3) and "E to grip" in says()
    assert table.tap("grip").wait(0.1) and "tap D" in says()
    assert table.tap("right").wait(3) and "Off" in says()
    table.tap("down").until(lambda: "Brake!" in says()).wait(0.4).tap("left")
    table.until(lambda: "Now!" in says()).wait(0.4).tap("down").wait(2)
    assert (table.sim.outcome, says()) == ("delivered", "")


def test_the_tutorial_does_not_call_for_the_brake_once_the_cart_has_stopped():
    table = Table(catalog.setup("first-steps")).tap("grip", "right").wait(2.2).tap("down").wait(0.1)
    assert "keeps rolling" in facts.prompt(table.sim, {})
    assert "Nudge" in facts.prompt(table.tap("left").wait(2.2).tap("down").wait(0.1).sim, {})


def test_the_green_waves_hint_is_true():
    assert pushed(catalog.setup("green-wave"), {0: 5, 2: 0, 25: -5, 27: 0}).sim.outcome == "delivered"


def test_a_bot_opens_the_gate_for_a_driver_who_waits():
    table = Table(catalog.setup("hold-the-door", {"crew": 2})).tap("grip").start()
    table.cart.x, table.player.x = 8, 6.4
    assert facts.gate_signal(table.put(10, seat=2).wait(4, Bots([2])).sim, table.sim.layout.gates[0]).open


def test_the_result_names_late_braking_and_its_moment():
    forces = {0: 5, 2: 0, 13.4: -5, 15.4: 0, 30: -1, 32: 1, 34: 0}
    result = report(pushed(catalog.setup("delivery"), forces))
    assert result.sentence == "Braking began 0.4 s late; at 2 m/s that is 0.8 m."
    assert (result.decisive_tick, result.score) == (1608, 35)
    assert result.medals[0] == ("Time", BRONZE, "35.0 s", "Silver at 32 s")


@pytest.mark.parametrize(
    ("level", "forces", "words"),
    [
        ("delivery", {0: 5, 1: 0}, "the 17 m gate 1.5 s after it closed; at 1 m/s that is 1.5 m"),
        ("green-wave", {0: 10}, "s before it opened"),
        ("hold-the-door", {0: 5, 2: 0}, "gate A at 2 m/s with its switch off"),
        ("tunnel", {0: 5, 2: 0}, "kept its 2 m/s"),
        ("match-the-graph", {0: 5}, "called for a net force of 0 N, and the cart had +5 N"),
    ],
)
def test_a_loss_gets_its_own_sentence_and_no_medal(level, forces, words):
    result = report(pushed(catalog.setup(level), forces))
    assert words in result.sentence
    assert (result.won, result.medals, result.score) == (False, [], None)


@pytest.mark.parametrize(
    ("setup", "forces", "words"),
    [
        (catalog.setup("delivery"), {0: 5, 5: -5, 10: 0}, "+5 N on 5 kg changed the velocity by +5 m/s in 5 s"),
        (custom(graph={"points": [[0, 2], [9, 2]]}), {0: -5}, "−5 N on 5 kg changed the velocity by −2.4 m/s in 2.4 s"),
        (catalog.setup("delivery"), {0: 0}, "the cart's velocity hardly changed"),
    ],
)
def test_only_a_cart_that_felt_no_net_force_is_said_to_have_felt_none(setup, forces, words):
    assert words in report(pushed(setup, forces, 12)).sentence


def test_a_cart_that_sped_up_in_a_tunnel_is_not_said_to_have_kept_its_speed():
    setup = custom(tunnels=[{"start": 10, "end": 14}], ramps=[{"start": 13, "end": 14, "slope": -10}])
    assert "tunnel" not in report(pushed(setup, {0: 5, 2: 0}, 6.5)).sentence


def test_a_regroup_at_rest_names_the_stray():
    table = Table(catalog.setup("delivery", {"crew": 2})).hold("right", 5, seat=2)
    assert report(table.run).sentence == "Player 2 strayed, and the group spread past 20 m."


@pytest.mark.parametrize("crew", CREWS)
def test_a_crew_stopped_by_a_tunnel_is_told_that_the_cart_has_left(crew):
    sim = pushed(catalog.setup("tunnel", {"crew": crew}), {0: 5, 2: 0}, 13.5).sim
    assert separation.warning(sim.state).startswith("The cart is getting away: 17 m apart")


def test_a_player_who_stood_still_is_left_behind_and_has_not_strayed():
    table = Table(catalog.setup("delivery", {"crew": 2})).tap("grip", "right", seat=2).wait(4).tap("down", seat=2)
    table.until(lambda: separation.warning(table.sim.state))
    assert separation.warning(table.sim.state).startswith("The cart is leaving Player 1 behind")
    assert report(table.wait(5).run).sentence.startswith("The cart left Player 1 behind")


def test_a_player_who_runs_from_a_coasting_cart_has_strayed():
    table = Table(catalog.setup("delivery")).tap("grip", "right").wait(0.2).tap("down", "grip")
    assert report(table.put(8).hold("right", 5).run).sentence.startswith("Player 1 strayed")


def test_nobody_is_blamed_for_two_carts_that_have_parted():
    state = catalog.setup("two-carts").build().state
    state.carts[0].x, state.players[0].x, state.carts[1].x = 1, 2, 18
    assert separation.separation(state) == ("carts", [])


def test_a_delivery_by_way_of_the_bumper_earns_no_medal():
    result = report(pushed(catalog.setup("delivery"), {0: 10, 5.5: -10, 6.725: 10, 7.95: 0}))
    assert (result.won, result.title, result.score) == (True, "Delivered, with a crash", None)
    assert result.medals[0] == ("Time", NO_MEDAL, "9.0 s", "Lost in the crash")
    assert {medal.rank for medal in result.medals} == {NO_MEDAL}
    assert result.sentence.startswith("The cart hit the bumper at 10.77 m/s") and "costs the medals" in result.sentence


@pytest.mark.parametrize(("force", "crashed"), [(4.9, False), (5.2, True)])
def test_a_bump_at_up_to_1_m_s_is_no_crash(force, crashed):
    run = pushed(custom(bumpers=[1, 10], docks=[{"x": 10}]), {0: force, 1: 0})
    assert (run.sim.state.impacts, report(run).crashed, report(run).won) == (1, crashed, True)


def test_the_state_in_words():
    assert describe(pushed(catalog.setup("delivery"), {0: 5}, 2).sim) == (
        "Cart at 6.0 m, moving right at 2.00 m/s, net force +5 N. Its dock: 24.0 m right. "
        "Gate, open for 10.0 s: 11.0 m right. Player 1: left handle. Push: +5 N."
    )


@pytest.mark.parametrize(("level", "crew"), [("hold-the-door", 3), ("two-carts", 1), ("rough-patch", 4)])
def test_show_me_plays_the_worked_plan_without_solving_it_first(level, crew, monkeypatch):
    expected = worked(level, crew)
    monkeypatch.delattr("crewcart.sims.cart.bots.strategy.solve")
    run = Run(expected.setup)
    pilot = run.sim.worked_pilot()
    while run.sim.tick < expected.sim.tick and not run.finished:
        for command in pilot(run.sim):
            run.give(command)
        run.step()
    assert run.sim.state == expected.sim.state


def test_words_call_a_switch_by_the_letter_on_screen():
    layout = {"gates": [{"x": 8, "switch": "door"}], "switches": [{"name": "door", "x": 20}]}
    run = pushed(custom(**layout), {0: 5}, 10)
    assert "gate A" in report(run).sentence
    assert "switch A" in describe(run.setup.build()) and "door" not in describe(run.setup.build())
