def test_the_lab_shows_its_energy_as_it_changes(game):
    game.play("lab", force=40, mu_s=0.2, mu_k=0.1, v0=1)
    assert "Kinetic at start 4.00 J Work done 0.00 J Kinetic 4.00 J" in game.text
    assert "Work done 401.6 J Kinetic 326.9 J Potential 0.0 J Heat 78.7 J" in game.press("space").wait(3).text


def test_a_mystery_shows_a_question_mark_and_no_wrong_sum(game):
    text = game.play("lab", force=60, mu_s="mystery", mu_k="mystery").press("space").wait(3).text
    assert "Heat ? J" in text
    text = game.press("return").text
    assert "Friction" in text and text.count("? N") == 2 and "ΣF =" not in text
    assert "Work done" not in game.play("lab", mass="mystery").text


def test_a_collision_shows_two_equal_and_opposite_forces(game):
    text = game.play("collision-lab").press("space").wait(0.8).text
    force = game.session.sim.values()["link_force_2"]
    assert force > 10 and f"On cart 1: −{force:.2f} N On cart 2: +{force:.2f} N" in text
    assert "In the buffer" in text and "In the buffer" not in game.play("collision-lab", hide_answers="on").text


def test_a_reader_gets_the_energy_bars_but_no_mystery(game):
    game.listen()
    game.play("lab", mu_s="mystery", mu_k="mystery")
    names = [node.name for node in game.nodes]
    assert {"Energy bars", "Work done: 0.00 J", "Heat: hidden", "Net force ? N"} <= set(names)


def test_a_reader_hears_how_a_collision_ends(game):
    game.listen()
    game.play("collision-lab").press("space")
    for _ in range(16):
        game.wait(0.5).draw()
    assert "The collision is over. Cart 1: −1.00 m/s. Cart 2: +1.00 m/s." in " ".join(game.heard())
