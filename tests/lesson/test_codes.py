from dataclasses import replace
from itertools import product

import pytest
from pytest import approx

from crewcart.core.errors import InputError
from crewcart.lesson.codes import MAX_GROUPS, ClassCode
from crewcart.lesson.investigation import Investigation, lab_setup
from crewcart.lesson.sheets import answer_key, key_page, worksheet_page

CODE = ClassCode(1234, hide_answers=True, mystery_mass=True)


def test_a_printed_code_keeps_its_meaning():
    code = ClassCode.parse(" zwv-fr ")
    assert code.switches == ["mystery mass", "sensor noise"]
    assert code.values(2).forces == (4.4, 12.8, 15.4, 22.7, 29.7)
    assert answer_key(code, 2)[0].rows[0] == ["4.4", "3.4", "4.475", "7.866", "1.294", "1.294"]


def test_every_combination_of_switches_survives_the_code():
    for seed, *switches in product((0, 77, 22101), *[(False, True)] * 3):
        assert ClassCode.parse(str(code := ClassCode(seed, *switches))) == code


def test_any_one_wrong_character_or_swap_is_caught():
    text = str(CODE)
    wrong = {text[:i] + letter + text[i + 1 :] for i in range(5) for letter in "0123456789ABCDEFGHJKLMNPQRSTVWXYZ"}
    wrong |= {text[:i] + text[i + 1] + text[i] + text[i + 2 :] for i in range(4)}
    for typed in (wrong - {text}) | {"", text + "2"}:
        with pytest.raises(InputError, match="class code"):
            ClassCode.parse(typed)


def test_each_group_has_its_own_awkward_values_whatever_the_switches():
    groups = [CODE.values(number) for number in range(1, MAX_GROUPS + 1)]
    assert len({own.mass for own in groups}) == len({own.forces for own in groups}) == MAX_GROUPS
    assert all(value % 0.5 for own in groups for value in (own.mass, own.force, *own.forces, *own.masses))
    assert replace(CODE, mystery_mass=False, noise=True).values(3) == groups[2]


@pytest.mark.parametrize("change", [{"hide_answers": "off"}, {"mass": 8}, {"noise": 0.1}, {"box": 1}])
def test_pupils_cannot_undo_a_switch(change):
    with pytest.raises(InputError):
        lab_setup(CODE, 3, "force").changed(change)


def test_the_key_matches_the_trials_that_the_group_runs():
    for key in answer_key(CODE, 5):
        investigation = Investigation.planned(key.variable, CODE, 5)
        investigation.run_all()
        for answer, row in zip(key.answers, investigation.rows(), strict=True):
            assert answer.acceleration == approx(answer.force / answer.mass)
            assert (row.velocity_change, row.acceleration) == (answer.velocity_change, None)


def test_the_worksheet_keeps_the_mystery_and_the_key_tells_it():
    mass = f"m = {answer_key(CODE, 1)[0].answers[0].mass} kg".encode()
    assert mass in key_page(CODE, 1)
    sheets = worksheet_page(CODE, 15)
    assert sheets.count(b'class="sheet"') == sheets.count(b"Mass mystery") == 15


def test_a_noisy_key_gives_what_the_group_reads_and_the_exact_value():
    code = ClassCode.parse("ZWVFR")
    key, _ = answer_key(code, 3)
    cells = dict(zip(key.headers, key.rows[0], strict=True))
    assert (cells["a read (m/s²)"], cells["a without noise (m/s²)"]) == ("0.293", "0.329")
    assert "as read: slope 0.0700 ± 0.0015" in key.slopes[0] and "Without noise: slope 0.0699" in key.slopes[1]
    assert all(words in key_page(code, 3).decode() for words in (*cells, *cells.values(), *key.slopes))
    hidden, _ = answer_key(replace(code, hide_answers=True), 3)
    assert hidden.rows[0][2:] == ["0.456", "0.363", "0.304", "0.329"]  # 0.456 m/s in 1.5 s
    exact, _ = answer_key(replace(code, noise=False), 3)
    assert (exact.headers[4:], exact.rows[0][4:], len(exact.slopes)) == (("a (m/s²)",), ["0.329"], 1)
