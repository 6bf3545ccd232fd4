"""Each claim plays one case, and gives its figures or raises AssertionError."""

from crewcart import catalog
from crewcart.core.rehearsal import rehearse, rehearse_without
from crewcart.sims.freight.shift import ROUTES
from tests.fairness.freight_player import attempt
from tests.freight import people
from tests.freight.by_ear import ByEar

NAMES = [name for name, level in catalog.levels().items() if level.section == "freight"]


def setup_of(name, crew, **settings):
    return catalog.setup(name, {"crew": crew, **settings})


def played_by_bots(setup):
    return rehearse(setup, setup.build().worked_pilot())


def figures(sim):
    return {"time": sim.time, **sim.metrics()}


def worked(name, crew):
    """Three stars in one to three minutes, with nobody out of a job for more than 5 s."""
    sim = played_by_bots(setup_of(name, crew)).sim
    found = figures(sim)
    assert sim.outcome == "delivered" and found["stars"] == 3, found
    assert 60 <= sim.time <= 180 and found["longest_idle"] <= 5, found
    return found


def idle(name, crew, seat):
    """The others still deliver, but never for three stars."""
    sim = rehearse_without(setup_of(name, crew), seat).sim
    assert sim.outcome == "delivered" and 1 <= sim.metrics()["stars"] < 3, figures(sim)
    return figures(sim)


def ram(name, crew, force=600.0):
    """Under half is still aboard, even with every barrier held open so that the cart reaches the bumper."""

    def pilot(sim):
        for machine, now in zip(sim.course.machines, sim.state.machines, strict=True):
            now.done |= machine.is_barrier
        return () if sim.state.crashes else people.ram(sim, force)

    sim = rehearse(setup_of(name, crew), pilot, seconds=60).sim
    assert sim.state.crashes or sim.course.beams or sim.course.strips, figures(sim)
    assert sim.score.share < 0.5, sim.score
    return {"aboard": sim.score.share, "crashes": sim.state.crashes}


def shift(seed, crew):
    """All five routes are delivered, in 8 to 12 minutes."""
    ends = [played_by_bots(setup_of("shift", crew, seed=seed, route=n + 1)).sim for n in range(ROUTES)]
    assert all(sim.outcome == "delivered" for sim in ends), [figures(sim) for sim in ends]
    minutes, stars = sum(sim.time for sim in ends) / 60, sum(sim.metrics()["stars"] for sim in ends)
    found = {"minutes": minutes, "stars": stars, "longest_idle": max(sim.metrics()["longest_idle"] for sim in ends)}
    assert 8 <= minutes <= 12 and found["longest_idle"] <= 5, found
    return found


def human(name, crew, seed, rollover=None):
    """A star for the crew whose keys come late."""
    sim = attempt(setup_of(name, crew), seed, rollover)
    assert sim.metrics()["stars"] >= 1, figures(sim)
    return figures(sim)


def by_ear(name):
    """A star for one player who knows only what a screen reader says."""
    sim = rehearse(setup_of(name, 1), ByEar()).sim
    assert sim.metrics()["stars"] >= 1, figures(sim)
    return figures(sim)


def company(name, crew, person):
    """Bots deliver beside someone who is no help, or after a crew that has made a mess."""
    pilot = {
        "clumsy": lambda: people.beside(people.Clumsy(name), crew),
        "contrary": lambda: people.beside(people.Contrary(), crew),
        "mess": lambda: people.after(people.ram, 12, crew),
    }[person]()
    sim = rehearse(setup_of(name, crew), pilot).sim
    assert sim.outcome == "delivered", figures(sim)
    return figures(sim)
