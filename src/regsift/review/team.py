"""A review's team, and the steps by which the review passes from one seat to the next."""

from collections.abc import Mapping

import sqlalchemy as sa

from regsift.output.wording import counted
from regsift.review import audit
from regsift.review.cases import load_cases
from regsift.review.errors import ConflictError, ForbiddenError, InvalidError
from regsift.review.people import User, find_user, one_line, require_worker
from regsift.review.reviews import (
    REVIEWERS,
    SEAT_TITLES,
    Review,
    Seat,
    SeatName,
    acting_seat,
    open_review,
    update_review,
    update_seat,
)
from regsift.review.store.database import Database
from regsift.review.store.schema import decisions, now, seats

# A user's id for each seat, or None to leave it empty.
Team = Mapping[SeatName, int | None]


def assign(database: Database, user: User, review_id: int, team: Team) -> None:
    with database.writing() as connection:
        review = managed_review(connection, user, review_id)
        seat_team(connection, user, review, team)


def seat_team(connection: sa.Connection, user: User, review: Review, team: Team) -> None:
    chosen = {name: team.get(name, seat.user_id) for name, seat in review.seats.items()}
    filled = [user_id for user_id in chosen.values() if user_id is not None]
    if len(set(filled)) < len(filled):
        raise InvalidError("The two reviewers and the approver must be three different people.")
    moving = [seat for name, seat in review.seats.items() if seat.user_id != chosen[name]]
    # Emptied first, so that two people can change places.
    vacated = seats.c.review_id == review.id, seats.c.seat.in_([seat.name for seat in moving])
    connection.execute(seats.update().where(*vacated).values(user_id=None))
    for seat in moving:
        if seat.submitted_at:
            raise ConflictError(f"{seat.holder} has submitted, and cannot be replaced.")
        user_id = chosen[seat.name]
        holder = (
            None if user_id is None else _eligible(connection, review, seat, find_user(connection, user_id))
        )
        update_seat(connection, review, seat, user_id=user_id)
        before, after = {"user": seat.username}, {"user": holder and holder.username}
        audit.record(
            connection, user, "assigned", SEAT_TITLES[seat.name], review=review, before=before, after=after
        )


def _eligible(connection: sa.Connection, review: Review, seat: Seat, person: User) -> User:
    if not person.may_work:
        raise InvalidError(f"{person.name} is an auditor or is deactivated, and cannot review.")
    theirs = (
        decisions.c.review_id == review.id,
        decisions.c.user_id == person.id,
        decisions.c.seat != seat.name,
    )
    if connection.scalar(sa.select(decisions.c.seat).where(*theirs).limit(1)):
        raise InvalidError(
            f"{person.name} has decided in another seat of this review, and cannot take this one."
        )
    return person


def submit(database: Database, user: User, review_id: int, revision: int) -> None:
    """A reviewer hands in. When the second has, the decisions are unsealed."""
    with database.writing() as connection:
        review = open_review(connection, user, review_id)
        seat = acting_seat(review, user, revision)
        if seat.name not in REVIEWERS:
            raise ForbiddenError("The approver does not submit, but approves.")
        undecided = sum(
            case.mark(seat.name) is None for case in load_cases(connection, review, seat.name).values()
        )
        if undecided:
            raise InvalidError(
                f"Decide on every proposal before you submit: {counted(undecided, 'is', 'are')} left."
            )
        update_seat(connection, review, seat, submitted_at=now())
        stage = "settling" if review.waiting_for == [seat] else review.stage
        update_review(connection, review, stage=stage)
        before, after = {"stage": review.stage}, {"stage": stage}
        audit.record(
            connection, user, "submitted", SEAT_TITLES[seat.name], review=review, before=before, after=after
        )


def reopen(database: Database, user: User, review_id: int) -> None:
    """A reviewer takes a submission back, which is possible only while the decisions are sealed."""
    require_worker(user)
    with database.writing() as connection:
        review = open_review(connection, user, review_id)
        seat = review.seat_of(user)
        if review.stage != "marking" or seat is None or seat.submitted_at is None:
            raise ConflictError("A submission can be taken back only until the other reviewer has submitted.")
        update_seat(connection, review, seat, submitted_at=None)
        audit.record(connection, user, "took back a submission", SEAT_TITLES[seat.name], review=review)


def withdraw(database: Database, user: User, review_id: int, reason: str) -> None:
    """Takes a review off the list. Nothing of it is deleted."""
    with database.writing() as connection:
        review = managed_review(connection, user, review_id)
        # This refuses whatever is being saved at this moment.
        theirs = seats.update().where(seats.c.review_id == review.id)
        connection.execute(theirs.values(revision=seats.c.revision + 1))
        update_review(connection, review, stage="withdrawn")
        before, after = (
            {"stage": review.stage},
            {"stage": "withdrawn", "reason": one_line(reason, "a reason", 500)},
        )
        audit.record(connection, user, "withdrew", review.title, review=review, before=before, after=after)


def managed_review(connection: sa.Connection, user: User, review_id: int) -> Review:
    review = open_review(connection, user, review_id)
    if not review.is_managed_by(user):
        raise ForbiddenError("Only the person who uploaded the document, or an administrator, may do this.")
    if not review.is_open:
        raise ConflictError(f"This review is {review.stage}, and can no longer be changed.")
    return review
