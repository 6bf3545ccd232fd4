"""A setting's choices as people read them. Files and commands keep the English words."""

from crewcart.core.settings import Setting
from crewcart.core.translation import Phrase, tr, tr_later_in

_SWITCH = {"on": tr_later_in("switch", "on"), "off": tr_later_in("switch", "off")}


def choice_word(setting: Setting, value: str) -> str:
    """As it stands after the setting's name. Text that is no choice is the user's own."""
    declared = next((choice for choice in setting.choices if choice == value), None)
    if declared is None:
        return value
    return tr(declared if isinstance(declared, Phrase) else _SWITCH.get(value, value)).replace("_", " ")


def choice_label(setting: Setting, value: str) -> str:
    """As it stands alone. An English word with no vowel is an abbreviation, such as 4WD."""
    word = choice_word(setting, value)
    return word.upper() if word == value and not set(word) & set("aeiouy") else word[:1].upper() + word[1:]
