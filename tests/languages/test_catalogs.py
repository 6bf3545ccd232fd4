"""The catalogs are complete and current. `python -m tests.languages` updates them."""

import ast
import gettext
import io

import pytest
from babel.messages import Catalog

from crewcart.core.resources import APP_ROOT
from tests.languages import catalogs
from tests.layout.faults import lacks_glyph

every_catalog = pytest.mark.parametrize("path", catalogs.translations(), ids=lambda path: path.stem)
_AT_ONCE = {"tr", "tr_in", "tr_plural"}


def test_the_languages_and_the_template_are_there():
    assert {"es", "fr", "zh"} <= {path.stem for path in catalogs.translations()}
    in_template, in_source = (
        {catalogs.key_of(message) for message in catalog}
        for catalog in (catalogs.read(catalogs.TEMPLATE), catalogs.extracted())
    )
    assert in_template == in_source


@every_catalog
def test_a_catalog_is_complete_and_compiled_and_the_fonts_have_its_letters(path):
    catalog = catalogs.read(path)
    assert list(catalogs.faults(catalog)) == []
    with path.with_suffix(".mo").open("rb") as file:
        stored, fresh = gettext.GNUTranslations(file), gettext.GNUTranslations(io.BytesIO(catalogs.compiled(catalog)))
    assert {**stored._catalog, "": ""} == {**fresh._catalog, "": ""}
    letters = {letter for message in list(catalog)[1:] for form in catalogs.forms(message.string) for letter in form}
    assert not set(filter(lacks_glyph, letters))


@pytest.mark.parametrize(
    ("translation", "fault"),
    [("", "not translated"), ("{items} y", "wrong"), ("{items} y {lats}", "wrong"), ("{items y {last}", "wrong")],
)
def test_a_missing_translation_or_a_wrong_placeholder_is_found(translation, fault):
    catalog = Catalog()
    for message in list(catalogs.extracted())[1:]:
        catalog.add(message.id, message.id, context=message.context)
    catalog["{items} and {last}"].string = translation
    (found,) = catalogs.faults(catalog)
    assert found.startswith(fault)


def _misuses(tree):
    in_functions = {
        node
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef | ast.Lambda)
        for part in (function.body if isinstance(function.body, list) else [function.body])
        for node in ast.walk(part)
    }
    for call in catalogs.marked_calls(tree):
        if call.func.id in _AT_ONCE and call not in in_functions:
            yield call.lineno, "it is translated at import, so it would not follow a switch"
        if any(isinstance(text, ast.JoinedStr | ast.BinOp) for text in call.args[:2]):
            yield call.lineno, "its text is put together, so no catalog has it"
        texts = [text.value for text in call.args[:2] if isinstance(text, ast.Constant)]
        given = {keyword.arg for keyword in call.keywords} | ({"count"} if call.func.id == "tr_plural" else set())
        if texts and given and None not in given and isinstance(call.args[call.func.id.endswith("_in")], ast.Constant):
            needed = {name for text in texts for name, _ in catalogs.placeholders(text)}
            if needed - given:
                yield call.lineno, f"it gives no value for {needed - given}"


def test_every_message_is_a_literal_with_its_values_and_is_translated_when_it_is_shown():
    sources = [path for folder in ("crewcart", "scenes", "ui") for path in (APP_ROOT / folder).rglob("*.py")]
    found = [(path.name, *misuse) for path in sources for misuse in _misuses(ast.parse(path.read_bytes()))]
    assert found == []
    assert len(list(_misuses(ast.parse('A = tr("a")\nlambda: (tr(f"{a}"), tr("{a} {b}", a=1))')))) == 3
