"""Where a run-in heading, a list or a table of contents begins and ends."""

import pytest

from tests.support.reading import headings, read, sentence_with, sentences

OPENING = "The Fund buys the bonds of many issuers, and holds them until they are repaid."


def html(*paragraphs):
    return read("<html><body>" + "".join(f"<p>{text}</p>" for text in paragraphs) + "</body></html>")


@pytest.mark.parametrize(
    ("title", "sentence"),
    [
        ("COVERED BONDS", "Covered bonds are backed by a pool of loans."),
        ("U.K. GILTS", "U.K. gilts include bonds that follow an index."),
        ("BORROWING", "The Fund may borrow up to 10% of its assets."),
    ],
)
def test_capitals_before_a_dash_head_a_whole_sentence(title, sentence):
    last = read(f"{OPENING}\n\n{title} - {sentence}\n").sentences[-1]
    assert (last.section, last.text) == ((title,), sentence)


@pytest.mark.parametrize(
    "rule",
    [
        "SHORT SALES - Not permitted.",
        "WARRANTS - Up to 5% of net assets.",
        "WARRANTS - The limit is 5% of net assets.",
        "THE FUND INVESTS ONLY IN U.S. BONDS. They are held to maturity.",
    ],
)
def test_capitals_that_a_rule_needs_are_kept(rule):
    assert " ".join(sentences(read(f"{OPENING}\n\n{rule}\n"))[1:]) == rule


def test_full_stops_as_bullets():
    document = read(f"{OPENING}\n\nIt may not buy:\n\n .gold bars;\n\n . land; or\n\n .works of art.\n")
    assert sentences(document)[2:] == ["gold bars;", "land; or", "works of art."]
    assert document.sentences[-1].lead_in == "It may not buy:"


def test_a_sentence_in_capitals_runs_over_a_line():
    lines = [
        "THE FUND MAY NOT PLACE MORE THAN 5% OF ITS TOTAL ASSETS WITH ANY SINGLE",
        "BANK OR SAVINGS INSTITUTION. Deposits with the custodian count as well.",
    ]
    document = read("\n".join(lines))
    assert not headings(document)
    assert sentences(document)[0] == f"{lines[0]} BANK OR SAVINGS INSTITUTION."


def test_a_contents_title_heads_only_its_entries():
    document = html("<b>TABLE OF CONTENTS</b>", "Summary 1", "Risks 4", "Taxes 9", OPENING)
    assert sentence_with(document, "many issuers").section == ()


def test_an_index_without_entries_is_a_section():
    assert html("<b>Index</b>", OPENING, OPENING).sentences[-1].section == ("Index",)


def test_an_inline_item_after_a_page_break_stays_in_its_sentence():
    start = "No more than 25% of the assets of the Fund may be held (a) in the shares of one issuer or"
    document = read(f"{start}\n\f(b) in partnerships. Cash is left out.\n")
    assert sentences(document) == [f"{start} (b) in partnerships.", "Cash is left out."]


def test_a_run_in_heading_after_a_dash_replaces_the_one_before():
    document = html(f"<b>Options.</b> {OPENING}", "<b>— Rate Swaps</b>. The Fund may swap fixed rates.")
    last = document.sentences[-1]
    assert (last.section, len(document.sentences)) == (("Rate Swaps",), 2)


def test_an_items_run_in_heading_heads_only_that_item():
    document = html("The risks are these:", f"• <b>Call Risk.</b> {OPENING}", "• Prices may fall.")
    assert [sentence.section for sentence in document.sentences] == [(), ("Call Risk",), ()]


def test_an_items_title_under_a_prohibition_is_the_rule():
    document = html("The Fund may not invest in:", f"• <b>Real Estate.</b> {OPENING}")
    assert sentence_with(document, "Real Estate").lead_in == "The Fund may not invest in:"


def test_a_lead_in_does_not_reach_what_a_titled_entry_goes_on_to_explain():
    document = read(
        "Its cash holdings are limited to:\n\nBank Deposits. Deposits with large banks; and\n\n"
        "Treasury Bills. Bills of any state. These are sold at a discount.\n"
    )
    assert sentence_with(document, "any state").lead_in == "Its cash holdings are limited to:"
    assert sentence_with(document, "discount").lead_in is None
