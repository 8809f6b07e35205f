"""The lines that a limit "for each issuer", country or sector counts together."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regsift.compliance.countries import is_offshore, place_name
from regsift.compliance.engine.lines import Line, Role
from regsift.compliance.holdings.issuers import Grouping, Links, numbered
from regsift.compliance.holdings.kinds import Kind, sectors_of
from regsift.compliance.holdings.model import Position
from regsift.compliance.holdings.names import fund_key, parse_name
from regsift.compliance.vocabulary import ISSUER_TYPES, TYPES
from regsift.sheets import label_key

_MOST_SECTORS = 16
_Keys = Sequence[Hashable | None]


@dataclass(frozen=True, slots=True)
class Groups:
    """A `Grouping` as arrays. Numbers are one higher, so that 0 is the lines whose group is not known."""

    sure: NDArray[np.intp]
    possible: NDArray[np.intp]
    names: Sequence[str]
    bases: Sequence[str]
    # True where sectors stand in for industries: they can show that none is too large, but not that one is.
    are_wider: bool


def owner(line: Line) -> tuple[Position, Kind]:
    """Who owes a line's amount. For a derivative's market value that is its counterparty."""
    position = line.position
    if not line.kind.types <= TYPES["derivative"]:
        return position, line.kind
    issuer_is_party = bool(position.issuer_name or line.kind.underlying)
    party = position.counterparty or (position.issuer if issuer_is_party else "")
    group = position.group if issuer_is_party and not position.counterparty else ""
    return Position(counterparty=party, group=group), Kind(TYPES["deposit"])


def make_groups(per: str, lines: Sequence[Line], issuers: Grouping, some_stated: bool) -> Groups:
    if per == "issuer":
        grouping = issuers
    elif per in ("body", "group"):
        groups = [owner(line)[0].group for line in lines]
        stand_alone = per == "body" and (some_stated or not any(groups))
        grouping = _bodies(lines, groups, issuers, stand_alone)
    elif per == "issue":
        grouping = _issues(lines, issuers)
    elif per in ("sector", "industry"):
        grouping = _industries(per, lines)
    else:
        labels = [_place(per, line) for line in lines]
        grouping = _grouping([label or None for label in labels], None, labels, per)
    return Groups(
        np.array(grouping.sure, dtype=np.intp) + 1,
        np.array(grouping.possible, dtype=np.intp) + 1,
        ["", *grouping.names],
        ["", *grouping.bases],
        per == "industry" and "sector" in grouping.bases,
    )


def _grouping(sure: _Keys, possible: _Keys | None, labels: Sequence[str], basis: str) -> Grouping:
    numbers = numbered(sure)
    names: dict[int, str] = {}
    for number, label in zip(numbers, labels, strict=True):
        if number >= 0:
            names.setdefault(number, label)
    return Grouping(numbers, numbered(possible or sure), list(names.values()), [basis] * len(names))


def _place(per: str, line: Line) -> str:
    position = line.position
    if per == "currency":
        return position.currency
    is_unknown = line.kind.types <= TYPES["fund"] or is_offshore(position.country)
    return "" if is_unknown else place_name(position.country)


def _bodies(lines: Sequence[Line], groups: Sequence[str], issuers: Grouping, stand_alone: bool) -> Grouping:
    if stand_alone and not any(groups):
        return issuers
    parents = {parse_name(group).key: group for group in groups if group}
    sure, possible = Links(), Links()
    named: list[str | None] = []
    for group, one, maybe in zip(groups, issuers.sure, issuers.possible, strict=True):
        # A parent company's own row may leave its group empty.
        key = parse_name(group or (issuers.names[one] if one >= 0 and parents else "")).key
        named.append(key if key in parents else None)
        if key in parents:
            sure.join([key, *[one] * (one >= 0)])
            possible.join([key, *[maybe] * (maybe >= 0)])
    titles = {sure.root(key): parents[key] for key in sorted(parents)}
    bodies = [
        sure.root(key or one) if key or one >= 0 else None
        for key, one in zip(named, issuers.sure, strict=True)
    ]
    wider: list[Hashable | None] = []
    for line, body, maybe in zip(lines, bodies, issuers.possible, strict=True):
        if body in titles:
            wider.append(possible.root(parse_name(titles[body]).key))
        else:
            is_known = stand_alone or line.kind.issuer_types == ISSUER_TYPES["government"]
            wider.append(possible.root(maybe) if is_known and maybe >= 0 else None)
    labels = [
        titles.get(body) or (issuers.names[one] if one >= 0 else "")
        for body, one in zip(bodies, issuers.sure, strict=True)
    ]
    grouping = _grouping(bodies, wider, labels, "group column")
    bases = {
        n: issuers.bases[one]
        for n, body, one in zip(grouping.sure, bodies, issuers.sure, strict=True)
        if one >= 0 and body not in titles
    }
    return Grouping(
        grouping.sure,
        grouping.possible,
        grouping.names,
        [bases.get(n, b) for n, b in enumerate(grouping.bases)],
    )


def _issues(lines: Sequence[Line], issuers: Grouping) -> Grouping:
    """One security. Where one of an issuer's rows cannot be told from the rest, all may be the same."""
    sure = [_issue(line) for line in lines]
    coded = {
        n
        for n, line in zip(issuers.possible, lines, strict=True)
        if line.position.isin or line.position.cusip
    }
    vague = {
        number
        for number, key, line in zip(issuers.possible, sure, lines, strict=True)
        if key is None or (number in coded and not (line.position.isin or line.position.cusip))
    }
    possible = [
        (number if number >= 0 else None) if key is None or (number >= 0 and number in vague) else key
        for number, key in zip(issuers.possible, sure, strict=True)
    ]
    # The share classes of one fund have different codes, and count as one holding.
    links = Links()
    for key, line in zip(possible, lines, strict=True):
        if key is not None and line.kind.types <= TYPES["fund"] and (fund := fund_key(line.position.name)):
            links.join([key, ("fund", fund)])
    possible = [None if key is None else links.root(key) for key in possible]
    labels = [f"{line.position.name} {line.position.maturity or ''}".strip() for line in lines]
    return _grouping(sure, possible, labels, "security")


def _issue(line: Line) -> Hashable | None:
    position = line.position
    if code := position.cusip or position.isin:
        return code
    has_terms = position.maturity or any(map(str.isdigit, position.name))
    if line.role != Role.HELD or not position.name or (line.kind.types <= TYPES["debt"] and not has_terms):
        return None
    return label_key(position.name), position.maturity


def _industries(per: str, lines: Sequence[Line]) -> Grouping:
    positions = [Position() if line.kind.types <= TYPES["fund"] else line.position for line in lines]
    if per == "industry" and any(position.industry for position in positions):
        labels = [position.industry for position in positions]
        return _grouping([label_key(label) or None for label in labels], None, labels, "industry")
    labels = [position.sector or position.industry for position in positions]
    sectors = [_sector(label) for label in labels]
    # With this many labels they are finer than sectors, and one that is not known may be in any sector.
    is_fine = per == "sector" and len(set(labels)) > _MOST_SECTORS
    known = [
        None if is_fine and not sectors_of(label) else key for label, key in zip(labels, sectors, strict=True)
    ]
    return _grouping(sectors, known, [sector or "" for sector in sectors], "sector")


def _sector(label: str) -> str | None:
    return (
        " or ".join(sorted(sectors_of(label))).replace("_", " ").capitalize()
        or label_key(label).capitalize()
        or None
    )
