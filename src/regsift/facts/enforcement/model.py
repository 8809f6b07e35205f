"""What an enforcement release says."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from regsift.facts.evidence import Evidence

PartyKind = Literal["person", "company"]
Proceeding = Literal["civil_action", "administrative_proceeding"]
# "settled" is by consent, admitted or not. "found" is by a court or the Commission, default included.
Status = Literal["alleged", "settled", "found", "dismissed"]
ViolationKind = Literal[
    "accounting", "auditor", "offering_fraud", "insider_trading", "market_manipulation",
    "adviser", "unregistered", "bribery", "disclosure", "other",
]  # fmt: skip
# "combined" is one figure for a penalty and disgorgement together.
PaymentKind = Literal["civil_penalty", "disgorgement", "prejudgment_interest", "combined"]
BarKind = Literal["officer_and_director", "penny_stock", "industry", "practice_before_commission"]
SanctionStatus = Literal["sought", "agreed", "ordered"]


@dataclass(frozen=True, slots=True)
class ReleaseNumber:
    # "litigation", "aaer", "securities_act", "exchange_act", "advisers_act" or "investment_company_act".
    series: str
    number: str
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Case:
    proceeding: Proceeding
    # A docket number, or an administrative file number.
    number: str | None
    court: str | None
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Respondent:
    name: str
    kind: PartyKind
    status: Status
    evidence: Evidence
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ReliefDefendant:
    """Holds proceeds, and is accused of nothing."""

    name: str
    kind: PartyKind
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Violation:
    kind: ViolationKind
    # The furthest that the case has gone for any respondent. Each respondent has a status of its own.
    status: Status
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Provision:
    # Such as "Section 17(a)(2)" or "Rule 10b-5".
    citation: str
    act: str | None
    status: Status
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Period:
    """When the misconduct took place, as "2016" or "2018-08"."""

    start: str | None
    end: str | None
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Payment:
    kind: PaymentKind
    usd: Decimal
    # Several names owe it together. Empty where the release does not say who pays.
    payers: tuple[str, ...]
    status: SanctionStatus
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Bar:
    kind: BarKind
    respondents: tuple[str, ...]
    # "permanent" or such as "five years". None where the release gives no length.
    length: str | None
    status: SanctionStatus
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Release:
    source: str
    issued: date | None
    numbers: tuple[ReleaseNumber, ...]
    proceeding: Proceeding
    cases: tuple[Case, ...]
    respondents: tuple[Respondent, ...]
    relief_defendants: tuple[ReliefDefendant, ...]
    violations: tuple[Violation, ...]
    provisions: tuple[Provision, ...]
    period: Period | None
    payments: tuple[Payment, ...]
    bars: tuple[Bar, ...]
    unread_pages: tuple[int, ...] = ()
    ocr_pages: tuple[int, ...] = ()

    def amounts(self, kind: PaymentKind) -> list[Decimal]:
        """Each payment of a kind that is imposed or agreed, and not merely sought."""
        return [
            payment.usd for payment in self.payments if payment.kind == kind and payment.status != "sought"
        ]
