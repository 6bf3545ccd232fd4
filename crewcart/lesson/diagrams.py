"""A task's force diagram: the moment to draw, a drawing as a cell of the results file, and its marking."""

from typing import Annotated, Any

import msgspec

from crewcart import catalog
from crewcart.bench.drawing.arrows import MOST_ARROWS, Drawing
from crewcart.bench.drawing.check import check
from crewcart.bench.drawing.moment import Moment
from crewcart.core.simulation import Simulation
from crewcart.lesson.topic import Task, Topic, Values

OTHER_FAULT = "diagram"
_Drawing = Annotated[Drawing, msgspec.Meta(max_length=MOST_ARROWS)]


def simulation_to_draw(topic: Topic, task: Task, own: Values) -> Simulation[Any]:
    """The group's middle trial, at the instant that the task asks about."""
    assert task.diagram is not None
    values = task.values(own)
    settings = {**task.held(own), task.variable.key: values[len(values) // 2], **task.diagram.instant}
    return catalog.setup(topic.level, settings).build()


def moment_to_draw(topic: Topic, task: Task, own: Values) -> Moment:
    return Moment.of(simulation_to_draw(topic, task, own).free_bodies())


def drawing_text(drawing: Drawing) -> str:
    return msgspec.json.encode(drawing).decode() if drawing else ""


def drawing_from(text: str) -> Drawing:
    """A cell that holds no drawing counts as a blank."""
    try:
        drawing: Drawing = msgspec.json.decode(text, type=_Drawing)
    except (msgspec.DecodeError, RecursionError):
        return ()
    return drawing


def mistake_in(drawing: Drawing, topic: Topic, task: Task, own: Values) -> str:
    """The name of the most telling one, or nothing if the drawing is right."""
    assert task.diagram is not None
    for mistake in check(moment_to_draw(topic, task, own), drawing):
        return OTHER_FAULT if mistake.across else task.diagram.beliefs.get(mistake.id, OTHER_FAULT)
    return ""
