"""Small fund reports for tests, written as rows of cells with "|" between them."""

from html import escape

from regsift.document import read_bytes
from regsift.facts.reports.find import report_facts


def table(rows):
    """A cell that starts with "!" is bold, each ">" sets it in, and "¶" is a line break."""
    lines = [line.strip() for line in rows.strip().splitlines()]
    return (
        "<table>" + "".join(f"<tr>{''.join(map(_cell, line.split('|')))}</tr>" for line in lines) + "</table>"
    )


def _cell(text):
    words = text.strip().lstrip(">")
    indent = 12 * (len(text.strip()) - len(words))
    content = escape(words.removeprefix("!")).replace("¶", "<br>")
    content = f"<b>{content}</b>" if words.startswith("!") else content
    return f'<td style="padding-left:{indent}pt">{content}</td>'


def paragraphs(*texts):
    """One that starts with "!" is bold."""
    made = (f"<b>{escape(text[1:])}</b>" if text.startswith("!") else escape(text) for text in texts)
    return "".join(f"<p>{text.replace('¶', '<br>')}</p>" for text in made)


def html_report(*parts):
    return report_facts(read_bytes(f"<html><body>{''.join(parts)}</body></html>".encode(), "report.html"))


def text_report(text):
    return report_facts(read_bytes(text.encode(), "report.txt"))


def holdings_of(fund):
    return [(holding.name, holding.quantity, holding.value) for holding in fund.holdings]
