"""The rows that add up others. "Total SA" and "Cash" are positions, unless their figures say otherwise."""

from collections.abc import Sequence
from decimal import Decimal

from regsift.compliance.holdings.columns import NAMING
from regsift.compliance.holdings.labels import is_category, total_label
from regsift.compliance.holdings.words import first_key, word_set
from regsift.sheets import Table, is_missing, tidy
from regsift.sheets.numbers import DecimalMark, decimal_mark, parse_number

_DEEPEST_TOTALS = 4
_SUMMED_TYPES = ("equity", "bond", "cash", "fund", "derivative", "short_term")
_DESCRIPTIONS = ("sector", "country", "maturity")


class Sums:
    def __init__(self, table: Table, mark: DecimalMark | None, has_figure: Sequence[bool]) -> None:
        self._table, self._has_figure = table, has_figure
        cells = table.cells("weight" if "weight" in table.columns else "value")
        mark = mark or decimal_mark(cells) or "."
        self._figures = [parse_number(cell, mark) or Decimal(0) for cell in cells]
        naming = zip(*(table.texts(field) for field in NAMING if field in table.columns), strict=True)
        self._names = [list(dict.fromkeys(filter(None, texts))) for texts in naming]
        # The sum and the number of the positions so far, and what they were at each of the last few totals.
        self._running = (Decimal(0), 0)
        self._starts = [self._running]

    def label(self, index: int) -> str:
        """A row's name, or else its first words."""
        texts = (
            cell for cell in self._table.rows[index].cells if isinstance(cell, str) and not is_missing(cell)
        )
        words = (tidy(cell) for cell in texts if parse_number(cell, ".") is None)
        return next(iter(self._names[index]), "") or next(words, "")

    def is_sum(self, index: int) -> bool:
        """To be asked of each row with a figure, in order."""
        # A row with both a name and an identifier is a position.
        may_be_sum = len(self._names[index]) < 2 and all(
            total_label(name) is not None or is_category(name) for name in self._names[index]
        )
        if may_be_sum and (self._is_total(index) or self._heads_rows(index)):
            self._starts = [self._starts[0], *self._starts[1:][-_DEEPEST_TOTALS:], self._running]
            return True
        self._running = (self._running[0] + self._figures[index], self._running[1] + 1)
        return False

    def _heads_rows(self, index: int) -> bool:
        """Whether a row names a type, a country or a sector, and holds the sum of the rows under it."""
        if not self.is_bare_category(index):
            return False
        total, count = Decimal(0), 0
        for below in range(index + 1, len(self._figures)):
            if (
                not self._has_figure[below]
                or self.is_bare_category(below)
                or total_label(self.label(below)) is not None
            ):
                break
            total, count = total + self._figures[below], count + 1
        return (
            count > 0 and _agree(self._figures[index], total, count) and (count > 1 or len(self._starts) > 1)
        )

    def is_bare_category(self, index: int) -> bool:
        is_bare = len(self._names[index]) < 2 and not self._is_described(index)
        return is_bare and is_category(self.label(index))

    def _is_described(self, index: int) -> bool:
        row, columns = self._table.rows[index], self._table.columns
        cells = [row.cell(columns[field]) for field in _DESCRIPTIONS if field in columns]
        return bool(self._names[index]) and not all(map(is_missing, cells))

    def _is_total(self, index: int) -> bool:
        rest = total_label(self.label(index))
        if rest is None:
            return not self.label(index) and self._adds_up(index, fewest=2)
        known = word_set("summed") | word_set("units")
        is_plain = all(word in known or not word.isalpha() for word in rest.split())
        # A company called "Total" has a sector or a country beside it.
        is_labelled = not self._is_described(index) and (
            is_plain or first_key("types", rest) in _SUMMED_TYPES
        )
        return is_labelled or self._adds_up(index, fewest=2 if self._is_described(index) else 1)

    def _adds_up(self, index: int, fewest: int) -> bool:
        total, count = self._running
        return any(
            count - before >= fewest and _agree(self._figures[index], total - start, count - before)
            for start, before in self._starts
        )


def _agree(printed: Decimal, total: Decimal, count: int) -> bool:
    """Whether a printed sum is that of `count` rounded figures."""
    last_place = Decimal(1).scaleb(min(int(printed.as_tuple().exponent), -2))
    return bool(printed) and abs(printed - total) <= min(last_place * count, abs(printed) / 200)
