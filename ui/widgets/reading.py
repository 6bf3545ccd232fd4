"""The frame last drawn as a screen reader gets it, and what a reader's actions do. No platform is known here."""

from collections.abc import Iterator, Sequence
from itertools import count, zip_longest
from typing import Literal, NamedTuple

import pygame

from crewcart.core.translation import localized, sentences, tr_in
from ui.input.keys import key_word
from ui.painter import Control, Role, Rows
from ui.widgets.focus import Focus

Verb = Literal["focus", "press", "set", "edit", "increment", "decrement"]  # "edit" is "set" without committing
Box = tuple[int, int, int, int]  # left, top, width and height, in pixels
MOST_ROWS = 60  # of a table, around the current one


class Node(NamedTuple):
    id: str  # unique on its page. A control's is the control's own
    role: Role | Literal["item", "row", "header", "cell"]
    name: str
    box: Box
    value: str = ""
    on: bool | None = None  # of a switch, an option or a table's current row
    description: str = ""
    shortcut: str = ""
    verbs: tuple[Verb, ...] = ()
    disabled: bool = False
    span: tuple[float, float, float] | None = None  # a slider's low, high and present number
    selection: tuple[int, int] | None = None  # in a text field: from where to the caret
    masked: bool = False
    language: str = ""  # of the name, where that is not the page's
    # A heading's level, or a row's place in the whole table, where the headers are row 1.
    index: int = 0  # type: ignore[assignment]
    total: int = 0  # the rows of the whole table, with that of the headers
    children: tuple["Node", ...] = ()


class Page(NamedTuple):
    screen: int  # changes with the screen, since ids are unique only within one
    title: str
    nodes: tuple[Node, ...]
    focus: str  # a node's id, or "" for the page itself
    language: str
    size: tuple[int, int]
    dialog: bool
    playing: bool  # every key belongs to the game
    part: int = 0  # changes with the screen's tab or step. Announcements about the one before must go


class Action(NamedTuple):
    verb: Verb
    id: str
    value: str | float = ""  # to set: a field's text or a slider's number


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from walk(node.children)


def as_sentences(parts: Sequence[str]) -> str:
    """A reader pauses after a heading or a label only if it ends as a sentence does."""
    return sentences(*map(as_sentence, parts))


def as_sentence(text: str) -> str:
    # Translators: the mark that ends a sentence. It follows a heading or a status, so that a voice pauses.
    return localized(text) + tr_in("full stop", ".") if text[-1:].isalnum() else text


def passages(nodes: Sequence[Node]) -> Iterator[str]:
    """All that Tab passes by."""
    for node in walk(nodes):
        if node.role in ("text", "heading", "list", "item", "picture") and "focus" not in node.verbs:
            yield from filter(None, (node.name, node.value, node.description))


def nodes_of(reading: Sequence[Control], navigable: bool = True) -> tuple[Node, ...]:
    """`reading` is that of a painter whose style is `listening`."""
    numbers = count()

    def nodes(parts: Sequence[Control]) -> tuple[Node, ...]:
        # A scroll bar only moves pixels: what is out of view is read too. A label is heard as its control's name.
        return tuple(
            node(part)
            for part, following in zip_longest(parts, parts[1:])
            if part.role != "scroll bar"
            and not (part.role == "text" and following and following.role != "text" and following.name == part.name)
        )

    def node(part: Control) -> Node:
        id = part.id if part.id and not part.disabled else f"#{next(numbers)}"
        box = part.rect.x, part.rect.y, part.rect.width, part.rect.height
        children, total = nodes(part.parts), 0
        if part.items:
            children += tuple(Node(f"{id}#{n}", "item", localized(item), box) for n, item in enumerate(part.items()))
        if part.rows:
            rows = part.rows()
            children, total = _rows(id, rows, box), rows.total + 1
        return Node(
            id,
            part.role,
            part.name,
            box,
            value=part.value if isinstance(part.value, str) else "",
            on=part.value if isinstance(part.value, bool) else None,
            description=sentences(part.describe and part.describe(), part.lettering),
            shortcut=localized(key_word(part.shortcut)),
            verbs=_verbs(part, navigable),
            disabled=part.disabled,
            span=part.span and (part.span.low, part.span.high, part.span.now),
            selection=part.selection,
            masked=part.masked,
            language=part.language,
            index=part.level,
            total=total,
            children=children,
        )

    return nodes(reading)


def _verbs(control: Control, navigable: bool) -> tuple[Verb, ...]:
    slides = control.role == "slider" and control.key
    able: dict[Verb, object] = {
        "focus": control.id and control.focusable and navigable,
        "press": control.press or control.hold,
        "set": control.typed or (control.span and control.span.set),
        "edit": control.typed,
        "increment": slides,
        "decrement": slides,
    }
    return () if control.disabled else tuple(verb for verb, can in able.items() if can)


def _rows(id: str, rows: Rows, box: Box) -> tuple[Node, ...]:
    def row(index: int, role: Literal["header", "cell"], texts: Sequence[str]) -> Node:
        cells = tuple(Node(f"{id}#{index}#{n}", role, localized(text), box) for n, text in enumerate(texts))
        return Node(f"{id}#{index}", "row", "", box, on=index == rows.current or None, index=index + 2, children=cells)

    middle = rows.top if rows.current is None else rows.current
    first = max(0, min(middle - MOST_ROWS // 2, rows.total - MOST_ROWS))
    shown = range(first, min(rows.total, first + MOST_ROWS))
    return row(-1, "header", rows.headers), *(row(index, "cell", rows.cells(index)) for index in shown)


def carry_out(focus: Focus, action: Action, navigable: bool = True) -> Control | None:
    """Does what the keys would. Returns a control that is now held down, for the caller to let go."""
    control = focus.controls.get(action.id)
    if control is None or action.verb not in _verbs(control, navigable):
        return None  # the reader acted on a frame that has gone
    if control.focusable and navigable:
        focus.move_to(control.id)
    if action.verb == "press" and control.press:
        control.press()
    elif action.verb == "press" and control.hold:
        control.hold(True)
        return control
    elif action.verb in ("increment", "decrement"):
        _press(control, pygame.K_RIGHT if action.verb == "increment" else pygame.K_LEFT)
    elif action.verb in ("set", "edit") and control.typed:
        _press(control, pygame.K_a, pygame.KMOD_CTRL)
        if text := " ".join(str(action.value).splitlines()):
            control.typed(text)
        else:
            _press(control, pygame.K_DELETE)
        if control.blur and action.verb == "set":
            control.blur()
    elif action.verb == "set" and (span := control.span) and span.set and not isinstance(action.value, str):
        span.set(max(span.low, min(span.high, action.value)))
    return None


def _press(control: Control, key: int, mod: int = 0) -> None:
    if control.key:
        control.key(pygame.Event(pygame.KEYDOWN, key=key, scancode=0, mod=mod))
