"""The rows that add up others. "Total SA" and "Cash" are positions, unless their figures say otherwise."""

from collections.abc import Sequence
from decimal import Decimal

from regsift.compliance.holdings.columns import NAMING
from regsift.compliance.holdings.labels import is_category, is_net_assets, total_label
from regsift.compliance.holdings.weights import Figures
from regsift.compliance.holdings.words import first_key, word_set
from regsift.sheets import Table, is_missing, tidy
from regsift.sheets.numbers import parse_number

_DEEPEST_TOTALS = 4
# A heading may stand over this many others that hold sums.
_MOST_SUBHEADINGS = 30
_OF_A_SECURITY = ("quantity", "isin", "cusip", "identifier")
_SUMMED_TYPES = ("equity", "bond", "cash", "fund", "derivative", "short_term")
_DESCRIPTIONS = ("sector", "country", "maturity")


class Sums:
    def __init__(self, table: Table, figures: Figures, has_figure: Sequence[bool]) -> None:
        self._table, self._has_figure = table, has_figure
        self._figures = [figure or Decimal(0) for figure in figures]
        self._naming = [table.texts(field) for field in NAMING if field in table.columns]
        self._is_closed = False
        # The sum and the number of the positions so far, and what they were at each of the last few totals.
        self._running = (Decimal(0), 0)
        self._starts = [self._running]

    def _names(self, index: int) -> list[str]:
        return list({texts[index]: None for texts in self._naming if texts[index]})

    def label(self, index: int) -> str:
        """A row's name, or else its first words."""
        texts = (
            cell for cell in self._table.rows[index].cells if isinstance(cell, str) and not is_missing(cell)
        )
        words = (tidy(cell) for cell in texts if parse_number(cell, ".") is None)
        return next(iter(self._names(index)), "") or next(words, "")

    def is_sum(self, index: int) -> bool:
        """To be asked of each row with a figure, in order."""
        names = self._names(index)
        # A row with both a name and an identifier is a position.
        if len(names) < 2 and self._is_no_position(index, names):
            self._is_closed |= self._running[1] > 0 and is_net_assets(self.label(index))
            self._starts = [self._starts[0], *self._starts[1:][-_DEEPEST_TOTALS:], self._running]
            return True
        self._running = (self._running[0] + self._figures[index], self._running[1] + 1)
        return False

    def _is_no_position(self, index: int, names: Sequence[str]) -> bool:
        # Under the net assets, a statement goes on with such figures as the value of a unit.
        if self._is_closed and self._lacks("weight", index):
            return True
        is_labelled = all(total_label(name) is not None or is_category(name) for name in names)
        return (is_labelled and self._is_total(index)) or (self._may_head(index) and self._heads_rows(index))

    def _lacks(self, field: str, index: int) -> bool:
        column = self._table.columns.get(field)
        return column is not None and is_missing(self._table.rows[index].cell(column))

    def _may_head(self, index: int) -> bool:
        """Whether a row names a type, a country or a sector, or has nothing that only a security has."""
        fields = [field for field in _OF_A_SECURITY if field in self._table.columns]
        is_plain = bool(fields) and all(self._lacks(field, index) for field in fields)
        return (is_plain and not self._is_described(index)) or self.is_bare_category(index)

    def _heads_rows(self, index: int) -> bool:
        """Whether a row holds the sum of the rows under it, which may have headings of their own."""
        total, count, headings = Decimal(0), 0, 0
        for below in range(index + 1, len(self._figures)):
            is_break = not self._has_figure[below] or self._may_head(below)
            if not is_break and total_label(self.label(below)) is None:
                total, count = total + self._figures[below], count + 1
                continue
            is_over_headings = headings > 0 or below == index + 1
            if (
                not is_over_headings
                or headings == _MOST_SUBHEADINGS
                or _agree(self._figures[index], total, count)
            ):
                break
            headings += 1
        is_expected = len(self._starts) > 1 and self.is_bare_category(index)
        return count >= (1 if is_expected else 2) and _agree(self._figures[index], total, count)

    def is_bare_category(self, index: int) -> bool:
        is_bare = len(self._names(index)) < 2 and not self._is_described(index)
        return is_bare and is_category(self.label(index))

    def _is_described(self, index: int) -> bool:
        row, columns = self._table.rows[index], self._table.columns
        cells = [row.cell(columns[field]) for field in _DESCRIPTIONS if field in columns]
        return bool(self._names(index)) and not all(map(is_missing, cells))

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
