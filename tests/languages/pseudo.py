"""A padded pseudo-language. Whatever is still plain English in it has escaped the catalog."""

import gettext
import re
import string

from crewcart.core.translation import use_language
from crewcart.files.languages import switch_language
from crewcart.files.sheets import TABLE_SUFFIXES
from crewcart.lesson.results_reader import TYPED_COLUMNS
from tests.languages.catalogs import extracted, forms

PSEUDO = "pseudo"
_ACCENTED = str.maketrans(string.ascii_letters, "áḃçďéḟğĥíĵķĺṁñóṗʠŕšţúṽŵẋýžÁḂÇĎÉḞĞĤÍĴĶĹṀÑÓṖɊŔŠŢÚṼŴẊÝŽ")
_PLACEHOLDER = re.compile(r"(\{[^{}]*\}|%\(\w+\)s)")
# Units, symbols and names that are the same in every language.
_UNIVERSAL = {"Crewcart", "crewcart", "CSV", "PNG", "JSON", "HTML", "ISO", "rad", "rpm", "min", "sin", "cos", "tan"}
_UNIVERSAL |= {"English", "Español", "Français", "float", "fps", "mph", "zip", PSEUDO}
_UNIVERSAL |= {suffix.lstrip(".") for suffix in TABLE_SUFFIXES}
_PATHS_AND_CODES = re.compile(r"\S*[/\\]\S*|\S+\.[a-z]{2,4}\b|\b[A-Z0-9-]{5,}\b|--?[a-z][a-z-]*")
_AS_IN_FILES = re.compile("|".join(map(re.escape, (TYPED_COLUMNS, "1.5,2"))))
_WORD = re.compile(r"(?<![^\W\d])[A-Za-z]{3,}(?![^\W\d])")
_POINTED_NUMBER = re.compile(r"(?<![\w.])\d+\.\d+(?![\d.])")


def _padded(text):
    """About a third longer, as French is."""
    pieces = _PLACEHOLDER.split(re.sub(r"(?<=\d)\.(?=\d)", ",", text))
    pieces[::2] = (re.sub("[aeo]", r"\g<0>\g<0>", piece).translate(_ACCENTED) for piece in pieces[::2])
    return "".join(pieces)


class _Catalog(gettext.NullTranslations):
    def __init__(self):
        super().__init__()
        self._texts = {(each.context, text): _padded(text) for each in extracted() for text in forms(each.id)}
        self._texts["decimal mark", "."] = ","

    def pgettext(self, context, message):
        return self._texts.get((context, message), message)

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def speak(code):
    """Switch to that language, which may be the pseudo-language."""
    if code == PSEUDO:
        use_language(PSEUDO, _Catalog())
    else:
        switch_language(code)


def escapes(text):
    """The English words, and the numbers with a decimal point, in text that was made in the pseudo-language."""
    rest = _PATHS_AND_CODES.sub(" ", _AS_IN_FILES.sub("", text))
    return [word for word in _WORD.findall(rest) if word not in _UNIVERSAL] + _POINTED_NUMBER.findall(rest)
