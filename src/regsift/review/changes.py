"""What could not be carried over to a newer prospectus: rules changed, new and gone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from regsift.output.diff.wording import bound_change_text
from regsift.review.cases import Origin
from regsift.review.edition import Edition, identity
from regsift.review.quotes import extent_of
from regsift.rules.diff.compare import diff_findings
from regsift.rules.diff.model import Change
from regsift.rules.model import Findings, Rule


def note_changes(approved: Findings, lost: Sequence[Rule], edition: Edition) -> list[dict[str, Any]]:
    """Tells each open case how it differs, and gives the `lost` rules that nothing has taken the place of.

    So every approved rule is carried over, or comes before the reviewers, or is listed as removed.
    """
    diff = diff_findings(approved, edition.standing())
    followed = set()
    for change in diff.changes:
        if change.old and change.new and _note(edition, change.new, _change_json(change)):
            followed.add(identity(change.old))
    renamed, removed = dict(diff.renamed_funds), []
    for rule in lost:
        if identity(rule) not in followed and not _note_same_words(edition, rule, renamed):
            removed.append({"text": rule.text, "page": rule.page, "scope": str(rule.scope)})
    for passage, case in edition.cases.items():
        if case.default is None and case.change is None:
            edition.cases[passage] = replace(case, change={"kind": "new"})
    return removed


def _note(edition: Edition, rule: Rule, change: dict[str, Any]) -> bool:
    """Puts a changed rule before the reviewers wherever it stands, whatever the model makes of it now."""
    noted = False
    for twin in edition.twins(rule):
        case = edition.case(twin)
        if case.carried is None:
            origin: Origin = "proposed" if case.origin == "proposed" else "earlier"
            edition.put(replace(case, origin=origin, change=change))
            noted = True
        elif case.carried.extent and not case.carried.terms:
            # Its words stand, but a definition or an exception on which it rests does not.
            edition.put(replace(case, change=change))
    return noted


def _note_same_words(edition: Edition, rule: Rule, renamed: dict[str, str]) -> bool:
    """The comparison overlooks what carrying over does not: another lead-in, heading or name of the fund."""
    funds = {renamed.get(fund, fund) for fund in rule.scope.funds}
    same = [(rule.text, False)]
    change = {"kind": "changed", "old": same, "new": same, "notes": ["The words around it have changed."]}
    others = (edition.read(extent_of(span)) for span in edition.sentences_like(rule.sentence.text))
    kept = [
        other for other in others if other.scope.kind == rule.scope.kind and set(other.scope.funds) == funds
    ]
    return sum(_note(edition, other, change) for other in kept) > 0


def _change_json(change: Change) -> dict[str, Any]:
    bounds = [f"{bound.verdict.capitalize()}: {bound_change_text(bound)}" for bound in change.bounds]
    return {
        "kind": "changed",
        "old": change.old_words,
        "new": change.new_words,
        "notes": [*bounds, *change.notes],
    }
