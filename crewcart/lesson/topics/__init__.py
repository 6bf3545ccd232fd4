"""The lessons. Each is a module here with a `TOPIC`, described in the terms of `crewcart.lesson.topic`."""

from functools import cache
from importlib import import_module

from crewcart.lesson.topic import Topic

DEFAULT = "second-law"
# A code carries its topic's place in this list, so add at the end. There is room for eight.
NAMES = [DEFAULT, "balanced-forces", "friction", "collisions", "energy"]


@cache
def named(name: str) -> Topic:
    topic: Topic = import_module(f"{__name__}.{name.replace('-', '_')}").TOPIC
    return topic


def in_teaching_order() -> list[Topic]:
    return sorted(map(named, NAMES), key=lambda topic: topic.order)
