"""Taking running headers, footers and page numbers off a run of pages."""

from collections import Counter
from collections.abc import Sequence

from regsift.document.breaks import is_unfinished
from regsift.document.furniture import find_furniture, is_page_number
from regsift.document.readers.pdf.page import Line, Page

_MARGIN_SHARE, _MOST_ROWS = 0.14, 5
# A line must stand this far from the text, in units of its font size, to be out of the text's flow.
_CLEARANCE = 1.35


def remove_furniture(pages: Sequence[Page]) -> dict[int, list[str]]:
    """Gives what was taken, by page number."""
    taken = {page.number: list(page.stray) for page in pages}
    sizes = Counter[float]()
    for page in pages:
        for row in page.rows[::4]:
            sizes[row[0].size] += len(row[0].text)
    largest = 1.25 * max(sizes, key=sizes.__getitem__, default=0.0)
    for from_top in (True, False):
        edges = [_edge_rows(page, from_top) for page in pages]
        lines = [[line for row in rows for line in row] for rows in edges]
        repeated = find_furniture([[line.text for line in page_lines] for page_lines in lines])
        running = {
            page_lines[index]
            for page_lines, indexes in zip(lines, repeated, strict=True)
            for index in indexes
        }
        places = Counter(
            place
            for rows in edges
            for place in {round(row[0].baseline) for row in rows if running.issuperset(row)}
        )
        usual = {place for place, count in places.items() if count >= max(3, len(pages) / 2)}
        for page, rows in zip(pages, edges, strict=True):
            count = _furniture_rows(page, rows, running, usual, from_top, largest)
            taken[page.number] += [line.text for row in rows[:count] for line in row]
            page.rows = page.rows[count:] if from_top else page.rows[: len(page.rows) - count]
    return {number: texts for number, texts in taken.items() if texts}


def _edge_rows(page: Page, from_top: bool) -> list[list[Line]]:
    """The rows in one margin, from the edge inwards."""
    margin = _MARGIN_SHARE * page.height
    if from_top:
        return [row for row in page.rows[:_MOST_ROWS] if row[0].baseline < margin]
    rows = [row for row in page.rows[: -_MOST_ROWS - 1 : -1] if row[0].baseline > page.height - margin]
    if not rows and len(page.rows) > 1:  # A page printed from a browser has its number right under its text.
        (above, *_), (last, *others) = page.rows[-2:]
        if not others and is_page_number(last.text) and last.baseline - above.baseline > 2 * last.size:
            return page.rows[-1:]
    return rows


def _furniture_rows(
    page: Page, rows: list[list[Line]], running: set[Line], usual: set[int], from_top: bool, largest: float
) -> int:
    """How many rows, from the edge, are furniture. They end where a clear gap parts them from the text."""
    inwards = page.rows if from_top else page.rows[::-1]
    count = 0
    for index, row in enumerate(rows):
        has_number = is_page_number(row[0].text) or is_page_number(row[-1].text)
        in_usual_place = round(row[0].baseline) in usual or (
            has_number and index == 0 and len(row) <= 3 and not from_top
        )
        is_title = from_top and row[0].size > largest and round(row[0].baseline) not in usual
        if is_title or not all(line in running or (in_usual_place and _is_label(line)) for line in row):
            break
        is_clear = (
            index + 1 == len(inwards)
            or abs(inwards[index + 1][0].baseline - row[0].baseline) > _CLEARANCE * row[0].size
        )
        if is_clear or (has_number and (index == 0 or in_usual_place)):
            count = index + 1
    return count


def _is_label(line: Line) -> bool:
    return (
        "%" not in line.text
        and len(line.text) < 120
        and not is_unfinished(line.text)
        and not line.text[0].islower()
    )
