"""A review: one version of a rule book, its stage, its three seats, and who may see it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any, Literal

import sqlalchemy as sa

from regsift.output.wording import reading_notices
from regsift.review.errors import ConflictError, ForbiddenError, NotFoundError
from regsift.review.people import User, require_worker
from regsift.review.store.schema import documents, reviews, seats, users

Stage = Literal["reading", "failed", "marking", "settling", "approved", "withdrawn"]
SeatName = Literal["first", "second", "settler"]

REVIEWERS: tuple[SeatName, ...] = ("first", "second")
SEAT_TITLES: dict[SeatName, str] = {
    "first": "First reviewer",
    "second": "Second reviewer",
    "settler": "Approver",
}


@dataclass(frozen=True, slots=True)
class Seat:
    name: SeatName
    user_id: int | None
    username: str | None
    holder: str | None
    revision: int
    submitted_at: datetime | None


@dataclass(frozen=True, slots=True)
class Profile:
    """What reading a file has shown of it."""

    format: str
    language: str
    page_count: int | None
    threshold: float
    funds: list[str]
    unread_pages: list[int]
    ocr_pages: list[int]
    proposals: int
    # Each page's width and height in points. Only a PDF has them.
    page_sizes: list[list[float]]

    @property
    def notices(self) -> list[str]:
        return reading_notices(self.unread_pages, self.ocr_pages)


@dataclass(frozen=True, slots=True)
class Review:
    id: int
    document_id: int
    previous_id: int | None
    owner_id: int
    title: str
    version: int
    stage: Stage
    note: str
    failure: str | None
    started_at: datetime
    approved_at: datetime | None
    filename: str
    sha256: str
    model: str | None
    seats: Mapping[SeatName, Seat]

    @property
    def is_read(self) -> bool:
        return self.model is not None

    @property
    def is_unsealed(self) -> bool:
        """Whether both reviewers have submitted, so that their decisions may be shown."""
        return self.stage in ("settling", "approved")

    @property
    def is_open(self) -> bool:
        return self.stage not in ("approved", "withdrawn")

    @property
    def waiting_for(self) -> list[Seat]:
        if self.stage == "marking":
            return [self.seats[name] for name in REVIEWERS if not self.seats[name].submitted_at]
        return [self.seats["settler"]] if self.stage == "settling" else []

    def seat_of(self, user: User) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.user_id == user.id), None)

    def is_turn_of(self, user: User) -> bool:
        return user.may_work and self.seat_of(user) in self.waiting_for

    def is_managed_by(self, user: User) -> bool:
        return user.may_work and (user.is_administrator or user.id == self.owner_id)

    def is_visible_to(self, user: User) -> bool:
        """An approved rule book is everyone's to use. Work in hand is its team's."""
        return (
            self.stage == "approved" or user.oversees or user.id == self.owner_id or bool(self.seat_of(user))
        )


_OWN = ("id", "document_id", "previous_id", "owner_id", "title", "version", "stage", "note", "failure")
_SEAT_COLUMNS = (
    seats.c.seat,
    seats.c.user_id,
    users.c.username,
    users.c.name,
    seats.c.revision,
    seats.c.submitted_at,
)
_REVIEWS = (
    sa.select(
        *_SEAT_COLUMNS,
        *reviews.c[(*_OWN, "started_at", "approved_at")],
        *documents.c["filename", "sha256", "model"],
    )
    .select_from(reviews.join(documents).join(seats).outerjoin(users, users.c.id == seats.c.user_id))
    .order_by(reviews.c.id.desc())
)
_ONE_REVIEW = _REVIEWS.where(reviews.c.id == sa.bindparam("review_id"))


def _assembled(rows: Iterable[Any]) -> list[Review]:
    width = len(_SEAT_COLUMNS)
    return [
        Review(*fields, seats={row.seat: Seat(*row[:width]) for row in run})  # type: ignore[misc]
        for fields, run in groupby(rows, key=lambda row: row[width:])
    ]


def load_review(connection: sa.Connection, review_id: int) -> Review:
    """For the server's own work. A request goes through `open_review`."""
    for review in _assembled(connection.execute(_ONE_REVIEW, {"review_id": review_id})):
        return review
    raise _not_found()


def open_review(connection: sa.Connection, user: User, review_id: int) -> Review:
    review = load_review(connection, review_id)
    if not review.is_visible_to(user):
        raise _not_found()
    return review


def _not_found() -> NotFoundError:
    return NotFoundError("There is no such document, or you are not on its team.")


def visible_reviews(connection: sa.Connection, user: User) -> list[Review]:
    """The newest first."""
    return [review for review in _assembled(connection.execute(_REVIEWS)) if review.is_visible_to(user)]


def current_versions(visible: Sequence[Review]) -> list[Review]:
    """Without those withdrawn, and those that a later approval has replaced."""
    replaced = {review.previous_id for review in visible if review.stage == "approved"}
    return [review for review in visible if review.stage != "withdrawn" and review.id not in replaced]


def versions_of(review: Review, visible: Sequence[Review]) -> list[Review]:
    """The versions of the same rule book, the newest first."""
    first = dict[int | None, int]()
    for other in reversed(visible):
        first[other.id] = first.get(other.previous_id, other.id)
    return [other for other in visible if first[other.id] == first[review.id]]


def load_profile(connection: sa.Connection, review: Review) -> Profile:
    stored = connection.scalar(sa.select(documents.c.profile).where(documents.c.id == review.document_id))
    if stored is None:
        raise ConflictError("This document has not been read yet.")
    return Profile(**stored)


def acting_seat(review: Review, user: User, revision: int) -> Seat:
    """The user's seat, if it is their turn and their page shows the latest of their work."""
    require_worker(user)
    seat = review.seat_of(user)
    if seat is None:
        raise ForbiddenError("You have no part in this review.")
    if review.stage == "approved":
        raise ConflictError("This rule book is approved and frozen. Start a new version to change it.")
    if seat not in review.waiting_for:
        raise ConflictError("It is not your turn in this review.")
    if revision != seat.revision:
        raise ConflictError("You have worked on this review in another tab. Nothing was overwritten.")
    return seat


def update_review(connection: sa.Connection, review: Review, **values: object) -> None:
    connection.execute(reviews.update().where(reviews.c.id == review.id), values)


_UPDATE_SEAT = seats.update().where(
    seats.c.review_id == sa.bindparam("of"),
    seats.c.seat == sa.bindparam("named"),
    seats.c.revision == sa.bindparam("seen"),
)


def update_seat(connection: sa.Connection, review: Review, seat: Seat, **values: object) -> None:
    """Moves the seat's revision on, unless something else has since the seat was loaded."""
    loaded = {"of": review.id, "named": seat.name, "seen": seat.revision}
    if not connection.execute(_UPDATE_SEAT, {**loaded, "revision": seat.revision + 1, **values}).rowcount:
        raise overtaken()


def overtaken() -> ConflictError:
    return ConflictError("This review has just changed elsewhere. Nothing was overwritten.")
