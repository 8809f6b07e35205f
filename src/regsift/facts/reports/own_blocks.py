"""The parts of a filing in which the fund speaks of itself."""

from regsift.document import Block, Document
from regsift.facts.patterns import load_patterns

_PATTERNS = load_patterns("reports", "own_blocks")
_LONGEST_TITLE = 80


def own_blocks(document: Document) -> list[Block]:
    """Part C and the contracts filed name other firms' people, and are left out."""
    # The cover lists Part C too, so only one in the second half of the main document opens it.
    exhibits = (section.span.start for section in document.sections if section.title.startswith("EX-"))
    middle = next(exhibits, len(document.text)) / 2
    found, in_part_c = [], False
    for block in document.blocks:
        if block.kind == "contents":
            continue
        if block.table is None and len(block.text) < _LONGEST_TITLE:
            in_part_c |= block.span.start > middle and bool(_PATTERNS["part_c"].match(block.text))
            in_part_c &= not _PATTERNS["signatures"].match(block.text)
        part = "".join(block.section[:1])
        if not in_part_c and (not part.startswith("EX-") or _PATTERNS["own_exhibit"].match(part)):
            found.append(block)
    return found
