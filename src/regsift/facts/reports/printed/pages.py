"""The lines of a PDF's pages. Where a schedule runs in two or three columns, each column is read in turn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby

from regsift.document import Box, Document, TextRun
from regsift.document.spans import Geometry
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.model import Line, Piece

_PATTERNS = load_patterns("reports", "pages")
_HEADER = load_patterns("reports", "columns")["header_cell"]
_Row = list[TextRun]
# Typesetting programs leave marks in type too small to read.
_SMALLEST_TYPE = 3
# In points: how far a gutter may lie from its ideal place, and how near to it the figures on its left end.
_GUTTER_RANGE, _FIGURE_REACH, _WORD_REACH = 45, 45, 110


def figure_lines(document: Document, geometry: Geometry) -> Iterator[Line]:
    frames = count()
    for page in pages_with(document, _PATTERNS["figures"]):
        for column in _columns(_page_rows(geometry, page)):
            yield from _lines(document, column, next(frames))


def lines_across(document: Document, geometry: Geometry, pages: Iterable[int]) -> Iterator[Line]:
    """Lines that run the whole width of their pages."""
    for page in pages:
        yield from _lines(document, _page_rows(geometry, page), page)


def _page_rows(geometry: Geometry, page: int) -> list[_Row]:
    return _rows([run for run in geometry.runs(page) if run.size >= _SMALLEST_TYPE])


def _lines(document: Document, rows: Sequence[_Row], frame: int) -> Iterator[Line]:
    furniture = {_squeezed(text) for row in rows[:1] for text in document.furniture.get(row[0].box.page, ())}
    return (_line(row, frame, furniture) for row in rows)


def pages_with(document: Document, pattern: re.Pattern[str]) -> list[int]:
    body = document.body
    pages = {body.pages[body.fragment_at(match.start())] for match in pattern.finditer(body.text)}
    # What is repeated at the top of many pages is not in the text.
    pages |= {page for page, texts in document.furniture.items() if pattern.search(" ".join(texts))}
    return sorted(page for page in pages if page)


def _squeezed(text: str) -> str:
    return text.replace(" ", "")


def _rows(runs: Sequence[TextRun]) -> list[_Row]:
    """Runs whose middles lie at about one height."""
    rows: list[_Row] = []
    middle = reach = -1.0
    for run in sorted(runs, key=lambda run: run.box.top + run.box.bottom):
        if (height := (run.box.top + run.box.bottom) / 2) - middle > min(reach, 0.45 * run.size):
            rows.append([])
            middle, reach = height, 0.45 * run.size
        rows[-1].append(run)
    return [_mended(sorted(row, key=lambda run: run.box.left)) for row in rows]


def _mended(row: _Row) -> _Row:
    """An underlined total may be printed with a second set of commas over it, which cuts its digits apart."""
    mended = row[:1]
    for run in row[1:]:
        last = mended[-1]
        if run.box.left < last.box.right and not run.text.strip(", "):
            continue
        if run.box.left - last.box.right < 1 and _PATTERNS["digits"].fullmatch(last.text + run.text):
            mended[-1] = last._replace(text=last.text + run.text, box=last.box._replace(right=run.box.right))
        else:
            mended.append(run)
    last = mended[-1]
    if (
        len(mended) > 1
        and _PATTERNS["total"].match(row[0].text)
        and _PATTERNS["digits_apart"].fullmatch(last.text)
    ):
        digits = re.sub(r"\D", "", last.text)
        mended[-1] = last._replace(text=f"{int(digits):,}")
    return mended


def _line(row: _Row, frame: int, furniture: set[str]) -> Line:
    pieces = tuple(
        Piece(_PATTERNS["leader"].sub(r"\1", run.text).strip(), run.box.left, run.box.right, bold=run.bold)
        for run in row
    )
    page, left, *_ = row[0].box
    box = Box(page, left, min(r.box.top for r in row), row[-1].box.right, max(r.box.bottom for r in row))
    return Line(
        tuple(piece for piece in pieces if piece.text) or pieces,
        frame,
        page,
        box,
        tuple(run.mark for run in row if run.mark),
        row[0].note_mark,
        is_furniture=all(_squeezed(run.text) in furniture for run in row),
    )


def _columns(rows: list[_Row]) -> Iterator[list[_Row]]:
    """The page in reading order. Lines that cross a gutter cut it into bands, each with its own columns."""
    gutters = next((found for parts in _likely_counts(rows) if (found := _gutters(rows, parts))), None)
    if gutters is None:
        yield rows
        return
    rows = [[part for run in row for part in _parted(run, gutters)] for row in rows]
    top = next((at for at, row in enumerate(rows[:10]) if any(_HEADER.fullmatch(r.text) for r in row)), 0)
    yield rows[:top]
    for crosses, group in groupby(rows[top:], key=lambda row: any(_crosses(row, x) for x in gutters)):
        band = list(group)
        if crosses or not _is_gutter(band, gutters[0]):
            yield band
            continue
        for left, right in zip([float("-inf"), *gutters], [*gutters, float("inf")], strict=True):
            yield _rows([run for row in band for run in row if left <= run.box.left < right])


def _parted(run: TextRun, gutters: Sequence[float]) -> list[TextRun]:
    """A value, or a dash for none, may be read as the start of the line across a narrow gutter."""
    value, _, words = run.text.partition(" ")
    is_value = value in ("—", "–", "-") or _PATTERNS["digits"].fullmatch(value)
    for x in gutters:
        if is_value and words and x - _FIGURE_REACH < run.box.left < x < run.box.right:
            return [
                run._replace(text=value, box=run.box._replace(right=x)),
                run._replace(text=words, box=run.box._replace(left=x)),
            ]
    return [run]


def _likely_counts(rows: Sequence[_Row]) -> tuple[int, int]:
    titles = max(
        (sum(bool(_PATTERNS["value_title"].fullmatch(run.text)) for run in row) for row in rows), default=0
    )
    return (3, 2) if titles == 3 else (2, 3)


def _gutters(rows: Sequence[_Row], parts: int) -> list[float]:
    if not rows:
        return []
    left, right = min(row[0].box.left for row in rows), max(row[-1].box.right for row in rows)
    ends = {
        round(run.box.right) + 2
        for row in rows
        for run in row
        if _PATTERNS["ends_in_figure"].search(run.text)
    }
    found = []
    for part in range(1, parts):
        ideal = left + (right - left) * part / parts
        near = [x for x in ends if abs(x - ideal) <= _GUTTER_RANGE]
        # Past a closing bracket or a percent sign, the next column still begins.
        best = min(near, key=lambda x: (sum(_crosses(row, x) for row in rows), abs(x - ideal)), default=None)
        if best is None or not _is_gutter([row for row in rows if not _crosses(row, best)], best):
            return []
        found.append(float(best))
    # Where the only column of values is on the right, the figures in the middle are quantities.
    values = [run.box.left for row in rows for run in row if _PATTERNS["value_title"].fullmatch(run.text)]
    quantities = any(
        run.box.left < found[0] and _PATTERNS["quantity_title"].match(run.text) for row in rows for run in row
    )
    return [] if quantities and values and min(values) > found[0] else found


def _crosses(row: _Row, x: float) -> bool:
    return any(run.box.left < x < run.box.right for run in row)


def _is_gutter(rows: Sequence[_Row], x: float) -> bool:
    """Figures end just left of it, and names stand on both sides."""
    runs = [run for row in rows for run in row]
    figures = sum(
        x - _FIGURE_REACH < run.box.right <= x and bool(_PATTERNS["ends_in_figure"].search(run.text))
        for run in runs
    )
    worded = [run for run in runs if re.search(r"[^\W\d]{4}", run.text) and not _HEADER.fullmatch(run.text)]
    to_the_right = [run for run in worded if x <= run.box.left < x + _WORD_REACH]
    names = sum(bool(_PATTERNS["name"].search(run.text)) for run in to_the_right)
    return figures >= 2 and names >= 2 and any(run.box.right <= x for run in worded)
