"""A screen's nodes as HTML elements with ARIA. web/page/reader.js keeps the document equal to them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from crewcart.core.translation import sentences, tr_in
from scenes.shell.browser.page import PageReader
from ui.widgets.reading import Action, Node, Page

Attributes = dict[str, str | float | bool | None]
_PARTS = {"item": "listitem", "row": "row", "header": "columnheader", "cell": "cell"}


class Element(NamedTuple):
    id: str
    tag: str
    attributes: Attributes  # None leaves one out
    text: str = ""  # of an input, its value. It is never read as HTML
    children: tuple["Element", ...] = ()


class HtmlReader:
    listening = False  # a page cannot tell, so the user says

    def __init__(self, reader: PageReader) -> None:
        self._reader = reader

    def show(self, page: Page) -> None:
        elements = _elements(page.nodes, page.size)
        self._reader.show(msgspec.json.encode({**page._asdict(), "nodes": elements}).decode())

    def announce(self, text: str, *, urgent: bool) -> None:
        self._reader.announce(text, urgent)

    def actions(self) -> list[Action]:
        """None waits: a browser opens pickers only while a gesture is being handled."""
        return []


def _elements(nodes: Iterable[Node], size: tuple[int, int]) -> tuple[Element, ...]:
    return tuple(element for node in nodes for element in _of_node(node, size))


def _of_node(node: Node, size: tuple[int, int]) -> Iterator[Element]:
    """Its own element, and then what ARIA allows only beside that."""
    # Each lies over its picture, for magnifiers and for exploring by touch.
    places = zip(("left", "top", "width", "height"), node.box, size * 2, strict=True)
    common: Attributes = {
        "style": ";".join(f"{name}:{100 * pixels / whole:.1f}%" for name, pixels, whole in places),
        "lang": node.language or None,
        "data-focus": "" if "focus" in node.verbs else None,
    }
    beside = node.children
    if node.role == "heading":
        yield Element(node.id, f"h{min(6, max(1, node.index))}", common, node.name)
    elif node.role == "text":
        yield Element(node.id, "p", common, node.name)
    elif node.role in ("button", "option", "switch", "slider", "text field"):
        yield _control(node, common)
    else:
        parts = tuple(child for child in node.children if child.role in _PARTS)
        holds_parts = bool(parts) and node.role in ("table", "list")
        inside = tuple(map(_part, parts)) if holds_parts else _wrapped(node, parts) + _elements(_others(node), size)
        beside = _others(node) if holds_parts else ()
        about = sentences(node.value, node.description)
        attributes: Attributes = {
            "role": _container_role(node, holds_parts),
            "aria-label": node.name or None,
            # Translators: what a screen reader calls a chart.
            "aria-roledescription": tr_in("role", "graph") if node.role == "graph" else None,
            "aria-rowcount": node.total if holds_parts and node.total else None,
            "aria-description": about or None,
            "tabindex": 0 if "focus" in node.verbs else None,
            "data-press": "" if "press" in node.verbs else None,
        }
        yield Element(node.id, "div", common | attributes, "", inside)
        if about and "focus" not in node.verbs:  # some readers say a description only with the focus
            yield Element(f"{node.id}#about", "p", common, about)
    yield from _elements(beside, size)


def _others(node: Node) -> tuple[Node, ...]:
    return tuple(child for child in node.children if child.role not in _PARTS)


def _container_role(node: Node, holds_parts: bool) -> str:
    """In a grid or a toolbar, a reader passes the arrow keys on by itself."""
    takes_arrows = "focus" in node.verbs and node.role in ("graph", "table", "picture")
    if holds_parts:
        return "grid" if takes_arrows else node.role
    return "toolbar" if takes_arrows else "figure" if node.role in ("graph", "picture") else "group"


def _wrapped(node: Node, parts: tuple[Node, ...]) -> tuple[Element, ...]:
    """The items or the rows of something that is no list or table itself."""
    return tuple(
        Element(f"{node.id}#{whole}", "div", {"role": whole, "aria-label": node.name}, "", inside)
        for whole, kind in (("list", "item"), ("table", "row"))
        if (inside := tuple(_part(part) for part in parts if part.role == kind))
    )


def _part(node: Node) -> Element:
    attributes: Attributes = {"role": _PARTS[node.role], "aria-rowindex": node.index or None, "aria-current": node.on}
    return Element(node.id, "div", attributes, node.name, tuple(map(_part, node.children)))


def _control(node: Node, common: Attributes) -> Element:
    attributes = common | {
        "aria-label": node.name,
        "aria-description": node.description or None,
        "aria-keyshortcuts": node.shortcut or None,
    }
    if node.role == "text field":
        attributes |= {"type": "password" if node.masked else "text", "autocomplete": "off", "spellcheck": False}
        return Element(node.id, "input", attributes, node.value)
    if node.role == "slider":
        attributes |= zip(("aria-valuemin", "aria-valuemax", "aria-valuenow"), node.span or (0, 0, 0), strict=True)
        return Element(node.id, "div", attributes | {"role": "slider", "aria-valuetext": node.value, "tabindex": 0})
    attributes |= {
        "role": "switch" if node.role == "switch" else None,
        "aria-checked" if node.role == "switch" else "aria-pressed": node.on,
        "aria-description": sentences(node.value, node.description) or None,
        "disabled": "" if node.disabled else None,
        "data-press": "",
    }
    return Element(node.id, "button", attributes, node.name)
