"""What the user can say about a motion table, and the questions that are asked where it can be read in two ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from crewcart.core.errors import InputError
from crewcart.core.translation import sentences, tr_later
from crewcart.files.units import FACTORS

Topic = Literal["table", "time_column", "time_unit", "column", "unit", "times", "values"]
TIME_UNITS = tuple(FACTORS["s"])
FRAME_RATES = tuple(f"{rate} fps" for rate in (24, 25, 30, 50, 60, 120, 240))
# What a column's numbers can stand for, and how each choice is put to the user.
TIMES = {"elapsed": tr_later("Since the start"), "differences": tr_later("Since the row before")}
VALUES = {
    "instant": tr_later("At that moment"),
    "differences": tr_later("Change since the row before"),
    "average-from-start": tr_later("Average since the start"),
    "average-per-row": tr_later("Average since the row before"),
}
MOTION_UNITS = (*FACTORS["m"], *FACTORS["m/s"], *FACTORS["m/s^2"])


@dataclass(frozen=True)
class Choices:
    """None leaves it to the reader. A table or a column is given by its name, or by its number counted from 1."""

    table: str | None = None
    time_column: str | None = None
    time_unit: str | None = None
    column: str | None = None
    unit: str | None = None
    times: str | None = None  # one of TIMES
    values: str | None = None  # one of VALUES


class QuestionError(InputError):
    """One of the `Choices` is needed. The command prints the message; the window shows `question` and the answers."""

    def __init__(self, source: object, topic: Topic, question: str, answers: Sequence[str], advice: str) -> None:
        """`advice` names the command's option that settles it."""
        super().__init__(f"{source}: {sentences(question, advice)}")
        self.topic = topic
        self.question = question
        self.answers = list(answers)
