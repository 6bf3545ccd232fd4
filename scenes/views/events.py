"""What a run's events and outcomes are called on screen."""

from crewcart.core.translation import localized, tr_later_in

NAMES = {
    "arrived": tr_later_in("outcome", "Arrived"),
    # Translators: a bell was rung.
    "bell": tr_later_in("event", "Bell"),
    # Translators: a player lost the handle.
    "blocked": tr_later_in("event", "Blocked"),
    "boarded": tr_later_in("event", "Boarded"),
    "boost": tr_later_in("event", "Boost"),
    # Translators: a player held cargo steady.
    "brace": tr_later_in("event", "Brace"),
    "bump": tr_later_in("event", "Bump"),
    "catch": tr_later_in("event", "Catch"),
    "checkpoint": tr_later_in("event", "Checkpoint"),
    # Translators: chutes dropped cargo.
    "chutes": tr_later_in("event", "Chutes"),
    "complete": tr_later_in("outcome", "Complete"),
    # Translators: a traffic cone was hit.
    "cone": tr_later_in("event", "Cone"),
    "contact": tr_later_in("event", "Contact"),
    "crash": tr_later_in("event", "Crash"),
    "crate_dropped": tr_later_in("event", "Crate dropped"),
    "crate_loaded": tr_later_in("event", "Crate loaded"),
    "crate_missed": tr_later_in("event", "Crate missed"),
    "delivered": tr_later_in("outcome", "Delivered"),
    # Translators: a cart reached its dock.
    "dock": tr_later_in("event", "Dock"),
    # Translators: nobody won.
    "draw": tr_later_in("outcome", "Draw"),
    "drift": tr_later_in("event", "Drift"),
    "drop": tr_later_in("event", "Drop"),
    "end_of_track": tr_later_in("outcome", "End of track"),
    "finish": tr_later_in("event", "Finish"),
    "finished": tr_later_in("outcome", "Finished"),
    "gate": tr_later_in("event", "Gate"),
    # Translators: a player took hold, or tires gripped again.
    "grip": tr_later_in("event", "Grip"),
    "hoisted": tr_later_in("event", "Hoisted"),
    "impact": tr_later_in("event", "Impact"),
    "impulse": tr_later_in("event", "Impulse"),
    "lap": tr_later_in("event", "Lap"),
    # Translators: a player got off the cart.
    "left_cart": tr_later_in("event", "Left cart"),
    "lift": tr_later_in("event", "Lift"),
    # Translators: the challenge was lost.
    "lost": tr_later_in("outcome", "Lost"),
    "missed_gate": tr_later_in("outcome", "Missed gate"),
    "no_room": tr_later_in("event", "No room"),
    # Translators: the throttle or brake moved a notch.
    "notch": tr_later_in("event", "Notch"),
    # Translators: the velocity left the target graph.
    "off_graph": tr_later_in("outcome", "Off graph"),
    "opened": tr_later_in("event", "Opened"),
    "outpulled": tr_later_in("outcome", "Outpulled"),
    "overshot": tr_later_in("outcome", "Overshot"),
    "passed": tr_later_in("event", "Passed"),
    "penalty": tr_later_in("event", "Penalty"),
    "pick_up": tr_later_in("event", "Pick up"),
    # Translators: a player took up a post.
    "post": tr_later_in("event", "Post"),
    # Translators: the crew was too far apart.
    "regroup": tr_later_in("outcome", "Regroup"),
    "release": tr_later_in("event", "Release"),
    "reset": tr_later_in("event", "Reset"),
    "returned": tr_later_in("event", "Returned"),
    "rollover": tr_later_in("event", "Rollover"),
    "set_down": tr_later_in("event", "Set down"),
    "shut": tr_later_in("event", "Shut"),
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
    "straying": tr_later_in("event", "Straying"),
    "strut_limit": tr_later_in("event", "Strut limit"),
    "stuck": tr_later_in("outcome", "Stuck"),
    "summit": tr_later_in("outcome", "Summit"),
    # Translators: a lever or plate was worked.
    "switch": tr_later_in("event", "Switch"),
    "throw": tr_later_in("event", "Throw"),
    "thud": tr_later_in("event", "Thud"),
    "tilt_limit": tr_later_in("event", "Tilt limit"),
    "tipped": tr_later_in("outcome", "Tipped"),
    "tumble": tr_later_in("event", "Tumble"),
    # Translators: the cart turned around.
    "turn": tr_later_in("event", "Turn"),
    "unhooked": tr_later_in("event", "Unhooked"),
    # Translators: out of breath.
    "winded": tr_later_in("event", "Winded"),
    "won": tr_later_in("outcome", "Won"),
    # Translators: a yard worker stepped in.
    "yardman": tr_later_in("event", "Yardman"),
}


def event_name(kind: str) -> str:
    """A simulation that is added later gets its own word."""
    return localized(NAMES.get(kind) or kind.replace("_", " ").capitalize())
