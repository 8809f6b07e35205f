"""The funds of a printed report, each put together from its schedule, its statement and its notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from regsift.document import Document
from regsift.facts.evidence import Evidence
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.levels import find_readings, levels_of
from regsift.facts.reports.model import Fund, Holding
from regsift.facts.reports.printed.figures import scale_of
from regsift.facts.reports.printed.lines import printed_lines
from regsift.facts.reports.printed.model import Line, cite_lines
from regsift.facts.reports.schedule.holdings import HoldingWriter
from regsift.facts.reports.schedule.notes import notes_in
from regsift.facts.reports.schedule.reading import (
    Schedule,
    agrees,
    checked_status,
    find_schedules,
    status_of,
)
from regsift.facts.reports.short_reports import short_report_funds
from regsift.facts.reports.statements import Statement, find_statements, values_per_share
from regsift.facts.reports.titles import titled_fund
from regsift.mentions.values.money import find_amounts

_PATTERNS = load_patterns("reports", "funds")
_LINES_OF_NOTES = 400
# A statement of net assets has its last totals among the schedule's closing lines.
_CLOSING_LINES = 6


def find_funds(document: Document) -> tuple[Fund, ...]:
    lines = printed_lines(document)
    schedules = find_schedules(lines)
    statements = find_statements(
        lines,
        {max(s.start, s.end - _CLOSING_LINES): s.scale(s.net_assets) for s in schedules if s.net_assets},
    )
    readings = find_readings(lines)
    funds = []
    for schedule, following in zip(schedules, [*(s.start for s in schedules[1:]), len(lines)], strict=False):
        fund = _scheduled_fund(document, lines, schedule, min(following, schedule.end + _LINES_OF_NOTES))
        fund = _with_statement(document, fund, statements)
        funds.append(
            replace(
                _weighted(fund),
                fair_value_levels=levels_of(document, readings, fund.total_investments, schedule.start),
            )
        )
    return _without_repeats(
        _with_shared_date(funds)
        or [*_stated_funds(document, lines, statements)]
        or [*short_report_funds(document, lines)]
    )


def _with_figure(fund: Fund, field: str, amount: float, evidence: Evidence) -> Fund:
    return replace(fund, **{field: amount}, evidence={**fund.evidence, field: evidence})  # type: ignore[arg-type]


def _scheduled_fund(document: Document, lines: Sequence[Line], schedule: Schedule, end: int) -> Fund:
    fund = titled_fund(document, lines, schedule.start)
    notes = notes_in(lines[schedule.start : schedule.end]) | notes_in(lines[schedule.end : end])
    writer = HoldingWriter(document, schedule, notes, fund.as_of.year if fund.as_of else None)
    holdings, later = writer.before_total(), writer.after_total()
    fund = replace(
        fund,
        holdings=tuple(holdings),
        short_positions=tuple(holding for holding in later if holding.payoff_profile == "short"),
        schedule=status_of(schedule, holdings, lines[schedule.start].text),
        other_tables=_other_tables(lines[schedule.start : end], holdings, later),
    )
    for field, entry in (("total_investments", schedule.total), ("net_assets", schedule.net_assets)):
        if entry:
            fund = _with_figure(fund, field, schedule.amount(entry), writer.cite(entry.rows))
    if schedule.total is None and fund.net_assets:
        # Net assets less the other assets is a printed total too.
        others = [entry for entry in schedule.rest if entry.kind == "other_assets"]
        rows = [row for entry in (*others, schedule.net_assets) if entry for row in entry.rows]
        fund = _with_total(fund, fund.net_assets - sum(map(schedule.amount, others)), writer.cite(rows))
    return fund if fund.net_assets else _with_basis(document, fund, lines[schedule.start : end])


def _with_total(fund: Fund, total: float, evidence: Evidence) -> Fund:
    """A figure from outside the schedule counts as its total only if the holdings bear it out."""
    if fund.total_investments is not None or (fund.holdings and not agrees(fund.holdings_sum, total)):
        return fund
    fund = _with_figure(fund, "total_investments", total, evidence)
    return replace(fund, schedule=checked_status(fund.holdings, "")) if fund.holdings else fund


def _with_basis(document: Document, fund: Fund, lines: Sequence[Line]) -> Fund:
    """A note may give the net assets, as what the schedule's percentages are based on."""
    for pair in pairwise([*lines, *lines[-1:]]):
        basis = _PATTERNS["based_on"].search(f"{pair[0].text} {pair[1].text}")
        if basis and basis.start() < len(pair[0].text) and (amounts := find_amounts(basis[1])):
            net_assets = float(amounts[0].value) * (scale_of(basis[1][amounts[0].end :]) or 1)
            return _with_figure(fund, "net_assets", net_assets, cite_lines(document, pair))
    return fund


def _other_tables(
    lines: Sequence[Line], holdings: Sequence[Holding], later: Sequence[Holding]
) -> tuple[str, ...]:
    """What the report lists beside the schedule, and the holdings therefore lack."""
    read = {title.casefold() for holding in (*holdings, *later) for title in holding.category}
    titles = [match[0] for line in lines if (match := _PATTERNS["derivatives"].match(line.text))]
    titles = [title for title in titles if not any(title.casefold() in known for known in read)]
    titles += [
        holding.category[0] if holding.category else holding.name
        for holding in later
        if holding.payoff_profile != "short"
    ]
    return tuple({title.casefold(): title.capitalize() for title in titles}.values())


def _with_statement(document: Document, fund: Fund, statements: Sequence[Statement]) -> Fund:
    for statement in statements:
        column = statement.column_of(fund.net_assets, fund.total_investments or fund.holdings_sum)
        if column is not None:
            fund = _with_column(document, fund, statement, column)
    return fund


def _with_column(document: Document, fund: Fund, statement: Statement, column: int) -> Fund:
    items = {"net_assets": statement.net_assets} | {
        f: statement.labelled(f) for f in ("total_assets", "total_liabilities")
    }
    for field, item in items.items():
        if item and getattr(fund, field) is None and (amount := statement.amount(item, column)) is not None:
            fund = _with_figure(fund, field, abs(amount) * statement.scale, cite_lines(document, [item.line]))
    if (item := statement.investments) and (amount := statement.amount(item, column)):
        fund = _with_total(fund, amount * statement.scale, cite_lines(document, [item.line]))
    return replace(
        fund, values_per_share=fund.values_per_share or values_per_share(document, statement, column)
    )


def _weighted(fund: Fund) -> Fund:
    net_assets = fund.net_assets
    if not net_assets:
        return fund
    holdings, shorts = (
        tuple(replace(holding, weight=round(100 * holding.value / net_assets, 6)) for holding in listed)
        for listed in (fund.holdings, fund.short_positions)
    )
    return replace(fund, holdings=holdings, short_positions=shorts)


def _stated_funds(
    document: Document, lines: Sequence[Line], statements: Sequence[Statement]
) -> Iterator[Fund]:
    """A feeder fund's report has a statement, but no schedule of its own."""
    for statement in statements:
        if statement.net_assets and len(statement.net_assets.figures) == 1:
            yield _with_column(document, titled_fund(document, lines, statement.start), statement, -1)


def _with_shared_date(funds: Sequence[Fund]) -> list[Fund]:
    """A date that heads every page is kept only once in the text. It is that of all the report's funds."""
    dated = [fund for fund in funds if "as_of" in fund.evidence]
    if len({fund.as_of for fund in dated}) != 1:
        return list(funds)
    shared = {"as_of": dated[0].evidence["as_of"]}
    return [
        fund if fund.as_of else replace(fund, as_of=dated[0].as_of, evidence={**fund.evidence, **shared})
        for fund in funds
    ]


def _without_repeats(funds: Sequence[Fund]) -> tuple[Fund, ...]:
    """A report may give a fund's summary schedule first and the whole one later, or one report to a class."""
    kept: dict[object, Fund] = {}
    for number, fund in enumerate(funds):
        figure = fund.total_investments or fund.net_assets
        key = (fund.as_of, round(figure, -3)) if figure else number
        known = kept.setdefault(key, fund)
        is_named_apart = fund.name and known.name and fund.name != known.name
        if is_named_apart and known.schedule == fund.schedule:
            kept[number] = fund
        elif fund.complete and not known.complete:
            kept[key] = replace(fund, values_per_share=fund.values_per_share or known.values_per_share)
    return tuple(kept.values())
