"""The settings that tell one setup from another, in words. Saved work holds them in English."""

from collections.abc import Mapping, Sequence

from crewcart.core.numbers import plain, pretty_unit, with_unit
from crewcart.core.settings import Setting, Value
from crewcart.core.simulation import Setup
from crewcart.core.translation import language, local_number, tr
from ui.input.choices import choice_word

Changes = Sequence[tuple[str, Value]]
_SHOWN = 4


def changed_settings(setup: Setup, usual: Setup | None = None) -> tuple[tuple[str, Value], ...]:
    """Those that differ from the `usual` setup, by default its level's."""
    settings = (usual or Setup.of(setup.kind, setup.level, {})).settings
    return tuple((key, value) for key, value in setup.settings.items() if value != settings.get(key))


def stored_text(setup: Setup, changes: Changes) -> str:
    def in_words(setting: Setting, value: Value) -> str:
        shown = value.replace("_", " ") if isinstance(value, str) else f"{plain(value)} {pretty_unit(setting.unit)}"
        return f"{setting.label} {shown}".strip()

    return ", ".join(_first([in_words(setup.settings.declaration(key), value) for key, value in changes]))


def shown_text(declared: Mapping[str, Setting], changes: Changes) -> str:
    """In the user's language. A setting that is not declared goes by its key."""

    def in_words(key: str, value: Value) -> str:
        setting = declared.get(key) or Setting(key, key, value, "")
        number = "" if isinstance(value, str) else with_unit(local_number(plain(value)), setting.unit)
        # Translators: a setting and its value, as in "Mass 5 kg" or "Cargo heavy".
        return tr("{setting} {value}", setting=setting.label, value=number or choice_word(setting, str(value)))

    between = "; " if language().decimal_mark == "," else ", "
    return between.join(_first([in_words(*change) for change in changes]))


def _first(parts: list[str]) -> list[str]:
    return parts[:_SHOWN] + ["…"] * (len(parts) > _SHOWN)
