from decimal import ROUND_HALF_UP, Decimal

from hypothesis import given
from hypothesis import strategies as st

from crewcart.core.numbers import MINUS, fixed, sum_decimals


def read(text):
    return Decimal(text.replace(MINUS, "-"))


@given(st.integers(-(10**6), 10**6))
def test_halves_round_away_from_zero(hundredths):
    half = Decimal(hundredths) / 100 + Decimal("0.005")
    assert read(fixed(float(half))) == half.quantize(Decimal("0.01"), ROUND_HALF_UP)


@given(st.floats(-0.00499, 0.00499))
def test_zero_has_no_sign(value):
    assert fixed(value, signed=True) == "0.00"


@given(st.lists(st.integers(-(10**5), 10**5), min_size=1, max_size=5))
def test_no_force_reads_as_zero_and_a_sum_is_exact_only_if_it_adds_up(thousandths):
    parts = [count / 1000 for count in thousandths]
    decimals, exact = sum_decimals(parts)
    *shown, total = (read(fixed(value, decimals)) for value in (*parts, sum(thousandths) / 1000))
    assert [bool(value) for value in (*shown, total)] == [bool(count) for count in (*thousandths, sum(thousandths))]
    assert exact == (sum(shown) == total)
