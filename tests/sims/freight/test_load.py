"""Each kind of cargo keeps its law, and what goes wrong is told truly."""

import math
import re

import pytest

from crewcart import catalog
from crewcart.core.channels import column
from crewcart.core.commands import Command, Cue
from crewcart.core.errors import InputError
from crewcart.core.rehearsal import rehearse
from crewcart.core.run import play
from crewcart.core.world import GRAVITY, ticks_in
from crewcart.sims.freight.bodies import NOISE
from crewcart.sims.freight.cargo import CART_MASS, KINDS
from crewcart.sims.freight.punchline import SENTENCES
from tests.freight import people
from tests.sims.freight.yard import Yard, setup_of


def lab(seconds=1, **settings):
    return play(catalog.setup("load-lab", settings), seconds=seconds).final()


def test_the_self_checks_pass_and_pause():
    steps = list(catalog.check_steps(catalog.setup("load-lab", {"item_mass": 200, "cart_mass": 10})))
    checks = [step for step in steps if step is not None]
    assert len(checks) == 10 < len(steps) / 10
    assert [check.name for check in checks if not check.passed] == []


@pytest.mark.parametrize(("cart", "item", "mu"), [(80, 10, 0.4), (5, 100, 0.2), (1000, 0.1, 0.1), (20, 5, 0.0)])
def test_a_box_in_the_lab_slides_at_mu_g(cart, item, mu):
    force = (cart + item) * (mu * GRAVITY + 0.3)
    end = lab(cart_mass=cart, item_mass=item, mu=mu, force=force, seconds=0.75)
    a = (force - mu * item * GRAVITY) / cart
    assert (end["a"], end["v"], end["x"]) == pytest.approx((a, a * 0.75, a * 0.75**2 / 2), rel=0.01)
    assert (end["item_v"], end["item_x"]) == pytest.approx(
        (mu * GRAVITY * 0.75, mu * GRAVITY * 0.75**2 / 2), 0.01, 1e-9
    )
    assert abs(end["item_angle"]) < 0.2


@pytest.mark.parametrize(("width", "height"), [(0.4, 1.6), (0.2, 0.5), (1, 3)])
def test_a_box_in_the_lab_tips_above_g_width_over_height(width, height):
    def angle(share):
        force = 90 * share * GRAVITY * width / height
        return lab(2, item_width=width, item_height=height, mu=1, force=force)["item_angle"]

    assert abs(angle(0.98)) < 0.5 < 10 < angle(1.02)


def test_the_lab_refuses_masses_that_the_solver_cannot_hold_apart():
    with pytest.raises(InputError, match="at most 20 times"):
        catalog.setup("load-lab", {"cart_mass": 1, "item_mass": 21})


def pushed(load, force, seconds):
    return play(setup_of(load=load), [Cue(0, Command(1, "force", force))], seconds)


def told(run):
    """The mishap's two numbers as its sentence gives them, and its body's forces at its tick."""
    mishap = run.sim.state.mishap
    numbers = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", run.sim.mishap_sentence)]
    then = run.sim_at(mishap.tick)
    return numbers, then.free_bodies()[mishap.body], then


def test_the_cakes_sentence_is_what_its_force_diagram_shows():
    run = pushed([[], [], ["cake"]], 350, 4)
    (needed, had), body, then = told(run)
    assert run.sim.mishap_sentence == "The cake needed 21 N of friction. It had 12."
    assert run.sim.state.items[0].place == "broken"
    assert had == round(sum(force.x for force in body.forces if force.kind == "friction")) == round(0.25 * 5 * GRAVITY)
    assert needed == round(body.mass * then.values()["a"])


def test_a_rammed_cart_stays_on_the_dock_and_the_sentence_names_the_crash():
    yard = Yard(load=[[], [], ["cake"]])
    yard.roll(yard.course.dock, 6).until("delivered", 8)
    assert yard.sim.mishap_sentence == "The cart crashed at 6 m/s. The cake kept going."
    crash = next(event for event in yard.run.events if event.kind == "crash")
    assert yard.state.mishap.tick > ticks_in(crash.time)  # its diagram has no force that depends on the tick


@pytest.mark.parametrize("kind", KINDS)
def test_every_mishap_that_a_kind_can_have_has_a_sentence(kind):
    cargo = KINDS[kind]
    causes = {"swung"} if cargo.hangs else {"crashed", "struck", "rolled" if cargo.round else "slid"}
    causes |= {"dropped"} | ({"smashed"} if cargo.breaks_above else set())
    causes |= {"tipped"} if not cargo.round and cargo.tips_above < cargo.mu * GRAVITY else set()
    assert {cause for cause, name in SENTENCES if name == kind} == causes


def test_a_steady_push_gives_diagrams_without_the_solvers_noise():
    yard = Yard(load=[["crate", "crate"], [], ["cake"]], crew=2)
    yard.place(2, yard.cart.x).tap("up", seat=2).wait(1).tap("grip", seat=2).hold("force", value=200).wait(2.5)
    bodies = yard.sim.free_bodies()
    assert all(not part or abs(part) > 0.02 for body in bodies for force in body.forces for part in (force.x, force.y))
    assert [force.label for force in bodies[2].forces] == ["Weight", "Crate 1 push", "Crate 1 friction"]


def test_before_the_first_step_the_diagram_has_the_load_and_the_applied_force():
    forces = {force.label: force for force in catalog.setup("load-lab").build().free_bodies()[0].forces}
    assert (forces["Applied force"].x, forces["Load push"].y) == pytest.approx((300, -98), abs=0.05)
    assert forces["Track push"].y == pytest.approx(882, abs=0.05)
    crate = setup_of(load=[["crate", "crate"]]).build().free_bodies()[1]
    assert [force.y for force in crate.forces] == pytest.approx([-98, 196, -98], abs=0.5)


@pytest.mark.parametrize(("top", "mu"), [("crate", 0.4), ("cake", math.sqrt(0.4 * 0.25))])
def test_an_item_slides_on_another_at_the_mean_of_their_friction(top, mu):
    final = pushed([[], [], [], ["crate", top]], 600, 0.3).sim.values()
    assert final["item_2_a"] == pytest.approx(mu * GRAVITY, rel=0.02) and final["a"] > 1.2 * mu * GRAVITY


def test_a_gentle_push_moves_nothing_on_the_bed():
    run = pushed([["crate"], ["wardrobe"], ["cake"], ["china", "crate"]], 200, 4)
    assert run.sim.state.mishap is None and run.sim.score.share == 1
    assert run.final()["item_3_x"] - run.final()["x"] == pytest.approx(-0.4, abs=0.005)


def test_the_wardrobe_tips_before_it_slides():
    run = pushed([["wardrobe"]], 350, 3)
    (limit, given), _, then = told(run)
    assert run.sim.state.mishap.cause == "tipped"
    assert limit == round(GRAVITY * 0.56 / 1.9, 1) < given == round(then.values()["a"], 1)


def test_the_barrel_rolls_off_under_the_gentlest_push_and_can_be_loaded_again():
    yard = Yard(load=[["barrel"]]).tap("grip", "right").until("spill").tap("down").wait(2).tap("grip")
    assert yard.state.mishap.cause == "rolled" and not yard.sim.finished and yard.sim.score.share == 0
    yard.wait(0.5).place(1, yard.items[0].x).tap("grip").place(1, yard.cart.x).tap("grip").wait(0.5)
    assert yard.sim.score.share == 1


def test_a_hard_push_swings_the_lantern_off():
    run = pushed([["lantern"]], 600, 3)
    assert run.sim.state.mishap.cause == "swung" and run.sim.state.items[0].place == "down"


def test_the_goat_moves_the_cart_and_leaves_their_center_of_mass():
    yard = Yard(load=[[], ["goat"]], frictionless=True)
    (goat,), mass, cart = yard.items, KINDS["goat"].mass, yard.cart
    center = mass * goat.x + CART_MASS * cart.x
    yard.wait(3)
    assert cart.x < yard.course.start - 0.2
    assert mass * goat.x + CART_MASS * cart.x == pytest.approx(center, abs=0.05)
    assert yard.wait(20).sim.score.share == 1


@pytest.mark.parametrize(("height", "place"), [(0.4, "aboard"), (0.55, "broken")])
def test_china_breaks_above_its_speed(height, place):
    yard = Yard(load=[[], [], ["china"]])
    yard.items[0].y += height
    assert yard.wait(1).items[0].place == place
    assert (math.sqrt(2 * GRAVITY * height) > KINDS["china"].breaks_above) == (place == "broken")


def test_the_costliest_mishap_is_kept():
    run = pushed([["crate"], [], [], [], ["cake"]], 600, 4)
    assert run.sim.metrics()["spills"] == 2 and "cake" in run.sim.mishap_sentence


def test_every_bodys_forces_add_up_to_its_mass_times_acceleration():
    """Through lifts, drops, rides and a crash, in the diagram at each tick and in the log."""
    setup = setup_of({"kind": "beam"}, load=[["crate", "crate"], ["goat"], [], ["barrel"], ["china", "crate"]], crew=4)
    bots, done = setup.build().worked_pilot(), set()

    def pilot(sim):
        values = sim.values()
        for body, about in zip(sim.free_bodies(), sim.bodies, strict=True) if sim.tick and sim.tick % 3 == 0 else ():
            ax, ay, net_x, net_y = (values[key] for key in about.channels[4:8])
            sums = body.net, math.fsum(force.y for force in body.forces)
            assert (net_x, net_y) == pytest.approx((body.mass * ax, body.mass * ay), abs=1e-6), (sim.tick, body)
            assert sums == pytest.approx((net_x, net_y), abs=NOISE), (sim.tick, body)
        done.update(event.kind for event in sim.new_events)
        return bots(sim) if sim.tick < ticks_in(15) else people.ram(sim)

    run = play(setup, rehearse(setup, pilot, 21).plan, 21)
    assert {"lift", "brace", "spill", "crash", "tumble"} <= done
    for body in run.sim.bodies:
        a, net = (column(run.channels, list(run.log)[1:], body.channels[n]) for n in (4, 6))
        assert net == pytest.approx([body.mass * each for each in a], abs=1e-6)
