"""What a group's results look like when they are rounded, or are the wrong file."""

import pytest

from crewcart.core.jobs import finish
from crewcart.lesson import figures
from crewcart.lesson.relations import Axes, Axis, Relation
from crewcart.lesson.results_reader import reading_results


def residuals(tmp_path, rows, x):
    (path := tmp_path / "a.csv").write_text("Group,Mass (kg),Net force (N),Acceleration (m/s^2)\n" + "".join(rows))
    axes = Axes(Axis("x", "x", "", lambda row: row[x]), Axis("a", "a", "", lambda row: row.acceleration))
    return Relation.of(finish(reading_results(path)).trials, axes).residual_plot()


def test_rounding_lies_flat_on_the_residual_plot(tmp_path):
    plot = residuals(tmp_path, (f"A,7,{force},{force / 7:.3f}\n" for force in (4, 9, 15, 22)), "net_force")
    largest = max(abs(y) for _, y in plot.series[-1].points)
    assert 0 < largest < plot.y_range[1] / 100
    assert ">0.1<" in figures.graph(plot)


def test_a_wrong_model_fills_the_residual_plot(tmp_path):
    assert residuals(tmp_path, (f"A,{mass},10,{10 / mass}\n" for mass in (2, 4, 6, 8)), "mass").y_range is None


@pytest.mark.parametrize("start", ["<!DOCTYPE html>", "\n<HTML>"])
def test_a_web_page_is_not_a_results_file(tmp_path, start):
    (path := tmp_path / "report.html").write_text(f"{start}\na,b\n1,2,3\n")
    (fault,) = finish(reading_results(path)).faults
    assert "not a results file" in fault
