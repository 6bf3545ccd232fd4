"""Friction: a hidden μs and μk, from friction against normal force."""

from collections.abc import Sequence
from functools import partial
from math import cos, radians

from crewcart import catalog
from crewcart.core.run import Run
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import GRAVITY
from crewcart.lesson import quantities as q
from crewcart.lesson.dealing import Dealer
from crewcart.lesson.relations import Axes, Axis, slopes
from crewcart.lesson.results import BOOKKEEPING, CHOICE, Quantity, TrialRow
from crewcart.lesson.topic import Answer, Finding, Mistake, Opening, Option, Question, Task, Topic, Values
from crewcart.lesson.trials import lab_readings
from crewcart.sims.cart.lab_settings import MYSTERY, true_friction

NORMAL = Quantity("normal_force", tr_later("Normal force"), "N", "N", 2)
SLIP_FORCE = Quantity(
    "slip_force", tr_later("Pull at the slip"), "N", tr_later_in("symbol for the largest pull", "F max"), 2
)
SLIDING = Quantity("sliding_friction", tr_later("Sliding friction"), "N", "f", 2)
FORCE_RATE = Quantity("force_rate", tr_later("Force rate"), "N/s")
_HIDDEN = {"mu_s": MYSTERY, "mu_k": MYSTERY}


def _deal(dealer: Dealer) -> Values:
    mass, box = dealer.number("crate", 3, 9), dealer.box()
    mu_s, mu_k = true_friction(catalog.setup("lab", {**_HIDDEN, "box": box}).settings)
    return {
        "masses": dealer.spread("crates", 3, 13),
        "mass": mass,
        "force": round(1.08 * mass * GRAVITY, 1),  # enough to keep it sliding up the steepest slope
        "slopes": dealer.spread("slopes", 12, 67, places=0),
        "seconds": 3.0,
        "box": box,
        "mu_s": mu_s,
        "mu_k": mu_k,
    }


def _read(run: Run) -> dict[str, float | None]:
    read = lab_readings(run)
    kept = ("slope_force", "interval", "velocity_change")
    return {"slip_force": run.sim.metrics().get("slip_force"), **{key: read[key] for key in kept}}


def _coefficient(quantity: Quantity, friction: Quantity, ask: str) -> Finding:
    def right(trials: Sequence[TrialRow]) -> list[float]:
        found = slopes(NORMAL.key, friction.key, trials)
        return [*found[1:], *found[:1]]  # the line through zero first: with no normal force there is no friction

    return Finding(quantity, ask, right, {"mu-upside-down": partial(slopes, friction.key, NORMAL.key)}, mystery=True)


_NORMAL = Answer(
    NORMAL,
    q.with_either_g(lambda t, g: t["mass"] * g * cos(radians(t["slope"]))),
    {"normal-is-mg": q.with_either_g(lambda t, g: t["mass"] * g)},
)
_SLIDING = Answer(
    SLIDING,
    [lambda t: t["force"] + t["slope_force"] - t["mass"] * q.from_velocity(t)],
    {"friction-equals-pull": [lambda t: t["force"], lambda t: t["force"] + t["slope_force"]]},
    lambda t: t["mass"] * q.velocity_scatter(t),
)

TOPIC = Topic(
    name="friction",
    title=tr_later("Friction"),
    order=3,
    aim=tr_later("Static friction holds up to μs·N, and sliding friction is μk·N."),
    standards={
        "MS-PS2-2": tr_later("Plan an investigation of how a change in motion depends on the sum of the forces."),
        "HS-PS2-1": tr_later("Analyze data with Newton's second law, here to find a force that no sensor shows."),
    },
    opening=Opening(
        tr_later("On the gravel the crew must push just to keep going. What decides how hard gravel drags?"),
        "rough-patch",
        1,
        9,
    ),
    level="lab",
    deal=_deal,
    dealt=(
        Quantity("masses", tr_later("Masses"), "kg"),
        q.MASS,
        Quantity("force", tr_later_in("column heading", "with force"), "N"),
        Quantity("slopes", tr_later_in("column heading", "on slopes"), "deg"),
        Quantity("mu_s", "μs", ""),
        Quantity("mu_k", "μk", ""),
    ),
    conditions=(q.MASS, q.FORCE, FORCE_RATE, q.SLOPE, q.START_VELOCITY),
    columns=(
        *(*BOOKKEEPING, q.MASS, q.FORCE, FORCE_RATE, q.SLOPE, q.START_VELOCITY, SLIP_FORCE, q.SLOPE_FORCE),
        *(q.INTERVAL, q.VELOCITY_CHANGE, NORMAL, SLIDING, q.MU_S, q.MU_K, CHOICE),
    ),
    read=_read,
    tasks=(
        Task(
            q.MASS,
            tr_later("How hard must you pull to start a load sliding?"),
            tr_later("Pull at the slip"),
            tr_later("As the mass rises, the pull that starts it sliding…"),
            lambda own: own["masses"],
            lambda own: {**_HIDDEN, "force": 0, "force_rate": 30},
            (SLIP_FORCE, NORMAL),
            [Axes(Axis.of(NORMAL), Axis.of(SLIP_FORCE), meaning=tr_later_in("of a line", "The slope is μs."))],
            [_NORMAL],
            [
                _coefficient(
                    q.MU_S, SLIP_FORCE, tr_later("The surface is a mystery. Use the slope of your line to find μs.")
                )
            ],
            Question(
                tr_later("Early in a trial the pull was 5 N, and the cart did not move. How large was friction then?"),
                (
                    Option(tr_later("μs·N, as it always is at rest."), "friction-always-mu-n"),
                    Option(tr_later("5 N, the same as the pull.")),
                    Option(tr_later("μk·N, until the cart slips."), "friction-always-mu-n"),
                    Option(tr_later("Zero, since nothing was sliding."), "other"),
                ),
            ),
            tr_later(
                "The wheels are locked, and the pull rises until the cart slips at F max. N is the normal force, and "
                "g = 9.8 m/s²."
            ),
            watched=(("applied_force",), ("v",)),
        ),
        Task(
            q.SLOPE,
            tr_later("How does sliding friction depend on the slope?"),
            tr_later("Sliding friction"),
            tr_later("As the slope gets steeper, the sliding friction…"),
            lambda own: own["slopes"],
            lambda own: {**_HIDDEN, "mass": own["mass"], "force": own["force"], "v0": 1},
            (q.SLOPE_FORCE, q.INTERVAL, q.VELOCITY_CHANGE, NORMAL, SLIDING),
            [
                Axes(Axis.of(q.SLOPE), Axis.of(SLIDING), "N/deg"),
                Axes(Axis.of(NORMAL), Axis.of(SLIDING), meaning=tr_later_in("of a line", "The slope is μk.")),
            ],
            [_NORMAL, _SLIDING],
            [_coefficient(q.MU_K, SLIDING, tr_later("Choose the graph of f against N, and use its slope to find μk."))],
            advice=tr_later(
                "Wx is the weight's part along the track, and N the normal force. The size of friction, f, is what "
                "makes F + Wx − f equal to m·Δv/Δt. g = 9.8 m/s²."
            ),
            on_sheet=(q.VELOCITY_CHANGE, NORMAL, SLIDING),
        ),
    ),
    class_graph=Axes(
        Axis(
            "μ·N",
            tr_later("The group's μ × normal force"),
            "N",
            lambda t: t["mu_s" if t.varied == "mass" else "mu_k"] * t[NORMAL.key],
        ),
        Axis(
            "f",
            tr_later("Friction, at the slip or sliding"),
            "N",
            lambda t: t[SLIP_FORCE.key if t.varied == "mass" else SLIDING.key],
        ),
        # A μk from a noisy line is about as uncertain again.
        scatter=lambda t: 0.0 if t.varied == "mass" else 3 * t["mass"] * q.velocity_scatter(t),
    ),
    mistakes={
        "friction-always-mu-n": Mistake(
            tr_later("Friction was taken to be μ·N even before the cart slipped."),
            tr_later("If friction were larger than the pull, which way would the cart start to move?"),
            tr_later_in("short name of a mistake", "friction always μ·N"),
        ),
        "normal-is-mg": Mistake(
            tr_later("The normal force was taken to be m·g on a slope too."),
            tr_later("How hard would the cart press on an upright wall?"),
            tr_later_in("short name of a mistake", "N taken as m·g"),
        ),
        "friction-equals-pull": Mistake(
            tr_later("Sliding friction was taken to balance the other forces."),
            tr_later("Was the velocity steady? What does that say?"),
            tr_later_in("short name of a mistake", "friction taken as the pull"),
        ),
        "mu-upside-down": Mistake(
            tr_later("μ was taken as the normal force divided by friction."),
            tr_later("Should a slipperier floor have a larger μ?"),
            tr_later_in("short name of a mistake", "μ upside down"),
        ),
    },
    closing=tr_later("Write one rule for friction at rest, and one for sliding. Which of your results support them?"),
    discussion=(
        tr_later("Every group had another surface. Why is there one line?"),
        tr_later("Whose μs was lower than their μk? Why is it harder to start a load than to keep it going?"),
        tr_later("Where on this graph is a crate that you pull gently, and that stays put?"),
    ),
)
