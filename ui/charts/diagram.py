"""The force diagram: the body with its arrows, then a row for each force along the axis of motion, then their sum."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from crewcart.core.forces import Force, FreeBody
from crewcart.core.translation import localized, sentences, tr, tr_later
from ui import shapes, theme
from ui.charts.force_picture import TEXT, BodyPainter, ForcePicture, Reach, lane_height, shared_scales
from ui.charts.force_style import WITHHELD, Newtons, acts, force_color, newtons_on
from ui.charts.force_words import arrow_words
from ui.painter import Painter
from ui.theme import Color
from ui.widgets import card
from ui.widgets.controls import Text
from ui.widgets.layout import Size, Widget

_LEAST_PICTURE = 220
_GAP = 10
_NET = tr_later("Net (a sum, not a force)")
_NO_REACH = Reach()


class _Row(NamedTuple):
    label: str
    reading: str
    acts: bool
    color: Color = theme.INK
    seat: int = 0
    was: str = ""  # if it has just changed
    force: str = ""  # its label


def _was(force: str) -> str:
    # Translators: a force's value before a change. Room is tight.
    return tr("was {force}", force=force)


def _rows(body: FreeBody, before: FreeBody | None, newtons: Newtons) -> list[_Row]:
    """Players first, each always in the same place; the sum last."""
    earlier = {force.label: force for force in before.forces} if before else {}
    labels = {force.label for force in body.forces}
    ended = [force._replace(x=0.0, y=0.0, note="") for force in earlier.values() if force.label not in labels]

    def was(then: float, now: float) -> str:
        return _was(newtons.text(then)) if before and newtons.text(then) != newtons.text(now) else ""

    rows = []
    for force in sorted([*body.forces, *ended], key=lambda force: force.seat if force.kind == "player" else math.inf):
        along, slanted = body.along(force), newtons.shows(body.across(force))
        change = was(body.along(earlier.get(force.label, Force("", force.kind))), along)
        if acts(along) or change or not slanted:
            label = tr("{force}, part along", force=force.label) if slanted else localized(force.label)
            reading = f"{localized(force.note)} {newtons.text(along)}".strip()
            rows.append(_Row(label, reading, acts(along), force_color(force), force.seat, change, force.label))
    if body.withheld:
        return [*rows, *(_Row(force.label, WITHHELD, True) for force in body.withheld), _Row(_NET, WITHHELD, True)]
    return [*rows, _Row(_NET, newtons.total(body.net), True, was=was(before.net if before else 0.0, body.net))]


def _scale_note(magnification: int) -> Text:
    if magnification == 1:
        return Text(tr("All arrows share one scale."), theme.SMALL, theme.MUTED)
    note = tr(
        "Two scales: a newton along the ground is drawn {times} times as long as one across it.", times=magnification
    )
    return Text(note, theme.SMALL)


class _Words:
    """What stands above and below one body's picture."""

    def __init__(self, body: FreeBody, before: FreeBody | None, title: str) -> None:
        self.newtons = newtons = newtons_on(body)
        *self.rows, self.sum = _rows(body, before, newtons)
        heading = f"{localized(title)} · {localized(body.convention)}" if title else body.convention
        self.heading = Text(heading, TEXT, theme.MUTED, fit=True)
        total = math.fsum(map(body.across, body.forces))
        across = (
            tr("At right angles to the rows: ΣF = {force}.", force=newtons.text(total)) if newtons.shows(total) else ""
        )
        note = sentences(across, body.remark)
        self.footnote = Text(note, theme.SMALL, theme.MUTED) if note else None

    def _columns(self, ui: Painter, width: int) -> int:
        """With room kept for an earlier value, so that the rows stay put at a change."""
        if len(self.rows) < 3:
            return 1
        was = _was(self.newtons.text(-10))
        widest = max(ui.text_size(f"{localized(row.label)}{was}{row.reading}", TEXT, True)[0] for row in self.rows)
        return 2 if 2 * (widest + ui.em(22) + ui.px(2 * _GAP)) <= width else 1

    def height_below(self, ui: Painter, width: int) -> int:
        lines = math.ceil(len(self.rows) / self._columns(ui, width)) + 1
        footnote = self.footnote.size(ui, width)[1] if self.footnote else 0
        return _scale_note(100).size(ui, width)[1] + lines * _row_height(ui) + ui.px(_GAP) + footnote

    def paint_above(self, ui: Painter, rect: Rect, after_impact: bool) -> None:
        room = rect.width
        if after_impact or any(row.was for row in self.rows):
            news = tr("Just after an impact") if after_impact else tr("Just changed")
            box = Rect((0, 0), ui.text_size(news, TEXT, True)).inflate(ui.px(14), 0)
            box.topright = rect.topright
            ui.panel(box, theme.GOLD, 6)
            ui.text(news, box.center, TEXT, bold=True, anchor="center")
            room -= box.width + ui.px(_GAP)
        self.heading.draw(ui, Rect(rect.topleft, (max(1, room), lane_height(ui))))

    def paint_below(self, ui: Painter, rect: Rect, magnification: int) -> None:
        _scale_note(magnification).draw(ui, rect)
        top = rect.top + _scale_note(100).size(ui, rect.width)[1] + ui.px(_GAP / 2)
        columns, height, gutter = self._columns(ui, rect.width), _row_height(ui), ui.px(3 * _GAP)
        lines, width = math.ceil(len(self.rows) / columns), (rect.width - gutter * (columns - 1)) // columns
        for index, row in enumerate(self.rows):
            column, line = divmod(index, lines)
            _paint_row(ui, row, Rect(column * (width + gutter), top + line * height, width, height))
        if columns > 1:
            shapes.fill(ui.surface, ui.color(theme.LINE), (rect.centerx, top, max(1, ui.px(1)), lines * height))
        top += lines * height
        shapes.fill(ui.surface, ui.color(theme.EDGE), (0, top + ui.px(2), rect.width, max(1, ui.px(1))))
        top += ui.px(_GAP / 2)
        _paint_row(ui, self.sum, Rect(0, top, rect.width, height), bold=True)
        if self.footnote:
            self.footnote.draw(ui, Rect(0, top + height, rect.width, 0))


def _row_height(ui: Painter) -> int:
    return lane_height(ui) + ui.px(2)


def _paint_row(ui: Painter, row: _Row, rect: Rect, *, bold: bool = False) -> None:
    y, color = rect.centery, theme.INK if row.acts else theme.MUTED
    if row.seat:
        shapes.seat_shape(ui.surface, row.color, row.seat, (rect.left + ui.em(8), y), ui.em(6.5))
    right = ui.text(row.reading, (rect.right, y), TEXT, color, bold=row.acts, anchor="midright").left - ui.px(_GAP)
    if row.was:
        box = Rect((0, 0), ui.text_size(row.was, TEXT)).inflate(ui.px(8), 0).move_to(midright=(right, y))
        ui.panel(box, theme.GOLD, 6)
        ui.text(row.was, box.center, TEXT, anchor="center")
        right = box.left - ui.px(4)
    left = rect.left + ui.em(22) * bool(row.seat)
    name, room = Text(row.label, TEXT, bold=bold, fit=True), max(1, right - left)
    name.draw(ui, Rect(left, y - name.size(ui, room)[1] // 2, room, rect.height))


class Diagram(Widget):
    """`draw_body` gets the center of mass and the pixels in a meter; it runs again only when `body` changes.

    `before` is the body as the log last saw it. `peers` are bodies whose diagrams, at this size, must share its scales.
    """

    def __init__(
        self,
        id: str,
        body: FreeBody,
        draw_body: BodyPainter | None = None,
        *,
        before: FreeBody | None = None,
        peers: Sequence[tuple[FreeBody, FreeBody | None]] = (),
        after_impact: bool = False,
        one_scale: bool = False,
        reach: Reach = _NO_REACH,
        title: str = "",
    ) -> None:
        self.id = f"diagram:{id}"
        self.body, self.draw_body, self.peers = body, draw_body, peers
        self.after_impact, self.one_scale, self.reach = after_impact, one_scale, reach
        self._key = (body, before, tuple(peers), after_impact, one_scale, reach, title)
        self._words = _Words(body, before, title)

    def measure(self, ui: Painter, width: int) -> Size:
        pad = 2 * ui.px(card.PAD)
        picture = (ui.px(_LEAST_PICTURE) + ui.em(_LEAST_PICTURE)) // 2
        return width, pad + lane_height(ui) + picture + self._words.height_below(ui, max(1, width - pad))

    def draw(self, ui: Painter, rect: Rect) -> None:
        if ui.listening:
            ui.depict(tr("Forces on: {body}", body=self.body.name), rect, items=self.in_words)
        with ui.unread():
            card.draw_card(ui, self.id, rect, theme.PANEL, self._key, self._paint)

    def in_words(self) -> list[str]:
        """A line for each force, then their sum."""
        body, words = self.body, self._words
        rows = {row.force: row for row in words.rows}
        lines = []
        for force in body.forces:
            row, along = rows.get(force.label), body.along(force)
            slanted = words.newtons.shows(along) and words.newtons.shows(body.across(force))
            part = tr("Its part along the axis is {force}.", force=words.newtons.text(along)) if slanted else ""
            changed = tr("Just changed: {earlier}.", earlier=row.was) if row and row.was else ""
            lines.append(sentences(arrow_words(body, force, words.newtons), part, changed))
        lines += [tr("{name}: its size is withheld.", name=force.label) for force in body.withheld]
        total = tr("{name}: its size is withheld.", name=_NET) if body.withheld else ""
        lines.append(
            total or tr("{name}: {sum}. {convention}.", name=_NET, sum=words.sum.reading, convention=body.convention)
        )
        notes = words.footnote.text if words.footnote else "", tr("Just after an impact") if self.after_impact else ""
        return [*lines, *filter(None, notes)]

    def _paint(self, ui: Painter, rect: Rect) -> None:
        bodies = [(self.body, self._words), *((peer, _Words(peer, before, "")) for peer, before in self.peers)]
        top, below = lane_height(ui), max(words.height_below(ui, rect.width) for _, words in bodies)
        area = Rect(0, top, rect.width, max(3 * top, rect.height - top - below))
        pictures = [ForcePicture(ui, body, words.newtons, area) for body, words in bodies]
        scales = shared_scales(ui, pictures, self.reach, self.one_scale)
        self._words.paint_above(ui, rect, self.after_impact)
        pictures[0].paint(ui, scales, self.draw_body)
        self._words.paint_below(ui, Rect(0, area.bottom, rect.width, below), scales.magnification)
