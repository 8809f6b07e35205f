"""Whatever a file holds, a reader gives a document or a clear error, and loses no word."""

import re

from hypothesis import given
from hypothesis import strategies as st

from regsift.document.assemble import assemble
from regsift.document.readers.html import read_html
from regsift.document.readers.text import read_text
from regsift.errors import InputError
from tests.support.reading import read
from tests.support.word import make_docx, paragraph

WORD = "WORD"
PROSE = "The Fund buys the bonds of many issuers in many countries and holds them for years " * 2
SIGNS = [
    *[WORD] * 6, *" .,:;$()%*†•☒-|/\xa0\xad", PROSE,
    "1", "12", "(a)", "1.", "Item 1.", "Note 2 ", "the", "may", "Page 3", "...",
]  # fmt: skip
TAGS = ["p", "b", "sup", "table", "tr", "td", "td", "th", "ul", "ol", "li", "h2", "pre", "div"]
HTML = [
    *SIGNS, *(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")),
    "<br>", "<hr>", "<td rowspan=2>", "<td colspan=0>", "<thead>", '<a href="#a">', "<font size=+>", "<page>",
    '<p style="page-break-after:always">', '<div style="position:absolute;top:9px;left:5px">',
    '<div style="position:absolute;top:9px;left:300px;font:0">',
]  # fmt: skip
TEXT = [
    *SIGNS,
    *["\n"] * 5,
    "\n\n",
    "     ",
    "  ",
    "\t",
    "\f",
    "<TABLE>",
    "</TABLE>",
    "<S>",
    "<C>",
    "<CAPTION>",
    "-----",
    "/1/",
]
DOCX = [
    paragraph(WORD), paragraph("1."), paragraph(""), "<w:tbl><w:tr><w:tc/></w:tr></w:tbl>", "<w:tbl/>",
    paragraph('<w:r><w:sym w:char="zz"/><w:br/><w:footnoteReference w:id="9"/></w:r>'),
    paragraph(WORD, '<w:numPr><w:ilvl w:val="-3"/><w:numId w:val="1"/></w:numPr><w:outlineLvl w:val="x"/>'),
    f'<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="0"/><w:vMerge/></w:tcPr>'
    f'{paragraph(WORD)}</w:tc></w:tr></w:tbl>',
]  # fmt: skip


def documents(pieces):
    """Each `WORD` becomes a word of its own, so that its loss shows."""

    def numbered(parts):
        letters = iter(f" zq{a}{b} " for a in "bcdfghjklm" for b in "bcdfghjklm")
        return re.sub(WORD, lambda _: next(letters), "".join(parts))

    return st.lists(st.sampled_from(pieces), min_size=15, max_size=80).map(numbered)


def check(source, draft):
    document = assemble(draft, "sample")
    furniture = " ".join(line for lines in document.furniture.values() for line in lines)
    assert set(re.findall(r"zq\w\w", source)) == set(re.findall(r"zq\w\w", document.text + furniture))
    assert all(sentence.text == sentence.text.strip() != "" for sentence in document.sentences)


@given(documents(HTML))
def test_html_loses_no_word(html):
    check(html, read_html(html, "sample"))


@given(documents(TEXT))
def test_text_loses_no_word(text):
    check(text, read_text(text, "sample"))


@given(documents(DOCX), st.integers(0, 900), st.binary(max_size=3))
def test_a_damaged_word_file_is_read_or_refused(body, place, damage):
    data = make_docx(body, paragraph("It ends."))
    try:
        assert read(data[: place + 4] + damage + data[place + 4 + len(damage) :]).text.endswith("It ends.")
    except InputError as error:
        assert damage and error.source == "sample"


@given(
    documents([*TEXT, "<DOCUMENT>", "</DOCUMENT>", "<TEXT>", "</TEXT>", "<TYPE>", "<XML>", "<PDF>", "<p>"])
)
def test_a_damaged_submission_is_read_or_refused(text):
    try:
        assert read(f"<DOCUMENT><TEXT>{text}</DOCUMENT>").attachments
    except InputError as error:
        assert error.source == "sample"


def test_every_real_filing_is_read(shared_data):
    folders = [shared_data / name for name in ("prospectuses/us", "filings", "fund-reports")]
    for path in (path for folder in folders for path in folder.iterdir() if path.suffix != ".pdf"):
        document = read(path.read_bytes(), path.name)
        assert document.sections and len(document.sentences) > 10, path.name
        assert not re.search(r"</?(?:font|div|td|TABLE|PAGE|S|C)>|begin 644", document.text), path.name
