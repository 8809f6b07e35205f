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


def short_report_funds(document: Document, lines: Sequence[Line]) -> Iterator[Fund]:
    fund = None
    for number, line in enumerate(lines):
        text = line.text[:_LONGEST_LINE]
        if _PATTERNS["opening"].search(text):
            fund = _opened(document, lines, number)
        elif (
            fund
            and (label := _PATTERNS["statistic"].search(text))
            and (amounts := find_amounts(text[label.end() :]))
        ):
            net_assets = float(amounts[0].value) * (scale_of(label[0]) or 1)
            evidence = {**fund.evidence, "net_assets": cite_lines(document, [line])}
            yield replace(fund, net_assets=net_assets, evidence=evidence)
            fund = None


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
