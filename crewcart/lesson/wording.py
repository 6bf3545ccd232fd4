"""Wordings that the classroom's screens, pages and commands share."""

import re
from collections.abc import Iterable

from crewcart.core.translation import in_a_row, localized, tr, tr_in, tr_later

UNNAMED = tr_later("Matched force")  # the group of a round that was given none


def group_label(name: str) -> str:
    """Files name a group in English, so that they merge. Only a name that Crewcart gave is translated.

    >>> group_label("Group 3"), group_label("3 Mass")
    ('Group 3', '3 Mass')
    """
    if numbered := re.fullmatch(r"Group ([0-9]+)", name):
        return tr_later("Group {number}", number=numbered[1])
    return UNNAMED if name == UNNAMED else name


def name_and_value(name: str, value: object) -> str:
    return tr("{name}: {value}", name=name, value=value)


def before_a_number(name: str) -> str:
    """A translated name may end in a digit, which must not run into its value.

    >>> before_a_number("Masse du chariot 1"), before_a_number("Cart 1 mass")
    ('Masse du chariot 1 =', 'Cart 1 mass')
    """
    shown = localized(name)
    return f"{shown} =" if shown[-1:].isdecimal() else shown


def out_of(score: int, most: int) -> str:
    # Translators: a score, as in 7 of 10.
    return tr("{score} of {most}", score=score, most=most)


def between_semicolons(items: Iterable[str]) -> str:
    """For items with numbers in them, where a comma may be a decimal mark."""
    # Translators: what stands between items that hold numbers, with any space after it.
    return tr_in("list", "; ").join(map(localized, items))


def none_from(groups: Iterable[int]) -> str:
    return tr("Nothing was handed in by these groups: {numbers}.", numbers=in_a_row(map(str, groups)))
