"""What leaves a review as a file. Before approval that is the model's proposals, and says so."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import sqlalchemy as sa

from regsift.compliance.books.writing import book_toml
from regsift.compliance.drafting.draft import draft_book
from regsift.output.highlights import Highlight, highlighted_pdf
from regsift.output.json import json_line
from regsift.output.rules.sheets import findings_sheets
from regsift.output.rules.wording import rule_comment
from regsift.output.sheets import Column, Sheet, workbook_bytes
from regsift.review.approval import Outcome, as_findings, frozen_book, load_outcome, provenance
from regsift.review.errors import ConflictError, NotFoundError
from regsift.review.pages import stored_boxes
from regsift.review.quotes import extent_of
from regsift.review.reviews import Review, load_profile
from regsift.review.service import Service
from regsift.rules.detection.units import units_of
from regsift.rules.model import Findings

_DRAFT = "Draft: the model's proposals, which nobody has approved"


def _outcome(connection: sa.Connection, service: Service, review: Review) -> Outcome:
    return load_outcome(connection, service.library, review, settled=review.stage == "approved")


def _findings(connection: sa.Connection, service: Service, review: Review) -> Findings:
    profile, outcome = load_profile(connection, review), _outcome(connection, service, review)
    return as_findings(outcome.document, profile, review.model or "", outcome.rules)


def _book(connection: sa.Connection, service: Service, review: Review) -> bytes:
    if review.stage == "approved":
        return frozen_book(connection, review).encode()
    return book_toml(replace(draft_book(_findings(connection, service, review)), name=review.title)).encode()


def _workbook(connection: sa.Connection, service: Service, review: Review) -> bytes:
    facts = provenance(review, review.approved_at) if review.approved_at else {"status": _DRAFT}
    rows = [["Rule book", review.title], *([k.replace("_", " ").capitalize(), v] for k, v in facts.items())]
    cover = Sheet("Approval", (Column("Item"), Column("Value")), rows)
    return workbook_bytes([cover, *findings_sheets([_findings(connection, service, review)])])


def _highlighted(connection: sa.Connection, service: Service, review: Review) -> bytes:
    findings = _findings(connection, service, review)
    document = findings.document
    if document.format != "pdf":
        raise NotFoundError("Only a PDF has a highlighted copy.")
    boxes = stored_boxes(connection, review.document_id, [extent_of(rule.span) for rule in findings.rules])
    status = f"approved in version {review.version}" if review.approved_at else "proposed and not approved"
    highlights = [
        Highlight(boxes[extent_of(rule.span)], rule_comment(f"Rule {number}, {status}", rule))
        for number, rule in enumerate(findings.rules, start=1)
    ]
    content = service.library.content(review.sha256)
    return service.jobs.run(
        review.filename,
        highlighted_pdf,
        content,
        review.filename,
        highlights,
        document.unread_pages,
        document.ocr_pages,
    )


def training_labels(connection: sa.Connection, service: Service, approved: Iterable[Review]) -> bytes:
    """Every sentence with its label, as `regsift train` reads them."""
    lines = []
    for review in approved:
        if review.stage != "approved":
            raise ConflictError("Only approved decisions become training data.")
        lines += [json_line(unit) + "\n" for unit in _labelled(review, _outcome(connection, service, review))]
    return "".join(lines).encode()


def _labelled(review: Review, outcome: Outcome) -> Iterator[dict[str, object]]:
    """A sentence is a rule if it holds most of one, or if most of it lies in one."""
    document, rules = outcome.document, set[int]()
    for start, end in outcome.marks:
        index = bisect_right(document.sentences, start, key=lambda sentence: sentence.span.end)
        while index < len(document.sentences) and (span := document.sentences[index].span).start < end:
            if 2 * (min(end, span.end) - max(start, span.start)) >= min(end - start, span.end - span.start):
                rules.add(index)
            index += 1
    for position, (sentence, unit) in enumerate(zip(document.sentences, units_of(document), strict=True)):
        yield {
            # Two uploads may have one name.
            "document": f"{review.filename} ({review.sha256[:8]})",
            "house": review.title,
            "language": document.language,
            "position": position,
            "page": sentence.page,
            "heading": unit.heading,
            "lead_in": unit.lead_in,
            "text": unit.text,
            "label": int(position in rules),
            "unsure": False,
        }


# By the ending of the file's name.
EXPORTS: dict[str, Callable[[sa.Connection, Service, Review], bytes]] = {
    "toml": _book,
    "xlsx": _workbook,
    "pdf": _highlighted,
    "jsonl": lambda connection, service, review: training_labels(connection, service, [review]),
}
