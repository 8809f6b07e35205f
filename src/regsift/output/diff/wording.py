"""Changes in plain words, the same in every output."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import PurePath

from regsift.output.rules.wording import CONDITIONS, bound_text, findings_notices, limit_text, subject_text
from regsift.output.wording import counted
from regsift.rules.diff.model import BoundChange, Change, Diff, Piece
from regsift.rules.model import Findings, Limit


def by_fund(diff: Diff) -> Iterator[tuple[str, list[Change]]]:
    for scope, run in groupby(diff.changes, key=lambda change: change.scope):
        yield str(scope), list(run)


def file_name(findings: Findings) -> str:
    return PurePath(findings.document.source).name


def bound_change_text(change: BoundChange) -> str:
    """As in "at most 10% of net assets → at most 5% of net assets: convertible bonds"."""
    old, new = change.old, change.new
    if old is None or new is None:
        return " → ".join(limit_text(limit) if limit else "no bound" for limit in (old, new))
    if subject_text(old) != subject_text(new) and change.verdict == "different":
        return f"{limit_text(old)} → {limit_text(new)}"
    return ": ".join(
        filter(
            None, [f"{_with_own_conditions(old, new)} → {_with_own_conditions(new, old)}", subject_text(new)]
        )
    )


def _with_own_conditions(limit: Limit, other: Limit) -> str:
    kinds = {c.kind for c in limit.conditions} - {c.kind for c in other.conditions}
    cash = ["leaving out cash"] if limit.base_excludes_cash and not other.base_excludes_cash else []
    return ", ".join(
        [bound_text(limit), *cash, *(words for kind, words in CONDITIONS.items() if kind in kinds)]
    )


def plain_text(pieces: Iterable[Piece], opening: str = "", closing: str = "") -> str:
    """A version's text, with signs around the words that changed."""
    return "".join(f"{opening}{text}{closing}" if changed else text for text, changed in pieces).replace(
        "\t", " | "
    )


def counts(diff: Diff) -> Counter[str]:
    """How many changes there are of each kind, and how many bounds of each verdict."""
    verdicts = (bound.verdict for change in diff.changes for bound in change.bounds)
    return Counter([*(change.kind for change in diff.changes), *verdicts])


def summary_text(diff: Diff) -> str:
    """As in "2 rules added, 1 removed, 4 changed; 3 bounds tighter, 1 looser"."""
    whose = f" for {diff.fund}" if diff.fund else ""
    if not diff.changes:
        return f"no rule changed{whose}"
    found = counts(diff)
    text = f"{counted(found['added'], 'rule')} added, {found['removed']:,} removed, "
    text += f"{found['changed']:,} changed{whose}"
    if found["tighter"] or found["looser"]:
        text += f"; {counted(found['tighter'], 'bound')} tighter, {found['looser']:,} looser"
    return text


def fund_lines(diff: Diff) -> list[str]:
    return [
        *(f"New fund: {fund}." for fund in diff.added_funds),
        *(f"No longer described: {fund}." for fund in diff.removed_funds),
        *(f"{old} is now called {new}." for old, new in diff.renamed_funds),
    ]


def diff_notices(diff: Diff) -> list[str]:
    return [
        f"{file_name(side)}: {notice}" for side in (diff.old, diff.new) for notice in findings_notices(side)
    ]
