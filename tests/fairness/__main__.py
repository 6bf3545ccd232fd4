"""Prints how often the late player wins each level: python -m tests.fairness [LEVEL ...]"""

import argparse
from collections import Counter
from statistics import median

from crewcart import catalog
from tests.fairness import freight_player
from tests.fairness.player import attempt


def played(setup, seed, foresight):
    """A Freight route is won with a star, and its player always allows for its delay."""
    if setup.level.simulation != "freight":
        return attempt(setup, seed, foresight)
    sim = freight_player.attempt(setup, seed)
    if sim.finished and not sim.metrics()["stars"]:
        sim.outcome = "no star"
    return sim


def main():
    names = ["delivery", *(name for name, level in catalog.levels().items() if level.campaign)]
    parser = argparse.ArgumentParser(prog="python -m tests.fairness", description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", default=names, help="a name or a level file")
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--crew", type=int, nargs="+", default=[1, 2, 3, 4])
    parser.add_argument("--foresight", type=float, default=0.0, help="seconds of its delay that it allows for")
    arguments = parser.parse_args()
    for name in arguments.levels:
        for crew in arguments.crew:
            setup = catalog.setup(name, {"crew": crew})
            ends = [played(setup, seed, arguments.foresight) for seed in range(arguments.seeds)]
            times = [sim.time for sim in ends if sim.outcome == "delivered"]
            losses = Counter(sim.outcome for sim in ends if sim.outcome != "delivered")
            typical = f"median {median(times):4.1f} s" if times else ""
            lost = ", ".join(f"{count} {outcome}" for outcome, count in losses.most_common())
            print(f"{name:16} crew {crew}  {len(times) / len(ends):4.0%}  {typical}  {lost}", flush=True)


if __name__ == "__main__":
    main()
