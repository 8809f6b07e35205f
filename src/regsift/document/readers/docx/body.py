"""Word's paragraphs, tables and notes as a flow."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from regsift.document.readers.docx.archive import Node, W, value_of, whole
from regsift.document.readers.docx.numbering import Numbering
from regsift.document.readers.docx.runs import Content, RunReader, descendants, name_of
from regsift.document.readers.docx.styles import Properties, Styles, indent_of, is_on, properties_of
from regsift.document.readers.flow.model import Flow, Grid, GridCell, Paragraph, Run

# Word stores the names of its own styles in English, whatever language it speaks.
_HEADING_STYLE = re.compile(r"heading ([1-9])")
_CONTENTS_STYLE = re.compile(r"toc [1-9]|table of figures")
_BODY_TEXT_OUTLINE_LEVEL = 9


class BodyReader:
    def __init__(self, styles: Styles, numbering: Numbering, notes: dict[tuple[str, str], Node]) -> None:
        self._styles, self._numbering, self._notes = styles, numbering, notes
        self._runs = RunReader(styles)
        self._cited = list[tuple[str, str, str]]()

    def read(self, body: Node) -> Flow:
        """Each note follows the paragraph, list or table that cites it."""
        flow: Flow = []
        for items in self._blocks(body):
            flow += items
            last = items[-1] if items else None
            if not (isinstance(last, Paragraph) and (last.marker or last.text.rstrip().endswith(":"))):
                flow += self._cited_notes()
        return [*flow, *self._cited_notes()]

    def _flow(self, parent: Node) -> Flow:
        return [item for items in self._blocks(parent) for item in items]

    def _blocks(self, parent: Node) -> Iterator[Flow]:
        carried = list[Run]()
        for node in descendants(parent, "p", "tbl"):
            if name_of(node) == "tbl":
                yield [*_lines(Paragraph(carried)), self._grid(node)]
                carried = []
                continue
            properties, content = self._paragraph_content(node)
            carried += content.runs
            # A paragraph whose end was deleted runs on into the next, and has no number of its own.
            if node.find(f"{W}pPr/{W}rPr/{W}del") is None:
                boxes = [item for box in content.text_boxes for item in self._flow(box)]
                yield [*_lines(self._paragraph(carried, properties)), *boxes]
                carried = []
        yield list(_lines(Paragraph(carried)))

    def _paragraph_content(self, node: Node) -> tuple[Properties, Content]:
        own = properties_of(node.find(f"{W}pPr"))
        style = own.get("pStyle", self._styles.default_id)
        content = self._runs.content(node, self._styles.default_run | self._styles.resolved(style, "rPr"))
        self._cited += content.notes
        return self._styles.resolved(style, "pPr") | own, content

    def _paragraph(self, runs: list[Run], properties: Properties) -> Paragraph:
        marker, level = self._numbering.advance(properties)
        name = properties.get("name", "")
        named = _HEADING_STYLE.fullmatch(name)
        outline = whole(
            properties.get("outlineLvl"), int(named[1]) - 1 if named else _BODY_TEXT_OUTLINE_LEVEL
        )
        return Paragraph(
            runs,
            indent=indent_of(properties if "ind/left" in properties else level or properties),
            centred=properties.get("jc") == "center",
            heading=outline + 1 if 0 <= outline < _BODY_TEXT_OUTLINE_LEVEL else 0,
            marker=marker,
            is_contents=_CONTENTS_STYLE.fullmatch(name) is not None,
        )

    def _grid(self, table: Node) -> Grid:
        grid, header_rows = Grid(), 0
        above: dict[int, GridCell] = {}
        rows = (row for row in descendants(table, "tr") if row.find(f"{W}trPr/{W}del") is None)
        for number, row in enumerate(rows):
            settings = properties_of(row.find(f"{W}trPr"))
            header_rows += header_rows == number and is_on(settings, "tblHeader")
            column = max(0, whole(settings.get("gridBefore")))
            for node in descendants(row, "tc"):
                columns = max(1, whole(value_of(node, "tcPr/gridSpan")))
                if value_of(node, "tcPr/vMerge") in ("", "continue") and column in above:
                    above[column].rows += 1
                    above[column].content += self._flow(node)
                else:
                    above[column] = GridCell(self._flow(node), number, column, 1, columns)
                    grid.cells.append(above[column])
                column += columns
        grid.header_rows = header_rows or None
        return grid

    def _cited_notes(self) -> Iterator[Paragraph]:
        cited, self._cited = self._cited, []
        for kind, identifier, mark in cited:
            # Taking a note out stops one that cites itself.
            note = self._notes.pop((kind, identifier), None)
            nodes = [] if note is None else list(note.iter(f"{W}p"))
            runs = [run for node in nodes for run in (*self._paragraph_content(node)[1].runs, Run(" "))]
            if runs:
                yield Paragraph(runs, marker=mark, is_note=True)


def _lines(paragraph: Paragraph) -> Iterator[Paragraph]:
    """A paragraph cut at its line breaks."""
    after_break = False
    for is_break, group in groupby(paragraph.runs, key=lambda run: run.text == "\n"):
        runs = list(group)
        if is_break:
            after_break = len(runs) == 1
        elif any(run.text.strip() for run in runs):
            yield replace(paragraph, runs=runs, after_break=after_break and not paragraph.marker)
            paragraph = replace(paragraph, marker="")
