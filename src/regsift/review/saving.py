"""Writing a seat's decisions with their audit events: all or nothing, on the revision that was seen.

Whatever ends a seat's turn also moves its revision, so that one guard is enough. SQLite has one writer at a
time, and its statements are cheap. PostgreSQL's each cost a round trip, so it gets them as one statement,
which locks only the seat's row and need not wait for a turn to write.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from regsift.review.cases import Extent, Mark
from regsift.review.reviews import Review, Seat, overtaken, update_seat
from regsift.review.store.database import Database
from regsift.review.store.schema import audit, decisions

Rows = Sequence[Mapping[str, Any]]

_UNDO = decisions.delete().where(*(column == sa.bindparam(column.name) for column in decisions.primary_key))
_MAKE = decisions.insert().prefix_with("OR REPLACE")
_RECORD = audit.insert()

_EVENT_COLUMNS = ", ".join(column.name for column in audit.columns if not column.primary_key)
_ALL_AT_ONCE = sa.text(f"""
    WITH guard AS (
        UPDATE seats SET revision = revision + 1
        WHERE review_id = :review_id AND seat = :seat AND revision = :seen RETURNING 1
    ), undone AS (
        DELETE FROM decisions WHERE review_id = :review_id AND (start, "end", user_id) IN (
            SELECT start, "end", user_id FROM guard, json_populate_recordset(NULL::decisions, :undone)
        )
    ), made AS (
        INSERT INTO decisions
        SELECT fresh.* FROM guard, json_populate_recordset(NULL::decisions, :made) AS fresh
        ON CONFLICT (review_id, start, "end", user_id) DO UPDATE SET mark = excluded.mark
    ), recorded AS (
        INSERT INTO audit ({_EVENT_COLUMNS})
        SELECT {_EVENT_COLUMNS} FROM guard, json_populate_recordset(NULL::audit, :events)
    )
    SELECT count(*) FROM guard
""")


def save_marks(
    database: Database, review: Review, seat: Seat, marks: Mapping[Extent, Mark | None], events: Rows
) -> int:
    """Gives the seat's new revision once all is on disk. A mark of None takes a decision back."""
    own = {"review_id": review.id, "user_id": seat.user_id}
    undone = [own | passage._asdict() for passage, mark in marks.items() if mark is None]
    made = [
        own | passage._asdict() | {"seat": seat.name, "mark": mark.to_json()}
        for passage, mark in marks.items()
        if mark
    ]
    write = _in_turn if database.is_sqlite else _at_once
    write(database, review, seat, undone, made, events)
    return seat.revision + 1


def _in_turn(database: Database, review: Review, seat: Seat, undone: Rows, made: Rows, events: Rows) -> None:
    with database.writing() as connection:
        update_seat(connection, review, seat)
        for statement, rows in ((_UNDO, undone), (_MAKE, made), (_RECORD, events)):
            if rows:
                connection.execute(statement, rows)


def _at_once(database: Database, review: Review, seat: Seat, undone: Rows, made: Rows, events: Rows) -> None:
    parameters = {
        "review_id": review.id,
        "seat": seat.name,
        "seen": seat.revision,
        "undone": json.dumps(undone),
        "made": json.dumps(made),
        "events": json.dumps(events, default=str),
    }
    with database.autocommitting() as connection:
        if not connection.scalar(_ALL_AT_ONCE, parameters):
            raise overtaken()
