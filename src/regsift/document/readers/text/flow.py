"""A text's pages, and on each the stretches that are tables and those that are prose."""

import re
import unicodedata
from collections.abc import Iterator

from regsift.document.furniture import find_furniture, is_page_number
from regsift.document.readers.flow.headings import form_label
from regsift.document.readers.flow.model import Flow, PageBreak
from regsift.document.readers.flow.pages import could_be_furniture
from regsift.document.readers.text.cells import Line, line_of
from regsift.document.readers.text.columns import one_column
from regsift.document.readers.text.prose import paragraphs_of, wrap_width
from regsift.document.readers.text.tables import grid_of, table_stretches

_PAGE_MARK = re.compile(r"\f|<PAGE>(?:[ \t]{1,80}\d{1,4}(?=[ \t]{0,200}$))?", re.IGNORECASE | re.MULTILINE)
_TABLE_TAG = re.compile(r"<(/?TABLE|CAPTION|FN)>", re.IGNORECASE)
_OTHER_TAG = re.compile(r"</?(?:R|FN|CAPTION)>", re.IGNORECASE)
# EDGAR's mail wrapper puts "- " before each line that starts with a dash.
_STUFFED_DASH = re.compile(r"^- (?=-)", re.MULTILINE)
# Typists use a full stop as a bullet, with or without a space after it.
_DOT_BULLET = re.compile(
    r"^( {0,80})\.(?= {1,8}[^\W\d]| \d{1,4}%? [a-z]|(?!(?:com|org|gov|html?|pdf)\b)[A-Za-z][a-z ])",
    re.MULTILINE,
)
_EDGE_LINES = 2


def text_flow(text: str) -> Flow:
    # Widths count characters, and an accent is not one.
    text = unicodedata.normalize("NFC", text)
    text = _STUFFED_DASH.sub("", "\n".join(re.split(r"\r\n?|[\v\x85\u2028\u2029]", text.rstrip("\x1a"))))
    text = _DOT_BULLET.sub(r"\1•", text)
    pages = [page.split("\n") for page in _PAGE_MARK.split(text)]
    if len(pages) > 1 and "\f" not in text and not "".join(pages[0]).strip():
        del pages[0]
    width = wrap_width([line for page in pages for line in page])
    _set_furniture_apart(pages)
    flow: Flow = []
    in_table = False
    for number, page in enumerate(pages):
        if number:
            flow.append(PageBreak(counts_if_empty=True))
        for tag, lines in _tagged_stretches(page):
            in_table = tag in ("TABLE", "CAPTION") or (in_table and not tag)
            for is_table, stretch in table_stretches(
                lines if in_table else one_column(lines), tagged=in_table
            ):
                flow += [grid_of(stretch)] if is_table else paragraphs_of(stretch, width)
    return flow


def _set_furniture_apart(pages: list[list[str]]) -> None:
    """Puts blank lines around running headers and footers, so that they join no paragraph or table."""
    if len(pages) < 2:
        return
    for edge in (slice(_EDGE_LINES), slice(-_EDGE_LINES, None)):
        places = [[index for index, line in enumerate(page) if line.strip()][edge] for page in pages]
        texts = [
            [" ".join(page[index].split()) for index in indices]
            for page, indices in zip(pages, places, strict=True)
        ]
        for page, indices, lines, found in zip(pages, places, texts, find_furniture(texts), strict=True):
            for place in sorted(found, reverse=True):
                line, index = lines[place], indices[place]
                if _stands_alone(line):
                    margin = page[index][: len(page[index]) - len(page[index].lstrip())]
                    page[index : index + 1] = ["", margin + line, ""]


def _stands_alone(line: str) -> bool:
    """An Item's title or a sentence may be wrapped, and is then judged whole."""
    is_wrapped = form_label(line) or line.endswith(".") or (line[0].islower() and not is_page_number(line))
    return could_be_furniture(line) and not is_wrapped and "<" not in line and any(map(str.isalnum, line))


def _tagged_stretches(page: list[str]) -> Iterator[tuple[str, list[Line]]]:
    """The lines after each of EDGAR's table tags, with that tag. The first stretch has none."""
    tag, lines = "", list[Line]()
    for raw in page:
        if "<" in raw:
            if tags := _TABLE_TAG.findall(raw):
                raw = _TABLE_TAG.sub(lambda found: " " * len(found[0]), raw)
                closes = tags[-1].startswith("/")
                yield tag, [*lines, line_of(raw)] if closes else lines
                tag, lines = tags[-1].upper(), []
                if closes or not raw.strip():
                    continue
            raw = _OTHER_TAG.sub("", raw)
        lines.append(line_of(raw))
    yield tag, lines
