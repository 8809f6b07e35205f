"""Providers that are listed by a label: "Custodian" above, below or before a name."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from regsift.document import Block, Span
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.people.sections import heads_list
from regsift.facts.reports.providers.claims import Claim, may_be_provider
from regsift.facts.reports.providers.roles import is_label, roles_in
from regsift.facts.reports.stacks.lines import areas, stacked_lines
from regsift.facts.reports.stacks.model import Start
from regsift.mentions.names.aliases import aliases_after
from regsift.mentions.names.organisations import find_organisations

_PATTERNS = load_patterns("reports/providers", "listings")
# Labels this close to each other, in lines, belong to one list.
_NEIGHBOURS = 7
_MOST_NAMES_LINES = 24
_REPORT_LINES = 90
_OPENING = 250
_LONGEST_LISTED = 45


def listed_claims(blocks: Sequence[Block]) -> Iterator[Claim]:
    lines = _with_whole_labels(
        [line.span for area in areas(blocks) for line in stacked_lines(area, _start_of)]
    )
    labels = [
        number for number, line in enumerate(lines) if is_label(line.text) and _stands_free(lines, number)
    ]
    for run in _runs(labels):
        names_first = _name_at(lines, run[0] - 1) and not _name_at(lines, run[-1] + 1)
        for number in run:
            yield from _beside_label(lines, number, names_first=bool(names_first))
    for number, line in enumerate(lines):
        if _stands_free(lines, number):
            yield from _on_one_line(lines, number)
        if _PATTERNS["audit_report"].match(line.text):
            yield from _audit_signature(lines, number)


def _start_of(text: str) -> Start | None:
    return "heading" if is_label(text) or heads_list(text) else None


def _with_whole_labels(lines: Sequence[Span]) -> list[Span]:
    """Joins a label that runs over two lines, of which the first may be a label by itself."""
    joined: list[Span] = []
    for line in lines:
        last = joined[-1] if joined else None
        if last and line.start - last.end == 1 and is_label(f"{last.text} {line.text}"):
            joined[-1] = Span(line.body, last.start, line.end)
        else:
            joined.append(line)
    return joined


def _stands_free(lines: Sequence[Span], number: int) -> bool:
    """A line of running text may happen to begin with a role, in the middle or at the end of a sentence."""
    line, above = lines[number], lines[max(0, number - 1)]
    if line.body.text[above.end : line.start] == " " and len(above.text) > _LONGEST_LISTED:
        last_word = above.text.split()[-1]
        if last_word.isalpha() and (last_word.islower() or line.text.endswith(".")):
            return False
    return not line.text[:1].islower()


def _runs(labels: Sequence[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for number in labels:
        if not runs or number - runs[-1][-1] > _NEIGHBOURS:
            runs.append([])
        runs[-1].append(number)
    return runs


def _name_at(lines: Sequence[Span], number: int, offset: int = 0) -> str | None:
    """The firm that opens a line, and may run on to the next. An address may follow, but no sentence."""
    if not 0 <= number < len(lines) or is_label(lines[number].text):
        return None
    text, following = (
        lines[number].text[offset:][:300],
        "".join(line.text[:100] for line in lines[number + 1 : number + 2]),
    )
    if _PATTERNS["unfinished"].search(text) or _PATTERNS["name_end"].match(following):
        text = f"{text} {following}"
    names = find_organisations(text, bare=True)
    # "Hale, Marsh and Poe LLP" looks like three names.
    firms = [name for name in names if name.text.endswith("LLP")]
    partnership = [name for name in firms if _PATTERNS["partners"].fullmatch(text, 0, name.start)]
    names = partnership or [name for name in names if text[: name.start].strip().lower() in ("", "the")]
    if not names or not may_be_provider(names[0].text):
        return None
    if _PATTERNS["rare_form"].fullmatch(text, names[0].end):
        return text
    rest = text[aliases_after(text, names[0].end)[1] :]
    is_sure = (
        names[0].sign != "none"
        or ("&" in names[0].text and not rest)
        or (not rest and " " in text and bool(_PATTERNS["address"].match(following)))
    )
    return text[: names[0].end].strip() if is_sure and _PATTERNS["after_name"].match(rest) else None


def _beside_label(lines: Sequence[Span], number: int, *, names_first: bool) -> Iterator[Claim]:
    label = lines[number]
    places = [number - 1 if names_first else number + 1]
    if not names_first and _PATTERNS["several"].search(label.text):
        for later in range(number + 2, min(len(lines), number + _MOST_NAMES_LINES)):
            if is_label(lines[later].text) or len(lines[later].text) > 90:
                break
            places.append(later)
    for place in places:
        if name := _name_at(lines, place):
            start, end = min(label.start, lines[place].start), max(label.end, lines[place].end)
            yield from (Claim(name, role, start, end, 3) for role in roles_in(label.text))
    if not names_first and not _name_at(lines, number + 1):
        yield from _under_heading(label, lines[number + 1 : number + 4])


def _under_heading(label: Span, following: Sequence[Span]) -> Iterator[Claim]:
    """A paragraph under the heading "Custodian" mostly begins by naming the custodian."""
    lines = list(takewhile(lambda line: not is_label(line.text), following))
    text = " ".join(line.text[:_OPENING] for line in lines)[:_OPENING]
    firm = next((name for name in find_organisations(text) if may_be_provider(name.text)), None)
    is_named = firm and (firm.sign == "legal_form" or (firm.start == 0 and aliases_after(text, firm.end)[0]))
    if firm and is_named and not _PATTERNS["not_an_opening"].search(text, 0, firm.start):
        end = min(lines[-1].end, label.end + _OPENING)
        yield from (
            Claim(firm.text, role, label.start, end, 1)
            for role in roles_in(label.text)
            if role != "sub_adviser"
        )


def _on_one_line(lines: Sequence[Span], number: int) -> Iterator[Claim]:
    """ "Counsel: Hale & Poe LLP", or "Hale & Poe LLP, Counsel"."""
    line = lines[number]
    if (split := _PATTERNS["label_first"].match(line.text)) and is_label(split[1]):
        name, label = _name_at(lines, number, split.end()), split[1]
    elif len(line.text) < 130 and (split := _PATTERNS["label_last"].match(line.text)) and is_label(split[1]):
        name, label = _name_at(lines, number), split[1]
    else:
        return
    if name:
        yield from (Claim(name, role, line.start, line.end, 3) for role in roles_in(label))


def _audit_signature(lines: Sequence[Span], title: int) -> Iterator[Claim]:
    """The firm that signs the auditor's report, at the latest on the line after its town and date."""
    for number, line in enumerate(lines[title + 1 : title + _REPORT_LINES], title + 1):
        if signed := _PATTERNS["audit_firm"].fullmatch(line.text):
            yield Claim(signed["firm"], "auditor", line.start, line.end, 3)
            return
        if _PATTERNS["audit_end"].match("\n".join(above.text for above in lines[number - 2 : number])):
            return
