"""Words above the stage: a hint, the goal, and the state described for those who cannot make out the picture."""

from pygame import Rect

from crewcart.core.translation import tr
from scenes.play.cards import is_compact
from scenes.play.controls import PlayControls
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Text
from ui.widgets.layout import Aligned, Panel, Widget

_CROWDED = 260  # a stage this low has no room for the goal, which the menu also shows
_DESCRIPTION_SHARE = 0.35
_DESCRIBE_TICKS = 60  # words that change every frame cannot be read


def level_hint(scene: PlayControls) -> Widget | None:
    """The one that was asked for."""
    return None if scene.hint is None else _note(hint_text(scene))


def hint_text(scene: PlayControls) -> str:
    number, hints = scene.hint, scene.session.setup.level.hints
    if number is None:
        return ""
    return tr("Hint {number} of {count}: {hint}", number=number + 1, count=len(hints), hint=tr(hints[number]))


def goal_note(scene: PlayControls, ui: Painter, stage: Rect) -> Widget | None:
    """Before the start, if there is no card for the goal."""
    goal = scene.session.setup.level.goal
    wanted = is_compact(ui) and scene.session.sim.waiting and goal and not scene.clear_view
    return _note(tr(goal)) if wanted and stage.height > ui.px(_CROWDED) else None


def _note(text: str) -> Widget:
    return Aligned(Panel(Text(text, theme.SMALL), theme.GOLD, pad=(14, 7), radius=12))


class Description:
    def __init__(self, scene: PlayControls) -> None:
        self.scene = scene
        self._words: tuple[object, str] = (None, "")
        self._room: tuple[object, float, int] = (None, 0, 0)  # for which stage: text size, height

    def card(self, ui: Painter, stage: Rect) -> tuple[Widget, int]:
        """The words, and the most height that they have needed, so that the stage does not jump with each sentence.

        Enlarged text shrinks back toward its normal size before it hides the stage.
        """
        session = self.scene.session
        run = session.run
        moment = (id(run), run.steps if session.frozen else run.steps // _DESCRIBE_TICKS, len(run.tape))
        if self._words[0] != moment:
            self._words = moment, self.scene.view.describe()
        text = self._words[1]
        measured_for, size, tallest = self._room
        if measured_for != (ui.style, stage.size):
            size, tallest = theme.SMALL, 0

        def build() -> Widget:
            return Panel(Text(text, size), theme.PAPER, pad=(14, 6))

        smallest = theme.SMALL / ui.style.text_scale
        while size > smallest and build().size(ui, stage.width)[1] > stage.height * _DESCRIPTION_SHARE:
            size, tallest = max(smallest, size - 1), 0
        words = build()
        tallest = max(tallest, words.size(ui, stage.width)[1])
        self._room = (ui.style, stage.size), size, tallest
        return words, tallest
