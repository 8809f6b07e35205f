"""ISINs, CUSIPs and LEIs: which is which, and which are only fillers."""

import re

_ISIN = re.compile(r"[A-Z]{2}[A-Z0-9]{9}\d")
_CUSIP = re.compile(r"[A-Z0-9]\d[A-Z0-9*@#]{6}\d")
_LEI = re.compile(r"[A-Z0-9]{18}\d\d")
_ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ*@#"
# The countries whose ISINs hold a CUSIP.
_CUSIP_COUNTRIES = ("US", "CA")


def as_isin(text: str) -> str:
    code = text.upper()
    return code if _ISIN.fullmatch(code) and not code.startswith("BBG") and len(set(code[2:11])) > 1 else ""


def as_lei(text: str) -> str:
    code = text.upper()
    return code if _LEI.fullmatch(code) and len(set(code)) > 1 else ""


def as_cusip(text: str, *, labelled: bool = True) -> str:
    """A CUSIP, with the zeros that a spreadsheet drops. Unless its column says CUSIP, it must check."""
    code = text.upper()
    if labelled and code.isdecimal() and 6 < len(code) < 9:
        code, labelled = code.zfill(9), False
    if not _CUSIP.fullmatch(code) or len(set(code[:6])) == 1:
        return ""
    return code if labelled or _checks(code) else ""


def cusip_in(isin: str) -> str:
    return as_cusip(isin[2:11], labelled=False) if isin.startswith(_CUSIP_COUNTRIES) else ""


def _checks(cusip: str) -> bool:
    total = sum(sum(divmod(_ALPHABET.find(c) * (1 + index % 2), 10)) for index, c in enumerate(cusip[:8]))
    return str(-total % 10) == cusip[8]
