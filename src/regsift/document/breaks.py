"""Rejoining a paragraph or a table row that a page or column break has cut."""

from collections.abc import Iterator

from regsift.document.draft import DraftBlock, DraftCell, DraftTable, text_of
from regsift.document.wording import wording

_CLOSERS = '"”’»)] '
# Anything shorter that lacks a full stop is more likely a label than half a sentence.
_SHORTEST_CUT_TEXT, _SHORTEST_CUT_CELL = 70, 30

_Text = DraftBlock | DraftCell


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith((".", "!", "?", ":", ";", "…"))


def ends_item(text: str) -> bool:
    """Whether a text ends in the "and" or "or" that leads to a list's next item."""
    return text.rpartition(" ")[2] in wording().connectors


def is_unfinished(text: str) -> bool:
    """Whether a text plainly stops in the middle of a sentence."""
    return text.endswith((",", "-", "'", "’", "(")) or text.rpartition(" ")[2] in wording().linking_words


def rejoin(blocks: list[DraftBlock | DraftTable]) -> list[DraftBlock | DraftTable]:
    """Footnotes, and a title repeated at the top of the page, then follow the whole paragraph."""
    joined = list[DraftBlock | DraftTable]()
    cut: DraftBlock | None = None
    is_under_title = False
    for block in _with_whole_rows(blocks):
        if isinstance(block, DraftTable):
            cut = None
        elif block.kind == "heading" and block.after_break and not is_under_title:
            is_under_title = True
        elif block.kind != "footnote":
            is_rest = (
                cut
                and block.kind == "paragraph"
                and not block.run_in
                and (block.after_break or is_under_title)
            )
            if cut and is_rest and _goes_on(_ending(cut), block.text, is_under_title=is_under_title):
                _extend(cut, block)
                is_under_title = False
                continue
            cut = block if block.kind in ("paragraph", "item") and block.fragments else None
            is_under_title = False
        joined.append(block)
    return joined


def _with_whole_rows(blocks: list[DraftBlock | DraftTable]) -> Iterator[DraftBlock | DraftTable]:
    """Moves the rest of a table's row back to its start. Either part may have been read as paragraphs."""
    ends, waiting = list[_Text](), list[_Text]()
    for block in blocks:
        if isinstance(block, DraftTable):
            if block.after_break:
                _mend_first_row(block, ends)
            ends, waiting = [*block.rows()[-1]] if block.cells else ends, []
        elif block.kind != "footnote":
            if block.after_break:
                waiting = [end for end in ends[1:] if _is_cut(end)]  # The first cell is the row's label.
            if waiting and block.kind == "paragraph" and block.text[:1].islower():
                _extend(waiting.pop(0), block)
                continue
            ends, waiting = [block] if block.kind in ("paragraph", "item") else [], []
        yield block


def _mend_first_row(table: DraftTable, ends: list[_Text]) -> None:
    """The row is the rest of one if it has no label of its own, and a cell starts within a sentence."""
    row = next((row for row in table.rows() if row[0].row >= table.header_rows), None)
    if row is None or (row[0].column == 0 and not row[0].text[:1].islower()):
        return
    by_column = {end.column if isinstance(end, DraftCell) else row[-1].column: end for end in ends}
    pairs = [(by_column[cell.column], cell) for cell in row if cell.column in by_column]
    if any(_is_cut(end) and cell.text[:1].islower() for end, cell in pairs):
        for end, cell in pairs:
            _extend(end, cell)
            table.cells.remove(cell)


def _is_cut(end: _Text) -> bool:
    text = _ending(end)
    return is_unfinished(text) or (len(text) >= _SHORTEST_CUT_CELL and not ends_sentence(text))


def _ending(end: _Text) -> str:
    return text_of(end.fragments[-8:])


def _extend(end: _Text, rest: _Text) -> None:
    last = end.fragments[-1]
    if not last.text[-1:].isspace():
        last.text += "\n"
    end.fragments += rest.fragments


def _goes_on(before: str, after: str, *, is_under_title: bool) -> bool:
    if not after or before.endswith((";", ":")) or (ends_item(before) and "; " in before[-8:]):
        return False
    if is_under_title:
        return after[0].islower() and not ends_sentence(before) and len(before) >= _SHORTEST_CUT_TEXT
    if after[0].islower():
        return True
    if ends_sentence(before):
        return before.endswith(" U.S.") and after.partition(" ")[0] not in wording().sentence_starters
    starts_anew = after.partition(" ")[0] in wording().sentence_starters
    return is_unfinished(before) or (len(before) >= _SHORTEST_CUT_TEXT and not starts_anew)
