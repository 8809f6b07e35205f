"""Rejoining a paragraph that a page or column break has cut."""

from regsift.document.draft import DraftBlock, DraftTable
from regsift.document.wording import wording

_CLOSERS = '"”’»)] '
# Anything shorter that lacks a full stop is more likely a label than half a sentence.
_SHORTEST_CUT_TEXT = 70


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith((".", "!", "?", ":", ";", "…"))


def is_unfinished(text: str) -> bool:
    """Whether a text plainly stops in the middle of a sentence."""
    return text.endswith((",", "-", "'", "’", "(")) or text.rpartition(" ")[2] in wording().linking_words


def rejoin(blocks: list[DraftBlock | DraftTable]) -> list[DraftBlock | DraftTable]:
    """Footnotes, and a title repeated at the top of the page, then follow the whole paragraph."""
    joined = list[DraftBlock | DraftTable]()
    cut: DraftBlock | None = None
    is_under_title = False
    for block in blocks:
        if isinstance(block, DraftTable):
            cut = None
        elif block.kind == "heading" and block.after_break and not is_under_title:
            is_under_title = True
        elif block.kind != "footnote":
            is_rest = (
                cut
                and block.kind == "paragraph"
                and not block.run_in
                and (block.after_break or is_under_title)
            )
            if cut and is_rest and _goes_on(_ending(cut), block.text, is_under_title=is_under_title):
                _extend(cut, block)
                is_under_title = False
                continue
            cut = block if block.kind in ("paragraph", "item") and block.fragments else None
            is_under_title = False
        joined.append(block)
    return joined


def _ending(block: DraftBlock) -> str:
    return DraftBlock(block.kind, block.fragments[-8:]).text


def _extend(block: DraftBlock, rest: DraftBlock) -> None:
    last = block.fragments[-1]
    if not last.text[-1:].isspace():
        last.text += "\n"
    block.fragments += rest.fragments


def _goes_on(before: str, after: str, *, is_under_title: bool) -> bool:
    if not after or before.endswith((";", ":", "; and", "; or", "; et", "; ou")):
        return False
    if is_under_title:
        return after[0].islower() and not ends_sentence(before) and len(before) >= _SHORTEST_CUT_TEXT
    if after[0].islower():
        return True
    if ends_sentence(before):
        return before.endswith(" U.S.") and after.partition(" ")[0] not in wording().sentence_starters
    starts_anew = after.partition(" ")[0] in wording().sentence_starters
    return is_unfinished(before) or (len(before) >= _SHORTEST_CUT_TEXT and not starts_anew)
