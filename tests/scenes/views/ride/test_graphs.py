import numpy as np
import pytest

from ui.charts import graph, graph_plot
from ui.charts.graph_data import simplified


@pytest.fixture
def painted(monkeypatch):
    """The charts, as they are repainted."""
    charts, paint = [], graph.paint_plot
    monkeypatch.setattr(graph, "paint_plot", lambda ui, rect, chart: (charts.append(chart), paint(ui, rect, chart))[1])
    return charts


@pytest.mark.parametrize("road", [{"bump_duration": 0.002, "start": 3.3333}, {"road": "random", "speed": 60}])
def test_graphs_keep_the_peaks_of_100001_samples(game, monkeypatch, road):
    game.play("ride", duration=10, step=0.0001, **road).draw()
    drawn, pixels = [], graph_plot.Plot.pixels
    monkeypatch.setattr(graph_plot.Plot, "pixels", lambda plot, x, y: (drawn.append(y), pixels(plot, x, y))[1])
    game.press("f4").draw()
    assert 0 < max(map(len, drawn)) < 2_000
    extremes = {(y.min(), y.max()) for y in drawn}
    for name in "AB":
        for key in ("sprung_z", "sprung_a", "travel", "tire_force"):
            column = game.session.sim.solution(name).columns[key]
            assert len(column) == 100_001 and (column.min(), column.max()) in extremes


def test_zooming_finds_the_bump_and_panning_stays_inside_the_study(game, painted):
    game.play("ride", start=2).click("Time series").click("ride:zoom:0.5").draw()
    assert painted[-1].x_range == pytest.approx((1.95, 2.45)) and len(painted[-1].series[0].x) == 501
    game.scene.focus.controls["ride:pan"].drag((10_000, 0), True)
    game.draw()
    assert painted[-1].x_range == (4.5, 5)
    game.scene.view.editor.change({"road": "flat", "duration": 0.3})
    game.draw()
    assert painted[-1].x_range == (0, 0.3)


def test_a_chosen_moment_gives_readings_of_a_and_b(game):
    game.play("ride").click("Time series").scene.view.editor.seek(0.6)
    for name in "AB":
        assert f"{name} +{game.session.sim.solution(name).columns['sprung_a'][600]:.2f}" in game.text


def test_a_simplified_line_keeps_its_shape_and_its_spikes():
    x = np.linspace(0, 900, 2001)
    y = 200 * np.sin(x / 90)
    line = simplified(x + 1j * y)
    assert len(line) < 200 and abs(np.interp(x, line.real, line.imag) - y).max() < 0.25
    spike = np.array([*range(9), 8 + 50j, *range(8, 20)])
    assert 8 + 50j in simplified(spike).tolist()
