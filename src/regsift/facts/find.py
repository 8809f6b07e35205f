"""The facts of a file or a document, whichever kind it is."""

import os

from regsift.document import Document, read_bytes
from regsift.facts.enforcement.model import Release
from regsift.facts.forms.reading import read_form
from regsift.facts.kinds import kind_of
from regsift.facts.reports.model import FundReport
from regsift.files import read_file
from regsift.work import Progress

Facts = FundReport | Release


def read_facts(path: str | os.PathLike[str], progress: Progress | None = None) -> Facts:
    """The facts of a fund report, an N-PORT or N-CEN form, or an enforcement release."""
    return facts_from_bytes(read_file(path), os.fspath(path), progress)


def facts_from_bytes(data: bytes, source: str, progress: Progress | None = None) -> Facts:
    """The facts of a file's content. `source` names it in results and errors."""
    return read_form(data, source) or find_facts(read_bytes(data, source, progress))


def find_facts(document: Document) -> Facts:
    """The facts of a document that is already read. Other kinds of document raise `InputError`."""
    for attachment in document.attachments:
        if attachment.xml and (form := read_form(attachment.xml.encode("utf-8"), document.source)):
            return form
    # Each kind has many patterns to compile, so only the one that is needed is imported.
    if kind_of(document) == "enforcement":
        from regsift.facts.enforcement.find import release_facts

        return release_facts(document)
    from regsift.facts.reports.find import report_facts

    return report_facts(document)
