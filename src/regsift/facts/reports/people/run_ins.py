"""Several people in one line of running text: "Directors: A, B and C"."""

from itertools import pairwise

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.people.sections import heads_list
from regsift.facts.reports.stacks.model import StackedLine
from regsift.mentions.names.people import find_people

_PATTERNS = load_patterns("reports/people", "lists")
_LONGEST_LINE = 1500


def one_to_a_line(line: StackedLine) -> list[StackedLine]:
    """Cuts a line before each name, after a run-in heading or where several officers certify together."""
    text = line.text
    opening = _PATTERNS["run_in_heading"].match(text)
    heading = opening if opening and heads_list(opening[1]) else None
    if len(text) > _LONGEST_LINE or not (heading or _PATTERNS["signing"].search(text)):
        return [line]
    first = heading.end() if heading else 0
    cuts = [(0, 0), *([(heading.end(1), first)] if heading else [])]
    for person in find_people(text, bare=heading is not None):
        gap = _PATTERNS["between_names"].search(text, max(first, person.start - len(", and ")), person.start)
        if gap and _PATTERNS["after_name"].match(text, person.end):
            cuts.append(gap.span())
    return [
        line._replace(span=line.span.part(start, end))
        for (_, start), (end, _) in pairwise([*cuts, (len(text), 0)])
        if start < end
    ]
