"""A portfolio from an N-PORT filing or from a fund report's schedule of investments."""

from datetime import date
from decimal import Decimal

from regsift.compliance.holdings.choice import choose_fund
from regsift.compliance.holdings.identifiers import as_cusip, as_isin, as_lei, cusip_in
from regsift.compliance.holdings.model import AND, HoldingsOptions, Portfolio, Position
from regsift.compliance.holdings.weights import HUNDRED, total
from regsift.compliance.holdings.words import codes, country_code, currency_code, first_key
from regsift.errors import InputError
from regsift.facts.reports.model import Fund, FundReport, Holding
from regsift.sheets import label_key

_DOUBTS = {
    "disagrees": "The schedule does not add up to its printed total, so rows are missing or misread.",
    "no_total": "The schedule prints no total, so its rows cannot be shown to be complete.",
    "summary": "The report has only a summary of its schedule.",
}
_US_PUBLIC = ("UST", "USGA", "USGSE")
_FUNDS = ("RF", "PF")


def read_report(report: FundReport, options: HoldingsOptions) -> Portfolio:
    fund = _fund(report, options.fund)
    holdings = (*fund.holdings, *fund.short_positions)
    net_assets = options.net_assets or _decimal(fund.net_assets)
    stated = bool(net_assets and net_assets > 0)
    base = net_assets if net_assets and stated else total([_decimal(holding.value) for holding in holdings])
    if holdings and base <= 0:
        raise InputError(report.source, "it states no net assets. Give them with --net-assets.")
    doubt = "" if fund.complete else _DOUBTS[fund.schedule]
    if report.unread_pages and not fund.complete:
        doubt += " Some of the report's pages could not be read."
    return Portfolio(
        source=report.source,
        positions=tuple(_position(holding, base) for holding in holdings),
        name=fund.name or report.registrant or "",
        as_of=options.as_of or fund.as_of,
        weighing="net_assets" if stated else "sum_of_rows",
        net_assets=net_assets if stated else None,
        total_assets=options.total_assets or _decimal(fund.total_assets),
        borrowings=_decimal(fund.borrowings),
        cash=_decimal(fund.cash),
        lists_all=fund.complete,
        unread_derivatives=fund.other_tables,
        doubt=doubt,
        notes=("Some of the report's pages were read by OCR.",) if report.ocr_pages else (),
    )


def _fund(report: FundReport, wanted: str | None) -> Fund:
    listing = [fund for fund in report.funds if fund.schedule != "absent"]
    if not listing:
        raise InputError(
            report.source, "no schedule of investments was found in it. Give a report that has one."
        )
    names = [fund.name or f"Fund {number}" for number, fund in enumerate(listing, 1)]
    if len(set(names)) < len(names):
        names = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    return (
        listing[0] if len(listing) == 1 else listing[names.index(choose_fund(report.source, names, wanted))]
    )


def _decimal(number: float | None) -> Decimal | None:
    return None if number is None else Decimal(repr(number))


def _position(holding: Holding, base: Decimal) -> Position:
    value, contract = Decimal(repr(holding.value)), holding.derivative
    isin = as_isin(holding.isin or "")
    notional = _decimal(contract.notional_usd) if contract else None
    if notional and contract and contract.side == "short":
        notional = -abs(notional)
    parties = contract.counterparties if contract else ()
    party = parties[0] if len(parties) == 1 else holding.repo_counterparty
    headings = [heading for heading in holding.category if not country_code(heading)]
    kinds = [heading for heading in headings if first_key("types", label_key(heading))]
    return Position(
        name=holding.name,
        weight=value * HUNDRED / base,
        value=value,
        quantity=_decimal(holding.quantity),
        notional=notional,
        type=_filed_type(holding) or AND.join(kinds),
        issuer_type=codes("nport_issuer").get(holding.issuer_category or "", ""),
        issuer_name=(contract.underlying if contract else holding.issuer) or "",
        counterparty=party.name if party else "",
        lei="" if contract else as_lei(holding.lei or ""),
        isin=isin,
        cusip=as_cusip(holding.cusip or "") or cusip_in(isin),
        ticker=holding.ticker or "",
        country="US" if holding.issuer_category in _US_PUBLIC else _country(holding),
        currency=currency_code(holding.currency or ""),
        sector=next((heading for heading in reversed(headings) if heading not in kinds), ""),
        maturity=date.fromisoformat(holding.maturity)
        if len(holding.maturity or "") == 10 and holding.maturity
        else None,
        coupon="" if holding.coupon is None else str(holding.coupon),
    )


def _country(holding: Holding) -> str:
    return next(filter(None, map(country_code, (holding.country or "", *holding.category))), "")


def _filed_type(holding: Holding) -> str:
    asset = codes("nport_asset").get(holding.asset_category or "", "")
    if holding.derivative:
        return f"{asset} {codes('nport_derivative').get(holding.derivative.category, 'derivative')}".strip()
    if holding.asset_category == "STIV":
        return asset if holding.issuer_category in _FUNDS else "short term"
    return "fund" if holding.issuer_category in _FUNDS else asset
