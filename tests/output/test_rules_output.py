from dataclasses import replace
from fractions import Fraction

import pytest

from regsift.document import read_bytes
from regsift.output.document.json import document_json
from regsift.output.document.sheets import sentences_sheet
from regsift.output.document.text import document_text
from regsift.output.json import json_line
from regsift.output.rules.html import findings_html
from regsift.output.rules.json import findings_json
from regsift.output.rules.sheets import findings_sheets, findings_table
from regsift.output.rules.terminal import show_findings, summarise_findings
from regsift.output.rules.wording import limit_notes, limit_text
from regsift.output.wording import page_ranges
from regsift.rules.model import Condition, Findings, Limit, LimitSpans, Override, Rule, Scope

TEXT = "The Fund may invest up to 10% of its net assets in bonds of <b>Alder & Birch</b> when it buys them."


@pytest.fixture(scope="module")
def findings():
    document = replace(read_bytes(TEXT.encode(), "a.txt"), unread_pages=(2, 3, 4, 9), ocr_pages=(7,))
    sentence = document.sentences[0]
    limit = Limit(
        "max",
        Fraction(10),
        "percent",
        LimitSpans(sentence.span.part(26, 29)),
        base="net_assets",
        subject="bonds",
    )
    rule = Rule(sentence.span, sentence, 0.9, "limits", Scope("funds", ("Heron Fund",)), limits=(limit,))
    return Findings(document, (rule,), (), ("Heron Fund", "Wren Fund"), 0.4, "default-1")


def printed(show, findings, capsys):
    show(findings)
    return " ".join(capsys.readouterr().out.split())


def test_every_output_has_the_limits_and_the_funds(findings, capsys):
    outputs = [
        printed(show_findings, findings, capsys),
        findings_html([findings]),
        str(findings_sheets([findings])),
        str(findings_table([findings])),
    ]
    for output in outputs:
        assert "at most 10% of net assets" in output and "Heron Fund" in output
    (rule,) = findings_json(findings)["rules"]
    assert rule["funds"] == ["Heron Fund"]
    assert '"op": "max", "value": 10, "unit": "percent", "base": "net_assets", "per": null' in json_line(rule)


def test_every_output_names_the_unread_and_the_scanned_pages(findings, capsys):
    outputs = [
        printed(show_findings, findings, capsys),
        printed(summarise_findings, findings, capsys),
        findings_html([findings]),
        str(findings_sheets([findings])[0]),
        str(findings_table([findings])),
        document_text(findings.document),
        str(sentences_sheet([findings.document])),
    ]
    for output in outputs:
        assert "Pages 2–4, 9 could not be read" in output and "Page 7 had to be read by OCR" in output
    for result in (findings_json(findings), document_json(findings.document)):
        assert (result["unread_pages"], result["ocr_pages"]) == ([2, 3, 4, 9], [7])


def test_the_report_escapes_text_marks_figures_and_loads_nothing(findings):
    report = findings_html([findings])
    assert "&lt;b&gt;Alder &amp; Birch" in report and "<mark>10%</mark>" in report
    assert "<script" not in report and "<link" not in report and "src=" not in report


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"op": "min", "value": Fraction(200, 3)}, "at least 66.67% of net assets: bonds"),
        ({"value": Fraction("0.125"), "inclusive": False}, "less than 0.125% of net assets: bonds"),
        ({"value": Fraction(100), "per": "issuer", "subject": ""}, "at most 100% of net assets per issuer"),
        ({"measure": "commitment"}, "at most 10% of net assets: bonds (commitment)"),
        ({"op": "min", "value": "BBB-", "unit": "rating", "base": None}, "at least BBB-: bonds"),
        ({"value": Fraction(1), "unit": "years", "base": None}, "at most 1 year: bonds"),
        (
            {"value": Fraction(5_000_000), "unit": "amount", "base": None, "currency": "EUR"},
            "at most EUR 5,000,000: bonds",
        ),
    ],
)
def test_a_limit_in_words(findings, changes, expected):
    assert limit_text(replace(findings.rules[0].limits[0], **changes)) == expected


def test_what_qualifies_a_limit_is_told(findings):
    rule = findings.rules[0]
    limit = replace(
        rule.limits[0],
        conditions=(Condition("at_purchase", rule.span),),
        exceptions=(Override(rule.span, None, replace(rule.limits[0], value=Fraction(35))),),
        base_definition=rule.span,
        base_excludes_cash=True,
    )
    assert limit_notes(limit) == [
        "at purchase",
        "exception: 35%",
        "the base leaves out cash, as defined elsewhere",
    ]


def test_page_ranges():
    assert page_ranges([12, 5, 6, 7, 2, 6]) == "2, 5–7, 12"


def test_a_column_widens_for_a_text_that_no_row_could_show(findings):
    def width(doubt):
        doubtful = replace(findings, rules=(replace(findings.rules[0], doubts=(doubt,)),))
        sheet = next(sheet for sheet in findings_sheets([doubtful]) if sheet.name == "Rules")
        return next(column.width for column in sheet.columns if column.title == "Needs a person")

    assert width("word " * 300) > 2 * width("word")


@pytest.mark.parametrize(("files", "first"), [(1, "Rule"), (2, "File")])
def test_the_file_is_printed_only_where_there_are_several(findings, files, first):
    rules = next(sheet for sheet in findings_sheets([findings] * files) if sheet.name == "Rules")
    titles = [rules.columns[index].title for index in rules.printed]
    assert (titles[0], titles[-1]) == (first, "Needs a person")
