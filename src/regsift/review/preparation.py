"""From an uploaded file to all that its review needs. This runs in a process of its own."""

from dataclasses import dataclass
from typing import Any

from regsift.document import Document, read_bytes
from regsift.errors import InputError
from regsift.review.carry import Earlier, carry_over
from regsift.review.cases import Case
from regsift.review.edition import Edition
from regsift.review.pages import packed_words
from regsift.review.quotes import quote_row
from regsift.review.reviews import Profile
from regsift.review.store.snapshot import snapshot_bytes
from regsift.rules.find import find_rules
from regsift.work import Progress

# Progress counts to this. Reading the text takes about the first third, and placing its words the rest.
_WHOLE, _TEXT_READ = 1000, 300


@dataclass(frozen=True, slots=True)
class Prepared:
    model: str
    profile: Profile
    snapshot: bytes
    words: list[bytes]
    quotes: list[dict[str, Any]]
    cases: list[Case]
    removed: list[dict[str, Any]]


def prepare(
    content: bytes,
    source: str,
    document_id: int,
    model: str | None,
    earlier: Earlier | None,
    *,
    progress: Progress,
) -> Prepared:
    document = read_bytes(content, source, lambda done, total: progress(_TEXT_READ * done // total, _WHOLE))
    if not document.sentences:
        raise InputError(source, "it holds no sentences to review. Check that it is the prospectus.")
    edition = Edition(find_rules(document, model=model))
    removed = carry_over(earlier, edition) if earlier else []
    profile, words = _profile(edition), []
    for page in range(1, len(profile.page_sizes) + 1):
        words.append(packed_words(document, page))
        progress(_TEXT_READ + (_WHOLE - _TEXT_READ) * page // len(profile.page_sizes), _WHOLE)
    quotes = [quote_row(document_id, rule) for rule in edition.quoted()]
    cases, version = list(edition.cases.values()), edition.findings.model_version
    return Prepared(version, profile, snapshot_bytes(document), words, quotes, cases, removed)


def _profile(edition: Edition) -> Profile:
    findings, document = edition.findings, edition.document
    return Profile(
        format=document.format,
        language=document.language,
        page_count=document.page_count,
        threshold=findings.threshold,
        funds=list(findings.funds),
        unread_pages=list(document.unread_pages),
        ocr_pages=list(document.ocr_pages),
        proposals=sum(case.origin == "proposed" for case in edition.cases.values()),
        page_sizes=_page_sizes(document),
    )


def _page_sizes(document: Document) -> list[list[float]]:
    geometry = document.body.geometry
    return [list(geometry.size(page + 1)) for page in range(document.page_count or 0)] if geometry else []
