"""The tug of war. Effort is a rule of the game: it limits the forces, and never acts on the cart itself.

On the rough track a steady light pull holds off a full one, at half the cost. So bracing beats heaving, resting beats
bracing, and heaving beats resting.
"""

from crewcart.core.world import TICK
from crewcart.sims.cart.goals import DELIVERED, DRAW, OUTPULLED
from crewcart.sims.cart.machines import Emit
from crewcart.sims.cart.parts import Tug
from crewcart.sims.cart.state import Player, State

LEFT_TEAM, RIGHT_TEAM = 1, 2
COUNTDOWN = 3.0  # s
WINCH = 0  # its seat
SECOND_WIND = 0.6  # the part of the budget that the winded must regain before they can pull again
_LEVEL = 0.05  # m: a smaller lead at the whistle is a draw
_WINCH_WAIT = 1.0  # s


def team(seat: int) -> int:
    return LEFT_TEAM if seat % 2 else RIGHT_TEAM


def heading(seat: int) -> int:
    return -1 if team(seat) == LEFT_TEAM else 1


def spend(tug: Tug, state: State, time: float, strongest: float, emit: Emit) -> None:
    """Charge for the tick just pulled, and let the winch choose: it heaves whenever it is fully rested."""
    for player in state.pullers:
        _charge(player, tug, emit)
    if (winch := state.winch) and winch.effort >= tug.budget and time >= _WINCH_WAIT:
        winch.force = winch.strength = strongest


def _charge(player: Player, tug: Tug, emit: Emit) -> None:
    if not player.force:
        player.effort = min(tug.budget, player.effort + tug.recovery * TICK)
        player.winded = player.winded and player.effort < SECOND_WIND * tug.budget
        return
    player.effort -= abs(player.force) * TICK
    if player.effort <= 1e-9:
        player.effort, player.force, player.winded = 0.0, 0.0, True
        emit("winded", player=player.seat)


def standing(tug: Tug, state: State) -> tuple[int, float]:
    """The team that would win at the whistle (0 for a draw), and the cart's distance from the middle."""
    lead = state.carts[0].x - (tug.left + tug.right) / 2
    return 0 if abs(lead) < _LEVEL else RIGHT_TEAM if lead > 0 else LEFT_TEAM, abs(lead)


def verdict(tug: Tug, state: State, time: float) -> str:
    """The outcome once a line is crossed or time is up, else nothing. Sets `state.winner`."""
    x = state.carts[0].x
    if tug.left < x < tug.right and time < tug.seconds:
        return ""
    state.winner, _ = standing(tug, state)
    if not state.winner:
        return DRAW
    return DELIVERED if any(team(player.seat) == state.winner for player in state.players) else OUTPULLED
