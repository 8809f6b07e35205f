"""Holdings from a file of any kind that regsift reads."""

import os
import re
from pathlib import PurePath

from regsift.compliance.holdings.layout import NoTableError
from regsift.compliance.holdings.model import HoldingsOptions, Portfolio
from regsift.compliance.holdings.reference import add_reference
from regsift.compliance.holdings.tables import read_tables
from regsift.errors import InputError
from regsift.files import read_file
from regsift.sheets import grids_from_bytes

_NO_OPTIONS = HoldingsOptions()
_DOCUMENTS = (".pdf", ".docx", ".htm", ".html", ".xhtml", ".nc")
_FILING = re.compile(rb"%PDF-|<SEC-DOCUMENT>|<SUBMISSION>|<DOCUMENT>|edgarSubmission")
_HEAD = 8192


def read_holdings(path: str | os.PathLike[str], options: HoldingsOptions = _NO_OPTIONS) -> Portfolio:
    """The portfolio in a CSV, XLSX or XLS file, a Tripartite Template, an N-PORT filing or a fund report."""
    return holdings_from_bytes(read_file(path), str(path), options)


def holdings_from_bytes(data: bytes, source: str, options: HoldingsOptions = _NO_OPTIONS) -> Portfolio:
    portfolio = _read(data, source, options)
    return add_reference(portfolio, options.reference, options) if options.reference else portfolio


def _read(data: bytes, source: str, options: HoldingsOptions) -> Portfolio:
    suffix = PurePath(source).suffix.lower()
    # Without its zeros, UTF-16 reads as ASCII.
    if suffix in _DOCUMENTS or _FILING.search(data[:_HEAD].replace(b"\0", b"")):
        return _from_report(data, source, options)
    try:
        return read_tables(grids_from_bytes(data, source), source, options)
    except NoTableError as no_table:
        if suffix != ".txt":
            raise
        try:
            return _from_report(data, source, options)
        except InputError as no_report:
            raise InputError(
                source, f"{no_table.problem} As a fund report, {no_report.problem}"
            ) from no_report


def _from_report(data: bytes, source: str, options: HoldingsOptions) -> Portfolio:
    from regsift.compliance.holdings.reports import read_report
    from regsift.document import read_bytes
    from regsift.facts.find import find_facts
    from regsift.facts.forms.reading import read_form
    from regsift.facts.kinds import OtherKindError
    from regsift.facts.reports.model import FundReport

    try:
        report = read_form(data, source) or find_facts(read_bytes(data, source))
    except OtherKindError as error:
        raise InputError(
            source, "it lists no holdings. Give a table of holdings, an N-PORT filing or a fund report."
        ) from error
    if not isinstance(report, FundReport):
        raise InputError(source, "it is an enforcement release, and lists no holdings. Give a fund report.")
    return read_report(report, options)
