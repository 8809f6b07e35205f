import io
import zipfile

import pytest

from regsift.errors import InputError
from tests.support.reading import column_headings, outline, read, rows, sentence_with, sentences
from tests.support.word import make_docx, paragraph, run

STYLES = """
<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>
<w:style w:styleId="Titre2"><w:name w:val="heading 2"/></w:style>
<w:style w:styleId="Own"><w:name w:val="Own"/><w:basedOn w:val="Titre2"/>
  <w:pPr><w:outlineLvl w:val="2"/></w:pPr></w:style>
<w:style w:styleId="TM1"><w:name w:val="toc 1"/></w:style>
<w:style w:styleId="Loop"><w:name w:val="Loop"/><w:basedOn w:val="Loop"/></w:style>
<w:style w:styleId="Strong"><w:name w:val="Strong"/><w:rPr><w:b/></w:rPr></w:style>
"""


def level(depth, kind, text, font=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/>'
        f'<w:pPr><w:ind w:left="{720 * (depth + 1)}"/></w:pPr>'
        f'<w:rPr><w:rFonts w:ascii="{font}"/></w:rPr></w:lvl>'
    )


NUMBERING = f"""
<w:abstractNum w:abstractNumId="0">{level(0, "decimal", "%1.")}
  {level(1, "lowerRoman", "(%2)")}</w:abstractNum>
<w:abstractNum w:abstractNumId="1">{level(0, "bullet", "&#xF0B7;", "Symbol")}</w:abstractNum>
<w:abstractNum w:abstractNumId="2">{level(0, "bullet", "&#xF0FE;", "Wingdings")}</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>
<w:num w:numId="3"><w:abstractNumId w:val="0"/>
  <w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
<w:num w:numId="4"><w:abstractNumId w:val="2"/></w:num>
"""


def styled(text, style):
    return paragraph(text, f'<w:pStyle w:val="{style}"/>')


def item(text, number, depth=0):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>')


def test_styles_give_headings_and_contents_in_any_language():
    document = read(
        make_docx(
            styled("Politique 3", "TM1"),
            styled("Politique", "Titre1"),
            styled("Actifs", "Titre2"),
            styled("Actions", "Own"),
            styled(run("Change. ", '<w:rStyle w:val="Strong"/>') + run("Le risque est couvert."), "Loop"),
            styles=STYLES,
        )
    )
    assert document.blocks[0].kind == "contents"
    assert [s.section for s in document.sentences] == [("Politique", "Actifs", "Actions", "Change")]


def test_automatic_numbers_count_nest_and_restart():
    document = read(
        make_docx(
            paragraph("It may not:"),
            *(item("borrow, except:", 1), item("from banks;", 1, 1), item("for a day;", 1, 1)),
            *(item("lend, except:", 1), item("securities.", 1, 1)),
            *(
                paragraph("It may:"),
                item("hedge.", 3),
                item("swaps", 2),
                item("futures", 4),
                item("No list.", 0),
            ),
            numbering=NUMBERING,
        )
    )
    assert [b.marker for b in document.blocks] == [
        "",
        "1.",
        "(i)",
        "(ii)",
        "2.",
        "(i)",
        "",
        "1.",
        "•",
        "☒",
        "",
    ]
    assert sentence_with(document, "securities").lead_in == "It may not: lend, except:"
    assert document.blocks[-2].ticked is True


def test_tracked_changes_are_read_as_accepted():
    deleted_end = "<w:rPr><w:del/></w:rPr>"
    document = read(
        make_docx(
            paragraph(
                run("It holds ")
                + "<w:del><w:r><w:delText>10%</w:delText></w:r></w:del>"
                + f"<w:ins>{run('20%')}</w:ins><w:moveFrom>{run(' at most')}</w:moveFrom>"
                + run(" secretly", "<w:vanish/>"),
                deleted_end,
            ),
            paragraph(run(" in Cash.")),
        )
    )
    assert sentences(document) == ["It holds 20% in Cash."]


def test_fields_links_and_special_characters():
    field = (
        '<w:r><w:instrText> REF a \\h </w:instrText></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r>'
    )
    content = (
        run("See ") + field + f"<w:hyperlink>{run('the sub')}</w:hyperlink><w:r><w:noBreakHyphen/></w:r>"
        + run("fund’s net") + "<w:r><w:br/></w:r>" + run("assets.")
    )  # fmt: skip
    assert read(make_docx(paragraph(content))).text == "See the sub-fund’s net assets."


def form_box(state):
    return f"<w:r><w:fldChar><w:ffData><w:checkBox>{state}</w:checkBox></w:ffData></w:fldChar></w:r>"


@pytest.mark.parametrize(
    ("ticked", "unticked"),
    [
        (
            form_box('<w:default w:val="0"/><w:checked/>'),
            form_box('<w:default w:val="1"/><w:checked w:val="0"/>'),
        ),
        (
            f"<w:sdt><w:sdtContent>{run('☒')}</w:sdtContent></w:sdt>",
            f"<w:sdt><w:sdtContent>{run('☐')}</w:sdtContent></w:sdt>",
        ),
        (
            '<w:r><w:sym w:font="Wingdings" w:char="F0FD"/></w:r>',
            '<w:r><w:sym w:font="Wingdings" w:char="F06F"/></w:r>',
        ),
    ],
    ids=["field", "control", "symbol"],
)
def test_check_boxes(ticked, unticked):
    document = read(make_docx(paragraph(ticked + run(" Futures")), paragraph(unticked + run(" Swaps"))))
    assert [(block.text, block.ticked) for block in document.blocks] == [("Futures", True), ("Swaps", False)]


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"


def test_merged_cells_header_rows_and_deleted_rows():
    header = "<w:trPr><w:tblHeader/></w:trPr>"
    lines = [
        header + cell("Asset", '<w:gridSpan w:val="2"/>') + cell("Maximum"),
        cell("Bonds", '<w:vMerge w:val="restart"/>') + cell("State") + cell("60%"),
        cell("", "<w:vMerge/>") + cell("Corporate") + cell("30%"),
        "<w:trPr><w:del/></w:trPr>" + cell("Gold") + cell("Bars") + cell("5%"),
    ]
    [table] = read(make_docx("<w:tbl>", *(f"<w:tr>{line}</w:tr>" for line in lines), "</w:tbl>")).tables
    assert rows(table)[1:] == [["Bonds", "State", "60%"], ["Bonds", "Corporate", "30%"]]
    assert [column_headings(found) for found in table.rows[2].cells] == [["Asset"], ["Asset"], ["Maximum"]]


def test_footnotes_and_endnotes_are_tied_and_do_not_split_a_list():
    def cite(kind):
        return f'<w:r><w:{kind}Reference w:id="2"/></w:r>'

    citing_itself = cite("footnote") + run(" At purchase.")
    document = read(
        make_docx(
            paragraph("It may hold:"),
            item(run("10%") + cite("footnote") + run(" in cash;"), 2),
            item(run("gold.") + cite("endnote"), 2),
            numbering=NUMBERING,
            footnotes=f'<w:footnote w:id="2">{paragraph(citing_itself)}</w:footnote>',
            endnotes=f'<w:endnote w:id="2">{paragraph("In bars.")}</w:endnote>',
        )
    )
    assert [(s.text, s.lead_in, s.footnotes[0].span.text) for s in document.sentences[1:3]] == [
        ("10% in cash;", "It may hold:", "At purchase."),
        ("gold.", "It may hold:", "In bars."),
    ]


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{paragraph('It may not borrow.')}</w:txbxContent>"
    choices = f"<m:Choice>{box}</m:Choice><m:Fallback>{box}</m:Fallback>"
    drawing = f'<m:AlternateContent xmlns:m="m">{choices}</m:AlternateContent>'
    assert outline(read(make_docx(paragraph(f"<w:r>{drawing}</w:r>")))) == [
        ("paragraph", "It may not borrow.")
    ]


def test_strict_files_are_read():
    strict = "http://purl.oclc.org/ooxml/wordprocessingml/main"
    assert read(make_docx(paragraph("It may borrow."), namespace=strict)).text == "It may borrow."


def test_entities_are_never_expanded(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("secret", "utf-8")
    prolog = f'<!DOCTYPE d [<!ENTITY a SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(InputError, match="damaged"):
        read(make_docx(paragraph("It is &a;."), prolog=prolog))


def test_other_archives_and_cut_off_files_are_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as other:
        other.writestr("a.txt", "text")
    with pytest.raises(InputError, match="not a Word file"):
        read(file.getvalue())
    with pytest.raises(InputError, match="cut-off"):
        read(make_docx(paragraph("It may borrow."))[:-30])
