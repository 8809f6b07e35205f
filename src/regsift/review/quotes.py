"""Quotes: stretches of a stored document, each read as a rule once and kept as the reviewers saw it."""

import hashlib
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from regsift.document import Document, Span
from regsift.output.rules.wording import limit_text, permitted_text
from regsift.review.cases import Extent
from regsift.review.store.readings import reading_json, stored_rule
from regsift.review.store.schema import quotes
from regsift.review.terms import limit_line
from regsift.rules.model import Rule
from regsift.rules.repeats import wording

Summary = dict[str, Any]

_LONGEST_LIST = 1000
_OF_DOCUMENT = quotes.c.document_id == sa.bindparam("document_id")
_SUMMARIES = sa.select(quotes.c.start, quotes.c.end, quotes.c.summary).where(_OF_DOCUMENT)
_READINGS = sa.select(quotes.c.start, quotes.c.end, quotes.c.reading).where(_OF_DOCUMENT)


def extent_of(span: Span) -> Extent:
    return Extent(span.start, span.end)


def quote_summary(rule: Rule) -> Summary:
    return {
        "text": rule.text.replace("\t", " | "),
        "page": rule.page,
        "section": rule.section,
        "lead_in": rule.lead_in,
        "scope": {"kind": rule.scope.kind, "funds": rule.scope.funds, "label": str(rule.scope)},
        "effect": rule.effect,
        "limits": [
            limit_line(limit, {condition.kind for condition in limit.conditions}, limit.is_exception)
            for limit in rule.limits
        ],
        "doubts": rule.doubts,
        "notes": [
            *(f"Footnote {note.mark}: {note.span.text}" for note in rule.sentence.footnotes),
            *map(permitted_text, rule.permitted),
        ],
    }


def quote_row(document_id: int, rule: Rule) -> dict[str, Any]:
    row = {"document_id": document_id, **extent_of(rule.span)._asdict()}
    return row | {"summary": quote_summary(rule), "reading": reading_json(rule)}


def needs_confirming(summary: Summary) -> bool:
    return bool(summary["limits"] or summary["doubts"])


def statement_key(rule: Rule) -> tuple[object, ...]:
    """What a passage says, whatever its typesetting and whichever fund it is for."""
    sentence = rule.sentence
    headings = [wording(above.text) for cell in sentence.cells for above in cell.headings]
    notes = [wording(note.span.text) for note in sentence.footnotes]
    # Ticks in a table are not words, but they are what its row says.
    ticks = [
        (wording(entry.name), entry.allowed)
        for listed in rule.permitted
        for entry in listed.entries
        if rule.span.start <= entry.span.start < rule.span.end
    ]
    return wording(rule.text), wording(rule.lead_in or ""), sentence.block.ticked, *headings, *notes, *ticks


def reading_key(rule: Rule) -> tuple[object, ...]:
    """All that the approver confirms, with the definitions and exceptions that stand elsewhere."""
    limits = [
        (
            wording(limit_text(limit)),
            limit.is_exception,
            [condition.kind for condition in limit.conditions],
            [wording(override.span.text) for override in limit.exceptions],
            [span and wording(span.text) for span in (limit.base_definition, limit.value_definition)],
        )
        for limit in rule.limits
    ]
    return rule.effect, repr(limits), *(condition.kind for condition in rule.conditions), *rule.doubts


def repeat_key(rule: Rule) -> str:
    """Passages with one key say the same and read the same, so that one decision can serve for all."""
    return hashlib.sha256(ascii([statement_key(rule), reading_key(rule)]).encode()).hexdigest()[:20]


def load_summaries(connection: sa.Connection, document_id: int) -> dict[Extent, Summary]:
    rows = connection.execute(_SUMMARIES, {"document_id": document_id})
    return {Extent(start, end): summary for start, end, summary in rows}


def load_readings(connection: sa.Connection, document_id: int, wanted: Iterable[Extent]) -> dict[Extent, Any]:
    extents = set(wanted)
    # A list of thousands is past what a query may hold, and is most of the document anyway.
    few = _READINGS.where(quotes.c.start.in_({extent.start for extent in extents}))
    rows = connection.execute(
        few if len(extents) < _LONGEST_LIST else _READINGS, {"document_id": document_id}
    )
    return {Extent(start, end): reading for start, end, reading in rows if (start, end) in extents}


def load_rules(
    connection: sa.Connection, document_id: int, document: Document, wanted: Iterable[Extent]
) -> dict[Extent, Rule]:
    readings = load_readings(connection, document_id, wanted)
    return {extent: stored_rule(reading, document) for extent, reading in readings.items()}
