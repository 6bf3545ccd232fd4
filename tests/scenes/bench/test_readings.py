import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crewcart.core.channels import Channel
from crewcart.core.forces import Force, FreeBody
from scenes.bench.readings import SampleDigits, second_law


def law(mass, *pushes):
    return str(second_law(FreeBody("Cart", mass, tuple(Force("F", "applied", push) for push in pushes)), mass))


@pytest.mark.parametrize(
    ("mass", "pushes", "expected"),
    [
        (20, [5], "+5 N = 20 kg × +0.25 m/s²"),
        (10, [5, -5], "0 N = 10 kg × 0.00 m/s²"),
        (40, [-1], "−1 N = 40 kg × −0.025 m/s²"),
        (15, [10], "+10 N ≈ 15 kg × +0.67 m/s²"),
        (8, [12.4], "+12.4 N = 8 kg × +1.55 m/s²"),
        (5000, [1], "+1 N = 5000 kg × +0.0002 m/s²"),
        (5000, [0.1], "+0.1 N = 5000 kg × +0.00002 m/s²"),
        (10, [1, -0.999999], "0 N ≈ 10 kg × 0.00 m/s²"),
    ],
)
def test_the_law_is_written_as_a_teacher_would(mass, pushes, expected):
    assert law(mass, *pushes) == expected


@given(st.floats(0.1, 5000), st.lists(st.floats(-1e5, 1e5), max_size=4))
def test_an_equals_sign_is_true_of_the_digits_shown(mass, pushes):
    text = law(mass, *pushes).replace("−", "-")
    force, kilograms, acceleration = map(Decimal, re.findall(r"-?[\d.]+", text))
    assert "≈" in text or kilograms * acceleration == force


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ((10, 5, 5), ["+10.00", "+5.00", "+5.00"]),
        ((0.001, 5, -4.999), ["+0.001", "+5.000", "−4.999"]),
        ((10 / 3, 5 / 3, 5 / 3), ["≈+3.33", "+1.67", "+1.67"]),
        ((None, None, None), ["", "", ""]),
    ],
)
def test_a_sample_s_forces_add_up(values, expected):
    channels = [Channel(key, key, "N", mean=True) for key in ("net_force", "force_1", "force_2")]
    assert list(SampleDigits(channels, values)) == expected


@pytest.mark.parametrize(("net", "expected"), [(7, ["+7", "+0.0039"]), (0.004, ["0", "0.00"])])
def test_a_sample_s_acceleration_reads_as_zero_only_if_its_net_force_does(net, expected):
    channels = [Channel("net_force", "Net force", "N", 0), Channel("a", "Acceleration", "m/s^2", rate_of="v")]
    assert list(SampleDigits(channels, (net, net / 1800))) == expected
