"""Graphs and force diagrams for those who cannot see them."""

import math
import re
from itertools import groupby

import numpy as np
import pygame
import pytest

from crewcart.core.forces import Force, FreeBody
from ui.audio.synth import RATE, sweep_bytes
from ui.charts.diagram import Diagram
from ui.charts.graph import Graph, Guide, Mark, Series
from ui.charts.graph_reading import Reading

T = np.arange(201) / 20


def reading(*series, **options):
    return Reading(Graph("g", series, "Velocity", "m/s", **options).chart)


def shapes(y, x=T, **options):
    return re.findall(r"it ([a-z ]+?) (?:from|at|to|[-+−\d])", reading(Series(x, y, **options)).words)


def test_straight_stretches_are_told_with_their_times_and_values():
    assert reading(Series(T, np.interp(T, [0, 2, 7, 10], [0, 4, 4, -2]))).words == (
        "From 0 s to 2 s it rises steadily from 0.00 m/s to +4.00 m/s. From 2 s to 7 s it stays level at +4.00 m/s. "
        "From 7 s to 10 s it falls steadily from +4.00 m/s to −2.00 m/s. "
        "Highest: +4.00 m/s at 2 s. Lowest: −2.00 m/s at 10 s."
    )


@pytest.mark.parametrize(
    ("y", "told"),
    [
        (T**2, ["rises ever more steeply"]),
        (25 - (T - 5) ** 2, ["rises ever less steeply", "falls ever more steeply"]),
        ((T - 10) ** 2, ["falls ever less steeply"]),
        (3 + 1e-15 * T, ["stays level"]),
        (np.minimum(T, 2.017), ["rises steadily", "stays level"]),  # a corner between two samples is no jump
        (np.maximum(T, 2.017), ["stays level", "rises steadily"]),
        (np.where(T < 4, 2.0, -1.0), ["stays level", "jumps", "stays level"]),
    ],
)
def test_shapes(y, told):
    assert shapes(y) == told


@pytest.mark.parametrize("seed", range(5))
def test_noise_is_not_told_as_shape(seed):
    noise = np.random.default_rng(seed).normal(0, 0.05, len(T))
    assert shapes(2 + noise) == ["stays near"]
    assert shapes(T + noise) == ["rises steadily"]


@pytest.mark.parametrize("mixed", [0, 1.7, 2.5])
def test_a_step_holds_over_the_interval_that_ends_at_it(mixed):
    y = np.concatenate([[np.nan], [5] * 40, [mixed], [0] * 159])
    assert reading(Series(T, y, style="steps")).words == (
        "From 0 s to 2 s it stays level at 5.00 m/s. From 2 s to 10 s it stays level at 0.00 m/s."
    )


def test_a_smooth_pulse_in_steps_is_no_row_of_jumps():
    pulse = np.where(abs(T - 1) < 0.5, np.cos(np.pi * (T - 1)), 0)
    told = [words.split()[0] for words in shapes(pulse, style="steps")]
    assert [word for word, _ in groupby(told)] == ["stays", "rises", "falls", "stays"]


def test_one_high_step_is_a_jump():
    assert shapes(np.where(T == 3, 9.0, 1.0), style="steps") == ["stays level", "jumps", "stays level"]


def test_a_busy_curve_is_summed_up():
    x = np.linspace(0, 10, 20_001)
    words = reading(Series(x, np.sin(2 * np.pi * x) * np.exp(-x / 9))).words
    assert "too often to list" in words and "Highest: +0.973 m/s at 0.247 s." in words


@pytest.mark.parametrize(
    ("y", "told"), [([2, 4, 6, 8], "near a rising straight line"), ([12, 6, 4, 3], "fall, but not along a straight")]
)
def test_points(y, told):
    assert told in reading(Series([1, 2, 3, 4], y, style="points")).words


def test_marks_guides_and_nothing():
    words = reading(Series([], []), marks=[Mark(2, 3, "Guess")], guides=[Guide(y=5, label="Limit")]).words
    assert words == "Nothing is plotted yet. Guess: 3.00 m/s at 2 s. Limit: a line at 5.00 m/s."


def test_the_table_has_every_known_sample_of_every_series():
    table = reading(Series([0, 0.001, 0.002], [1, None, -2], "A"), Series([5], [0.25], "B"))
    assert table.headers == ["Time (s)", "Velocity (m/s)", "Series"]
    rows = [table.row(index) for index in range(table.count)]
    assert rows == [["0.000", "+1.000", "A"], ["0.002", "−2.000", "A"], ["5.000", "+0.250", "B"]]


def test_the_sound_rises_two_octaves_over_the_graphs_height():
    wave = np.frombuffer(sweep_bytes(reading(Series(T, np.where(T < 5, 0, 3))).notes(), 1), np.int16)

    def hertz(second):
        return np.abs(np.fft.rfft(wave[round(second * RATE) :][:RATE])).argmax()

    assert (hertz(0.2), hertz(1.8)) == (220, 880)


def test_a_diagram_on_a_slope_reads_as_its_arrows_and_their_sum():
    pygame.font.init()
    forces = Force("Weight", "weight", -5, -5 * math.sqrt(3)), Force("Normal", "normal", y=5 * math.sqrt(3))
    body = FreeBody("Cart", 1, (*forces, Force("Rope", "applied", 7)), angle=math.radians(30))
    assert Diagram("d", body).in_words() == [
        "Weight: 10.00 N downward. Its part along the axis is −5.00 N.",
        "Normal: 8.66 N out of the slope.",
        "Rope: 7.00 N along the slope, to the right.",
        "Net (a sum, not a force): ΣF = +2.00 N. Right is +.",
    ]
