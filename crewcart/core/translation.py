"""Text in the user's language. A message is a whole sentence, and its values fill named placeholders.

`tr` translates now. `tr_later` marks a constant, or a name that programs also read: it stays English until it is shown.
The language is English until `use_language` is called.
"""

import gettext
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple


class Language(NamedTuple):
    code: str = "en"
    catalog: gettext.NullTranslations = gettext.NullTranslations()
    decimal_mark: str = "."


ENGLISH = Language()
_language = ENGLISH
_NARROW_SPACE = "\u202f"


class Phrase(str):
    """English text that remembers how to say itself in another language."""

    context: str
    source: str
    values: Mapping[str, object]


def use_language(code: str, catalog: gettext.NullTranslations) -> None:
    global _language
    _language = Language(code, catalog)
    # Translators: a point or a comma, as in 1.5 or 1,5.
    _language = Language(code, catalog, "," if tr_in("decimal mark", ".") == "," else ".")


def language() -> Language:
    return _language


def tr(text: str, /, **values: object) -> str:
    """`text` is a literal, a `Phrase`, or text that is marked elsewhere, such as a level's title.

    >>> tr("{name} slid {distance} m in {time:.1f} s.", name=tr_later("The cake"), distance=0.25, time=2.0)
    'The cake slid 0.25 m in 2.0 s.'
    """
    if isinstance(text, Phrase):
        return tr_in(text.context, text.source, **{**text.values, **values})
    return tr_in("", text, **values)


def tr_in(context: str, text: str, /, **values: object) -> str:
    """For an English word with two meanings: `tr_in("direction", "Right")`."""
    if not text:  # gettext keeps the catalog's header under the empty message
        return ""
    catalog = _language.catalog
    return _filled(catalog.pgettext(context, text) if context else catalog.gettext(text), text, values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """
    >>> [tr_plural("Saved {count} file.", "Saved {count} files.", count) for count in (1, 2)]
    ['Saved 1 file.', 'Saved 2 files.']
    """
    english = one if count == 1 else many
    return _filled(_language.catalog.ngettext(one, many, count), english, {"count": count, **values})


def tr_later(text: str, /, **values: object) -> Phrase:
    """
    >>> tr_later("Player {seat} force", seat=2)
    'Player 2 force'
    """
    return tr_later_in("", text, **values)


def tr_later_in(context: str, text: str, /, **values: object) -> Phrase:
    phrase = Phrase(_Filler(None).fill(text, values) if values else text)
    phrase.context, phrase.source, phrase.values = context, text, values
    return phrase


def localized(text: str) -> str:
    """A `Phrase` in the user's language. Any other text may be the user's own, and stays as it is."""
    return tr(text) if isinstance(text, Phrase) else text


def all_of(items: Iterable[str]) -> str:
    """
    >>> all_of(["a"]), all_of("ab"), all_of("abc")
    ('a', 'a and b', 'a, b and c')
    """
    *most, last = list(map(localized, items)) or [""]
    return tr("{items} and {last}", items=in_a_row(most), last=last) if most else last


def any_of(items: Iterable[str]) -> str:
    *most, last = list(map(localized, items)) or [""]
    return tr("{items} or {last}", items=in_a_row(most), last=last) if most else last


def in_a_row(items: Iterable[str]) -> str:
    # Translators: what stands between the items of a list, with any space after it.
    return tr_in("list", ", ").join(map(localized, items))


def sentences(*parts: str | None) -> str:
    """Whole sentences as one paragraph. Those that are empty are left out."""
    # Translators: keep {first} and {second}. Leave out the space if your language puts none between sentences.
    between = tr("{first} {second}", first="", second="")
    return between.join(localized(part) for part in parts if part)


def local_number(digits: str) -> str:
    """A number written the English way, with the language's decimal mark and grouping."""
    return digits if _language.decimal_mark == "." else digits.replace(",", _NARROW_SPACE).replace(".", ",")


class _Filler(Formatter):
    """Fills placeholders. With no language, it fills them for programs: in English, with a decimal point."""

    def __init__(self, language: Language | None) -> None:
        self.language = language

    def fill(self, text: str, values: Mapping[str, object]) -> str:
        if (parts := _plain_parts(text)) is None:
            return self.vformat(text, (), values)
        return "".join(
            [words + self.format_field(values[name], spec) if name else words for words, name, spec in parts]
        )

    def get_field(self, field_name: str, args: Any, kwargs: Mapping[str, Any]) -> tuple[Any, str]:
        return kwargs[field_name], field_name  # a catalog may name a value, but not reach into it

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, str):
            return format(localized(value) if self.language else value, format_spec)
        if isinstance(value, float) and not format_spec:
            value, format_spec = Decimal(repr(float(value) + 0.0)).normalize(), "f"
        text = format(value, format_spec)
        return local_number(text) if self.language and isinstance(value, int | float | Decimal) else text


@lru_cache(maxsize=1024)
def _plain_parts(text: str) -> list[tuple[str, str, str]] | None:
    """The words before each placeholder, its name and its format. None if one has more to it than that."""
    parts = list(Formatter().parse(text))
    if any(name == "" or conversion or "{" in (spec or "") for _, name, spec, conversion in parts):
        return None
    return [(words, name or "", spec or "") for words, name, spec, _ in parts]


def _filled(translated: str, english: str, values: Mapping[str, object]) -> str:
    if not values:
        return translated
    filler = _Filler(_language)
    try:
        return filler.fill(translated, values)
    except (KeyError, ValueError):  # a teacher's own catalog may misspell a placeholder
        return filler.fill(english, values)
