"""Reads a span of a document with its lead-ins and column headings, and ties each part to its place."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from regsift.document import Cell, Sentence, Span
from regsift.rules.limits.layout import Layout
from regsift.rules.limits.reading import Offsets, ReadBound, ReadCondition, Reading, read_passage
from regsift.rules.model import Condition, Effect, Limit, LimitSpans

# What is kept of a very long lead-in.
_LONGEST_CONTEXT = 1500


class StatedLimit(NamedTuple):
    """A limit as its own sentence gives it, before exceptions and definitions are tied to it."""

    limit: Limit
    read: ReadBound
    # The words that say when it holds.
    case: Span | None


class StatedWaiver(NamedTuple):
    span: Span
    plural: bool
    mentioned: tuple[object, ...]


class StatedVague(NamedTuple):
    word: str
    span: Span
    subject: Span | None


class Statement(NamedTuple):
    span: Span
    effect: Effect
    limits: tuple[StatedLimit, ...]
    conditions: tuple[Condition, ...]
    doubts: tuple[str, ...]
    waiver: StatedWaiver | None
    vague: StatedVague | None


class _Places:
    """Turns offsets in a passage back into spans of the document."""

    def __init__(self, pieces: tuple[Span, ...]) -> None:
        self.pieces = pieces
        self.starts = [0, *accumulate(piece.end - piece.start + 1 for piece in pieces)]

    def span(self, offsets: Offsets) -> Span:
        index = bisect_right(self.starts, offsets[0]) - 1
        piece, start = self.pieces[index], self.starts[index]
        return piece.part(offsets[0] - start, min(offsets[1] - start, piece.end - piece.start))

    def optional(self, offsets: Offsets | None) -> Span | None:
        return self.span(offsets) if offsets else None

    def conditions(self, conditions: tuple[ReadCondition, ...]) -> tuple[Condition, ...]:
        return tuple(Condition(kind, self.span(offsets)) for kind, offsets in conditions)


class StatementReader:
    def __init__(self, language: str, layout: Layout) -> None:
        self._language, self._layout = language, layout
        self._readings: dict[tuple[str, ...], Reading] = {}

    def read(self, span: Span, sentence: Sentence) -> Statement:
        """A table row is read cell by cell, each under its own headings."""
        statements = [self._read(pieces) for pieces in _passages(span, sentence, self._layout)]
        if len(statements) == 1:
            return statements[0]._replace(span=span)
        limits = tuple(limit for statement in statements for limit in statement.limits)
        effects = [statement.effect for statement in statements]
        return Statement(
            span,
            "limits" if limits else "forbids" if "forbids" in effects else effects[0],
            limits,
            tuple(dict.fromkeys(c for statement in statements for c in statement.conditions)),
            tuple(dict.fromkeys(doubt for statement in statements for doubt in statement.doubts)),
            next((statement.waiver for statement in statements if statement.waiver), None),
            next((statement.vague for statement in statements if statement.vague), None),
        )

    def _read(self, pieces: tuple[Span, ...]) -> Statement:
        texts = tuple(piece.text for piece in pieces)
        if (reading := self._readings.get(texts)) is None:
            reading = self._readings[texts] = read_passage(texts[:-1], texts[-1], self._language)
        if not (reading.bounds or reading.conditions or reading.waiver or reading.vague):
            return Statement(pieces[-1], reading.effect, (), (), reading.doubts, None, None)
        places, waiver, vague = _Places(pieces), reading.waiver, reading.vague
        return Statement(
            pieces[-1],
            reading.effect,
            tuple(StatedLimit(_limit(b, places), b, places.optional(b.case_at)) for b in reading.bounds),
            places.conditions(reading.conditions),
            reading.doubts,
            waiver and StatedWaiver(places.span(waiver.offsets), waiver.plural, waiver.mentioned),
            vague and StatedVague(vague.word, places.span(vague.offsets), places.optional(vague.subject_at)),
        )


def _passages(span: Span, sentence: Sentence, layout: Layout) -> list[tuple[Span, ...]]:
    context = tuple(_shortened(lead_in) for lead_in in layout.context(sentence))
    if span.start > sentence.span.start and sentence.row is None:
        # A part of a sentence keeps the "may not" at its start.
        context += (_shortened(Span(span.body, sentence.span.start, span.start)),)
    cells = (
        [c for c in sentence.row.cells if c.span.start < span.end and span.start < c.span.end]
        if sentence.row
        else []
    )
    if sentence.row is None or not cells or span.end > sentence.row.span.end:
        return [(*context, span)]
    label = layout.label(sentence.row)
    return [_cell_passage(span, cell, label, context) for cell in cells]


def _cell_passage(span: Span, cell: Cell, label: Span | None, context: tuple[Span, ...]) -> tuple[Span, ...]:
    """A cell after the table's lead-in, its column headings, its row's label and its own lead-in."""
    own = Span(span.body, max(span.start, cell.span.start), min(span.end, cell.span.end))
    inner = [piece for piece in context if piece.start >= cell.span.start]
    outer = [piece for piece in context if piece.end <= (label or cell.span).start]
    labels = [label] if label and label.start < cell.span.start else []
    return (*outer, *map(_shortened, (*(heading.span for heading in cell.headings), *labels)), *inner, own)


def _shortened(span: Span) -> Span:
    return Span(span.body, max(span.start, span.end - _LONGEST_CONTEXT), span.end)


def _limit(read: ReadBound, places: _Places) -> Limit:
    subject = places.optional(read.subject_at)
    return Limit(
        op=read.op,
        value=read.value,
        unit=read.unit,
        spans=LimitSpans(
            places.span(read.value_at),
            places.optional(read.op_at),
            places.optional(read.base_at),
            places.optional(read.per_at),
            subject,
        ),
        inclusive=read.inclusive,
        base=read.base,
        per=read.per,
        subject=subject.text if subject else "",
        measure=read.measure,
        currency=read.currency,
        counts_above=read.counts_above,
        base_definition=places.optional(read.adjustment_at),
        base_excludes_cash=read.excludes_cash,
        conditions=places.conditions(read.conditions),
    )
