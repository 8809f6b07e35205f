"""Approval: the settled rules become a rule book, whose text is frozen."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime

import sqlalchemy as sa

from regsift.compliance.books.model import RuleBook
from regsift.compliance.books.writing import book_toml
from regsift.compliance.drafting.draft import draft_book
from regsift.document import Document
from regsift.output.wording import counted
from regsift.review import audit
from regsift.review.cases import Case, Extent, Mark, load_cases
from regsift.review.errors import ConflictError, ForbiddenError, InvalidError
from regsift.review.figures import count_figures
from regsift.review.library import Library
from regsift.review.people import User
from regsift.review.quotes import load_rules
from regsift.review.reviews import (
    SEAT_TITLES,
    Profile,
    Review,
    acting_seat,
    load_profile,
    open_review,
    update_review,
    update_seat,
)
from regsift.review.store.database import Database
from regsift.review.store.schema import now, reviews
from regsift.review.terms import Terms, with_corrected_exceptions, with_terms
from regsift.review.views import awaits_confirmation, extents_shown
from regsift.rules.model import Findings, Rule


@dataclass(frozen=True, slots=True)
class Outcome:
    """A review's rules: as settled once it is approved, and before that as the model proposes them."""

    document: Document
    cases: list[Case]
    marks: Mapping[Extent, Mark]
    as_read: Mapping[Extent, Rule]

    @property
    def rules(self) -> list[Rule]:
        rules = []
        for extent, mark in sorted(self.marks.items()):
            rule = self.as_read[extent]
            rules.append(with_terms(rule, Terms(**mark.terms)) if mark.terms else rule)
        return with_corrected_exceptions(rules)


def load_outcome(connection: sa.Connection, library: Library, review: Review, *, settled: bool) -> Outcome:
    cases = list(load_cases(connection, review, None).values())
    chosen = [case.mark("settler") for case in cases]
    if not settled:
        chosen = [Mark(case.passage) for case in cases if case.origin == "proposed"]
    marks = {mark.extent: mark for mark in chosen if mark and mark.extent}
    document = library.volume(review.document_id).document
    return Outcome(document, cases, marks, load_rules(connection, review.document_id, document, marks))


def as_findings(document: Document, profile: Profile, model: str, rules: Sequence[Rule]) -> Findings:
    """A list of what is permitted is kept if any rule is part of it."""
    lists = tuple(dict.fromkeys(listed for rule in rules for listed in rule.permitted))
    return Findings(document, tuple(rules), (), tuple(profile.funds), profile.threshold, model, lists)


def reviewed_book(document: Document, profile: Profile, model: str, rules: Sequence[Rule]) -> RuleBook:
    return draft_book(as_findings(document, profile, model, rules), reviewed=True)


def approve(database: Database, library: Library, user: User, review_id: int, revision: int) -> None:
    with database.reading() as connection:
        review = open_review(connection, user, review_id)
        if acting_seat(review, user, revision).name != "settler":
            raise ForbiddenError("A reviewer cannot approve: that takes a third person.")
        outcome = load_outcome(connection, library, review, settled=True)
        _require_settled(library, review, outcome.cases)
        profile = load_profile(connection, review)
    # The book is made before the turn to write, and the revision proves that nothing changed meanwhile.
    moment = now()
    book = reviewed_book(outcome.document, profile, review.model or "", outcome.rules)
    text = book_toml(replace(book, name=review.title, provenance=provenance(review, moment)))
    figures = asdict(count_figures(outcome.cases, outcome.as_read))
    after = {
        "stage": "approved",
        "rules": len(outcome.marks),
        "book_sha256": hashlib.sha256(text.encode()).hexdigest(),
    }
    with database.writing() as connection:
        update_seat(connection, review, review.seats["settler"])
        update_review(connection, review, stage="approved", approved_at=moment, book=text, figures=figures)
        subject = f"{review.title}, version {review.version}"
        audit.record(
            connection, user, "approved", subject, review=review, before={"stage": review.stage}, after=after
        )


def _require_settled(library: Library, review: Review, cases: Sequence[Case]) -> None:
    marks = [case.mark("settler") for case in cases]
    if disputes := marks.count(None):
        raise InvalidError(f"Settle {counted(disputes, 'more disagreement')} before you approve.")
    summaries = library.summaries(review.document_id, extents_shown(cases))
    if unconfirmed := sum(awaits_confirmation(mark, summaries) for mark in marks):
        raise InvalidError(f"Confirm the limits of {counted(unconfirmed, 'more rule')} before you approve.")


def provenance(review: Review, approved_at: datetime) -> dict[str, str]:
    first, second, settler = (
        f"{seat.holder} ({seat.username})" for seat in map(review.seats.__getitem__, SEAT_TITLES)
    )
    return {
        "status": "approved",
        "version": str(review.version),
        "reviewed_by": f"{first} and {second}",
        "approved_by": settler,
        "approved_at": approved_at.isoformat(timespec="seconds"),
        "document_sha256": review.sha256,
        "model": review.model or "",
    }


def frozen_book(connection: sa.Connection, review: Review) -> str:
    text: str | None = connection.scalar(sa.select(reviews.c.book).where(reviews.c.id == review.id))
    if text is None:
        raise ConflictError("This rule book has not been approved yet.")
    return text
