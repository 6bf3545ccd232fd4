"""One logged tick of a Freight route with four players and twelve items, against a bare step of the same bodies."""

from msgspec.structs import replace

from crewcart import catalog
from crewcart.core.run import play
from crewcart.core.world import TICK
from crewcart.sims.freight.solver import Solver
from tests.benchmarks.timing import medians, note

LIMIT = 15
_SECONDS = 20
_LAYOUT = {"load": [["crate", "crate"]] * 6, "stretches": [{"kind": "straight", "length": 40}]}


def measure():
    setup = catalog.setup_of(replace(catalog.levels()["first-load"], layout=_LAYOUT), {"crew": 4})
    plan = setup.build().worked_plan()
    run = play(setup, plan, _SECONDS)
    midway = run.sim_at(run.steps // 2)  # two players push, and two ride and brace
    midway.state.cart.vx = 0.0
    for body in midway.state.items:
        body.vx = 0.0
    for player in midway.state.players:
        player.carried = 0.0
    midway.state.pulls = []
    solver = Solver(midway.course, midway.state)
    solver.step()

    def bare_loop():
        for _ in range(run.steps):
            solver.space.step(TICK)

    whole, bare = medians(lambda: play(setup, plan, _SECONDS), bare_loop, rounds=7)
    bodies = len(midway.state.solved)
    note(
        f"a tick takes {whole / run.steps * 1e6:.0f} us, a bare step of {bodies} bodies {bare / run.steps * 1e6:.0f} us"
    )
    return whole / bare
