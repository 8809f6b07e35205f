"""Rules added, removed and changed."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from regsift.rules.model import Findings, Limit, Rule, Scope

ChangeKind = Literal["added", "removed", "changed"]
# "different": the two cannot be ranked, as when the base or the direction changes.
# "new" and "dropped": the bound is on something that the other version does not speak of.
Verdict = Literal["tighter", "looser", "different", "new", "dropped"]


class Piece(NamedTuple):
    """Some words of one version of a rule, and whether the other version lacks them."""

    text: str
    changed: bool


@dataclass(frozen=True, slots=True)
class BoundChange:
    verdict: Verdict
    old: Limit | None
    new: Limit | None


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    old: Rule | None
    new: Rule | None
    # Whose rule it is, by the funds' names in the new version.
    scope: Scope
    # Each version's text in pieces, after its lead-in where that changed too. Empty for the missing one.
    old_words: tuple[Piece, ...]
    new_words: tuple[Piece, ...]
    bounds: tuple[BoundChange, ...] = ()
    # What changed outside the sentence's own words: its funds, its tick, or a definition.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Diff:
    """The changes by sub-fund: the general ones first, then each fund's in the document's order."""

    old: Findings
    new: Findings
    changes: tuple[Change, ...]
    added_funds: tuple[str, ...] = ()
    removed_funds: tuple[str, ...] = ()
    # Each with its old name and its new one.
    renamed_funds: tuple[tuple[str, str], ...] = ()
    # The one sub-fund that the changes were narrowed to, if any.
    fund: str | None = None

    def __repr__(self) -> str:
        return f"<Diff to {self.new.document.source!r}: {len(self.changes)} changes>"
