"""What a fund report says. Amounts are in whole currency units, with any "(000)" applied."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from math import fsum
from typing import Literal

from regsift.facts.evidence import Evidence

ProviderRole = Literal[
    "adviser", "sub_adviser", "administrator", "custodian",
    "transfer_agent", "auditor", "distributor", "counsel",
]  # fmt: skip
Standing = Literal["current", "retired", "nominee", "advisory"]
ScheduleStatus = Literal["agrees", "disagrees", "no_total", "summary", "filed_as_data", "absent"]

# The share of the printed total by which the sum of the holdings may miss it.
TOLERANCE = 0.001


@dataclass(frozen=True, slots=True)
class Position:
    """A post at the fund, in lower case. `since` is as exact as the text: "2019" or "2019-03"."""

    title: str
    since: str | None = None


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    positions: tuple[Position, ...]
    evidence: Evidence
    # Jobs and boards elsewhere, as printed.
    other_positions: tuple[str, ...] = ()
    standing: Standing = "current"

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(position.title for position in self.positions)


@dataclass(frozen=True, slots=True)
class Provider:
    name: str
    role: ProviderRole
    evidence: Evidence
    # The funds that it serves, where the report tells them apart.
    funds: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Counterparty:
    name: str
    lei: str | None = None


@dataclass(frozen=True, slots=True)
class Derivative:
    # N-PORT's code: FWD, FUT, OPT, SWO, SWP, WAR or OTH.
    category: str
    counterparties: tuple[Counterparty, ...] = ()
    # In `notional_currency`. Of a currency forward, the dollar leg, or else the leg bought.
    notional: float | None = None
    notional_currency: str | None = None
    # None where the filing gives no rate for that currency.
    notional_usd: float | None = None
    # "long" or "short" for a future or forward; "purchased" or "written" for an option.
    side: str | None = None
    put_or_call: str | None = None
    underlying: str | None = None
    unrealized: float | None = None


@dataclass(frozen=True, slots=True)
class Holding:
    """One line of a schedule of investments. The fields from `lei` on come from N-PORT only."""

    # Without footnote marks. A bond's name begins with its issuer's heading.
    name: str
    quantity: float | None
    # Negative for a short sale or a written option.
    value: float
    evidence: Evidence
    issuer: str | None = None
    # The schedule's headings above it, from the outermost: ("Common Stocks", "Japan").
    category: tuple[str, ...] = ()
    # In percent.
    coupon: float | None = None
    # "2031-08-15", or "2031-08" or "2031" where no more is printed.
    maturity: str | None = None
    # In percent of net assets.
    weight: float | None = None
    footnotes: tuple[str, ...] = ()
    lei: str | None = None
    cusip: str | None = None
    isin: str | None = None
    ticker: str | None = None
    # N-PORT's codes: units such as NS or PA, assets such as EC or DBT, issuers such as CORP or UST.
    units: str | None = None
    asset_category: str | None = None
    issuer_category: str | None = None
    country: str | None = None
    currency: str | None = None
    # "long" or "short".
    payoff_profile: str | None = None
    restricted: bool | None = None
    in_default: bool | None = None
    on_loan: bool | None = None
    fair_value_level: int | None = None
    derivative: Derivative | None = None
    repo_counterparty: Counterparty | None = None


@dataclass(frozen=True, slots=True)
class ShareValue:
    share_class: str | None
    value: float
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class FairValueLevels:
    """Investments valued at quoted prices, from observable inputs, and from unobservable ones."""

    level_1: float
    level_2: float
    level_3: float
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Fund:
    name: str | None
    as_of: date | None = None
    net_assets: float | None = None
    # As printed. N-PORT prints none, so there it is the sum of the holdings.
    total_investments: float | None = None
    holdings: tuple[Holding, ...] = field(default=(), repr=False)
    # Short sales and written options that are listed after the total, and are no part of it.
    short_positions: tuple[Holding, ...] = field(default=(), repr=False)
    schedule: ScheduleStatus = "absent"
    # Titles of the tables of futures, forwards, swaps and the like, whose rows are not among the holdings.
    other_tables: tuple[str, ...] = ()
    values_per_share: tuple[ShareValue, ...] = ()
    fair_value_levels: FairValueLevels | None = None
    total_assets: float | None = None
    total_liabilities: float | None = None
    borrowings: float | None = None
    # Cash that is not among the holdings.
    cash: float | None = None
    average_net_assets: float | None = None
    # By the name of the field that it supports.
    evidence: Mapping[str, Evidence] = field(default_factory=dict, repr=False)

    @property
    def holdings_sum(self) -> float:
        return round(fsum(holding.value for holding in self.holdings), 2)

    @property
    def complete(self) -> bool:
        """Whether `holdings` can be relied on as all of the fund's investments."""
        return self.schedule in ("agrees", "filed_as_data")


@dataclass(frozen=True, slots=True)
class FundReport:
    source: str
    form: str | None
    registrant: str | None
    people: tuple[Person, ...] = ()
    # Retired people, nominees and advisory members.
    not_current: tuple[Person, ...] = ()
    providers: tuple[Provider, ...] = ()
    former_providers: tuple[Provider, ...] = ()
    funds: tuple[Fund, ...] = ()
    unread_pages: tuple[int, ...] = ()
    ocr_pages: tuple[int, ...] = ()
