"""One small prospectus in every format. Each reader must make the same of it."""

import io
from itertools import pairwise

import docx
import pytest

from regsift.document import read, read_bytes
from tests.support.pdf import BOLD, Text, lines, make_pdf
from tests.support.reading import column_headings, rows, sentence_with

INTRO = [
    "The Fund invests at least 80% of its net assets in the bonds of U.S. issuers, such as",
    "Acme Inc. and its peers. It may hold certificates of deposit.",
]
ITEMS = ["borrow money;", "sell securities short."]
TABLE = [["Asset", "Minimum", "Maximum"], ["Bonds", "80%", "100%"], ["Cash", "0%", "20%"]]
RISK = "Bond prices fall when interest rates rise, and an issuer can fail to pay its debts."


def as_html():
    table = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in TABLE)
    items = "".join(f"<li>{item}</li>" for item in ITEMS)
    return f"""<html><h1>POLICY</h1><h2>Investment Limits</h2><p>{"<br>".join(INTRO)}</p>
        <p>The Fund may not:</p><ul>{items}</ul><p>These limits apply:</p><table>{table}</table>
        <h1>RISKS</h1><p>{RISK}</p></html>""".encode()


def as_text():
    table = "\n".join(f"{name:20}{least:>10}{most:>12}" for name, least, most in TABLE)
    items = "\n".join(f"  - {item}" for item in ITEMS)
    parts = ["POLICY", "Investment Limits", "\n".join(INTRO), "The Fund may not:", items]
    return "\n\n".join([*parts, "These limits apply:", table, "RISKS", RISK]).encode()


def as_sgml():
    return b"<SEC-DOCUMENT>\n<DOCUMENT>\n<TYPE>497\n<TEXT>\n%s\n</TEXT>\n</DOCUMENT>\n" % as_html()


def as_docx():
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("POLICY", 1)
    document.add_heading("Investment Limits", 2)
    document.add_paragraph(" ".join(INTRO))
    document.add_paragraph("The Fund may not:")
    for item in ITEMS:
        document.add_paragraph(item, "List Bullet")
    document.add_paragraph("These limits apply:")
    for row, texts in zip(document.add_table(3, 3).rows, TABLE, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.add_heading("RISKS", 1)
    document.add_paragraph(RISK)
    document.save(file)
    return file.getvalue()


def as_pdf():
    cells = [
        Text(text, 72 + 150 * column, 310 + 16 * row, BOLD if row == 0 else "Helvetica")
        for row, texts in enumerate(TABLE)
        for column, text in enumerate(texts)
    ]
    return make_pdf(
        [
            Text("POLICY", y=120, font=BOLD, size=16),
            Text("Investment Limits", y=150, font=BOLD, size=12),
            *lines(*INTRO, "", "The Fund may not:", y=175),
            *lines(*(f"- {item}" for item in ITEMS), x=84, y=230, leading=16),
            Text("These limits apply:", y=280),
            *cells,
            Text("RISKS", y=390, font=BOLD, size=16),
            Text(RISK, y=415),
        ]
    )


MAKERS = {"pdf": as_pdf, "html": as_html, "sgml": as_sgml, "docx": as_docx, "text": as_text}


@pytest.fixture(scope="module", params=MAKERS)
def document(request):
    return read_bytes(MAKERS[request.param](), "sample")


@pytest.mark.parametrize("format", MAKERS)
def test_the_content_decides_the_format(format, tmp_path):
    path = tmp_path / ("sample.txt" if format == "pdf" else "sample.pdf")
    path.write_bytes(MAKERS[format]())
    document = read(path)
    assert (document.format, document.language, document.source) == (format, "en", str(path))


def test_sentences_with_their_sections_and_lead_ins(document):
    limits = ("POLICY", "Investment Limits")
    assert [(s.text, s.section, s.lead_in) for s in document.sentences] == [
        (f"{INTRO[0]} Acme Inc. and its peers.", limits, None),
        ("It may hold certificates of deposit.", limits, None),
        ("The Fund may not:", limits, None),
        *((item, limits, "The Fund may not:") for item in ITEMS),
        ("These limits apply:", limits, None),
        *(("\t".join(row), limits, "These limits apply:") for row in TABLE[1:]),
        (RISK, ("RISKS",), None),
    ]


def test_sections_are_a_tree_that_covers_the_text(document):
    policy, risks = document.sections
    assert [child.title for child in policy.children] == ["Investment Limits"]
    assert f"{policy.span.text}\n{risks.span.text}" == document.text


def test_a_row_knows_its_column_headings(document):
    assert [rows(table) for table in document.tables] == [TABLE]
    assert [column_headings(cell) for cell in sentence_with(document, "Cash").row.cells] == [
        [h] for h in TABLE[0]
    ]


def test_spans_are_slices_of_one_text_in_order(document):
    assert "\n".join(block.text for block in document.blocks) == document.text
    spans = [sentence.span for sentence in document.sentences]
    assert all(span.text == document.text[span.start : span.end] for span in spans)
    assert all(before.end < after.start for before, after in pairwise(spans))


def test_only_a_format_with_pages_gives_pages_and_boxes(document):
    is_pdf = document.format == "pdf"
    assert {sentence.page for sentence in document.sentences} == {1 if is_pdf else None}
    assert len(document.sentences[0].span.boxes()) == (2 if is_pdf else 0)
    assert not document.unread_pages
