"""The cart mission in the play scene."""

from collections.abc import Callable, Iterable, Sequence

from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.core.simulation import Event
from crewcart.core.translation import sentences, tr, tr_later
from crewcart.sims.cart import facts
from crewcart.sims.cart.forces import SECOND_CART
from crewcart.sims.cart.mission import Mission
from scenes.kit.scene import Context
from scenes.state.session import Session
from scenes.views.canvas import WorldCanvas
from scenes.views.cart import captions, hud, keys
from scenes.views.cart.backdrops import draw_backdrop
from scenes.views.cart.badges import Labels, name_tag, text_sizes
from scenes.views.cart.cards import ForceCards
from scenes.views.cart.cart import draw_pale_cart
from scenes.views.cart.countdown import Countdown
from scenes.views.cart.crew import draw_portrait
from scenes.views.cart.framing import Framing, Places
from scenes.views.cart.palette import palette_for
from scenes.views.cart.poster import draw_close_up, draw_poster
from scenes.views.cart.reactions import Reactions
from scenes.views.cart.route import route_strip
from scenes.views.cart.standing import Standing
from scenes.views.cart.target import target_graph
from scenes.views.cart.track import draw_masonry, draw_ruler, ruler_height
from scenes.views.cart.world import draw_course, draw_crew
from scenes.views.view import Action, Badge, Frame, Hint, Motion, News, Pad, Result, View
from ui.painter import Control, Painter
from ui.widgets.layout import Column, Widget

# Design pixels of height: for the cart and crew, for their labels at 100% text, and before the route strip gives way.
_WORLD_ROOM = 135
_LABEL_ROOM = 75
_ROUTE_ROOM = 250
_LINE_ROOM = 36
_GUIDED_LEVELS = 3  # of the campaign
_GRAPH_HEIGHT = 100
_Docks = list[facts.DockStatus | None]


def _sized_to_fit(ui: Painter, height: int, needs: Callable[[Painter], int]) -> Painter:
    """Enlarged text shrinks back, in steps, where `height` cannot hold both what it `needs` and the world."""
    for sized in text_sizes(ui):
        if height - needs(sized) >= sized.px(_WORLD_ROOM) + sized.em(_LABEL_ROOM):
            break
    return sized


class CartView(View[Mission]):
    result_delay = 1.8
    shows_ghost = True
    extra_tabs = ("matched",)
    help_text = (
        tr_later(
            "Hold left or right to walk, and tap up to jump. At a ladder, hold up or down to climb. Tap down to drop "
            "through a gallery. Walk up to a sign to read it."
        ),
        tr_later(
            "Beside the cart, your grip key takes or releases a handle. Beside a lever, it pulls the lever. A key "
            "appears under your feet when it does something new there."
        ),
        tr_later(
            "While you grip, the key toward the cart is Push and the key away from it is Pull. Down is Off, and up "
            "steps your strength. A choice stays on until you change it, so no key has to be held. Your badge shows "
            "your force."
        ),
        tr_later(
            "The pointer under the cart marks its center. Stop it in the dock's lit slot, and go Off until the hold "
            "fills."
        ),
        tr_later(
            "A beam gate is a signal, not a wall: cross it while it is closed and the run is lost. So it is when the "
            "crew and the cart spread over more than 20 m. A crash into a bumper costs the medals."
        ),
        tr_later(
            "Click the cargo to see each player's force. The braking guide marks where the cart would stop if everyone "
            "on its handles braked now. The pause menu switches both."
        ),
    )

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session)
        self.player_forces = False

    def reset(self) -> None:
        self.framing = Framing()
        self._standing = Standing()
        self._countdown = Countdown(self.session, self.context.sound)
        self._cards = ForceCards(self.sim)
        self.reactions = Reactions(self.sim, self.context.sound)
        self._before = Places.of(self.sim)

    @property
    def glanced(self) -> Sequence[str]:
        return () if self.sim.layout.graph or self.sim.layout.tug else ("v", "v_2")  # those have cards of their own

    def before_step(self) -> None:
        self._before = Places.of(self.sim)

    def places(self, blend: float) -> Places:
        return self._before.toward(Places.of(self.sim), blend)

    def on_event(self, event: Event) -> None:
        self.reactions.on_event(event)

    @property
    def needs_redraw(self) -> bool:
        return self.sim.finished and bool(self.reactions.effects.particles)

    def draw(self, ui: Painter, frame: Frame[Mission]) -> None:
        sim, stage, reactions = self.sim, frame.stage, self.reactions
        reactions.calm = self.context.preferences.reduced_motion
        reactions.advance(frame.seconds, frame.played, self.session.frozen)
        places = self._standing.arranged(sim, self.places(frame.blend), frame.seconds)
        ghost = None if sim.layout.tug else frame.ghost  # a tug of war is no race
        docks = facts.dock_statuses(sim)

        # The rail's height depends on the stage alone, so that it stays put whatever comes and goes above it.
        below = _sized_to_fit(ui, stage.height, ruler_height)
        on_a_route = not (sim.layout.graph or sim.layout.tug) and stage.height >= below.em(_ROUTE_ROOM)
        route = route_strip(sim, places, ghost) if on_a_route else Widget()
        foot = Rect(stage).move_to(height=route.size(below, stage.width)[1]).move_to(bottom=stage.bottom)
        ruler = Rect(stage.left, foot.top - ruler_height(below), stage.width, ruler_height(below))

        def strips_height(ui: Painter) -> int:
            return self._strips(ui, stage, docks).size(ui, stage.width)[1]

        ui = _sized_to_fit(ui, stage.height - foot.height, strips_height)
        strips = self._strips(ui, stage, docks)
        top = Rect(frame.free).move_to(height=strips.size(ui, frame.free.width)[1])
        # The camera always leaves room for one strip, so that it does not zoom as a line of advice comes and goes.
        height = max(ui.em(_LINE_ROOM), (self._card(ui, stage) or Widget()).size(ui, stage.width)[1])
        room = Rect(stage.left, stage.top + height, stage.width, max(1, ruler.top - stage.top - height))
        headroom = min(room.height // 3, name_tag(ui.style, 1, False).height + ui.px(8))
        under_tags = Rect(room.left, room.top + headroom, room.width, room.height - headroom)
        canvas = self.framing.follow(ui, under_tags, sim, places, frame.seconds, reactions.jolt)

        sky = canvas.area.copy()
        sky.height = ruler.top + ui.px(2) - sky.top
        panned = 0.0 if reactions.calm else self.framing.camera.x
        draw_backdrop(ui, sky, sim.layout.backdrop, panned, reactions.clock)
        cargo = draw_course(canvas, sim, places, docks, reactions.clock, ghost=ghost)
        palette = palette_for(ui, sim.layout.backdrop)
        draw_masonry(canvas, ruler.bottom + ui.px(4), palette)
        uncovered = Rect(
            frame.free.left, top.bottom + ui.px(4), frame.free.width, max(1, ruler.top - top.bottom - ui.px(4))
        )
        labels = self._label(canvas, uncovered, places, cargo, ghost, frame)
        ground, hints = WorldCanvas(below, canvas.origin, canvas.scale), [rect for _, rect in labels.bubbles]
        draw_ruler(ground, ruler, palette, captions.label_track(ground, ruler, captions.track_marks(below, sim), hints))
        route.draw(below, foot.move(0, ui.px(2)))
        ui.surface.blits(labels.behind)
        draw_crew(canvas, sim, places, reactions.actors)
        reactions.effects.draw(canvas)
        labels.draw()
        strips.draw(ui, top)
        self._countdown.draw(ui, uncovered)
        for rect in cargo:
            ui.add(
                Control(
                    "cargo",
                    rect.clip(stage),
                    press=self.toggle_player_forces,
                    focusable=False,
                    shortcut="F4",
                    role="button",
                    name=tr_later("Player forces"),
                )
            )

    def _key_names(self) -> dict[str, str]:
        roster = self.session.roster
        return keys.names_for_all([roster.labels(seat, self.context.keyboard) for seat in roster.people])

    def _card(self, ui: Painter, stage: Rect) -> Widget | None:
        """The graph to match, or a tug of war's efforts."""
        height = min(_GRAPH_HEIGHT, round(stage.height / ui.style.scale * 0.03) * 10)
        return target_graph(ui, self.session.run, self.sim, height) or hud.efforts(ui, self.sim)

    def _strips(self, ui: Painter, stage: Rect, docks: _Docks) -> Widget:
        return Column(self._card(ui, stage) or hud.dock_checks(ui, self.sim, docks), self._advice(), gap=5)

    def _advice(self) -> Widget | None:
        sim, people = self.sim, self.session.roster.people
        has_prompts = sim.layout.prompts and not (sim.layout.graph or sim.layout.tug)  # a card leaves no room for them
        teaching = people and self.session.pilot is None and not self.session.countdown and (sim.waiting or has_prompts)
        return hud.advice(sim, self._key_names() if teaching else None)

    def _label(
        self,
        canvas: WorldCanvas,
        room: Rect,
        places: Places,
        cargo: list[Rect],
        ghost: Mission | None,
        frame: Frame[Mission],
    ) -> Labels:
        sim, preferences = self.sim, self.context.preferences
        labels = Labels(canvas.ui, room)
        labels.taken += cargo
        stark = preferences.high_contrast_names or preferences.high_contrast
        notes = captions.crew_notes(sim)
        crew = captions.tag_crew(canvas, labels, sim, places, notes, stark)
        captions.hint_crew(canvas, labels, sim, places, frame.hints)
        self._cards.list_forces(sim, self.player_forces)
        self._cards.place(canvas, labels, sim, places, crew + cargo, frame.seconds)
        pointers = captions.pointers_ahead(sim)
        captions.label_parts(canvas, labels, sim, places, pointers)
        if self.guided and not sim.finished:
            captions.show_guide(canvas, labels, sim, places)
        if ghost is not None:
            captions.label_ghost(canvas, labels, sim, ghost)
        return labels

    def toggle_player_forces(self) -> None:
        self.player_forces = not self.player_forces

    @property
    def _early(self) -> bool:
        return self.sim.level.campaign and 1 <= self.sim.level.order <= _GUIDED_LEVELS

    @property
    def guided(self) -> bool:
        preferences = self.context.preferences
        return preferences.braking_guide or (self._early and preferences.early_braking_guide)

    def _toggle_guide(self) -> None:
        if not self._early:
            self.context.change_preferences(braking_guide=not self.guided)
        elif self.guided:
            self.context.change_preferences(early_braking_guide=False, braking_guide=False)
        else:
            self.context.change_preferences(early_braking_guide=True)

    def actions(self) -> Sequence[Action]:
        forces = Action(tr("Player forces"), self.toggle_player_forces, self.player_forces)
        guide = Action(tr("Braking guide"), self._toggle_guide, self.guided)
        return (forces,) if self.sim.layout.tug else (forces, guide)

    def pad(self, seat: int) -> Pad:
        return keys.pad(self.sim, self.sim.state.players[seat - 1])

    def badge(self, seat: int) -> Badge:
        return keys.badge(self.sim.state.players[seat - 1])

    def hints(self, seat: int) -> Sequence[Hint]:
        return keys.hints(self.sim, self.sim.state.players[seat - 1])

    def result(self) -> Result | None:
        from scenes.views.cart.ending import result_of

        return result_of(self.session, self.sim)

    def describe(self) -> str:
        from crewcart.sims.cart.describe import describe

        return sentences(self._countdown.word, describe(self.sim))

    def news(self) -> Iterable[News]:
        from scenes.views.cart import narration

        session, keyboard = self.session, self.context.keyboard
        people = session.roster.people if session.pilot is None else ()
        yield News("countdown", self._countdown.word, self._countdown.word, urgent=True)
        yield from narration.news(self.sim, {seat: session.roster.labels(seat, keyboard) for seat in people})

    def tell(self, event: Event) -> str:
        from scenes.views.cart import narration

        return narration.tell(event)

    def motion(self) -> Motion:
        from scenes.views.cart import narration

        return narration.motion(self.sim)

    @classmethod
    def portrait(cls, ui: Painter, rect: Rect, seat: int) -> None:
        draw_portrait(ui, rect, seat)

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Mission) -> None:
        draw_poster(ui, rect, sim)

    @classmethod
    def draw_close_up(cls, ui: Painter, sim: Mission, rect: Rect, origin: tuple[float, float], scale: float) -> None:
        draw_close_up(ui, sim, rect, origin, scale)

    @classmethod
    def surroundings(cls, sim: Mission, body: FreeBody) -> Callable[[Painter, Rect], object]:
        x = sim.state.carts[body.key == SECOND_CART].x

        def paint(ui: Painter, rect: Rect) -> None:
            scale = rect.height / 3.2
            origin = rect.centerx - x * scale, rect.bottom + (sim.track.height(x) - 0.6) * scale
            draw_close_up(ui, sim, rect, origin, scale)

        return paint

    @classmethod
    def describe_surroundings(cls, sim: Mission, body: FreeBody) -> str:
        from scenes.views.cart import narration

        return narration.surroundings(sim, int(body.key == SECOND_CART))

    @classmethod
    def draw_body(cls, ui: Painter, sim: Mission, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        draw_pale_cart(ui, body, center, scale, second=body.key == SECOND_CART)
