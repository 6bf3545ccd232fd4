"""A night shift's route in play. It adds the running total, and leads on to the next of the five."""

from collections.abc import Iterable
from functools import partial

from pygame import Rect

from crewcart.core.simulation import Setup
from crewcart.core.translation import sentences, tr, tr_later
from crewcart.sims.freight.shift import ROUTES, code_of, seed_of
from crewcart.sims.freight.shift import Shift as ShiftRoute
from crewcart.sims.freight.simulation import Freight
from scenes.state.shifts import RouteScore, Shift
from scenes.views.freight import hud
from scenes.views.freight.finale import Onward
from scenes.views.freight.view import FreightView
from scenes.views.view import News, Result
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Text
from ui.widgets.layout import Column, Flow, Panel, Widget
from ui.widgets.spoken import Said


def _route_name(number: int) -> str:
    return tr("Route {number} of {routes}", number=number, routes=ROUTES)


class ShiftView(FreightView):
    help_text = (
        tr_later(
            "A shift is five routes in a row, and their scores add up. A route that you play again keeps its better "
            "score."
        ),
        *FreightView.help_text,
    )

    @classmethod
    def lobby_title(cls, setup: Setup) -> str:
        typed = setup.settings.text("code")
        seed = seed_of(typed) if typed else setup.settings.whole("seed")
        return f"{tr(setup.level.title)} · {code_of(seed)}"

    def reset(self) -> None:
        super().reset()
        self._only_reviewed = self.sim.finished

    @property
    def _seed(self) -> int:
        assert isinstance(self.sim, ShiftRoute)
        return seed_of(self.sim.code)

    @property
    def _route(self) -> int:
        return self.sim.settings.whole("route")

    @property
    def _shift(self) -> Shift | None:
        """The one that this route belongs to."""
        shift = self.context.workspace.shifts.current
        return shift if shift and shift.seed == self._seed and self._route <= len(shift.routes) + 1 else None

    @property
    def _tally(self) -> str:
        banked = sum(route.points for route in self._shift.routes[: self._route - 1]) if self._shift else 0
        total = tr("Total {points}", points=banked)
        return f"{code_of(self._seed)} · {_route_name(self._route)} · {total}"

    def scoreboard(self) -> Widget:
        return hud.scoreboard(self.sim, self._tally)

    def describe(self) -> str:
        return sentences(super().describe(), self._tally)

    def news(self) -> Iterable[News]:
        if self.sim.waiting:
            yield News("shift", self._route, self._tally)
        yield from super().news()

    def result(self) -> Result:
        if self.session.pilot is None and not self._only_reviewed:
            score = RouteScore(self.sim.score.points, self.sim.score.stars)
            self.context.workspace.shifts.note(self._seed, self.sim.players, self._route, score)
        return super().result()

    def onward(self) -> Onward:
        if self._route == ROUTES:
            # Translators: to end one's shift and go home.
            return Onward(tr("Clock off"), self.to_night_shift, self._standing())
        setup = self.session.setup.changed({"route": self._route + 1})
        return Onward(_route_name(self._route + 1), partial(self.play_on, setup), self._standing())

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Freight) -> None:
        """Of the last route, by which time night has fallen."""
        super().poster(ui, rect, ShiftRoute(sim.level, sim.settings.changed({"route": ROUTES})))

    def _standing(self) -> Widget | None:
        if (shift := self._shift) is None:
            return None
        code = code_of(shift.seed)
        text = tr("Shift {code} so far: {total}", code=code, total=shift.total)
        if shift.finished:
            best = next(each for each in self.context.workspace.shifts.bests() if each.crew == shift.crew)
            text = sentences(
                tr("Shift {code} is done: {total}.", code=code, total=shift.total),
                tr("Your best yet!") if best.total == shift.total else tr("Your best is {score}.", score=best.total),
            )
        routes = [
            Said(
                Column(
                    hud.stars(route.stars, 18), Text(str(route.points), theme.SMALL, bold=True), gap=0, align="center"
                ),
                hud.result_in_words(route.stars, route.points),
            )
            for route in shift.routes
        ]
        return Panel(Column(Text(text, theme.BODY + 2, bold=True), Flow(*routes, gap=18), gap=4), pad=(14, 8))
