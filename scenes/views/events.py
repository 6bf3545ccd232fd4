"""What a run's events and outcomes are called on screen."""

from crewcart.core.translation import localized, tr_later_in
from scenes.state.clock import OUTCOME_NAMES

NAMES = {
    **OUTCOME_NAMES,
    # Translators: a bell was rung.
    "bell": tr_later_in("event", "Bell"),
    "blocked": tr_later_in("event", "Lost the handle"),
    "boarded": tr_later_in("event", "Boarded"),
    "boost": tr_later_in("event", "Boost"),
    # Translators: a player held cargo steady.
    "brace": tr_later_in("event", "Brace"),
    "bump": tr_later_in("event", "Bump"),
    "catch": tr_later_in("event", "Catch"),
    "checkpoint": tr_later_in("event", "Checkpoint"),
    # Translators: chutes dropped cargo.
    "chutes": tr_later_in("event", "Chutes"),
    # Translators: a traffic cone was hit.
    "cone": tr_later_in("event", "Cone"),
    "contact": tr_later_in("event", "Contact"),
    "crash": tr_later_in("event", "Crash"),
    "crate_dropped": tr_later_in("event", "Crate dropped"),
    "crate_loaded": tr_later_in("event", "Crate loaded"),
    "crate_missed": tr_later_in("event", "Crate missed"),
    # Translators: a cart reached its dock.
    "dock": tr_later_in("event", "Dock"),
    "drift": tr_later_in("event", "Drift"),
    "drop": tr_later_in("event", "Drop"),
    "finish": tr_later_in("event", "Finish"),
    "gate": tr_later_in("event", "Gate"),
    # Translators: the tires gripped again.
    "grip": tr_later_in("event", "Grip"),
    "handle": tr_later_in("event", "Took a handle"),
    "hoisted": tr_later_in("event", "Hoisted"),
    "impact": tr_later_in("event", "Impact"),
    "impulse": tr_later_in("event", "Impulse"),
    "lap": tr_later_in("event", "Lap"),
    "left_cart": tr_later_in("event", "Got off"),
    "let_go": tr_later_in("event", "Let go"),
    "lift": tr_later_in("event", "Lift"),
    "no_room": tr_later_in("event", "No room"),
    "notch": tr_later_in("event", "Push or brake changed"),
    "opened": tr_later_in("event", "Way opened"),
    "passed": tr_later_in("event", "Obstacle passed"),
    "penalty": tr_later_in("event", "Penalty"),
    "pick_up": tr_later_in("event", "Pick up"),
    "post": tr_later_in("event", "At a post"),
    "release": tr_later_in("event", "Carts parted"),
    "reset": tr_later_in("event", "Reset"),
    "returned": tr_later_in("event", "Brought back"),
    "rollover": tr_later_in("event", "Rollover"),
    "set_down": tr_later_in("event", "Set down"),
    "shut": tr_later_in("event", "Way shut"),
    "slip": tr_later_in("event", "Slip"),
    "slipped": tr_later_in("event", "Slipped"),
    "slipping": tr_later_in("event", "Slipping"),
    "smash": tr_later_in("event", "Smash"),
    "spill": tr_later_in("event", "Spill"),
    # Translators: the spring was released.
    "spring": tr_later_in("event", "Spring"),
    "spring_spent": tr_later_in("event", "Spring spent"),
    # Translators: cargo was stacked.
    "stack": tr_later_in("event", "Stack"),
    # Translators: the engine stalled.
    "stall": tr_later_in("event", "Stall"),
    "stop": tr_later_in("event", "Stop"),
    "straying": tr_later_in("event", "Too far"),
    "strut_limit": tr_later_in("event", "Strut limit"),
    # Translators: a lever or plate was worked.
    "switch": tr_later_in("event", "Switch"),
    "throw": tr_later_in("event", "Throw"),
    "thud": tr_later_in("event", "Hard landing"),
    "tilt_limit": tr_later_in("event", "Tilt limit"),
    "tumble": tr_later_in("event", "Tumble"),
    "turn": tr_later_in("event", "Turned around"),
    "unhooked": tr_later_in("event", "Unhooked"),
    # Translators: out of breath.
    "winded": tr_later_in("event", "Winded"),
    "yardman": tr_later_in("event", "Yardman helped"),
}


def event_name(kind: str) -> str:
    """A simulation that is added later gets its own word."""
    return localized(NAMES.get(kind) or kind.replace("_", " ").capitalize())
