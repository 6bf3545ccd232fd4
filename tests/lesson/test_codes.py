from dataclasses import replace
from itertools import product

import pytest
from pytest import approx

from crewcart.core.errors import InputError
from crewcart.lesson import topics
from crewcart.lesson.codes import MAX_GROUPS, SWITCHES, ClassCode, TeacherCode, parse_code
from crewcart.lesson.investigation import Investigation
from crewcart.lesson.sheets import answer_key, key_page, worksheet_page
from crewcart.sims.cart.lab_settings import true_mass

TEACHER = TeacherCode.of(1234, hide_answers=True, mystery_mass=True)
CODE = TEACHER.class_code


def test_a_five_character_code_keeps_its_meaning():
    code = ClassCode.parse(" zwv-fr ")
    assert (str(code), code.switches) == ("ZWVFR", ["mystery mass", "sensor noise"])
    investigation = Investigation.planned("force", code, 2)
    investigation.run_all()
    first = investigation.trials[0].row
    assert investigation.values == [4.4, 12.8, 15.4, 22.7, 29.7]
    assert (first.velocity_change, first.displacement, first.acceleration) == approx((4.475, 7.866, 1.294), abs=5e-4)


def test_a_printed_pair_of_codes_keeps_its_meaning():
    teacher = TeacherCode.parse("R292-FMMC-NYB3")
    assert (teacher, str(teacher.class_code)) == (TEACHER, "NNYJ-8KZV")


@pytest.mark.parametrize("topic", topics.NAMES)
def test_both_codes_carry_the_topic_and_every_combination_of_switches(topic):
    for switches in product((False, True), repeat=3):
        teacher = TEACHER.changed(topic_name=topic, **dict(zip(SWITCHES, switches, strict=True)))
        assert parse_code(str(teacher).lower()) == teacher
        assert parse_code(str(teacher.class_code).replace("-", " ")) == teacher.class_code


@pytest.mark.parametrize("code", ["ZWVFR", CODE, TEACHER], ids=["old", "class", "teacher"])
def test_any_one_wrong_or_missing_character_or_swap_is_caught(code):
    text = str(code).replace("-", "")
    places = range(len(text))
    wrong = {text[:i] + letter + text[i + 1 :] for i in places for letter in ["", *"0123456789ABCDEFGHJKLMNPQRSTVWXYZ"]}
    wrong |= {text[:i] + text[i + 1] + text[i] + text[i + 2 :] for i in places[:-1]}
    for typed in (wrong - {text}) | {"", text + "2"}:
        with pytest.raises(InputError, match="class code") as refused:
            parse_code(typed)
        assert code is not TEACHER or not typed or typed not in str(refused.value)


def test_new_classes_spread_over_far_more_seeds_than_can_be_tried():
    assert max(TeacherCode.of(secret).class_code.seed for secret in range(20)) > 2e8


def test_each_group_has_its_own_awkward_values_whatever_the_switches():
    groups = [CODE.values(number) for number in range(1, MAX_GROUPS + 1)]
    assert len({own["mass"] for own in groups}) == len({own["forces"] for own in groups}) == MAX_GROUPS
    assert all(value % 0.5 for own in groups for value in (own["mass"], own["force"], *own["forces"], *own["masses"]))
    for number, code in product(range(1, 6), (CODE, replace(CODE, mystery_mass=False, noise=True))):
        assert true_mass(Investigation.planned("force", code, number).setup.settings) == groups[number - 1]["mass"]


def test_the_key_matches_the_trials_that_the_group_runs():
    for key in answer_key(TEACHER, 5):
        investigation = Investigation.planned(key.plan.variable, CODE, 5)
        investigation.run_all()
        for answer, row in zip(key.read, investigation.rows(), strict=True):
            assert answer.acceleration == approx(answer.force / answer.mass)
            assert (row.velocity_change, row.acceleration) == (answer.velocity_change, None)


def test_the_worksheet_keeps_the_mystery_and_the_key_tells_it():
    assert f"m = {CODE.values(1)['mass']} kg".encode() in key_page(TEACHER, 1)
    sheets = worksheet_page(CODE, 15)
    assert sheets.count(b'class="sheet"') == sheets.count(b"Mass mystery") == 15


def test_a_noisy_key_gives_what_the_group_reads_and_the_exact_value():
    teacher = TEACHER.changed(noise=True)
    key, _ = answer_key(teacher, 3)
    cells, own = dict(zip(key.headers, key.rows[0], strict=True)), CODE.values(3)
    read, exact = float(cells["a (m/s²)"]), float(cells["a without noise"])
    assert read == approx(float(cells["Δv (m/s)"]) / own["seconds"], abs=1e-3) and read != exact
    assert exact == approx(own["forces"][0] / own["mass"], abs=1e-3)
    assert all(words in key_page(teacher, 3).decode() for words in (*cells, *cells.values(), *key.notes))
