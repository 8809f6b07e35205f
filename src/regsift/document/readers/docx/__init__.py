"""Word's DOCX. Headers, footers and comments are parts of their own, and are not read."""

from regsift.document.cleaning import clean
from regsift.document.draft import Draft
from regsift.document.readers.docx.archive import Archive, Node, W
from regsift.document.readers.docx.body import BodyReader
from regsift.document.readers.docx.numbering import Numbering
from regsift.document.readers.docx.styles import Styles
from regsift.document.readers.flow.structure import draft_of
from regsift.errors import InputError


def read_docx(data: bytes, source: str) -> Draft:
    archive = Archive(data, source)
    package = archive.related("")
    main = package.get("officeDocument", "word/document.xml")
    root = archive.part(main) if "xl/" not in main and "ppt/" not in main else None
    body = None if root is None else root.find(f"{W}body")
    if body is None:
        raise InputError(
            source,
            "it is a ZIP archive, workbook or presentation, not a Word file. Unpack it, or save it as PDF.",
        )
    if body.find(f".//{W}altChunk") is not None:
        raise InputError(source, "part of its text is an embedded file. Open it in Word and save it again.")
    parts = archive.related(main)
    styles, numbering = (
        Styles(archive.part(parts.get("styles"))),
        Numbering(archive.part(parts.get("numbering"))),
    )
    draft = draft_of(BodyReader(styles, numbering, _notes(archive, parts)).read(body), "docx")
    properties = archive.part(package.get("core-properties"))
    if properties is not None and (title := clean(properties.findtext("{*}title") or "")):
        draft.metadata["title"] = title
    return draft


def _notes(archive: Archive, parts: dict[str, str]) -> dict[tuple[str, str], Node]:
    return {
        (kind, note.get(f"{W}id", "")): note
        for kind in ("footnote", "endnote")
        if (root := archive.part(parts.get(f"{kind}s"))) is not None
        for note in root.iterchildren(W + kind)
    }
