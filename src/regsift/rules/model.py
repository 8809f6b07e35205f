"""What is found in a prospectus: rules, whose they are, and their limits. Each part keeps its span."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from regsift.document import Document, Sentence, Span

Effect = Literal["limits", "forbids", "permits"]
Op = Literal["max", "min"]
Unit = Literal["percent", "years", "months", "days", "rating", "number", "amount"]
# "assets" is where the text does not say which. "issue" is what the issuer or target fund has outstanding.
Base = Literal["net_assets", "total_assets", "assets", "issue", "issuer_revenue", "other"]
Per = Literal["issuer", "fund", "industry", "country", "issue"]
Measure = Literal[
    # A share of the portfolio is one of these three. A future with no market value still has a commitment.
    "market_value",
    "commitment",
    "counterparty_exposure",
    # True of each position.
    "rating",
    "maturity",
    "issuer_figure",
    # True of the portfolio as a whole.
    "average_rating",
    "average_maturity",
    "duration",
    "value_at_risk",
    "leverage",
    "volatility",
    "count",
    "other",
]
ConditionKind = Literal[
    "at_purchase",
    "normal_markets",
    "hedging_only",
    "temporary",
    "ancillary",
    "ramp_up",
    # A target or an expected level, with no commitment.
    "indicative",
    # A rating, or what the manager judges to be its equivalent.
    "or_equivalent",
    # Any other "provided that" or "if".
    "proviso",
    # "Except for government securities", "other than cash".
    "carve_out",
]
ScopeKind = Literal["all", "funds", "all_but", "umbrella"]


@dataclass(frozen=True, slots=True)
class Condition:
    kind: ConditionKind
    span: Span

    @property
    def text(self) -> str:
        return self.span.text


@dataclass(frozen=True, slots=True)
class LimitSpans:
    """Where each part of a limit is written. A part may stand in a lead-in or a column heading."""

    value: Span
    op: Span | None = None
    base: Span | None = None
    per: Span | None = None
    subject: Span | None = None


@dataclass(frozen=True, slots=True)
class Override:
    """An exception to a limit: where `condition` holds, `limit` takes its place.

    `limit` is None for an exception with no bound that could be read, such as "this limit does not apply
    to deposits". An excess is then no proven breach.
    """

    span: Span
    condition: Span | None
    limit: "Limit | None"


@dataclass(frozen=True, slots=True)
class Limit:
    """One bound. A range is two."""

    op: Op
    # Exact: two thirds is 200/3 percent. A rating is kept as printed.
    value: Fraction | str
    unit: Unit
    spans: LimitSpans = field(repr=False)
    # Whether the value itself complies: true for "at most 10%", false for "less than 10%".
    inclusive: bool = True
    base: Base | None = None
    per: Per | None = None
    # What is limited, in the document's words. Empty where the text does not say.
    subject: str = ""
    measure: Measure = "market_value"
    # The ISO code of an amount's currency.
    currency: str | None = None
    # Only groups above this percentage count: the 5 in "holdings above 5% may not total more than 40%".
    counts_above: Fraction | None = None
    # The sentence that defines the base elsewhere, and whether it leaves cash out.
    base_definition: Span | None = None
    base_excludes_cash: bool = False
    # The sentence that gives "mainly" its number.
    value_definition: Span | None = None
    # All that qualify this bound, its rule's included.
    conditions: tuple[Condition, ...] = ()
    exceptions: tuple[Override, ...] = ()
    # An exception replaces another limit in some cases, and is not a further limit to test.
    is_exception: bool = False
    # The value of the limit that it replaces, where that was found.
    overrides: Span | None = None


@dataclass(frozen=True, slots=True)
class Scope:
    """Whose rule it is. "all" is each sub-fund alone, or the only fund; "umbrella" is all taken together."""

    kind: ScopeKind = "all"
    # The sub-funds that it applies to ("funds") or leaves out ("all_but"), as named in `Findings.funds`.
    funds: tuple[str, ...] = ()
    # The heading or the words that say so.
    span: Span | None = field(default=None, compare=False, repr=False)

    def covers(self, fund: str) -> bool:
        if self.kind == "funds":
            return fund in self.funds
        return fund not in self.funds

    def __str__(self) -> str:
        names = ", ".join(self.funds)
        return {
            "all": "All funds",
            "funds": names,
            "all_but": f"All funds but {names}",
            "umbrella": "The umbrella as a whole",
        }[self.kind]


@dataclass(frozen=True, slots=True)
class Permission:
    """An instrument, technique or purpose in a tick list or a table."""

    name: str
    # None where the mark could not be read.
    allowed: bool | None
    span: Span = field(repr=False)


@dataclass(frozen=True, slots=True)
class PermittedList:
    """A tick list, or one sub-fund's line in a table of instruments."""

    title: str
    entries: tuple[Permission, ...]
    scope: Scope
    span: Span = field(repr=False)
    # Why a person must read it.
    doubts: tuple[str, ...] = ()

    @property
    def needs_person(self) -> bool:
        return bool(self.doubts)


@dataclass(frozen=True, slots=True)
class Rule:
    span: Span
    # The sentence that holds the start of the span.
    sentence: Sentence = field(repr=False)
    score: float
    effect: Effect
    scope: Scope = Scope()
    conditions: tuple[Condition, ...] = ()
    limits: tuple[Limit, ...] = ()
    # The lists that this sentence is part of.
    permitted: tuple[PermittedList, ...] = field(default=(), repr=False)
    # Why a person must read it: each is a sentence for the user. Such a rule must never pass unread.
    doubts: tuple[str, ...] = ()
    # The other places at which it stands. Only `merge_repeats` fills this in.
    repeats: tuple[Span, ...] = field(default=(), repr=False)

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def page(self) -> int | None:
        return self.span.page

    @property
    def section(self) -> tuple[str, ...]:
        return self.sentence.section

    @property
    def lead_in(self) -> str | None:
        return self.sentence.lead_in

    @property
    def funds(self) -> tuple[str, ...]:
        """The sub-funds that it is written for. Empty for a general rule: see `scope`."""
        return self.scope.funds if self.scope.kind == "funds" else ()

    @property
    def needs_person(self) -> bool:
        return bool(self.doubts)

    @property
    def places(self) -> tuple[Span, ...]:
        return (self.span, *self.repeats)


@dataclass(frozen=True, slots=True, repr=False)
class Findings:
    """A document's rules, in reading order."""

    document: Document
    rules: tuple[Rule, ...]
    # Sentences that scored a little under the threshold.
    near_misses: tuple[Rule, ...]
    # Every fund or sub-fund that the document describes.
    funds: tuple[str, ...]
    threshold: float
    model_version: str
    permitted: tuple[PermittedList, ...] = ()
    # The one sub-fund that the rules were narrowed to, if any.
    fund: str | None = None

    def __repr__(self) -> str:
        return f"<Findings in {self.document.source!r}: {len(self.rules)} rules, {len(self.funds)} funds>"
