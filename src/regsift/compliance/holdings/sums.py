"""The rows that add up others. "Total SA" and "Cash" are positions, unless their figures say otherwise."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from regsift.compliance.holdings.columns import NAMING
from regsift.compliance.holdings.labels import (
    is_category,
    is_net_assets,
    is_statistic,
    named_type,
    total_label,
    type_heading,
)
from regsift.compliance.holdings.weights import HUNDRED, Figures
from regsift.compliance.holdings.words import first_key, word_set
from regsift.sheets import Table, is_missing, tidy
from regsift.sheets.numbers import parse_number

_DEEPEST_TOTALS = 4
# A heading may stand over this many others that hold sums.
_MOST_SUBHEADINGS = 30
_OF_A_SECURITY = ("quantity", "isin", "cusip", "identifier")
_SUMMED_TYPES = ("equity", "bond", "cash", "fund", "derivative", "short_term")
_DESCRIPTIONS = ("sector", "country", "maturity")
# Where no column is a security's alone, a sum fills at least this many cells fewer than a position.
_FEWER_CELLS = 2
# A workbook's sums are not rounded, and are as exact as its arithmetic.
_PRECISION = Decimal("1e-7")

# A heading holds the sum of the rows under it, and a total that of the rows above.
Role = Literal["position", "heading", "total"]


class Sums:
    def __init__(self, table: Table, figures: Figures, has_figure: Sequence[bool], usual: int) -> None:
        """`usual` is the number of cells that a position fills."""
        self._table, self._has_figure, self._usual = table, has_figure, usual
        self._figures = [figure or Decimal(0) for figure in figures]
        self._naming = [table.texts(field) for field in NAMING if field in table.columns]
        self._last = max((index for index, found in enumerate(has_figure) if found), default=0)
        self._last_position = 0
        self._is_closed = self._has_sums = False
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

    def role(self, index: int) -> Role:
        """To be asked of each row with a figure, in order."""
        # A row with both a name and an identifier is a position.
        role = self._role(index) if len(self._names(index)) < 2 else "position"
        if role == "position":
            self._running = (self._running[0] + self._figures[index], self._running[1] + 1)
            self._last_position = index
        else:
            self._is_closed |= self._running[1] > 0 and is_net_assets(self.label(index))
            self._has_sums = True
            self.start_group()
        return role

    def start_group(self) -> None:
        """Marks a place from which a total may count."""
        if self._running != self._starts[-1]:
            self._starts = [self._starts[0], *self._starts[1:][-_DEEPEST_TOTALS:], self._running]

    def _role(self, index: int) -> Role:
        label = self.label(index)
        # Under the net assets, a statement goes on with such figures as the value of a unit.
        is_after = self._is_closed and (self._lacks("weight", index) or self._is_whole_before(index))
        if is_after or is_statistic(label):
            return "total"
        is_labelled = all(total_label(name) is not None or is_category(name) for name in self._names(index))
        if is_labelled and self._is_total(index):
            return "total"
        if not self._may_head(index):
            return "position"
        if self._heads_rows(index):
            return "heading"
        # Cash or a swap may well be as large as all the rows above it.
        is_total = self._has_other_shape(index) and not named_type(label) and self._adds_up(index, fewest=2)
        return "total" if is_total else "position"

    def _has_other_shape(self, index: int) -> bool:
        """Whether a row differs from the last position: deposits or repos may all lack a security's cells."""
        return self.is_bare_category(index) or not self._is_plain(self._last_position)

    def _is_whole_before(self, index: int) -> bool:
        """Whether a row without a security's cells follows positions that already make 100%."""
        return agree(HUNDRED, *self._running) and self._may_head(index)

    def _lacks(self, field: str, index: int) -> bool:
        column = self._table.columns.get(field)
        return column is not None and is_missing(self._table.rows[index].cell(column))

    def _is_plain(self, index: int) -> bool:
        """Whether a row has nothing that only a security has. A heading may stand in the column of ISINs."""
        row, columns = self._table.rows[index], self._table.columns
        cells = [tidy(row.cell(columns[field])) for field in _OF_A_SECURITY if field in columns]
        if not cells:
            return sum(bool(tidy(cell)) for cell in row.cells) <= self._usual - _FEWER_CELLS
        return all(is_missing(cell) or (cell == self.label(index) and _is_words(cell)) for cell in cells)

    def _may_head(self, index: int) -> bool:
        """Whether a row names a type, a country or a sector, or has nothing that only a security has."""
        return (self._is_plain(index) and not self._is_described(index)) or self.is_bare_category(index)

    def _heads_rows(self, index: int) -> bool:
        """Whether a row holds the sum of the rows under it, which may have headings of their own."""
        total, count, headings, last = Decimal(0), 0, 0, index
        for below in range(index + 1, len(self._figures)):
            is_break = not self._has_figure[below] or self._may_head(below)
            if not is_break and total_label(self.label(below)) is None:
                total, count, last = total + self._figures[below], count + 1, below
                continue
            is_over_headings = headings > 0 or below == index + 1
            if (
                not is_over_headings
                or headings == _MOST_SUBHEADINGS
                or agree(self._figures[index], total, count)
            ):
                break
            headings += 1
        is_expected = self._has_sums and (self.is_bare_category(index) or self._repeats(index, last))
        return count >= (1 if is_expected else 2) and agree(self._figures[index], total, count)

    def _repeats(self, index: int, other: int) -> bool:
        """Whether a row that names a type has the very value of another."""
        rows, column = self._table.rows, self._table.columns.get("value")
        is_same = column is not None and rows[index].cell(column) == rows[other].cell(column) != ""
        return is_same and bool(type_heading(self.label(index)) or named_type(self.label(index)))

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
            return not self.label(index) and self._adds_up(index, fewest=1 if self._is_plain(index) else 2)
        known = word_set("summed") | word_set("units")
        is_plain = all(word in known or not word.isalpha() for word in rest.split())
        # A company called "Total" has a sector or a country beside it.
        is_labelled = not self._is_described(index) and (
            is_plain or (first_key("types", rest) in _SUMMED_TYPES and self._is_large_enough(index))
        )
        return (
            is_labelled
            or self._adds_up(index, fewest=2 if self._is_described(index) else 1)
            or (self._may_head(index) and not named_type(rest) and self._takes_in_other_tables(index))
        )

    def _is_large_enough(self, index: int) -> bool:
        """Whether a row can be a total at all, as "Total World Stock" among other holdings cannot."""
        (total, count), (start, before) = self._running, self._starts[-1]
        figure = self._figures[index]
        is_after_rows = count > 0 and (
            abs(figure) > abs(total - start) or agree(figure, total - start, count - before)
        )
        return is_after_rows or not figure or self._heads_rows(index)

    def _takes_in_other_tables(self, index: int) -> bool:
        total, count = self._running
        return index == self._last and count >= 2 and self._figures[index] > total

    def _adds_up(self, index: int, fewest: int) -> bool:
        total, count = self._running
        return any(
            count - before >= fewest and agree(self._figures[index], total - start, count - before)
            for start, before in self._starts
        )


def _is_words(text: str) -> bool:
    return not any(map(str.isdigit, text))


def agree(printed: Decimal, total: Decimal, count: int) -> bool:
    """Whether a printed sum is that of `count` rounded figures."""
    last_place = Decimal(1).scaleb(min(int(printed.as_tuple().exponent), -2))
    rounding = max(last_place * count, abs(printed) * _PRECISION)
    return bool(printed) and abs(printed - total) <= min(rounding, abs(printed) / 200)
