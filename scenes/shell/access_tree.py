"""A page as AccessKit's nodes. Each update holds only those that have changed."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

import accesskit
from accesskit import Action as Act
from accesskit import Role

from crewcart.core.translation import tr, tr_in
from crewcart.core.version import VERSION
from ui.widgets.reading import Action, Node, Page, Verb, as_sentences

_WINDOW = 0
_KEPT_ANNOUNCEMENTS = 4  # some systems fetch the text only after the event
_ROLES = {
    "button": Role.BUTTON,
    "option": Role.RADIO_BUTTON,
    "switch": Role.SWITCH,
    "slider": Role.SLIDER,
    "text field": Role.TEXT_INPUT,
    "graph": Role.IMAGE,
    "picture": Role.IMAGE,
    "table": Role.TABLE,
    "row": Role.ROW,
    "header": Role.COLUMN_HEADER,
    "cell": Role.CELL,
    "scroll area": Role.GROUP,
    "text": Role.LABEL,
    "heading": Role.HEADING,
    "list": Role.LIST,
    "item": Role.LIST_ITEM,
    "group": Role.GROUP,
}
_ACTIONS: dict[Verb, Any] = {
    "focus": Act.FOCUS,
    "press": Act.CLICK,
    "set": Act.SET_VALUE,
    "increment": Act.INCREMENT,
    "decrement": Act.DECREMENT,
}


class _Announcement(NamedTuple):
    number: int
    text: str
    urgent: bool


class AccessTree:
    """AccessKit knows a node by a number. None is used twice, so a late action cannot land on another screen."""

    def __init__(self) -> None:
        self.page: Page | None = None
        self._counter = count(_WINDOW + 1)
        self._screen = next(self._counter)
        self._numbers: dict[str, int] = {}
        self._sent: dict[int, object] = {}
        self._announcements: list[_Announcement] = []

    def show(self, page: Page) -> None:
        if self.page is None or self.page.screen != page.screen:
            self._screen, self._numbers, self._announcements = next(self._counter), {}, []
        elif self.page.part != page.part:
            self._announcements = []
        self.page = page

    def announce(self, text: str, urgent: bool) -> None:
        """A new node each time, so that the same words can be said twice."""
        self._announcements.append(_Announcement(next(self._counter), text, urgent))
        del self._announcements[:-_KEPT_ANNOUNCEMENTS]

    def action(self, request: Any) -> Action | None:
        id = next((id for id, number in self._numbers.items() if number == request.target), None)
        verb = next((verb for verb, action in _ACTIONS.items() if action == request.action), None)
        if id is None or verb is None:
            return None
        value = request.data[1] if request.data else None
        if isinstance(value, str | float):
            return Action(verb, id, value)
        return None if verb == "set" else Action(verb, id)

    def update(self) -> Any:
        """The first is the whole tree."""
        page, sent = self.page, self._sent
        assert page is not None
        self._sent = {}
        screen = [self._number(node.id) for node in page.nodes]
        nodes = [
            (_WINDOW, self._window(page)),
            (self._screen, _screen(page, screen)),
            *((said.number, _live(said)) for said in self._announcements),
            *(changed for node in page.nodes for changed in self._changed(node, sent)),
        ]
        # AccessKit panics at a focus that is not in the tree.
        focus = self._numbers.get(page.focus, self._screen)
        update = accesskit.TreeUpdate(focus if focus in self._sent else self._screen)
        tree = accesskit.Tree(_WINDOW)
        tree.toolkit_name, tree.toolkit_version = "Crewcart", VERSION
        update.tree = tree
        update.nodes.extend(nodes)
        return update

    def _number(self, id: str) -> int:
        if id not in self._numbers:
            self._numbers[id] = next(self._counter)
        return self._numbers[id]

    def _window(self, page: Page) -> Any:
        window = accesskit.Node(Role.WINDOW)
        window.set_label("Crewcart")
        window.set_language(page.language)
        window.set_bounds(accesskit.Rect(0, 0, *page.size))
        window.set_children([self._screen, *(said.number for said in self._announcements)])
        return window

    def _changed(self, node: Node, sent: dict[int, object]) -> Iterator[tuple[int, Any]]:
        number, children = self._number(node.id), [self._number(child.id) for child in node.children]
        self._sent[number] = look = node._replace(children=()), children
        if sent.get(number) != look:
            built = _built(node)
            if node.role == "text field":
                children = [self._number(f"{node.id}#text")]
                ends = (accesskit.TextPosition(children[0], at) for at in node.selection or (0, 0))
                built.set_text_selection(accesskit.TextSelection(*ends))
                yield children[0], _text_run(node)
            built.set_children(children)
            yield number, built
        for child in node.children:
            yield from self._changed(child, sent)


def _screen(page: Page, children: list[int]) -> Any:
    screen = accesskit.Node(Role.DIALOG if page.dialog else Role.GROUP)
    screen.set_label(_encodable(page.title))
    screen.set_bounds(accesskit.Rect(0, 0, *page.size))
    screen.set_children(children)
    screen.add_action(Act.FOCUS)
    if page.dialog:
        screen.set_modal()
    return screen


def _live(said: _Announcement) -> Any:
    node = accesskit.Node(Role.LABEL)
    node.set_value(_encodable(said.text))
    node.set_live(accesskit.Live.ASSERTIVE if said.urgent else accesskit.Live.POLITE)
    return node


def _built(node: Node) -> Any:
    built = accesskit.Node(Role.PASSWORD_INPUT if node.masked else _ROLES[node.role])
    (built.set_value if node.role == "text" else built.set_label)(_encodable(node.name))
    built.set_bounds(_bounds(node))
    if node.role in ("text field", "slider"):
        built.set_value(_encodable(node.value))
    # AccessKit gives AT-SPI no key, no disabled button, and a value in words only from a text field.
    key = tr("Unavailable") if node.disabled else node.shortcut and tr("Key: {key}", key=node.shortcut)
    if extra := [part for part in ("" if node.role == "text field" else node.value, node.description, key) if part]:
        built.set_description(_encodable(as_sentences(extra)))
    if node.role == "graph":
        built.set_role_description(tr_in("role", "graph"))
    if node.language:
        built.set_language(node.language)
    if node.disabled:
        built.set_disabled()
    if node.on is not None and node.role == "row":
        built.set_selected(node.on)
    elif node.on is not None:
        built.set_toggled(accesskit.Toggled.TRUE if node.on else accesskit.Toggled.FALSE)
    if node.span:
        built.set_min_numeric_value(node.span[0])
        built.set_max_numeric_value(node.span[1])
        built.set_numeric_value(node.span[2])
    if node.role == "heading":
        built.set_level(node.index)
    elif node.role == "row":
        built.set_row_index(node.index - 1)
    elif node.total:
        built.set_row_count(node.total)
        built.set_column_count(len(node.children[0].children))
    for verb in node.verbs:
        if verb in _ACTIONS:
            built.add_action(_ACTIONS[verb])
    return built


def _text_run(node: Node) -> Any:
    """With it, a reader can follow the caret by letter and by word."""
    run, text = accesskit.Node(Role.TEXT_RUN), _encodable(node.value)
    run.set_value(text)
    run.set_bounds(_bounds(node))
    run.set_character_lengths([len(letter.encode()) for letter in text])
    run.set_word_lengths([len(word) for word in re.findall(r"\S{1,200} {0,50}|\s", text)] or [0])  # a byte each
    return run


def _bounds(node: Node) -> Any:
    left, top, width, height = node.box
    return accesskit.Rect(left, top, left + width, top + height)


def _encodable(text: str) -> str:
    """A file's name can hold bytes that are not text, and D-Bus takes no zero byte."""
    return text.encode(errors="replace").decode().replace("\0", "?")
