"""Funds' names: telling one in a heading, and finding known ones in a text."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from regsift.rules.cues import Phrasebook, Wording, fold

_LONGEST_NAME = 18
_DASH = re.compile(r"\s[-–—]\s?|[-–—]\s|[–—]")
_CAPITALISED = re.compile(r"\b[^\W_a-z][^\W_]*")
_WORD = re.compile(r"[^\W_]+")


class Title(NamedTuple):
    """A heading that may be a name."""

    # What stands before a dash, which is the umbrella's name if others share it.
    prefix: str
    name: str
    # "noun" ends in "Fund" or follows "Compartiment", "group" ends in "Funds", and "bare" has no sign.
    form: Literal["noun", "group", "umbrella", "bare"]

    @property
    def full(self) -> str:
        return f"{self.prefix} - {self.name}" if self.prefix else self.name


def name_key(name: str) -> tuple[str, ...]:
    """A name's words, blind to case, accents, marks and a leading "the"."""
    words = tuple(fold(word) for word in _WORD.findall(name))
    return words[1:] if words[:1] == ("the",) else words


def read_title(text: str, book: Phrasebook) -> Title | None:
    """A heading as a fund's name, or None if it cannot be one."""
    wording = Wording(text[:300], book)
    start, announced = 0, False
    while label := wording.at("name", start, "label", "sure_label"):
        start, announced = label.end, announced or label.kind == "sure_label"
    end = _name_end(wording, start)
    if not 0 < end - start <= _LONGEST_NAME or wording.first("prose", start, end, "any"):
        return None
    name = text[slice(*wording.offsets(start, end))].rstrip(" :.,*-–—")
    if not name or not _is_capitalised(name) or _is_common(Wording(name, book)):
        return None
    while wording.word(end - 1) in (":", ".", ",", "*", "-"):
        end -= 1
    ending = wording.ending("name", end, "noun", "plural", "umbrella")
    forms: dict[str, Literal["noun", "group", "umbrella"]] = {
        "noun": "noun",
        "plural": "group",
        "umbrella": "umbrella",
    }
    if ending is None and not announced and wording.first("prose", start, end, "topic"):
        return None
    *prefix, last = _DASH.split(name)
    # "Summary Section - Bond Fund" has no umbrella in it.
    prefix = [part for part in prefix if not _is_common(Wording(part, book))]
    form = "noun" if announced else forms[ending.kind] if ending else "bare"
    return Title(" - ".join(part.strip() for part in prefix), last.strip(), form) if last.strip() else None


def _name_end(wording: Wording, start: int) -> int:
    """A name ends before "Class A" or a remark in brackets, but "(Lux)" may stand inside it."""
    for cue in wording.all("name", start + 1):
        if cue.kind != "tail":
            continue
        inside = wording.word(cue.start) == "(" and ")" in wording.words[cue.end : cue.end + 3]
        after = wording.words.index(")", cue.end) + 1 if inside else 0
        if not (
            inside
            and after < len(wording)
            and not wording.at("name", after, "tail")
            and wording.word(after) not in ":,."
        ):
            return cue.start
    return len(wording)


def _is_common(wording: Wording) -> bool:
    return sum(cue.end - cue.start for cue in wording.all("common")) >= len(wording)


def _is_capitalised(name: str) -> bool:
    words = [word for word in _WORD.findall(name) if len(word) > 3 and word[0].isalpha()]
    return sum(not word.islower() for word in words) >= max(0.7 * len(words), name[0].islower())


class Mention(NamedTuple):
    """A name at `text[start:end]`, and the funds that it stands for."""

    start: int
    end: int
    funds: tuple[str, ...]


def funds_of(mentions: list[Mention]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fund for mention in mentions for fund in mention.funds))


class NameIndex:
    """Finds the names of a document's funds, and of its groups of funds."""

    def __init__(self, names: Mapping[tuple[str, ...], tuple[str, ...]], prefix_words: Iterable[str]) -> None:
        self._names = names
        self._lengths = sorted({len(key) for key in names}, reverse=True)
        self._first_words = {key[0] for key in names}
        # The words that may stand just before a name without making it another fund's.
        self._prefix_words = set(prefix_words)
        self._found: dict[str, list[Mention]] = {}

    def find(self, text: str) -> list[Mention]:
        if text not in self._found:
            self._found[text] = self._search(text)
        return self._found[text]

    def _search(self, text: str) -> list[Mention]:
        capitals = [word for word in _CAPITALISED.findall(text) if fold(word) in self._first_words]
        if not capitals:
            return []
        matches = list(_WORD.finditer(text))
        words, found, index = [fold(match[0]) for match in matches], list[Mention](), 0
        while index < len(words):
            length = self._length_at(words, index) if words[index] in self._first_words else 0
            if length and self._stands_alone(text, matches, index, index + length):
                funds = self._names[tuple(words[index : index + length])]
                found.append(Mention(matches[index].start(), matches[index + length - 1].end(), funds))
            index += length or 1
        return found

    def _length_at(self, words: list[str], index: int) -> int:
        fitting = (
            n
            for n in self._lengths
            if index + n <= len(words) and tuple(words[index : index + n]) in self._names
        )
        return next(fitting, 0)

    def _stands_alone(self, text: str, words: list[re.Match[str]], start: int, end: int) -> bool:
        """ "Income Fund" is not named in "another Income fund", "Acme Income Fund" or "Income Fund Index"."""
        if words[start][0].islower() or words[end - 1][0].islower():
            return False
        if (
            end < len(words)
            and text[words[end - 1].end() : words[end].start()] == " "
            and fold(words[end][0]) in ("index", "indice")
        ):
            return False
        if start < 2 or text[words[start - 1].end() : words[start].start()] != " ":
            return True
        before = words[start - 1][0]
        return before.islower() or before.isupper() or fold(before) in self._prefix_words
