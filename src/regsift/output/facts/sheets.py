"""Facts as a workbook: one sheet for each kind of fact, across all the files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from regsift.facts.enforcement.model import Release
from regsift.facts.evidence import Evidence
from regsift.facts.reports.model import Fund, FundReport, Holding
from regsift.output.facts.wording import place_text, report_notices, schedule_text, series_text, words
from regsift.output.sheets import Column, Sheet, Value
from regsift.output.wording import reading_notices, section_text

Result = TypeVar("Result", bound=FundReport | Release)
_Row = tuple[Sequence[Value], Evidence | None]

_EVIDENCE = (Column("Quote", 70), Column("Page"), Column("Place", 45))


# The columns of the flat table, and the sheets' columns that go into each.
_MAIN_COLUMNS = {
    "Fund": ("Fund",),
    "Name": ("Name", "Class", "Violation", "Provision", "Payers", "Respondents", "Numbers"),
    "Role or kind": ("Position", "Role", "Kind", "Bar", "Act", "Proceeding"),
    "Amount": ("Value", "Net assets", "USD"),
    "Status": ("Status", "Standing"),
}


def _money(title: str) -> Column:
    return Column(title, 17, "#,##0")


_FUND_COLUMNS: list[str | Column] = [
    "Fund", "As of", _money("Net assets"), _money("Total investments"), _money("Sum of holdings"), "Holdings",
    "Complete", Column("Schedule", 40), Column("Tables not read", 28), _money("Average net assets"),
]  # fmt: skip
_HOLDING_COLUMNS: list[str | Column] = [
    Column("Fund", 34), "As of", "Schedule complete", Column("Name", 50), Column("Issuer", 32),
    Column("Quantity", 15, "#,##0"), _money("Value"), Column("Weight %", 10, "0.000"), Column("Category", 36),
    "Coupon %", "Maturity", "Short", "CUSIP", "ISIN", "LEI", "Country", "Currency", Column("Footnotes", 60),
]  # fmt: skip


def facts_sheets(results: Sequence[FundReport | Release]) -> list[Sheet]:
    """A kind of fact that no file has gets no sheet."""
    reports = [result for result in results if isinstance(result, FundReport)]
    releases = [result for result in results if isinstance(result, Release)]
    return [_files(results), *(s for s in (*_report_sheets(reports), *_release_sheets(releases)) if s.rows)]


def facts_table(results: Sequence[FundReport | Release]) -> Sheet:
    """All the sheets' rows in one table, whose columns are the same for every kind of file."""
    rows: list[list[Value]] = []
    for sheet in facts_sheets(results)[1:]:
        titles = [column.title for column in sheet.columns[1 : -len(_EVIDENCE)]]
        for row in sheet.rows:
            cells = {
                title: value for title, value in zip(titles, row[1:], strict=False) if value not in (None, "")
            }
            main = [
                next((cells.pop(title) for title in group if title in cells), None)
                for group in _MAIN_COLUMNS.values()
            ]
            details = "; ".join(f"{title}: {_detail(value)}" for title, value in cells.items())
            rows.append([row[0], sheet.name, *main, details, *row[-len(_EVIDENCE) :]])
    titles = ["File", "Fact", *_MAIN_COLUMNS, "Details"]
    return Sheet("Facts", [*map(Column, titles), *_EVIDENCE], rows)


def _detail(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _sheet(
    name: str,
    columns: Iterable[str | Column],
    results: Sequence[Result],
    rows: Callable[[Result], Iterable[_Row]],
) -> Sheet:
    own: list[Column] = [Column(column) if isinstance(column, str) else column for column in columns]
    return Sheet(
        name,
        [Column("File", 34), *own, *_EVIDENCE],
        [
            [result.source, *cells, *_evidence(evidence)]
            for result in results
            for cells, evidence in rows(result)
        ],
    )


def _evidence(evidence: Evidence | None) -> list[Value]:
    if evidence is None:
        return [None] * len(_EVIDENCE)
    return [evidence.quote.replace("\t", " | "), evidence.page, place_text(evidence)]


def _files(results: Sequence[FundReport | Release]) -> Sheet:
    rows: list[list[Value]] = []
    for result in results:
        if isinstance(result, FundReport):
            notices = "\n".join(report_notices(result))
            rows.append([result.source, "fund report", result.form, result.registrant, notices])
        else:
            notices = "\n".join(reading_notices(result.unread_pages, result.ocr_pages))
            rows.append([result.source, "enforcement release", None, None, notices])
    return Sheet(
        "Files", [Column(title) for title in ("File", "Kind", "Form", "Registrant", "Warnings")], rows
    )


def _report_sheets(reports: Sequence[FundReport]) -> list[Sheet]:
    levels = [_money(f"Level {level}") for level in (1, 2, 3)]
    return [
        _sheet(
            "People", ("Name", "Standing", "Position", "Since", Column("Elsewhere", 70)), reports, _people
        ),
        _sheet("Providers", ("Role", "Name", "Current", Column("Funds", 40)), reports, _providers),
        _sheet("Funds", _FUND_COLUMNS, reports, _funds),
        _sheet(
            "Values per share",
            ("Fund", "As of", "Class", Column("Value", 10, "0.00")),
            reports,
            _share_values,
        ),
        _sheet("Fair values", ("Fund", "As of", *levels), reports, _levels),
        _sheet("Holdings", _HOLDING_COLUMNS, reports, _holdings),
    ]


def _people(report: FundReport) -> Iterator[_Row]:
    for person in (*report.people, *report.not_current):
        posts = [(position.title, position.since) for position in person.positions] or [("", None)]
        for post in posts:
            yield [person.name, person.standing, *post, "\n".join(person.other_positions)], person.evidence


def _providers(report: FundReport) -> Iterator[_Row]:
    for is_current, providers in ((True, report.providers), (False, report.former_providers)):
        for provider in providers:
            yield (
                [words(provider.role), provider.name, is_current, "; ".join(provider.funds)],
                provider.evidence,
            )


def _funds(report: FundReport) -> Iterator[_Row]:
    for fund in report.funds:
        figures = [fund.net_assets, fund.total_investments, fund.holdings_sum if fund.holdings else None]
        schedule: list[Value] = [
            len(fund.holdings),
            fund.complete,
            schedule_text(fund),
            "; ".join(fund.other_tables),
        ]
        evidence = fund.evidence.get("net_assets") or fund.evidence.get("name")
        yield [fund.name, fund.as_of, *figures, *schedule, fund.average_net_assets], evidence


def _share_values(report: FundReport) -> Iterator[_Row]:
    for fund in report.funds:
        for share in fund.values_per_share:
            yield [fund.name, fund.as_of, share.share_class, share.value], share.evidence


def _levels(report: FundReport) -> Iterator[_Row]:
    for fund in report.funds:
        if levels := fund.fair_value_levels:
            yield [fund.name, fund.as_of, levels.level_1, levels.level_2, levels.level_3], levels.evidence


def _holdings(report: FundReport) -> Iterator[_Row]:
    for fund in report.funds:
        for holding in (*fund.holdings, *fund.short_positions):
            yield _holding(fund, holding), holding.evidence


def _holding(fund: Fund, holding: Holding) -> list[Value]:
    category = section_text(holding.category) or holding.asset_category
    return [
        fund.name, fund.as_of, fund.complete, holding.name, holding.issuer, holding.quantity, holding.value,
        holding.weight, category, holding.coupon, holding.maturity, holding.payoff_profile == "short",
        holding.cusip, holding.isin, holding.lei, holding.country, holding.currency,
        "\n".join(holding.footnotes),
    ]  # fmt: skip


def _release_sheets(releases: Sequence[Release]) -> list[Sheet]:
    summary = ("Numbers", "Issued", "Proceeding", "Cases", "Misconduct from", "Misconduct to")
    return [
        _sheet("Releases", summary, releases, _release),
        _sheet("Respondents", ("Name", "Kind", "Part", "Status", "Also known as"), releases, _parties),
        _sheet("Violations", ("Violation", "Status"), releases, _violations),
        _sheet("Provisions", ("Provision", "Act", "Status"), releases, _provisions),
        _sheet(
            "Payments",
            ("Kind", Column("USD", 17, "#,##0.00"), Column("Payers", 36), "Status"),
            releases,
            _payments,
        ),
        _sheet("Bars", ("Bar", Column("Respondents", 36), "Length", "Status"), releases, _bars),
    ]


def _release(release: Release) -> Iterator[_Row]:
    numbers = "; ".join(f"{series_text(number.series)} {number.number}" for number in release.numbers)
    cases = "; ".join(" ".join(filter(None, (case.number, case.court))) for case in release.cases)
    period = release.period
    ends = (period.start, period.end) if period else (None, None)
    yield (
        [numbers, release.issued, words(release.proceeding), cases, *ends],
        period.evidence if period else None,
    )


def _parties(release: Release) -> Iterator[_Row]:
    for party in release.respondents:
        yield [party.name, party.kind, "respondent", party.status, "; ".join(party.aliases)], party.evidence
    for holder in release.relief_defendants:
        yield [holder.name, holder.kind, "relief defendant, not accused", None, None], holder.evidence


def _violations(release: Release) -> Iterator[_Row]:
    return (([words(found.kind), found.status], found.evidence) for found in release.violations)


def _provisions(release: Release) -> Iterator[_Row]:
    return (([found.citation, found.act, found.status], found.evidence) for found in release.provisions)


def _payments(release: Release) -> Iterator[_Row]:
    return (([words(p.kind), p.usd, "; ".join(p.payers), p.status], p.evidence) for p in release.payments)


def _bars(release: Release) -> Iterator[_Row]:
    return (([words(b.kind), "; ".join(b.respondents), b.length, b.status], b.evidence) for b in release.bars)
