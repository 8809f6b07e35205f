"""Numbers in running text: digits, fractions, numbers in words and percentages, all as exact values."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from regsift.lexicon import load_lexicon

Form = Literal["digits", "words", "fraction"]

# A longer run of digits is an identifier, and a longer run of number words is noise.
_MAX_WORDS = 12
_NEXT_WORD = re.compile(r"[\s\-‐‑–]{1,3}([^\W\d_]{1,12})\b")
_DIGIT, _LETTERS = re.compile(r"[\d¼-¾⅓-⅞]"), re.compile(r"[^\W\d_]+")
_CLOSING = re.compile(r"\s?\)")


class Number(NamedTuple):
    """`text[start:end]` is the number with its scale ("2 million") and its percent sign."""

    start: int
    end: int
    value: Fraction
    form: Form
    percent: bool = False


def find_numbers(text: str, language: str = "en") -> list[Number]:
    """The numbers of a text, in order. "Five (5)" is one number, and "33 1/3%" is exactly a third of 100."""
    grammar, found = _grammar(language), list[Number]()
    if not _DIGIT.search(text) and grammar.number_words.isdisjoint(_LETTERS.findall(text.lower())):
        return found
    for number in grammar.scan(text):
        if found and (closing := _restatement_end(text, found[-1], number)):
            percent = number.percent or found[-1].percent
            value = number.value if number.percent else found[-1].value
            found[-1] = grammar.with_percent(
                text, found[-1]._replace(end=closing, value=value, percent=percent)
            )
        else:
            found.append(number)
    return found


def _restatement_end(text: str, first: Number, second: Number) -> int | None:
    if second.start - first.end > 3 or text[first.end : second.start].strip() != "(":
        return None
    share = first.form == "fraction" and second.percent and abs(first.value * 100 - second.value) < 1
    closing = _CLOSING.match(text, second.end)
    return closing.end() if closing and (share or first.value == second.value) else None


class _Grammar:
    def __init__(self, language: str) -> None:
        lexicon = load_lexicon("mentions", f"numbers/{language}")
        self.words: dict[str, int] = lexicon["words"]
        self.groups: dict[str, int] = lexicon["groups"]
        self.scales: dict[str, int] = lexicon["scales"]
        self.denominators: dict[str, int] = lexicon["denominators"]
        self.joiners, self.articles = lexicon["joiners"], lexicon["articles"]
        self.number_words = {*self.words, *self.groups, *self.denominators}
        self.openers = {*self.number_words, *self.articles}
        self.token = re.compile(
            r"(?P<word>[^\W\d_¼-¾⅓-⅞]+)"
            # A lost superscript leaves "331/3" for 33 1/3.
            r"|(?<![\w/])(?:(?:(?P<whole>\d{1,3})[ \-]|(?P<glued>33|66))?"
            r"(?P<over>[1-9]) ?[/⁄] ?(?P<under>[2-9]|10)"
            r"(?![\d/])(?:rds?|e|èmes?)?"
            r"|(?P<before>\d{1,3})? ?(?P<vulgar>[¼-¾⅓-⅞])"
            rf"|(?P<grouped>[1-9]\d{{0,2}}(?:[{lexicon['thousands']}]\d{{3}}){{1,5}})(?!\d|\s?%)"
            r"(?:[.,](?P<part>\d{1,9}))?"
            r"|(?P<plain>\d{1,18}(?:[.,]\d{1,9})?)(?!\d))"
        )
        percent = "|".join(map(re.escape, lexicon["percent"]))
        self.percent = re.compile(rf"\s{{0,2}}(?:%|(?:{percent})\b)")

    def scan(self, text: str) -> Iterator[Number]:
        position = 0
        for match in self.token.finditer(text):
            word = match["word"]
            if (word and word.lower() not in self.openers) or match.start() < position:
                continue
            number = self._in_words(text, match) if word else self._in_digits(text, match)
            if number:
                number = self.with_percent(text, number)
                position = number.end
                yield number

    def with_percent(self, text: str, number: Number) -> Number:
        sign = self.percent.match(text, number.end)
        return number._replace(end=sign.end(), percent=True) if sign else number

    def _in_digits(self, text: str, match: re.Match[str]) -> Number:
        start, end = match.span()
        if match["over"]:
            whole = int(match["whole"] or match["glued"] or 0)
            value = whole + Fraction(int(match["over"]), int(match["under"]))
            return Number(start, end, value, "digits" if whole else "fraction")
        if match["vulgar"]:
            part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
            whole = int(match["before"] or 0)
            return Number(start + (text[start] == " "), end, whole + part, "digits" if whole else "fraction")
        if match["grouped"]:
            value = Fraction(f"{''.join(filter(str.isdigit, match['grouped']))}.{match['part'] or 0}")
        else:
            plain = match["plain"]
            value = Fraction(int(plain)) if plain.isdigit() else Fraction(plain.replace(",", "."))
        following = _NEXT_WORD.match(text, end)
        if following and (scale := self.scales.get(following[1].lower())):
            return Number(start, following.end(), value * scale, "digits")
        return Number(start, end, value, "digits")

    def _in_words(self, text: str, match: re.Match[str]) -> Number | None:
        first = match["word"].lower()
        if first in self.denominators:
            # "Half" is a number by itself, but "third" is a rank.
            return (
                Number(*match.span(), Fraction(1, 2), "fraction") if self.denominators[first] == 2 else None
            )
        if first in self.articles:
            whole, end = 1, match.end()
        else:
            whole, end = self._whole(text, first, match.end())
        following = _NEXT_WORD.match(text, end)
        if following and whole < (under := self.denominators.get(following[1].lower(), 0)):
            return Number(match.start(), following.end(), Fraction(whole, under), "fraction")
        if first in self.articles:
            return None
        # "Thirty-three and one-third".
        if (
            following
            and following[1].lower() in self.joiners
            and (rest := self._fraction(text, following.end()))
        ):
            return Number(match.start(), rest.end, whole + rest.value, "words")
        return Number(match.start(), end, Fraction(whole), "words")

    def _fraction(self, text: str, position: int) -> Number | None:
        over = _NEXT_WORD.match(text, position)
        under = over and _NEXT_WORD.match(text, over.end())
        if not (over and under and under[1].lower() in self.denominators):
            return None
        count = 1 if over[1].lower() in self.articles else self.words.get(over[1].lower())
        value = Fraction(count or 0, self.denominators[under[1].lower()])
        return Number(position, under.end(), value, "fraction") if count else None

    def _whole(self, text: str, first: str, end: int) -> tuple[int, int]:
        """The whole number that starts with a word, and where it ends."""
        total, current = 0, self.words.get(first, self.groups.get(first, 0))
        for _ in range(_MAX_WORDS):
            following = _NEXT_WORD.match(text, end)
            joined = following is not None and following[1].lower() in self.joiners
            if following and joined:
                following = (
                    None if self._fraction(text, following.end()) else _NEXT_WORD.match(text, following.end())
                )
            if not following:
                break
            word = following[1].lower()
            if not joined and word in self.groups and 0 < current % 100 < 10:
                current += current % 100 * (self.groups[word] - 1)
            elif not joined and word in self.scales:
                total, current = total + current * self.scales[word], 0
            elif word in self.words and _continues(total + current, self.words[word], joined):
                current += self.words[word]
            else:
                break
            end = following.end()
        return total + current, end


def _continues(so_far: int, word: int, joined: bool) -> bool:
    """ "Twenty five" and "vingt et un" are one number each, but "five and twenty" are two."""
    if so_far >= 100 and so_far % 100 == 0:
        return True
    if so_far == 0 or so_far % 10 or (joined and word not in (1, 11)):
        return False
    # Soixante-quinze and quatre-vingt-dix count on past ten.
    return word < (20 if so_far % 100 in (60, 80) else 10)


@cache
def _grammar(language: str) -> _Grammar:
    return _Grammar(language)
