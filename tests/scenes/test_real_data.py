from tests.files.workbooks import xlsx, zipped

TIMES = [step / 20 for step in range(60)]


def test_a_dropped_workbook_shows_its_rows_and_its_fit_and_takes_another_unit(game, tmp_path):
    (path := tmp_path / "cart.xlsx").write_bytes(
        xlsx({"Data": [["Time (s)", "Distance"], *([t, t * t] for t in TIMES)]})
    )
    text = game.open().drop(path).text
    assert all(part in text for part in ("0.0025", "a = 2 ± 0 m/s²", "Fit", "has no unit"))
    text = game.click("pick:unit").click("option:cm").text
    assert "a = 0.02 ± 0 m/s²" in text and "has no unit" not in text


def test_a_phones_archive_offers_its_tables_then_its_columns_and_shows_the_stretches(game, tmp_path):
    rows = "".join(f"{t},{t % 0.1 / 9},{1.5 if t < 1 else -0.5}\n" for t in TIMES)
    files = {"Light.csv": "Time (s),Light (lx)\n0,1\n1,2\n", "Motion.csv": "Time (s),ax (m/s^2),ay (m/s^2)\n" + rows}
    (path := tmp_path / "phone.zip").write_bytes(zipped(files))
    assert "Which table" in game.open().drop(path).text
    text = game.click("table:Motion.csv").click("column:ay").text
    assert all(part in text for part in ("0 to 0.95 s: +1.50 m/s²", "a = 1.5 ± 0", "left out 'Light.csv'"))
    assert "a = −0.5 ± 0" in game.click("stretch:1").text


def test_a_log_without_a_header_is_settled_by_the_pickers_and_a_wrong_choice_can_be_undone(game, tmp_path):
    (path := tmp_path / "log.txt").write_text("".join(f"{5000 + 1000 * t:.0f},{300 * t * t},ok\n" for t in TIMES))
    game.open().drop(path).click("time_column:Column 1").click("column:Column 3")
    assert "Which unit" in game.text
    assert "cannot be 'ok'" in game.click("unit:mm").text
    game.click("pick:column").click("option:Column 2").click("unit:mm")
    assert "a = 0.6 ± 0" in game.click("time_unit:ms").text


def test_average_speeds_are_asked_about_and_can_be_fitted_from_rest(game, tmp_path):
    (path := tmp_path / "gates.csv").write_text("Time (s),Average speed (m/s)\n1,0.3\n2,0.5\n3,0.7\n")
    text = game.open().drop(path).click("values:average-from-start").text
    assert "a = 0.4 ± 0" in text and "Average since the start" in text
    assert "a = 0.486" in game.click("from_rest").text  # Σtv / Σt² = 1.7 / 3.5


def test_a_run_that_is_never_steady_shows_no_acceleration(game, tmp_path):
    (path := tmp_path / "drag.csv").write_text("t (s),v (m/s)\n" + "".join(f"{t},{3 * t - t * t / 2}\n" for t in TIMES))
    text = game.open().drop(path).text
    assert "no one acceleration" in text and "a = " not in text


def test_a_start_too_fast_for_the_model_gets_no_advice_on_its_force(game, tmp_path):
    (path := tmp_path / "cart.csv").write_text("t (s),x (m)\n" + "".join(f"{t},{9 * t - t * t}\n" for t in TIMES))
    assert "more net force to the left" in game.open().drop(path).text
    text = game.click("pick:unit").click("option:km").text
    assert "check the units" in text and "more net force" not in text
