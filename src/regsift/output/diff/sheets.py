"""Changes as a workbook: one sheet for the rules, one for their bounds, and one for what was compared."""

from regsift.output.diff.wording import bound_change_text, diff_notices, fund_lines, plain_text, summary_text
from regsift.output.rules.json import json_number
from regsift.output.rules.wording import bound_text, subject_text
from regsift.output.sheets import Column, Sheet, Value
from regsift.output.wording import section_text
from regsift.rules.diff.model import BoundChange, Change, Diff

_CHANGE_COLUMNS = (
    Column("No."),
    Column("Funds", 26),
    Column("Change"),
    Column("Old page"),
    Column("Old text", 55),
    Column("New page"),
    Column("New text", 55),
    Column("Bounds", 45),
    Column("Notes", 30),
    Column("Lead-in", 30),
    Column("Section", 30),
)
_BOUND_COLUMNS = (
    Column("No."),
    Column("Funds", 26),
    Column("Verdict"),
    Column("Subject", 40),
    Column("Old bound", 32),
    Column("New bound", 32),
    Column("Old value"),
    Column("New value"),
    Column("Unit"),
)


def diff_sheets(diff: Diff) -> list[Sheet]:
    numbered = list(enumerate(diff.changes, 1))
    bounds = [_bound_row(number, change, bound) for number, change in numbered for bound in change.bounds]
    about: list[tuple[str, str]] = [
        ("Old version", diff.old.document.source),
        ("New version", diff.new.document.source),
        ("Result", summary_text(diff)),
        ("Marks", "In a changed rule, the words that differ stand in [brackets]."),
        *(("Funds", line) for line in fund_lines(diff)),
        *(("Warning", notice) for notice in diff_notices(diff)),
    ]
    return [
        Sheet("Changes", _CHANGE_COLUMNS, [_change_row(number, change) for number, change in numbered]),
        Sheet("Bounds", _BOUND_COLUMNS, bounds),
        Sheet("About", (Column("Item"), Column("Value", 100)), about),
    ]


def _change_row(number: int, change: Change) -> list[Value]:
    brackets = ("[", "]") if change.kind == "changed" else ("", "")
    rule = change.new or change.old
    return [
        number,
        str(change.scope),
        change.kind,
        change.old.page if change.old else None,
        plain_text(change.old_words, *brackets),
        change.new.page if change.new else None,
        plain_text(change.new_words, *brackets),
        "\n".join(f"{bound.verdict.capitalize()}: {bound_change_text(bound)}" for bound in change.bounds),
        "\n".join(change.notes),
        rule.lead_in if rule else None,
        section_text(rule.section) if rule else None,
    ]


def _bound_row(number: int, change: Change, bound: BoundChange) -> list[Value]:
    limit, both = bound.new or bound.old, (bound.old, bound.new)
    return [
        number,
        str(change.scope),
        bound.verdict,
        subject_text(limit) if limit else None,
        *(bound_text(side) if side else None for side in both),
        *(json_number(side.value) if side else None for side in both),
        limit.unit if limit else None,
    ]
