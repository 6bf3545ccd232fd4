"""The page's own sentences in each language, from the game's catalogs."""

import ast
import gettext
import html
from pathlib import Path

Sentences = dict[str, dict[str, str]]


def translated(root: Path) -> Sentences:
    """By language code, then by name. The module is read, not imported: the build has none of the game's libraries."""
    module = ast.parse((root / "scenes" / "shell" / "browser" / "sentences.py").read_bytes())
    (table,) = (node for node in ast.walk(module) if isinstance(node, ast.Dict))
    english = {
        ast.literal_eval(name): ast.literal_eval(call.args[0])
        for name, call in zip(table.keys, table.values, strict=True)
        if name and isinstance(call, ast.Call)
    }
    languages = {"en": english}
    for path in sorted((root / "assets" / "locale").glob("*.mo")):
        with path.open("rb") as file:
            catalog = gettext.GNUTranslations(file)
        languages[path.stem.replace("_", "-").lower()] = {name: catalog.gettext(text) for name, text in english.items()}
    return languages


def without_script(languages: Sentences) -> str:
    """With no JavaScript the page cannot choose, so it speaks them all."""
    return "".join(
        f'<p lang="{html.escape(code)}">{html.escape(texts["noScript"])}</p>' for code, texts in languages.items()
    )
