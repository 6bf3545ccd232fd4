"""A class may work in several languages: only what people read changes."""

import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from crewcart import catalog
from crewcart.core.jobs import finish
from crewcart.lesson import matched, topics
from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.investigation import RELATIONS
from crewcart.lesson.marking import marking
from crewcart.lesson.marks_report import writing_marks
from crewcart.lesson.merge import Merger
from crewcart.lesson.reopening import reopening
from crewcart.lesson.report import class_report, group_report
from crewcart.lesson.sheets import key_page, worksheet_page
from tests.languages.pseudo import escapes, speak
from tests.lesson.marking_accuracy import class_of, mistakes_of
from tests.lesson.pupils import answered, handed_in, kept_trials, results_csv, trials_run

every_topic = pytest.mark.parametrize("topic", topics.NAMES)
NAMES = ["李雷 韩梅梅", "ليلى وعمر", "Zoë Núñez"]


def exported(code, number, mistake=""):
    notebook = trials_run(code, number)
    for plan in notebook.investigations:
        plan.prediction = next(iter(RELATIONS))  # as the button sets it
    return results_csv([replace(row, notebook=f"n{number}", revision=1) for row in answered(notebook, mistake)])


def for_programs(code, folder):
    results = Merger().add([folder])
    marks = finish(marking(results, code))
    merged = {key: value for key, value in results.to_dict().items() if key != "notices"}
    return json.dumps([merged, marks.to_dict()]), finish(marks.encoding_gradebook("plain")), results_csv(results.rows)


@every_topic
def test_groups_in_different_languages_export_the_same_bytes_and_are_marked_together(topic, tmp_path):
    code, mistake = class_of(topic, 0), mistakes_of(topic)[0]
    (tmp_path / "1.csv").write_bytes(english := exported(code, 1))
    speak("pseudo")
    assert exported(code, 1) == english
    (tmp_path / "2.csv").write_bytes(exported(code, 2, mistake))
    assert results_csv(finish(reopening(tmp_path / "1.csv")).rows()).count(b"Rises in proportion") == 10
    foreign = for_programs(code, tmp_path)
    speak("en")
    assert for_programs(code, tmp_path) == foreign
    merged, marks = json.loads(foreign[0])
    assert [(group["group"], group["mistakes"]) for group in marks["groups"]] == [
        ("Group 1", []),
        ("Group 2", [mistake]),
    ]
    assert list(merged["predictions"].values()) == [{"Rises in proportion": 2}] * 2
    assert finish(reopening(tmp_path / "2.csv")).group == "Group 2"


def test_matched_force_exports_the_same_bytes_in_every_language():
    def files():
        pair = matched.Pair.on(catalog.setup(matched.LEVEL))
        pair.prediction = next(iter(matched.ANSWERS))
        for trial in pair.trials:
            trial.advance_to()
        return matched.results_csv([pair], "plain"), matched.samples_csv(pair, "plain"), json.dumps(pair.held_constant)

    english = files()
    speak("pseudo")
    assert files() == english


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(re.sub(r"(?s)<style>.*</style>", "", data.decode()))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.words.append(dict(attributes).get("aria-label", ""))

    def handle_data(self, data):
        self.words.append(data)

    def named(self, pattern):
        return [(tag, attributes) for tag, attributes in self.tags if re.fullmatch(pattern, tag)]


def every_page(topic, folder, groups=1):
    """Worksheets, keys, a group's report, the class's and the marks, for a class that makes each of the mistakes."""
    teacher = TeacherCode.of(0, topic_name=topic, hide_answers=True, mystery_mass=True, noise=True)
    code = teacher.class_code
    for number, mistake in enumerate(["", *mistakes_of(topic)], 1):
        rows = [replace(row, conclusion="42") for row in handed_in(code, number, mistake)]
        (folder / f"{number}.csv").write_bytes(results_csv(rows))
    results, notebook = Merger().add([folder]), kept_trials(code, 1)
    motion = {number: each.motion_plots() for number, each in enumerate(notebook.investigations, 1)}
    return {
        "worksheet": worksheet_page(code, groups, "https://school.example/crewcart/"),
        "key": key_page(teacher, groups),
        "group": group_report([replace(row, conclusion="42") for row in notebook.rows()], motion),
        "class": class_report(results),
        "marks": finish(writing_marks(finish(marking(results, code)))),
    }


@every_topic
def test_pages_are_wholly_translated_with_headings_table_headers_and_text_for_pictures(topic, tmp_path):
    speak("pseudo")
    ids = "|".join(
        rf"(?m:^{name}$)" for name in mistakes_of(topic)
    )  # beside their translations, as the gradebook has them
    for name, data in every_page(topic, tmp_path).items():
        page = Page(data)
        assert page.named("html") == [("html", {"lang": "pseudo"})]
        assert not escapes(re.sub(ids, "", "\n".join(page.words))), name
        levels = [int(tag[1]) for tag, _ in page.named(r"h\d")]
        assert all(level <= before + 1 for before, level in zip([0, *levels], levels, strict=False)), name
        assert {attributes.get("scope") for _, attributes in page.named("th")} == {"col", "row"}
        for _, picture in page.named("svg"):
            assert picture.get("aria-hidden") or (picture["role"] == "img" and len(picture["aria-label"]) > 20)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_survives_in_files_file_names_and_reports(game, name):
    code, state = class_of("second-law", 0), game.app.workspace.classroom
    state.hand_over(notebook := trials_run(code, 3))
    notebook.name = name
    answered(notebook)
    game.app.export(state.results_export("plain"))
    game.app.export(state.report_export())
    game.finish_jobs()
    (table,), (report,) = game.exports("*.csv"), game.exports("*.html")
    assert all(word in path.name for word in name.split() for path in (table, report))
    assert finish(reopening(table)).name == name
    results = Merger().add([table])
    marks = finish(marking(results, code))
    gradebook = finish(marks.encoding_gradebook("plain"))
    for data in (report.read_bytes(), class_report(results), finish(writing_marks(marks)), gradebook):
        assert name in data.decode()
    assert (f"<bdi>{name}</bdi>: " in finish(writing_marks(marks)).decode()) == (name == NAMES[1])


@pytest.mark.parametrize("language", ["es", "fr", "zh"])
def test_a_carts_number_does_not_run_into_its_mass(language):
    speak(language)
    assert not re.search(r"\d \d", kept_trials(class_of("collisions", 0), 1).plan().held_text)
