"""The four vehicle simulations in another language, and as a screen reader hears them."""

import re

import pytest

from crewcart import catalog
from crewcart.core.commands import START
from crewcart.core.errors import InputError
from crewcart.core.run import play
from crewcart.core.translation import localized
from crewcart.files.recordings.saving import encode_recording
from crewcart.sims.ride.corner import PARTS
from scenes.views.offroad import narration as offroad
from scenes.views.ugv import narration as ugv
from tests.languages.pseudo import escapes, speak


def words_of(sim):
    for setting in sim.settings.declared.values():
        yield from (setting.label, setting.help, *(choice for choice in setting.choices if choice not in ("on", "off")))
    yield from (channel.label for channel in sim.channels)
    yield from (control.help for control in sim.controls)
    for note in sim.notes:
        yield from (note.title, *note.lines)
    for body in sim.free_bodies():
        yield from (body.name, body.remark, *(force.label for force in body.forces))


@pytest.mark.parametrize(
    ("level", "settings"), [("drive", {"crew": 2}), ("offroad", {}), ("summit-wall", {}), ("ugv", {}), ("ride", {})]
)
def test_a_simulation_made_in_one_language_reads_in_the_next(level, settings):
    sim = catalog.setup(level, settings).build()
    speak("pseudo")
    # A translation keeps a figure's digits, and the ride quotes float64 and the names of settings.
    left = {word for text in words_of(sim) for word in escapes(localized(text)) if word.isalpha()}
    assert left <= {"float", *"_".join(PARTS).split("_")}


def test_another_cars_column_keeps_its_english_header():
    speak("pseudo")
    headers = {channel.key: channel.header for channel in catalog.setup("drive", {"crew": 2}).build().channels}
    assert (headers["load_fl"], headers["load_fl_p2"]) == ("Load front left (N)", "Car 2 load front left (N)")


@pytest.mark.parametrize("level", ["drive", "summit-wall", "evacuation", "ride"])
def test_a_recording_is_the_same_in_any_language(level):
    def recorded():
        return encode_recording(play(catalog.setup(level), seconds=0.5))

    english = recorded()
    speak("pseudo")
    assert recorded() == english


def test_a_ride_studys_files_are_the_same_in_any_language(game):
    def saved():
        game.play("ride", duration=1, step=0.02, frequency=3).click("ride:page:file")
        assert game.session.sim.warnings()
        game.click("export results").click("save study")
        files = [path.read_bytes() for path in game.exports()]
        for path in game.exports():
            path.unlink()
        return [re.sub(rb'(?s)"warnings": \[.*?\]', b"", file) for file in files]  # those are messages

    english = saved()
    speak("pseudo")
    assert len(english) == 7 and saved() == english


def test_the_rides_warnings_and_refusals_are_translated():
    warnings = catalog.setup("ride", {"step": 0.02, "amplitude": 0.4}).build().warnings()
    speak("pseudo")
    with pytest.raises(InputError) as refused:
        catalog.setup("ride", {"step": 0.02, "damping": 50_000})
    assert len(warnings) > 2
    assert [escapes(text) for text in (*map(localized, warnings), str(refused.value)) if escapes(text)] == []


@pytest.mark.parametrize("level", ["summit-quarry", "summit-glacier", "summit-wall"])
def test_braking_on_the_cue_stops_on_the_summit(level):
    setup = catalog.setup(level)
    *choices, brake = setup.build().worked_plan()
    sim = setup.build()
    for command in (*(cue.command for cue in choices), START):
        sim.apply(command)
    while offroad.motion(sim).brake_in and not sim.finished:
        sim.step()
    assert [news.topic for news in offroad.news(sim, {}, "") if news.urgent] == ["brake"]
    sim.apply(brake.command)
    while not sim.finished:
        sim.step()
    assert sim.outcome == "summit" and offroad.motion(sim).on_dock


def test_the_aid_station_is_told_on_the_side_where_it_lies():
    sim = catalog.setup("evacuation").build()
    x, z = sim.layout.route.station
    sim.state.x, sim.state.z = x, z - 10  # heading east, with the station to the north
    assert ugv.way_ahead(sim) == "The aid station is 10 m away, 90° to the left."
    sim.state.z = z + 10
    assert ugv.way_ahead(sim) == "The aid station is 10 m away, 90° to the right."


@pytest.mark.parametrize(
    ("pitch", "roll", "side"), [(9, 0, "front"), (-9, 3, "rear"), (0, 9, "left"), (3, -9, "right")]
)
def test_the_high_side_is_told(pitch, roll, side):
    settings = {"terrain": "plane", "plane_pitch": pitch, "plane_roll": roll, "leveling": "off"}
    assert ugv.high_side(catalog.setup("ugv", settings).build()).text == f"The {side} is high."


def test_a_driver_hears_how_to_start_and_where_the_box_is(game):
    view = game.play("drive-split").scene.view
    assert [news.topic for news in view.news()] == ["prompt"]
    game.hold("w", 0.5)
    assert "The box is 90 m ahead." in [news.text for news in view.news()]
    assert view.motion().velocity > 0 and not view.motion().on_dock


@pytest.mark.parametrize(
    ("level", "name", "part"),
    [
        ("offroad", "Forces on the truck", "Weight 17640 N"),
        ("summit-wall", "The hill", "The summit runs from"),
        ("ugv", "Bubble level", "The stretcher is level."),
        ("ride", "Forces in A and B, as changes from rest", "B: spring 0 N"),
        ("drive", "Dashboard of car 1", "0 km/h, Gear 1"),
    ],
)
def test_pictures_are_described(game, level, name, part):
    (node,) = (node for node in game.listen().play(level).nodes if node.name == name)
    assert part in " ".join([node.description, *(child.name for child in node.children)])
