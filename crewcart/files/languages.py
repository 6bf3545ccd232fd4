"""Finds the languages: a compiled catalog for each, in the game's `locale` folder or in the user's."""

import gettext
import locale
import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from crewcart.core.errors import InputError, quoted
from crewcart.core.resources import ASSETS
from crewcart.core.translation import ENGLISH, any_of, tr, tr_later_in, use_language
from crewcart.files.places import languages_folder

LOCALE = ASSETS / "locale"
# The title screen names these without reading their catalogs.
_NAMES = {"en": "English", "es": "Español", "fr": "Français", "zh": "简体中文"}
# Translators: the name of your language, in that language.
_OWN_NAME = tr_later_in("language name", "English")


def catalogs() -> dict[str, Path]:
    """By language code. The user's own catalog of a language replaces the game's."""
    return {_code(path.stem): path for folder in (LOCALE, languages_folder()) for path in sorted(folder.glob("*.mo"))}


def language_codes() -> list[str]:
    return list(dict.fromkeys([ENGLISH.code, *catalogs()]))


def language_names() -> dict[str, str]:
    """Each in its own language, by code."""
    found = {ENGLISH.code: _NAMES[ENGLISH.code]}
    for code, path in catalogs().items():
        try:
            name = _NAMES.get(code) or _read(path).pgettext(_OWN_NAME.context, _OWN_NAME.source)
        except InputError:  # choosing it says what is wrong
            name = code
        found.setdefault(code, code if name == _OWN_NAME else name)
    return found


def switch_language(tag: str) -> None:
    """By a tag such as fr, es_MX.UTF-8 or zh-Hans-CN. Raises InputError."""
    found = catalogs()
    for code in (_code(tag), _code(tag).partition("-")[0]):
        if code in found or code == ENGLISH.code:
            return use_language(code, _read(found[code]) if code in found else ENGLISH.catalog)
    known = any_of(language_codes())
    raise InputError(tr("there is no language {given}: use {known}", given=quoted(tag), known=known))


def follow_languages(wanted: Iterable[str]) -> None:
    """Use the first that the game has and can read, or else English."""
    for tag in (*wanted, ENGLISH.code):
        with suppress(InputError):
            switch_language(tag)
            return


def system_languages() -> list[str]:
    """The user's, best first. Unix states them in the environment, and the other systems in their own settings."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if stated := os.environ.get(name):
            return stated.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []


def _code(tag: str) -> str:
    return tag.strip().partition(".")[0].partition("@")[0].replace("_", "-").lower()


def _read(path: Path) -> gettext.GNUTranslations:
    try:
        with path.open("rb") as file:
            return gettext.GNUTranslations(file)
    except (OSError, ValueError, LookupError, struct.error):
        raise InputError(tr("{path} is not a compiled catalog: save it again from a .po editor", path=path)) from None
