"""Finding the stretches of a report that may be schedules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.figures import scale_of
from regsift.facts.reports.printed.model import Line, Piece
from regsift.facts.reports.schedule.columns import Layout, header_pieces, is_foreign, read_header
from regsift.facts.reports.schedule.entries import is_net_assets
from regsift.facts.reports.schedule.rows import Row, read_row

_PATTERNS = load_patterns("reports", "stretches")
_LABELS = load_patterns("reports", "labels")
_FUND_NAME = load_patterns("reports", "titles")["fund"]
_LONGEST_TITLE = 170
# Lines without a figure after which a schedule is taken to be over. Notes at the foot of a page are fewer.
_LONGEST_GAP = 70
_LABEL_LINES = 2


@dataclass(frozen=True, slots=True)
class Opening:
    """A title or a header, at which the schedule may begin."""

    line: int
    row: int
    # Empty for a header.
    title: str


@dataclass(slots=True)
class Stretch:
    openings: list[Opening] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    # Such as "(Amounts in thousands, except shares)".
    scale_note: str = ""
    end: int = 0
    has_total: bool = False


def is_title(line: Line) -> bool:
    texts = (piece.text for piece in line.pieces[:3] if len(piece.text) <= _LONGEST_TITLE)
    return any(
        _PATTERNS["title"].search(text) and not _PATTERNS["not_a_title"].search(text) for text in texts
    )


class _Scanner:
    def __init__(self) -> None:
        self.found: list[Stretch] = []
        self._stretch: Stretch | None = None
        self._layout, self._has_header = Layout(), False
        self._gap = 0
        # Inside a table of another kind, which may stand in the middle of a schedule.
        self._paused = False

    def title(self, number: int, line: Line) -> None:
        if self._stretch and self._stretch.has_total and not _PATTERNS["continued"].search(line.text):
            self.close(number)
        if self._stretch and any(map(_is_fund_name, self._stretch.rows[-1:])):
            self._stretch.rows.pop()
        self._open(number, line.text)
        self._paused = False
        self._note_scale(line.text)

    def header(self, number: int, rows: Sequence[Sequence[Piece]], frame: int | None) -> None:
        if _is_scale_under_several(rows):
            self.header(number, rows[:-1], frame)
            self._note_scale(rows[-1][0].text)
            return
        pieces = [piece for row in rows for piece in row]
        layout = read_header(rows, frame, self._layout if self._has_header else None)
        if is_foreign(pieces):
            self._paused = True
        elif layout and (
            self._stretch or _PATTERNS["opening_header"].search(" ".join(p.text for p in pieces))
        ):
            self._open(number, "")
            self._layout, self._has_header, self._paused = layout, True, False
        else:
            self._note_scale(" ".join(piece.text for piece in pieces))

    def line(self, number: int, line: Line) -> None:
        stretch, text = self._stretch, line.text
        if stretch is None:
            return
        self._gap += 1
        if _PATTERNS["other_statement"].match(text) or self._gap > _LONGEST_GAP:
            self.close(number)
            return
        self._paused |= bool(_PATTERNS["levels"].search(text[:_LONGEST_TITLE])) and len(line.pieces) > 1
        is_closing = _LABELS["total_investments"].match(text) or _LABELS["net_assets"].match(text)
        if self._paused and not (is_closing and not stretch.has_total):
            return
        self._paused = False
        for part in _without_side_heading(line):
            self._add(number, read_row(part, self._layout), stretch)

    def _add(self, number: int, row: Row, stretch: Stretch) -> None:
        # "August 20, 1999" may end a name, and is then no page's footer.
        ends_holding = row.value is not None and any(map(_lacks_value, stretch.rows[-1:]))
        if not ends_holding and self._is_beside_the_schedule(row):
            return
        stretch.rows.append(row)
        if row.value is None:
            return
        self._gap = 0
        labels = list(_labels(stretch.rows))
        stretch.has_total |= any(_LABELS["total_investments"].match(label[0].text) for label in labels)
        # Some schedules open with the net assets.
        if row.quantity is None and len(stretch.rows) > _LABEL_LINES and any(map(is_net_assets, labels)):
            self.close(number + 1)

    def close(self, number: int) -> None:
        if self._stretch:
            self._stretch.end = number
            self.found.append(self._stretch)
        self._stretch, self._layout, self._has_header = None, Layout(), False
        self._paused = False

    def _open(self, number: int, title: str) -> None:
        self._stretch = self._stretch or Stretch()
        self._stretch.openings.append(Opening(number, len(self._stretch.rows), title))
        self._gap = 0

    def _note_scale(self, text: str) -> None:
        if self._stretch and scale_of(text) and not self._stretch.has_total:
            self._stretch.scale_note = text

    def _is_beside_the_schedule(self, row: Row) -> bool:
        if row.quantity is not None and row.value is not None:
            return False
        if not row.text and row.quantity is None and row.value is None:
            return True
        if _PATTERNS["scale_note"].search(row.text):
            self._note_scale(row.text)
            return True
        is_label = _LABELS["total"].match(row.text) or _LABELS["heading"].fullmatch(row.text)
        is_note = (
            bool(row.line.note_mark) and row.value is None and row.quantity is None and row.text.endswith(".")
        )
        return (
            is_note
            or bool(_PATTERNS["furniture"].search(row.text))
            or (row.line.is_furniture and not is_label)
        )


def _is_scale_under_several(rows: Sequence[Sequence[Piece]]) -> bool:
    """ "In thousands" under two titles is a note on the whole table."""
    if len(rows) < 2 or len(rows[-1]) > 1 or not scale_of(rows[-1][0].text):
        return False
    return sum(title.overlaps(rows[-1][0].left, rows[-1][0].right) for title in rows[-2]) > 1


def _is_fund_name(row: Row) -> bool:
    """Over the title of a further page, it is no heading of the schedule."""
    return row.quantity is None and row.value is None and bool(_FUND_NAME.search(row.text))


def _lacks_value(row: Row) -> bool:
    return row.quantity is not None and row.value is None


def _labels(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """The last row, alone and with more and more of the lines of words above it."""
    for count in range(1, min(len(rows), _LABEL_LINES + 2) + 1):
        if count > 1 and rows[-count].value is not None:
            return
        yield rows[-count:]


def _without_side_heading(line: Line) -> list[Line]:
    """An industry may be printed beside its first holding."""
    first, *rest = line.pieces
    if (
        len(rest) > 2
        and _LABELS["heading"].fullmatch(first.text)
        and not _LABELS["coupon"].search(first.text)
        and any(_PATTERNS["words"].search(piece.text) for piece in rest)
    ):
        return [replace(line, pieces=(first,), marks=()), replace(line, pieces=tuple(rest))]
    return [line]


def find_stretches(lines: Sequence[Line]) -> list[Stretch]:
    scanner = _Scanner()
    header: list[list[Piece]] = []
    # A heading that shares a line with the column titles belongs after them.
    beside: list[Line] = []
    for number, line in enumerate(lines):
        titles = header_pieces(line)
        if header and (not titles or line.frame != lines[number - 1].frame):
            scanner.header(number - len(header), header, lines[number - 1].frame)
            for rest in beside:
                scanner.line(number, rest)
            header, beside = [], []
        if is_title(line):
            scanner.title(number, line)
        elif not titles:
            scanner.line(number, line)
        elif others := tuple(
            piece for piece in line.pieces if piece not in titles and piece.left < titles[0].left
        ):
            beside.append(replace(line, pieces=others))
        if titles:
            header.append(titles)
    scanner.close(len(lines))
    return scanner.found
