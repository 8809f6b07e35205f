"""The audit trail. An event is written in the same transaction as the change that it records."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from regsift.output.json import json_line
from regsift.output.sheets import Column, Sheet
from regsift.review.errors import ForbiddenError
from regsift.review.people import User
from regsift.review.reviews import Review
from regsift.review.store.schema import audit, now, reviews, seats

# An action, its subject, and the state before and after.
Entry = tuple[str, str, object, object]


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    at: datetime
    # A username, or None for the server itself and for whoever runs it.
    actor: str | None
    action: str
    subject: str
    before: Any
    after: Any
    review_id: int | None
    sha256: str | None
    model: str | None
    sealed: bool


def record(
    connection: sa.Connection,
    actor: User | None,
    action: str,
    subject: str,
    *,
    review: Review | None = None,
    before: object = None,
    after: object = None,
) -> None:
    connection.execute(
        audit.insert(), event_rows(actor, review, [(action, subject, before, after)], sealed=False)
    )


def event_rows(
    actor: User | None, review: Review | None, entries: Sequence[Entry], *, sealed: bool
) -> list[dict[str, Any]]:
    shared = {
        "at": now(),
        "actor": actor and actor.username,
        "review_id": review and review.id,
        "sha256": review and review.sha256,
        "model": review and review.model,
        "sealed": sealed,
    }
    names = "action", "subject", "before", "after"
    return [shared | dict(zip(names, entry, strict=True)) for entry in entries]


def events(
    connection: sa.Connection,
    user: User,
    review: Review | None,
    *,
    before: int | None = None,
    limit: int | None = None,
    brief: bool = False,
) -> list[Event]:
    """One review's trail, or the whole of it, newest first. A brief one has no decisions on passages."""
    if review is None and not user.oversees:
        raise ForbiddenError("The whole audit trail is for administrators and auditors.")
    query = audit.select().where(_shown_to(user)).order_by(audit.c.id.desc()).limit(limit)
    if review:
        query = query.where(audit.c.review_id == review.id)
    if brief:
        query = query.where(~audit.c.sealed)
    if before:
        query = query.where(audit.c.id < before)
    return [Event(*row) for row in connection.execute(query)]


def _shown_to(user: User) -> sa.ColumnElement[bool]:
    """The trail must not be a way round the blind review, not even for an administrator."""
    unsealed = sa.select(reviews.c.id).where(reviews.c.stage.in_(["settling", "approved"]))
    shown = [~audit.c.sealed, audit.c.actor == user.username, audit.c.review_id.in_(unsealed)]
    if user.role == "auditor":
        shown.append(audit.c.review_id.not_in(sa.select(seats.c.review_id).where(seats.c.user_id == user.id)))
    return sa.or_(*shown)


def events_sheet(trail: Sequence[Event]) -> Sheet:
    columns = [
        *(Column("Event"), Column("Time (UTC)", 20), Column("Who"), Column("Action"), Column("Subject", 60)),
        *(Column("Before", 40), Column("After", 40), Column("Review"), Column("Document SHA-256")),
        Column("Model"),
    ]
    rows = [
        [
            *(event.id, event.at, event.actor, event.action, event.subject),
            *(None if state is None else json_line(state) for state in (event.before, event.after)),
            *(event.review_id, event.sha256, event.model),
        ]
        for event in reversed(trail)
    ]
    return Sheet("Audit trail", columns, rows)
