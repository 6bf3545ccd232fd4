"""What the bots tell the author of a level that they cannot win."""

import pytest

from crewcart.core.errors import InputError
from tests.sims.cart.playing import custom

GATE = {"gates": [{"x": 12, "switch": "door"}]}
UPSTAIRS = {"switches": [{"name": "door", "x": 14, "y": 3.4}], **GATE}
GAP = {
    "galleries": [{"start": 6, "end": 9, "y": 3.4}, {"start": 13, "end": 15, "y": 3.4}],
    "ladders": [{"x": 7, "top": 3.4}],
}
STUCK = {
    "no ladder": (UPSTAIRS, "No bot reached switch 'door' at x = 14, y = 3.4. The nearest came to x = 14"),
    "a gap": ({**UPSTAIRS, **GAP}, "they do not jump gaps"),
    "a far switch": ({"switches": [{"name": "door", "x": 33}], **GATE}, "more than 20 m from where the cart needs it"),
    "a brief switch": (
        {"switches": [{"name": "door", "x": 26, "kind": "plate", "stays": 0.1}], **GATE},
        "It stays on for 0.1 s",
    ),
    "a tunnel": ({"tunnels": [{"start": 12, "end": 19}]}, "tunnel's wall at 12 m, and found no ladder"),
    "gravel": (
        {"rough": [{"start": 10, "end": 25, "mu_s": 0.5, "mu_k": 0.5}]},
        "more than 24.5 N to overcome. The crew has 10 N",
    ),
    "a hill": ({"ramps": [{"start": 8, "end": 28, "slope": 15}]}, "more than 12.7 N to overcome"),
    "a dock on a slope": ({"ramps": [{"start": 28, "end": 32, "slope": 4}]}, "pulls it away with 3.4 N"),
    "a steep graph": ({"graph": {"points": [[0, 0], [1, 9], [9, 9]]}}, "asked for 9 m/s"),
    "a shut gate": ({"gates": [{"x": 12, "cycle": 600, "open_for": 1, "opens_at": 500}]}, "pass the gate at 12 m"),
    "a long way": ({"bumpers": [1, 500], "docks": [{"x": 490}]}, "time ran out on the way to the dock at 490 m"),
}


@pytest.mark.parametrize(("layout", "why"), STUCK.values(), ids=STUCK)
def test_bots_that_cannot_win_say_where_they_got_stuck_and_why(layout, why):
    with pytest.raises(
        InputError, match=r"cannot win it\. At [\d.]+ s the cart was at [\d.]+ m.*layout\.worked"
    ) as told:
        custom(**layout).build().worked_plan()
    assert why in str(told.value)
