"""Characters, sentences and reading order in PDF."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from regsift.document import read_bytes
from tests.support.pdf import BOLD, HEIGHT, Text, lines, make_pdf, stroke

LEFT = (
    "The Fund may invest no more than 10% of its net",
    "assets in securities of any one issuer, and it",
    "counts the companies of one group as a single",
    "issuer for that purpose.",
)
RIGHT = (
    "The Fund may place no more than 20% of its net",
    "assets on deposit with any one bank, and it",
    "counts all of the branches of a bank as one and",
    "the same bank.",
)


def read(*pages):
    return read_bytes(make_pdf(*pages), "test.pdf")


def sentences(*pages):
    return [sentence.text for sentence in read(*pages).sentences]


def after(text, x=72, font="Helvetica", size=10):
    return x + stringWidth(text, font, size)


def test_two_columns_drawn_across_are_read_one_after_the_other():
    across = [line for pair in zip(lines(*LEFT, x=60), lines(*RIGHT, x=310), strict=True) for line in pair]
    assert sentences(across) == [" ".join(LEFT), " ".join(RIGHT)]


def test_the_right_column_comes_second_even_if_drawn_first():
    assert sentences(lines(*RIGHT, x=310) + lines(*LEFT, x=60)) == [" ".join(LEFT), " ".join(RIGHT)]


def test_a_sentence_runs_on_from_one_column_into_the_next():
    left = lines(*LEFT, "The Fund may borrow, for a short time, at most", x=60)
    right = lines("5% of its net assets.", *RIGHT, x=310)
    assert (
        sentences(left + right)[1] == "The Fund may borrow, for a short time, at most 5% of its net assets."
    )


def test_a_note_in_the_margin_does_not_enter_the_sentence_beside_it():
    note = lines("Good governance", "practices include", "sound management.", x=30, y=153, size=8, leading=10)
    assert sorted(sentences(note + lines(*LEFT, x=150))) == [
        "Good governance practices include sound management.",
        " ".join(LEFT),
    ]


def test_a_sentence_goes_on_over_a_page_break_without_the_footer():
    def page(number, *text):
        return [Text("Larkspur Funds prospectus", y=40), *lines(*text), Text(f"Page {number}", 280, 810)]

    document = read(
        page(11, *LEFT), page(12, "The Fund may hold cash of at most"), page(13, "5% of its assets.")
    )
    assert [(sentence.text, sentence.page) for sentence in document.sentences] == [
        (" ".join(LEFT), 1),
        ("The Fund may hold cash of at most 5% of its assets.", 2),
    ]
    assert document.furniture[2] == ("Larkspur Funds prospectus", "Page 12")
    assert [box.page for box in document.sentences[1].span.boxes()] == [2, 3]


def test_a_title_repeated_at_the_top_of_a_page_does_not_cut_a_sentence():
    second = [Text("Limits (continued)", font=BOLD), *lines(*LEFT[2:], y=180)]
    assert sentences(lines(*LEFT[:2]), second) == [" ".join(LEFT)]


def test_limits_that_open_several_pages_are_not_taken_for_a_running_header():
    pages = [[Text(f"The Fund holds at most {n}% in cash.", y=60), *lines(*LEFT)] for n in (5, 10, 15, 20)]
    assert sum("in cash" in text for text in sentences(*pages)) == 4


def test_hyphens_at_line_ends_follow_the_documents_own_spelling():
    page = lines(
        "Each sub-fund keeps to these limits. The invest-",
        "ment manager may buy bonds for one such sub-",
        "fund, and may lend them out to any bank in non-",
        "OECD countries.",
    )
    assert sentences(page)[1] == (
        "The investment manager may buy bonds for one such sub-fund, "
        "and may lend them out to any bank in non-OECD countries."
    )


def test_justified_lines_with_wide_gaps_stay_whole():
    stretched = [
        Text(
            word, 72 + 22 * i + stringWidth("".join(("assets", "in", "securities")[:i]), "Helvetica", 10), 162
        )
        for i, word in enumerate(("assets", "in", "securities", "of"))
    ]
    page = [Text(LEFT[0]), *stretched, Text("any one issuer.", y=174)]
    assert sentences(page) == [f"{LEFT[0]} assets in securities of any one issuer."]


def test_a_raised_mark_leaves_the_number_alone_and_finds_its_footnote():
    claim = "The Fund may hold cash of up to 10"
    page = [
        Text(claim),
        Text("1", after(claim), 146, size=6),
        Text(" percent of its assets.", after(claim) + 3.4),
        *lines(*LEFT, y=200),
        Text("1", 72, 697, size=5),
        Text("Deposits at sight count as cash.", 76, 700, size=8),
    ]
    first = read(page).sentences[0]
    assert first.text == "The Fund may hold cash of up to 10 percent of its assets."
    assert [note.span.text for note in first.footnotes] == ["Deposits at sight count as cash."]


def test_the_raised_top_of_a_fraction_is_no_footnote_mark():
    claim = "The Fund may borrow up to 33"
    page = [Text(claim), Text("1", after(claim), 146, size=6), Text("/3% of its assets.", after(claim) + 3.4)]
    assert sentences(page) == ["The Fund may borrow up to 33 1/3% of its assets."]


def test_headings_make_a_tree_by_size_and_by_run_in():
    page = [
        Text("Investment restrictions", y=120, font=BOLD, size=16),
        Text("Spread of risk", y=150, font=BOLD),
        *lines(*LEFT, y=165),
        Text("Deposits.", y=230, font=BOLD),
        Text("The Fund may make deposits.", after("Deposits. ", font=BOLD), 230),
        Text("Fees", y=280, font=BOLD, size=16),
        Text("There is no entry fee.", y=300),
    ]
    document = read(page)
    assert [(sentence.section, sentence.text[:13]) for sentence in document.sentences] == [
        (("Investment restrictions", "Spread of risk"), "The Fund may "),
        (("Investment restrictions", "Spread of risk", "Deposits"), "The Fund may "),
        (("Fees",), "There is no e"),
    ]
    assert [section.title for section in document.sections] == ["Investment restrictions", "Fees"]


@pytest.mark.parametrize("rule", ["Maximum 10% in other funds", "No short sales", "The Fund may not borrow"])
def test_a_rule_set_in_bold_is_still_a_sentence(rule):
    assert rule in sentences([Text(rule, y=120, font=BOLD), *lines(*LEFT)])


def test_an_underlined_line_is_a_heading():
    page = [Text("Emprunts", y=130), stroke(72, 131.5, after("Emprunts"), 131.5), *lines(*LEFT)]
    assert read(page).sentences[0].section == ("Emprunts",)


def test_a_contents_page_makes_no_sentence_and_no_section():
    titles = ["Spread of risk", "Deposits", "Borrowing", "Fees"]
    numbers = [Text(str(3 + index), 500, 150 + 12 * index) for index in range(4)]
    contents = [Text("Contents", y=120, font=BOLD), *lines(*titles, font=BOLD), *numbers]
    document = read(contents, [Text("Deposits", y=130, font=BOLD), *lines(*RIGHT)])
    assert [sentence.text for sentence in document.sentences] == [" ".join(RIGHT)]
    assert [(section.title, section.heading.page) for section in document.sections] == [("Deposits", 2)]


def test_nested_items_know_all_their_lead_ins():
    page = [
        Text("The Fund may not:"),
        *(Text("(a)", 72, 165), Text("invest in:", 100, 165)),
        *(Text("(i)", 100, 180), Text("gold; or", 130, 180)),
        *(Text("(ii)", 100, 195), Text("land;", 130, 195)),
        *(Text("(b)", 72, 210), Text("sell short.", 100, 210)),
    ]
    assert [(sentence.text, sentence.lead_in) for sentence in read(page).sentences[1:]] == [
        ("invest in:", "The Fund may not:"),
        ("gold; or", "The Fund may not: invest in:"),
        ("land;", "The Fund may not: invest in:"),
        ("sell short.", "The Fund may not:"),
    ]


def test_a_wrapped_line_that_starts_with_a_number_in_brackets_is_no_item():
    page = lines(
        "The Fund may hold the bonds that are named in point",
        "(b) of the list above without any limit at all.",
    )
    assert len(sentences(page)) == 1


def test_a_bullet_in_a_symbol_font_is_not_a_letter():
    page = [Text("The Fund may use:"), Text("■", 80, 165, "ZapfDingbats"), Text("futures", 95, 165)]
    item = read(page).sentences[1]
    assert (item.text, item.block.kind, item.lead_in) == ("futures", "item", "The Fund may use:")


def test_tick_boxes_that_are_drawn_are_told_apart():
    def box(y):
        return lambda canvas: canvas.rect(80, HEIGHT - y - 1, 9, 9)

    cross = [stroke(80, 157, 89, 166), stroke(80, 166, 89, 157)]
    page = [
        Text("Instruments used:"),
        box(165),
        *cross,
        Text("futures", 95, 165),
        box(180),
        Text("swaps", 95, 180),
    ]
    assert [(s.text, s.block.ticked) for s in read(page).sentences[1:]] == [
        ("futures", True),
        ("swaps", False),
    ]


def test_a_slanted_watermark_stays_out_of_the_text():
    def watermark(canvas):
        canvas.rotate(45)
        canvas.drawString(600, 380, "DRAFT")

    assert sentences([*lines(*LEFT), watermark]) == [" ".join(LEFT)]


def test_a_page_printed_sideways_is_read_and_boxed_where_it_stands():
    def sideways(canvas):
        canvas.rotate(90)
        for index, line in enumerate(LEFT):
            canvas.drawString(100, -100 - 12 * index, line)

    (sentence,) = read([sideways]).sentences
    assert sentence.text == " ".join(LEFT)
    first = sentence.span.boxes()[0]
    assert first.left < 100 < first.right < 105
    assert first.bottom == pytest.approx(HEIGHT - 100, abs=1)


def test_part_of_a_line_gets_its_own_box():
    document = read(lines(*LEFT))
    start = document.text.index("10%")
    (box,) = document.span(start, start + 3).boxes()
    assert box.left == pytest.approx(after("The Fund may invest no more than "), abs=0.5)
    assert box.right == pytest.approx(after("The Fund may invest no more than 10%"), abs=0.5)
    assert box.top < 145 < 150 < box.bottom
    assert (document.span(start, start + 3), box) in document.words(1)


def test_words_parted_by_character_spacing_alone_stay_apart():
    def spaced(canvas):
        text = canvas.beginText(72, HEIGHT - 150)
        text.setFont("Helvetica", 10)
        for piece, spacing in (("It holds substantiall", 0), ("y", 2.3), ("less than 10%.", 0)):
            text.setCharSpace(spacing)
            text.textOut(piece)
        canvas.drawText(text)

    assert sentences([spaced]) == ["It holds substantially less than 10%."]
