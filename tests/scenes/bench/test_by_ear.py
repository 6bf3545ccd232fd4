"""The bench through a screen reader."""

import gettext
import re

import pytest

from crewcart.core.forces import Force, FreeBody
from crewcart.core.translation import use_language
from scenes.bench.readings import second_law
from scenes.kit import routes


def bench(game, tab, level="lab", **settings):
    game.play(level, **settings).session.resume()
    game.wait(1).app.push(routes.Bench(game.session, tab))
    return game.listen()


def page(game):
    return " ".join(f"{node.name} {node.value} {node.description}" for node in game.nodes)


def everything(game):
    """All the words of play and of the bench, with each graph also as a table."""
    game.wait(1).press("r")
    heard = [page(game)]
    game.app.push(routes.Bench(game.session, "forces"))
    for tab in ("forces", "predict", "graphs", "log", "draw"):
        game.scene.show_tab(tab)
        if tab == "graphs":  # they share one range
            game.act("focus", "graph:graphs:v").press("home", "return", "end")
        heard.append(page(game.press("r")))
        for graph in [node.id for node in game.nodes if node.role == "graph"]:
            game.act("press", f"{graph}:table")
        heard.append(page(game))
    return " ".join([*heard, *game.heard()])


def spoken_numbers(words):
    """Leaving out times, which pass through every value."""
    return [float(number) for number in re.findall(r"(\d+\.?\d*) (?:kg|N|m/s²)", words)]


def test_a_withheld_acceleration_is_in_no_description_table_or_sound(game):
    def reading(hide):
        game.listen().play("lab", mass=8, force=13, v0=30, hide_answers=hide).session.resume()
        return everything(game)

    shown, hidden = reading("off"), reading("on")
    for secret in ("1.625 m/s²", "slope +1.63 m/s²", "78.4 N", "Play as sound: Acceleration", "Acceleration (m/s²)"):
        assert secret in shown and secret not in hidden
    assert not re.search(r"\d m/s²", hidden) and "rises steadily" in hidden


def test_mystery_values_are_in_no_description_or_table(game):
    game.listen().play("lab", mass="mystery", mu_s="mystery", mu_k="mystery", force=200, slope=10).session.resume()
    sim, words = game.session.sim, everything(game)
    balance = sim.balance
    secrets = (
        sim.state.cart.mass,
        sim.state.cart.mass * 9.8,
        balance.normal,
        balance.friction,
        balance.gravity,
        balance.net,
    )
    assert "its size is withheld" in words and 200 in spoken_numbers(words)
    assert not [n for n in spoken_numbers(words) for secret in secrets if n == pytest.approx(abs(secret), rel=0.01)]


def test_draw_reads_the_same_whatever_the_true_forces_are(game):
    def reading(**settings):
        bench(game, "draw", **settings).heard()
        return page(game.press("r", "a", "k", "e")), game.heard()

    assert reading(mass=3, force=5) == reading(mass=20, force=90, mu_s=0.2, mu_k=0.2)


def test_a_diagram_is_drawn_and_checked_by_keys_and_ear(game):
    bench(game, "draw", force=0, v0=2).heard()

    def step_to(key, wanted):
        assert any(game.press(key).heard() == [wanted] for _ in range(9))

    assert "moving right at a steady speed" in game.press("r").heard()[0]
    for kind, source, way in (("Weight", "The Earth", "Down"), ("Normal", "The ground", "Up")):
        assert game.press("c").heard()[0].startswith("A force is missing.")
        assert "Kind: not chosen" in game.press("a").heard()[0]
        step_to("k", kind), step_to("e", source), step_to("d", way)
    assert "Your diagram fits" in game.press("c").heard()[0]
    assert game.press("g").heard() == ["The ghost keeps beside the real one."]


def test_a_graph_opens_as_a_table_and_plays_by_the_keys_that_it_names(game, monkeypatch):
    played = []
    monkeypatch.setattr(game.app.sound, "sweep", played.append)

    def graph():
        return next(node for node in game.nodes if node.id == "graph:graphs:v")

    bench(game, "graphs", mass=2, force=4).act("focus", "graph:graphs:v")
    assert "rises steadily from 0.00 m/s to 2.00 m/s. T opens it as a table, and P plays" in graph().description
    game.press("t").draw().press("down")
    assert [[cell.name for cell in row.children] for row in graph().children[:3]] == [
        ["Time (s)", "Velocity (m/s)"],
        ["0.00", "0.000"],
        ["0.05", "0.100"],
    ]
    assert graph().value == "Time (s): 0.05; Velocity (m/s): 0.100; Row 2 of 21"
    game.press("escape").draw().press("p")
    ((notes,),) = played
    assert graph().role == "graph" and notes == sorted(notes) and (notes[0], notes[-1]) == (0, 1)


def test_between_two_samples_the_graphs_read_as_the_diagram_does(game):
    game.play("delivery").press("e", "d").wait(1 - 1 / 60).press("s")
    assert game.session.sim.tick % 6 == 2  # the last sample was taken under the push
    game.app.push(routes.Bench(game.session, "graphs"))
    assert "Acceleration 0.00 m/s². Net force 0.00 N." in game.listen().press("r").heard()[-1]


def test_the_timeline_is_a_slider_and_the_forces_are_a_list(game):
    bench(game, "forces", mass=2, force=4).act("set", "timeline", 0.5)
    timeline, forces = (next(node for node in game.nodes if node.role == role) for role in ("slider", "list"))
    assert (timeline.value, timeline.span) == ("0.50 s", (0, 1, 0.5))
    assert [item.name for item in forces.children] == [
        "Applied: 4.0 N to the right.",
        "Weight: 19.6 N downward.",
        "Normal: 19.6 N upward.",
        "Net (a sum, not a force): ΣF = +4.0 N. Right is +.",
    ]


@pytest.mark.parametrize(("force", "mass"), [(13, 8), (0.01, 3), (0, 5)])
def test_the_second_law_has_the_same_digits_with_a_decimal_comma(force, mass):
    class Commas(gettext.NullTranslations):
        def pgettext(self, context, message):
            return "," if context == "decimal mark" else message

    body = FreeBody("Cart", mass, (Force("Push", "applied", force),))
    english = second_law(body, mass)
    use_language("xx", Commas())
    law = second_law(body, mass)
    assert (str(law), law.decimals) == (str(english).replace(".", ","), english.decimals)
