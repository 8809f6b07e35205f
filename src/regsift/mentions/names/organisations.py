"""Companies and other organisations, known by their legal form or by a word such as "Bank"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from regsift.mentions.mention import Mention
from regsift.mentions.names.runs import RUN, Token, tokens_in
from regsift.mentions.names.vocabulary import vocabulary

_WORDS = vocabulary()
_JOINERS = {",", "&", "and", "of", "the"} | _WORDS.particles
_STOCK = _WORDS.common | _WORDS.heads | _WORDS.forms.keys() | _JOINERS
_FORM_OPENERS = {form.split()[0] for form in _WORDS.forms if " " in form}
_HEAD_ENDINGS = tuple(_WORDS.head_endings)
_SERIES = re.compile(r"\d{4}-[A-Z0-9-]{1,13}|[IVX]{1,6}(?:-[A-Z])?|[A-H]")
_POSSESSIVE = re.compile(r"['’][sS]$")
_LONGEST_PARTNER_LIST = 5
_LONGEST_NAME = 160

# What shows that a name is an organisation's: a legal form, a word such as "Bank", or nothing but capitals.
Sign = Literal["legal_form", "head", "none"]


@dataclass(frozen=True, slots=True)
class Organisation(Mention):
    sign: Sign


def find_organisations(text: str, *, bare: bool = False) -> list[Organisation]:
    """The names of organisations, in order.

    With `bare`, capitalised names that nothing marks are given too. They may be people or products,
    so they suit a caller that has other evidence, such as ", as trustee" after them.
    """
    return [
        name for run in RUN.finditer(text) for name in _organisations_of(run) if bare or name.sign != "none"
    ]


def organisation_at(text: str, at: int) -> Organisation | None:
    """The name, marked or bare, that starts at a place."""
    run = RUN.match(text, at, at + _LONGEST_NAME)
    first = next(_organisations_of(run), None) if run else None
    return first if first and first.start == at else None


def _organisations_of(run: re.Match[str]) -> Iterator[Organisation]:
    for start, end, sign in _names_in(run[0]):
        yield Organisation(run.start() + start, run.start() + end, run[0][start:end], sign)


@lru_cache(maxsize=8192)
def _names_in(words: str) -> tuple[tuple[int, int, Sign], ...]:
    """Where the names of one run lie. A document repeats most of its runs."""
    run = tokens_in(words, 0, len(words))
    trimmed = filter(None, (_trim(run[first:last]) for first, last in _names(run)))
    return tuple(
        (tokens[0].start, tokens[-1].end, sign)
        for tokens, sign in trimmed
        if not _in_title(run, tokens[-1], sign)
    )


def is_organisation_name(text: str) -> bool:
    """Whether a whole string, such as a cell, is mostly the name of an organisation."""
    return any(2 * len(name.text) > len(text.strip()) for name in find_organisations(text))


def is_public_body(name: str) -> bool:
    """Whether a name is that of a government, a regulator or an agency that a government backs."""
    words = re.sub(r"^the |\.", "", name.lower())
    return words in _WORDS.public_bodies or not _WORDS.public_words.isdisjoint(words.split())


def _form_length(run: Sequence[Token], at: int) -> int:
    """How many tokens the legal form at a place takes up, or 0."""
    if at >= len(run):
        return 0
    token = run[at]
    if token.key in _FORM_OPENERS:
        for length in (3, 2):
            phrase = [other.key for other in run[at : at + length]]
            if len(phrase) == length and " ".join(phrase) in _WORDS.forms:
                return length
    key = _POSSESSIVE.sub("", token.key)
    if key in _WORDS.short_forms and token.text.istitle() and "." not in token.text:
        return 0
    return int(key in _WORDS.forms)


def _is_head(token: Token) -> bool:
    return token.key in _WORDS.heads or token.key.endswith(_HEAD_ENDINGS)


def _is_break(run: Sequence[Token], at: int) -> bool:
    token = run[at]
    if token.key.endswith("-based"):
        return True
    if token.key not in _WORDS.breaks and not token.text.isdigit():
        return False
    # Capitals before a word in ordinary case are initials: "ALL Brands, Inc.".
    if len(token.key) in (2, 3) and token.text.isupper() and at + 1 < len(run) and run[at + 1].text.istitle():
        return token.key in _WORDS.officers
    keys = [other.key for other in run[at : at + 4]]
    if len(keys) == 4 and f"{keys[0]} {keys[2]}" in _WORDS.pairs and keys[3] == "company":
        return False
    # "Fund V", "Fund 2, LLC" and "Acme Issuer Services" are names, where "SEC V. Fund" holds two.
    closed = _is_closing_form(run, at + 1 + (keys[1:2] == [","]))
    inner_role = token.key in _WORDS.inner_roles and len(keys) > 1 and keys[1] in _WORDS.heads | {"company"}
    return at == 0 or not (token.text == "V" or closed or inner_role)


def _names(run: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Cuts a run into stretches that hold one name at most."""
    first = at = 0
    while at < len(run):
        key = run[at].key
        if at > first and (length := _form_length(run, at)):
            at += length
            if not _goes_on_after_form(run, first, at):
                yield first, at
                first = at
        elif _is_break(run, at) or (key in _JOINERS and not _joins(run, first, at)):
            yield first, at
            first = at = at + 1
        elif key == "the" and at > first and run[at - 1].key != "of":
            yield first, at
            first, at = at, at + 1
        else:
            at += 1
            if _POSSESSIVE.search(key) and not _is_possessive_name(run, first, at - 1):
                yield first, at
                first = at
    yield first, len(run)


def _is_possessive_name(run: Sequence[Token], first: int, at: int) -> bool:
    """ "Dot's Diners" and "Hale & Poe's Press" are one name; "Acme Bank's Trust" and "SEC's Unit" are two."""
    stem = run[at].text[:-2]
    return not (stem.isupper() and len(stem) > 2) and (at == first or run[at - 1].key == "&")


def _joins(run: Sequence[Token], first: int, at: int) -> bool:
    """Whether a comma or a small word belongs to the name that starts at `first`."""
    key = run[at].key
    if key == "the":
        return run[at].text != "the" or at > first
    if at == first:
        return key in _WORDS.particles and not run[at].text.islower()
    if at + 1 == len(run):
        return False
    before, after = run[at - 1].key, run[at + 1].key
    if key == ",":
        return (
            _is_closing_form(run, at + 1)
            or _is_partner_list(run, first, at)
            or _is_banks_seat(run, first, at)
        )
    if key == "and":
        both = before in _WORDS.around_and and after in _WORDS.around_and and after != "bank"
        return (
            both
            or after in _WORDS.after_and
            or f"{before} {after}" in _WORDS.pairs
            or _is_remnant(run, at + 1)
        )
    if key != "of" or before in _WORDS.before_of or after == "america":
        return True
    # A place and a legal form are no name of their own: "Homebanc of Ohio, N.A.".
    return (end := _end_of_place(run, at + 1)) > at + 1 and _closes_after_comma(run, end)


def _end_of_place(run: Sequence[Token], at: int) -> int:
    lengths = (n for n in (2, 1) if " ".join(token.key for token in run[at : at + n]) in _WORDS.places)
    return min(len(run), at + next(lengths, 0))


def _closes_after_comma(run: Sequence[Token], at: int) -> bool:
    return at < len(run) and run[at].key == "," and _is_closing_form(run, at + 1)


def _is_banks_seat(run: Sequence[Token], first: int, at: int) -> bool:
    """Whether a comma comes before the place in "Alder Bank, Salem, N.A."."""
    end = max(at + 2, _end_of_place(run, at + 1))
    national = _closes_after_comma(run, end) and run[end + 1].key in ("na", "national")
    return national and not _is_head(run[at + 1]) and any(token.key == "bank" for token in run[first:at])


def _is_remnant(run: Sequence[Token], at: int) -> bool:
    """Whether what starts here is too little for a name of its own, as in "and Consulting, LLC"."""
    plain = run[at].key in _WORDS.heads or run[at].key in _WORDS.common
    after = at + 1 + (at + 1 < len(run) and run[at + 1].key in (",", "association"))
    return plain and after > at + 1 and _is_closing_form(run, after + (run[at + 1].key != ","))


def _is_closing_form(run: Sequence[Token], at: int) -> bool:
    """A legal form after a comma. "Denver, CO" and "Acme, Limited Partner" have none."""
    length = _form_length(run, at)
    return length > 1 or (
        length == 1
        and run[at].text not in ("CO", "PA")
        and (run[at].key not in _WORDS.soft_forms or _ends_here(run, at + 1))
    )


def _ends_here(run: Sequence[Token], at: int) -> bool:
    return at >= len(run) or run[at].key in (",", "and")


def _is_partner_list(run: Sequence[Token], first: int, at: int) -> bool:
    """Whether a comma stands between partners' surnames, as in "Hale, Marsh, Orr & Pike"."""
    so_far = [token for token in run[first:at] if token.key != ","]
    if any(_is_head(t) or t.key in _WORDS.places or t.key in _WORDS.common or len(t.key) < 3 for t in so_far):
        return False
    commas = at - first - len(so_far)
    for comma in range(at, min(at + 2 * _LONGEST_PARTNER_LIST, len(run) - 2), 2):
        if run[comma].key != "," or _form_length(run, comma + 1):
            return False
        commas += 1
        if run[comma + 2].key == "&":
            leading = next((n for n, token in enumerate(run[first : at + 1]) if token.key == ","), 0)
            return leading == 1 or (leading == 2 and commas > 1)
    return False


def _goes_on_after_form(run: Sequence[Token], first: int, at: int) -> bool:
    """ "Co., Inc.", "Trust Company Americas" and "Company of Ohio" go on after their first legal form."""
    if at == len(run) or _POSSESSIVE.search(run[at - 1].key):
        return False
    form, following = run[at - 1].key, run[at]
    if following.key == ",":
        return _is_closing_form(run, at + 1)
    if _form_length(run, at):
        return _is_closing_form(run, at)
    if form not in ("company", "corporation", "co", "corp", "companies"):
        return False
    if following.key == "of":
        return form in _WORDS.before_of and at - first > 2
    if following.text.startswith("("):
        return bool(_form_length(run, at + 1)) or (_ends_here(run, at + 1) and _is_closing_form(run, at + 2))
    return _is_tail(following) and not run[at - 1].text.endswith(".") and _ends_here(run, at + 1)


def _is_tail(token: Token) -> bool:
    return token.key.strip("()") in _WORDS.tails or bool(_SERIES.fullmatch(token.text))


def _without_possessive(token: Token) -> Token:
    if not _POSSESSIVE.search(token.key):
        return token
    return Token(token.start, token.end - 2, token.text[:-2], token.key[:-2])


def _trim(stretch: Sequence[Token]) -> tuple[list[Token], Sign] | None:
    """The name in a stretch, without the words around it, and what marks it."""
    tokens = _from_first_word(stretch)
    if not tokens:
        return None
    tokens[-1] = _without_possessive(tokens[-1])
    forms = [token.key for at, token in enumerate(tokens) if at and _form_length(tokens, at)]
    if forms:
        hard = any(form not in _WORDS.soft_forms for form in forms) and tokens[0].key != "the"
        return (tokens, "legal_form") if _is_distinctive(tokens) or (hard and len(tokens) > 2) else None
    if " ".join(token.key for token in tokens) in _WORDS.public_bodies:
        return tokens, "head"
    if (end := _end_of_headed_name(tokens)) and _is_distinctive(tokens[:end]):
        return tokens[:end], "head"
    while tokens and (tokens[-1].text[0] == "(" or tokens[-1].text.isdigit() or tokens[-1].key in _JOINERS):
        tokens.pop()
    place = " ".join(token.key for token in tokens if token.key != "the") in _WORDS.places
    return (tokens, "none") if _is_distinctive(tokens) and not place else None


def _from_first_word(stretch: Sequence[Token]) -> list[Token]:
    for at, token in enumerate(stretch):
        initial = len(token.key) == 1 and token.text.endswith(".")
        stray = token.text[0] == "(" or token.text.replace("-", "").isdigit()
        if initial or not (stray or token.key in _WORDS.not_first or token.text in _JOINERS):
            return list(stretch[at:])
    return []


def _end_of_headed_name(tokens: Sequence[Token]) -> int:
    """Where a name without a legal form ends: after its last head and what belongs to it, or 0."""
    last = next((at for at in range(len(tokens) - 1, -1, -1) if _is_head(tokens[at])), None)
    if last is None:
        return 0
    if any(a.key in _WORDS.offices and b.key == "of" for a, b in pairwise(tokens)):
        return len(tokens)
    end = last + 1
    leads = last == 0 and tokens[0].key in _WORDS.first_heads
    if leads or (end < len(tokens) and tokens[end].key in _JOINERS):
        end += 1
        while end < len(tokens) and tokens[end].text[0] not in "(0123456789":
            if tokens[end].key in _WORDS.common - {"new", "delaware"} and tokens[end - 1].key not in _JOINERS:
                break
            end += 1
        return min(end, len(tokens))
    while end < len(tokens) and (_is_tail(tokens[end]) or _is_series_word(tokens, end)):
        end += 1
    return end


def _is_series_word(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].key == "series" and at + 1 < len(tokens) and _is_tail(tokens[at + 1])


def _is_distinctive(tokens: Sequence[Token]) -> bool:
    """Whether any word is more than the stock of which terms such as "Parent Company" are made."""
    keys = [token.key for token in tokens]
    # A trade and a legal form, or a series, make a name of stock words too: "General Insurance Company".
    long_enough = len(keys) - keys.count("the") > 2
    if long_enough and (
        (keys[-2] in _WORDS.trades and keys[-1] in _WORDS.forms) or re.match(r"\d{4}-", keys[-1])
    ):
        return True
    return any(
        not _STOCK.issuperset(re.split("[-/]", key) if key not in _STOCK else ())
        and len(key) > 1
        and not (token.text[0] == "(" or token.text.isdigit() or _SERIES.fullmatch(token.text))
        for key, token in zip(keys, tokens, strict=True)
    )


def _in_title(run: Sequence[Token], last: Token, sign: Sign) -> bool:
    if sign == "legal_form" and last.key not in _WORDS.soft_forms:
        return False
    following = next((token for token in run if token.start >= last.end), last)
    return following.key in _WORDS.titles or last.key in _WORDS.titles
