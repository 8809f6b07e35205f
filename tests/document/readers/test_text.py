import pytest

from tests.support.reading import column_headings, headings, outline, read, rows, sentence_with, sentences

WRAPPED = """\
                          INVESTMENT RESTRICTIONS

Fundamental Policies
--------------------

     The Fund has adopted the restrictions below. They can be changed only by
a vote of its shareholders, and for that purpose a majority is the lesser of
(i) 67% of the shares that are present at a meeting or (ii) half of all of the
shares. They apply at the time of purchase, to each invest-
ment that the Fund makes.
     The Fund may not:

     1.   Invest more than 25% of its total assets in any one industry, except
          U.S. Government securities.
     2.   Borrow money, except:
          (a)  from banks; or
          (b)  for temporary purposes.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_hard_wrapped_prose(newline):
    document = read(WRAPPED.replace("\n", newline))
    assert headings(document) == ["INVESTMENT RESTRICTIONS", "Fundamental Policies"]
    assert sentences(document)[2:] == [
        "They apply at the time of purchase, to each investment that the Fund makes.",
        "The Fund may not:",
        "Invest more than 25% of its total assets in any one industry, except U.S. Government securities.",
        "Borrow money, except:",
        "from banks; or",
        "for temporary purposes.",
    ]
    assert document.sentences[-1].lead_in == "The Fund may not: Borrow money, except:"
    assert document.sentences[-1].section == ("INVESTMENT RESTRICTIONS", "Fundamental Policies")


def test_one_paragraph_to_a_line():
    long = "The Fund buys the bonds of many issuers in many countries. " * 5
    document = read(f"Investment policy\n{long}\nRisks\n{long}\nIt may hold:\n- cash\n- gold\n")
    assert [kind for kind, _ in outline(document)] == ["heading", "paragraph"] * 2 + [
        "paragraph",
        "item",
        "item",
    ]


def test_short_lines_that_each_state_a_limit_stay_apart():
    lines = ["Equities: 0% to 40% of net assets", "Bonds: 20% to 80% of net assets", "Cash: up to 10%"]
    assert sentences(read("\n".join(lines))) == lines


def test_double_spaced_and_justified_lines():
    document = read(
        "The  Fund  will  not  buy  the  shares   of  any  one  company  if  more  than\n\n"
        "5%  of  its  total  assets  would  then  be  held  in  the  shares   of  that\n\ncompany.\n"
    )
    assert len(document.sentences) == 1 and not document.tables


def test_a_soft_hyphen_at_a_line_end_joins_the_word():
    assert read("Le fonds achète des obli\u00ad\ngations.").text == "Le fonds achète des obligations."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_french_as_windows_saves_it(encoding):
    text = "Selon l’art. 5, Alpha Inc. (Alpha) détient 2,5 % des créances de l’émetteur."
    assert sentences(read(text.encode(encoding))) == [text]


def test_offsets_count_code_points_of_the_clean_text():
    document = read("😀 The e\u0301metteur cap\r\nis 10% of it.")
    start = document.text.index("10%")
    assert (start, document.span(start, start + 3).text) == (22, "10%")


@pytest.mark.parametrize("mark", ["\f", "\n<PAGE>\n", "\n<Page>   7\n"])
def test_pages_are_counted_and_their_furniture_is_dropped(mark):
    bodies = ["It was founded long ago.", "The Fund holds at most", "5% in cash.", "It ends here."]
    document = read(
        mark.join(f"Harbour Fund Prospectus\n{body}\nPage {n}\n" for n, body in enumerate(bodies, 11))
    )
    assert [(s.text, s.page) for s in document.sentences][-2:] == [
        ("The Fund holds at most 5% in cash.", 2),
        ("It ends here.", 4),
    ]
    assert document.page_count == 4


def test_a_blank_page_is_counted():
    assert read("It starts.\f\fIt ends.\f").sentences[1].page == 3


def test_a_footer_is_dropped_without_a_page_mark():
    document = read("The Fund holds at most\n\n        Page 12\n\n5% in cash.\n")
    assert sentences(document) == ["The Fund holds at most 5% in cash."]
    assert document.sentences[0].page is None


def test_a_wrapped_item_title_is_one_heading_and_its_repeat_is_dropped():
    title = "Item 7.  Management's Discussion and Analysis of Financial Condition\n         and Results"
    document = read(f"{title}\n\nSales rose.\n<PAGE>\n{title} (Continued)\n\nCosts fell.\n")
    assert headings(document) == [" ".join(title.split())]
    assert sentences(document) == ["Sales rose.", "Costs fell."]


FIGURES = """\
                                         Year Ended
                                   ----------------------
                                     2024         2023
                                   ---------    ---------
{tags}
Income:
  Dividends from Acme Inc. ......  $   1,250    $  (310)
  Interest/1/....................         40          --
                                   ---------    ---------
                                   $   1,290    $  (310)
"""


@pytest.mark.parametrize(
    "table",
    [
        FIGURES.replace("{tags}\n", ""),
        "<TABLE>\n<CAPTION>\n" + FIGURES.format(tags=f"<S>{'<C>':>35}{'<C>':>13}") + "</TABLE>\n",
    ],
    ids=["bare", "tagged"],
)
def test_a_fixed_width_table_of_figures(table):
    document = read(f"The results follow.\n\n{table}\n/1/ Net of tax.\n\nThey were audited.\n")
    [found] = document.tables
    assert rows(found)[-4:] == [
        ["Income:"],
        ["Dividends from Acme Inc.", "$1,250", "$(310)"],
        ["Interest", "40", "--"],
        ["$1,290", "$(310)"],
    ]
    assert column_headings(found.rows[-1].cells[1]) == ["Year Ended", "2023"]
    assert found.rows[-2].cells[0].indent > found.rows[-4].cells[0].indent
    assert sentence_with(document, "Interest").footnotes[0].span.text == "Net of tax."


def test_a_table_of_prose_has_a_row_for_each_record():
    [found] = read("""\
<TABLE>
<CAPTION>
                     Position     Principal
Name                 Held         Occupation
- ------------------ -----------  --------------------------
<S>                  <C>          <C>
Ada Quill            Trustee      Retired partner of a law
Age 61                            firm.

Bartholomew R. Stone Chairman and Director of Acme Tools,
Age 70               Trustee      Inc.

Cy Tarn              Trustee      Private investor.
</TABLE>
""").tables
    assert rows(found) == [
        ["Name", "Position Held", "Principal Occupation"],
        ["Ada Quill Age 61", "Trustee", "Retired partner of a law firm."],
        ["Bartholomew R. Stone Age 70", "Chairman and Trustee", "Director of Acme Tools, Inc."],
        ["Cy Tarn", "Trustee", "Private investor."],
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Asset\tMinimum\tMaximum\nShares of small companies\t0%\t40%\nCash\t5%\t10%\n",
        "| Asset | Minimum | Maximum |\n|---|---|---|\n"
        "| Shares of small companies | 0% | 40% |\n| Cash | 5% | 10% |\n",
        "Asset                      Minimum  Maximum\n"
        "Shares of small companies       0%      40%\n"
        "Cash                            5%      10%\n",
    ],
    ids=["tabs", "bars", "spaces"],
)
def test_a_limits_table_knows_its_headings(table):
    cash = sentence_with(read(f"The limits are:\n\n{table}"), "Cash")
    assert [(cell.text, column_headings(cell)) for cell in cash.row.cells[1:]] == [
        ("5%", ["Minimum"]),
        ("10%", ["Maximum"]),
    ]
    assert cash.lead_in == "The limits are:"


def test_a_tagged_table_that_holds_a_list_is_a_list():
    document = read(
        "It may not:\n\n<TABLE>\n<S>   <C>\n(a)   borrow money; or\n(b)   sell short.\n</TABLE>\n"
    )
    assert [kind for kind, _ in outline(document)] == ["paragraph", "item", "item"]


def test_numbers_in_brackets_that_are_no_marks_stay():
    text = "See Section 4(2), Rule 12(b)(1), the 401(k) plan and 1/2 of 1% on 10/12/2024."
    assert read(text).text == text


def test_two_columns_are_read_one_after_the_other():
    left = [
        "The Fund may hold in the shares of",
        "any one issuer no more than 10% of",
        "all of its net assets.",
    ]
    right = [
        "The Fund may hold in deposits with",
        "any one bank no more than 20% of all",
        "of its net assets, at all times.",
    ]
    text = "\n".join(f"{a:40}{b}" for a, b in zip(left, right, strict=True))
    assert sentences(read(text)) == [" ".join(left), " ".join(right)]


def test_a_reference_that_opens_a_line_is_no_item():
    lines = [
        "The limit is raised to 35% for the state bonds that are named in paragraph",
        "(3) of this section.",
    ]
    assert sentences(read("\n".join(lines))) == [" ".join(lines)]


def test_notes_on_following_lines_stay_apart_from_each_other_and_from_a_title():
    notes = (
        "/(1)/ Member of the Retirement Benefits Committee\n/(2)/ Member of the Audit and Valuation Committee"
    )
    document = read(f"Ada Quill/(1),(2)/ is a trustee.\n\n{notes}\n{'Officers':>43}\n")
    assert document.sentences[0].text == "Ada Quill is a trustee."
    assert [note.span.text[-19:] for note in document.sentences[0].footnotes] == [
        " Benefits Committee",
        "Valuation Committee",
    ]


def test_a_line_of_dots_is_a_rule_and_a_name_in_lower_case_opens_a_row():
    text = """\
Pell Corp.                 1,000      9,000
...........................................
Internet
eBuy, Inc.                 2,000      7,000
"""
    assert rows(read(text, "a.txt").blocks[0].table) == [
        ["Pell Corp.", "1,000", "9,000"],
        ["Internet"],
        ["eBuy, Inc.", "2,000", "7,000"],
    ]


def test_the_longer_of_two_lists_stays_in_its_table_and_the_next_heading_does_not():
    text = """\
Trustees               Custodian
Alan J. Reed           Harbor Trust Company
Agnes T. Moss

Sara K. Lind

RESTRICTIONS

The Fund may not borrow money, except from banks for temporary purposes.
"""
    lists, heading, _ = read(text, "a.txt").blocks
    assert rows(lists.table)[-1] == ["Sara K. Lind"]
    assert heading.text == "RESTRICTIONS"


def test_a_page_number_does_not_join_the_longer_of_two_lists():
    text = (
        "Trustees          Custodian\nAlan J. Reed      Harbor Bank\nAgnes T. Moss\n\n                  5\n"
    )
    assert "5" not in read(text, "a.txt").blocks[0].text
