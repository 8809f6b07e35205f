"""HTML's lists, footnotes and tables."""

import pytest

from tests.support.reading import column_headings, outline, read, rows, sentence_with, sentences


def table(*lines):
    """Cells are given as text, or as whole elements."""
    cells = ("".join(c if c.startswith(("<td", "<th")) else f"<td>{c}</td>" for c in line) for line in lines)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


@pytest.mark.parametrize(
    "item",
    [
        "<ul><li><p>{}</p></li></ul>",
        "<p>&bull;&nbsp;&nbsp;{}</p>",
        '<p><font face="Wingdings">Ø</font>{}</p>',
        '<p><span style="font-family:Symbol">·</span><span style="padding-left:14pt">{}</span></p>',
        '<p><span style="display:inline-block;width:20pt">(a)</span>{}</p>',
        '<div><div style="float:left">■</div><div style="float:left">{}</div></div>',
        table(["&nbsp;", "•", "", "{}"]),
        table(["1.", "<p>{}</p>"]),
        "• {}<br>",
    ],
)
def test_an_item_has_its_lead_in_however_it_is_laid_out(item):
    document = read("<p>The Fund may not:</p>" + item.format("borrow money;") + item.format("Sell short."))
    assert [(s.text, s.lead_in) for s in document.sentences[1:]] == [
        ("borrow money;", "The Fund may not:"),
        ("Sell short.", "The Fund may not:"),
    ]
    assert [block.kind for block in document.blocks] == ["paragraph", "item", "item"]


def test_ordered_lists_are_numbered_and_nest():
    document = read(
        """<p>It may buy:</p><ol type="a" start="2"><li>bonds, if:<ol style="list-style-type:lower-roman">
        <li>listed;<li value="4">rated;</ol><li>shares.</ol>"""
    )
    assert [block.marker for block in document.blocks[1:]] == ["b.", "i.", "iv.", "c."]
    assert sentence_with(document, "rated").lead_in == "It may buy: bonds, if:"
    assert sentence_with(document, "shares").lead_in == "It may buy:"


def test_bullets_in_tables_nest_by_their_empty_cells():
    html = table(["•", "bonds that are"]) + table(["", "•", "listed"]) + table(["•", "shares"])
    assert [block.level for block in read(f"<p>It may buy:</p>{html}").blocks[1:]] == [1, 2, 1]


@pytest.mark.parametrize(
    ("ticked", "unticked"),
    [
        ("☒", "☐"),
        ('<font face="Wingdings">þ</font>', '<font face="Wingdings">o</font>'),
        ("""<span style="font-family:'Wingdings 2'">T</span>""", '<font face="Wingdings 2">£</font>'),
        ('<input type="checkbox" checked>', "<input type=checkbox>"),
    ],
)
def test_tick_boxes_are_told_apart(ticked, unticked):
    for html in (
        f"<p>{ticked} Futures</p><p>{unticked} Swaps</p>",
        table([ticked, "Futures"], [unticked, "Swaps"]),
    ):
        assert [(b.text, b.ticked) for b in read(html).blocks] == [("Futures", True), ("Swaps", False)]


@pytest.mark.parametrize(
    "mark",
    [
        "<sup>1</sup>",
        "<sup>(1)</sup>",
        '<span style="position:relative;top:-3pt;font-size:6pt">1</span>',
        '<font style="vertical-align:super">1</font>',
        "*",
    ],
)
@pytest.mark.parametrize("note", ["<p>{} At purchase.</p>", table(["{}", "At purchase."])])
def test_a_mark_leaves_the_text_and_is_tied_to_its_note(mark, note):
    document = read(f"<p>It holds 10%{mark} in cash.</p><p>That is all.</p>{note.format(mark)}")
    assert document.sentences[0].text == "It holds 10% in cash."
    assert [footnote.span.text for footnote in document.sentences[0].footnotes] == ["At purchase."]


def test_a_numbered_list_after_a_mark_is_not_its_note():
    document = read("<p>It is small.<sup>(1)</sup> It may not:</p><p>(1) borrow;</p><p>(2) lend.</p>")
    assert not document.footnotes
    assert document.sentences[-1].lead_in == "It may not:"


def test_signs_rejoin_their_figures_under_the_right_headings():
    [found] = read(
        table(
            ["", '<td colspan="7">Year ended</td>'],
            [
                "(In thousands, except per share)",
                '<td colspan="3">2024</td>',
                "",
                '<td colspan="3">2023</td>',
            ],
            ["Income:"],
            ["Net loss", "$", "(250", ")", "&nbsp;", "$", "40", ""],
            ["", "", "<hr>"],
            ["Per share", '<td colspan="2">(0.12</td>', ")<sup>a</sup>", "", "", "7.5", "%"],
        )
    ).tables
    assert rows(found)[1:] == [
        ["(In thousands, except per share)", "2024", "2023"],
        ["Income:"],
        ["Net loss", "$(250)", "$40"],
        ["Per share", "(0.12)", "7.5%"],
    ]
    assert [row.is_header for row in found.rows] == [True, True, False, False, False]
    assert [column_headings(cell) for cell in found.rows[-1].cells[1:]] == [
        ["Year ended", "2024"],
        ["Year ended", "2023"],
    ]
    assert [cell.column for cell in found.rows[-1].cells] == [0, 1, 2]


def test_a_cell_that_spans_rows_belongs_to_each():
    document = read(
        table(
            ["<th>Class</th>", "<th>Kind</th>", "<th>Maximum</th>"],
            ['<td rowspan="3">Bonds</td>', "State", "60%"],
            ["", ""],
            ["Corporate", "30%"],
            ["Shares", "Listed", "10%"],
        )
    )
    assert rows(document.tables[0])[2:] == [["Bonds", "Corporate", "30%"], ["Shares", "Listed", "10%"]]
    assert column_headings(sentence_with(document, "30%").row.cells[-1]) == ["Maximum"]


def test_a_table_of_words_loses_no_row_to_its_header():
    lines = [["Futures", "Permitted"], ["Swaps", "Not permitted"], ["Cash", "10%"]]
    assert len(read(table(*lines)).sentences) == 3
    assert len(read(table(*lines[:2])).sentences) == 2
    assert len(read(table(["<b>Instrument</b>", "<b>Use</b>"], *lines)).sentences) == 3
    assert (
        len(read(table(["Instrument", "Limit"], ["Swaps", "Hedging only"], ["Cash", "10%"])).sentences) >= 2
    )


def test_a_bold_table_of_words_keeps_its_rules():
    lines = [["<b>Derivatives</b>", "<b>The Fund may use swaps</b>"], ["<b>Cash</b>", "Held daily"]]
    assert len(read(table(*lines)).sentences) == 2


def test_cells_keep_their_indent_and_weight():
    [found] = read(
        table(
            ["<b>Shares</b>", ""],
            ['<td style="padding-left:12pt">Acme Inc.<sup>*</sup></td>', "100"],
            ["&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;Total", "100"],
        )
    ).tables
    labels = [row.cells[0] for row in found.rows]
    assert [(c.text, c.bold, c.indent) for c in labels] == [
        ("Shares", True, 0),
        ("Acme Inc.", False, 12),
        ("Total", False, 24),
    ]


def test_notes_in_a_tables_last_rows_are_taken_out():
    document = read(table(["Cash<sup>1</sup>", "10%"], ["Bonds", "90%"], ["(1)", "Held at a bank."]))
    assert rows(document.tables[0]) == [["Cash", "10%"], ["Bonds", "90%"]]
    assert document.sentences[0].footnotes[0].span.text == "Held at a bank."


def test_a_table_goes_on_over_a_page_break():
    first = table(["Name", "Value"], ["Acme", "10"])
    [found] = read(
        f'{first}<p>7</p><div style="page-break-before:always">{table(["Bolt", "20"])}</div>'
    ).tables
    assert column_headings(found.rows[-1].cells[1]) == ["Value"]


def test_a_page_laid_out_as_a_table_is_read_as_text():
    prose = "<p>" + "The Fund buys bonds of many kinds. " * 5 + "</p>"
    inner = table(["Cash", "10%"], ["Bonds", "90%"])
    document = read(table(["Strategy", prose * 2], ["Limits", f"<p>They are these.</p>{inner}"]))
    assert outline(document)[0] == ("heading", "Strategy")
    assert rows(document.tables[0]) == [["Cash", "10%"], ["Bonds", "90%"]]
    assert sentences(document).count("The Fund buys bonds of many kinds.") == 10


def test_cells_and_rows_need_no_end_tags():
    [found] = read("<table><tr><td><i><span>Cash<td><font>10%<tr><td>Bonds<td>90%</table>").tables
    assert rows(found) == [["Cash", "10%"], ["Bonds", "90%"]]


def test_huge_spans_cost_nothing():
    cell = '<td colspan="999999999" rowspan="999999999">Cash</td><td>10%</td>'
    assert read(f"<table><tr>{cell}</tr><tr><td>5%</td></tr></table>").text.split() == ["Cash", "10%", "5%"]


def test_a_rating_in_the_first_column_is_not_a_bullet():
    lines = [["AA", "up to 50% of assets"], ["A", "up to 20% of assets"]]
    assert sentences(read(table(*lines))) == ["\t".join(line) for line in lines]


def test_the_items_of_a_list_in_a_cell_are_units_with_their_lead_in():
    items = "<ol><li>gold, silver or any other precious metal</li><li>land, and rights in land</li></ol>"
    page = table(["Cash", "20%"], ["Goods", f"The Fund may not buy:{items}"], ["Swaps", "5%"])
    assert sentence_with(read(page), "rights in land").lead_in == "Goods The Fund may not buy:"
