"""Choosing the reader by a file's content. Readers are imported on use, to keep start-up short."""

import os
import re

from regsift.document.assemble import assemble
from regsift.document.draft import Draft
from regsift.document.model import Document
from regsift.document.readers.sniffing import is_html
from regsift.errors import InputError
from regsift.files import decode_text, read_file
from regsift.work import Progress

_HEAD_LENGTH = 4096
_SUPPORTED = "regsift reads PDF, HTML, DOCX, EDGAR submissions and plain text"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "an RTF file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"II*\x00": "a picture",
    b"MM\x00*": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"7z\xbc\xaf": "a compressed archive",
    b"Rar!": "a compressed archive",
    b"%!PS": "a PostScript file",
}
_SGML = re.compile(r"^\s{0,80}<(?:SEC-DOCUMENT|SEC-HEADER|IMS-DOCUMENT|SUBMISSION|DOCUMENT)>", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def read(path: str | os.PathLike[str], progress: Progress | None = None, *, workers: int = 1) -> Document:
    """Reads a PDF, HTML, DOCX, SGML or text file. `workers` processes share the pages of a long PDF."""
    return read_bytes(read_file(path), os.fspath(path), progress, workers=workers)


def read_bytes(data: bytes, source: str, progress: Progress | None = None, *, workers: int = 1) -> Document:
    """Reads a file's content. `source` names it in results and errors."""
    document = assemble(_draft(data, source, progress, workers), source)
    if not document.text and not any(attachment.xml for attachment in document.attachments):
        raise InputError(source, "it holds no readable text. Check that it is the right file.")
    return document


def _draft(data: bytes, source: str, progress: Progress | None, workers: int) -> Draft:
    # Like other readers of PDF, allow for a mail or web header before the signature.
    if re.search(rb"(?:^|[\r\n\xbf])\s{0,16}%PDF-\d", data[:1024]):
        from regsift.document.readers.pdf import read_pdf

        return read_pdf(data, source, progress, workers)
    if data.startswith(b"PK\x03\x04"):
        from regsift.document.readers.docx import read_docx

        return read_docx(data, source)
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(source, f"it is {kind}, and {_SUPPORTED}. Save it as PDF.")
    text = decode_text(data, source)
    head = text[:_HEAD_LENGTH]
    if len(_CONTROL.findall(head)) > len(head) // 50:
        raise InputError(source, f"its format is not supported: {_SUPPORTED}. Save it as PDF.")
    if _SGML.search(head):
        from regsift.document.readers.sgml import read_sgml

        return read_sgml(text, source)
    if is_html(text):
        from regsift.document.readers.html import read_html

        return read_html(text, source)
    from regsift.document.readers.text import read_text

    return read_text(text, source)
