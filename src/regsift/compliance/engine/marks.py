"""Qualities such as "convertible", which files seldom state but which most positions cannot have."""

from regsift.compliance.books.model import Filter
from regsift.sheets import label_key

_NO_STATE = Filter(issuer_type=("corporate", "agency", "supranational", "local_authority"))
_FINANCIAL = Filter(sector=("financials",))
_SPECULATIVE = Filter(rating_at_most="BB+")
# The positions that can have a mark, by its key.
_BEARERS = {
    "reit": Filter(sector=("real_estate", "financials")),
    "spac": _FINANCIAL,
    "contingent convertible": _FINANCIAL,
    "convertible": _NO_STATE,
    "preferred": _NO_STATE,
    "subordinated": _NO_STATE,
    "perpetual": _NO_STATE,
    "equity linked": _NO_STATE,
    "credit linked": _NO_STATE,
    "equity related": _NO_STATE,
    "distressed": _SPECULATIVE,
    "defaulted": _SPECULATIVE,
}
# A common share is neither of these.
_PLAIN_WORDS = frozenset({"common", "ordinary"})
_NOT_PLAIN = ("preferred", "convertible")


def has_mark(label: str, mark: str) -> bool | None:
    """What a position's type says of a mark. "Contingent convertible" is also "convertible"."""
    key, mark = f" {label_key(label)}", label_key(mark)
    if f" non {mark}" in key:
        return False
    if f" {mark}" in key:
        return True
    return False if mark in _NOT_PLAIN and not _PLAIN_WORDS.isdisjoint(key.split()) else None


def bearers_of(mark: str) -> Filter | None:
    return _BEARERS.get(label_key(mark))
