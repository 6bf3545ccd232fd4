"""The ride studies that have been edited."""

from collections.abc import Iterator
from functools import partial

import msgspec

from crewcart.core.simulation import Setup
from crewcart.files.levels import encode_level
from scenes.state.exports import Export


class EditedStudies:
    """Studies changed since they were saved, so that quitting or a crash does not lose them."""

    def __init__(self) -> None:
        self.latest: dict[object, Setup] = {}

    def export(self, owner: object, setup: Setup) -> Export:
        def saved() -> None:
            if self.latest.get(owner) == setup:
                del self.latest[owner]

        # Every setting is written, so that a later default cannot change the study.
        name = setup.level.layout.get("name") or "ride"
        level = msgspec.structs.replace(setup.level, settings=dict(setup.settings), hints=())
        return Export(f"{name.removesuffix(' study')}-study", ".toml", partial(encode_level, level), saved)

    def unsaved(self) -> Iterator[Export]:
        return (self.export(owner, setup) for owner, setup in list(self.latest.items()))
