"""A check as a table, the breaches last, where they stay on the screen."""

from collections.abc import Iterator, Sequence

from regsift.compliance.books.wording import describe
from regsift.compliance.results import Check, Result
from regsift.output.check.wording import (
    book_text,
    by_urgency,
    headroom_text,
    holdings_text,
    limit_text,
    measured_text,
    rule_name,
    tally_text,
)
from regsift.output.terminal import Cell, Group, Style, Styled, TableColumn, print_line, print_table

_COLUMNS = (
    TableColumn("Rule", wrap=True),
    TableColumn("Measured", right=True),
    TableColumn("Limit"),
    TableColumn("Headroom", right=True),
    TableColumn("Reason", wrap=True),
)
_STYLES: dict[str, Style] = {"pass": "good", "breach": "bad", "cannot_evaluate": "warn", "incomplete": "warn"}
_LONGEST_QUOTE = 240


def show_check(check: Check) -> None:
    if check.results:
        print_table(_COLUMNS, _rows(check), spaced=True)
        print_line()
    summarise_check(check)


def summarise_check(check: Check) -> None:
    print_line(Styled(f"{check.portfolio.source}: ", "bold"), holdings_text(check), ".")
    for note in check.notes:
        print_line(Styled(note, "warn"))
    verdict = Styled(check.verdict.upper(), _STYLES[check.verdict])
    print_line(verdict, f" against {book_text(check)}: {tally_text(check)}.")


def _rows(check: Check) -> Iterator[Sequence[Cell] | Group]:
    for section, results in reversed(by_urgency(check).items()):
        if section.is_folded:
            yield Group(f"{section.value} ({len(results):,}): listed by -o and --json")
            continue
        yield Group(f"{section.value} ({len(results):,})")
        for result in results:
            measured = Styled(measured_text(result), _STYLES[result.status])
            yield (
                _rule_cell(result),
                measured,
                limit_text(result),
                headroom_text(result),
                _reason_cell(result),
            )


def _rule_cell(result: Result) -> Cell:
    rule = result.rule
    name = rule_name(rule)
    parts: list[str | Styled] = [name if len(name) <= _LONGEST_QUOTE else f"{name[:_LONGEST_QUOTE]}…"]
    test = describe(rule) if rule.quote and not rule.title else ""
    places = ", ".join(rule.places[:3]) + "…" * (len(rule.places) > 3)
    return [*parts, Styled(test, "accent"), Styled(places, "dim")]


def _reason_cell(result: Result) -> Cell:
    """For a figure outside its limit, also the names that were counted as one."""
    joined = [
        Styled(f"As one, by {group.grouped_by}: {'; '.join(group.members)}", "dim")
        for group in result.groups[:5]
        if len(group.members) > 1 and (result.excess or result.status == "breach")
    ]
    return [result.reason, *joined]
