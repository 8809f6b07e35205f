"""Telling when two spellings name the same organisation."""

import re
from functools import lru_cache
from typing import NamedTuple

from regsift.lexicon import unaccented
from regsift.mentions.names.vocabulary import vocabulary

_WORDS = vocabulary()
_SMALL_WORDS = {"and", "of", "the", "for"}
_LONGEST_FORM = 3
_WORD = re.compile(r"[^\W_]+|&")


class NameParts(NamedTuple):
    """A name's words in plain lower case, and apart from them the kinds of legal form that end it."""

    words: tuple[str, ...]
    forms: frozenset[str]


@lru_cache(maxsize=8192)
def name_parts(name: str) -> NameParts:
    plain = unaccented(name.replace("™", "")).lower()
    # Full stops inside "L.L.C." and "J.P." go; any other parts words.
    plain = re.sub(r"(?<=\b[a-z])\.(?=[a-z]\b)|['’]", "", plain)
    words = [_WORDS.spellings.get(word, word) for word in _WORD.findall(plain)]
    forms = set()
    while length := _closing_form_length(words):
        forms.add(_WORDS.forms[" ".join(words[-length:])])
        del words[-length:]
    return NameParts(tuple(word for word in words if word not in ("the", "and")), frozenset(forms))


def _closing_form_length(words: list[str]) -> int:
    lengths = range(min(_LONGEST_FORM, len(words) - 1), 0, -1)
    return next((length for length in lengths if " ".join(words[-length:]) in _WORDS.forms), 0)


def name_key(name: str) -> str:
    """The same for spellings that differ in case, accents, spaces, punctuation, "the" or legal form."""
    return "".join(name_parts(name).words)


def same_name(one: str, other: str) -> bool:
    """Blind to what `name_key` drops, but "Acme, LLC" is not "Acme, Inc."."""
    forms = [name_parts(one).forms, name_parts(other).forms]
    # "& Co. LLC" and "& Co. Inc." differ by their last form.
    if all(kinds - {"co"} for kinds in forms):
        forms = [kinds - {"co"} for kinds in forms]
    return name_key(one) == name_key(other) and (not all(forms) or bool(forms[0] & forms[1]))


def is_short_for(short: str, full: str) -> bool:
    """Whether `short` may stand for `full`: its first words, some of its words in order, or its initials."""
    few, all_words = name_parts(short), name_parts(full)
    if not few.words or not all_words.words:
        return False
    if few.forms:
        return same_name(short, full)
    rest = iter(all_words.words)
    if few.words[0] == all_words.words[0] and all(word in rest for word in few.words):
        return True
    return short.isupper() and name_key(short) in initials(full)


def initials(name: str) -> set[str]:
    """The acronyms that a name may go by, in lower case: with or without its small words and legal form."""
    words = [word for word in _WORD.findall(name.lower().replace(".", "")) if word != "&"]
    large = [word for word in words if word not in _SMALL_WORDS]
    return {
        "".join(word[0] for word in some) for some in (words, large, name_parts(name).words) if len(some) > 1
    }


def display_name(name: str) -> str:
    """A name with single spaces and, if it is all in capitals, in ordinary case. Initials stay capitals."""
    words = name.split()
    # One short word, as in "TBK AG", is more likely initials than a word.
    if not name.isupper() or len(words) == 1 or len(name_key(name)) <= 4:
        return " ".join(words)
    return " ".join(_ordinary_case(word, first=at == 0) for at, word in enumerate(words))


def _ordinary_case(word: str, *, first: bool) -> str:
    key = word.lower().strip(".,()")
    if key in _SMALL_WORDS and not first:
        return word.lower()
    if key in ("inc", "co", "ltd", "corp", "jr", "sr", "st"):
        return word.title()
    spelt_out = (
        not re.search("[aeiouy]", key) or "." in key or "&" in key or re.fullmatch("[ivx]+|.*\\d.*", key)
    )
    if spelt_out or key in _WORDS.short_forms or len(key) <= 2 or key == "usa":
        return word
    return re.sub(r"(?<=['’])S\b", "s", re.sub(r"\bMc(\w)", lambda m: "Mc" + m[1].upper(), word.title()))
