"""One place's word that a firm holds a role."""

from dataclasses import dataclass

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import ProviderRole

_PATTERNS = load_patterns("reports/providers", "labels")


@dataclass(frozen=True, slots=True)
class Claim:
    name: str
    role: ProviderRole
    start: int
    end: int
    # 3 for a listing or a plain statement, down to 1 for a hint.
    weight: int
    is_former: bool = False

    @property
    def is_plausible(self) -> bool:
        return self.role in ("custodian", "transfer_agent") or not _PATTERNS["trust"].search(self.name)


def may_be_provider(name: str) -> bool:
    """The fund itself, an address and a public body are none."""
    return not _PATTERNS["no_provider"].search(name)
