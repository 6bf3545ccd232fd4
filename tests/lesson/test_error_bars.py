import re

import pygame
from pytest import approx

from crewcart.lesson import figures, topics
from crewcart.lesson.plots import Plot, mean_series
from crewcart.lesson.relations import Relation
from crewcart.lesson.results import TrialRow
from scenes.classroom.parts import graph_of
from ui.charts.graph_plot import paint_plot
from ui.painter import Painter, Style

PLOT = Plot("Force", "N", "Acceleration", "m/s^2", [mean_series("Means", [(1, 2), (2, 3), (1, 10)])])


def test_repeats_become_a_mean_with_its_standard_error():
    assert (PLOT.series[0].points, PLOT.series[0].errors) == ([(1, 6), (2, 3)], [approx(4), 0])
    assert not mean_series("", [(1, 2), (2, 3)]).errors


def test_a_printed_bar_spans_the_error_and_the_axis_makes_room():
    ((foot, head),) = re.findall(r'class="error" d="M\S+ ([\d.]+)h8m-4 0V([\d.]+)', figures.graph(PLOT))
    assert (float(foot), float(head)) == approx((230 - 0.2 * 202, 28))


def test_the_window_draws_the_same_bar():
    pygame.font.init()
    ui, chart = Painter(pygame.Surface((400, 300)), Style()), graph_of("bars", PLOT).chart
    plot = paint_plot(ui, ui.surface.get_rect(), chart)
    inked = [ui.surface.get_at((round(plot.across(1)), round(plot.down(y))))[:3] for y in (1, 2.5, 9.5)]
    assert [color == chart.series[0].color for color in inked] == [False, True, True]


def test_answers_that_are_all_the_same_get_no_r_squared():
    rows = [TrialRow("A", mass=2, net_force=force, acceleration=0) for force in (1, 2, 3)]
    assert Relation.of(rows, topics.named("second-law").class_graph).summary()[-1] == "r² = –"
