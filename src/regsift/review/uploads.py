"""Starting a review: from an upload, or as a new version of an approved rule book."""

import hashlib
from dataclasses import dataclass
from pathlib import PureWindowsPath

import sqlalchemy as sa

from regsift.files import MEGABYTE
from regsift.review import audit
from regsift.review.cases import Case, load_cases, passage_row
from regsift.review.errors import ConflictError, InvalidError
from regsift.review.people import User, one_line, require_worker
from regsift.review.reviews import SEAT_TITLES, Review, load_review, open_review, update_review
from regsift.review.store.database import Database, insert_new
from regsift.review.store.schema import documents, files, now, passages, reviews, seats
from regsift.review.team import Team, managed_review, seat_team

MAX_UPLOAD_BYTES = 100 * MEGABYTE

_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class Upload:
    """A file from a browser. Its name is a label, and never becomes a path."""

    name: str
    content: bytes

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


def named_upload(filename: str, content: bytes) -> Upload:
    name = one_line(
        PureWindowsPath(filename).name[-_LONGEST_NAME:] or "upload", "a file's name", _LONGEST_NAME
    )
    if not content:
        raise InvalidError(f"{name} is empty. Save or download it again.")
    return Upload(name, content)


def keep_file(connection: sa.Connection, upload: Upload) -> str:
    sha256 = upload.sha256
    insert_new(connection, files, [{"sha256": sha256, "content": upload.content}])
    return sha256


def upload_documents(
    database: Database, user: User, uploads: list[Upload], title: str, team: Team
) -> list[int]:
    """Stores the files, each with a review that waits for its reading. A title is for a single file."""
    require_worker(user)
    if not uploads:
        raise InvalidError("Choose a prospectus to upload.")
    with database.writing() as connection:
        return [
            _start(connection, user, upload, title if len(uploads) == 1 else "", team) for upload in uploads
        ]


def _start(connection: sa.Connection, user: User, upload: Upload, title: str, team: Team) -> int:
    title = one_line(
        title.strip() or PureWindowsPath(upload.name).stem.strip() or upload.name, "a title", _LONGEST_NAME
    )
    review = _new_review(
        connection, user, document_id=_new_document(connection, upload), title=title, version=1
    )
    audit.record(
        connection, user, "uploaded", upload.name, review=review, after={"bytes": len(upload.content)}
    )
    seat_team(connection, user, review, team)
    return review.id


def new_version(
    database: Database, user: User, previous_id: int, upload: Upload | None, title: str, note: str, team: Team
) -> int:
    """The next version of an approved rule book: from a newer prospectus, or to amend it on the same one."""
    require_worker(user)
    with database.writing() as connection:
        previous = open_review(connection, user, previous_id)
        if previous.stage != "approved":
            raise ConflictError("Only an approved rule book has a next version.")
        if successor_id(connection, previous):
            raise ConflictError(
                "This rule book has a later version already. Go on from that one, or withdraw it."
            )
        if not upload and not note.strip():
            raise InvalidError("Choose the newer prospectus, or give the reason for amending this rule book.")
        review = _new_review(
            connection,
            user,
            document_id=_new_document(connection, upload) if upload else previous.document_id,
            title=one_line(title.strip() or previous.title, "a title", _LONGEST_NAME),
            version=previous.version + 1,
            previous_id=previous.id,
            note=one_line(note, "a reason", 500) if note.strip() else "",
        )
        before, after = {"version": previous.version}, {"version": review.version, "reason": review.note}
        audit.record(
            connection, user, "started a version", review.filename, review=review, before=before, after=after
        )
        seat_team(connection, user, review, team)
        if upload is None:
            _carry_everything(connection, previous, review)
        return review.id


def successor_id(connection: sa.Connection, review: Review) -> int | None:
    later = reviews.c.previous_id == review.id, reviews.c.stage != "withdrawn"
    found: int | None = connection.scalar(sa.select(reviews.c.id).where(*later))
    return found


def read_again(database: Database, user: User, review_id: int) -> None:
    with database.writing() as connection:
        review = managed_review(connection, user, review_id)
        if review.stage != "failed":
            raise ConflictError("Only a file whose reading has failed is read again.")
        update_review(connection, review, stage="reading", failure=None)
        audit.record(connection, user, "asked for another reading", review.filename, review=review)


def _new_document(connection: sa.Connection, upload: Upload) -> int:
    values = {"sha256": keep_file(connection, upload), "filename": upload.name}
    return int(connection.execute(documents.insert().returning(documents.c.id), values).scalar_one())


def _new_review(connection: sa.Connection, user: User, **values: object) -> Review:
    row = {"owner_id": user.id, "stage": "reading", "note": "", "started_at": now(), **values}
    review_id = connection.execute(reviews.insert().returning(reviews.c.id), row).scalar_one()
    connection.execute(
        seats.insert(), [{"review_id": review_id, "seat": s, "revision": 0} for s in SEAT_TITLES]
    )
    return load_review(connection, review_id)


def _carry_everything(connection: sa.Connection, previous: Review, review: Review) -> None:
    rows = []
    for case in load_cases(connection, previous, None).values():
        origin = "earlier" if case.origin == "added" else case.origin
        carried = case.mark("settler") if case.is_decided else None
        rows.append(passage_row(review, Case(case.passage, origin, case.repeat_key, case.score, carried)))
    insert_new(connection, passages, rows)
    update_review(connection, review, stage="marking")
