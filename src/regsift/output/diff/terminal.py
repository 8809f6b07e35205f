"""Changes as a table by sub-fund."""

from collections.abc import Iterator, Sequence

from regsift.output.diff.wording import (
    bound_change_text,
    by_fund,
    diff_notices,
    file_name,
    fund_lines,
    plain_text,
    summary_text,
)
from regsift.output.terminal import Cell, Group, Style, Styled, TableColumn, print_line, print_table
from regsift.rules.diff.model import Change, Diff

_COLUMNS = (
    TableColumn("Change"),
    TableColumn("Page", right=True),
    TableColumn("Rule", wrap=True),
    TableColumn("Bounds", wrap=True),
)
_STYLES: dict[str, Style] = {
    "added": "good",
    "removed": "bad",
    "changed": "accent",
    "tighter": "warn",
    "looser": "accent",
}


def show_diff(diff: Diff) -> None:
    if diff.changes:
        print_table(_COLUMNS, _rows(diff), spaced=True)
        print_line()
    summarise_diff(diff)


def summarise_diff(diff: Diff) -> None:
    for line in fund_lines(diff):
        print_line(line)
    print_line(Styled(f"{file_name(diff.old)} → {file_name(diff.new)}: ", "bold"), summary_text(diff), ".")
    for notice in diff_notices(diff):
        print_line(Styled(notice, "warn"))


def _rows(diff: Diff) -> Iterator[Sequence[Cell] | Group]:
    for fund, changes in by_fund(diff):
        yield Group(fund)
        for change in changes:
            pages = dict.fromkeys(str(rule.page) for rule in (change.old, change.new) if rule and rule.page)
            bounds: list[str | Styled] = [
                Styled(
                    f"{bound.verdict.capitalize()}: {bound_change_text(bound)}",
                    _STYLES.get(bound.verdict, "plain"),
                )
                for bound in change.bounds
            ]
            yield Styled(change.kind, _STYLES[change.kind]), "→".join(pages), _rule_cell(change), bounds


def _rule_cell(change: Change) -> Cell:
    """The changed words stand in brackets, so that they show without colour too."""
    brackets = ("[", "]") if change.kind == "changed" else ("", "")
    rule = change.new or change.old
    lead_in = rule.lead_in if rule else None
    shown = lead_in is None or plain_text(change.new_words or change.old_words).startswith(lead_in)
    parts: list[str | Styled] = [Styled(lead_in, "dim")] if lead_in and not shown else []
    if change.old_words:
        parts.append(Styled(f"- {plain_text(change.old_words, *brackets)}", "bad"))
    if change.new_words:
        parts.append(Styled(f"+ {plain_text(change.new_words, *brackets)}", "good"))
    return [*parts, *change.notes]
