"""Rules as a table by section."""

from collections.abc import Iterator, Sequence

from regsift.output.rules.wording import (
    by_section,
    findings_notices,
    limit_notes,
    limit_text,
    rule_notes,
    summary_text,
)
from regsift.output.terminal import Cell, Group, Styled, TableColumn, print_line, print_table
from regsift.output.wording import counted
from regsift.rules.model import Findings, PermittedList, Rule

_COLUMNS = (
    TableColumn("Page", right=True),
    TableColumn("Score", right=True),
    TableColumn("Rule", wrap=True),
    TableColumn("Limits", wrap=True),
)
_PERMITTED_COLUMNS = (
    TableColumn("Page", right=True),
    TableColumn("List", wrap=True),
    TableColumn("Permitted", wrap=True),
    TableColumn("Not permitted", wrap=True),
)


def show_findings(findings: Findings, *, near_misses: bool = False) -> None:
    """The summary comes last, where it is still on the screen after a long table."""
    if findings.rules:
        _show_rules(findings.rules)
    if findings.permitted:
        print_line(Styled("Lists of what is permitted", "bold"))
        print_table(_PERMITTED_COLUMNS, map(_permitted_row, findings.permitted), spaced=True)
        print_line()
    if near_misses and findings.near_misses:
        print_line(Styled(f"Near misses: sentences that scored under {findings.threshold:g}", "bold"))
        _show_rules(findings.near_misses)
    summarise_findings(findings, near_misses=near_misses)


def summarise_findings(findings: Findings, *, near_misses: bool = False) -> None:
    print_line(Styled(f"{findings.document.source}: ", "bold"), summary_text(findings), ".")
    if findings.near_misses and not near_misses:
        close = counted(len(findings.near_misses), "more sentence")
        print_line(Styled(f"{close} came close. List them with --near-misses.", "dim"))
    for notice in findings_notices(findings):
        print_line(Styled(notice, "warn"))


def _show_rules(rules: Sequence[Rule]) -> None:
    print_table(_COLUMNS, _rows(rules), spaced=True)
    print_line()


def _rows(rules: Sequence[Rule]) -> Iterator[Sequence[Cell] | Group]:
    for section, run in by_section(rules):
        yield Group(section)
        previous = None
        for rule in run:
            yield rule.page, f"{rule.score:.2f}", _rule_cell(rule, previous), _limits_cell(rule)
            previous = rule


def _rule_cell(rule: Rule, previous: Rule | None) -> Cell:
    """Funds and lead-in are given where they change, so that a list reads as it does on the page."""
    parts: list[str | Styled] = []
    if rule.scope != previous.scope if previous else rule.scope.kind != "all":
        parts.append(Styled(f"[{rule.scope}]", "bold"))
    if rule.lead_in and rule.lead_in != (previous and previous.lead_in):
        parts.append(Styled(rule.lead_in, "dim"))
    parts.append(("– " if rule.lead_in else "") + rule.text.replace("\t", " | "))
    return parts + [Styled(f"Needs a person: {doubt}", "warn") for doubt in rule.doubts]


def _limits_cell(rule: Rule) -> Cell:
    parts: list[str | Styled] = []
    for limit in rule.limits:
        parts.append(f"• {limit_text(limit)}")
        parts.append(Styled("; ".join(limit_notes(limit)), "dim"))
    return parts or [Styled("; ".join([rule.effect, *rule_notes(rule)]), "dim")]


def _permitted_row(listed: PermittedList) -> Sequence[Cell]:
    def names(allowed: bool | None) -> str:
        return "; ".join(entry.name for entry in listed.entries if entry.allowed is allowed)

    doubts = [*listed.doubts, *([f"no mark could be read for {names(None)}"] if names(None) else [])]
    about: list[str | Styled] = [Styled(f"[{listed.scope}]", "bold"), listed.title]
    about += [Styled(f"Needs a person: {doubt}", "warn") for doubt in doubts]
    return listed.span.page, about, names(True), names(False)
