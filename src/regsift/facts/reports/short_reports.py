"""The short shareholder report of 2024 on, which gives net assets among a few statistics, and no schedule."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from regsift.document import Document
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Fund
from regsift.facts.reports.printed.figures import scale_of
from regsift.facts.reports.printed.model import Line, cite_lines
from regsift.facts.reports.titles import titled_fund, whole_date
from regsift.mentions.values.money import find_amounts

_PATTERNS = load_patterns("reports", "short_reports")
_LONGEST_LINE = 300
_MOST_STATISTICS = 8


def short_report_funds(document: Document, lines: Sequence[Line]) -> Iterator[Fund]:
    fund = None
    for number, line in enumerate(lines):
        if _PATTERNS["opening"].search(line.text[:_LONGEST_LINE]):
            fund = _opened(document, lines, number)
        elif fund and (found := _net_assets(lines[number : number + 2])):
            net_assets, quoted = found
            evidence = {**fund.evidence, "net_assets": cite_lines(document, quoted)}
            yield replace(fund, net_assets=net_assets, evidence=evidence)
            fund = None


def _net_assets(lines: Sequence[Line]) -> tuple[float, Sequence[Line]] | None:
    """The amount beside the first line's label, or else under it, with the lines that show it."""
    line, below = lines[0], lines[-1]
    for at, piece in enumerate(line.pieces[:_MOST_STATISTICS]):
        beside = " ".join(other.text for other in line.pieces[at:])[:_LONGEST_LINE]
        if not (label := _PATTERNS["statistic"].search(beside)):
            continue
        under = next((other.text for other in below.pieces if other.overlaps(piece.left, piece.right)), "")
        scale = scale_of(label[0]) or 1
        if amounts := find_amounts(beside[label.end() :]):
            return float(amounts[0].value) * scale, [line]
        if (amounts := find_amounts(under[:_LONGEST_LINE])) and amounts[0].start == 0:
            return float(amounts[0].value) * scale, lines
    return None


def _opened(document: Document, lines: Sequence[Line], at: int) -> Fund:
    """The report's prescribed first sentence names the fund and the period."""
    fund = titled_fund(document, lines, at)
    sentence = " ".join(line.text for line in lines[at : at + 3])
    evidence = cite_lines(document, [lines[at]])
    if about := _PATTERNS["name"].search(sentence):
        fund = replace(fund, name=about[1], evidence={**fund.evidence, "name": evidence})
    if (ending := _PATTERNS["period_end"].search(sentence)) and (as_of := whole_date(ending[1])):
        fund = replace(fund, as_of=as_of, evidence={**fund.evidence, "as_of": evidence})
    return fund
