"""A rule book against a portfolio."""

import os
from collections.abc import Iterator
from pathlib import Path

from regsift.compliance.books.model import OCR_PAGES, BookRule, RuleBook
from regsift.compliance.books.reading import BUILT_IN, built_in_book, read_book, rule_problem
from regsift.compliance.engine.judging import judge, undecided
from regsift.compliance.engine.ledger import Ledger
from regsift.compliance.engine.lines import SMALL_GAP
from regsift.compliance.holdings.choice import listed, match_name
from regsift.compliance.holdings.model import HoldingsOptions, Portfolio
from regsift.compliance.holdings.reading import read_holdings
from regsift.compliance.results import Check, Result
from regsift.errors import InputError, UsageError
from regsift.sheets import label_key
from regsift.work import Progress


def check(
    rules: str | os.PathLike[str] | RuleBook,
    holdings: str | os.PathLike[str] | Portfolio,
    *,
    fund: str | None = None,
    options: HoldingsOptions | None = None,
) -> Check:
    """Checks holdings against a prospectus, a rule book or a built-in book's name."""
    portfolio = (
        holdings if isinstance(holdings, Portfolio) else read_holdings(holdings, options or HoldingsOptions())
    )
    book = rules if isinstance(rules, RuleBook) else load_rules(rules, fund=fund)
    return check_portfolio(book, portfolio, fund)


def load_rules(
    rules: str | os.PathLike[str],
    *,
    fund: str | None = None,
    model: str | Path | None = None,
    progress: Progress | None = None,
    workers: int = 1,
) -> RuleBook:
    """A built-in book by its name, a rule book, or the book drafted from a prospectus."""
    path = Path(rules)
    is_built_in = isinstance(rules, str) and rules.lower() in BUILT_IN
    if model and (is_built_in or path.suffix.lower() == ".toml"):
        raise UsageError(f"--model is for a prospectus, and {rules} is a rule book. Leave it out.")
    if is_built_in:
        return built_in_book(str(rules).lower())
    if not path.suffix and not os.path.exists(path):  # noqa: PTH110 - it does not raise on a name that is too long
        raise InputError(rules, f"it is neither a file nor a built-in rule book ({', '.join(BUILT_IN)}).")
    if path.suffix.lower() == ".toml":
        return read_book(path)
    if path.suffix.lower() in (".csv", ".xlsx", ".xls"):
        raise InputError(rules, "a table holds no rules. Give the rules first, and then the holdings.")

    from regsift.compliance.drafting.draft import draft_book
    from regsift.document import read
    from regsift.rules.find import find_rules

    return draft_book(find_rules(read(path, progress, workers=workers), model=model, fund=fund))


def check_portfolio(book: RuleBook, portfolio: Portfolio, fund: str | None = None) -> Check:
    """With `fund`, only that sub-fund's rules and the general ones are tested.

    Without it, the sub-fund is the one that the holdings name, if they give its name exactly.
    """
    named = next((name for name in book.funds if label_key(name) == label_key(portfolio.name)), None)
    chosen = _fund(book, fund) or named
    ledger = Ledger(portfolio)
    rules = [rule for rule in book.rules if chosen is None or _is_for(rule, chosen)]
    results = tuple(_result(ledger, rule, chosen) for rule in rules)
    notes = tuple(_notes(ledger, book, chosen))
    if named and named != chosen:
        notes += (f"The holdings are those of {named}, but the rules are those of {chosen}.",)
    return Check(book, portfolio, results, tuple(ledger.holdings), chosen, notes)


def _fund(book: RuleBook, wanted: str | None) -> str | None:
    names = (book.fund,) if book.fund else book.funds
    if wanted is None or not names:
        return names[0] if len(names) == 1 else None
    if found := match_name(wanted, names):
        return found
    raise UsageError(
        f"--fund {wanted}: that is not one sub-fund of {book.name}. Choose from: {listed(names)}."
    )


def _is_for(rule: BookRule, fund: str) -> bool:
    return fund not in rule.except_funds and (not rule.funds or fund in rule.funds)


def _result(ledger: Ledger, rule: BookRule, fund: str | None) -> Result:
    portfolio = ledger.portfolio
    obstacle = rule.untestable or rule_problem(rule)
    if not obstacle and fund is None and (rule.funds or rule.except_funds):
        obstacle = "It applies to some sub-funds only. Name the portfolio's with --fund."
    if not obstacle and not ledger.is_held[: len(portfolio.positions)].any():
        obstacle = "The portfolio holds no positions."
    if obstacle or rule.bound is None:
        return Result(rule, "cannot_evaluate", obstacle or "", rule.bound, was_measured=False)
    result = judge(ledger, rule, rule.bound)
    doubts = [doubt for doubt in (rule.doubt, portfolio.doubt) if doubt]
    return undecided(result, *doubts) if doubts else result


def _notes(ledger: Ledger, book: RuleBook, fund: str | None) -> Iterator[str]:
    portfolio = ledger.portfolio
    if not book.rules:
        yield "No rules were found, so nothing was tested."
    if pages := book.provenance.get(OCR_PAGES):
        yield f"Pages of the prospectus had to be read by OCR ({pages}). Check the limits against them."
    if fund is None and any(rule.funds or rule.except_funds for rule in book.rules):
        yield f"The rules are those of {len(book.funds)} sub-funds. Name one with --fund to test its own."
    if portfolio.doubt:
        yield f"{portfolio.doubt} No rule is decided."
    if portfolio.weighing == "sum_of_rows":
        yield "The file states no net assets, so weights are shares of the sum of its rows."
    elif portfolio.positions and not portfolio.lists_all and abs(portfolio.weight_sum - 100) > SMALL_GAP:
        rest = " The rest may be anything." * (portfolio.weight_sum < 100)
        yield f"The positions add up to {portfolio.weight_sum:.2f}% of net assets.{rest}"
    if assumed := sum(holding.kind.assumed for holding in ledger.holdings):
        yield f"The file gives no asset types. Rows taken for companies' securities: {assumed:,}."
    if portfolio.unread_derivatives:
        yield f"These tables of the report were not read: {'; '.join(portfolio.unread_derivatives)}."
    yield from portfolio.notes
