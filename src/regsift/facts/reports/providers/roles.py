"""The roles that a label or a phrase names."""

from typing import cast

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import ProviderRole

_ROLES = load_patterns("reports/providers", "roles")
_PATTERNS = load_patterns("reports/providers", "labels")
_LONGEST_LABEL = 130


def roles_in(phrase: str) -> list[ProviderRole]:
    """Sub-agents, fund accountants and the independent trustees' counsel do not count."""
    plain = _PATTERNS["other_role"].sub("", phrase.replace("\n", " "))
    return [cast(ProviderRole, role) for role, pattern in _ROLES.items() if pattern.search(plain)]


def is_label(text: str) -> bool:
    """Whether a line is nothing but roles, whether or not they count."""
    return len(text) <= _LONGEST_LABEL and bool(_PATTERNS["label"].fullmatch(text.replace("\n", " ")))


def label_roles(text: str) -> list[ProviderRole]:
    return roles_in(text) if is_label(text) else []
