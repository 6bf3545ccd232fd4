"""The garage: presets, and every setting in its group."""

from dataclasses import replace
from functools import partial

from crewcart.core.settings import Setting, Settings, Value
from crewcart.core.translation import tr
from crewcart.sims.drive.presets import PRESETS
from crewcart.sims.drive.settings import GROUPS
from crewcart.sims.drive.simulation import Drive
from crewcart.sims.drive.spec import number_or
from scenes.state.session import Session
from ui import theme
from ui.input.choices import choice_label
from ui.widgets.cache import Cached
from ui.widgets.controls import Text, caption, choice
from ui.widgets.forms import setting_control
from ui.widgets.layout import Column, Widget, rule

_CARS = "cars"


def preset_of(settings: Settings) -> str:
    """The preset that these settings match, or nothing."""
    return next((name for name, preset in PRESETS.items() if preset.settings.items() <= settings.items()), "")


class Garage:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._group = _CARS

    def pick(self, name: str) -> None:
        session = self._session
        session.restart(session.setup.changed({**session.sim.settings, **PRESETS[name].settings}))

    def pick_next(self) -> str:
        names, now = list(PRESETS), preset_of(self._session.sim.settings)
        name = names[(names.index(now) + 1) % len(names)] if now else names[0]
        self.pick(name)
        return name

    def panel(self, sim: Drive) -> Widget:
        shown = tuple(sim.settings.items()), tuple(sim.warnings()), self._group
        return Cached("garage", shown, partial(self._build, sim), fields=True)

    def _build(self, sim: Drive) -> Widget:
        labels = {_CARS: tr("Cars")} | {key: group.label for key, group in GROUPS.items()}
        tabs = choice("group", labels, self._group, self._show, name=tr("Part of the garage"))
        return Column(
            tabs, rule(), self._cars(sim) if self._group == _CARS else self._parts(sim), *map(_warning, sim.warnings())
        )

    def _cars(self, sim: Drive) -> Widget:
        preset = preset_of(sim.settings)
        return Column(
            choice(
                "preset",
                {key: each.label for key, each in PRESETS.items()},
                preset,
                self.pick,
                name=tr("Ready-made cars"),
            ),
            Text(PRESETS[preset].about if preset else tr("Your own tune."), theme.SMALL),
            caption(tr("Picking one rebuilds the car and starts a new run.")),
        )

    def _parts(self, sim: Drive) -> Widget:
        settings = [sim.settings.declaration(setting.key) for setting in GROUPS[self._group].settings]
        live = [setting for setting in settings if setting.live]
        fixed = [setting for setting in settings if not setting.live]
        effect = (
            tr("These start a new run.")
            if self._group == "course"
            else tr("These rebuild the car and start a new run.")
        )
        return Column(
            _warning(effect) if fixed else None,
            *(self._control(sim, setting) for setting in fixed),
            Text(tr("These change as you drive."), theme.SMALL, theme.GREEN, bold=True) if live else None,
            *(self._control(sim, setting) for setting in live),
        )

    def _control(self, sim: Drive, setting: Setting) -> Widget:
        change = partial(self._session.change, setting.key)
        value, number = sim.settings[setting.key], _numbers_in_use(sim).get(setting.key)
        if number is None:
            return setting_control(setting, value, change, explain=True)
        words: dict[Value, str] = {word: choice_label(setting, word) for word in setting.choices}
        slider = setting_control(replace(setting, choices=()), round(number, 6), change)
        return Column(
            slider,
            choice(f"setting:{setting.key}", words, value, change, name=setting.label),
            caption(setting.help),
            gap=2,
        )

    def _show(self, group: str) -> None:
        self._group = group


def _numbers_in_use(sim: Drive) -> dict[str, float]:
    """What the settings that may hold a word come to, so that their sliders start from there."""
    both = sim.settings.number("anti_roll")
    bars = {key: number_or(sim.settings, key, both) for key in ("anti_roll_front", "anti_roll_rear")}
    return {"cg_to_front": sim.spec.to_front, "traction": sim.spec.traction, "circle": sim.spec.circle, **bars}


def _warning(text: str) -> Widget:
    return Text(text, theme.SMALL, theme.ORANGE, bold=True)
