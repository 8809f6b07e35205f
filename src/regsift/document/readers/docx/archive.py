"""The XML parts of a Word file, unpacked within a limit and parsed without entities."""

import io
import posixpath
import zipfile
import zlib

from lxml import etree

from regsift.errors import InputError, TooLargeError
from regsift.files import MEGABYTE

# Of the parts that are read. Pictures are never unpacked.
MAX_UNPACKED_BYTES = 200 * MEGABYTE
_PIECE = MEGABYTE
_NAMESPACES = (
    b"http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    b"http://purl.oclc.org/ooxml/wordprocessingml/main",
)
W = f"{{{_NAMESPACES[0].decode()}}}"
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
    OSError,
)

Node = etree._Element


def value_of(parent: Node | None, path: str) -> str | None:
    """The `w:val` of a descendant, such as "numPr/ilvl". It is empty if the element has none."""
    node = None if parent is None else parent.find("/".join(W + name for name in path.split("/")))
    return None if node is None else node.get(f"{W}val", "")


def whole(value: str | None, default: int = 0) -> int:
    return int(value) if value and len(value) < 10 and value.removeprefix("-").isdecimal() else default


class Archive:
    def __init__(self, data: bytes, source: str) -> None:
        self._source = source
        self._unpacked = 0
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS as error:
            raise self._damaged() from error
        self._names = {entry.filename.lower(): entry for entry in self._zip.infolist()}

    def related(self, part: str) -> dict[str, str]:
        """The parts that a part refers to, by their role, such as "styles". The package itself is ""."""
        folder, name = posixpath.split(part)
        listing = self.part(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            link.get("Type", "").rpartition("/")[2]: posixpath.normpath(
                posixpath.join("/", folder, link.get("Target", ""))
            )
            for link in (() if listing is None else listing.iterchildren("{*}Relationship"))
            if link.get("TargetMode") != "External"
        }

    def part(self, name: str | None) -> Node | None:
        entry = self._names.get((name or "").lstrip("/").lower())
        if entry is None:
            return None
        # zipfile stops at the stated size, so a file that understates it gains nothing.
        self._unpacked += entry.file_size
        if self._unpacked > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // MEGABYTE
            raise TooLargeError(
                self._source, f"its text unpacks to more than {limit} MB. Split it into parts."
            )
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self._damaged()
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            with self._zip.open(entry) as file:
                xml = b"".join(iter(lambda: file.read(_PIECE), b""))
            # "Strict" files differ from the usual ones only in their namespace.
            root = etree.fromstring(xml.replace(_NAMESPACES[1], _NAMESPACES[0], 1), parser)
        except (*_ZIP_FAULTS, etree.XMLSyntaxError) as error:
            raise self._damaged() from error
        # Word writes no document type. Entities that one declares would be skipped, and their text lost.
        if root.getroottree().docinfo.internalDTD is not None:
            raise self._damaged()
        return root

    def _damaged(self) -> InputError:
        return InputError(
            self._source, "it is a damaged or cut-off Word or ZIP file. Save or download it again."
        )
