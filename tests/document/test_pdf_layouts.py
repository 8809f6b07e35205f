"""The page layouts of prospectuses: numbered paragraphs, side headings, margin notes and narrow columns."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from regsift.document import read_bytes
from tests.support.pdf import BOLD, HEIGHT, Text, lines, make_pdf, stroke

PROSE = (
    "The Fund invests at least two thirds of its assets in bonds that",
    "are issued by companies in the euro area, and it may hold up to",
    "a tenth of its assets in other funds. It may use futures only for",
    "hedging, and it keeps its duration between two and five years at",
    "all times, save in the first six months after its launch.",
)
NOTE = ("Good governance", "practices include", "sound management", "and tax compliance.")


def read(*pages):
    return read_bytes(make_pdf(*pages), "test.pdf")


def texts(*pages):
    return [sentence.text for sentence in read(*pages).sentences]


def test_outline_numbers_open_items_that_start_with_a_figure_or_in_lower_case():
    page = [
        *(Text("2.1"), Text("The Fund may acquire no more than:", 110)),
        *(Text("2.1.1", 110, 168), Text("10% of the bonds of one issuer;", 150, 168)),
        *(Text("2.1.2", 110, 186), Text("a quarter of the units of one fund.", 150, 186)),
        *(Text("2.2", y=204), Text("2.1 does not apply to state bonds.", 110, 204)),
    ]
    assert [(s.block.marker, s.text, s.lead_in) for s in read(page).sentences[1:]] == [
        ("2.1.1", "10% of the bonds of one issuer;", "The Fund may acquire no more than:"),
        ("2.1.2", "a quarter of the units of one fund.", "The Fund may acquire no more than:"),
        ("2.2", "2.1 does not apply to state bonds.", None),
    ]


def test_an_amount_in_bold_is_no_outline_number():
    page = [Text("2.5", font=BOLD), Text("times its assets is the most that it may borrow.", 89)]
    assert texts(page) == ["2.5 times its assets is the most that it may borrow."]


def test_a_number_that_has_drifted_down_its_cell_does_not_cut_the_sentence():
    assert " ".join(texts([*lines(*PROSE, x=110), Text("2.3", y=162)])) == " ".join(["2.3", *PROSE])


def test_a_bare_number_belongs_to_its_heading():
    page = [Text("3", y=130), Text("Borrowing", 115, 130, BOLD), *lines(*PROSE)]
    assert {sentence.section for sentence in read(page).sentences} == {("3 Borrowing",)}


def test_what_follows_a_list_in_lower_case_keeps_its_lead_in():
    page = [
        Text("The Fund may not combine:"),
        *lines("- bonds of one body, and", "- deposits with that body", x=90, y=168, leading=18),
        Text("in excess of 20% of its assets.", y=220),
    ]
    assert read(page).sentences[-1].lead_in == "The Fund may not combine:"


def test_a_side_heading_that_wraps_is_one_heading():
    intro = Text("This supplement describes the Fund, and is to be read together with the prospectus.", y=120)
    page = [intro, *lines("Use of Financial", "Derivatives", font=BOLD), *lines(*PROSE, x=170)]
    assert read(page).sentences[-1].section == ("Use of Financial Derivatives",)


def test_a_side_heading_amid_its_ruled_row_heads_the_whole_row():
    page = [
        *(stroke(68, y, 500, y) for y in (138, 270)),
        Text("Policy", y=207, font=BOLD),
        *lines(*PROSE, x=170),
        *lines("It may not buy:", "- gold;", "- land.", x=170, y=224, leading=18),
    ]
    assert {sentence.section for sentence in read(page).sentences} == {("Policy",)}


def test_a_margin_note_stays_out_of_the_list_and_the_table_beside_it():
    page = [
        *lines(*NOTE, x=10, y=226, size=8),
        *lines(*PROSE, x=110),
        Text("The Fund may not buy:", 110, 222),
        *lines("- gold;", "- land.", x=110, y=238, leading=24),
    ]
    *_, gold, land, note = read(page).sentences
    assert gold.lead_in == land.lead_in == "The Fund may not buy:"
    assert (note.text, note.block.kind) == (" ".join(NOTE), "footnote")


def test_a_long_question_is_a_heading():
    question = (
        "Which elements of the strategy bind the manager when it selects the investments that are",
        "meant to attain each of the environmental or social aims that this financial product promotes?",
    )
    page = [*lines(*question, y=110, font=BOLD, size=9), *lines(*PROSE)]
    assert read(page).sentences[0].section == (" ".join(question),)


def test_two_words_stretched_over_a_narrow_column_stay_in_their_sentence():
    def justified(text, y):
        words, x = text.split(), 72
        gap = (140 - stringWidth("".join(words), "Helvetica", 10)) / (len(words) - 1)
        for word in words:
            yield Text(word, x, y)
            x += stringWidth(word, "Helvetica", 10) + gap

    printed = (
        "Larkspur Management",
        "Company Luxembourg",
        "may hold a tenth of all of the",
        "assets of a fund in cash or in",
    )
    page = [word for index, line in enumerate(printed) for word in justified(line, 150 + 12 * index)]
    assert texts([*page, Text("deposits.", y=198)]) == [f"{' '.join(printed)} deposits."]


def test_a_double_space_does_not_cut_a_line():
    start = "The Fund may hold up to a tenth of its assets in"
    page = [Text(start), Text("other", 81 + stringWidth(start, "Helvetica", 10)), Text("funds.", y=162)]
    assert texts(page) == [f"{start} other funds."]


def test_an_indented_first_line_goes_on_under_a_short_line():
    page = [Text(PROSE[0]), Text("pay.", y=162), Text(PROSE[0], 108, 178), Text(f"{PROSE[1]} ten.", y=190)]
    assert texts(page)[1] == f"{PROSE[0]} {PROSE[1]} ten."


def test_an_indented_first_line_goes_on_in_a_very_short_one():
    assert texts([Text(PROSE[0], 108), Text("pay.", y=162)]) == [f"{PROSE[0]} pay."]


def test_a_page_number_close_under_the_text_stays_out_of_it():
    def page(number, text):
        return [*text, Text(str(number), 80, 782, size=8), Text("M-100", y=803, size=8)]

    first, second = lines(*PROSE[:2], y=760), lines(*PROSE[2:])
    pages = [page(number, text) for number, text in enumerate([first, second, second, second], start=20)]
    assert "up to a tenth" in texts(*pages)[0]


@pytest.mark.parametrize("size", [9, 20])
def test_the_tick_boxes_of_a_fillable_form_are_told_apart(size):
    def box(name, y, **options):
        return lambda canvas: canvas.acroForm.checkbox(
            name=name, x=80, y=HEIGHT - y + 3 - size / 2, size=size, **options
        )

    page = [Text("It uses:"), box("a", 175, checked=True), box("b", 200)]
    found = read([*page, *lines("futures", "swaps", x=106, y=175, leading=25)]).sentences[1:]
    assert [(sentence.text, sentence.block.ticked) for sentence in found] == [
        ("futures", True),
        ("swaps", False),
    ]


def test_a_figure_typed_into_a_form_is_part_of_its_sentence():
    def field(canvas):
        canvas.acroForm.textfield(name="least", value="25", x=142, y=HEIGHT - 154, width=14, height=14)

    page = [Text("It holds at least"), field, Text("% in green bonds.", 157)]
    assert texts(page) == ["It holds at least 25 % in green bonds."]


def test_a_footnote_with_a_tab_after_its_mark_is_told_from_the_item_of_that_number():
    cites = "It may hold the bonds of one group"
    page = [
        *(Text("(1)"), Text("The Fund may not borrow.", 100)),
        *(Text(cites, y=180), Text("1", 72 + stringWidth(cites, "Helvetica", 10), 176, size=6)),
        *lines(*PROSE, y=210),
        *(Text("1", 72, 697, size=5), Text("A group is defined in the law on accounts.", 108, 700, size=8)),
    ]
    item, citing, *_ = read(page).sentences
    assert item.block.kind == "item"
    assert [note.span.text for note in citing.footnotes] == ["A group is defined in the law on accounts."]


def test_a_table_in_the_right_column_does_not_cut_the_left_one():
    cell = ("Bonds that are issued by companies in", "the euro area, and that are listed on any")
    page = lines(*PROSE * 3, x=30, size=8)
    for top in (150, 260):
        page += [stroke(310, top - 10, 570, top - 10), Text("Term", 315, top)]
        page += lines(*cell, *[cell[1]] * 5, "of its markets.", x=390, y=top)
    first = read([*page, stroke(310, 360, 570, 360)]).text.partition("Term")[0]
    assert first.split() == " ".join(PROSE * 3).split()
