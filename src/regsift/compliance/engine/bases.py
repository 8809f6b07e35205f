"""Net assets, total assets and the other bases of a percentage."""

from math import inf

import numpy as np

from regsift.compliance.engine.figures import Base
from regsift.compliance.engine.ledger import NO, YES, Ledger
from regsift.compliance.engine.lines import Role
from regsift.compliance.vocabulary import TYPES, types_of

_CASH = types_of(("cash", "deposit"))
_NEAR_CASH = _CASH | types_of(("money_market", "money_market_fund", "repo"))


def base_of(ledger: Ledger, name: str) -> Base:
    net, portfolio = ledger.net_assets, ledger.portfolio
    held = ledger.role == Role.HELD
    if portfolio.weighing == "sum_of_rows" and np.isinf(ledger.high[held]).any():
        return Base(
            net, net if np.isfinite(ledger.low[held]).all() else 0, inf, "the sum of the rows lacks a value"
        )
    gross = ledger.from_currency(portfolio.total_assets)
    if name == "total_assets":
        if gross is not None:
            return Base(gross, gross, gross)
        gross = max(net, np.maximum(ledger.amount[held], 0).sum())
        return Base(gross, gross, inf if np.isinf(ledger.high[held]).any() else gross)
    if name == "assets" and gross is not None and gross > net:
        return Base(net, net, gross, '"assets" may be net assets or total assets')
    if name == "net_assets_plus_borrowings":
        return _plus_borrowings(ledger)
    return _less_cash(ledger) if name == "net_assets_less_cash" else Base(net, net, net)


def overdrafts(ledger: Ledger) -> float:
    return float(-np.minimum(ledger.amount[ledger.of_type(_CASH | TYPES["other"]) == YES], 0).sum())


def _plus_borrowings(ledger: Ledger) -> Base:
    net = ledger.net_assets
    if (borrowed := ledger.from_currency(ledger.portfolio.borrowings)) is not None:
        return Base(net + borrowed, net + borrowed, net + borrowed)
    most = max(net + overdrafts(ledger), np.maximum(ledger.amount[ledger.role == Role.HELD], 0).sum())
    return Base(net, net, most, "borrowings are not stated")


def _less_cash(ledger: Ledger) -> Base:
    net, listed = ledger.net_assets, ledger.role <= Role.SMALL_GAP
    cash = listed & (ledger.of_type(_CASH) == YES)
    near = listed & (ledger.of_type(_NEAR_CASH) != NO)
    return Base(
        net - ledger.amount[cash].sum(),
        net - np.maximum(ledger.high[near], 0).sum(),
        net - ledger.low[cash].sum(),
        "the base leaves out cash, and may leave out what is near to cash",
    )
