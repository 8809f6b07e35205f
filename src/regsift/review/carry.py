"""Carrying an approved version's decisions over to a newer prospectus.

A decision is carried only to the same words, under the same lead-in, for the same funds. Confirmed limits
are carried only if they also read the same, with the definitions and exceptions that stand elsewhere.
All else goes to the reviewers.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from regsift.review.cases import NO_RULE, Extent, Mark, load_cases
from regsift.review.changes import note_changes
from regsift.review.edition import Edition, identity
from regsift.review.quotes import extent_of, load_readings, reading_key
from regsift.review.reviews import load_profile, load_review
from regsift.review.store.readings import stored_rule
from regsift.review.store.schema import documents
from regsift.review.store.snapshot import snapshot_document
from regsift.rules.model import Findings, Rule


@dataclass(frozen=True, slots=True)
class Earlier:
    """An approved version, in a form that can go to another process."""

    snapshot: bytes
    funds: tuple[str, ...]
    marks: dict[Extent, Mark]
    readings: dict[Extent, dict[str, Any]]


def load_earlier(connection: sa.Connection, review_id: int) -> Earlier:
    review = load_review(connection, review_id)
    cases = load_cases(connection, review, None).values()
    marks = {case.passage: case.mark("settler") or NO_RULE for case in cases if case.is_decided}
    wanted = {*marks, *(mark.extent for mark in marks.values() if mark.extent)}
    snapshot = connection.execute(sa.select(documents.c.snapshot).where(documents.c.id == review.document_id))
    funds = tuple(load_profile(connection, review).funds)
    return Earlier(snapshot.scalar_one(), funds, marks, load_readings(connection, review.document_id, wanted))


def carry_over(earlier: Earlier, edition: Edition) -> list[dict[str, Any]]:
    """Marks the edition's cases, and gives the approved rules that are gone."""
    document = snapshot_document(earlier.snapshot)
    old = {extent: stored_rule(reading, document) for extent, reading in earlier.readings.items()}
    groups = defaultdict[object, list[Extent]](list)
    for passage in earlier.marks:
        groups[identity(old[passage])].append(passage)
    lost = []
    for group in groups.values():
        carried = False
        for twin in edition.twins(old[group[0]]):
            at = _precedent(twin, group, earlier.marks, old)
            mark = at and _moved(edition, earlier.marks[at], at, twin, old)
            if mark and (mark.extent or extent_of(twin.span) in edition.cases):
                edition.put(replace(edition.case(twin), carried=mark))
                carried |= mark.extent is not None
        if not carried:
            lost += [old[extent] for passage in group if (extent := earlier.marks[passage].extent)][:1]
    rules = tuple(old[extent] for extent in sorted(filter(None, (m.extent for m in earlier.marks.values()))))
    approved = Findings(document, rules, (), earlier.funds, edition.findings.threshold, "")
    return note_changes(approved, lost, edition)


def _precedent(
    twin: Rule, group: Sequence[Extent], marks: Mapping[Extent, Mark], old: Mapping[Extent, Rule]
) -> Extent | None:
    """Which older place of the same words decides for a new one. None if they were not decided alike."""
    near = [passage for passage in group if _heading(old[passage]) == _heading(twin)]
    # Words that were rejected may be a rule under another heading.
    places = near or (group if all(marks[passage].extent for passage in group) else [])
    if not places or any(
        marks[at].relative_to(at) != marks[places[0]].relative_to(places[0]) for at in places
    ):
        return None
    return places[0]


def _heading(rule: Rule) -> str:
    """Without its number, since sections are numbered anew when one is added."""
    return "".join(filter(str.isalpha, "".join(rule.section[-1:]).casefold()))


def _moved(
    edition: Edition, mark: Mark, passage: Extent, twin: Rule, old: Mapping[Extent, Rule]
) -> Mark | None:
    """A decision as it applies to the passage's twin. None if words within its extent have changed."""
    if mark.extent is None:
        return mark
    was = old[mark.extent]
    span = twin.span if mark.extent == passage else edition.shifted(was, twin.span.start - passage.start)
    if span is None:
        return None
    rule = edition.read(extent_of(span))
    same = reading_key(rule) == reading_key(was) and rule.scope == was.scope
    funds_remain = mark.terms is not None and set(mark.terms["funds"]) <= set(edition.findings.funds)
    return Mark(extent_of(span), mark.terms if same and funds_remain else None)
