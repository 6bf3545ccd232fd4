"""Joins groups' results files, so that each trial counts once and none is lost."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from crewcart.core.errors import InputError
from crewcart.core.jobs import Job, finish, part_of
from crewcart.core.translation import all_of, tr_later, tr_plural
from crewcart.files.sheets import TABLE_SUFFIXES, listed
from crewcart.lesson.classes import Sourced, each_group_once, of_one_class
from crewcart.lesson.codes import ClassCode, topic_of
from crewcart.lesson.evidence import ClassResults, Problem
from crewcart.lesson.results import NOT_RUN, TrialRow
from crewcart.lesson.results_reader import ResultsFile, is_complete, reading_results
from crewcart.lesson.wording import group_label, name_and_value

_MADE_UP = "f"  # starts the notebook that is given to rows without one
_AFTER_A_NAME = ":,：， \u00a0\u202f"  # what a message puts after the file that it begins with


class Merger:
    """Takes files a few at a time and keeps their rows, so that a memory stick can be pulled out again.

    A trial gives way only to another version of itself, and a notice says so.
    """

    def __init__(self, code: ClassCode | None = None) -> None:
        self.code = code  # the class to pool; without one, that of most groups
        self.results = ClassResults()
        self._trials: dict[object, tuple[Path, TrialRow]] = {}
        self._keys_from: dict[Path, list[object]] = {}
        self._problems: dict[Path, str] = {}
        self._blanks: dict[Path, str] = {}  # problems that keep rows off the graph, but not from being marked
        self._doubts: dict[Path, list[str]] = {}  # notices about a file's cells, or a folder's other files
        self._stamps: dict[Path, tuple[str, float]] = {}  # each file's notebook and revision
        self._newest: dict[str, float] = {}  # each notebook's highest revision
        self._notices: dict[str, None] = {}  # an ordered set

    def add(self, paths: Iterable[Path]) -> ClassResults:
        return finish(self.adding(paths))

    def adding(self, paths: Iterable[Path]) -> Job[ClassResults]:
        """A folder stands for the tables in it. A bad file or row is reported, and stops nothing else."""
        files = self._files(paths)
        for index, path in enumerate(files):
            yield from part_of(self._reading(path), index / len(files), (index + 1) / len(files))
        return self.pooled()

    def pooled(self) -> ClassResults:
        """Whatever has been read, for the class that `code` now names."""
        code, trials, strangers = of_one_class(list(self._trials.values()), self.code)
        trials, repeats = _without_copies(trials)
        trials, redone = each_group_once(trials)
        trials, shared = _under_one_spelling(trials)
        pooled = {path for path, _ in trials}
        faults = [Problem(str(path), reason) for path, reason in self._problems.items() if not self._outdated(path)]
        faults += [Problem(str(path), reason) for path, reason in strangers.items()]
        blanks = [Problem(str(path), reason) for path, reason in self._blanks.items() if path in pooled]
        doubts = [name_and_value(path.name or str(path), doubt) for path, own in self._doubts.items() for doubt in own]
        self.results = ClassResults(
            [row for _, row in trials if is_complete(row)],
            faults,
            list(dict.fromkeys([*shared, *redone, *self._notices, *repeats, *doubts])),
            list(self._keys_from),
            code,
            [row for _, row in trials],
            [problem for problem in blanks if not self._outdated(Path(problem.file))],
            {row.group: str(path) for path, row in trials},
        )
        return self.results

    def _files(self, paths: Iterable[Path]) -> list[Path]:
        found: dict[object, Path] = {}
        for given in paths:
            try:
                for path in self._folder(given) if given.is_dir() else [given]:
                    found.setdefault(path.resolve(), path)
            except (OSError, RuntimeError, ValueError) as error:
                self._problems[given] = tr_later(
                    "it cannot be read: {reason}", reason=getattr(error, "strerror", error)
                )
        return list(found.values())

    def _folder(self, folder: Path) -> list[Path]:
        tables = tables_in(folder)
        others = [path.name for path in sorted(set(_visible(folder)).difference(tables))]
        self._doubts[folder] = (
            [tr_later("Left out {files}: only the tables in it are read.", files=listed(others))] if others else []
        )
        self._problems.pop(folder, None)
        if not tables:
            self._problems[folder] = tr_later("the folder holds no table ({kinds})", kinds=", ".join(TABLE_SUFFIXES))
        return tables

    def _outdated(self, path: Path) -> bool:
        """The blanks in an early export are no problem once a later one has come."""
        notebook, revision = self._stamps.get(path, ("", 0))
        return revision < self._newest.get(notebook, revision)

    def _reading(self, path: Path) -> Job[None]:
        try:
            file = yield from reading_results(path)
        except InputError as error:
            file = ResultsFile([], [str(error)], [])
        rows, faults, self._doubts[path], notebook, revision, blanks = file
        self._stamps[path] = notebook, revision
        if notebook:
            self._newest[notebook] = max(revision, self._newest.get(notebook, 0))
        total = len(faults) + sum(row.source != NOT_RUN for row in rows)
        for kept, messages in ((self._problems, faults), (self._blanks, blanks)):
            kept.pop(path, None)
            if messages:
                kept[path] = first = messages[0].removeprefix(str(path)).lstrip(_AFTER_A_NAME)
                if total > 1:
                    kept[path] = tr_later(
                        "{problem} ({count} of {total} rows left out)", problem=first, count=len(messages), total=total
                    )
        rows = _with_notebooks(rows)
        self._drop_corrected(path, rows)
        repeats: Counter[object] = Counter()
        for row in rows:
            trial = row.notebook, _conditions(row)
            repeats[trial, row.group] += 1
            self._keep((trial, repeats[trial, row.group]), path, row)

    def _drop_corrected(self, path: Path, rows: list[TrialRow]) -> None:
        """A path read again is a correction if it still has most of a group's trials. If not, it is another stick."""
        earlier: dict[tuple[str, str], dict[object, TrialRow]] = {}
        for key in self._keys_from.setdefault(path, []):
            source, row = self._trials.get(key, (None, None))
            if source == path and row is not None:
                earlier.setdefault((row.group, row.notebook), {})[key] = row
        present, unchanged = {(row.group, _conditions(row)) for row in rows}, set(rows)
        for (group, _), own in earlier.items():
            if 2 * sum((group, _conditions(row)) in present for row in own.values()) > len(own):
                for key in own:
                    del self._trials[key]
                if not unchanged.issuperset(own.values()):
                    notice = tr_later(
                        "{file} has changed: its trials of {group} replace those read before.",
                        file=path.name,
                        group=group_label(group),
                    )
                    self._notices[notice] = None

    def _keep(self, key: object, path: Path, row: TrialRow) -> None:
        _, earlier = self._trials.get(key, (path, row))
        if earlier.revision == row.revision and _whose(earlier) != _whose(row):
            key = key, _whose(row)  # another group has typed its results into a copy of the file
        if key in self._trials:
            source, earlier = self._trials[key]
            if row == earlier or (row.revision or 0) < (earlier.revision or 0):
                self._notices[_repeats(path, source)] = None
                return
            notice = tr_later(
                "{file} replaces another version of the same trials, in {other}.", file=path.name, other=source.name
            )
            self._notices[notice] = None
        self._trials[key] = path, row
        self._keys_from[path].append(key)


def _whose(row: TrialRow) -> object:
    return (row.class_code, row.number) if row.class_code else row.group.casefold()


def _conditions(row: TrialRow) -> tuple[object, ...]:
    """What tells a trial from the others in its notebook."""
    return row.investigation, *topic_of(row.class_code).conditions_of(row)


def _outcome(row: TrialRow) -> tuple[object, ...]:
    measured = row.mass, row.acceleration, row.interval, row.velocity_change, row.displacement
    return row.varied, *_rounded(*measured), row.others, "" if row.varied else row.prediction


def _under_one_spelling(trials: list[Sourced]) -> tuple[list[Sourced], list[str]]:
    """For groups without a class code, which only their names tell apart. Returns the notices too."""
    spellings: dict[str, str] = {}
    files: dict[str, dict[str, str]] = {}
    named = []
    for path, row in trials:
        name = row.group if row.class_code else spellings.setdefault(row.group.casefold().rstrip(".:"), row.group)
        named.append((path, row if name == row.group else replace(row, group=name)))
        if not row.class_code:
            files.setdefault(name, {})[row.notebook] = path.name
    return named, [
        tr_later(
            "{group} has different work in {files}. All of it counts, under that one name.",
            group=group_label(name),
            files=_listed(names),
        )
        for name, own in files.items()
        if len(names := list(dict.fromkeys(own.values()))) > 1
    ]


def _rounded(*values: float | None) -> tuple[float | None, ...]:
    return tuple(None if value is None else round(value, 4) for value in values)


def _with_notebooks(rows: list[TrialRow]) -> list[TrialRow]:
    """Rows with no notebook get one made from their group's rows, so a copy or a joined export counts once."""
    digests = {row.group: hashlib.sha256() for row in rows if not row.notebook}
    for row in rows:
        if not row.notebook:
            digests[row.group].update(repr(row).encode())
    names = {group: _MADE_UP + digest.hexdigest()[:12] for group, digest in digests.items()}
    return [row if row.notebook else replace(row, notebook=names[row.group]) for row in rows]


def _without_copies(trials: list[Sourced]) -> tuple[list[Sourced], list[str]]:
    """A file cut, extended or sorted gets another made-up notebook, so its trials are known by their numbers alone.

    The fullest notebook keeps them. Equal rows within one notebook are repeated trials. Returns the notices too.
    """
    notebooks: dict[tuple[str, str], list[int]] = {}
    for index, (_, row) in enumerate(trials):
        notebooks.setdefault((row.notebook, row.group.casefold()), []).append(index)
    sources: dict[object, Path] = {}
    copies: dict[int, str] = {}
    for notebook, group in sorted(notebooks, key=lambda key: (key[0].startswith(_MADE_UP), -len(notebooks[key]))):
        repeats: Counter[object] = Counter()
        for index in notebooks[notebook, group]:
            path, row = trials[index]
            numbers = _conditions(row), _outcome(row)
            repeats[numbers] += 1
            key = group, numbers, repeats[numbers]
            if key in sources and notebook.startswith(_MADE_UP) and not row.class_code:
                copies[index] = _repeats(path, sources[key])
            sources.setdefault(key, path)
    return [trial for index, trial in enumerate(trials) if index not in copies], list(copies.values())


def _repeats(path: Path, source: Path) -> str:
    return tr_later("{file} repeats work in {other}, which counts once.", file=path.name, other=source.name)


def _listed(names: list[str]) -> str:
    return all_of(names) if len(names) == 2 else tr_plural("{count} file", "{count} files", len(names))


def tables_in(folder: Path) -> list[Path]:
    return sorted(path for path in _visible(folder) if path.suffix.lower() in TABLE_SUFFIXES)


def _visible(folder: Path) -> list[Path]:
    """Without what systems and open spreadsheets leave there."""
    return [
        path
        for path in folder.iterdir()
        if not path.name.startswith((".", "~$")) and path.name.lower() not in ("desktop.ini", "thumbs.db")
    ]
