"""The side panel: A's or B's parts, and the road and solver that they share."""

from functools import partial

from crewcart.core.numbers import trimmed
from crewcart.core.settings import Value
from crewcart.core.translation import tr, tr_later
from crewcart.sims.ride.corner import PARTS, PRESETS
from crewcart.sims.ride.roads import ROAD_SETTINGS
from crewcart.sims.ride.study import INITIAL, PREFIXES, Study, corner_settings
from scenes.views.ride.art import COLORS
from scenes.views.ride.editor import Editor
from ui.widgets.cache import Cached
from ui.widgets.controls import Button, Text, caption, choice, switch
from ui.widgets.forms import setting_control
from ui.widgets.layout import Column, Flow, Widget, rule

_SECTIONS = {"A": tr_later("Edit A"), "B": tr_later("Edit B"), "road": tr_later("Road"), "solver": tr_later("Solver")}


class StudyPanel:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.section = "A"
        self.advanced = False

    def build(self) -> Widget:
        """Each part is kept by itself, since a dragged slider changes only one."""
        study = self._study()
        if self.section in PREFIXES:
            controls = self._corner(self.section, study)
        else:
            controls = self._road(study) if self.section == "road" else self._solver()
        return Column(Cached("ride:sections", self.section, self._sections), rule(), *controls, gap=6)

    def _study(self) -> Study:
        return Study.of(self.editor.session.setup.settings)

    def _sections(self) -> Widget:
        return choice("ride:edit", _SECTIONS, self.section, partial(setattr, self, "section"), name=tr("What to edit"))

    def _control(self, key: str, *, explain: bool = False) -> Widget:
        settings = self.editor.session.setup.settings

        def change(value: Value) -> None:
            self.editor.change({key: value})

        build = partial(setting_control, settings.declaration(key), settings[key], change, explain=explain)
        return Cached(f"ride:setting:{key}", settings[key], build, fields=True)

    def _corner(self, name: str, study: Study) -> list[Widget]:
        corner = study.corners[name]
        chosen = next((label for label, preset in PRESETS.items() if preset == corner), None)
        ratio = trimmed(min(corner.damping / (corner.critical_damping or 1), 1e6), 2)
        return [
            Text(tr("Configuration {name}", name=name), color=COLORS[name], bold=True),
            Cached("ride:presets", (name, chosen), partial(self._presets, name, chosen)),
            *(self._control(PREFIXES[name] + part) for part in PARTS),
            caption(tr("Damping ratio {ratio}", ratio=ratio)),
            Cached("ride:copy", name, partial(self._copying, name)),
        ]

    def _presets(self, name: str, chosen: str | None) -> Widget:
        buttons = [
            Button(
                label,
                partial(self.editor.change, corner_settings(name, preset), undoable=True),
                selected=label == chosen,
                small=True,
                id=f"preset:{index}",
            )
            for index, (label, preset) in enumerate(PRESETS.items())
        ]
        return Flow(*buttons, gap=6)

    def _copying(self, name: str) -> Widget:
        other = "B" if name == "A" else "A"

        def copy() -> None:
            self.editor.change(corner_settings(name, self._study().corners[other]), undoable=True)

        return Flow(
            Button(tr("Copy {name}", name=other), copy, small=True, id="copy"),
            Button(tr("Swap A and B"), self.editor.swap, small=True, id="swap a and b"),
            gap=6,
        )

    def _road(self, study: Study) -> list[Widget]:
        keys = ("road", *ROAD_SETTINGS[study.conditions.road.kind])
        return [caption(tr("A and B share the road.")), *(self._control(key, explain=True) for key in keys)]

    def _solver(self) -> list[Widget]:
        return [
            *(self._control(key, explain=True) for key in ("duration", "step")),
            switch(
                tr("Advanced: initial state"),
                self.advanced,
                partial(setattr, self, "advanced"),
                id="advanced initial state",
            ),
            *(self._control(key) for key in INITIAL if self.advanced),
            Flow(
                Button(tr("Restore all defaults"), self.editor.restore_defaults, small=True, id="restore all defaults")
            ),
        ]
