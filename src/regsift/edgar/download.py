"""Saving one filing, as its complete submission: the header, the main document and all exhibits."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from regsift.edgar.client import Edgar, EdgarError
from regsift.edgar.listing import Filing
from regsift.files import MEGABYTE, replacing

_OPENING = re.compile(
    rb"\s{0,99}(?:-----BEGIN PRIVACY-ENHANCED|<(?:SEC|IMS)-(?:DOCUMENT|HEADER)>|<SUBMISSION>)"
)
_CLOSING = re.compile(rb"</(?:SEC-DOCUMENT|IMS-DOCUMENT|SUBMISSION)>")
_SERIES = re.compile(rb"<SERIES-ID>\s{0,9}(S[0-9]{9})")
_LONGEST_HEADER = 5 * MEGABYTE
_TAIL_BYTES = 1000


def filing_url(edgar: Edgar, filing: Filing) -> str:
    folder = filing.accession.replace("-", "")
    return f"{edgar.files_url}/Archives/edgar/data/{filing.cik}/{folder}/{filing.accession}.txt"


def file_name(filing: Filing) -> str:
    return f"{filing.filed}_{re.sub('[^A-Za-z0-9]+', '-', filing.form)}_{filing.accession}.txt"


def concerns(edgar: Edgar, filing: Filing, series: str) -> bool:
    """Whether a trust's filing is about a fund, from its header alone."""
    return edgar.get(filing_url(edgar, filing), lambda chunks: _names_series(_header(chunks), series))


def download(edgar: Edgar, filing: Filing, path: Path, series: str | None) -> bool:
    """Writes the file whole or not at all. False if its header shows that it is about other funds only."""

    def save(chunks: Iterator[bytes]) -> bool:
        header = _header(chunks)
        if series and not _names_series(header, series):
            return False
        with replacing(path) as scratch, scratch.open("wb") as file:
            tail = b""
            for chunk in chain([header], chunks):
                file.write(chunk)
                tail = (tail + chunk)[-_TAIL_BYTES:]
            if not _CLOSING.search(tail):
                raise EdgarError("EDGAR sent only part of it. Run the command again.")
        return True

    return edgar.get(filing_url(edgar, filing), save)


def _header(chunks: Iterator[bytes]) -> bytes:
    """The opening of a submission, to its first document at least. Anything else is an error page."""
    header = bytearray()
    for chunk in chunks:
        header += chunk
        if (
            header.find(b"<DOCUMENT>", max(0, len(header) - len(chunk) - 9)) >= 0
            or len(header) > _LONGEST_HEADER
        ):
            break
    if not _OPENING.match(header):
        raise EdgarError("EDGAR sent another page in its place, which was not saved. Try again later.")
    return bytes(header)


def _names_series(header: bytes, series: str) -> bool:
    """A filing that names no series is about the whole trust, and so about each of its funds."""
    named = _SERIES.findall(header.partition(b"<DOCUMENT>")[0])
    return not named or series.encode() in named
