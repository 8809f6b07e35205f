"""Which positions have the same issuer: surely, or possibly."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile

from regsift.compliance.countries import place_name
from regsift.compliance.holdings.kinds import Kind, government_of
from regsift.compliance.holdings.model import Position
from regsift.compliance.holdings.names import IssuerName, kindred_keys, parse_name, without_class
from regsift.compliance.holdings.words import pattern, word_set
from regsift.compliance.vocabulary import ISSUER_TYPES, TYPES, types_of
from regsift.sheets import label_key

_WITH_A_BANK = types_of(("cash", "deposit", "repo", "other"))
_BASES = ("issuer column", "government", "LEI", "CUSIP prefix", "ISIN", "name", "ticker")
# Providers cut names at about this length.
_CUT_LENGTH = 28
# Where no more than this share of the issuers lack an identifier, the file relies on it.
_FEW = 0.1


@dataclass(frozen=True, slots=True)
class Grouping:
    """For each position, the number of its group. -1 is none, or not known."""

    # Positions with the same number here surely belong together.
    sure: Sequence[int]
    # Positions with different numbers here surely do not. One with -1 may belong to any group.
    possible: Sequence[int]
    # By the number in `sure`: its name, and what its positions were grouped by.
    names: Sequence[str]
    bases: Sequence[str]


class Links:
    """Things joined into sets."""

    def __init__(self) -> None:
        self._parents: dict[Hashable, Hashable] = {}

    def root(self, item: Hashable) -> Hashable:
        parents = self._parents
        while (parent := parents.get(item, item)) != item:
            parents[item] = item = parents.get(parent, parent)
        return item

    def join(self, items: Iterable[Hashable]) -> None:
        # Later items tend to be the commoner ones, so their root stays, and the trees stay flat.
        roots = [self.root(item) for item in items]
        for root in roots[:-1]:
            self._parents[root] = roots[-1]


def numbered(keys: Iterable[Hashable | None]) -> list[int]:
    """Equal keys get equal numbers, from 0 in the order of their first use. None gets -1."""
    numbers: dict[Hashable, int] = {}
    return [-1 if key is None else numbers.setdefault(key, len(numbers)) for key in keys]


def issuer_label(position: Position, kind: Kind) -> str:
    """The words that name a position's issuer, bank or underlying company."""
    if kind.types <= TYPES["derivative"] and kind.underlying:
        return ""
    if kind.types <= _WITH_A_BANK:
        return position.counterparty or position.issuer or _bank_in(position.name)
    return position.issuer or position.issuer_name or ("" if kind.is_pooled else position.name)


def _bank_in(name: str) -> str:
    key = label_key(name)
    if not (pattern("patterns", "bank").search(key) or parse_name(name).form):
        return ""
    return " ".join(
        word for word in name.split() if label_key(word) not in word_set("accounts") and label_key(word)
    )


def group_issuers(positions: Sequence[Position], kinds: Sequence[Kind], *, some_stated: bool) -> Grouping:
    """`some_stated` says that issuers are stated only where needed, so that an empty one is no gap."""
    labels = [issuer_label(position, kind) for position, kind in zip(positions, kinds, strict=True)]
    names = [_names(*row) for row in zip(labels, positions, kinds, strict=True)]
    forms = defaultdict(set)
    for name in set(chain.from_iterable(names)):
        if name.form:
            forms[name.key].add(name.form)
    # "Merck & Co" is not "Merck KGaA". A name without a form goes with one that has it, if there is only one.
    shared = {key for key, its in forms.items() if len(its) > 1}
    spellings = [[f"{n.key} {n.form}" if n.key in shared else n.key for n in own] for own in names]
    links = Links()
    keys = [list(_keys(*row)) for row in zip(positions, kinds, spellings, strict=True)]
    _join_sure(links, keys)
    sure = numbered(links.root(own[0]) if own else None for own in keys)
    members: list[list[int]] = [[] for _ in range(max(sure, default=-1) + 1)]
    for index, number in enumerate(sure):
        if number >= 0:
            members[number].append(index)
    stated = [{kind for index in group for kind, _ in keys[index]} for group in members]
    doubts = _doubts(positions, names, sure, stated)
    loose = _loose(positions, kinds, sure, stated, some_stated)
    return Grouping(
        sure,
        numbered(None if number < 0 or number in loose else doubts.root(number) for number in sure),
        [_group_name([labels[index] for index in group], keys[group[0]]) for group in members],
        [_basis([keys[index] for index in group]) for group in members],
    )


_Key = tuple[str, str]


def _names(label: str, position: Position, kind: Kind) -> list[IssuerName]:
    """The issuer's name and, if that was stated, also the one under which its other rows may go."""
    own = (
        (position.issuer_name or position.name) if position.issuer and kind.types <= TYPES["security"] else ""
    )
    return [name for name in map(parse_name, (label, own) if own else (label,)) if name.key]


def _keys(position: Position, kind: Kind, spellings: Sequence[str]) -> Iterator[_Key]:
    """What ties a position to others for certain, the strongest first."""
    if not spellings and (kind.underlying or kind.types <= _WITH_A_BANK):
        return
    if position.issuer and spellings:
        yield "issuer column", spellings[0]
    if kind.issuer_types == ISSUER_TYPES["government"]:
        country = position.country or government_of(position.issuer or position.issuer_name or position.name)
        if country:
            yield "government", country
    # The funds of one umbrella share an LEI's or a CUSIP's prefix, and a contract's codes are the exchange's.
    if kind.types & TYPES["security"] or kind.types <= _WITH_A_BANK:
        for key in ("LEI", position.lei), ("CUSIP prefix", position.cusip[:6]), ("ISIN", position.isin):
            if key[1]:
                yield key
    for spelling in spellings:
        yield "name", spelling
    if position.ticker and not spellings:
        yield "ticker", position.ticker


def _join_sure(links: Links, keys: Sequence[Sequence[_Key]]) -> None:
    """Joins positions by their keys, but lets no CUSIP or name join two issuers that the file tells apart."""
    issuers = defaultdict(set)
    for own in keys:
        if own and own[0][0] == "issuer column":
            for key in own:
                issuers[key].add(own[0])
    contested = {
        key for key, stated in issuers.items() if key[0] in ("CUSIP prefix", "name") and len(stated) > 1
    }
    for own in keys:
        links.join(own if contested.isdisjoint(own) else [key for key in own if key not in contested] or own)


def _doubts(
    positions: Sequence[Position],
    names: Sequence[Sequence[IssuerName]],
    sure: Sequence[int],
    stated: Sequence[set[str]],
) -> Links:
    """Joins the groups whose names or tickers are alike, unless the file itself tells them apart."""
    alike, exact = defaultdict(set), defaultdict(set)
    spellings = {
        (name, number) for own, number in zip(names, sure, strict=True) if number >= 0 for name in own
    }
    for name, number in spellings:
        exact["".join(without_class(name.words))].add(number)
        for key in kindred_keys(name):
            alike[key].add(number)
    for name, number in spellings:
        for start in _beginnings(name):
            if start in exact:
                alike[start] |= {number, *exact[start]}
    for position, number in zip(positions, sure, strict=True):
        if position.ticker and number >= 0:
            alike[f"{position.ticker} {position.currency} {position.country}"].add(number)
    links = Links()
    for numbers in alike.values():
        if len(numbers) > 1 and not any(
            all(basis in stated[n] for n in numbers) for basis in ("issuer column", "LEI")
        ):
            links.join(numbers)
    return links


def _beginnings(name: IssuerName) -> Iterator[str]:
    """The keys that the name would have if a provider had shortened it."""
    for size in range(1, min(len(name.words), 8)):
        if size > 1 or name.words[0] not in word_set("placeholders"):
            yield "".join(name.words[:size])
    if len(name.words) > 2:
        yield "".join(word[0] for word in name.words)
    if not name.key[-1].isdigit():
        yield from (
            name.key[:length] for length in range(_CUT_LENGTH - 8, min(len(name.key), _CUT_LENGTH + 8))
        )


def _loose(
    positions: Sequence[Position],
    kinds: Sequence[Kind],
    sure: Sequence[int],
    stated: Sequence[set[str]],
    some_stated: bool,
) -> set[int]:
    """The groups that lack what the others were grouped by, and so may belong to any of them."""
    issuing = {
        n: kind for n, kind in zip(sure, kinds, strict=True) if n >= 0 and kind.types & TYPES["security"]
    }
    companies = [n for n in issuing if "government" not in stated[n]]
    unvouched = [n for n in companies if "issuer column" not in stated[n]]
    if not some_stated and any("issuer column" in stated[n] for n in issuing):
        return set(unvouched)
    # Only a name, a CUSIP or an LEI ties one security to another. Where there are names, they must be there.
    ties = {"name"} if any("name" in stated[n] for n in companies) else {"CUSIP prefix", "LEI"}
    loose = {
        n for n in unvouched if not ties & stated[n] or issuing[n].issuer_types == ISSUER_TYPES["government"]
    }
    if not any(position.issuer_name for position in positions):
        for basis, instead in (("LEI", "LEI"), ("CUSIP prefix", "ISIN")):
            lacking = [n for n in companies if not {basis, instead} & stated[n]]
            if any(basis in stated[n] for n in companies) and len(lacking) <= max(1, _FEW * len(companies)):
                loose.update(lacking)
    return loose


def _group_name(labels: Sequence[str], keys: Sequence[_Key]) -> str:
    """The words with which all of a group's names begin, if those name the issuer; else the first name."""
    if keys[0][0] == "government":
        return f"{place_name(keys[0][1])} (government)"
    columns = zip(*(label.split() for label in set(labels)), strict=False)
    shared = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns)]
    if len(set(labels)) > 1 and shared and label_key(shared[-1]) in word_set("noise"):
        shared.pop()
    name = " ".join(shared)
    return name if name and parse_name(name).key == parse_name(labels[0]).key else labels[0] or keys[0][1]


def _basis(keys: Sequence[Sequence[_Key]]) -> str:
    """The strongest key that all of a group's positions share, or else all the kinds that tied them."""
    shared = set(keys[0]).intersection(*keys[1:])
    if shared:
        return min((kind for kind, _ in shared), key=_BASES.index)
    used = {kind for own in keys for kind, _ in own}
    return " and ".join(basis for basis in _BASES if basis in used and basis != "ISIN")
