"""Builds the example prospectuses from the texts beside this script, the same bytes each time.

    python examples/source/build_prospectuses.py [FOLDER]

Needs reportlab, and the font DejaVu Sans (Debian: fonts-dejavu-core) for the tick boxes.

A text opens with the cover's fields. Then each line is a paragraph, or one of:
`#` to `###` a heading, `-` or `(a)` an item (indented to nest), `[x]` or `[ ]` a tick box,
`|` a table row, `^1` a footnote, `---` a new page.
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor, white
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Table
from reportlab.platypus.tableofcontents import TableOfContents

HERE = Path(__file__).parent
WIDTH, HEIGHT = A4
MARGIN = 62
INK, NAVY, TEAL = HexColor("#20262e"), HexColor("#14304f"), HexColor("#14777d")
GREY, RULE, TINT = HexColor("#667080"), HexColor("#c9d2dc"), HexColor("#e9f1f3")

BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=10, leading=14.2, spaceBefore=6, textColor=INK)
HEADING = ParagraphStyle("heading", BODY, fontName="Helvetica-Bold", textColor=NAVY, keepWithNext=True)
HEADINGS = [
    ParagraphStyle("chapter", HEADING, fontSize=19, leading=24, spaceBefore=28, spaceAfter=4),
    ParagraphStyle("section", HEADING, fontSize=13.5, leading=18, spaceBefore=16, textColor=TEAL),
    ParagraphStyle("topic", HEADING, fontSize=10.5, spaceBefore=12),
]
CELL = ParagraphStyle("cell", BODY, fontSize=9, leading=12)
HEADER_CELL = ParagraphStyle("header", CELL, fontName="Helvetica-Bold", textColor=NAVY)
NOTE = ParagraphStyle("note", BODY, fontSize=8, leading=11, spaceBefore=0, spaceAfter=4, textColor=GREY)
SIGNS = {"-": "•", "[x]": "☒", "[ ]": "☐"}
ITEM = re.compile(r"( *)(-|\[[x ]\]|\(?\w{1,2}\)|\d\.) (.*)")


def marked_up(text: str) -> str:
    text = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text))
    text = re.sub(r" (?=[%:;»]|000\b)|(?<=«) ", "\xa0", text)
    return re.sub(r"\^(\d)", r'<super size="6" rise="3">\1</super>', text)


def table(lines: list[str]) -> Table:
    rows = [
        [Paragraph(marked_up(cell.strip()), CELL if number else HEADER_CELL) for cell in line.split("|")[1:]]
        for number, line in enumerate(lines)
    ]
    style = [
        ("BACKGROUND", (0, 0), (-1, 0), TINT),
        ("LINEBELOW", (0, 0), (-1, -1), 0.5, RULE),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("TOPPADDING", (0, 0), (-1, -1), 4),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 4),
    ]
    width = (WIDTH - 2 * MARGIN - 12) / len(rows[0])
    return Table(rows, colWidths=width, style=style, spaceBefore=8, spaceAfter=6)


def item(indent: str, marker: str, text: str) -> Paragraph:
    left = 8 + 11 * len(indent)
    font = "DejaVuSans" if marker in SIGNS else "Helvetica"
    style = ParagraphStyle(
        "item", BODY, spaceBefore=3, leftIndent=left + 20, bulletIndent=left, bulletFontName=font
    )
    return Paragraph(marked_up(text), style, bulletText=SIGNS.get(marker, marker))


def flowables(text: str) -> Iterator[Flowable]:
    for is_table, lines in groupby(text.splitlines(), key=lambda line: line.startswith("|")):
        if is_table:
            yield table(list(lines))
            continue
        for line in filter(None, lines):
            if line == "---":
                yield PageBreak()
            elif line.startswith("#"):
                hashes, _, title = line.partition(" ")
                yield Paragraph(marked_up(title), HEADINGS[len(hashes) - 1])
            elif found := ITEM.fullmatch(line):
                yield item(*found.groups())
            else:
                yield Paragraph(marked_up(line), NOTE if line.startswith("^") else BODY)


class Prospectus(SimpleDocTemplate):
    def __init__(self, path: Path, fields: dict[str, str]) -> None:
        super().__init__(
            str(path),
            pagesize=A4,
            leftMargin=MARGIN,
            rightMargin=MARGIN,
            topMargin=MARGIN,
            bottomMargin=MARGIN + 6,
            title=f"{fields['name']}: {fields['kind']}",
            author=fields["name"],
            lang=fields["language"],
            invariant=True,
        )
        self.fields = fields

    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, Paragraph) and flowable.style in HEADINGS[:2]:
            self.notify("TOCEntry", (HEADINGS.index(flowable.style), flowable.text, self.page))

    def draw_cover(self, canvas: Canvas, _: object) -> None:
        canvas.setFillColor(NAVY)
        canvas.rect(0, HEIGHT - 400, WIDTH, 400, stroke=0, fill=1)
        canvas.setFillColor(TEAL)
        canvas.rect(0, HEIGHT - 408, WIDTH, 8, stroke=0, fill=1)
        fields = self.fields
        funds = [(fund, 14, TEAL, 520 + 26 * place) for place, fund in enumerate(fields["funds"].split("; "))]
        for text, size, colour, top in [
            (f"<b>{fields['name']}</b>", 38, white, 240),
            (fields["kind"], 22, white, 300),
            (fields["date"], 13, RULE, 340),
            (fields["about"], 11, INK, 450),
            *funds,
            (fields["notice"], 9, GREY, 740),
        ]:
            style = ParagraphStyle("cover", BODY, fontSize=size, leading=1.35 * size, textColor=colour)
            paragraph = Paragraph(text, style)
            _, height = paragraph.wrap(WIDTH - 2 * MARGIN, HEIGHT)
            paragraph.drawOn(canvas, MARGIN, HEIGHT - top - height)

    def draw_footer(self, canvas: Canvas, _: object) -> None:
        fields = self.fields
        canvas.setStrokeColor(RULE)
        canvas.line(MARGIN + 6, 50, WIDTH - MARGIN - 6, 50)
        canvas.setFillColor(GREY)
        canvas.setFont("Helvetica", 8)
        canvas.drawString(MARGIN + 6, 37, f"{fields['name']} – {fields['kind']} – {fields['date']}")
        canvas.drawRightString(WIDTH - MARGIN - 6, 37, f"{fields['page']} {self.page}")


def build(text: str, path: Path) -> None:
    head, _, body = text.partition("\n\n")
    fields = dict(line.split(": ", 1) for line in head.splitlines())
    contents = TableOfContents(dotsMinLevel=0)
    contents.levelStyles = [
        ParagraphStyle("part", BODY, fontName="Helvetica-Bold", spaceBefore=12, textColor=NAVY),
        ParagraphStyle("entry", BODY, leftIndent=16, spaceBefore=2),
    ]
    title = Paragraph(fields["contents"], ParagraphStyle("contents", HEADINGS[0], keepWithNext=False))
    prospectus = Prospectus(path, fields)
    prospectus.multiBuild(
        [PageBreak(), title, contents, PageBreak(), *flowables(body)],
        onFirstPage=prospectus.draw_cover,
        onLaterPages=prospectus.draw_footer,
    )


def next_year(text: str) -> str:
    for old, new in tomllib.loads((HERE / "changes-en.toml").read_text("utf-8")).items():
        if old not in text:
            raise ValueError(f"changes-en.toml: the prospectus does not say {old!r}")
        text = text.replace(old, new, 1)
    return text


def main(folder: Path) -> None:
    pdfmetrics.registerFont(TTFont("DejaVuSans", "DejaVuSans.ttf"))
    english = (HERE / "prospectus-en.txt").read_text("utf-8")
    build(english, folder / "prospectus-en.pdf")
    build(next_year(english), folder / "prospectus-en-next.pdf")
    build((HERE / "prospectus-fr.txt").read_text("utf-8"), folder / "prospectus-fr.pdf")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE.parent)
