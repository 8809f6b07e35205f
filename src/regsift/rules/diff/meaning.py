"""What can change a rule while its words stay the same: its tick, its lead-in, or a definition."""

from regsift.rules.diff.versions import Version
from regsift.rules.model import Rule


def marks(rule: Rule) -> dict[str, bool | None]:
    """What the ticks and table marks in a rule's own words permit."""
    span = rule.span
    found = {
        e.name: e.allowed
        for one in rule.permitted
        for e in one.entries
        if span.start <= e.span.start < span.end
    }
    return found or ({} if rule.sentence.block.ticked is None else {rule.text: rule.sentence.block.ticked})


def context(rule: Rule) -> str:
    """A rule's lead-ins and column headings."""
    row = rule.sentence.row
    headings = (heading.text for cell in row.cells for heading in cell.headings) if row else ()
    return " ".join(dict.fromkeys([*(span.text for span in rule.sentence.lead_ins), *headings]))


def definitions(rule: Rule) -> list[str]:
    spans = (
        span for limit in rule.limits for span in (limit.base_definition, limit.value_definition) if span
    )
    return list(
        dict.fromkeys(span.text for span in spans if not rule.span.start <= span.start < rule.span.end)
    )


def reading(rule: Rule) -> object:
    bounds = [(b.op, b.inclusive, b.value, b.unit, b.base, b.per) for b in rule.limits]
    return rule.effect, bounds, {condition.kind for condition in rule.conditions}


def means_the_same(old: Rule, before: Version, new: Rule, after: Version) -> bool:
    """For two rules with the same words. A lead-in that a page break cut off is no change."""
    ticks = [list(marks(rule).values()) for rule in (old, new)]
    if all(ticks) and None not in (*ticks[0], *ticks[1]) and ticks[0] != ticks[1]:
        return False
    if list(map(before.key, definitions(old))) != list(map(after.key, definitions(new))):
        return False
    if before.key(context(old)) == after.key(context(new)) or reading(old) == reading(new):
        return True
    if not (_stands_in(old, after) and _stands_in(new, before)):
        return False
    # Both versions have both lead-ins. The item moved from one list to another, or a break misled the reader.
    bounds = [[(limit.op, limit.value) for limit in rule.limits] for rule in (old, new)]
    moved = (old.effect == "forbids") != (new.effect == "forbids") or bounds[0] != bounds[1]
    return not (moved and context(old) and context(new))


def _stands_in(rule: Rule, other: Version) -> bool:
    """Whether the sentences that introduce a rule stand in the other version too."""
    table = rule.sentence.block.table
    lead_ins = (span for span in rule.sentence.lead_ins if table is None or span.start < table.span.start)
    return all(other.has_words(span.text) for span in lead_ins)
