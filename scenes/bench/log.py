"""The Log tab: every sample as a table."""

from collections.abc import Sequence

from crewcart.bench.history import History
from crewcart.core.numbers import fixed, titled
from crewcart.core.run import LOG_SIZE
from crewcart.core.sampler import LOG_RATE
from crewcart.core.translation import localized, sentences, tr, tr_in, tr_later, tr_later_in, tr_plural
from scenes.bench.readings import FLAG_NAMES, SampleDigits
from scenes.bench.review import Review
from scenes.bench.tab import ReviewTab
from ui.charts.table import Table
from ui.painter import Painter
from ui.widgets.controls import caption
from ui.widgets.layout import Column, Widget

_KEPT_ROWS = 4_000
_FLAGS = tr_later(
    "A sample describes the interval that ends at it. If a force changed inside that, it is flagged mixed; "
    "mixed and impact samples are no evidence about a constant force."
)


def log_size(review: Review) -> str:
    run = review.run
    if review.history.from_solver:
        return tr_plural("{count:,} solver sample", "{count:,} solver samples", review.history.count)
    if run.dropped_samples:
        return tr_plural(
            "{kept:,} of {most:,} samples, {count:,} older dropped",
            "{kept:,} of {most:,} samples, {count:,} older dropped",
            run.dropped_samples,
            kept=len(run.log),
            most=LOG_SIZE,
        )
    return tr("{kept:,} of {most:,} samples", kept=len(run.log), most=LOG_SIZE)


class _Row(dict[int, str]):
    """A sample's cells by column, each written when first asked for."""

    def __init__(self, history: History, index: int, shown: Sequence[int]) -> None:
        """`shown` are the places of the channels that get a column."""
        channels, self._shown = history.run.channels, shown
        self.sample = sample = history.sample(index)
        self._digits = SampleDigits(channels, sample.values) if sample else None
        self[0] = fixed(sample.time if sample else index / LOG_RATE, 4 if history.from_solver else 2)
        self[len(shown) + 1] = localized(FLAG_NAMES.get(sample.flag, sample.flag)) if sample else ""

    def __missing__(self, column: int) -> str:
        self[column] = self._digits[self._shown[column - 1]] if self._digits else "…"
        return self[column]


class LogTab(ReviewTab):
    key, title = "log", tr_later_in("tab", "Log")
    needs_simulation = False
    _rows_of: tuple[Review, int] | None = None
    _shown: list[int]
    _rows: dict[int, _Row]
    _headers: tuple[str, ...]

    def build(self, ui: Painter) -> Widget:
        review = self.review
        history = review.history
        if self._rows_of != (review, self.session.diagram.body) or len(self._rows) > _KEPT_ROWS:
            self._rows_of, self._rows = (review, self.session.diagram.body), {}
            channels, own = review.run.channels, self.own_channels
            self._shown = [place for place, channel in enumerate(channels) if not own or channel in own]
            self._headers = (
                titled(tr_in("quantity", "Time"), "s"),
                *(channels[place].title for place in self._shown),
                tr_in("column of the log", "Flag"),
            )

        def row(index: int) -> _Row:
            known = self._rows.get(index)
            if known is None or known.sample is None:
                known = self._rows[index] = _Row(history, index, self._shown)
            return known

        headers = self._headers
        table = Table(
            "log",
            headers,
            row,
            count=history.count,
            current=review.index,
            choose=review.choose_sample,
            words=[len(headers) - 1],
            least_rows=3,
            name=self.title,
        )
        return Column(self.body_picker(), table.grow(), caption(self._about()), gap=6)

    def _about(self) -> str:
        review = self.review
        if review.history.from_solver:
            # Translators: {samples} is a count, as in "2,001 solver samples".
            return tr("{samples}, each at its own instant.", samples=log_size(review))
        size = tr("{rate} Hz, {samples}.", rate=LOG_RATE, samples=log_size(review))
        older = tr("They are replayed here from the tape; to export them, choose the whole run under More exports.")
        return sentences(size, older if review.run.dropped_samples else "", _FLAGS)
