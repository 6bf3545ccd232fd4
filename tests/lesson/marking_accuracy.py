"""How often marking is right: `python -m tests.lesson.marking_accuracy [NOISY CLASSES] [TOPIC...]`."""

import sys
import tempfile
import time
from pathlib import Path

from crewcart.core.jobs import finish
from crewcart.lesson import topics
from crewcart.lesson.codes import MAX_GROUPS, TeacherCode
from crewcart.lesson.evidence import ClassResults
from crewcart.lesson.marking import marking
from crewcart.lesson.marks_report import writing_marks
from crewcart.lesson.merge import Merger
from crewcart.lesson.topic import GENERAL_MISTAKES
from tests.lesson.pupils import handed_in, kept_trials, results_csv

EXACT_CLASSES = 2


def class_of(topic, secret, noise=False):
    return TeacherCode.of(secret, topic_name=topic, hide_answers=True, mystery_mass=True, noise=noise).class_code


def mistakes_of(topic):
    return [*topics.named(topic).mistakes, *GENERAL_MISTAKES]


def marked(code, rows):
    (group,) = finish(marking(ClassResults(handed_in=rows, sources={rows[0].group: ""}), code)).groups
    return group


def misnamed(code, groups):
    """Of that many groups for each planted mistake, those that are not given exactly its name."""
    tried = [(number, name) for number in range(1, groups + 1) for name in mistakes_of(code.topic_name)]
    named = ((number, name, marked(code, handed_in(code, number, name)).mistakes) for number, name in tried)
    return [each for each in named if each[2] != [each[1]]]


def faulted(code, groups):
    """The correct groups that lose a mark."""
    marks = (marked(code, handed_in(code, number)) for number in range(1, groups + 1))
    return [(group.number, group.mistakes) for group in marks if group.mistakes or group.score < group.out_of]


def seconds_for_sixty(code):
    """To read their files, and then to mark them and write the gradebook and the report."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, MAX_GROUPS + 1):
            Path(folder, f"{number}.csv").write_bytes(results_csv(handed_in(code, number)))
        start = time.process_time()
        results = Merger(code).add([Path(folder)])
        read = time.process_time()
    marks = finish(marking(results, code))
    finish(marks.encoding_gradebook("plain")), finish(writing_marks(marks))
    return read - start, time.process_time() - read


def main(noisy_classes=17, *names):
    for topic in names or topics.NAMES:
        wrong = [each for secret in range(EXACT_CLASSES) for each in misnamed(class_of(topic, secret), MAX_GROUPS)]
        planted = EXACT_CLASSES * MAX_GROUPS * len(mistakes_of(topic))
        print(f"{topic}: {planted - len(wrong)} of {planted} planted mistakes named rightly", *wrong[:5], flush=True)
        print("  60 groups: {:.2f} s to read, {:.2f} s more to mark".format(*seconds_for_sixty(class_of(topic, 0))))
        unfair = []
        for secret in range(int(noisy_classes)):
            kept_trials.cache_clear()
            unfair += faulted(class_of(topic, secret, noise=True), MAX_GROUPS)
        print(
            f"  {len(unfair)} of {int(noisy_classes) * MAX_GROUPS} correct noisy groups faulted",
            *unfair[:5],
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
