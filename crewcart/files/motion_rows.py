"""Tells a motion table's readings from the notes and summaries among them."""

from collections.abc import Iterator
from typing import Literal

from crewcart.core.errors import quoted
from crewcart.core.jobs import Job, collecting
from crewcart.core.translation import tr_plural
from crewcart.files.cells import is_missing, is_reading
from crewcart.files.rows import Row
from crewcart.files.summaries import is_summary_label, named_statistic
from crewcart.files.table import Table, row_numbers

_Kind = Literal["reading", "note", "summary", "misshapen"]


def reading_rows(table: Table) -> Job[tuple[list[Row], list[str]]]:
    """The rows of readings, and a notice for each kind of row that is left out."""
    first = next((row for row in table.rows if row.has_readings), Row(0, ()))
    numeric = {index for index, cell in enumerate(first.cells) if is_reading(cell)}
    end = len(table.rows)
    while end and _has_word_for_number(table.rows[end - 1], numeric):
        end -= 1
    rows: dict[_Kind, list[Row]] = {"reading": [], "note": [], "summary": [], "misshapen": []}
    kinds = (_kind(table, row, numeric, closing=index >= end) for index, row in enumerate(table.rows))
    for row, kind in zip(table.rows, (yield from collecting(kinds, len(table.rows))), strict=True):
        rows[kind].append(row)
    return rows["reading"], list(_left_out(rows["note"], rows["summary"], rows["misshapen"]))


def _left_out(notes: list[Row], summaries: list[Row], misshapen: list[Row]) -> Iterator[str]:
    if notes:
        yield tr_plural(
            "Left out row {rows}, which is text.",
            "Left out {count} rows of text: rows {rows}.",
            len(notes),
            rows=row_numbers(notes),
        )
    if summaries:
        yield tr_plural(
            "Left out row {rows}: a row such as {example} sums up the others.",
            "Left out rows {rows}: a row such as {example} sums up the others.",
            len(summaries),
            rows=row_numbers(summaries),
            example=quoted(_label(summaries[0])),
        )
    if misshapen:
        yield tr_plural(
            "Left out row {rows}, which has more cells than the others.",
            "Left out rows {rows}, which have more cells than the others.",
            len(misshapen),
            rows=row_numbers(misshapen),
        )


def _kind(table: Table, row: Row, numeric: set[int], *, closing: bool) -> _Kind:
    """`closing` rows follow the last reading, and are headed by words such as Slope."""
    label = _label(row)
    if label[0].isalpha():
        if _has_word_for_number(row, numeric) and (named_statistic(label) or (closing and row.has_readings)):
            return "summary"
        # In a column of words, Max is somebody's name, or marks the top of a throw.
        is_name = named_statistic(label) in (max, min) and all(row.cell(index) for index in numeric)
        if is_summary_label(label) and not is_name:
            return "summary"
    if all(map(is_missing, row.cells)):
        return "reading"
    # With a digit in front, a cell is meant as a number, and is refused if it is none.
    if not any(cell[:1].isdigit() or is_reading(cell) for cell in row.cells) or (
        row.width == 1 and not is_reading(label)
    ):
        return "note"
    return "misshapen" if not table.has_header and row.width > table.columns[-1].index + 1 else "reading"


def _label(row: Row) -> str:
    return next(filter(None, row.cells))


def _has_word_for_number(row: Row, numeric: set[int]) -> bool:
    label = _label(row)
    return label[0].isalpha() and not is_missing(label) and row.cells.index(label) in numeric
