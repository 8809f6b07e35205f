"""The items of a report's lists of people: each a name with the lines that follow it."""

from collections.abc import Sequence
from dataclasses import dataclass

from regsift.document import Block, Span
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.people.names import Opening, opening_name
from regsift.facts.reports.people.posts import only_titles, singular
from regsift.facts.reports.people.run_ins import one_to_a_line
from regsift.facts.reports.people.sections import Section, heads_list, section_of
from regsift.facts.reports.printed.lines import split_lines
from regsift.facts.reports.providers.roles import label_roles
from regsift.facts.reports.stacks.lines import areas, stacked_lines
from regsift.facts.reports.stacks.model import StackedLine, Start

_PATTERNS = load_patterns("reports/people", "lists")
_TABLES = load_patterns("reports/people", "tables")
# Lines without a name after which a list is over. Biographies are longer, and so is the way to a signature.
LIST_GAP, _BIOGRAPHY_GAP, _SIGNATURE_GAP = 5, 45, 130
_LINES_OF_POSTS = 6
_SIGNING_REACH = 1500


@dataclass(slots=True)
class Item:
    opening: Opening
    lines: list[Span]
    section: Section | None
    # Lines without a name just above it.
    gap: int
    posts_before: str

    @property
    def rest(self) -> list[str]:
        return [line.text for line in self.lines[1:]]


def _start_of(text: str) -> Start | None:
    if heads_list(text) or label_roles(text):
        return "heading"
    return "name" if opening_name(text) else None


def list_items(blocks: Sequence[Block]) -> list[Item]:
    reader, parts = _ListReader(), list(areas(blocks))
    for area, following in zip(parts, [*parts[1:], None], strict=False):
        if reader.is_in_list or any(_PATTERNS["may_open"].search(block.text) for block in area):
            reader.read(area, split_lines(following[0].span)[0].text if following else "")
    return reader.items


class _ListReader:
    """Follows the lists of a report, each under its heading or after the words that announce signatures."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._open_list(None)

    def _open_list(self, section: Section | None, *, is_signing: bool = False) -> None:
        self._section, self._is_signing = section, is_signing
        self._item: Item | None = None
        self._gap = 0
        # Where posts stand before their holders, the latest.
        self._label = ""

    @property
    def is_in_list(self) -> bool:
        return self._section is not None or self._is_signing

    def read(self, area: Sequence[Block], next_line: str) -> None:
        rosters = {block for block in area if _has_header(block)}
        lines = [part for line in stacked_lines(area, _start_of) for part in one_to_a_line(line)]
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            if line.opens_block:
                self._enter(line.block)
            if line.block in rosters and not self._is_signing:
                self._open_list(None)
            else:
                self._read_line(line, following.text if following else next_line)

    def _enter(self, block: Block) -> None:
        if _PATTERNS["signing"].search(block.text, 0, _SIGNING_REACH):
            self._open_list(None, is_signing=True)
        elif self._section and (block.kind == "footnote" or _PATTERNS["note"].match(block.text)):
            # Notes on committees close the list of the board.
            self._section, self._item = self._section._replace(seat=None), None

    def _read_line(self, line: StackedLine, following: str) -> None:
        text = line.text
        if not self._is_signing and not self._is_post(line) and (heading := section_of(text)):
            self._open_list(heading)
        elif not self.is_in_list:
            return
        elif self._is_over(line):
            self._open_list(None)
        elif item := self._new_item(line, following):
            self.items.append(item)
            self._item, self._gap = item, 0
        elif self._is_label(line, following):
            self._label, self._item = text, None
        else:
            self._gap += 1
            if _PATTERNS["note"].match(text):
                self._item = None
            elif self._item and self._gap <= _LINES_OF_POSTS:
                self._item.lines.append(line.span)

    def _is_over(self, line: StackedLine) -> bool:
        if self._is_signing:
            return self._gap > _SIGNATURE_GAP
        stands_alone = line.block.kind == "heading" or line.text.isupper()
        is_other_list = stands_alone and _PATTERNS["other_list"].fullmatch(line.text)
        return self._gap > _BIOGRAPHY_GAP or bool(is_other_list or label_roles(line.text))

    def _is_post(self, line: StackedLine) -> bool:
        """ "Trustee" under a name, or on a line of a longer text, is someone's post, and no heading."""
        is_under_name = self._item is not None and len(self._item.rest) < _LINES_OF_POSTS
        is_wrapped = " " not in line.text and line.text != line.block.text
        return (is_under_name or is_wrapped) and not _PATTERNS["plural"].search(line.text)

    def _is_label(self, line: StackedLine, following: str) -> bool:
        """A post is that of the names after it if it stands beside them, is plural, or the list began so."""
        post = singular(line.text)
        if self._is_signing or not only_titles(post) or not opening_name(following):
            return False
        return line.leads_row or post != line.text or bool(self._label) or not (self._item or self._gap)

    def _new_item(self, line: StackedLine, following: str) -> Item | None:
        text, posts = line.text, singular(self._label)
        if (split := _PATTERNS["post_first"].match(text)) and only_titles(singular(split[1])):
            text, posts = text[split.end() :], singular(split[1])
        elif line.opens_block and _PATTERNS["initial"].fullmatch(line.block.marker):
            # The reader takes the "J." of "J. Alan Reed" for the letter of a list's item.
            text = f"{line.block.marker} {text}"
        opening = opening_name(text)
        if opening and (said := _PATTERNS["post_in_sentence"].match(opening.rest)) and only_titles(said[1]):
            return Item(opening._replace(rest=f", {said[1]}"), [line.span], self._section, 0, posts)
        if opening is None or _PATTERNS["is_sentence"].match(opening.rest):
            return None
        if not opening.is_marked and self._may_be_job(opening, line.span, following):
            return None
        return Item(opening, [line.span], self._section, self._gap, posts)

    def _may_be_job(self, opening: Opening, line: Span, following: str) -> bool:
        """Two capitalised words under someone's job are more of it, unless they start afresh."""
        if _PATTERNS["job"].search(opening.name):
            return True
        if (
            opening.rest
            or _opens_lines(line)
            or only_titles(following)
            or _PATTERNS["birth"].match(following)
        ):
            return False
        is_under_job = self._item is not None and not only_titles(" ".join(self._item.rest))
        return is_under_job and self._section is not None and 0 < self._gap <= LIST_GAP


def _opens_lines(line: Span) -> bool:
    """Whether it is the first of a cell's or a paragraph's several lines."""
    text = line.body.text
    return text[line.start - 1] in "\t\n" and text[line.end : line.end + 1] == " "


def _has_header(block: Block) -> bool:
    """Whether it is a table with titles over its columns. One with a plain "Position" reads as a list."""
    rows = [[cell.text for cell in row.cells] for row in block.table.rows[:3]] if block.table else []
    return any(
        sum(bool(_TABLES["header_cell"].match(text)) and _start_of(text) != "heading" for text in row) >= 2
        for row in rows
        if not any(map(_PATTERNS["plain_title"].fullmatch, row))
        or _TABLES["another_table"].search(" | ".join(row))
    )
