"""CSV exports, through pandas. It takes half a second to import, so nothing loads it before the first export."""

import codecs
import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from crewcart.core.channels import Channel, Sample
from crewcart.core.errors import InputError, quoted
from crewcart.core.run import Run

if TYPE_CHECKING:
    import pandas as pd

Cell = float | int | str | None
DIALECTS = ("plain", "european")
FORMULA_STARTS = ("=", "+", "-", "@")
_CHUNK_ROWS = 500  # bounds memory, and lets the window draw between chunks


def run_csv(run: Run, dialect: str = "plain", rate: int | None = None) -> bytes:
    """The bench log, or the whole run at `rate` Hz. With no rate, a simulation's own solver samples win."""
    samples = run.all_samples(rate) if rate is not None else run.sim.solver_samples() or list(run.log)
    return table_csv(_headers(run.channels), ((s.time, *s.values, s.flag) for s in samples), dialect)


def table_csv(headers: Sequence[str], rows: Iterable[Sequence[Cell]], dialect: str = "plain") -> bytes:
    """None is a blank. Text that a spreadsheet would run as a formula gets an apostrophe in front.

    Excel reads a CSV as UTF-8 only after a byte order mark, so a file with more than ASCII starts with one.
    """
    import pandas as pd

    if dialect not in DIALECTS:
        raise InputError(f"dialect cannot be {quoted(dialect)}: it takes {' or '.join(DIALECTS)}")
    separator, mark = (";", ",") if dialect == "european" else (",", ".")
    parts = []
    remaining = iter(rows)
    chunk: list[Sequence[Cell]] = [headers]
    while chunk:
        frame = pd.DataFrame([[_cell(value, mark) for value in row] for row in chunk], dtype=object)
        parts.append(frame.to_csv(sep=separator, header=False, index=False, lineterminator="\n").encode())
        chunk = list(islice(remaining, _CHUNK_ROWS))
    if dialect == "european" or not all(part.isascii() for part in parts):
        parts.insert(0, codecs.BOM_UTF8)
    return b"".join(parts)


def samples_frame(channels: Sequence[Channel], samples: Iterable[Sample]) -> "pd.DataFrame":
    """Unrounded samples under the log's headers. A blank is NaN."""
    import pandas as pd

    headers = _headers(channels)
    frame = pd.DataFrame([(sample.time, *sample.values, sample.flag) for sample in samples], columns=headers)
    return frame.astype(dict.fromkeys(headers[:-1], float))


def _headers(channels: Sequence[Channel]) -> list[str]:
    return ["Time (s)", *(channel.header for channel in channels), "Flag"]


def _cell(value: Cell, mark: str) -> str:
    """
    >>> [_cell(value, ",") for value in (1.5, 100, -1e-12, 1e-9, None, "=1+1")]
    ['1,5', '100', '0', '0,000000001', '', "'=1+1"]
    """
    if isinstance(value, str):
        text = value.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
        return "'" + text if text.lstrip().startswith(FORMULA_STARTS) else text
    if value is None or not math.isfinite(value):
        return ""
    text = f"{value:.9f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text.replace(".", mark)
