"""Tick lists, and tables of instruments by fund, as lists of what is permitted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from regsift.document import Block, Cell, Document, Row, Span
from regsift.rules.cues import Wording, fold, phrasebook
from regsift.rules.model import Permission, PermittedList, Scope
from regsift.rules.scope.assign import Scopes
from regsift.rules.scope.names import funds_of

_BOX = re.compile("[☒☐]")
_LONGEST_MARK = 14
_RAGGED = "Its row does not line up with the column headings, so its marks were not read."
_BY_ORDER = "Its columns were given to the funds by the order of their names, which stand apart."
_UNKNOWN_MARK = "It has a mark that was not understood."

# The headings over each column of a table.
_Columns = dict[int, tuple[Span, ...]]


def find_permitted(document: Document, scopes: Scopes) -> list[PermittedList]:
    """The lists in reading order. One that names no instrument or technique is left out."""
    reader = _Lists(document, scopes)
    found = [*reader.tick_lists(), *reader.tables()]
    return sorted(found, key=lambda one: one.span.start)


class _Lists:
    def __init__(self, document: Document, scopes: Scopes) -> None:
        self._document, self._scopes = document, scopes
        self._book = phrasebook("rules", document.language)
        lexicon = self._book.lexicon
        self._marks = {mark: kind == "yes" for kind in ("yes", "no") for mark in lexicon[kind]}
        self._topics: dict[str, str | None] = {}

    def _topic(self, text: str) -> str | None:
        if text not in self._topics:
            kinds = {cue.kind for cue in Wording(text[:300], self._book).all("topic")}
            self._topics[text] = "form" if "form" in kinds else "instrument" if kinds else None
        return self._topics[text]

    def _is_about_instruments(self, title: str, names: list[str]) -> bool:
        topics = [self._topic(name) for name in names]
        if self._topic(title) == "form" or topics.count("form") * 2 >= len(topics):
            return False
        return self._topic(title) == "instrument" or topics.count("instrument") * 3 >= len(topics)

    def tick_lists(self) -> Iterator[PermittedList]:
        def list_of(block: Block) -> tuple[str, ...] | None:
            has_boxes = block.ticked is not None or (not block.table and _BOX.search(block.text))
            return block.section if has_boxes else None

        blocks, previous = self._document.blocks, None
        for section, run in groupby(blocks, list_of):
            members = list(run)
            if section is not None:
                entries = [entry for block in members for entry in _ticks(block)]
                title = _title(members[0], previous)
                if entries and self._is_about_instruments(title, [entry.name for entry in entries]):
                    span = self._document.span(members[0].span.start, members[-1].span.end)
                    yield PermittedList(title, tuple(entries), self._scopes.region_at(span.start), span)
            previous = members[-1]

    def tables(self) -> Iterator[PermittedList]:
        blocks, columns, last = self._document.blocks, _Columns(), -9
        by_fund = False
        for index, block in enumerate(blocks):
            if block.table is None:
                continue
            rows = [row for row in block.table.rows if not row.is_header]
            if not any(self._mark(cell) for row in rows for cell in row.cells[1:]):
                continue
            cells = [cell for row in rows for cell in row.cells[1:]]
            own = {c.column: tuple(heading.span for heading in c.headings) for c in cells if c.headings}
            loose = {} if own else self._loose_headings(index, sorted({cell.column for cell in cells}))
            # A table that is broken by a subheading or a page goes on under the same column headings.
            borrowed = not (own or loose) and index - last <= 3
            columns, last = columns if borrowed else own or loose, index
            title = _title(block, blocks[index - 1] if index else None)
            # A name that wraps may not be recognised, but its row is still one of a table of funds.
            by_fund = (borrowed and by_fund) or any(self._scopes.names.find(r.cells[0].text) for r in rows)
            if by_fund and columns:
                lists = self._funds_in_rows(title, rows, columns, borrowed)
            else:
                lists = self._instruments_in_rows(block.span, title, rows, columns)
            for one in lists:
                yield replace(one, doubts=(*one.doubts, _BY_ORDER)) if len(loose) > 1 else one

    def _loose_headings(self, index: int, columns: list[int]) -> _Columns:
        """Funds' names that are set sideways over the columns come as lines of their own before the table."""
        before = self._document.blocks[max(0, index - len(columns) - 3) : index]
        short = (block.span for block in before if block.kind == "paragraph" and len(block.text) < 120)
        names = [span for span in short if self._scopes.names.find(span.text)]
        return (
            {c: (name,) for c, name in zip(columns, names, strict=True)} if len(names) == len(columns) else {}
        )

    def _mark(self, cell: Cell) -> bool | None:
        return self._marks.get(fold(cell.text)) if cell.span.end - cell.span.start <= _LONGEST_MARK else None

    def _instruments_in_rows(
        self, span: Span, title: str, rows: list[Row], columns: _Columns
    ) -> Iterator[PermittedList]:
        # A bold label with nothing beside it is a subheading.
        rows = [
            r for r in rows if self._mark(r.cells[0]) is None and (len(r.cells) > 1 or not r.cells[0].bold)
        ]
        if not rows or not self._is_about_instruments(title, [row.cells[0].text for row in rows]):
            return
        names = self._scopes.names
        by_fund = {column: found for column, spans in columns.items() if (found := names.find(_name(spans)))}
        for column, mentions in by_fund.items():
            scope = Scope("funds", funds_of(mentions), columns[column][-1])
            yield self._list(
                title, [self._entry(row.cells[0].text, row, column) for row in rows], scope, span
            )
        if not by_fund:
            marked = sorted({c.column for row in rows for c in row.cells[1:] if self._mark(c) is not None})
            entries = [entry for row in rows for entry in self._row_entries(row, marked, columns)]
            yield self._list(title, entries, self._scopes.region_at(span.start), span)

    def _row_entries(self, row: Row, marked: list[int], columns: _Columns) -> list[Permission]:
        """A row under one column of marks, under "Yes" and "No", or under several uses."""
        label, headings = row.cells[0].text, {column: _name(columns.get(column, ())) for column in marked}
        answers = {column: self._marks.get(fold(heading)) for column, heading in headings.items()}
        if len(marked) > 1 and None not in answers.values():
            ticked = [
                answers[cell.column] for cell in row.cells if cell.column in answers and self._mark(cell)
            ]
            return [Permission(label, ticked[0] if len(ticked) == 1 else None, row.span)]
        if len(marked) == 1:
            entry = self._entry(label, row, marked[0])
            return [Permission(label, None, row.span) if answers[marked[0]] is False else entry]
        return [
            self._entry(f"{label}: {headings[column]}", row, column)
            if headings[column]
            else Permission(label, None, row.span)
            for column in marked
        ]

    def _funds_in_rows(
        self, title: str, rows: list[Row], columns: _Columns, borrowed: bool
    ) -> Iterator[PermittedList]:
        if not self._is_about_instruments("", [_name(headings) for headings in columns.values()]):
            return
        marked = [column for column in sorted(columns) if self._topic(_name(columns[column])) != "form"]
        # Where "no" is written out, an empty cell is a mark that was lost.
        spelt_out = any(self._mark(cell) is False for row in rows for cell in row.cells[1:])
        for row in rows:
            label = row.cells[0]
            mentions = self._scopes.names.find(label.text)
            if len(row.cells) == 1 or self._mark(label) is not None:
                continue
            funds = funds_of(mentions)
            present = [cell.column for cell in row.cells[1:]]
            if not funds or (
                present != sorted(columns) and (borrowed or (spelt_out and not set(marked) <= set(present)))
            ):
                entries = tuple(Permission(_name(columns[column]), None, row.span) for column in marked)
                yield PermittedList(
                    title,
                    entries,
                    Scope("funds" if funds else "all", funds, label.span),
                    row.span,
                    (_RAGGED,),
                )
            else:
                read = [self._entry(_name(columns[column]), row, column) for column in marked]
                yield self._list(title, read, Scope("funds", funds, label.span), row.span)

    def _entry(self, name: str, row: Row, column: int) -> Permission:
        cell = next(
            (cell for cell in row.cells[1:] if cell.column <= column < cell.column + cell.columns), None
        )
        return Permission(name, self._mark(cell), cell.span) if cell else Permission(name, False, row.span)

    @staticmethod
    def _list(title: str, entries: list[Permission], scope: Scope, span: Span) -> PermittedList:
        unread = any(entry.allowed is None for entry in entries)
        return PermittedList(title, tuple(entries), scope, span, (_UNKNOWN_MARK,) if unread else ())


def _name(headings: tuple[Span, ...]) -> str:
    return ": ".join(heading.text for heading in headings)


def _title(block: Block, previous: Block | None) -> str:
    """The words before a list's first box, or the line that introduces it, or its heading."""
    if block.ticked is None and not block.table and (before := _BOX.split(block.text)[0].strip(" :")):
        return before
    if (
        previous
        and previous.kind != "table"
        and (previous.text.endswith(":") or previous.kind == "item")
        and len(previous.text) < 300
    ):
        return previous.text.rstrip(" :")
    return block.section[-1] if block.section else ""


def _ticks(block: Block) -> Iterator[Permission]:
    """A block's boxes: the one that opens it, and those within its line."""
    text = block.text
    boxes = [(0, block.ticked), *((box.end(), box[0] == "☒") for box in _BOX.finditer(text))]
    for (start, ticked), end in zip(boxes, [*(start - 1 for start, _ in boxes[1:]), len(text)], strict=True):
        if ticked is not None and (name := text[start:end].strip(" ;,.:")):
            start = text.index(name, start)
            yield Permission(name, ticked, block.span.part(start, start + len(name)))
