"""The lines that rules count: positions, derivatives' exposures, and what the file leaves out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum

from regsift.compliance.holdings.kinds import Kind, classify
from regsift.compliance.holdings.model import Portfolio, Position
from regsift.compliance.holdings.names import parse_name
from regsift.compliance.holdings.weights import HUNDRED, implied_net_assets, total
from regsift.compliance.vocabulary import ANY_TYPE, INVESTMENTS, TYPES, types_of

ZERO, ENDLESS = Decimal(0), Decimal("Infinity")
# Up to this percentage, what the rows leave of net assets is taken for accruals and rounding.
SMALL_GAP = 1

_UNDERLYING_TYPES = {
    "equity_index": TYPES["equity"],
    "credit_index": TYPES["ordinary_bond"],
    "rate": types_of(("ordinary_bond", "other")),
    "commodity": TYPES["commodity"],
    "currency": TYPES["other"],
    "index": types_of(("equity", "ordinary_bond", "commodity")),
    "": types_of(("equity", "ordinary_bond")),
}
_OTHER_ASSETS = types_of(("cash", "deposit", "other"))


class Role(IntEnum):
    # A position at its market value.
    HELD = 0
    # A derivative at its notional, as what it is written on.
    EXPOSURE = 1
    # The part of net assets that the rows do not cover.
    GAP = 2
    SMALL_GAP = 3
    # The derivatives that a list of securities alone may leave out.
    OMITTED = 4


@dataclass(slots=True)
class Line:
    """Amounts are weights if the file gives them, and else values, so that no division rounds them."""

    position: Position
    kind: Kind
    role: Role
    amount: Decimal
    low: Decimal
    high: Decimal
    # A derivative's commitment: endless if it is not known.
    notional: Decimal = ZERO


@dataclass(frozen=True, slots=True)
class Lines:
    # The portfolio's own positions come first, the largest first.
    lines: Sequence[Line]
    net_assets: Decimal
    # What one unit of currency comes to as an amount, if that is known.
    unit: Decimal | None


def lay_out(portfolio: Portfolio) -> Lines:
    positions = sorted(portfolio.positions, key=_largest_first)
    values = [position.value for position in positions]
    if portfolio.weighing == "weights":
        weights = [position.weight for position in positions]
        size = implied_net_assets(weights, values) or portfolio.net_assets
        amounts, net, unit = weights, HUNDRED, HUNDRED / size if size else None
    else:
        amounts, net, unit = values, portfolio.net_assets or total(values), Decimal(1)
    finer = _finer_weights(positions) if portfolio.weighing == "weights" else None
    kinds = classify(positions)
    has_shorts = any(
        a and a < 0 and kind.types <= TYPES["security"] for a, kind in zip(amounts, kinds, strict=True)
    )
    held = [
        _held(position, kind, amount, fine, unit, has_shorts)
        for position, kind, amount, fine in zip(positions, kinds, amounts, finer or amounts, strict=True)
    ]
    held += [_unread(title) for title in portfolio.unread_derivatives]
    contracts = [line for line in held if line.notional]
    securities = (line.position for line in held if contracts and line.kind.types <= TYPES["security"])
    companies = {
        parse_name(position.issuer or position.issuer_name or position.name).key for position in securities
    }
    exposures = [_exposure(line, companies) for line in contracts]
    listed = total(finer or amounts)
    return Lines([*held, *exposures, *_unlisted(portfolio, held, net, listed, unit)], net, unit)


def _largest_first(position: Position) -> tuple[float, str, str]:
    return -abs(float(position.weight or 0)), position.name, position.isin


def _finer_weights(positions: Sequence[Position]) -> list[Decimal | None] | None:
    """The weights by the values, if the printed weights are just those rounded."""
    whole = total([position.value for position in positions])
    if whole <= 0:
        return None
    places = min((int(p.weight.as_tuple().exponent) for p in positions if p.weight is not None), default=0)
    half = Decimal("0.5").scaleb(max(places, -6))
    finer: list[Decimal | None] = []
    for position in positions:
        if position.weight is None or position.value is None:
            return None
        finer.append(weight := position.value * HUNDRED / whole)
        if abs(weight - position.weight) > half:
            return None
    return finer if places >= -6 else None


def _held(
    position: Position,
    kind: Kind,
    amount: Decimal | None,
    fine: Decimal | None,
    unit: Decimal | None,
    shorts: bool,
) -> Line:
    is_derivative = kind.types <= TYPES["derivative"]
    has_notional = bool(position.notional) and position.notional != position.value
    may_be_derivative = kind.types >= TYPES["derivative"] and (has_notional or not amount)
    notional = _notional(position, unit) if is_derivative or may_be_derivative else ZERO
    if amount is not None and fine is not None:
        return Line(position, kind, Role.HELD, amount, min(amount, fine), max(amount, fine), notional)
    sign = position.value or position.quantity
    may_be_negative = is_derivative or (sign < 0 if sign else shorts or kind.types <= _OTHER_ASSETS)
    # A future is settled each day, so it has no value to speak of.
    most = ZERO if kind.types == TYPES["future"] else ENDLESS
    return Line(position, kind, Role.HELD, ZERO, -most if may_be_negative else ZERO, most, notional)


def _notional(position: Position, unit: Decimal | None) -> Decimal:
    # Some providers repeat the market value where they have no notional.
    if not position.notional or position.notional == position.value or unit is None:
        return ENDLESS
    return abs(position.notional) * unit


def _unread(title: str) -> Line:
    kind = classify([Position(name=title, type=f"{title} | derivative")])[0]
    kind = Kind(kind.types & TYPES["derivative"] or TYPES["derivative"], underlying=kind.underlying)
    return Line(Position(name=title), kind, Role.HELD, ZERO, -ENDLESS, ENDLESS, ENDLESS)


def _exposure(line: Line, companies: set[str]) -> Line:
    position, underlying = line.position, line.kind.underlying
    name = parse_name(label := position.issuer_name or position.issuer or position.name)
    is_company = bool(name.form or name.key in companies or (position.issuer and not position.issuer_name))
    is_linear = line.kind.types == TYPES["future"]
    if not underlying and not is_company and is_linear:
        underlying = "index"
    if underlying or not (is_company or position.issuer_name):
        written_on = Position()
    elif position.issuer and not position.issuer_name:
        written_on = Position(name=label, issuer=label, group=position.group)
    else:
        written_on = Position(name=label)
    kind = Kind(_UNDERLYING_TYPES[underlying], underlying=underlying)
    if not is_linear or underlying == "currency":
        return Line(written_on, kind, Role.EXPOSURE, ZERO, -line.notional, line.notional)
    signs = [number for number in (position.notional, position.quantity) if number]
    is_short = any(number < 0 for number in signs)
    if line.notional.is_finite():
        amount = -line.notional if is_short else line.notional
        return Line(written_on, kind, Role.EXPOSURE, amount, amount, amount)
    low, high = -ENDLESS if is_short or not signs else ZERO, ZERO if is_short else ENDLESS
    return Line(written_on, kind, Role.EXPOSURE, ZERO, low, high)


def _unlisted(
    portfolio: Portfolio, held: Sequence[Line], net: Decimal, listed: Decimal, unit: Decimal | None
) -> Iterator[Line]:
    gap = net - listed
    if portfolio.lists_all:
        if portfolio.total_assets and unit:
            gap = max(gap, portfolio.total_assets * unit - total([max(line.amount, ZERO) for line in held]))
        most = portfolio.cash * unit if portfolio.cash is not None and unit else gap
        for types, size in ((_OTHER_ASSETS, most), (TYPES["other"], gap - most)):
            if size > 0:
                yield Line(Position(), Kind(types), Role.GAP, ZERO, ZERO, size)
        return
    if gap * HUNDRED > net * SMALL_GAP:
        yield Line(Position(), Kind(ANY_TYPE), Role.GAP, ZERO, ZERO, gap, ENDLESS)
    elif gap > 0:
        yield Line(Position(), Kind(ANY_TYPE), Role.SMALL_GAP, ZERO, ZERO, gap)
    if all(not line.kind.types.isdisjoint(INVESTMENTS) for line in held):
        yield replace(_unread(""), role=Role.OMITTED)
