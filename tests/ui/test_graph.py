import math

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Surface
from pytest import approx

from ui import theme
from ui.charts import graph
from ui.charts.graph import Graph, Guide, Mark, Series
from ui.charts.graph_data import area_unit, fitted_axis, measure_range, slope_unit, thinned
from ui.charts.scales import tick_text
from ui.painter import Style
from ui.widgets.card import picture
from ui.widgets.focus import Focus

TIMES = np.arange(0, 81) / 20


class Screen:
    def __init__(self, build):
        self.build, self.focus, self.surface = build, Focus(), Surface((800, 400))
        self.draw()

    def draw(self):
        ui = self.focus.painter(self.surface, Style())
        self.build().draw(ui, self.surface.get_rect())
        self.focus.finish(ui, True)
        self.texts = ui.texts
        return " ".join(drawn.text for drawn in ui.texts)

    def keys(self, *keys, mod=0):
        for key in keys:
            self.focus.control_key(pygame.Event(pygame.KEYDOWN, key=key, mod=mod))
            self.draw()

    def mouse(self, kind, label):
        at = next(drawn.rect.centerx for drawn in self.texts if drawn.text == label), 200
        self.focus.pointer(pygame.Event(kind, pos=at, button=1), self.surface.size)


def speeding_up(**options):
    return Graph("v", [Series(TIMES, 1.5 * TIMES)], "Velocity", "m/s", **options)


@given(st.floats(-1e12, 1e12), st.floats(0, 1e12), st.integers(0, 10))
def test_an_axis_covers_its_data_with_a_few_distinct_ticks(low, length, most):
    axis = fitted_axis((low, low + length), most)
    slack = 2e-6 * (axis.high - axis.low)
    assert axis.low <= low + slack and low + length - slack <= axis.high
    assert 2 <= len(axis.ticks) <= max(2, most) + 3


def test_ticks_are_round_and_rounding_noise_is_not_magnified():
    assert [tick_text(tick) for tick in fitted_axis((-0.1, 0.3000000001), 5).ticks] == [
        "−0.1",
        "0",
        "0.1",
        "0.2",
        "0.3",
    ]
    assert fitted_axis((1 - 1e-13, 1 + 1e-13), 4).high > 1.05
    assert fitted_axis((0.2, 40), 4, log=True).ticks == approx((0.1, 1, 10, 100))


def test_thinning_keeps_a_peak_one_sample_wide():
    y = np.sin(np.arange(100_001) / 999)
    y[[12_345, 77_777]] = 9, -9
    kept = thinned(y, 500)
    assert len(kept) <= 1002 and {0, 12_345, 77_777, 100_000} <= set(kept)


def test_a_run_that_never_began_has_no_negative_times():
    assert "−1 s" not in Screen(lambda: Graph("g", [Series([0], [0])], "Velocity", "m/s")).draw()


def test_a_range_gives_slope_mean_and_area():
    assert measure_range(Series(TIMES, 1.5 * TIMES), 1, 3) == approx((1, 3, 1.5, 3, 6, 3))
    assert measure_range(Series(TIMES, TIMES**2 / 2), 1, 3).slope == approx(2)
    assert measure_range(Series(TIMES, TIMES), 1.01, 1.06) is None


def test_the_area_under_interval_means_is_the_impulse():
    force = Series(TIMES, [None] + [10] * 40 + [0] * 40, style="steps")
    assert measure_range(force, 0, 4).area == approx(20)
    assert measure_range(force, 2, 4).area == 0


@pytest.mark.parametrize(
    ("unit", "slope", "area"), [("m", "m/s", "m*s"), ("m/s", "m/s^2", "m"), ("m/s^2", "m/s^3", "m/s"), ("", "1/s", "s")]
)
def test_units_follow_the_calculus(unit, slope, area):
    assert (slope_unit(unit, "s"), area_unit(unit, "s")) == (slope, area)


def test_a_range_is_selected_with_the_mouse():
    screen = Screen(lambda: speeding_up(selectable=True))
    screen.mouse(pygame.MOUSEBUTTONDOWN, "3 s")
    screen.mouse(pygame.MOUSEMOTION, "1 s")
    assert "1 to 3 s: slope +1.50 m/s², mean +3.00 m/s, area +6.00 m" in screen.draw()


def test_a_range_is_selected_and_cleared_with_the_keyboard():
    screen = Screen(lambda: speeding_up(selectable=True))
    screen.keys(pygame.K_RETURN, pygame.K_END)
    assert "0 to 4 s: slope +1.50 m/s², mean +3.00 m/s, area +12.0 m" in screen.draw()
    screen.keys(pygame.K_ESCAPE)
    assert "slope" not in screen.draw()
    screen.keys(pygame.K_LEFT, pygame.K_LEFT, mod=pygame.KMOD_SHIFT)
    assert "3.9 to 4 s" in screen.draw()


def test_a_graph_is_painted_again_only_when_its_data_change(monkeypatch):
    painted, paint, y = [], graph.paint_plot, [None, 1.0, 2.0]
    monkeypatch.setattr(graph, "paint_plot", lambda *given: painted.append(1) or paint(*given))
    screen = Screen(lambda: Graph("g", [Series([0, 1, 2], y)], cursor=len(painted)))
    screen.draw()
    assert len(painted) == 1
    y[2] = 3.0
    screen.draw()
    assert len(painted) == 2


@pytest.mark.parametrize("y", [[], [None], [None, None], [5], [0, 0], [1e300, -1e300], [math.inf, 1], [1e-300, 0, -1]])
@pytest.mark.parametrize("log", [False, True])
def test_odd_data_still_gives_a_graph(y, log):
    series = [Series(range(len(y)), y, style, style=style) for style in ("line", "steps", "dashes", "points")]
    extras = {"guides": [Guide(1, label="Limit")], "marks": [Mark(0, 1, "Here")], "cursor": 0, "selectable": True}
    screen = Screen(lambda: Graph("g", series, "Odd", log_x=log, log_y=log, **extras))
    screen.keys(pygame.K_RETURN, pygame.K_RIGHT, pygame.K_END)
    assert "Odd" in screen.draw()


def test_a_picture_shows_the_line():
    image = picture(Graph("g", [Series(TIMES, TIMES, color=theme.RED)]), (400, 300), 2)
    assert image.size == (800, 600)
    assert (pygame.surfarray.array3d(image) == theme.RED).all(axis=2).sum() > 1000
