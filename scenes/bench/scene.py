"""The bench: tabs over one run, a timeline through it, and the buttons that lead back into play."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame

from crewcart.core.translation import localized, sentences, tr, tr_in
from scenes.bench.draw import DrawTab
from scenes.bench.exports import more_dialog
from scenes.bench.forces import ForcesTab
from scenes.bench.graphs import GraphsTab
from scenes.bench.log import LogTab, log_size
from scenes.bench.model import ModelTab
from scenes.bench.predict import PredictTab
from scenes.bench.review import Review
from scenes.bench.tab import BenchRun, ContributedTab, ReviewTab, leave_for_play
from scenes.bench.timeline import TIMELINE, Timeline
from scenes.kit import routes
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context, Shortcuts
from scenes.kit.tabs import Tab
from scenes.kit.tools import Tool, tool_row
from scenes.state.clock import clock_text, status_text
from scenes.state.session import Session
from scenes.views import view_class
from ui import theme
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import Button, Text, caption
from ui.widgets.layout import Column, Flow, Row, Sized, Widget
from ui.widgets.scroll import Scroll

_ROOMY_TEXT = 1.25  # above this text size the buttons scroll with the tab, which would otherwise have no room


class BenchScene(PaperScene):
    """`extra_tabs` are those that a view may ask for by key."""

    help_topic = "bench"
    edge, margins = 10, (26, 22)

    def __init__(
        self, context: Context, route: routes.Bench, extra_tabs: Mapping[str, Callable[[Context, Session], Tab]]
    ) -> None:
        super().__init__(context)
        self.session = session = route.session
        session.pause()
        self.silent = session.setup.level.section == "classroom"
        self._bench = bench = BenchRun(session, route.tick)
        view = view_class(session.setup.level)
        tabs = [
            *(kind(context, bench) for kind in (ForcesTab, PredictTab, GraphsTab, LogTab)),
            *(ContributedTab(context, bench, each) for each in view.tabs(context, session)),
            *(extra_tabs[key](context, session) for key in view.extra_tabs),
            ModelTab(context, bench),
            DrawTab(context, bench),
        ]
        self.tabs = {each.key: each for each in tabs if each.applies}
        self.tab: Tab = self.tabs.get(route.tab) or self.tabs["graphs"]
        self.focus.id = TIMELINE if self.tab.follows_timeline else f"tab:{self.tab.key}"
        self._entering = True  # no key has been pressed since the tab was picked
        self.tab.opened()

    @property
    def review(self) -> Review:
        return self._bench.review

    @property
    def animating(self) -> bool:
        return self.tab.animating

    @property
    def showing(self) -> object:
        return self.tab.key

    @property
    def spoken_name(self) -> str:
        return tr("{name}: {value}", name=tr("Bench"), value=self.tab.title)

    def _read_state(self) -> None:
        if self.context.listening:
            state = self.tab.state() if isinstance(self.tab, ReviewTab) and self.tab.follows_timeline else ""
            self.context.announce(sentences(f"{localized(self.tab.status) or self._status()}.", state), urgent=True)

    def show_tab(self, key: str) -> None:
        if key != self.tab.key:
            self.tab.closed()
            self.tab = self.tabs[key]
            self.tab.opened()
            self.context.announce(self.tab.title)

    def _pick(self, key: str) -> None:
        self.show_tab(key)
        if self.tab.entry:
            self.focus.move_to(self.tab.entry)

    def handle(self, event: pygame.Event) -> bool:
        """After a tab's number key the focus stays on the tabs, so that other numbers work. Tab then goes in."""
        if event.type != pygame.KEYDOWN:
            return False
        entering, self._entering = self._entering and self.focus.id == f"tab:{self.tab.key}", False
        forward = event.key == pygame.K_TAB and not getattr(event, "mod", 0) & pygame.KMOD_SHIFT
        if entering and self.tab.entry and (forward or event.key == pygame.K_DOWN):
            self.focus.move_to(self.tab.entry)
            return True
        return False

    def update(self, seconds: float) -> None:
        self.tab.update(seconds)
        self.review.needs_simulation = self.tab.needs_simulation
        if self.tab.follows_timeline and self.review.update():
            self.context.needs_redraw = True

    def back(self) -> None:
        self.tab.closed()
        self.context.back()

    def _to_play(self) -> None:
        self.tab.closed()
        leave_for_play(self.context, self.session)

    def run_on(self) -> None:
        """From the end of the run, wherever the timeline is."""
        self._to_play()
        self.session.resume()

    def retry(self) -> None:
        self._to_play()
        self.session.retry()

    def retry_from_here(self) -> None:
        tick = self.review.wanted
        self._to_play()
        self.session.retry_from(tick)
        self.context.toast(
            tr("Back at {time}, and paused. Undo retry brings the rest back.", time=self.session.clock_text)
        )

    def save_checkpoint(self) -> None:
        saved = self.session.run.fork(self.review.wanted if self.tab.follows_timeline else None)
        if saved.finished:
            self.context.toast(tr("The run is over here. Scrub back to save an earlier moment."))
            return
        self.session.checkpoints.append(saved)
        self._bench.find_landmarks()
        self.context.sound.play("checkpoint")
        self.context.toast(tr("Checkpoint saved at {time}", time=clock_text(saved.sim.time)))

    def export_csv(self) -> None:
        self.context.export(self.session.attempt.csv(self.context.preferences.dialect))

    def _usual_tools(self) -> list[Tool]:
        session, review = self.session, self.review
        scrubbed = review.wanted < review.last_tick and self.tab.follows_timeline
        undo = [Tool(tr("Undo retry"), pygame.K_F8, session.undo_retry)] if session.abandoned else []
        return [
            Tool(tr_in("button", "Run"), pygame.K_SPACE, None if session.run.finished else self.run_on, on=True),
            Tool(tr("Checkpoint"), pygame.K_F5, self.save_checkpoint),
            Tool(tr("Retry"), pygame.K_BACKSPACE, self.retry),
            Tool(tr("Retry from here"), pygame.K_F9, self.retry_from_here if scrubbed else None),
            *undo,
            Tool(tr("Export CSV"), pygame.K_F2, self.export_csv),
            Tool(
                tr("More exports"),
                pygame.K_F3,
                lambda: self.context.show(more_dialog(self.context, session, review, self.tab.key)),
            ),
            Tool(tr("Picture"), pygame.K_F12, self.context.save_picture),
            Tool(tr("Help"), pygame.K_F1, self.context.open_help),
        ]

    def shortcuts(self) -> Shortcuts:
        keys = {tool.key: tool.act for tool in self.tab.tools(self._usual_tools()) if tool.act}
        if not (self.focus.control and self.focus.control.typed):
            keys |= {pygame.K_r: self._read_state, **self.tab.shortcuts()}
            keys |= {pygame.K_1 + index: partial(self._jump_to, key) for index, key in enumerate(list(self.tabs)[:9])}
        return keys

    def _jump_to(self, key: str) -> None:
        self.show_tab(key)
        self._entering = True
        if self.focus.id != TIMELINE or not self.tab.follows_timeline:
            self.focus.move_to(f"tab:{key}")

    def build(self, ui: Painter) -> Widget:
        tab, review = self.tab, self.review
        roomy = ui.style.text_scale <= _ROOMY_TEXT
        buttons = tool_row(tab.tools(self._usual_tools()), tab.key)
        content = tab.build(ui).grow()
        body = Scroll(f"tab:{tab.key}", content if roomy else Column(content, buttons))
        timeline = None
        if tab.follows_timeline:
            size = caption(log_size(review)) if roomy else None
            timeline = Row(Timeline(review, self._bench.landmarks).grow(), size, gap=14, align="end")
        return Column(self._header(roomy), body.grow(), timeline, buttons if roomy else None, gap=8)

    def _header(self, roomy: bool) -> Widget:
        def tabs() -> Widget:
            buttons = (
                Button(each.title, partial(self._pick, key), selected=each is self.tab, small=True, id=f"tab:{key}")
                for key, each in self.tabs.items()
            )
            return Flow(*buttons, gap=6, align="center" if roomy else "start")

        chooser = Cached("tabs", self.tab.key, tabs).grow()
        close = Button(tr("Close"), self.back, key="Esc", small=True, id="close")
        status = Text(self.tab.status or self._status(), 15, theme.MUTED, fit=True)
        if not roomy:
            return Column(Row(Text(tr("Bench"), bold=True), status.grow(), close, gap=12), chooser, gap=4)
        name = Text(tr("Bench"), theme.TITLE, bold=True)
        return Row(name, Sized(status, 230), chooser, close, gap=12)

    def _status(self) -> str:
        review = self.review
        if not self.tab.follows_timeline or review.tick == review.last_tick:
            return status_text(self.session.sim, tr("Paused"))
        here = [mark.name for mark in self._bench.landmarks if mark.tick == review.tick]
        time = clock_text(review.time)
        return tr("{event} at {time}", event=here[0], time=time) if here else tr("Reviewing at {time}", time=time)
