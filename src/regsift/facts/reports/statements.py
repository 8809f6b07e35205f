"""Statements of assets and liabilities: net assets and values per share, for one fund or one to a column."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from regsift.document import Document
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import ShareValue
from regsift.facts.reports.printed.figures import Figure, cells_of, scale_of
from regsift.facts.reports.printed.model import Line, Piece, cite_lines

_PATTERNS = load_patterns("reports", "statements")
_NET_ASSETS = load_patterns("reports", "labels")["net_assets"]
_LONGEST_STATEMENT = 220
_LABEL_LINES = 4
_LINES_OF_INVESTMENTS = 8
# A schedule may be in thousands where the statement is in dollars.
_ROUNDING = 1e-5


@dataclass(frozen=True, slots=True)
class Item:
    """A line with figures, and the lines of words just above it."""

    line: Line
    label: str
    above: tuple[str, ...]
    figures: tuple[Figure, ...]

    @property
    def is_net_assets(self) -> bool:
        goes_on = not self.label or _PATTERNS["applicable"].match(self.label)
        return bool(_NET_ASSETS.match("".join(self.above[-1:]) if goes_on else self.label))


@dataclass(slots=True)
class Statement:
    start: int
    scale: int = 1
    items: list[Item] = field(default_factory=list)

    @property
    def net_assets(self) -> Item | None:
        return next(
            (i for i in self.items if i.is_net_assets and i.figures[-1].number >= 1000 / self.scale),
            None,
        )

    def amount(self, item: Item, column: int) -> float | None:
        """A fund's figure on a line. Columns count from the right, as labels may hold figures."""
        totals = self.net_assets
        if totals is None or len(totals.figures) == 1 or len(item.figures) == len(totals.figures):
            return item.figures[column].number if -column <= len(item.figures) else None
        above = totals.figures[column].piece
        same_frame = item.line.frame == totals.line.frame
        return next(
            (f.number for f in item.figures if same_frame and f.piece.overlaps(above.left, above.right)), None
        )

    def column_of(self, net_assets: float | None, investments: float | None) -> int | None:
        """The column of the fund with these net assets, or else these investments."""
        totals = self.net_assets
        wanted = net_assets or investments
        if totals is None or not wanted:
            return None
        for column in range(-len(totals.figures), 0):
            items = [totals] if net_assets else self.items[:_LINES_OF_INVESTMENTS]
            amounts = [(self.amount(item, column) or 0) * self.scale for item in items]
            # Affiliated and other investments may each have a line.
            candidates = (*amounts, *accumulate(amounts))
            if any(abs(amount - wanted) <= max(self.scale, _ROUNDING * wanted) for amount in candidates):
                return column
        return None

    def labelled(self, name: str) -> Item | None:
        return next((item for item in self.items if _PATTERNS[name].match(item.label)), None)

    @property
    def investments(self) -> Item | None:
        return self.labelled("total_investments") or self.labelled("investments")


def find_statements(lines: Sequence[Line], after_schedules: Mapping[int, int]) -> list[Statement]:
    """A statement of net assets goes on from its schedule, so those places are read too, in their scale."""
    titled = [
        number
        for number, line in enumerate(lines)
        if len(line.text) < 150 and _PATTERNS["title"].search(line.text)
    ]
    starts = sorted({*titled, *after_schedules})
    statements: list[Statement] = []
    for start, following in zip(starts, [*starts[1:], len(lines)], strict=False):
        statement = Statement(start, after_schedules.get(start, 1))
        _read(statement, lines[start : min(following, start + _LONGEST_STATEMENT)])
        if statement.net_assets:
            statements.append(statement)
        elif statements and _PATTERNS["continued"].search(lines[start].text):
            statements[-1].items += statement.items
    return statements


def _read(statement: Statement, lines: Sequence[Line]) -> None:
    above: list[str] = []
    for line in lines:
        cells = cells_of(line)
        label = " ".join(cell.text for cell in cells if isinstance(cell, Piece))
        if _PATTERNS["next_statement"].match(label) and statement.items:
            break
        if not statement.items:
            statement.scale = scale_of(label) or statement.scale
        if figures := tuple(cell for cell in cells if isinstance(cell, Figure)):
            if not line.is_furniture:
                statement.items.append(Item(line, label, tuple(above[-_LABEL_LINES:]), figures))
            above = []
        else:
            above.append(label)


def values_per_share(document: Document, statement: Statement, column: int) -> tuple[ShareValue, ...]:
    found: dict[str | None, ShareValue] = {}
    for share_class, item in _per_share_items(statement):
        value = statement.amount(item, column)
        if value and any("." in figure.piece.text and figure.number == value for figure in item.figures):
            found.setdefault(share_class, ShareValue(share_class, value, cite_lines(document, [item.line])))
    return tuple(found.values())


def _per_share_items(statement: Statement) -> Iterator[tuple[str | None, Item]]:
    """A class is named on the value's own line, or in a heading above it."""
    in_list, current = False, None
    for item in statement.items:
        above = " ".join(item.above)
        for text in (*item.above, item.label):
            current = _share_class(text) or current
        own = _share_class(item.label)
        if _PATTERNS["offering_price"].match(item.label) or _PATTERNS["offering_price"].match(above):
            in_list = False
        elif _PATTERNS["per_share"].search(item.label):
            yield current, item
        elif _PATTERNS["per_share"].search(above) or (in_list and not above):
            in_list = bool(own) or (len(item.label) < 30 and not _PATTERNS["label_end"].search(item.label))
            yield (own or item.label or current) if in_list else current, item
        else:
            in_list = False


def _share_class(text: str) -> str | None:
    match = _PATTERNS["share_class"].search(text)
    return match[0] if match else None
