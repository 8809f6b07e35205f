"""Stored documents, with the last few kept in memory."""

import threading
from functools import cached_property, lru_cache

import sqlalchemy as sa

from regsift.document import Document
from regsift.review.cases import Extent
from regsift.review.errors import ConflictError
from regsift.review.store.database import Database
from regsift.review.store.schema import documents, files
from regsift.review.store.snapshot import snapshot_document
from regsift.rules.model import Rule
from regsift.rules.reader import RuleReader

_KEPT_IN_MEMORY = 12


class Volume:
    """A stored document, and the reader of its limits."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._lock = threading.Lock()

    @cached_property
    def _reader(self) -> RuleReader:
        return RuleReader(self.document)

    def read(self, extent: Extent) -> Rule:
        # The reader fills its caches as it goes.
        with self._lock:
            return self._reader.read(self.document.span(*extent))


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.volume = lru_cache(_KEPT_IN_MEMORY)(self._load)

    def _load(self, document_id: int) -> Volume:
        with self._database.reading() as connection:
            snapshot = connection.scalar(sa.select(documents.c.snapshot).where(documents.c.id == document_id))
        if snapshot is None:
            raise ConflictError("This document has not been read yet.")
        return Volume(snapshot_document(snapshot))

    def content(self, sha256: str) -> bytes:
        """A file as it was uploaded."""
        with self._database.reading() as connection:
            content: bytes = connection.scalar(sa.select(files.c.content).where(files.c.sha256 == sha256))
        return content
