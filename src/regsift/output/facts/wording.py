"""Phrases that the tables and the workbook share."""

from decimal import Decimal

from regsift.facts.enforcement.model import Period
from regsift.facts.evidence import Evidence
from regsift.facts.reports.model import Fund, FundReport, Position
from regsift.output.wording import reading_notices, section_text

_SERIES = {
    "litigation": "Litigation Release",
    "aaer": "AAER",
    "securities_act": "Securities Act Release",
    "exchange_act": "Exchange Act Release",
    "advisers_act": "Advisers Act Release",
    "investment_company_act": "Investment Company Act Release",
}


def words(code: str) -> str:
    """As in "transfer agent" for "transfer_agent"."""
    return "sub-adviser" if code == "sub_adviser" else code.replace("_", " ")


def series_text(series: str) -> str:
    return _SERIES[series]


def amount_text(amount: float | Decimal | None) -> str:
    return "" if amount is None else f"{amount:,.2f}".removesuffix(".00")


def position_text(position: Position) -> str:
    return f"{position.title} (since {position.since})" if position.since else position.title


def period_text(period: Period | None) -> str:
    if period is None:
        return "not given"
    if period.end is None:
        return f"from {period.start}"
    return str(period.end) if period.start == period.end else f"{period.start} to {period.end}"


def place_text(evidence: Evidence) -> str:
    """Where a quote stands, apart from its page."""
    if evidence.element:
        return evidence.element
    if evidence.box:
        return f"{evidence.box.top:.0f} pt from the top, {evidence.box.left:.0f} pt from the left"
    offsets = "" if evidence.start is None else f"characters {evidence.start:,}–{evidence.end:,}"
    return ", ".join(filter(None, (section_text(evidence.section[-2:]), offsets)))


def schedule_text(fund: Fund) -> str:
    """Whether the holdings can be relied on, and if not, why."""
    found, printed = amount_text(fund.holdings_sum), amount_text(fund.total_investments)
    return {
        "agrees": "Complete: the holdings add up to the printed total.",
        "filed_as_data": "Complete: the holdings are as filed in XML.",
        "disagrees": f"NOT COMPLETE: the holdings add up to {found}, but the printed total is {printed}.",
        "no_total": f"NOT CHECKED: the holdings add up to {found}, but no printed total was found.",
        "summary": "NOT COMPLETE: the sum agrees, but the schedule lumps some holdings together.",
        "absent": "The report has no schedule of investments for this fund.",
    }[fund.schedule]


def report_notices(report: FundReport) -> list[str]:
    """What a user must know before relying on a report's facts."""
    doubtful = [fund for fund in report.funds if fund.schedule != "absent" and not fund.complete]
    return [
        *reading_notices(report.unread_pages, report.ocr_pages),
        *(f"{fund.name or 'Unnamed fund'}: {schedule_text(fund)}" for fund in doubtful),
    ]
