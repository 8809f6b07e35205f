"""The issuer within a security's name."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from regsift.compliance.holdings.words import pattern, spellings, word_set
from regsift.sheets import label_key

_LONGEST = 200
# The issuer's name ends at a coupon or a date, at a floating coupon ("V4.5") or a par value ("USD0.01"), and
# at a state of incorporation after a slash.
_TERMS = re.compile(
    r"\s(?=\d)(?:\d{1,2}[.,]\d{1,5}(?![\w])|\d{1,2}(?:[.,]\d{1,5})? ?%|\d{1,2} \d/\d|\d{1,2} 20\d\d\b"
    r"|(?:\d{1,2} )?\d{1,4}[-/]\d{1,4}\b)"
    r"|\s(?:[vf]|[a-z]{3})\d{0,3}\.\d|/(?:the|new|[a-z]{2})\b"
)
# German and French statements put a bond's coupon, and at times its currency, before the issuer.
_COUPON_FIRST = re.compile(r"(?:[a-z]{3} )?\d{1,2}(?:[.,]\d{1,5} ?%?|(?: \d/\d)? ?%) +(?=[^\W\d_])")
_DOTTED = re.compile(r"\b([a-z])[./](?:([a-z])\.)?([a-z])\b\.?|\b(s) (a)$|\b(n) (v)\b|\b(reg) (s)\b")
_CLASS_WORDS = frozenset({"class", "cl", "series", "ser"})
_CLASS_LETTERS = frozenset("abch")
_CLASS_CODE = re.compile(r"[a-z]{1,2}\d?|\d[a-z]")
_YEAR = re.compile(r"20\d\d")


class IssuerName(NamedTuple):
    # Without the legal form and what describes the security.
    words: tuple[str, ...]
    form: str
    # The words run together.
    key: str


@lru_cache(maxsize=200_000)
def parse_name(name: str) -> IssuerName:
    """ "ALDER NORTE PREF SA" and "Alder Norte S.A. Aldenor 5.6% 2031" have the same words."""
    text = name[:_LONGEST].lower()
    coupon = _COUPON_FIRST.match(text)
    if coupon and (text[0].isdigit() or text[:3] in word_set("units")):
        text = text[coupon.end() :]
    return _parse_start(_TERMS.split(text, maxsplit=1)[0])


@lru_cache(maxsize=200_000)
def _parse_start(text: str) -> IssuerName:
    """What stands before a coupon or a date, which an issuer's bonds have in common."""
    key = label_key(_DOTTED.sub(lambda match: "".join(filter(None, match.groups())), text))
    tokens = (pattern("patterns", "expiry").split(key, maxsplit=1)[0] or key).split()
    words, form = list[str](), ""
    noise, endings, forms = word_set("noise"), word_set("endings"), spellings("forms")
    for index, token in enumerate(tokens):
        if not words:
            words += [token] * (token != "the")
        elif token in forms and _is_followed_by_link(tokens, index):
            words.append(forms[token])
        elif token in forms:
            form = forms[token] if form in ("", "co") else form
        elif token in noise or (tokens[index - 1] in _CLASS_WORDS and len(token) <= 2):
            continue
        elif _is_numbering(token) and not (form and _is_class_letter(token, words[-1])):
            words.append(token)
        elif (token in endings and words[-1] not in word_set("placeholders")) or _ends_name(
            token, form, words
        ):
            break
        else:
            words.append(token)
    return IssuerName(tuple(words), form, "".join(words))


def _is_followed_by_link(tokens: list[str], index: int) -> bool:
    """The "Corp" of "Treasury Corp of Victoria" is part of the name."""
    return index + 1 < len(tokens) and tokens[index + 1] in word_set("links")


def _is_class_letter(token: str, before: str) -> bool:
    return token in _CLASS_LETTERS and before not in word_set("placeholders")


def _is_numbering(token: str) -> bool:
    return (token.isdecimal() and not _YEAR.fullmatch(token)) or len(token) <= 2


def _ends_name(token: str, form: str, words: list[str]) -> bool:
    if _YEAR.fullmatch(token):
        return bool(form) or words[-1] not in word_set("placeholders")
    # "Co" also stands within names.
    return form != "" and (form != "co" or token in _CLASS_LETTERS)


def fund_key(name: str) -> str:
    """A fund's name without the letters and words at its end that name a share class."""
    words, of_class = label_key(name[:_LONGEST]).split(), word_set("share_classes") | word_set("units")
    while len(words) > 2 and (words[-1] in of_class or _CLASS_CODE.fullmatch(words[-1])):
        words.pop()
    return " ".join(words)


def without_class(words: Sequence[str]) -> Sequence[str]:
    # "Group A" numbers a group, but "Alder Group A" is a class of shares.
    before = [word for word in words[:-1] if word not in word_set("generic")] or words[:-1]
    return words[:-1] if before and _is_class_letter(words[-1], before[-1]) else words


def kindred_keys(name: IssuerName) -> list[str]:
    """Keys that two spellings of one issuer, or two companies of one group, are likely to share."""
    words = without_class([word for word in name.words if word not in word_set("generic")] or name.words)
    keys = ["".join(words)]
    if len(words) > 2:
        keys.append(" ".join([word[:4] for word in words[:3]] + [w for w in words[3:] if _is_numbering(w)]))
    return keys
