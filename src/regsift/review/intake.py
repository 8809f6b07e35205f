"""Reading uploads in the background.

The database knows only that a review is at the stage "reading", and one transaction ends that stage.
So after a crash, whatever is still at that stage is simply read again.
"""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import sqlalchemy as sa

from regsift.errors import InputError, RegsiftError
from regsift.review import audit
from regsift.review.carry import load_earlier
from regsift.review.cases import passage_row
from regsift.review.library import Library
from regsift.review.preparation import Prepared, prepare
from regsift.review.reviews import Review, load_review, update_review
from regsift.review.store.database import Database, insert_new
from regsift.review.store.schema import documents, pages, passages, quotes, reviews
from regsift.review.workers import Workers

# Two, so that one file that hangs does not hold up the rest.
_READERS = 2
_log = logging.getLogger(__name__)


class Intake:
    def __init__(self, database: Database, library: Library, model: str | None, seconds: float) -> None:
        self._database, self._library, self._model = database, library, model
        self._workers, self._threads = Workers(_READERS, seconds), ThreadPoolExecutor(_READERS)
        self._stopping = threading.Event()
        # The share done of each reading that has begun, by review.
        self.progress: dict[int, float] = {}

    def resume(self) -> None:
        with self._database.reading() as connection:
            waiting = sa.select(reviews.c.id).where(reviews.c.stage == "reading").order_by(reviews.c.id)
            self.read(*connection.scalars(waiting))

    def read(self, *review_ids: int) -> None:
        for review_id in review_ids:
            self._threads.submit(self._read_guarded, review_id)

    def close(self) -> None:
        self._stopping.set()
        self._workers.close()
        self._threads.shutdown(cancel_futures=True)

    def _read_guarded(self, review_id: int) -> None:
        try:
            self._read(review_id)
        except RegsiftError as error:
            self._fail(review_id, error.problem if isinstance(error, InputError) else str(error))
        except Exception:  # noqa: BLE001 - nothing is above a thread to report it, and the review would wait
            _log.exception("Reading for review %s failed", review_id)
            self._fail(review_id, "the server failed while it worked on the file. Its log says why.")
        finally:
            self.progress.pop(review_id, None)

    def _read(self, review_id: int) -> None:
        with self._database.reading() as connection:
            review = load_review(connection, review_id)
            if review.stage != "reading":
                return
            earlier = load_earlier(connection, review.previous_id) if review.previous_id else None

        def progress(done: int, total: int) -> None:
            self.progress[review_id] = done / total

        progress(0, 1)
        arguments = (
            self._library.content(review.sha256),
            review.filename,
            review.document_id,
            self._model,
            earlier,
        )
        prepared = self._workers.run(review.filename, prepare, *arguments, progress=progress)
        with self._database.writing() as connection:
            if load_review(connection, review_id).stage == "reading":
                _store(connection, review, prepared)

    def _fail(self, review_id: int, problem: str) -> None:
        if self._stopping.is_set():
            return
        with self._database.writing() as connection:
            review = load_review(connection, review_id)
            if review.stage == "reading":
                update_review(connection, review, stage="failed", failure=problem[0].upper() + problem[1:])
                audit.record(
                    connection,
                    None,
                    "could not read",
                    review.filename,
                    review=review,
                    after={"cause": problem},
                )


def _store(connection: sa.Connection, review: Review, prepared: Prepared) -> None:
    reading = {"model": prepared.model, "profile": asdict(prepared.profile), "snapshot": prepared.snapshot}
    connection.execute(documents.update().where(documents.c.id == review.document_id), reading)
    words = enumerate(prepared.words, start=1)
    insert_new(
        connection, pages, [{"document_id": review.document_id, "number": n, "words": w} for n, w in words]
    )
    insert_new(connection, quotes, prepared.quotes)
    insert_new(connection, passages, [passage_row(review, case) for case in prepared.cases])
    update_review(connection, review, stage="marking", removed=prepared.removed)
    after = {"proposals": prepared.profile.proposals}
    if review.previous_id:
        after |= {
            "carried": sum(case.carried is not None for case in prepared.cases),
            "removed": len(prepared.removed),
        }
    audit.record(
        connection, None, "read", review.filename, review=load_review(connection, review.id), after=after
    )
