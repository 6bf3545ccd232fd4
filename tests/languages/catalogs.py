"""Extracts the messages, merges them into each language's catalog, and compiles those."""

import ast
import io
import re
import tomllib
from functools import cache
from string import Formatter

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from crewcart.core.resources import APP_ROOT
from crewcart.files.languages import LOCALE

TEMPLATE = LOCALE / "crewcart.pot"
_WITH_CONTEXT = ((1, "c"), 2)
_KEYWORDS = {"tr": None, "tr_later": None, "tr_in": _WITH_CONTEXT, "tr_later_in": _WITH_CONTEXT, "tr_plural": (1, 2)}
_TAG = "Translators:"
_LEVEL_TEXTS = {"title", "goal", "hints", "text", "sign"}
_NAMED_PARTS = {"carts", "galleries"}


def marked_calls(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _KEYWORDS:
            yield node


def _from_python(file, *_, options):
    """Babel's own reader of Python loses a message that has another among its values."""
    source = file.read().decode()
    lines = ["", *source.splitlines()]
    for call in sorted(marked_calls(ast.parse(source)), key=lambda call: (call.lineno, call.col_offset)):
        texts = tuple(argument.value if isinstance(argument, ast.Constant) else None for argument in call.args)
        _, tagged, note = lines[call.lineno - 1].partition(f"# {_TAG}")
        yield call.lineno, call.func.id, texts, [note.strip()] if tagged else []


def _from_level(file, *_, options):
    def texts(value, key="", parent=""):
        if isinstance(value, dict):
            for name, item in value.items():
                yield from texts(item, name, key)
        elif isinstance(value, list):
            for item in value:
                yield from texts(item, key, parent)
        elif isinstance(value, str) and (key in _LEVEL_TEXTS or (key == "name" and parent in _NAMED_PARTS)):
            yield value

    for text in texts(tomllib.load(file)):
        yield 1, "tr", text, []


_SOURCES = {
    "scenes/**/*.py": _from_python,
    "ui/**/*.py": _from_python,
    "crewcart/**/*.py": _from_python,
    "assets/levels/*.toml": _from_level,
}


@cache
def extracted():
    template = Catalog(project="Crewcart", header_comment="# The text of Crewcart. docs/languages.md has the rules.")
    for pattern, method in _SOURCES.items():
        for path in sorted(APP_ROOT.glob(pattern)):
            place = path.relative_to(APP_ROOT).as_posix()
            for _, text, notes, context in extract_from_file(method, path, _KEYWORDS):
                template.add(text, None, [(place, None)], auto_comments=notes, context=context)
    return template


def key_of(message):
    return message.context, message.id


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def placeholders(text):
    """Raises ValueError for a stray brace."""
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def translations():
    return sorted(LOCALE.glob("*.po"))


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path, catalog):
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "5% slower" for printf's syntax
    text = io.BytesIO()
    write_po(text, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    unwanted = rb'(?m)^"(Report-Msgid-Bugs-To|Language-Team|Generated-By):.*\n'
    path.write_bytes(re.sub(unwanted, b"", text.getvalue()).rstrip() + b"\n")


def compiled(catalog):
    data = io.BytesIO()
    write_mo(data, catalog)
    return data.getvalue()


def faults(catalog):
    """What is missing from a language's catalog, or would show the wrong values."""
    for wanted in list(extracted())[1:]:
        found = catalog.get(wanted.id, wanted.context)
        if not found or found.id != wanted.id or found.fuzzy or not all(forms(found.string)):
            yield f"not translated: {wanted.id!r}"
            continue
        needed = set().union(*map(placeholders, forms(wanted.id)))
        for index, form in enumerate(forms(found.string)):
            # A singular may say "one" in words.
            optional = {("count", "")} if index < len(forms(found.string)) - 1 else set()
            try:
                is_right = placeholders(form) | optional == needed | optional
            except ValueError:
                is_right = False
            if not is_right:
                yield f"wrong placeholders: {form!r} for {wanted.id!r}"


def update():
    write(TEMPLATE, extracted())
    for path in translations():
        catalog = read(path)
        catalog.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalog)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))
