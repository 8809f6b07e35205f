"""Phrases that the outputs of a check share."""

from enum import Enum
from fractions import Fraction

from regsift.compliance.books.model import NOT_OF_HOLDINGS, PERMISSION, BookRule
from regsift.compliance.books.wording import bound_text, describe, figure_text, unit_of
from regsift.compliance.engine.reasons import shown
from regsift.compliance.holdings.kinds import Kind
from regsift.compliance.results import Check, Result
from regsift.compliance.vocabulary import ANY_ISSUER_TYPE, ANY_TYPE, ISSUER_TYPES, TYPES
from regsift.output.wording import counted

WEIGHINGS = {
    "weights": "the file's own weights",
    "net_assets": "values against stated net assets",
    "sum_of_rows": "values against the sum of the rows",
}


def rule_name(rule: BookRule) -> str:
    return rule.title or rule.quote or describe(rule) or rule.id


def status_text(result: Result) -> str:
    return "excess" if result.excess else result.status.replace("_", " ")


def measured_text(result: Result) -> str:
    if isinstance(result.measured, Fraction) and result.bound:
        return shown(result.measured, result.rule, result.bound)
    return str(result.measured or "")


def limit_text(result: Result) -> str:
    return bound_text(result.bound, unit_of(result.rule)) if result.bound else ""


def headroom_text(result: Result) -> str:
    if result.headroom is None:
        return ""
    unit = unit_of(result.rule)
    if unit == "rating":
        return counted(int(result.headroom), "notch", "notches")
    return figure_text(result.headroom, "number" if unit == "percent" else unit)


class Section(Enum):
    """The results' headings, in the order in which a reader should see them."""

    BREACHES = "Breaches"
    EXCESSES = "Outside the limit, but no proven breach"
    UNDECIDED = "Not decided"
    BY_HAND = "Limits to test by hand"
    PASSED = "Passed"
    NOT_OF_HOLDINGS = "Limits on other things than holdings"
    WITHOUT_FIGURE = "Other rules, not tested"
    PERMISSIONS = "Permissions, with no bound to test"
    OF_SUB_FUNDS = "Rules of single sub-funds"

    @property
    def is_folded(self) -> bool:
        """Whether it asks nothing of the reader, and can be long enough to bury what does."""
        return self in (Section.PERMISSIONS, Section.OF_SUB_FUNDS)


_TO_SEE_TO = {
    Section.EXCESSES: "outside the limit",
    Section.UNDECIDED: "not decided",
    Section.BY_HAND: "to test by hand",
}


def by_urgency(check: Check) -> dict[Section, list[Result]]:
    sections: dict[Section, list[Result]] = {section: [] for section in Section}
    for result in check.results:
        sections[_section(result, check)].append(result)
    return {section: results for section, results in sections.items() if results}


def _section(result: Result, check: Check) -> Section:
    if result.status != "cannot_evaluate":
        return Section.PASSED if result.status == "pass" else Section.BREACHES
    if result.was_measured:
        return Section.EXCESSES if result.excess else Section.UNDECIDED
    if check.fund is None and result.rule.funds:
        return Section.OF_SUB_FUNDS
    if result.bound:
        return Section.NOT_OF_HOLDINGS if result.reason == NOT_OF_HOLDINGS else Section.BY_HAND
    return Section.PERMISSIONS if result.reason == PERMISSION else Section.WITHOUT_FIGURE


def tally_text(check: Check) -> str:
    breaches = counted(len(check.having("breach")), "breach", "breaches")
    passed, undecided = len(check.having("pass")), len(check.having("cannot_evaluate"))
    sections = by_urgency(check)
    among = [
        f"{len(sections[section]):,} {words}" for section, words in _TO_SEE_TO.items() if section in sections
    ]
    return (
        f"{breaches}, {passed:,} passed, {undecided:,} could not be evaluated"
        + f" ({', '.join(among)})" * bool(among)
    )


def excess_count(check: Check) -> int:
    return sum(result.excess for result in check.results)


def holdings_text(check: Check) -> str:
    portfolio = check.portfolio
    day = f" as of {portfolio.as_of}" if portfolio.as_of else ""
    return f"{counted(len(portfolio.positions), 'position')}{day}, adding up to {portfolio.weight_sum:.2f}%"


def book_text(check: Check) -> str:
    return f"{check.book.name} ({check.fund})" if check.fund else check.book.name


def type_text(kind: Kind) -> str:
    return "" if kind.types == ANY_TYPE else _fewest_words(kind.types, TYPES)


def issuer_type_text(kind: Kind) -> str:
    is_known = kind.issuer_types != ANY_ISSUER_TYPE and kind.types <= TYPES["security"]
    return _fewest_words(kind.issuer_types, ISSUER_TYPES) if is_known else ""


def _fewest_words(possible: frozenset[str], vocabulary: dict[str, frozenset[str]]) -> str:
    words = []
    for word in sorted(vocabulary, key=lambda word: -len(vocabulary[word])):
        if vocabulary[word] <= possible:
            words.append(word.replace("_", " "))
            possible -= vocabulary[word]
    return " or ".join(words)
