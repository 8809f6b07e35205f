import pytest

from regsift.errors import InputError
from tests.support.reading import read, sentence_with, sentences

HEADER = """\
<SEC-DOCUMENT>0000000123-24-000001.txt : 20240830
<SEC-HEADER>0000000123-24-000001.hdr.sgml : 20240830
ACCESSION NUMBER:\t\t0000000123-24-000001
CONFORMED SUBMISSION TYPE:\tN-CSR
CONFORMED PERIOD OF REPORT:\t20240630
FILED AS OF DATE:\t\t20240830
FILER:
\tCOMPANY DATA:
\t\tCOMPANY CONFORMED NAME:\t\tHARBOUR FUNDS
\t\tCENTRAL INDEX KEY:\t\t0000000123
<SERIES>
<SERIES-NAME>Harbour Bond Fund
</SERIES>
<SERIES>
<SERIES-NAME>Harbour Stock Fund
</SERIES>
</SEC-HEADER>
"""
FEED_HEADER = """\
<SUBMISSION>
<ACCESSION-NUMBER>0000000123-24-000001
<TYPE>N-CSR
<PERIOD>20240630
<FILING-DATE>20240830
<FILER><COMPANY-DATA>
<CONFORMED-NAME>HARBOUR FUNDS
<CIK>0000000123
</COMPANY-DATA></FILER>
<SERIES-NAME>Harbour Bond Fund
<SERIES-NAME>Harbour Stock Fund
"""


def part(kind, filename, content):
    tags = f"<TYPE>{kind}\n<SEQUENCE>1\n<FILENAME>{filename}"
    return f"<DOCUMENT>\n{tags}\n<TEXT>\n{content}\n</TEXT>\n</DOCUMENT>\n"


REPORT = part("N-CSR", "report.htm", "<html><h1>Report</h1><p>The Fund did well.</p></html>")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "header",
    [HEADER, FEED_HEADER, "-----BEGIN PRIVACY-ENHANCED MESSAGE-----\nProc-Type: 2001\n\n" + HEADER],
    ids=["public", "feed", "mail"],
)
def test_the_header_becomes_metadata(header, newline):
    document = read((header + REPORT).replace("\n", newline))
    assert document.metadata == {
        "form": "N-CSR",
        "filer": "HARBOUR FUNDS",
        "cik": "0000000123",
        "period": "2024-06-30",
        "filed": "2024-08-30",
        "accession": "0000000123-24-000001",
        "series": "Harbour Bond Fund\nHarbour Stock Fund",
    }
    assert (document.format, document.text) == ("sgml", "Report\nThe Fund did well.")


def test_attachments_are_listed_and_only_prose_is_read():
    document = read(
        HEADER
        + REPORT
        + part("EX-99.CERT", "cert.txt", "I have reviewed\nthis report.")
        + part("EX-99", "a.pdf", "<PDF>\nbegin 644 a.pdf\nM)5!$1BTQ+C0-\nend\n</PDF>")
        + part("EX-99", "logo", "begin 644 logo\nM_]C_X``02D9)\nend")
        + part("EX-101.SCH", "a.xsd", "<XBRL>\n<schema/>\n</XBRL>")
        + part("XML", "R1.htm", "<html><p>A copy of the statements.</p></html>")
    )
    assert sentences(document) == ["The Fund did well.", "I have reviewed this report."]
    assert sentence_with(document, "reviewed").section == ("EX-99.CERT",)
    assert [(a.filename, a.read) for a in document.attachments] == [
        ("report.htm", True), ("cert.txt", True), ("a.pdf", False),
        ("logo", False), ("a.xsd", False), ("R1.htm", False),
    ]  # fmt: skip


def test_a_form_in_xml_is_kept_as_filed():
    xml = '<?xml version="1.0"?>\n<edgarSubmission><name>A &amp; B</name></edgarSubmission>'
    document = read(HEADER + part("N-CEN", "primary_doc.xml", f"<XML>\n{xml}\n</XML>"))
    assert (document.attachments[0].xml, document.text) == (xml, "")


def test_inline_xbrl_in_its_wrapper_is_a_page():
    page = '<XBRL>\n<?xml version="1.0"?><html xmlns="x"><body><p>Sales rose.</p></body></html>\n</XBRL>'
    assert read(HEADER + part("10-K", "a.htm", page)).text == "Sales rose."


def test_html_that_opens_with_long_comments_is_still_html():
    page = "<!-- " + "made by a program " * 500 + "--><html><p>Sales <b>rose</b>.</p></html>"
    assert read(part("10-K", "a.htm", page)).text == "Sales rose."


def test_a_bare_document_names_its_form():
    assert read(REPORT).metadata == {"form": "N-CSR"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [(HEADER + REPORT[:-40], "cut off"), (HEADER, "without any document")],
    ids=["cut", "header"],
)
def test_an_incomplete_submission_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
