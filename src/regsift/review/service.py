"""What a running server holds: its database, the documents in memory, and its worker processes."""

from functools import lru_cache

from regsift.document.readers.pdf import render_page
from regsift.review.intake import Intake
from regsift.review.library import Library
from regsift.review.store.database import Database
from regsift.review.workers import Workers

PAGE_DRAWERS = 2

_DRAWING_SECONDS, _JOB_SECONDS = 30, 300
_PICTURES_KEPT = 200


class Service:
    def __init__(self, database: Database, model: str | None, reading_seconds: float) -> None:
        self.database, self.library = database, Library(database)
        self.intake = Intake(database, self.library, model, reading_seconds)
        # Checks and highlighted copies. They have their own workers, so that pages never wait for them.
        self.jobs = Workers(2, _JOB_SECONDS)
        self._drawers = Workers(PAGE_DRAWERS, _DRAWING_SECONDS)
        self.picture = lru_cache(_PICTURES_KEPT)(self._draw)

    def _draw(self, sha256: str, page: int, scale: float) -> bytes:
        source = f"Page {page}"
        return self._drawers.run(source, render_page, self.library.content(sha256), source, page, scale)

    def close(self) -> None:
        for part in (self.intake, self.jobs, self._drawers, self.database):
            part.close()
