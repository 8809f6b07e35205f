"""Decisions on passages. Each is on disk, with its audit event, before it is acknowledged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from regsift.review import audit
from regsift.review.cases import NO_RULE, Case, Extent, Mark, load_cases, passage_row
from regsift.review.errors import ForbiddenError, InvalidError, NotFoundError
from regsift.review.library import Library, Volume
from regsift.review.people import User
from regsift.review.quotes import Summary, extent_of, load_rules, quote_row, repeat_key
from regsift.review.reviews import Review, Seat, SeatName, acting_seat, load_profile, open_review
from regsift.review.saving import save_marks
from regsift.review.selection import checked_extent, repeats_of
from regsift.review.store.database import Database, insert_new
from regsift.review.store.schema import passages, quotes
from regsift.review.terms import Terms, check_terms, terms_as_read, terms_held
from regsift.review.views import case_json, extents_shown

Verdict = Literal["accept", "reject", "undo"]
Change = tuple[Case, Mark | None]


@dataclass(frozen=True, slots=True)
class Turn:
    """Who acts on which review, the revision that their page shows, and whether repeats follow suit."""

    user: User
    review_id: int
    revision: int
    repeats: bool = False


def decide(
    database: Database, library: Library, turn: Turn, targets: Sequence[Extent], verdict: Verdict
) -> dict[str, Any]:
    """Accepts or rejects passages, or takes the decision back."""
    # If what this reads changes meanwhile, so does the seat's revision, and nothing is saved.
    with database.autocommitting() as connection:
        review, seat = _take(connection, turn)
        cases = {case.passage: case for at in targets for case in _alike(connection, review, seat, turn, at)}
    changes = [(case, _mark_for(case, seat.name, verdict)) for case in cases.values()]
    return _save(database, library, review, seat, turn.user, changes)


def _mark_for(case: Case, seat: SeatName, verdict: Verdict) -> Mark | None:
    if verdict == "undo":
        return None
    if verdict == "reject":
        return NO_RULE
    held = case.mark(seat)
    if held and held.extent:
        return held if seat == "settler" else Mark(held.extent)
    if seat == "settler":
        # Where just one extent was accepted, that is what the approver is looking at.
        offered = {mark.extent for name, mark in case.decided.items() if name != seat and mark.extent}
        return Mark(offered.pop() if len(offered) == 1 else case.passage)
    return Mark(case.passage)


def mark_extent(
    database: Database, library: Library, turn: Turn, extent: Extent, passage: Extent | None
) -> dict[str, Any]:
    """Accepts a passage with another extent or, without a passage, adds a rule that was missed."""
    with database.reading() as connection:
        review, seat = _take(connection, turn)
        volume = library.volume(review.document_id)
        checked_extent(volume.document, extent)
        if passage:
            moves = list(_moved(volume, _alike(connection, review, seat, turn, passage), passage, extent))
        else:
            moves = list(_added(volume, load_cases(connection, review, seat.name), extent, turn, seat))
    rows = [quote_row(review.document_id, volume.read(mark.extent)) for _, mark in moves if mark.extent]
    with database.writing() as connection:
        # Without a decision, nobody sees these.
        insert_new(connection, quotes, rows)
        insert_new(connection, passages, [passage_row(review, case) for case, _ in moves])
    return _save(database, library, review, seat, turn.user, moves)


def _moved(
    volume: Volume, cases: Iterable[Case], passage: Extent, extent: Extent
) -> Iterator[tuple[Case, Mark]]:
    """A repeat takes the new extent where the words around it are the same too."""
    if extent.end <= passage.start or passage.end <= extent.start:
        raise InvalidError("The new extent must overlap the passage. To mark other words, add a rule.")
    text = volume.document.text
    for case in cases:
        shift = case.passage.start - passage.start
        moved = Extent(extent.start + shift, extent.end + shift)
        if moved.start >= 0 and text[moved.start : moved.end] == text[extent.start : extent.end]:
            yield case, Mark(moved)


def _added(
    volume: Volume, known: dict[Extent, Case], extent: Extent, turn: Turn, seat: Seat
) -> Iterator[tuple[Case, Mark]]:
    key = repeat_key(volume.read(extent))
    yield known.get(extent) or Case(extent, "added", key), Mark(extent)
    for other in map(extent_of, repeats_of(volume.document, extent) if turn.repeats else ()):
        case = known.get(other) or Case(other, "added", key)
        if seat.name not in case.decided and repeat_key(volume.read(other)) == key:
            yield case, Mark(other)


def confirm(
    database: Database, library: Library, turn: Turn, passage: Extent, terms: Terms
) -> dict[str, Any]:
    """The approver confirms a rule's limits, as they were read or corrected."""
    with database.reading() as connection:
        review, seat = _take(connection, turn)
        if seat.name != "settler":
            raise ForbiddenError("Only the approver confirms limits.")
        cases = _alike(connection, review, seat, turn, passage)
        extents = {
            case.passage: mark.extent for case in cases if (mark := case.mark("settler")) and mark.extent
        }
        if passage not in extents:
            raise InvalidError("Accept the passage as a rule before you confirm its limits.")
        document = library.volume(review.document_id).document
        rules = load_rules(connection, review.document_id, document, extents.values())
        rule = rules[extents[passage]]
        check_terms(terms, rule, load_profile(connection, review).funds)
    as_read = {at: terms_as_read(rules[extent]) for at, extent in extents.items()}
    changes: list[Change] = []
    for case in cases:
        other, held = rules[extents[case.passage]], case.mark("settler")
        if repeat_key(other) == repeat_key(rule):
            # A repeat may be typeset otherwise, and it keeps its own funds.
            own = as_read[case.passage] if terms.model_dump() == as_read[passage].model_dump() else terms
            own = terms if other is rule else own.scoped_as(terms_held(other, held.terms if held else None))
            changes.append((case, Mark(extents[case.passage], own.model_dump())))
    return _save(database, library, review, seat, turn.user, changes, as_read)


def _take(connection: sa.Connection, turn: Turn) -> tuple[Review, Seat]:
    review = open_review(connection, turn.user, turn.review_id)
    return review, acting_seat(review, turn.user, turn.revision)


def _alike(connection: sa.Connection, review: Review, seat: Seat, turn: Turn, passage: Extent) -> list[Case]:
    """A passage, with those of its repeats that stand as it does. One that was decided apart stays apart."""
    cases = load_cases(connection, review, seat.name, like=passage)
    if passage not in cases:
        raise NotFoundError("There is no such passage in this review.")
    if not turn.repeats:
        return [cases[passage]]
    standing = _standing(cases[passage], seat.name)
    return [case for case in cases.values() if _standing(case, seat.name) == standing]


def _standing(case: Case, seat: SeatName) -> list[object]:
    marks = [case.decided.get(seat), case.carried]
    if seat == "settler":
        marks = [case.mark("settler"), case.mark("first"), case.mark("second")]
    return [mark and mark.relative_to(case.passage) for mark in marks]


def _save(
    database: Database,
    library: Library,
    review: Review,
    seat: Seat,
    user: User,
    changes: Sequence[Change],
    as_read: dict[Extent, Terms] | None = None,
) -> dict[str, Any]:
    """All is worked out before anything is locked. The seat's revision guards the gap."""
    changed = [case.with_mark(seat.name, mark) for case, mark in changes]
    summaries = library.summaries(
        review.document_id, extents_shown([*changed, *(case for case, _ in changes)])
    )
    entries = [
        _entry(case, seat.name, mark, summaries, as_read[case.passage].model_dump() if as_read else None)
        for case, mark in changes
    ]
    events = audit.event_rows(user, review, entries, sealed=True)
    revision = save_marks(database, review, seat, {case.passage: mark for case, mark in changes}, events)
    return {
        "revision": revision,
        "cases": [case_json(case, review, seat.name, summaries) for case in changed],
    }


def _entry(
    case: Case,
    seat: SeatName,
    mark: Mark | None,
    summaries: Mapping[Extent, Summary],
    as_read: dict[str, Any] | None,
) -> audit.Entry:
    """The audit event of one change."""
    held, quote = case.mark(seat), summaries[case.passage]
    subject = f"p. {quote['page']}: {quote['text']}" if quote["page"] else quote["text"]

    def state(mark: Mark | None, terms: object = None) -> dict[str, Any]:
        told: dict[str, Any] = {
            "passage": case.passage,
            "verdict": "undecided" if mark is None else "not a rule",
        }
        if mark and mark.extent:
            told |= {"verdict": "rule", "extent": mark.extent}
            told |= {"text": summaries[mark.extent]["text"]} if mark.extent != case.passage else {}
            told |= {"terms": mark.terms or terms} if mark.terms or terms else {}
        return told

    if mark is None:
        action = "took back a decision"
    elif as_read:
        action = "confirmed limits" if mark.terms == as_read else "corrected limits"
    elif mark.extent is None:
        action = "rejected"
    elif mark.extent != case.passage:
        action = "changed the extent"
    else:
        action = "added a rule" if case.origin == "added" and not case.decided else "accepted"
    return action, subject, state(held, as_read), state(case.with_mark(seat, mark).mark(seat))
