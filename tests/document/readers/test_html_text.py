"""HTML's words, paragraphs, headings and pages."""

import pytest

from regsift.errors import InputError
from tests.support.reading import headings, outline, read, sentence_with, sentences

PROSE = "<p>The Company makes and sells garden tools in many countries, and has done so for many years.</p>"
BREAK = '<hr style="page-break-after:always">'


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("10% of net<br>assets", "10% of net assets"),
        ("at most<br/>5% of it", "at most 5% of it"),
        ("up to <span>1</span><span>5%</span>", "up to 15%"),
        ("<b>net</b> <i>assets</i> of it", "net assets of it"),
        ('It was $<ix:nonFraction name="a:B">3</ix:nonFraction> million', "It was $3 million"),
        ("certi\ufb01cates and obli&shy;gations", "certificates and obligations"),
        ("the Fund&#146;s 5&nbsp;% &amp; more&#8203;", "the Fund’s 5 % & more"),
        ("up to 33<sup>1</sup>/<sub>3</sub>% of it", "up to 33 1/3% of it"),
        ("the 1<sup>st</sup> of the Index<sup>®</sup>", "the 1st of the Index®"),
        ("up to <del>10%</del><ins>20%</ins>", "up to 20%"),
        ('at <font face="Symbol">£</font> 5 years', "at ≤ 5 years"),
        ("one<!-- no --> two<script>no()</script>", "one two"),
    ],
)
def test_words_come_out_as_a_browser_shows_them(html, text):
    assert read(f"<p>{html}</p>").text == text


@pytest.mark.parametrize(
    "hidden",
    [
        '<div style="display:none"><ix:header><ix:hidden>secret</ix:hidden></ix:header></div>',
        '<div style="DISPLAY: None !important"><p style="display:block">secret</p></div>',
        "<div hidden><table><tr><td>secret</td></tr></table></div>",
        '<p style="visibility:hidden">secret</p>',
        '<style>/* a */ .x, .gone { display: none }</style><p class="big gone">secret</p>',
        "<template>secret</template><svg><text>secret</text></svg>",
    ],
)
def test_hidden_text_is_left_out(hidden):
    assert read(f"<html><body>{hidden}<p>Shown.</p>").text == "Shown."


def test_what_is_hidden_only_in_print_is_read():
    html = '<html><style>@media print { .a { display: none } }</style><p class="a">Shown.</p>'
    assert read(html).text == "Shown."


def test_the_declared_encoding_does_not_garble_decoded_text():
    html = '<html><head><meta charset="iso-8859-1"></head><p>Le fonds détient des créances.</p>'
    assert read(html).text == read(html.encode("cp1252")).text == "Le fonds détient des créances."


def test_inline_facts_become_metadata():
    document = read(
        """<html><title>acme-2024</title><div style="display:none"><ix:header><ix:hidden>
        <ix:nonNumeric name="dei:EntityCentralIndexKey">0000000123</ix:nonNumeric></ix:hidden></ix:header>
        </div><p>FORM <ix:nonNumeric name="dei:DocumentType">10-K</ix:nonNumeric></p>
        <p><ix:nonNumeric name="dei:DocumentPeriodEndDate"><ix:nonNumeric name="dei:CurrentFiscalYearEndDate"
        >June&nbsp;30</ix:nonNumeric>, 2024</ix:nonNumeric></p>
        <p><ix:nonNumeric name="dei:EntityRegistrantName"><b>Acme</b> Tools, Inc.</ix:nonNumeric></p>"""
    )
    assert document.metadata == {
        "title": "acme-2024",
        "filer": "Acme Tools, Inc.",
        "form": "10-K",
        "cik": "0000000123",
        "period": "2024-06-30",
    }


def test_headings_rank_by_their_type():
    document = read(
        f"""<p style="font: bold 16pt Arial">Harbour Fund</p><p><b>STRATEGY</b></p>{PROSE}
        <p><font style="font-weight:700">Bonds</font></p>{PROSE}
        <p><i>Callable Bonds</i></p><p>It buys few.</p>
        <p><b>RISKS</b></p><p>It can lose.</p>"""
    )
    assert sentence_with(document, "buys").section == ("Harbour Fund", "STRATEGY", "Bonds", "Callable Bonds")
    assert sentence_with(document, "lose").section == ("Harbour Fund", "RISKS")


def test_declared_headings_nest_whatever_their_size():
    document = read('<h2 style="font-size:9pt">Policy</h2><h3>Limits</h3><p>It may borrow.</p>')
    assert document.sentences[0].section == ("Policy", "Limits")


@pytest.mark.parametrize(
    "rule",
    [
        "The Fund may not borrow",
        "The Fund invests mainly in shares",
        "No short selling",
        "The Fund May Not Borrow",
        "THE FUND INVESTS IN BONDS",
        "Equities: at most 40%",
        "Aucune titrisation",
    ],
)
@pytest.mark.parametrize("tag", ["b", "span"])
def test_a_short_rule_is_not_lost_as_a_heading(rule, tag):
    assert rule in sentences(read(f"{PROSE}<p><{tag}>{rule}</{tag}></p>{PROSE}"))


@pytest.mark.parametrize(
    "opening",
    ["<b>Credit Risk.</b> ", "<i>Credit Risk</i>. ", "<u>Credit Risk</u> — ", "<b>Credit Risk</b><br>"],
)
def test_a_run_in_heading_opens_a_section(opening):
    document = read(f"<h1>Risks</h1><p>{opening}An issuer can fail to pay.</p>")
    assert document.sentences[-1].section == ("Risks", "Credit Risk")


def test_an_emphasised_subject_is_no_heading():
    document = read("<h1>Risks</h1><p><b>Junk bonds</b> are rated below BBB-.</p>")
    assert [(s.text, s.section) for s in document.sentences] == [
        ("Junk bonds are rated below BBB-.", ("Risks",))
    ]


def test_items_outrank_larger_headings_and_a_cross_reference_ends_none():
    document = read(
        f"""<p>PART I</p><table><tr><td><b>Item 1.</b></td><td><b>Business</b></td></tr></table>
        <p style="font-size:20pt">Overview</p>{PROSE}<p>For risks, see <b>Item 1A</b>.</p>
        <p>Item 1A of this report lists them.</p><p>We have ten staff.</p>
        <p><b>Item 1A. Risk Factors.</b> Demand can fall at any time.</p>"""
    )
    assert sentence_with(document, "staff").section == ("PART I", "Item 1. Business", "Overview")
    assert sentence_with(document, "Demand").section == ("PART I", "Item 1A. Risk Factors.")


ITEMS = [
    ("Item 1.", "Business", 3),
    ("Item 1A.", "Risk Factors", 16),
    ("Item 2.", "Properties", 21),
    ("Item 3.", "Legal Proceedings", 22),
]


@pytest.mark.parametrize(
    ("around", "entry"),
    [
        ("<table>{}</table>", "<tr><td>{0}</td><td>{1}</td><td>{2}</td></tr>"),
        ("<table>{}</table>", "<tr><td>{0}</td><td>{1}</td></tr>"),
        ("{}", "<p><b>{0} {1} … {2}</b></p>"),
        ("{}", '<p><a href="#p{2}">{0} {1}</a></p>'),
    ],
)
def test_a_contents_entry_opens_no_section(around, entry):
    contents = around.format("".join(entry.format(*item) for item in ITEMS))
    document = read(contents + "".join(f"<p><b>{label} {title}</b></p>{PROSE}" for label, title, _ in ITEMS))
    assert [section.title for section in document.sections] == [f"{a} {b}" for a, b, _ in ITEMS]
    assert document.sections[1].span.text.count("garden tools") == 1
    assert len(document.sentences) == 4


def test_a_sentence_goes_on_over_footers_and_headers():
    def page(number, body):
        header = '<p><a href="#toc">Table of Contents</a></p>'
        return f"{header}{body}<table><tr><td>Harbour Fund</td><td>{number}</td></tr></table>{BREAK}"

    bodies = [PROSE, "<p>The Fund holds at most</p>", "<p>5% in cash.</p>", "<p>It ends here.</p>"]
    document = read("".join(page(number, body) for number, body in enumerate(bodies, start=11)))
    assert sentences(document)[1:] == ["The Fund holds at most 5% in cash.", "It ends here."]
    assert document.furniture[2] == ("Harbour Fund 12", "Table of Contents")
    assert document.page_count is None and document.sentences[1].page is None


@pytest.mark.parametrize("footer", ["<p>Page 12</p>", "<p>- 12 -</p>", "<p>12</p><hr>"])
def test_a_page_number_is_dropped_even_without_a_page_break(footer):
    assert read(f"<p>It holds at most</p>{footer}<p>5% in cash.</p>").text == "It holds at most 5% in cash."


def test_a_running_title_is_kept_where_it_starts():
    document = read(BREAK.join(f"<p><b>Harbour Fund</b></p><p>{PROSE}Part {word}." for word in "abcd"))
    assert headings(document) == ["Harbour Fund"]


@pytest.mark.parametrize("line", ["The Fund invests in bonds.", "Cash: 10%", "• Futures", "It may borrow."])
def test_a_rule_at_the_edge_of_every_page_is_not_furniture(line):
    document = read(BREAK.join(f"<p>Fund {name} was founded.</p><p>{line}</p>" for name in "ABCD"))
    assert sentences(document).count(line.removeprefix("• ")) == 4


def test_printed_lines_given_as_paragraphs_are_rejoined():
    document = read(
        """<div>The Fund may invest in the bonds of governments and of companies, up to a limit of</div>
        <div>25% of its net assets for each country, as long as the manager thinks that they are</div>
        <div>sound.</div><div>It holds no shares.</div>"""
    )
    assert [block.text[-6:] for block in document.blocks] == ["sound.", "hares."]


def test_the_lines_of_an_address_stay_apart():
    document = read("<p><b>Custodian</b><br>Harbour Trust Company<br>12 Quay Street</p>")
    assert [text for _, text in outline(document)] == ["Custodian", "Harbour Trust Company", "12 Quay Street"]


def placed(left, top, text, style=""):
    return f'<div style="position:absolute;left:{left}px;top:{top}px;font-size:12px;{style}">{text}</div>'


def test_positioned_lines_make_headings_paragraphs_items_and_tables():
    document = read(
        placed(50, 40, "Limits", "font-weight:bold")
        + placed(50, 70, "The Fund may put into the bonds of any one issuer no more than")
        + placed(50, 84, "10% of its assets.")
        + placed(50, 114, "It may not:")
        + placed(60, 134, "•")
        + placed(100, 134, "borrow money.")
        + "".join(
            placed(50, top, name) + placed(400, top, value)
            for top, name, value in [(170, "Asset", "Maximum"), (186, "Shares", "40%"), (202, "Cash", "5%")]
        )
    )
    assert outline(document) == [
        ("heading", "Limits"),
        ("paragraph", "The Fund may put into the bonds of any one issuer no more than 10% of its assets."),
        ("paragraph", "It may not:"),
        ("item", "borrow money."),
        ("table", "Asset\tMaximum\nShares\t40%\nCash\t5%"),
    ]


def test_positioned_columns_are_read_one_after_the_other():
    left = ["The Fund may hold in the shares of one issuer", "no more than 10% of all of its net assets."]
    right = ["The Fund may hold in deposits with one bank", "no more than 20% of all of its net assets."]
    html = "".join(placed(20, 40 + 14 * n, left[n]) + placed(400, 40 + 14 * n, right[n]) for n in (0, 1))
    assert sentences(read(html)) == [" ".join(left), " ".join(right)]


def test_preformatted_text_is_read_as_plain_text():
    document = read(
        "<html><pre>It holds at\nmost 5%.\n\nShares ....... 40%\n<b>Cash</b> ......... 5%\n</pre>"
    )
    assert sentences(document) == ["It holds at most 5%.", "Shares\t40%", "Cash\t5%"]


def test_tags_left_open_cut_nothing_off():
    document = read("<html>" + "<font size=2><div>Again." * 1500 + "<p>The end.</p></html><p>And after.")
    assert sentences(document)[-3:] == ["Again.", "The end.", "And after."]
    assert len(document.sentences) == 1502


def test_a_page_without_text_is_an_error():
    with pytest.raises(InputError, match="no readable text"):
        read('<html><body><img src="scan.png"></body></html>')


def test_the_lines_of_a_cover_head_no_chapter():
    cover = '<p style="font-size:24pt">Harbour Trust</p><p style="font-size:18pt">Depositor</p>'
    chapters = [f"<p><b>Chapter {letter}</b></p>{PROSE}" for letter in "ABCDEFGHIJKLM"]
    document = read(BREAK.join([cover, *chapters]))
    assert document.sentences[-1].section == ("Harbour Trust", "Chapter M")
