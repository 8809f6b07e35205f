"""A document as JSON. Every `start` and `end` counts code points of `text`."""

from typing import Any

from regsift.document import Block, Document, Row, Section, Sentence, Span


def document_json(document: Document) -> dict[str, Any]:
    return {
        "source": document.source,
        "format": document.format,
        "language": document.language,
        "pages": document.page_count,
        "unread_pages": list(document.unread_pages),
        "ocr_pages": list(document.ocr_pages),
        "metadata": dict(document.metadata),
        "attachments": [
            {"type": one.type, "filename": one.filename, "description": one.description, "read": one.read}
            for one in document.attachments
        ],
        "sections": [_section_json(section) for section in document.sections],
        "blocks": [_block_json(block) for block in document.blocks],
        "sentences": [_sentence_json(sentence) for sentence in document.sentences],
        "footnotes": [
            {
                "mark": note.mark,
                "text": note.span.text,
                **_place(note.span),
                "references": list(note.references),
            }
            for note in document.footnotes
        ],
        "text": document.text,
    }


def _place(span: Span) -> dict[str, Any]:
    return {"page": span.page, "start": span.start, "end": span.end}


def _section_json(section: Section) -> dict[str, Any]:
    children = [_section_json(child) for child in section.children]
    return {"title": section.title, **_place(section.span), "sections": children}


def _block_json(block: Block) -> dict[str, Any]:
    result = {"kind": block.kind, **_place(block.span)}
    result |= {"level": block.level, "marker": block.marker, "ticked": block.ticked}
    if block.table:
        result["rows"] = [_row_json(row) for row in block.table.rows]
    return result


def _row_json(row: Row) -> dict[str, Any]:
    cells = [
        {
            "text": cell.text,
            "row": cell.row,
            "column": cell.column,
            "rows": cell.rows,
            "columns": cell.columns,
        }
        for cell in row.cells
    ]
    return {"header": row.is_header, "cells": cells}


def _sentence_json(sentence: Sentence) -> dict[str, Any]:
    return {
        "text": sentence.text,
        **_place(sentence.span),
        "kind": "row" if sentence.row else sentence.block.kind,
        "section": list(sentence.section),
        "lead_in": sentence.lead_in,
    }
