"""Which column of a holdings table is which."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache, lru_cache
from itertools import dropwhile

from regsift.compliance.holdings.words import codes, entries, pattern, spellings, word_set
from regsift.errors import UsageError
from regsift.sheets import label_key
from regsift.sheets.dates import date_order, parse_date, without_dates

NAMING = ("name", "issuer", "isin", "cusip", "identifier", "ticker")
FIGURES = ("weight", "value")

_NUMBERED = re.compile(r"(\d{1,3})(?:[_ .:)-]|$)")
_FEWEST_NUMBERED = 4
_FURTHEST = 3
_MULTIPLES = {"millions": 1_000_000, "thousands": 1_000}


def _words(label: str) -> list[str]:
    """A label's words spelt out, without those for its unit or its date."""
    spelt, key = spellings("abbreviations"), label_key(without_dates(label))
    for aside in ("label_aside", *_MULTIPLES):
        key = pattern("patterns", aside).sub("", key)
    return [spelt.get(word, word) for word in key.split() if word not in word_set("units")]


def multiple(label: str) -> int:
    """What a column's figures are to be multiplied by, as in "Value (£'000)"."""
    key = label_key(without_dates(label))
    return next((size for name, size in _MULTIPLES.items() if pattern("patterns", name).search(key)), 1)


@cache
def _aliases() -> dict[str, tuple[int, str]]:
    """Each known label's rank among those of its field, and that field."""
    return {
        "".join(_words(alias)): (rank, field)
        for field, aliases in reversed(entries("columns").items())
        for rank, alias in reversed(list(enumerate(aliases)))
    }


@lru_cache(maxsize=10_000)
def _field(label: str) -> tuple[int, int, str] | None:
    """How many steps from a known label this one is, that label's rank, and its field."""
    # "+/- value" is a gain.
    words = [] if "+/-" in label else _words(label)
    shorter = list(dropwhile(word_set("label_starts").__contains__, words))
    shortest = list(dropwhile(word_set("label_ends").__contains__, reversed(shorter)))[::-1]
    keys = [*map("".join, (words, shorter, shortest))]
    # In capitals, "HOLDINGSPERCENT" shows no words.
    keys += [keys[0].removeprefix(start) for start in sorted(word_set("label_starts"))]
    known = ((min(steps, _FURTHEST), *_aliases()[key]) for steps, key in enumerate(keys) if key in _aliases())
    found = next(known, None) or _said_twice(words)
    # "As of 30 June 2025" is a title, and heads no column of dates.
    return None if found and found[2] == "date" and without_dates(label) != label else found


def _said_twice(words: Sequence[str]) -> tuple[int, int, str] | None:
    """A label in two languages, or two labels of one field: "Quantity / Nominal"."""
    for cut in range(1, len(words)):
        first, second = (_aliases().get("".join(half)) for half in (words[:cut], words[cut:]))
        if first and second and first[1] == second[1]:
            return (_FURTHEST, *first)
    return None


def parse_mapping(pairs: Sequence[str]) -> dict[str, str]:
    """The columns that `--map FIELD=COLUMN` names."""
    fields, mapping = entries("columns"), {}
    for pair in pairs:
        field, sign, label = (part.strip() for part in pair.partition("="))
        if field.lower() not in fields and label.lower() in fields:
            field, label = label, field
        if not sign or field.lower() not in fields:
            raise UsageError(f"--map {pair}: write FIELD=COLUMN, where FIELD is one of {', '.join(fields)}.")
        mapping[field.lower()] = label
    return mapping


def recognise(labels: Sequence[str], mapping: Mapping[str, str]) -> dict[str, int]:
    """The column of each field that the labels name, the user's mapping first."""
    columns = _numbered(labels) or _labelled(labels)
    keys = [label_key(label) or label for label in labels] if mapping else []
    mapped = {}
    for field, label in mapping.items():
        columns.pop(field, None)
        if label and (key := label_key(label) or label) in keys:
            mapped[field] = keys.index(key)
        elif label.isdecimal() and len(label) < 6 and 0 < int(label) <= len(labels):
            mapped[field] = int(label) - 1
    columns = {field: column for field, column in columns.items() if column not in mapped.values()} | mapped
    # In a fund of funds, "Fund name" is the holding.
    is_unnamed = "fund" in columns and "fund" not in mapped and not {"name", "issuer", "cic"} & columns.keys()
    if is_unnamed and "ticker" not in label_key(labels[columns["fund"]]):
        columns["name"] = columns.pop("fund")
    return columns


def is_header(columns: Mapping[str, int]) -> bool:
    return any(field in columns for field in NAMING) and any(field in columns for field in FIGURES)


def names_figures(label: str) -> bool:
    found = _field(label)
    return found[2] in FIGURES if found else _may_be_weight(_words(label))


def _labelled(labels: Sequence[str]) -> dict[str, int]:
    known = [(found, column) for column, label in enumerate(labels) if (found := _field(label))]
    # Of two columns that differ only by their dates, the later one holds.
    order = date_order(labels) or "dmy"
    known.sort(key=lambda one: (parse_date(labels[one[1]], order) or date.min, -one[1]))
    known.sort(key=lambda one: one[0], reverse=True)
    columns = {field: column for (*_, field), column in known}
    if columns and "weight" not in columns:
        weights = [column for column, label in enumerate(labels) if _may_be_weight(_words(label))]
        columns |= {"weight": weights[0]} if len(weights) == 1 else {}
    return columns


def _may_be_weight(words: Sequence[str]) -> bool:
    """A label that is not listed, but speaks of a weight and of nothing that is not the fund's own."""
    others = [word for word in words if not pattern("patterns", "weight").fullmatch(word)]
    return len(others) < len(words) and word_set("weight_label").issuperset(others)


def _numbered(labels: Sequence[str]) -> dict[str, int]:
    """The columns of the Tripartite Template, whose labels vary but whose numbers do not."""
    fields = codes("tpt")
    numbers = [(match[1], column) for column, label in enumerate(labels) if (match := _NUMBERED.match(label))]
    columns = {fields[number]: column for number, column in reversed(numbers) if number in fields}
    return columns if len(columns) >= _FEWEST_NUMBERED and is_header(columns) else {}
