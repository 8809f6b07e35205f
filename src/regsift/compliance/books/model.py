"""A rule book. Field names are the keys of its TOML file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from regsift.rules.limits.ratings import rating_rank

Measure = Literal[
    # Shares of a base, in percent.
    "market_value",
    # Market value, with each derivative counted at its notional as what it is written on.
    "exposure",
    # The notionals of derivatives alone.
    "commitment",
    "counterparty_exposure",
    "borrowing",
    # True of each position.
    "rating",
    "maturity",
    # True of the portfolio.
    "average_maturity",
    "duration",
    "count",
]
SHARES: tuple[Measure, ...] = ("market_value", "exposure", "commitment", "counterparty_exposure", "borrowing")
# A "body" is an issuer's group where the holdings name groups, and else the issuer.
Per = Literal["issuer", "body", "group", "issue", "sector", "industry", "country", "currency"]
Base = Literal["net_assets", "total_assets", "assets", "net_assets_less_cash", "net_assets_plus_borrowings"]
TimeUnit = Literal["years", "months", "days"]
Condition = Literal[
    "at_purchase", "normal_markets", "ramp_up", "indicative", "or_equivalent", "hedging_only", "proviso",
    "temporary", "ancillary",
]  # fmt: skip
# Why a permission is untestable. Reports list these apart, as they ask for no test.
PERMISSION = "A permission has no bound to test."
# Why a limit on fees, collateral and the like is untestable. Reports list these after the portfolio's own.
NOT_OF_HOLDINGS = "What it measures is not in a list of holdings."
# The key, in a drafted book's provenance, of the pages that were read by OCR.
OCR_PAGES = "ocr_pages"


@dataclass(frozen=True, slots=True)
class Bound:
    op: Literal["max", "min"]
    # Exact, or a rating.
    value: Fraction | str
    # Whether the value itself complies.
    inclusive: bool = True

    @property
    def number(self) -> Fraction:
        """The value, or for a rating a number that grows with its quality."""
        return Fraction(-(rating_rank(self.value) or 0)) if isinstance(self.value, str) else self.value

    @property
    def room(self) -> Fraction:
        """Of two bounds that run the same way, the looser has more."""
        return self.number if self.op == "max" else -self.number

    def allows(self, figure: Fraction | float) -> bool:
        if figure == self.number:
            return self.inclusive
        return figure < self.number if self.op == "max" else figure > self.number


@dataclass(frozen=True, slots=True)
class Filter:
    """Positions that meet every criterion given. Within a list, one match is enough."""

    type: tuple[str, ...] = ()
    issuer_type: tuple[str, ...] = ()
    # ISO codes and regions.
    country: tuple[str, ...] = ()
    country_not: tuple[str, ...] = ()
    currency: tuple[str, ...] = ()
    currency_not: tuple[str, ...] = ()
    sector: tuple[str, ...] = ()
    rating_at_least: str | None = None
    rating_at_most: str | None = None
    rated: bool | None = None
    years_left_at_most: Fraction | None = None
    years_left_above: Fraction | None = None
    side: Literal["long", "short"] | None = None
    # A quality that files seldom show, such as "convertible". A position may have it unsaid.
    marked: str | None = None


@dataclass(frozen=True, slots=True)
class Derogation:
    """An exception to a rule: for the positions that it covers, `bound` takes the place of the rule's own."""

    text: str
    # None lifts the limit altogether.
    bound: Bound | None = None
    # Empty covers every position.
    covers: tuple[Filter, ...] = ()
    # Whether only the largest group may use it.
    only_one: bool = False
    # Whether the fund may use it. If not, a breach names it; if that is not known, no breach is proven.
    applies: bool | None = None


@dataclass(frozen=True, slots=True)
class BookRule:
    """One bound to test, or a rule that is kept on the list although it cannot be tested."""

    id: str
    title: str = ""
    quote: str = ""
    # Every place at which the source states it: "page 7", "Article 52(1)".
    places: tuple[str, ...] = ()
    # The sub-funds that it is for, or is not for. With neither, it is for each.
    funds: tuple[str, ...] = ()
    except_funds: tuple[str, ...] = ()
    measure: Measure = "market_value"
    # A position counts if it meets any of `include` (or there is none) and none of `exclude`.
    include: tuple[Filter, ...] = ()
    exclude: tuple[Filter, ...] = ()
    per: Per | None = None
    base: Base = "net_assets"
    bound: Bound | None = None
    unit: TimeUnit = "years"
    # The bound is on the total of the groups that are each above this percentage.
    counts_above: Fraction | None = None
    # The rule holds only while one issuer's counted positions are above this percentage.
    when_issuer_above: Fraction | None = None
    conditions: tuple[Condition, ...] = ()
    exceptions: tuple[Derogation, ...] = ()
    # Why it cannot be tested.
    untestable: str = ""
    # Why a person must confirm it. It is measured, but neither passes nor breaches.
    doubt: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class RuleBook:
    name: str
    rules: tuple[BookRule, ...]
    source: str = ""
    # Every sub-fund that the rules may name.
    funds: tuple[str, ...] = ()
    # The sub-fund that the book was narrowed to.
    fund: str = ""
    note: str = ""
    # Where the book comes from and who approved it. The keys are free; every report shows them.
    provenance: Mapping[str, str] = field(default_factory=dict)
