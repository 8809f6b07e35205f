"""Bytes to a `Document`: one text, with its structure as spans of it."""

from regsift.document.model import Block, Cell, Document, Footnote, Row, Section, Sentence, Table
from regsift.document.reading import read, read_bytes
from regsift.document.spans import Box, Span, TextRun

__all__ = [
    "Block",
    "Box",
    "Cell",
    "Document",
    "Footnote",
    "Row",
    "Section",
    "Sentence",
    "Span",
    "Table",
    "TextRun",
    "read",
    "read_bytes",
]
