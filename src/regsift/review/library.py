"""Stored documents, with the last few kept in memory."""

import threading
from collections.abc import Mapping, Set
from functools import cached_property, lru_cache

import sqlalchemy as sa

from regsift.document import Document
from regsift.review.cases import Extent
from regsift.review.errors import ConflictError
from regsift.review.quotes import Summary, load_summaries
from regsift.review.store.database import Database
from regsift.review.store.schema import documents, files
from regsift.review.store.snapshot import snapshot_document
from regsift.rules.model import Rule
from regsift.rules.reader import RuleReader

_VOLUMES_KEPT, _SUMMARIES_KEPT = 12, 40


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
        self.volume = lru_cache(_VOLUMES_KEPT)(self._load)
        self._summaries = lru_cache(_SUMMARIES_KEPT)(lambda _document_id: dict[Extent, Summary]())

    def _load(self, document_id: int) -> Volume:
        with self._database.reading() as connection:
            snapshot = connection.scalar(sa.select(documents.c.snapshot).where(documents.c.id == document_id))
        if snapshot is None:
            raise ConflictError("This document has not been read yet.")
        return Volume(snapshot_document(snapshot))

    def summaries(self, document_id: int, wanted: Set[Extent]) -> Mapping[Extent, Summary]:
        """A document's quotes, the wanted ones among them. They never change, but more may be added."""
        known = self._summaries(document_id)
        if not wanted <= known.keys():
            with self._database.autocommitting() as connection:
                known.update(load_summaries(connection, document_id))
        return known

    def content(self, sha256: str) -> bytes:
        """A file as it was uploaded."""
        with self._database.reading() as connection:
            content: bytes = connection.scalar(sa.select(files.c.content).where(files.c.sha256 == sha256))
        return content
