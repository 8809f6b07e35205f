"""What is a heading, how headings rank, and which lines are only a table of contents."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from regsift.document.draft import DraftBlock, DraftTable, Fragment
from regsift.document.wording import wording

LONGEST_HEADING, _LONGEST_QUESTION = 160, 260
_ENTRY_END = re.compile(r"(?:(?P<leader>[._…·] ?[._…·] ?[._…·]|…) ?| )(?:[A-Z]{1,3} ?-)?(?P<page>\d{1,3})$")
_FEWEST_ENTRIES, _FEWEST_UNTITLED_ENTRIES = 3, 5
# Part titles and wrapped entries have no page number.
_LONGEST_GAP = 3


class HeadingStyle(NamedTuple):
    """How a heading looks. Sorted in reverse, styles stand from the highest rank to the lowest."""

    size: float
    capitals: bool = False
    centred: bool = False
    bold: bool = False
    upright: bool = True


def rank_styles(styles: Iterable[HeadingStyle]) -> dict[HeadingStyle, int]:
    """The level of each style, from 1."""
    return {style: level for level, style in enumerate(sorted(set(styles), reverse=True), start=1)}


def reads_as_heading(text: str) -> bool:
    """Whether a text that is set off by its font could be a title, and not an emphasised sentence."""
    longest = _LONGEST_QUESTION if text.endswith("?") else LONGEST_HEADING
    if not 2 <= len(text) <= longest or not any(character.isalpha() for character in text):
        return False
    if text[0].islower() and not any(character.isupper() for character in text[:3]):
        return False
    if text.endswith("?"):
        return True
    if text.endswith((",", ";")) or (text.endswith(".") and text.count(" ") > 6):
        return False
    return text.istitle() or not has_finite_verb(text)


def has_finite_verb(text: str) -> bool:
    """With a capital, "May" is the month."""
    return wording().finite_verb.search(text.replace("May", "")) is not None


def may_state_something(title: str) -> bool:
    """Whether a title has a figure, a negation or a sentence's length, and so must be judged like one."""
    if title.endswith("?"):
        return False
    return (
        "%" in title
        or wording().negation.match(title) is not None
        or sum(word.islower() for word in title.split()) > 5
    )


def is_only_a_title(label: str, sentence: str) -> bool:
    """Whether the sentence after a run-in heading can do without it. "Equities: 0 to 40%" cannot."""
    if may_state_something(label):
        return False
    if label.endswith((".", "?")):
        return label.endswith("?") or not (label.isupper() and wording().plain_verb.search(label))
    if not label.isupper() or not label.endswith(("-", "–", "—")) or not sentence.endswith((".", ":")):
        return False
    words, predicate = wording(), sentence.partition(" ")[2]
    if words.negation.match(sentence) or not (
        words.finite_verb.search(predicate) or words.plain_verb.search(predicate)
    ):
        return False
    # A limit must still say what it limits.
    return "%" not in sentence or any(word[:5] in sentence.upper() for word in label.split() if len(word) > 4)


def mark_contents(blocks: list[DraftBlock | DraftTable]) -> list[DraftBlock | DraftTable]:
    """Turns tables of contents into "contents" blocks, so that they open no section and state no rule."""
    marked, index, titled_until = list[DraftBlock | DraftTable](), 0, -1
    titles = wording().contents_titles
    lines = [_lines(block) for block in blocks]
    while index < len(blocks):
        has_number = any(line[-1:].isdigit() for line in lines[index])
        end = _contents_end(lines, index, titled=index <= titled_until) if has_number else index
        if end > index:
            marked += [entry for block in blocks[index:end] for entry in _entries(block)]
            index, titled_until = end, end + 1
            continue
        if lines[index] and lines[index][0].lower() in titles:
            titled_until = index + _LONGEST_GAP + 1
        marked.append(blocks[index])
        index += 1
    return marked


def _lines(block: DraftBlock | DraftTable) -> list[str]:
    if isinstance(block, DraftBlock):
        return [block.text]
    return [" ".join([cell.text for cell in row]).strip() for row in block.rows()]


def _entry_end(line: str) -> re.Match[str] | None:
    return None if "%" in line else _ENTRY_END.search(line, max(1, len(line) - 16))


def _contents_end(lines: list[list[str]], start: int, *, titled: bool) -> int:
    """The index after the table of contents that starts at a block, or `start` if none does."""
    pages, end, misses = list[int](), start, 0
    for index in range(start, len(lines)):
        ends = [match for line in lines[index] if (match := _entry_end(line)) and (titled or match["leader"])]
        if len(ends) * 2 >= max(1, len(lines[index])) and not _is_prose(lines[index]):
            pages += [int(match["page"]) for match in ends]
            end, misses = index + 1, 0
            if len(pages) >= _FEWEST_UNTITLED_ENTRIES and not _mostly_rising(pages[-20:]):
                break
        elif not pages or misses == _LONGEST_GAP or sum(map(len, lines[index])) > LONGEST_HEADING:
            break
        else:
            misses += 1
    enough = len(pages) >= (_FEWEST_ENTRIES if titled else _FEWEST_UNTITLED_ENTRIES)
    return end if enough and _mostly_rising(pages) else start


def _is_prose(lines: list[str]) -> bool:
    return len(lines) == 1 and len(lines[0]) > 2 * LONGEST_HEADING and "..." not in lines[0]


def _mostly_rising(pages: list[int]) -> bool:
    return pages[0] != pages[-1] and sum(a > b for a, b in pairwise(pages)) <= len(pages) // 5


def _entries(block: DraftBlock | DraftTable) -> list[DraftBlock]:
    if isinstance(block, DraftBlock):
        return [DraftBlock("contents", block.fragments, marker=block.marker)]
    return [
        DraftBlock("contents", [part for cell in row for part in (*cell.fragments, Fragment(" "))])
        for row in block.rows()
    ]
