"""Notes in the left margin, such as the definitions beside the EU's sustainability template."""

from regsift.document.breaks import is_unfinished
from regsift.document.readers.pdf.lines import group_rows
from regsift.document.readers.pdf.page import Line, Page, Rows

# In shares of the page's width.
_WIDE_LINE, _WIDEST_MARGIN, _WIDEST_NOTE = 0.4, 0.3, 0.18
_FEWEST_LINES = 4
# In units of the font size.
_WIDEST_LEADING, _INDENT = 2.0, 1.5


def take_margin_notes(page: Page) -> Rows:
    """Takes them off the page. Left there, they would pass for a table's column and cut the text's lists."""
    widest, furthest = _WIDEST_NOTE * page.width, _WIDEST_MARGIN * page.width
    narrow = [line for line, *_ in page.rows if line.right < furthest and line.right - line.left < widest]
    if not any(line.text[0].islower() for line in narrow):
        return []
    lines = [line for row in page.rows for line in row]
    starts = sorted([line.words_left for line in lines if line.right - line.left > _WIDE_LINE * page.width])
    if not starts:
        return []
    # A title may reach into the margin.
    outside = [line for line in narrow if line.right < starts[len(starts) // 10]]
    note = next(filter(_is_a_sentence, _stacks(outside)), None)
    if note is None:
        return []
    taken = {line for line in outside if abs(line.left - note[0].left) < _INDENT * line.size}
    page.rows = group_rows([line for line in lines if line not in taken])
    return [[line] for line in outside if line in taken]


def _stacks(lines: list[Line]) -> list[list[Line]]:
    """The lines that stand right under one another."""
    stacks = list[list[Line]]()
    for line in lines:
        for stack in stacks[-2:]:
            step, shift = line.baseline - stack[-1].baseline, abs(line.left - stack[-1].left)
            if step < _WIDEST_LEADING * line.size and shift < _INDENT * line.size:
                stack.append(line)
                break
        else:
            stacks.append([line])
    return stacks


def _is_a_sentence(lines: list[Line]) -> bool:
    """A side heading or a defined term is none."""
    wrapped = sum(line.text[0].islower() for line in lines)
    last = lines[-1].text
    is_prose = last.endswith(".") or is_unfinished(last)  # It may go on on the next page.
    return len(lines) >= _FEWEST_LINES and 2 * wrapped >= len(lines) and is_prose
