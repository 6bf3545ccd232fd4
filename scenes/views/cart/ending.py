"""A finished mission's result card, with what only the window knows: who is a bot, and the earlier rounds."""

from dataclasses import replace

from crewcart.core.translation import tr
from crewcart.sims.cart import tug
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.report import report
from scenes.state.session import Session
from scenes.views.view import Medal, Result, Share

_ALSO_GRAPHED = ("target_v", "v_2")


def result_of(session: Session, sim: Mission) -> Result:
    told = report(session.run)
    medals, shares = [Medal(*medal) for medal in told.medals], [Share(*share) for share in told.shares]
    also = [channel.key for channel in sim.channels if channel.key in _ALSO_GRAPHED]
    result = Result(told.title, told.won, told.sentence, medals, shares, "v", told.decisive_tick, told.score, also)
    result = replace(result, sets_record=not told.crashed)
    if sim.layout.tug is None or session.pilot is not None:
        return result
    winners = session.round_winners
    winners[session.run] = sim.state.winner
    left, right = (list(winners.values()).count(team) for team in (tug.LEFT_TEAM, tug.RIGHT_TEAM))
    result = replace(result, standing=tr("Rounds: left {left}, right {right}", left=left, right=right))
    if told.won and not any(tug.team(seat) == sim.state.winner for seat in session.roster.people):
        several = sum(tug.team(seat) == sim.state.winner for seat in session.roster.bots) > 1
        return replace(result, title=tr("The bots win") if several else tr("The bot wins"), won=False)
    return result
