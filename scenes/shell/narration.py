"""Keeps a screen reader up to date, and does what it asks. While none listens, this is one test a frame."""

from collections.abc import Callable

from crewcart.core.translation import language, localized
from scenes.kit.scene import Scene
from scenes.shell.events import Router
from scenes.shell.shell import Shell
from ui.painter import Painter
from ui.widgets.reading import Action, Node, Page, as_sentences, carry_out, nodes_of, walk

_EVERY = 0.25  # seconds between pages while things move
_TAP = 0.25  # seconds for which a press holds a button that is meant to be held
_DIALOG_LETTERS = 400


class Narration:
    def __init__(self, shell: Shell, router: Router) -> None:
        self.shell, self.router = shell, router
        self.page: Page | None = None  # as the reader has it
        self._unsent: tuple[Scene, Painter] | None = None
        self._scene: Scene | None = None
        self._showing: object = None
        self._screens = self._parts = 0
        self._wait = 0.0
        self._held: tuple[Callable[[bool], object], float] | None = None

    def listen(self, seconds: float) -> None:
        """Before a frame."""
        shell, reader = self.shell, self.shell.platform.reader
        if shell.listening != reader.listening:
            shell.listening, shell.needs_redraw = not shell.listening, True
            self.page = self._scene = self._unsent = None
            self._let_go()
            for message in shell.messages.shown:  # such as that about a wrong link, which came before the reader
                shell.announce(message.text, urgent=message.problem)
        if not shell.listening:
            return
        self._wait -= seconds
        if self._held and self._held[1] <= 0:
            self._let_go()
        elif self._held:
            self._held = self._held[0], self._held[1] - seconds
        for action in reader.actions():
            self.act(action)

    def act(self, action: Action) -> None:
        shell = self.shell
        if shell.scene is not self._scene:
            return  # meant for a screen that has gone
        if action.verb == "press":
            self._let_go()
        # As with a click: leaving a field commits it, and the action must meet the controls which that leaves.
        for step in (Action("focus", action.id), action):
            self.router.freshen()
            with shell.guarded():
                if (held := carry_out(shell.scene.focus, step, shell.scene.navigable)) and held.hold:
                    self._held = held.hold, _TAP
            self.router.outdate()
        shell.needs_redraw, self._wait = True, 0.0

    def drawn(self, ui: Painter) -> None:
        if ui.listening:
            self._unsent = self.shell.scene, ui

    def tell(self) -> None:
        """After a frame. A new screen, tab or focus is told at once, and anything else a few times a second."""
        shell, reader = self.shell, self.shell.platform.reader
        if self._unsent and self._unsent[0] is shell.scene:
            scene, ui = self._unsent
            focus = scene.focus.id if scene.navigable and scene.focus.control else ""
            arrived = scene is not self._scene
            turned = scene.showing != self._showing
            if arrived or turned or self._wait <= 0 or (self.page and self.page.focus != focus):
                self._unsent, self._scene, self._wait = None, scene, _EVERY
                self._showing = scene.showing
                self._screens += arrived
                self._parts += turned
                page = self._page(scene, ui, focus)
                before, self.page = self.page, page
                if page != before:
                    reader.show(page)
                if arrived:
                    reader.announce(_arrival(page), urgent=False)
                elif before and before.focus == focus and not scene.animating:
                    shell.announce(_news(before, page))
        while shell.announcements:
            text, urgent = shell.announcements.pop(0)
            reader.announce(text, urgent=urgent)

    def _page(self, scene: Scene, ui: Painter, focus: str) -> Page:
        nodes = nodes_of(ui.reading, scene.navigable)
        title = localized(scene.spoken_name) or _first_heading(nodes)
        size, playing = ui.surface.size, not scene.navigable
        return Page(self._screens, title, nodes, focus, language().code, size, scene.overlay, playing, self._parts)

    def _let_go(self) -> None:
        held, self._held = self._held, None
        if held:
            with self.shell.guarded():
                held[0](False)
            self.shell.needs_redraw = True


def _first_heading(nodes: tuple[Node, ...]) -> str:
    return next((node.name for node in walk(nodes) if node.role == "heading"), "Crewcart")


def _news(before: Page, page: Page) -> str:
    """A reader follows the value of a focused slider or field by itself, but not that of a graph or a table."""
    old, new = (next((node for node in walk(each.nodes) if node.id == each.focus), None) for each in (before, page))
    return new.value if old and new and new.role in ("graph", "table", "picture") and new.value != old.value else ""


def _arrival(page: Page) -> str:
    """A dialog's question is read with its title, since the focus lands on an answer."""
    said = [page.title]
    for node in walk(page.nodes if page.dialog else ()):
        if "press" in node.verbs or sum(map(len, said)) > _DIALOG_LETTERS:
            break
        if node.role in ("text", "heading") and node.name != page.title:
            said.append(node.name)
    return as_sentences(said) if len(said) > 1 else page.title
