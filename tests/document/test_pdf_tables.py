from regsift.document import read_bytes
from tests.support.pdf import BOLD, HEIGHT, Text, lines, make_pdf, stroke

COLUMNS = (76, 250, 380)


def row(y, *texts, **style):
    return [Text(text, x, y, **style) for x, text in zip(COLUMNS, texts, strict=False) if text]


def read(page):
    return read_bytes(make_pdf(page), "test.pdf")


def grid(document):
    (table,) = document.tables
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_a_row_without_rules_is_one_unit_that_knows_its_headings():
    page = [
        Text("The Fund keeps within the following ranges:", y=120),
        *row(150, "Asset class", "Minimum", "Maximum"),
        *row(165, "Equities", "20%", "60%"),
        *row(180, "Bonds rated below", "0%", "15%"),
        *row(191, "investment grade"),
    ]
    equities, bonds = read(page).sentences[1:]
    assert equities.text == "Equities\t20%\t60%"
    assert bonds.text == "Bonds rated below investment grade\t0%\t15%"
    assert [cell.headings[0].text for cell in bonds.cells] == ["Asset class", "Minimum", "Maximum"]
    assert bonds.lead_in == "The Fund keeps within the following ranges:"


def test_a_cell_that_spans_ruled_rows_belongs_to_each():
    rules = [stroke(72, y, 500, y) for y in (138, 155, 195, 215)] + [stroke(72, 175, 376, 175)]
    page = [
        *rules,
        *row(150, "Counterparty", "Each", "Together", font=BOLD),
        *row(168, "Banks", "10%"),
        *row(178, "", "", "20%"),
        *row(188, "Brokers", "5%"),
        *row(208, "Central banks", "35%", "100%"),
    ]
    assert grid(read(page))[1:] == [
        ["Banks", "10%", "20%"],
        ["Brokers", "5%", "20%"],
        ["Central banks", "35%", "100%"],
    ]


def test_a_figure_on_a_bracket_belongs_to_the_rows_that_it_embraces():
    rules = [stroke(72, y, 500, y) for y in (138, 155, 275)] + [
        stroke(72, y, 330, y) for y in (185, 215, 245)
    ]
    page = [
        *rules,
        stroke(376, 187, 376, 273),
        *row(150, "Holding", "Each", "Together", font=BOLD),
        *row(170, "State bonds", "35%"),
        *row(200, "Shares", "10%"),
        *row(232, "Deposits", "20%", "20%"),
        *row(260, "Swaps", "5%"),
    ]
    assert [len(cells) for cells in grid(read(page))[1:]] == [2, 3, 3, 3]


def test_prose_beside_a_label_is_read_as_sentences_under_a_heading():
    prose = (
        "The Fund invests at least two thirds of its assets in bonds that",
        "are issued by companies in the euro area. It may hold up to a",
        "tenth of its assets in other funds, and it does not buy shares of",
        "any company. It may use futures for hedging only, and it keeps",
        "its duration between two and five years.",
    )
    page = [Text("Policy"), *lines(*prose, x=170), Text("Currency", y=230), Text("Euro", 170, 230)]
    found = read(page).sentences
    assert (
        found[2].text
        == "It may use futures for hedging only, and it keeps its duration between two and five years."
    )
    assert found[2].section == ("Policy",)


LIMIT = ("No more than a tenth of the", "assets in bonds of any one", "Member State or in its bills.")


def ruled(*levels):
    return [stroke(72, y, 520, y) for y in levels]


def test_wide_line_spacing_does_not_cut_the_sentences_of_cells():
    page = ruled(138, 156, 214, 272) + row(150, "Asset", "Limit", "Basis", font=BOLD)
    for top in (168, 226):
        page += [*row(top, "Bonds"), *lines(*LIMIT, x=220, y=top, leading=18), Text("Law", 400, top)]
        page += lines("of the seat", "of the Fund", x=400, y=top + 18, leading=18)
    assert grid(read(page))[1] == ["Bonds", " ".join(LIMIT), "Law of the seat of the Fund"]


def test_the_lines_of_a_shaded_cell_are_not_rows():
    def shade(x, y, width, height):
        def draw(canvas):
            canvas.setFillGray(0.9)
            canvas.rect(x, HEIGHT - y - height, width, height, stroke=0, fill=1)
            canvas.setFillGray(0)

        return draw

    page = [shade(72, 138, 400, 18), shade(72, 158, 400, 42), shade(72, 202, 400, 18)]
    page += [shade(x, y, 140, 12) for x in (76, 250) for y in (160, 172, 184)]
    page += [*row(150, "Asset", "Limit"), *row(169, "Bonds"), *lines(*LIMIT, x=250, y=169)]
    assert grid(read(page + row(214, "Cash", "No limit")))[1] == ["Bonds", " ".join(LIMIT)]


def test_a_row_goes_on_over_a_page_break_under_its_repeated_header():
    header = row(150, "Asset", "Limit", font=BOLD)
    first = [*ruled(138, 156, 174, 204), *header, *row(168, "Cash", "20%"), *row(186, "Bonds")]
    second = [*ruled(138, 156, 174, 192), *header, *row(168, "", "bank."), *row(186, "Swaps", "5%")]
    document = read_bytes(make_pdf(first + lines(*LIMIT[:2], x=250, y=186), second), "test.pdf")
    assert [sentence.text for sentence in document.sentences] == [
        "Cash\t20%",
        f"Bonds\t{LIMIT[0]} {LIMIT[1]} bank.",
        "Swaps\t5%",
    ]


def test_the_lettered_items_of_a_cell_know_their_lead_in():
    page = [*ruled(138, 156, 200), *row(150, "Cash", "20%"), *row(168, "Goods", "It may not buy:")]
    page += [
        Text("(a)", 250, 180),
        Text("gold, silver or any other precious metal, in any form;", 270, 180),
        Text("(b)", 250, 192),
        Text("land.", 270, 192),
    ]
    land = read(page + ruled(218) + row(212, "Swaps", "5%")).sentences[-2]
    assert (land.text, land.lead_in) == ("(b) land.", "Goods It may not buy:")


def test_choices_that_stand_side_by_side_are_not_rows():
    choices = ["• It makes green investments only", "• It holds at least 20% in green bonds"]
    page = [*ruled(138, 156, 174), *row(150, *choices), *row(168, *choices)]
    assert [sentence.text for sentence in read(page).sentences] == [choice[2:] for choice in choices * 2]


def test_column_headings_that_run_upwards_head_their_columns():
    def upwards(canvas):
        canvas.rotate(90)
        canvas.setFont("Helvetica", 10)
        canvas.drawString(HEIGHT - 151, -256, "Larkspur Bond Fund")
        canvas.drawString(HEIGHT - 151, -386, "Larkspur Cash Fund")

    page = [*ruled(156, 172, 188, 204), *row(168, "Derivatives", font=BOLD)]
    page += [
        *row(184, "Futures and listed options", "10%", "0%"),
        *row(200, "Swaps and forwards", "5%", "0%"),
    ]
    cells = read([*page, upwards]).sentences[-1].cells
    assert [cell.headings[0].text for cell in cells[1:]] == ["Larkspur Bond Fund", "Larkspur Cash Fund"]


def test_a_row_with_its_own_label_after_a_page_break_is_a_new_row():
    rules = ruled(138, 156, 174)
    first = [*rules, *row(150, "Cash", "20%"), *row(168, "Bonds", "rated investment grade by one agency")]
    second = [*rules, *row(150, "Equities", "max. 10%"), *row(168, "Swaps", "5%")]
    document = read_bytes(make_pdf(first, second), "test.pdf")
    assert "Equities\tmax. 10%" in [sentence.text for sentence in document.sentences]
