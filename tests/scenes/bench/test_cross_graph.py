import numpy as np
from pytest import approx

from scenes.bench import exports, pictures
from scenes.bench.cross_graph import paired
from tests.scenes.bench.test_bench import review
from ui.charts.graph import Series


def against(game, channel, *shown):
    game.session.graphs.picked = list(shown)
    return game.click("pick across").click(f"across:{channel}")


def test_a_mean_goes_with_the_middle_of_its_interval_and_an_impact_is_left_out():
    times = [0, 1, 2, 3]
    xs, ys = paired(Series(times, [0, 2, 6, 6]), Series(times, [None, 5, 7, 900], style="steps"), impacts=[2.5])
    assert np.array_equal([xs, ys], [[np.nan, 1, 4, np.nan], [np.nan, 5, 7, np.nan]], equal_nan=True)


def test_momentum_against_velocity_has_the_mass_as_its_slope(game):
    review(game, "lab", tab="graphs", mass=6.5)
    text = against(game, "v", "momentum").click("fit a line").text
    assert "Slope 6.5 ± 0 kg," in text and "Velocity (m/s)" in text and "1.2 s" not in text
    assert "1.2 s" in game.click("across:").text


def test_the_buffer_obeys_hookes_law(game):
    review(game, "collision-lab", tab="graphs")
    seen = game.scene.review
    xs, ys = paired(*(seen.series(seen.channels[key]) for key in ("compression", "link_force_2")))
    assert ys[11:25] == approx(3 * 4**2 * xs[11:25], rel=0.005)


def test_a_constant_or_blank_channel_can_be_the_axis(game):
    for seconds in (0, 1):
        review(game, "lab", seconds, tab="graphs")
        game.session.graphs.against, game.session.graphs.fit = "net_force", True
        assert game.text.count("Net force (N)") == 5


def test_the_png_has_the_same_axis(game, monkeypatch):
    review(game, "lab", tab="graphs")
    against(game, "x", "work")
    drawn = []

    def surface(seen, channels, choices):
        drawn.append(choices.across(seen.run).key)
        return pictures.graphs_surface(seen, channels, choices)

    monkeypatch.setattr(exports, "graphs_surface", surface)
    game.press("f3").click("Graphs PNG")
    assert drawn == ["x"] and len(game.exports("lab-graphs*.png")) == 1
