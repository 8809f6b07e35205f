"""Facts as tables in the terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from regsift.facts.enforcement.model import Release
from regsift.facts.reports.model import Fund, FundReport, Holding, Person
from regsift.output.facts.wording import (
    amount_text,
    period_text,
    position_text,
    report_notices,
    schedule_text,
    series_text,
    words,
)
from regsift.output.terminal import Cell, Group, Styled, TableColumn, print_line, print_table
from regsift.output.wording import counted, reading_notices, section_text

_LARGEST = 10


def summarise_facts(facts: FundReport | Release) -> None:
    if isinstance(facts, FundReport):
        kind = ", ".join(filter(None, ("fund report", facts.form, facts.registrant)))
        counts = [counted(len(facts.people), "person", "people"), counted(len(facts.providers), "provider")]
        counts += [
            counted(len(facts.funds), "fund"),
            counted(sum(len(f.holdings) for f in facts.funds), "holding"),
        ]
        notices = report_notices(facts)
    else:
        kind = f"enforcement release, {words(facts.proceeding)}"
        counts = [
            counted(len(facts.respondents), "respondent"),
            counted(len(facts.amounts("civil_penalty")), "civil penalty", "civil penalties"),
        ]
        notices = reading_notices(facts.unread_pages, facts.ocr_pages)
    print_line(Styled(facts.source, "bold"), f": {kind}")
    print_line(", ".join(counts))
    for notice in notices:
        print_line(Styled(notice, "warn"))


def show_facts(facts: FundReport | Release, *, all_holdings: bool = False) -> None:
    summarise_facts(facts)
    if isinstance(facts, FundReport):
        _show_report(facts, all_holdings)
    else:
        _show_release(facts)


def _table(columns: Sequence[TableColumn], rows: Sequence[Sequence[Cell] | Group]) -> None:
    """Columns that are empty throughout are left out."""
    cells = [row for row in rows if not isinstance(row, Group)]
    kept = [at for at in range(len(columns)) if any(row[at] for row in cells)]
    if cells:
        print_line()
        print_table(
            [columns[at] for at in kept],
            [r if isinstance(r, Group) else [r[at] for at in kept] for r in rows],
        )


def _wide(title: str) -> TableColumn:
    return TableColumn(title, wrap=True)


def _figure(title: str) -> TableColumn:
    return TableColumn(title, right=True)


def _show_report(report: FundReport, all_holdings: bool) -> None:
    others: list[Sequence[Cell] | Group] = [Group("Not current")] if report.not_current else []
    _table(
        [_wide("Person"), _wide("Positions at the fund"), _figure("Page")],
        [*map(_person, report.people), *others, *map(_person, report.not_current)],
    )
    former = [
        [Styled(f"former {words(p.role)}", "dim"), p.name, p.evidence.page] for p in report.former_providers
    ]
    _table(
        [TableColumn("Role"), _wide("Provider"), _figure("Page")],
        [*([words(p.role), p.name, p.evidence.page] for p in report.providers), *former],
    )
    if all(fund.schedule == "absent" and not fund.values_per_share for fund in report.funds):
        _table(
            [_wide("Fund"), TableColumn("As of"), _figure("Net assets"), _figure("Average net assets")],
            [
                [f.name, str(f.as_of or ""), amount_text(f.net_assets), amount_text(f.average_net_assets)]
                for f in report.funds
            ],
        )
        return
    for fund in report.funds:
        _show_fund(fund, all_holdings)


def _person(person: Person) -> list[Cell]:
    name = person.name if person.standing == "current" else f"{person.name} ({person.standing})"
    return [name, ", ".join(map(position_text, person.positions)), person.evidence.page]


def _show_fund(fund: Fund, all_holdings: bool) -> None:
    print_line()
    print_line(Styled(fund.name or "Unnamed fund", "accent"), f", as of {fund.as_of}" if fund.as_of else "")
    for label, text in _fund_lines(fund):
        if text:
            print_line(f"  {label:<18}", text)
    listed = [*fund.holdings, *fund.short_positions]
    columns = [_wide("Holding"), _figure("Quantity"), _figure("Value"), _figure("Weight %"), _figure("Page")]
    if all_holdings or len(listed) <= _LARGEST:
        _table(columns, list(_by_category(listed)))
    else:
        _table(columns, [_holding(h) for h in sorted(listed, key=lambda holding: -holding.value)[:_LARGEST]])
        print_line(
            Styled(f"The {_LARGEST} largest of {len(listed):,}. --all-holdings lists them all.", "dim")
        )


def _fund_lines(fund: Fund) -> Iterator[tuple[str, str | Styled]]:
    yield "Net assets", amount_text(fund.net_assets)
    yield "Total investments", amount_text(fund.total_investments)
    shares = (
        " ".join(filter(None, (share.share_class, f"{share.value:,.2f}"))) for share in fund.values_per_share
    )
    yield "Value per share", ", ".join(shares)
    if levels := fund.fair_value_levels:
        yield "Levels 1, 2, 3", " / ".join(map(amount_text, (levels.level_1, levels.level_2, levels.level_3)))
    yield "Schedule", Styled(schedule_text(fund), "good" if fund.complete else "warn")
    yield "Tables not read", "; ".join(fund.other_tables)


def _by_category(holdings: Sequence[Holding]) -> Iterator[Sequence[Cell] | Group]:
    for category, group in groupby(holdings, key=lambda holding: holding.category):
        if category:
            yield Group(section_text(category))
        yield from map(_holding, group)


def _holding(holding: Holding) -> list[Cell]:
    weight = "" if holding.weight is None else f"{holding.weight:.2f}"
    return [
        holding.name,
        amount_text(holding.quantity),
        amount_text(holding.value),
        weight,
        holding.evidence.page,
    ]


def _show_release(release: Release) -> None:
    print_line()
    some = " for some" if len({party.status for party in release.respondents}) > 1 else ""
    cases = (
        " ".join(filter(None, (case.number, case.court and f"({case.court})"))) for case in release.cases
    )
    for label, text in (
        ("Release", ", ".join(f"{series_text(n.series)} No. {n.number}" for n in release.numbers)),
        ("Issued", str(release.issued or "")),
        ("Case", "; ".join(filter(None, cases))),
        (
            "Violations",
            ", ".join(f"{words(found.kind)} ({found.status}{some})" for found in release.violations),
        ),
        ("Misconduct", period_text(release.period)),
        ("Not accused", "; ".join(f"{party.name} (relief defendant)" for party in release.relief_defendants)),
    ):
        if text:
            print_line(f"{label:<13}", text)
    _table(
        [_wide("Respondent"), TableColumn("Kind"), TableColumn("Status")],
        [[party.name, party.kind, party.status] for party in release.respondents],
    )
    payments = [[words(p.kind), amount_text(p.usd), "; ".join(p.payers), p.status] for p in release.payments]
    bars = [
        [f"bar: {words(b.kind)}", b.length or "", "; ".join(b.respondents), b.status] for b in release.bars
    ]
    _table(
        [TableColumn("Sanction"), _figure("USD or length"), _wide("Against"), TableColumn("Status")],
        [*payments, *bars],
    )
    by_act = sorted(
        release.provisions,
        key=lambda provision: (provision.act is None, provision.act or "", provision.status),
    )
    _table(
        [TableColumn("Act"), _wide("Provisions"), TableColumn("Status")],
        [
            [act or "not named", ", ".join(provision.citation for provision in group), status]
            for (act, status), group in groupby(
                by_act, key=lambda provision: (provision.act, provision.status)
            )
        ],
    )
