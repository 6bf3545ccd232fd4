"""The one true sentence about a mishap. Each kind of cargo has its own, since articles and pronouns go by the noun."""

from collections.abc import Mapping

from crewcart.core.numbers import trimmed
from crewcart.core.translation import tr, tr_later
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.state import Cause, Mishap

# Whatever the laws of each kind allow.
SENTENCES: Mapping[tuple[Cause, str], str] = {
    # Translators: the punchline under a slow-motion replay: dry and short. {had} is in newtons too.
    ("slid", "crate"): tr_later("The crate needed {needed} N of friction. It had {had}."),
    ("slid", "cake"): tr_later("The cake needed {needed} N of friction. It had {had}."),
    ("slid", "wardrobe"): tr_later("The wardrobe needed {needed} N of friction. It had {had}."),
    ("slid", "china"): tr_later("The china needed {needed} N of friction. It had {had}."),
    ("slid", "goat"): tr_later("The goat needed {needed} N of friction. It had {had}."),
    ("slid", "safe"): tr_later("The safe needed {needed} N of friction. It had {had}."),
    ("rolled", "barrel"): tr_later("The barrel needed {needed} N of friction to keep up. It rolled, and got {had}."),
    ("tipped", "wardrobe"): tr_later("The wardrobe tips above {needed} m/s². The cart gave it {had}."),
    ("crashed", "crate"): tr_later("The cart crashed at {had} m/s. The crate kept going."),
    ("crashed", "cake"): tr_later("The cart crashed at {had} m/s. The cake kept going."),
    ("crashed", "wardrobe"): tr_later("The cart crashed at {had} m/s. The wardrobe kept going."),
    ("crashed", "barrel"): tr_later("The cart crashed at {had} m/s. The barrel kept going."),
    ("crashed", "china"): tr_later("The cart crashed at {had} m/s. The china kept going."),
    ("crashed", "goat"): tr_later("The cart crashed at {had} m/s. The goat kept going."),
    ("crashed", "safe"): tr_later("The cart crashed at {had} m/s. The safe kept going."),
    # Translators: it is the obstacle that hit back.
    ("struck", "crate"): tr_later("The crate hit something that would not budge. It hit back with {had} N."),
    ("struck", "cake"): tr_later("The cake hit something that would not budge. It hit back with {had} N."),
    ("struck", "wardrobe"): tr_later("The wardrobe hit something that would not budge. It hit back with {had} N."),
    ("struck", "barrel"): tr_later("The barrel hit something that would not budge. It hit back with {had} N."),
    ("struck", "china"): tr_later("The china hit something that would not budge. It hit back with {had} N."),
    ("struck", "goat"): tr_later("The goat hit something that would not budge. It hit back with {had} N."),
    ("struck", "safe"): tr_later("The safe hit something that would not budge. It hit back with {had} N."),
    ("swung", "lantern"): tr_later("The lantern swung out to {needed}°, and left its hook at {had} m/s."),
    ("smashed", "cake"): tr_later("The cake can take a knock of {needed} m/s. It got {had}."),
    ("smashed", "china"): tr_later("The china can take a knock of {needed} m/s. It got {had}."),
    ("dropped", "crate"): tr_later("The crate came down at {had} m/s, and nobody caught it."),
    ("dropped", "cake"): tr_later("The cake came down at {had} m/s, and nobody caught it."),
    ("dropped", "wardrobe"): tr_later("The wardrobe came down at {had} m/s, and nobody caught it."),
    ("dropped", "barrel"): tr_later("The barrel came down at {had} m/s, and nobody caught it."),
    ("dropped", "lantern"): tr_later("The lantern came down at {had} m/s, and nobody caught it."),
    ("dropped", "china"): tr_later("The china came down at {had} m/s, and nobody caught it."),
    ("dropped", "goat"): tr_later("The goat came down at {had} m/s, and nobody caught it."),
    ("dropped", "safe"): tr_later("The safe came down at {had} m/s, and nobody caught it."),
}


def sentence(mishap: Mishap, course: Course) -> str:
    """With as few decimals as tell its two numbers apart."""
    fewest = 0 if mishap.cause in ("slid", "rolled", "struck") else 1
    decimals = next((n for n in range(fewest, 4) if trimmed(mishap.needed, n) != trimmed(mishap.had, n)), 4)
    needed, had = trimmed(mishap.needed, decimals), trimmed(mishap.had, decimals)
    if mishap.cause == "flew":
        seat = mishap.body - len(course.pieces)
        return tr("The cart crashed at {had} m/s. Player {seat} kept going.", had=had, seat=seat)
    return tr(SENTENCES[mishap.cause, course.cargo[mishap.body - 1].name], needed=needed, had=had)
