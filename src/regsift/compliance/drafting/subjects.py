"""A subject such as "corporate bonds denominated in euro" as filters, if all its words are understood."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import reduce
from itertools import takewhile
from typing import Any

from regsift.compliance.books.model import Filter
from regsift.compliance.drafting.terms import LONGEST_SUBJECT, NotUnderstoodError, Term, read_terms
from regsift.compliance.drafting.words import Words
from regsift.compliance.vocabulary import TYPES, types_of
from regsift.sheets import label_key

_Criteria = dict[str, Any]
_OF_DEBT = ("rating_at_least", "rating_at_most", "rated", "years_left_at_most", "years_left_above")
_PLACES = frozenset({"country", "country_not", "sector"})
# Criteria of one family are alternatives to each other, so none carries over to a part that has another.
_FAMILIES = {"country_not": "country", "currency_not": "currency", **dict.fromkeys(_OF_DEBT[:3], "rating")}


@dataclass(frozen=True, slots=True)
class Subject:
    """In "European equities and bonds", the bonds may or may not be European. So there are two readings."""

    wide: tuple[Filter, ...]
    narrow: tuple[Filter, ...]
    exclude: tuple[Filter, ...] = ()


def read_subject(
    text: str, words: Words, fillers: frozenset[str] = frozenset(), skipped: Sequence[str] = ()
) -> Subject:
    """Raises `NotUnderstoodError`. A subject of fillers and `skipped` phrases alone gives no filters."""
    adds = words.phrase("including").search(label_key(text[:LONGEST_SUBJECT])) is not None
    terms = _negated(read_terms(text, words, fillers, skipped), text, adds)
    cut = next((index for index, term in enumerate(terms) if term.kind == "except"), len(terms))
    wide, narrow = _readings(terms[:cut], text, adds)
    left_out, surely_left_out = _readings(terms[cut + 1 :], text, adds)
    if left_out != surely_left_out or (cut < len(terms) and not left_out):
        raise NotUnderstoodError(text)
    return Subject(wide, narrow, left_out)


def _negated(terms: Sequence[Term], text: str, adds: bool) -> list[Term]:
    """ "Outside the US or Canada" is one criterion. "Outside the US, including Canada" is not."""
    found, rest = list[Term](), list(reversed(terms))
    only_adds = adds and sum(term.kind == "or" for term in terms) == 1
    while rest:
        term = rest.pop()
        if term.kind == "not":
            if not rest or rest[-1].kind not in ("country", "currency"):
                raise NotUnderstoodError(text)
            first = rest.pop()
            values: Any = first.value
            while not only_adds and len(rest) > 1 and (rest[-1].kind, rest[-2].kind) == ("or", first.kind):
                if adds:
                    raise NotUnderstoodError(text)
                rest.pop()
                values += rest.pop().value
            term = Term(f"{first.kind}_not", values)
        found.append(term)
    return found


def _parts(terms: Sequence[Term], text: str) -> list[list[Term]]:
    parts: list[list[Term]] = [[]]
    for term in terms:
        if term.kind == "except":
            raise NotUnderstoodError(text)
        if term.kind == "or":
            parts.append([])
        else:
            parts[-1].append(term)
    if sum(map(bool, parts)) > 1 and sum(term.kind.endswith("_not") for term in terms) > 1:
        raise NotUnderstoodError(text)
    return [part for part in parts if part]


def _readings(terms: Sequence[Term], text: str, adds: bool) -> tuple[tuple[Filter, ...], tuple[Filter, ...]]:
    widened = [replace(term, value=term.wider or term.value) for term in terms]
    return _merged(map(_filter, _wide(widened, text, adds))), _merged(map(_filter, _narrow(terms, text)))


def _wide(terms: Sequence[Term], text: str, adds: bool) -> Iterator[_Criteria]:
    parts = _parts(terms, text)
    own = [_criteria(part, text) for part in parts]
    for index, criteria in enumerate(own):
        donor = _donor(index, own)
        # "Emerging markets" beside "high yield bonds" may be shares. "US" beside "European bonds" is not.
        stands_alone = criteria.keys() <= _PLACES and _PLACES.isdisjoint(own[donor]) and not adds
        yield criteria if stands_alone else _borrowed(index, donor, parts, own)


def _narrow(terms: Sequence[Term], text: str) -> Iterator[_Criteria]:
    parts = _parts(terms, text)
    own = [_criteria(part, text) for part in parts]
    donors = [_donor(index, own) for index in range(len(parts))]
    whole = [_borrowed(index, donor, parts, own) for index, donor in enumerate(donors)]
    # The comma of "investment grade, euro bonds" may add a criterion, and not an alternative.
    joint = [
        reduce(_with, (other for other, its in zip(own, donors, strict=True) if its == donor), one)
        for one, donor in zip(whole, donors, strict=True)
    ]
    # What stands before the first type, or after the last, may be meant for all.
    shared = {term.kind: term.value for term in (*_outer(terms), *_outer(terms[::-1]))}
    return (_with(one, shared) for one in joint)


def _outer(terms: Sequence[Term]) -> Iterator[Term]:
    return (term for term in takewhile(lambda term: term.kind != "type", terms) if term.kind != "or")


def _criteria(part: Sequence[Term], text: str) -> _Criteria:
    criteria: _Criteria = {}
    for term in part:
        if term.kind == "type" and "type" in criteria:
            criteria["type"] = _narrower(criteria["type"], term.value, text)
        elif term.kind != "marked" and criteria.setdefault(term.kind, term.value) != term.value:
            raise NotUnderstoodError(text)
        if mark := term.value if term.kind == "marked" else term.mark:
            criteria["marked"] = (
                mark if criteria.get("marked", mark) == mark else f"{criteria['marked']} {mark}"
            )
    return criteria


def _narrower(first: tuple[str, ...], second: Any, text: str) -> tuple[str, ...]:
    if types_of(first) <= types_of(second):
        return first
    if types_of(second) <= types_of(first):
        return tuple(second)
    raise NotUnderstoodError(text)


def _donor(index: int, own: Sequence[_Criteria]) -> int:
    """The part that names a part's type: itself, the last before it, or else the first."""
    typed = [number for number, criteria in enumerate(own) if "type" in criteria] or [0]
    return max((number for number in typed if number <= index), default=typed[0])


def _borrowed(index: int, donor: int, parts: Sequence[Sequence[Term]], own: Sequence[_Criteria]) -> _Criteria:
    """ "US" in "US or European corporate bonds" takes the rest of its words from its neighbour."""
    if donor == index or "type" not in own[donor]:
        return own[index]
    rival = parts[donor][-1 if donor < index else 0]
    lent = {kind: value for kind, value in own[donor].items() if kind == "type" or kind != rival.kind}
    return _with(own[index] | {"type": lent.pop("type")}, lent)


def _with(criteria: _Criteria, shared: _Criteria) -> _Criteria:
    """Adds the shared criteria that a part does not set itself, and that its type can have."""
    types = types_of(criteria.get("type", ("security",)))
    families = {_FAMILIES.get(kind, kind) for kind in criteria}
    return criteria | {
        kind: value
        for kind, value in shared.items()
        if _FAMILIES.get(kind, kind) not in families
        and (kind.startswith("currency") or types & TYPES["debt" if kind in _OF_DEBT else "security"])
    }


def _filter(criteria: _Criteria) -> Filter:
    found = Filter(**criteria)
    if found.type in ((), ("security",)) and any(kind in criteria for kind in _OF_DEBT):
        return replace(found, type=("debt",))
    if not found.type and not all(kind.startswith("currency") for kind in criteria):
        # "Emerging markets" may also be held through funds.
        through_funds = found.country or found.country_not or found.sector or found.side
        found = replace(
            found,
            type=("security", "ordinary_fund") if through_funds and not found.issuer_type else ("security",),
        )
    is_redundant = found.issuer_type == ("corporate",) and found.type == ("equity",)
    return replace(found, issuer_type=()) if is_redundant else found


def _merged(filters: Iterable[Filter]) -> tuple[Filter, ...]:
    """Joins the filters that differ in one list only, and drops those that another covers."""
    kept: list[Filter] = []
    for one in filters:
        for index, other in enumerate(kept):
            if joined := _joined(other, one):
                kept[index] = joined
                break
        else:
            kept.append(one)
    return tuple(kept)


def _joined(first: Filter, second: Filter) -> Filter | None:
    differing = [f.name for f in fields(Filter) if getattr(first, f.name) != getattr(second, f.name)]
    if not differing:
        return first
    name = differing[0]
    values = getattr(first, name), getattr(second, name)
    if len(differing) > 1 or name.endswith("_not"):
        return None
    if any(value in ((), None) for value in values):
        return first if values[0] in ((), None) else second
    if name == "type" and types_of(values[1]) <= types_of(values[0]):
        return first
    merged: _Criteria = (
        {name: tuple(dict.fromkeys(values[0] + values[1]))} if isinstance(values[0], tuple) else {}
    )
    return replace(first, **merged) if merged else None
