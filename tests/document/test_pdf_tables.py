from regsift.document import read_bytes
from tests.support.pdf import BOLD, Text, lines, make_pdf, stroke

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
