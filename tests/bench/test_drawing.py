import random
from collections import Counter
from dataclasses import replace
from functools import cache
from typing import get_args

import msgspec
import pytest

from crewcart import catalog
from crewcart.bench.drawing.arrows import KIND_NAMES, Arrow, Drawing, angle_between
from crewcart.bench.drawing.check import Mistake, MistakeId, check
from crewcart.bench.drawing.ghost import race
from crewcart.bench.drawing.moment import Moment
from crewcart.core.commands import START
from crewcart.core.forces import Force, FreeBody
from crewcart.core.run import play

RUNS = [
    ("delivery", {"crew": 3}, 16),
    ("up-and-over", {"crew": 2}, 20),
    ("rough-patch", {}, 15),
    ("two-carts", {"crew": 2}, 15),
    ("tug-of-war", {}, 6),
    ("lab", {"slope": 20, "mu_s": 0.3, "mu_k": 0.2, "v0": 6}, 4),
    ("lab", {"slope": -8, "mu_s": 0.3, "mu_k": 0.2, "v0": 2, "force": 0, "mass": "mystery"}, 5),
    ("lab", {"hide_answers": "on"}, 2),
    ("lab", {"slope": 10, "mu_s": "mystery", "mu_k": "mystery", "v0": 3, "force": 20}, 3),
    ("collision-lab", {}, 2),
    ("offroad", {}, 20),
    ("summit-quarry", {}, 15),
    ("load-lab", {}, 1),
    ("load-lab", {"item": "lantern"}, 2),
    ("first-load", {"crew": 2}, 15),
    ("lantern-walk", {"crew": 3}, 12),
]
WEIGHT, NORMAL = Arrow("weight", "earth", 270, 5), Arrow("normal", "ground", 90, 5)


@cache
def moments():
    """Every body, at seeded instants of real runs."""
    rng, found = random.Random(18), []
    for level, settings, seconds in RUNS:
        sim = catalog.setup(level, settings).build()
        pilot = sim.worked_pilot() if sim.has_worked_plan else lambda sim: [START] * sim.waiting
        chosen = set(rng.sample(range(120 * seconds), 20))
        for step in range(120 * seconds):
            if sim.finished:
                break
            for command in pilot(sim):
                sim.apply(command)
            sim.step()
            if step in chosen:
                bodies = sim.free_bodies()
                found += [Moment.of(bodies, index) for index in range(len(bodies))]
    return found


def lab(seconds=0, **settings):
    return Moment.of(play(catalog.setup("lab", settings), seconds=seconds).sim.free_bodies())


def ids(moment, *arrows):
    return [mistake.id for mistake in check(moment, arrows)]


def with_change(drawing, index, **changes):
    return (*drawing[:index], replace(drawing[index], **changes), *drawing[index + 1 :])


def test_the_true_diagram_passes_in_any_order_at_any_scale_and_can_be_drawn_from_the_choices():
    rng = random.Random(1)
    for moment in moments():
        scale = rng.uniform(0.1, 10)
        arrows = [replace(arrow, size=arrow.size * scale) for arrow in moment.answer()]
        rng.shuffle(arrows)
        assert not ids(moment, *arrows), moment
        assert {arrow.source for arrow in arrows} <= {source.id for source in moment.sources}


def test_any_force_may_be_drawn_as_two_halves():
    for moment in moments():
        assert not ids(moment, *(replace(arrow, size=arrow.size / 2) for arrow in moment.answer() * 2)), moment


def planted(moment):
    """Each mistake that can be made at that moment, with a drawing that makes it."""
    right, slope = moment.answer(), moment.slope
    sources = Counter(arrow.source for arrow in right)
    weight = next(index for index, arrow in enumerate(right) if arrow.kind == "weight")
    yield "unfinished", (*right, Arrow(None, None, 0, 1))
    yield "net_as_force", (*right, Arrow("net", None, 0, 1))
    yield "force_of_motion", (*right, Arrow("motion", "itself", 0, 1))
    yield "other_body", (*right, Arrow("weight", "itself", 90, 1))
    yield "not_there", (*right, Arrow("tension", "earth", 45, 1))
    yield "wrong_direction", with_change(right, weight, direction=225)
    yield "wrong_source", with_change(right, weight, source="air")
    yield "wrong_kind", with_change(right, weight, kind="tension")
    if moment.velocity[0] and not moment.velocity[1] and not moment.trends[0].way:
        yield "force_of_motion", (*right, Arrow("tension", "air", slope + 180 * (moment.velocity[0] < 0), 1))
    for index, force in enumerate(moment.forces):
        if sources[force.source.id] == 1 and not force.faint:
            yield "missing", right[:index] + right[index + 1 :]
            yield "wrong_direction", with_change(right, index, direction=force.direction + 180)
        if force.kind == "normal" and abs(slope) >= 1 and angle_between(force.direction, slope + 90) < 1e-6:
            yield "vertical_normal", with_change(right, index, direction=90)
    if not moment.trends[1].way:
        yield "sizes", with_change(right, weight, size=100)


def test_each_planted_mistake_is_named_and_nothing_else():
    seen = Counter()
    for moment in moments():
        for id, drawing in planted(moment):
            assert set(ids(moment, *drawing)) == {id}, (id, drawing, moment)
            seen[id] += 1
    assert set(seen) == set(get_args(MistakeId)) and min(seen.values()) >= 30


def test_the_ghost_of_the_true_diagram_keeps_beside_the_real_body():
    for moment in moments():
        run = race(moment, moment.answer())
        assert run.ghost.acceleration == pytest.approx(run.real.acceleration, rel=1e-4, abs=1e-4), moment


def test_any_drawing_gets_a_verdict_and_a_finite_ghost():
    rng = random.Random(2)
    for moment in moments():
        drawing = tuple(
            Arrow(rng.choice([*KIND_NAMES]), rng.choice(moment.sources).id, rng.randrange(8) * 45, rng.randint(1, 10))
            for _ in range(rng.randrange(6))
        )
        assert all(m.sentence.endswith(".") and m.question.endswith("?") for m in check(moment, drawing))
        run = race(moment, drawing)
        assert 0 < run.seconds <= 2 and all(abs(meters) < 1e9 for meters in run.ghost.at(run.seconds))


def test_a_push_on_a_coasting_cart_is_a_force_of_motion_whatever_it_is_called():
    coasting = lab(force=0, v0=2)
    assert coasting.situation == ("It is moving right at a steady speed.",)
    assert not ids(coasting, WEIGHT, NORMAL) and not ids(coasting, WEIGHT, replace(NORMAL, source="earth"))
    drawing = WEIGHT, NORMAL, Arrow("push", "applier", 0, 1)
    assert check(coasting, drawing) == [Mistake("force_of_motion", 2)]
    run = race(coasting, drawing)
    assert run.real.at(2) == pytest.approx((4, 0)) and run.ghost.at(2) == pytest.approx((4 + 9.8 / 5 * 2, 0))


def test_sizes_need_only_add_up_the_way_that_the_body_accelerates():
    slowing = lab(force=5, mass=10, v0=3, mu_s=0.2, mu_k=0.2)
    for push, verdict in ((2, []), (2.5, []), (3, ["sizes"]), (4, ["sizes"])):
        arrows = Arrow("push", "applier", 0, push), Arrow("friction", "ground", 180, 3)
        assert ids(slowing, WEIGHT, NORMAL, *arrows) == verdict
    assert check(lab(force=0), (replace(WEIGHT, size=10), replace(NORMAL, size=9.5))) == [Mistake("sizes", across=True)]


@pytest.mark.parametrize("slope", [-30, -4, 1, 2, 10, 25, 40])
def test_a_cart_held_on_a_slope_can_be_drawn_with_the_editors_steps_or_with_its_weight_in_parts(slope):
    held = lab(force=0, slope=slope, mu_s=1, mu_k=1)
    stepped = [replace(arrow, size=max(0.5, round(2 * arrow.size) / 2)) for arrow in held.answer()]
    assert not ids(held, *stepped)
    weight, *rest = held.answer()
    along, across = weight.parts(slope)
    parts = (
        Arrow("weight", "earth", slope + 180 * (along < 0), abs(along)),
        Arrow("weight", "earth", slope - 90, -across),
    )
    assert not ids(held, *parts, *rest)
    assert ids(held, parts[1], *rest) == ["wrong_direction"]
    assert ids(held, weight, parts[0], *rest) == ["not_there"]


def test_players_and_wheels_may_be_drawn_apart_or_together():
    pushes = (Force("", "player", newtons, seat=seat) for seat, newtons in ((1, 10), (2, 5), (3, -5)))
    wheels = Force("", "normal", y=40), Force("", "normal", y=58)
    moment = Moment.of([FreeBody("Cart", 10, (Force("", "weight", y=-98), *wheels, *pushes), velocity=(0, 0))])
    apart = [Arrow("push", f"player_{seat}", direction, 2) for seat, direction in ((1, 0), (2, 0), (3, 180))]
    assert not ids(moment, WEIGHT, NORMAL, *apart)
    assert not ids(moment, WEIGHT, NORMAL, Arrow("push", "crew", 0, 2))
    assert not ids(moment, WEIGHT, NORMAL, Arrow("push", "crew", 0, 4), apart[2])
    assert ids(moment, WEIGHT, NORMAL, *apart, Arrow("push", "crew", 0, 2)) == ["net_as_force"]
    assert ids(moment, WEIGHT, NORMAL, apart[0], apart[2]) == ["missing"]


def test_a_slide_down_a_gentle_slope_can_be_drawn_with_the_shortest_arrow():
    sliding = lab(force=0, slope=2, v0=-1, mu_s=0.01, mu_k=0.01)
    rest = replace(WEIGHT, size=10), Arrow("normal", "ground", 92, 10)
    assert not ids(sliding, *rest, Arrow("friction", "ground", 2, 0.5))
    assert ids(sliding, *rest, Arrow("friction", "ground", 2, 1)) == ["sizes"]


def test_a_faint_force_may_be_drawn_or_left_out():
    rubs = Force("", "friction", -0.11), Force("", "resistance", 0.09)
    forces = Force("", "weight", y=-98), Force("", "normal", y=98), *rubs
    moment = Moment.of([FreeBody("Box", 10, forces, velocity=(1, 0))])
    friction = Arrow("friction", "ground", 180, 1)
    assert not ids(moment, WEIGHT, NORMAL, friction)
    assert not ids(moment, WEIGHT, NORMAL, friction, Arrow("drag", "air", 0, 1))


def test_a_slanted_contact_may_be_drawn_as_a_normal_force_and_friction():
    legs = Force("", "contact", 10, 98, source=Force("", "normal").exerted_by)
    moment = Moment.of([FreeBody("Player", 10, (Force("", "weight", y=-98), legs), velocity=(1, 0))])
    assert not ids(moment, WEIGHT, NORMAL, Arrow("friction", "ground", 0, 1))


def test_what_acts_on_the_cart_does_not_act_on_its_load_nor_the_loads_weight_on_the_cart():
    bodies = play(catalog.setup("load-lab", {"force": 50}), seconds=0.5).sim.free_bodies()
    cart, box = Moment.of(bodies, 0), Moment.of(bodies, 1)
    assert ids(box, *box.answer(), Arrow("push", "applier", 0, 1)) == ["other_body"]
    pressing = next(i for i, arrow in enumerate(cart.answer()) if (arrow.kind, arrow.source) == ("normal", "load"))
    assert ids(cart, *with_change(cart.answer(), pressing, kind="weight")) == ["other_body"]


@pytest.mark.parametrize("secret", [{"mass": "mystery"}, {"hide_answers": "on"}])
def test_nothing_shown_depends_on_a_withheld_mass_or_acceleration(secret):
    differences = [{"box": box} for box in (1, 2, 3)] if "mass" in secret else [{"mass": kg} for kg in (1, 7, 90)]
    rng = random.Random(3)
    drawings = [
        (replace(WEIGHT, size=rng.randint(4, 6)), NORMAL, Arrow("push", "applier", 0, rng.uniform(0.1, 9)))
        for _ in range(30)
    ]
    shown = [
        (moment.situation, moment.sources, [(check(moment, each), race(moment, each)) for each in drawings])
        for moment in (lab(1, force=20, **secret, **difference) for difference in differences)
    ]
    assert shown[0] == shown[1] == shown[2]
    assert {len(mistakes) for mistakes, _ in shown[0][2]} == {0, 1}


def test_friction_on_a_held_mystery_mass_may_point_either_way_since_that_would_weigh_it():
    for force in (1, 40):
        held = lab(force=force, slope=10, mu_s=1, mu_k=1, mass="mystery")
        rest = replace(WEIGHT, size=10), Arrow("normal", "ground", 100, 10)
        for pull, way in ((1, 10), (2.5, 190)):
            assert not ids(held, *rest, Arrow("push", "applier", 10, pull), Arrow("friction", "ground", way, 0.75))


def test_the_real_path_is_where_the_simulation_goes_and_ends_where_friction_stops_it():
    settings = {"force": 0, "v0": 3, "slope": 10, "mu_s": 0.4, "mu_k": 0.3}
    moment, stop = lab(**settings), play(catalog.setup("lab", settings), seconds=2).sim.metrics()
    run = race(moment, moment.answer())
    assert (run.seconds, run.real.at(run.seconds)[0]) == pytest.approx((stop["interval"], stop["displacement"]))


def test_with_no_normal_force_the_ghost_falls_freely():
    assert race(lab(force=0), (WEIGHT,)).ghost.acceleration == pytest.approx((0, -9.8))


def test_a_drawing_is_stored_as_json_and_a_damaged_one_is_refused():
    drawing = (WEIGHT, Arrow(None, None, 12.5, 1))
    stored = msgspec.json.encode(drawing)
    assert msgspec.json.decode(stored, type=Drawing) == drawing
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(stored.replace(b'"size":5', b'"size":0'), type=Drawing)
