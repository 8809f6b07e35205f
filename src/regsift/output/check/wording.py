"""Phrases that the outputs of a check share."""

from fractions import Fraction

from regsift.compliance.books.model import PERMISSION, BookRule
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


def by_urgency(check: Check) -> dict[str, list[Result]]:
    """The results in the order in which a reader should see them."""
    open_ = check.having("cannot_evaluate")
    untested = [result for result in open_ if not result.was_measured]
    sections = {
        "Breaches": list(check.having("breach")),
        "Outside the limit, but no proven breach": [result for result in open_ if result.excess],
        "Not decided": [r for r in open_ if not r.excess and r.was_measured],
        "Passed": list(check.having("pass")),
        "Limits to test by hand": [result for result in untested if result.bound],
        "Other rules, not tested": [r for r in untested if not r.bound and r.reason != PERMISSION],
        "Permissions, with no bound to test": [result for result in untested if result.reason == PERMISSION],
    }
    return {title: results for title, results in sections.items() if results}


def tally_text(check: Check) -> str:
    breaches = counted(len(check.having("breach")), "breach", "breaches")
    passed, undecided = len(check.having("pass")), len(check.having("cannot_evaluate"))
    outside = f" ({excess_count(check):,} outside the limit)" * bool(excess_count(check))
    return f"{breaches}, {passed:,} passed, {undecided:,} could not be evaluated{outside}"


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
