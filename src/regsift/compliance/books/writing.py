"""A rule book as TOML."""

from dataclasses import fields
from decimal import Decimal
from fractions import Fraction

import tomli_w

from regsift.compliance.books.model import SHARES, BookRule, Bound, Derogation, Filter, RuleBook
from regsift.compliance.books.wording import BOUND_KEYS, describe

FORMAT = 1


def book_toml(book: RuleBook) -> str:
    lines = [
        "# A regsift rule book. Edit it freely, then run: regsift check THIS.toml HOLDINGS",
        f"format = {FORMAT}",
    ]
    lines += _pairs(book, skip=("rules", "provenance"))
    if book.provenance:
        lines += ["", "[provenance]", tomli_w.dumps(dict(book.provenance)).rstrip("\n")]
    for rule in book.rules:
        lines += ["", "[[rule]]", *_rule_lines(rule)]
    return "\n".join(lines) + "\n"


def _rule_lines(rule: BookRule) -> list[str]:
    lines = _pairs(rule, skip=("exceptions", "measure", "base"))
    if rule.bound:
        after = next(index for index, line in enumerate(lines) if line.startswith(tuple(BOUND_KEYS.values())))
        lines[after:after] = [
            f'measure = "{rule.measure}"',
            *[f'base = "{rule.base}"'] * (rule.measure in SHARES),
        ]
    if words := "".join(c for c in describe(rule) if c.isprintable()):
        lines.insert(0, f"# {words}")
    for exception in rule.exceptions:
        lines += ["", "[[rule.exception]]", *_pairs(exception)]
    return lines


def _pairs(record: RuleBook | BookRule | Derogation | Filter, skip: tuple[str, ...] = ()) -> list[str]:
    """A line for each field that differs from its default."""
    pairs = []
    for field in fields(record):
        value = getattr(record, field.name)
        if field.name in skip or value == field.default:
            continue
        if isinstance(value, Bound):
            pairs.append(f"{BOUND_KEYS[value.op, value.inclusive]} = {_value(value.value)}")
        else:
            pairs.append(f"{field.name} = {_value(value)}")
    return pairs


def _value(value: object) -> str:
    if isinstance(value, Filter):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, tuple):
        items = [_value(item) for item in value]
        if sum(map(len, items)) > 80:
            return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    if isinstance(value, Fraction):
        decimal = Decimal(value.numerator) / value.denominator
        return f"{decimal:f}" if decimal == value else f'"{value}"'
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
