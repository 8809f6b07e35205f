"""A check as a workbook: the results, the groups and positions behind them, and the holdings as read."""

from regsift.compliance.books.wording import BOUND_KEYS, describe, unit_of
from regsift.compliance.results import Check
from regsift.output.check.json import number
from regsift.output.check.wording import (
    WEIGHINGS,
    book_text,
    by_urgency,
    holdings_text,
    issuer_type_text,
    rule_name,
    status_text,
    tally_text,
    type_text,
)
from regsift.output.sheets import Column, Sheet, Value

_FIGURE = "0.00##"


def check_sheets(check: Check) -> list[Sheet]:
    return [_summary(check), results_sheet(check), _groups(check), _positions(check), _holdings(check)]


def _summary(check: Check) -> Sheet:
    portfolio = check.portfolio
    rows: list[tuple[Value, Value]] = [
        ("Verdict", f"{check.verdict}: {tally_text(check)}"),
        ("Rules", book_text(check)),
        *((key.replace("_", " ").capitalize(), value) for key, value in check.book.provenance.items()),
        ("Holdings", f"{portfolio.source}: {holdings_text(check)}"),
        ("Weights", WEIGHINGS[portfolio.weighing]),
        *(("Note", note) for note in check.notes),
    ]
    return Sheet("Summary", [Column("Item"), Column("Value", 110)], rows)


def results_sheet(check: Check) -> Sheet:
    columns = [
        Column("Status", 16),
        Column("Id"),
        Column("Rule", 48),
        Column("Measured", 12, _FIGURE),
        Column("Bound"),
        Column("Limit", 10, _FIGURE),
        Column("Unit"),
        Column("Headroom", 13, _FIGURE),
        Column("Reason", 48),
        Column("Places", 14),
        Column("Test", 50),
    ]
    rows = [
        (
            status_text(result),
            result.rule.id,
            rule_name(result.rule),
            number(result.measured),
            BOUND_KEYS[result.bound.op, result.bound.inclusive].replace("_", " ") if result.bound else None,
            number(result.bound.value) if result.bound else None,
            unit_of(result.rule) if result.bound else None,
            number(result.headroom),
            result.reason,
            "; ".join(result.rule.places),
            describe(result.rule),
        )
        for results in by_urgency(check).values()
        for result in results
    ]
    return Sheet("Results", columns, rows, printed=range(len(columns) - 1))


def _groups(check: Check) -> Sheet:
    columns = [
        Column("Rule"),
        Column("Group"),
        Column("Percent", 12, _FIGURE),
        Column("Grouped by"),
        Column("Names"),
    ]
    rows = [
        (result.rule.id, group.name, number(group.figure), group.grouped_by, "; ".join(group.members))
        for result in check.results
        for group in result.groups
    ]
    return Sheet("Groups", columns, rows)


def _positions(check: Check) -> Sheet:
    columns = [
        *map(Column, ("Rule", "Status", "Position", "ISIN")),
        Column("Weight", 12, _FIGURE),
        Column("Issuer"),
    ]
    rows = [
        (
            result.rule.id,
            status_text(result),
            h.position.name,
            h.position.isin,
            number(h.position.weight),
            h.issuer,
        )
        for result in check.results
        for h in result.positions
    ]
    return Sheet("Positions behind", columns, rows)


def _holdings(check: Check) -> Sheet:
    labels = (
        "Type",
        "Issuer type",
        "Issuer",
        "Grouped by",
        "Group",
        "Country",
        "Currency",
        "Sector",
        "Rating",
    )
    columns = [
        Column("Name"),
        Column("ISIN"),
        Column("Weight", 12, _FIGURE),
        Column("Value", None, "#,##0"),
        *map(Column, (*labels, "Maturity")),
    ]
    rows = [
        (
            *(p.name, p.isin, number(p.weight), p.value),
            *(type_text(holding.kind), issuer_type_text(holding.kind), holding.issuer, holding.grouped_by),
            *(p.group, p.country, p.currency, p.sector or p.industry, p.rating, p.maturity),
        )
        for holding in check.holdings
        for p in [holding.position]
    ]
    return Sheet("Holdings", columns, rows)
