"""A rule book from TOML. A key or a word that is not known is refused: a typo must never loosen a test."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, get_args

from regsift.compliance.books import model
from regsift.compliance.books.model import BookRule, Bound, Derogation, Filter, RuleBook
from regsift.compliance.books.wording import BOUND_KEYS
from regsift.compliance.books.writing import FORMAT
from regsift.compliance.countries import REGIONS, is_place
from regsift.compliance.vocabulary import ISSUER_TYPES, SECTORS, TYPES
from regsift.errors import InputError
from regsift.files import decode_text, read_file
from regsift.rules.limits.ratings import rating_rank

BUILT_IN = ("ucits", "ucits-index", "us-1940")

_Reader = Callable[[Any], Any]
_FRACTION = re.compile(r"(?:(\d{1,9}) )?(\d{1,9})/([1-9]\d{0,8})|(-?\d{1,12}(?:\.\d{1,12})?)", re.ASCII)
_GROUPED = ("market_value", "exposure", "counterparty_exposure")


class _MistakeError(ValueError):
    """Something in a rule book that its writer must mend."""


@cache
def built_in_book(name: str) -> RuleBook:
    return read_book(Path(__file__).parent / "builtin" / f"{name}.toml")


def read_book(path: str | os.PathLike[str]) -> RuleBook:
    return parse_book(decode_text(read_file(path), path), str(path))


def parse_book(text: str, source: str) -> RuleBook:
    try:
        table = tomllib.loads(
            text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), parse_float=Decimal
        )
    except (ValueError, RecursionError) as error:
        raise InputError(source, f"it is not valid TOML ({error}). Correct that line.") from error
    version = table.pop("format", None)
    if not isinstance(version, int | Decimal) or version < 1:
        raise InputError(source, f"it is not a rule book. A rule book begins with `format = {FORMAT}`.")
    if version > FORMAT:
        raise InputError(
            source, f"it is a rule book of format {version}, newer than this regsift. Upgrade regsift."
        )
    try:
        values = _fields(table, _BOOK)
        parent, without = values.pop("extends", None), values.pop("without", ())
        book = RuleBook(**{"name": Path(source).stem, "rules": values.pop("rule", ()), **values})
        _check_book(book)
        return _extend(book, built_in_book(parent).rules if parent else (), without)
    except _MistakeError as error:
        raise InputError(source, str(error)) from None


def _extend(book: RuleBook, inherited: tuple[BookRule, ...], without: tuple[str, ...]) -> RuleBook:
    """The book's own rules follow the inherited ones, or take the place of those with the same id."""
    rules = {rule.id: rule for rule in inherited}
    for name in without:
        if rules.pop(name, None) is None:
            raise _MistakeError(f"without: {name!r} is not a rule of the book that `extends` names.")
    return replace(book, rules=tuple((rules | {rule.id: rule for rule in book.rules}).values()))


def _unknown(kind: str, word: str, known: Collection[str]) -> _MistakeError:
    near = get_close_matches(word[:60].lower(), known, 1)
    advice = f"Did you mean {near[0]!r}?" if near else f"Use one of: {', '.join(known)}."
    return _MistakeError(f"{word[:60]!r} is not a known {kind}. {advice}")


def _fields(table: object, readers: Mapping[str, _Reader]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise _MistakeError(f"it must be a table, with keys such as {next(iter(readers))}.")
    values = {}
    for key, value in table.items():
        if key not in readers:
            raise _unknown("key", key, readers)
        try:
            values[key] = readers[key](value)
        except _MistakeError as error:
            raise _MistakeError(str(error) if key == "rule" else f"{key}: {error}") from None
    return values


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise _MistakeError("it must be text in quotation marks.")
    return value


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise _MistakeError("it must be true or false, without quotation marks.")
    return value


def _number(value: object) -> Fraction:
    if type(value) is int or (isinstance(value, Decimal) and value.is_finite()):
        if abs(Decimal(value).adjusted()) < 30:
            return Fraction(value)
    elif isinstance(value, str) and (match := _FRACTION.fullmatch(value.strip().removesuffix("%").strip())):
        return Fraction(match[4]) if match[4] else int(match[1] or 0) + Fraction(int(match[2]), int(match[3]))
    raise _MistakeError('it must be a number, such as 10, 2.5 or "33 1/3".')


def _rating(value: object) -> str:
    if rating_rank(_text(value)) is None:
        raise _MistakeError(f"{value!r} is not a long-term rating, such as 'BBB-' or 'Baa3'.")
    return _text(value)


def _word(kind: str, known: Collection[str]) -> _Reader:
    def read(value: object) -> str:
        word = _text(value).strip().lower().replace(" ", "_")
        if word not in known:
            raise _unknown(kind, _text(value), known)
        return word

    return read


def _place(value: object) -> str:
    code = _text(value).strip().upper()
    return (
        code if code != "EU" and is_place(code) else str(_word("region or ISO country code", REGIONS)(value))
    )


def _currency(value: object) -> str:
    from babel.numbers import is_currency

    if not is_currency(code := _text(value).strip().upper()):
        raise _MistakeError(f"{value!r} is not an ISO currency code, such as 'EUR'.")
    return code


def _list(reader: _Reader) -> _Reader:
    return lambda value: tuple(map(reader, value if isinstance(value, list) else [value]))


def _filter(table: object) -> Filter:
    found = Filter(**_fields(table, _FILTER))
    if found == Filter():
        raise _MistakeError("a filter needs at least one criterion.")
    return found


def _take_bound(values: dict[str, Any], is_rating: bool) -> Bound | None:
    given = [(kind, key) for kind, key in BOUND_KEYS.items() if key in values]
    if len(given) > 1:
        raise _MistakeError(f"it has both {given[0][1]} and {given[1][1]}. Write a range as two rules.")
    for (op, inclusive), key in given:
        value = _fields({key: values.pop(key)}, {key: _rating if is_rating else _number})[key]
        return Bound("max" if op == "max" else "min", value, inclusive)
    return None


def _exception(table: object, is_rating: bool) -> Derogation:
    values = _fields(table, _EXCEPTION)
    if "text" not in values:
        raise _MistakeError("an exception needs a text.")
    return Derogation(bound=_take_bound(values, is_rating), **values)


def _rules(tables: object) -> tuple[BookRule, ...]:
    if not isinstance(tables, list):
        raise _MistakeError("each rule must begin with [[rule]], in double brackets.")
    return tuple(_rule(table, number) for number, table in enumerate(tables, 1))


def _rule(table: object, number: int) -> BookRule:
    try:
        values = {"id": str(number)} | _fields(table, _RULE)
        is_rating = values.get("measure") == "rating"
        bound = _take_bound(values, is_rating)
        exceptions = _list(lambda item: _exception(item, is_rating))(values.pop("exception", []))
        rule = BookRule(**values | {"bound": bound, "exceptions": exceptions})  # type: ignore[arg-type]
        if problem := rule_problem(rule):
            raise _MistakeError(problem)
    except _MistakeError as error:
        name = f" (id {table['id']!r})" if isinstance(table, dict) and "id" in table else ""
        raise _MistakeError(f"rule {number}{name}: {error}") from None
    return rule


def rule_problem(rule: BookRule) -> str | None:
    """Why a rule's parts do not make a test, if they do not."""
    if rule.untestable:
        return None
    if rule.bound is None:
        return f"it needs a bound ({', '.join(BOUND_KEYS.values())}), or `untestable` with the reason."
    is_minimum = rule.bound.op == "min"
    if rule.per and rule.measure != "count" and (is_minimum or rule.measure not in _GROUPED):
        return f"`per` goes with a count, or with a maximum of {', '.join(_GROUPED)}."
    if rule.measure == "count" and rule.per not in (None, "issue", "issuer"):
        return "a count is of issues or of issuers."
    if rule.counts_above is not None and (not rule.per or rule.measure == "count"):
        return "`counts_above` needs `per`, and a share to measure."
    if rule.measure in ("borrowing", "duration", "average_maturity") and (rule.include or rule.exclude):
        return f"{rule.measure} is measured for the whole portfolio, so it takes no filter."
    for exception in rule.exceptions:
        if exception.bound and (
            exception.bound.op != rule.bound.op or exception.bound.room < rule.bound.room
        ):
            return "an exception's bound must be looser than the rule's. A tighter one is a rule."
        if exception.only_one and (not rule.per or rule.counts_above is not None or rule.measure == "count"):
            return "`only_one` goes with a limit for each group."
        if exception.covers and not can_leave_out(rule):
            return "an exception to this kind of rule cannot have `covers`."
    return None


def can_leave_out(rule: BookRule) -> bool:
    """Whether leaving positions out of a rule can only make it easier to meet."""
    is_maximum = rule.bound is not None and rule.bound.op == "max"
    return rule.measure in ("rating", "maturity") or (
        is_maximum and rule.measure in (*_GROUPED, "commitment")
    )


def _check_book(book: RuleBook) -> None:
    for name, count in Counter(rule.id for rule in book.rules).items():
        if count > 1:
            raise _MistakeError(f"{count} rules have the id {name!r}. Give each its own.")
    funds = dict.fromkeys(book.funds)
    if book.fund and funds and book.fund not in funds:
        raise _unknown("sub-fund", book.fund, funds)
    for rule in book.rules:
        for fund in (*rule.funds, *rule.except_funds):
            if fund not in funds:
                raise _MistakeError(
                    f"rule {rule.id!r} names {fund!r}, which is not in `funds` at the top of the book. "
                    "Correct it, or add it there."
                )


def _provenance(table: object) -> dict[str, str]:
    if not isinstance(table, dict) or any(isinstance(value, dict | list) for value in table.values()):
        raise _MistakeError("it must be a table of single values.")
    return {key: str(value) for key, value in table.items()}


def _as_it_is(value: object) -> object:
    return value


_BOUNDS = dict.fromkeys(BOUND_KEYS.values(), _as_it_is)
_FILTER: dict[str, _Reader] = {
    "type": _list(_word("type", TYPES)),
    "issuer_type": _list(_word("issuer type", ISSUER_TYPES)),
    "country": _list(_place),
    "country_not": _list(_place),
    "currency": _list(_currency),
    "currency_not": _list(_currency),
    "sector": _list(_word("sector", SECTORS)),
    "rating_at_least": _rating,
    "rating_at_most": _rating,
    "rated": _flag,
    "years_left_at_most": _number,
    "years_left_above": _number,
    "side": _word("side", ("long", "short")),
    "marked": _text,
}
_EXCEPTION: dict[str, _Reader] = {
    "text": _text,
    "covers": _list(_filter),
    "applies": _flag,
    "only_one": _flag,
    **_BOUNDS,
}
_RULE: dict[str, _Reader] = {
    "id": lambda value: str(value) if type(value) is int else _text(value),
    **dict.fromkeys(("title", "quote", "untestable", "doubt", "note"), _text),
    **dict.fromkeys(("places", "funds", "except_funds"), _list(_text)),
    **dict.fromkeys(("include", "exclude"), _list(_filter)),
    **dict.fromkeys(("counts_above", "when_issuer_above"), _number),
    "measure": _word("measure", get_args(model.Measure)),
    "per": _word("grouping", get_args(model.Per)),
    "base": _word("base", get_args(model.Base)),
    "unit": _word("unit", get_args(model.TimeUnit)),
    "conditions": _list(_word("condition", get_args(model.Condition))),
    "exception": _as_it_is,
    **_BOUNDS,
}
_BOOK: dict[str, _Reader] = {
    **dict.fromkeys(("name", "source", "fund", "note"), _text),
    **dict.fromkeys(("funds", "without"), _list(_text)),
    "extends": _word("built-in book", BUILT_IN),
    "provenance": _provenance,
    "rule": _rules,
}
