"""Rules as a self-contained HTML report."""

from collections.abc import Sequence
from pathlib import PurePath

from regsift.output.html import render_report
from regsift.output.rules import wording
from regsift.rules.model import Findings, Rule


def findings_html(results: Sequence[Findings], *, near_misses: bool = False) -> str:
    return render_report(
        "rules.html",
        results=results,
        near_misses=near_misses,
        wording=wording,
        marked=_marked,
        file_name=lambda findings: PurePath(findings.document.source).name,
    )


def _marked(rule: Rule) -> list[tuple[str, bool]]:
    """A rule's text in pieces, each with whether it is the value of a limit."""
    text, span = rule.span.body.text, rule.span
    pieces, done = [], span.start
    for value in sorted((limit.spans.value for limit in rule.limits), key=lambda value: value.start):
        if done <= value.start and value.end <= span.end:
            pieces += [(text[done : value.start], False), (value.text, True)]
            done = value.end
    return [
        (piece.replace("\t", " | "), marked) for piece, marked in [*pieces, (text[done : span.end], False)]
    ]
