"""CSV exports, through pandas. It takes half a second to import, so this module loads it only when it is needed.

The browser has no pandas. There the same rows go straight to the csv module, which pandas itself writes with.
"""

import codecs
import csv
import io
import math
from collections.abc import Iterable, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import islice
from typing import TYPE_CHECKING

from crewcart.core.channels import Channel, Sample
from crewcart.core.errors import InputError, quoted
from crewcart.core.jobs import Job, finish
from crewcart.core.run import Run
from crewcart.core.translation import any_of, tr

if TYPE_CHECKING:
    import pandas as pd

Cell = float | int | str | None
DIALECTS = ("plain", "european")
FORMULA_STARTS = ("=", "+", "-", "@")
_CHUNK_CELLS = 750  # about 2 ms of work


def load_pandas() -> None:
    """With the parts that it leaves to its first CSV, for a window that must not wait for them later."""
    finish(encoding_samples((), [Sample(0.0, (), "")], 0.0, "plain"))


def run_csv(run: Run, dialect: str = "plain", rate: int | None = None) -> bytes:
    return finish(encoding_run(run, dialect, rate))


def encoding_run(run: Run, dialect: str = "plain", rate: int | None = None) -> Job[bytes]:
    """The bench log, or the whole run at `rate` Hz. With no rate, a simulation's own solver samples win.

    The run must stand still until this is done: of one that is being played, give a frozen copy.
    """
    samples = run.sample_steps(rate) if rate is not None else run.sim.solver_samples() or run.log
    return encoding_samples(run.channels, samples, run.sim.time, dialect)


def encoding_samples(
    channels: Sequence[Channel], samples: Iterable[Sample | None], last_time: float, dialect: str
) -> Job[bytes]:
    """None among the samples is a pause, and `last_time` measures the progress."""
    separator, mark = _separator_and_mark(dialect)
    parts = [_text_rows([_headers(channels)], separator, mark)]
    chunk: list[Sample] = []
    first_time = None
    for sample in samples:
        if sample is None:
            yield None
            continue
        first_time = sample.time if first_time is None else first_time
        chunk.append(sample)
        if len(chunk) * len(channels) >= _CHUNK_CELLS:
            parts.append(_sample_rows(channels, chunk, separator, mark))
            chunk = []
            yield (sample.time - first_time) / (last_time - first_time or 1)
    return _joined([*parts, _sample_rows(channels, chunk, separator, mark)], dialect)


def table_csv(headers: Sequence[str], rows: Iterable[Sequence[Cell]], dialect: str = "plain") -> bytes:
    return finish(encoding_table(headers, rows, dialect))


def encoding_table(
    headers: Sequence[str], rows: Iterable[Sequence[Cell]], dialect: str = "plain", count: int = 0
) -> Job[bytes]:
    """None is a blank. Text that a spreadsheet would run as a formula gets an apostrophe in front.

    The `count` of rows, if it is known, measures the progress.
    """
    separator, mark = _separator_and_mark(dialect)
    parts = [_text_rows([headers], separator, mark)]
    remaining, done = iter(rows), 0
    while chunk := list(islice(remaining, _CHUNK_CELLS // len(headers) + 1)):
        parts.append(_text_rows(chunk, separator, mark))
        done += len(chunk)
        yield done / count if count else None
    return _joined(parts, dialect)


def samples_frame(channels: Sequence[Channel], samples: Iterable[Sample]) -> "pd.DataFrame":
    """Unrounded samples under the log's headers. A blank is NaN."""
    import numpy as np
    import pandas as pd

    *headers, flag = _headers(channels)
    samples = list(samples)
    numbers = np.array([(sample.time, *sample.values) for sample in samples], dtype=float)
    frame = pd.DataFrame(numbers.reshape(len(samples), len(headers)), columns=headers)
    frame[flag] = [sample.flag for sample in samples]
    return frame


def _headers(channels: Sequence[Channel]) -> list[str]:
    return ["Time (s)", *(channel.header for channel in channels), "Flag"]


def _separator_and_mark(dialect: str) -> tuple[str, str]:
    if dialect not in DIALECTS:
        raise InputError(
            tr("dialect cannot be {dialect}: it takes {dialects}", dialect=quoted(dialect), dialects=any_of(DIALECTS))
        )
    return (";", ",") if dialect == "european" else (",", ".")


def _sample_rows(channels: Sequence[Channel], samples: Sequence[Sample], separator: str, mark: str) -> bytes:
    if not find_spec("pandas"):
        rows = ([*(_cell(mark, value) for value in (each.time, *each.values)), each.flag] for each in samples)
        return _plain_rows(rows, separator)
    return _rows(samples_frame(channels, samples), separator, mark)


def _text_rows(rows: Iterable[Sequence[Cell]], separator: str, mark: str) -> bytes:
    cells = [[_cell(mark, value) for value in row] for row in rows]
    if not find_spec("pandas"):
        return _plain_rows(cells, separator)
    import pandas as pd

    return _rows(pd.DataFrame(cells, dtype=object), separator, mark)


def _plain_rows(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _rows(frame: "pd.DataFrame", separator: str, mark: str) -> bytes:
    number = partial(_number, mark)
    return frame.to_csv(sep=separator, header=False, index=False, lineterminator="\n", float_format=number).encode()


def _joined(parts: Sequence[bytes], dialect: str) -> bytes:
    """Excel reads a CSV as UTF-8 only after a byte order mark, so a file with more than ASCII starts with one."""
    marked = dialect == "european" or not all(part.isascii() for part in parts)
    return b"".join([codecs.BOM_UTF8 if marked else b"", *parts])


def _cell(mark: str, value: Cell) -> str:
    """
    >>> [_cell(",", value) for value in (1.5, 100, -1e-12, 1e-9, None, "=1+1")]
    ['1,5', '100', '0', '0,000000001', '', "'=1+1"]
    """
    if isinstance(value, str):
        text = value.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
        return "'" + text if text.lstrip().startswith(FORMULA_STARTS) else text
    return "" if value is None else _number(mark, value)


def _number(mark: str, value: float) -> str:
    if not math.isfinite(value):
        return ""
    text = f"{value:.9f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text.replace(".", mark)
