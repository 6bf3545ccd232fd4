"""The ride studies that have been edited. Each is saved as it changes, and can be opened again."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec

from crewcart import catalog
from crewcart.core.level import Level
from crewcart.core.simulation import Setup
from crewcart.files.levels import encode_level
from crewcart.files.store import Shelf, Store
from crewcart.files.writing import SaveError
from scenes.state.changes import changed_settings, stored_text
from scenes.state.exports import Export

STUDY_FORMAT = 1


class StudyDocument(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    level: Level
    changes: str  # for the list, which builds no setup


class SavedStudy(NamedTuple):
    name: str
    saved: float
    document: StudyDocument


class EditedStudies:
    """A study's key stands for it through all its edits."""

    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "study", StudyDocument, STUDY_FORMAT)
        self._changed: dict[object, Setup] = {}
        self._reopened: tuple[Setup, object] | None = None

    def key_for(self, setup: Setup) -> object:
        """A new one, unless that setup has just come from `reopen`."""
        return self._reopened[1] if self._reopened and self._reopened[0] is setup else object()

    def note(self, key: object, setup: Setup) -> None:
        self._changed[key] = setup

    def save(self) -> None:
        for key, setup in list(self._changed.items()):
            changes = stored_text(setup, changed_settings(setup, catalog.setup(setup.level.simulation)))
            self._shelf.keep(key, StudyDocument(_as_level(setup), changes))
            del self._changed[key]

    def saved(self) -> list[SavedStudy]:
        """Newest first."""
        with suppress(SaveError):  # the list must have the last edit; a fault of the disk is reported elsewhere
            self.save()
        return [SavedStudy(name, stored.saved, stored.content) for name, stored in self._shelf.documents().items()]

    def reopen(self, study: SavedStudy) -> Setup:
        setup, key = catalog.setup_of(study.document.level), object()
        self._shelf.adopt(key, study.name, study.document)
        self._reopened = setup, key
        return setup


def study_export(setup: Setup) -> Export:
    name = setup.level.layout.get("name") or "ride"
    return Export(f"{name.removesuffix(' study')}-study", ".toml", partial(encode_level, _as_level(setup)))


def _as_level(setup: Setup) -> Level:
    """Every setting is written, so that a later default cannot change the study."""
    return msgspec.structs.replace(setup.level, settings=dict(setup.settings), hints=())
