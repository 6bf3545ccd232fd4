"""The standard tests on screen: what to press, the plot as it grows, the bench's Test tab and the result card."""

from collections.abc import Mapping
from typing import NamedTuple

from crewcart.core.translation import sentences, tr, tr_later
from crewcart.sims.drive.simulation import Drive
from crewcart.sims.drive.standard_tests import StandardTest
from crewcart.sims.drive.state import Trial
from scenes.views.drive.medals import medal
from scenes.views.view import Result
from ui import theme
from ui.charts.graph import Graph, Series
from ui.widgets.controls import Text, caption
from ui.widgets.layout import Column, Panel, Split, Widget
from ui.widgets.scroll import Scroll

TAB = "test"


class _Words(NamedTuple):
    prompt: str  # {up} and the like become the names of keys
    sentence: str
    # Gold, silver and bronze, where less is better. The standard car earns silver, and gold takes the garage.
    medals: tuple[float, ...] = ()


_WORDS = {
    "skidpad": _Words(
        tr_later("Hold {up} to gain speed. The test driver steers"),
        tr_later("The understeer gradient is {value}: the extra steering that each g of cornering takes."),
    ),
    "step-steer": _Words(
        tr_later("Tap {left} or {right} to steer, and then wait"),
        tr_later("The yaw rate took {value} to reach 90% of its steady value."),
    ),
    "braking": _Words(
        tr_later("Hold {down} to brake"), tr_later("The car stopped from 100 km/h in {value}."), (38.0, 43.0, 50.0)
    ),
    "launch": _Words(
        tr_later("Hold {up} to launch"), tr_later("The car reached 100 km/h in {value}."), (5.0, 6.2, 7.5)
    ),
}


def prompt(sim: Drive, keys: Mapping[str, str]) -> str:
    """What to press, for as long as the test is waiting for it."""
    trial, driver = sim.state.trial, sim.state.entrants[0].driver
    if trial is None or sim.finished:
        return ""
    busy = trial.began is not None if sim.layout.test == "step-steer" else any(driver.keys.values())
    return "" if busy else tr(_WORDS[sim.layout.test].prompt, **keys)


def plot(id: str, test: StandardTest, trial: Trial, *, small: bool = False) -> Graph:
    xs, ys = [x for x, _ in trial.points], [y for _, y in trial.points]
    lines = () if small else test.lines(trial)
    series = [Series(xs, ys, tr("Measured") if lines else "", theme.BLUE, "points" if test.is_scatter else "line")]
    for line in lines:
        across, up = zip(line.start, line.end, strict=True)
        series.append(Series(across, up, line.label, theme.ORANGE, "dashes"))
    x, y = test.plot_x, test.plot_y
    return Graph(id, series, y.label, y.unit, x_label=x.label, x_unit=x.unit, height=90 if small else 160)


def bench_tab(sim: Drive) -> Widget:
    test, trial = sim.test, sim.state.trial
    assert test is not None and trial is not None
    value = test.result(trial)
    reading = Column(
        caption(test.metric.label),
        Text(tr("Not measured yet") if value is None else test.metric.show(value), theme.NUMBER, bold=True),
        Text(test.method, theme.SMALL),
        *(Text(warning, theme.SMALL, theme.ORANGE, bold=True) for warning in sim.warnings()),
        gap=6,
    )
    return Scroll(TAB, Split(plot(TAB, test, trial).grow(2.5), Panel(reading, pad=12).grow(), gap=8))


def result_of_test(sim: Drive) -> Result:
    test, trial = sim.test, sim.state.trial
    assert test is not None and trial is not None
    value, words = test.result(trial), _WORDS[sim.layout.test]
    if value is None:
        return Result(tr("No result"), False, test.no_result, bench_tab=TAB)
    sentence = sentences(tr(words.sentence, value=test.metric.show(value)), *sim.warnings())
    # A time that game aids helped with is no measurement, and earns nothing.
    medals = (
        [medal(test.metric.label, value, words.medals, test.metric.show)] if words.medals and not sim.state.aids else []
    )
    score = value if words.medals else None
    return Result(tr("Measured"), True, sentence, medals, graphed=test.graphed[1], score=score, bench_tab=TAB)
