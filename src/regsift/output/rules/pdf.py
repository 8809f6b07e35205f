"""Rules as highlights on a copy of their PDF."""

from regsift.files import read_file
from regsift.output.highlights import BLUE, Highlight, highlighted_pdf
from regsift.output.rules.wording import rule_comment
from regsift.rules.model import Findings


def findings_pdf(findings: Findings, *, near_misses: bool = False) -> bytes:
    """For findings in a PDF that was read from a path."""
    document = findings.document
    highlights = [
        Highlight(rule.span.boxes(), rule_comment(f"Rule {number}, score {rule.score:.2f}", rule))
        for number, rule in enumerate(findings.rules, start=1)
    ]
    for rule in findings.near_misses if near_misses else ():
        comment = rule_comment(f"Near miss, score {rule.score:.2f}", rule)
        highlights.append(Highlight(rule.span.boxes(), comment, BLUE))
    data = read_file(document.source)
    return highlighted_pdf(data, document.source, highlights, document.unread_pages, document.ocr_pages)
