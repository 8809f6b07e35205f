"""Rejoining a paragraph that a page or column break has cut."""

from regsift.document.draft import DraftBlock, DraftTable, Fragment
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
    """Footnotes that stood between the two halves follow the whole paragraph."""
    joined = list[DraftBlock | DraftTable]()
    open_block: DraftBlock | None = None
    tail = ""
    for block in blocks:
        if isinstance(block, DraftTable):
            open_block = None
        elif block.kind != "footnote":
            text = block.text
            if (
                open_block
                and block.after_break
                and block.kind == "paragraph"
                and not block.run_in
                and _goes_on(tail, text)
            ):
                if (
                    not open_block.fragments[-1].text.endswith(("\n", " "))
                    and open_block.fragments[-1].origin is None
                ):
                    open_block.fragments.append(Fragment("\n", open_block.fragments[-1].page))
                open_block.fragments += block.fragments
                tail = f"{tail[-_SHORTEST_CUT_TEXT:]} {text}"
                continue
            open_block, tail = block if block.kind in ("paragraph", "item") and text else None, text
        joined.append(block)
    return joined


def _goes_on(before: str, after: str) -> bool:
    if not after or before.endswith((";", ":", "; and", "; or", "; et", "; ou")):
        return False
    if after[0].islower():
        return True
    if ends_sentence(before):
        return before.endswith(" U.S.") and after.partition(" ")[0] not in wording().sentence_starters
    starts_anew = after.partition(" ")[0] in wording().sentence_starters
    return is_unfinished(before) or (len(before) >= _SHORTEST_CUT_TEXT and not starts_anew)
