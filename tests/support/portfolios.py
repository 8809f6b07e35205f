"""Small portfolios and rule books, written in a line or two."""

from datetime import date
from decimal import Decimal

from regsift.compliance.books.reading import parse_book
from regsift.compliance.checking import check_portfolio
from regsift.compliance.holdings.model import Portfolio, Position


def position(name, weight, type="equity", **fields):
    amounts = {
        key: Decimal(str(fields.pop(key)))
        for key in ("value", "notional", "quantity", "duration")
        if key in fields
    }
    weight = None if weight is None else Decimal(str(weight))
    return Position(name=name, weight=weight, type=type, **amounts, **fields)


def portfolio(*positions, fill=True, **fields):
    """With `fill`, cash at many banks makes the weights up to 100."""
    left, cash = 100 - sum(one.weight or 0 for one in positions), []
    while fill and left > 0:
        cash.append(position("Deposit", min(left, 4), "deposit", counterparty=f"Bank {len(cash)}"))
        left -= 4
    fields = {"as_of": date(2025, 1, 31), "net_assets": Decimal(1000)} | fields
    return Portfolio(source="test", positions=(*positions, *cash), **fields)


def book(*rules):
    return parse_book("format = 1\n" + "".join(f"[[rule]]\n{rule}\n" for rule in rules), "test.toml")


def result_of(rule, holdings):
    return check_portfolio(book(rule), holdings).results[0]
