"""Parts of a self-contained, printable HTML page. Every text passes through `escaped` here."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from crewcart.core.translation import language, localized
from crewcart.core.version import VERSION

_STYLE = """
@page { margin: 12mm }
body { font: 14px/1.4 Inter, system-ui, "Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Microsoft YaHei",
  sans-serif; color: #1B2A3A; background: #fff; max-width: 820px;
  margin: 24px auto; padding: 0 16px; overflow-wrap: anywhere }
h1 { font-size: 26px; margin: 0 0 4px } h2 { font-size: 18px; margin: 18px 0 6px; padding-top: 8px;
  border-top: 2px solid #1B2A3A } h3 { font-size: 14px; margin: 10px 0 3px } h1, h2, h3 { break-after: avoid }
p { margin: 4px 0 } .note { color: #4D5B6C } .fit { font-weight: 700 }
.words { white-space: pre-wrap; border-left: 4px solid #5B4A9B; padding: 2px 10px }
.beside { display: flex; gap: 22px; align-items: flex-start; margin: 6px 0 } .beside > div { flex: 1; min-width: 0 }
.beside, .together, table, svg { break-inside: avoid }
svg { display: block; width: 100%; font-size: 12px; fill: #1B2A3A } .narrow { max-width: 250px }
.halo { font-weight: 700; paint-order: stroke; stroke: #fff; stroke-width: 4px }
.legend span { display: inline-flex; align-items: center; gap: 4px; margin-right: 14px }
.legend svg { width: 14px; flex: none }
table { border-collapse: collapse; width: 100%; margin: 6px 0; font-variant-numeric: tabular-nums }
th, td { border: 1px solid #B9B4A5; padding: 3px 7px; text-align: right; overflow-wrap: normal }
thead th { background: #F6F2E7; font-size: 12px } tbody th { font-weight: 400 }
.wordy th, .wordy td { text-align: left; vertical-align: top } .wordy tbody th { white-space: pre }
.key td, .key th { padding: 1px 7px } .key h3 { margin: 6px 0 0 }
.guide { break-after: page } .box { border: 1px solid #8A96A3; height: 92px; padding: 0 6px }
.write { border-bottom: 1px solid #8A96A3; height: 24px }
.sheet h1 { font-size: 21px } .sheet h2 { font-size: 13px; margin: 8px 0 2px; padding-top: 5px }
.sheet h3 { margin: 0; font-size: 12px }
.sheet td, .sheet th { padding: 2px 7px } .sheet .beside { margin: 3px 0 }
.link { float: right; width: 26mm; margin-left: 8px } .sheet h2 { clear: right }
.sheet + .sheet { break-before: page; margin-top: 40px }
@media print { body { margin: 0; padding: 0; max-width: none; font-size: 12px } .sheet + .sheet { margin: 0 } }
@media print { .sheet p, .sheet h2, .key, .guide { line-height: 1.2 } .sheet .note, .key, .guide { font-size: 11px } }
@media screen and (max-width: 600px) { .beside { display: block } }
"""
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RIGHT_TO_LEFT}]+(?:[ ,\u200c]+[{_RIGHT_TO_LEFT}]+)*")


def escaped(words: str) -> str:
    """In the user's language. A name in Arabic or Hebrew is set apart, or it would reorder the numbers beside it."""
    return _RIGHT_TO_LEFT_RUN.sub(r"<bdi>\g<0></bdi>", escape(localized(words)))


def page(title: str, body: Iterable[str]) -> bytes:
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="generator" content="Crewcart {VERSION}"><title>{escape(title)}</title><style>{_STYLE}</style>'
    )
    content = "\n".join(body)
    code = escape(language().code.replace("_", "-"))
    html = f'<!DOCTYPE html>\n<html lang="{code}"><head>{head}</head><body><main>\n{content}\n</main></body></html>\n'
    return html.encode(errors="replace")


def text(tag: str, words: str, style: str = "") -> str:
    return f'<{tag} class="{style}">{escaped(words)}</{tag}>' if style else f"<{tag}>{escaped(words)}</{tag}>"


def block(style: str, *parts: str) -> str:
    return f'<div class="{style}">{"".join(parts)}</div>'


def beside(*parts: str) -> str:
    return block("beside", *(f"<div>{part}</div>" for part in parts if part))


def bullets(items: Iterable[str]) -> str:
    return f"<ul>{''.join(text('li', item) for item in items)}</ul>"


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A row's first cell is its header."""
    head = "".join(f'<th scope="col">{escaped(header)}</th>' for header in headers)
    body = "".join(
        f'<tr><th scope="row">{escaped(first)}</th>{"".join(text("td", cell) for cell in rest)}</tr>'
        for first, *rest in rows
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def lines_to_write_on(count: int) -> str:
    return block("write") * count
