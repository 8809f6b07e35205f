"""Finds the funds that a document describes, by what its headings say and by what follows them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from regsift.document import Block, Document
from regsift.rules.cues import Phrasebook
from regsift.rules.scope.names import NameIndex, Title, name_key, read_title

# How many blocks may stand between a fund's name and its objective, and how many make a cover.
_LOOK_BACK, _COVER = 40, 60
_LONGEST_TITLE = 200
_NEARLY_ALWAYS = 0.9
_NUMBERING = re.compile(r"^(?:\(?(?:\d{1,2}(?:\.\d{1,2})?|[IVX]{1,4}|[A-Za-z])[.)] ?|\d{1,2} |[-–•►] ?)")


class Funds(NamedTuple):
    names: tuple[str, ...]
    search: NameIndex
    # The blocks that open a fund's own pages.
    titles: dict[Block, str]


def find_funds(document: Document, book: Phrasebook) -> Funds:
    finder = _Finder(document, book)
    labelled = dict(finder.labelled())
    described = finder.described()
    found = {**labelled, **described}
    titles = [found[index] for index in sorted(found)]
    if len(series := finder.from_metadata()) == 1 or len({name_key(title.name) for title in titles}) < 2:
        titles = series or _most_telling(finder.on_cover(), titles, finder.product())
    names, prefix_words = _spellings(finder.without_tails(titles))
    groups = finder.groups(
        {index: names[key] for index, t in described.items() if (key := _known_key(t, names))}
    )
    funds = tuple(dict.fromkeys(names.values()))
    aliases = {**groups, **{key: (name,) for key, name in names.items()}}
    return Funds(
        funds,
        NameIndex(aliases, [*prefix_words, *book.lexicon["before_names"]]),
        {document.blocks[i]: names[key] for i, t in found.items() if (key := _known_key(t, names))},
    )


def _most_telling(cover: list[Title], described: list[Title], product: list[Title]) -> list[Title]:
    """A statement of additional information lists its funds on its cover and describes none by itself."""
    return cover if len(cover) > 1 and not described and not product else described or product or cover


def _known_key(title: Title, names: dict[tuple[str, ...], str]) -> tuple[str, ...] | None:
    return next((key for key in (name_key(title.full), name_key(title.name)) if key in names), None)


def _spellings(titles: list[Title]) -> tuple[dict[tuple[str, ...], str], set[str]]:
    """The ways in which each fund is called, and the words of the umbrella's name."""
    prefixes = Counter(
        name_key(prefix) for prefix, _ in {(t.prefix, name_key(t.name)) for t in titles} if prefix
    )
    shared = {prefix for prefix, count in prefixes.items() if count > 1}
    names: dict[tuple[str, ...], str] = {}
    for title in titles:
        short = name_key(title.prefix) in shared or name_key(title.name) in names
        name = title.name if short else title.full
        key = name_key(name)
        # "Acme Funds Global Bond Fund", with no dash, after "Global Bond Fund".
        known = next(
            (names[key[len(p) :]] for p in shared if key[: len(p)] == p and key[len(p) :] in names), name
        )
        names.setdefault(key, known)
    prefix_words = {word for prefix in prefixes for word in prefix}
    keys = list(names)
    for length in range(1, 4):
        # "Acme Bond Fund" and "Acme Income Fund" are often just "Bond Fund" and "Income Fund".
        if len(keys) > 1 and len({key[:length] for key in keys}) == 1:
            prefix_words.update(keys[0][:length])
            names |= {
                key[length:]: names[key]
                for key in keys
                if len(key) - length > 1 and key[length:] not in names
            }
    return {key: name for key, name in names.items() if key}, prefix_words


class _Finder:
    def __init__(self, document: Document, book: Phrasebook) -> None:
        self._document, self._blocks, self._book = document, document.blocks, book
        text = document.text
        self._starts = [
            text[block.span.start : min(block.span.end, block.span.start + 60)] for block in self._blocks
        ]
        self._openings = tuple(book.lexicon["openings"])
        self._titles: dict[str, Title | None] = {}

    def _title(self, text: str) -> Title | None:
        if text not in self._titles:
            self._titles[text] = read_title(text, self._book) if len(text) <= _LONGEST_TITLE else None
        return self._titles[text]

    def labelled(self) -> Iterator[tuple[int, Title]]:
        labels = tuple(self._book.lexicon["labels"])
        for index, start in enumerate(self._starts):
            if not (lower := start.lower()).startswith(labels) or self._blocks[index].kind == "contents":
                continue
            label = next(label for label in labels if lower.startswith(label))
            rest = self._blocks[index].text[len(label) : _LONGEST_TITLE]
            if not rest.strip(" :") and index + 1 < len(self._blocks):
                index, rest = index + 1, ":" + self._blocks[index + 1].text[:_LONGEST_TITLE]
            name = re.split(r"[\t\n]|\s(?:Legal entity|Identifiant d)", rest.lstrip(" :\t"))[0]
            if rest.lstrip(" ").startswith((":", "\t")) and (title := self._title(name)):
                yield index, title

    def described(self) -> dict[int, Title]:
        """The headings that a fund's objective follows."""
        floor, found = 0, dict[int, Title]()
        for index in range(len(self._blocks)):
            if self._is_opening(index):
                if named := self._name_before(index, max(floor, index - _LOOK_BACK)):
                    found[named[0]] = named[1]
                floor = index
        return {index: self._unwrapped(index, title) for index, title in self._confirmed(found)}

    def _name_before(self, index: int, floor: int) -> tuple[int, Title] | None:
        """The nearest heading that ends as a name does, or else the nearest that may be a name."""
        best, level = None, self._blocks[index].level if self._blocks[index].kind == "heading" else 10**6
        for earlier in range(index - 1, floor - 1, -1):
            block = self._blocks[earlier]
            if block.kind != "heading" and not (index - earlier < 4 and block.kind in ("paragraph", "item")):
                continue
            title = None if self._names_umbrella(earlier) else self._title(block.text)
            if title and title.form == "noun":
                return None if self._ends_list(earlier) else (earlier, title)
            ranks_higher = block.kind == "heading" and (
                block.level < level or (block.level == level and not best)
            )
            if title and title.form == "bare" and ranks_higher:
                best, level = (earlier, title), block.level
        return best

    def _ends_list(self, index: int) -> bool:
        """The last name in a list of funds does not head the general objective that follows the list."""
        block, before = self._blocks[index], self._blocks[max(0, index - 1)]
        title = (
            self._title(before.text)
            if index and (before.kind, before.level) == (block.kind, block.level)
            else None
        )
        return title is not None and title.form == "noun"

    def _names_umbrella(self, index: int) -> bool:
        """What follows "a sub-fund of" is the umbrella."""
        return index > 0 and self._blocks[index - 1].text[-3:].lower() in (" of", " de")

    def _confirmed(self, found: dict[int, Title]) -> Iterator[tuple[int, Title]]:
        """A name with no "Fund" in it counts if another shares its umbrella's name or its subheadings."""
        counts = Counter(name_key(title.full) for title in found.values())
        prefixes = Counter(
            name_key(prefix) for prefix, _ in {title[:2] for title in found.values()} if prefix
        )
        outlines = {index: self._outline(index) for index in found}
        alike = Counter(outline for outline, _ in {(outlines[i], name_key(t.full)) for i, t in found.items()})
        for index, title in found.items():
            shares = prefixes[name_key(title.prefix)] > 1 or (outlines[index] and alike[outlines[index]] > 1)
            if title.form == "noun" or (shares and counts[name_key(title.full)] <= 2):
                yield index, title

    def _outline(self, index: int) -> tuple[object, ...]:
        """A heading's rank and the first two headings after it. Empty if it does not head them."""
        level = self._blocks[index].level
        ahead = range(index + 1, min(index + _LOOK_BACK, len(self._blocks)))
        following = [i for i in ahead if self._blocks[i].kind == "heading" or self._is_opening(i)][:6]
        if len(following) < 2 or not any(map(self._is_opening, following)):
            return ()
        if self._blocks[following[0]].kind == "heading" and self._blocks[following[0]].level < level:
            return ()
        return level, *(
            name_key(_NUMBERING.sub("", self._starts[i], 1).partition(":")[0])[:3] for i in following[:2]
        )

    def _is_opening(self, index: int) -> bool:
        is_text = self._blocks[index].kind != "contents"
        return is_text and _NUMBERING.sub("", self._starts[index], 1).lower().startswith(self._openings)

    def _unwrapped(self, index: int, title: Title) -> Title:
        """A long name may be set as two headings. It is joined where it stands whole elsewhere."""
        if index == 0 or self._blocks[index - 1].table:
            return title
        first, second = self._blocks[index - 1].text, self._blocks[index].text
        whole = self._title(first + second if re.search(r"\w-$", first) else f"{first} {second}")
        is_longer = whole is not None and whole.form == title.form and whole.name != title.name
        return whole if whole and is_longer and whole.name.lower() in self._lower_text else title

    @cached_property
    def _lower_text(self) -> str:
        return self._document.text.lower()

    def without_tails(self, titles: list[Title]) -> list[Title]:
        """Drops a name that nearly always stands at the end of a longer one: it is its second line."""
        names = {title.name.lower() for title in titles}
        pairs = [(tail, name) for name in names for tail in _tails(name) if tail in names]
        text = self._lower_text.replace("\n", " ") if pairs else ""
        tails = {tail for tail, name in pairs if text.count(name) >= _NEARLY_ALWAYS * text.count(tail)}
        return [title for title in titles if title.name.lower() not in tails]

    def from_metadata(self) -> list[Title]:
        series = self._document.metadata.get("series", "")
        return [Title("", name.strip(), "noun") for name in re.split(r"[;\n]", series) if name.strip()]

    def on_cover(self) -> list[Title]:
        found: dict[tuple[str, ...], Title] = {}
        for index, block in enumerate(self._blocks[:_COVER]):
            if block.kind == "contents" or self._names_umbrella(index):
                continue
            for line in _lines(block):
                if (title := self._title(line)) and title.form == "noun":
                    found.setdefault(name_key(title.full), title)
        text = self._document.text
        return [
            title
            for title in found.values()
            if len(found) == 1 or text.count(title.name[-20:]) > 1 or title.name.isupper()
        ]

    def product(self) -> list[Title]:
        """The name under "Product" in a key information document."""
        for index, start in enumerate(self._starts[:12]):
            if start.lower() in self._book.lexicon["product_headings"]:
                titles = (
                    self._title(block.text[:_LONGEST_TITLE]) for block in self._blocks[index + 1 : index + 3]
                )
                return [title for title in titles if title and ":" not in title.full][:1]
        return []

    def groups(self, described: dict[int, str]) -> dict[tuple[str, ...], tuple[str, ...]]:
        """Headings such as "Equity Sub-Funds", with the funds that are described under them."""
        groups: dict[tuple[str, ...], list[str]] = {}
        current = None
        for index in sorted(described):
            headings = (b for b in self._blocks[max(0, index - 3) : index] if b.kind == "heading")
            titles = [
                t
                for b in headings
                if (t := self._title(b.text)) and t.form == "group" and not b.text.endswith("-")
            ]
            current = name_key(titles[-1].full) if titles else current
            if current:
                groups.setdefault(current, []).append(described[index])
        return {key: tuple(dict.fromkeys(funds)) for key, funds in groups.items() if len(groups) > 1}


def _tails(name: str) -> Iterator[str]:
    return (name[space.end() :] for space in re.finditer(" ", name))


def _lines(block: Block) -> list[str]:
    if block.table:
        return [row.cells[0].text for row in block.table.rows[:_COVER]]
    return [block.text] if block.span.end - block.span.start <= _LONGEST_TITLE else []
