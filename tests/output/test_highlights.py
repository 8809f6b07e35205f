import io

import numpy as np
import pypdf
import pytest
from PIL import Image
from pypdf.generic import RectangleObject

from regsift.document import read_bytes
from regsift.document.readers.pdf import render_page
from regsift.output.highlights import Highlight, highlighted_pdf
from tests.support.pdf import Text, lines, make_pdf

RULE = "The Fund may not invest more than 10% of its net assets in the securities of any one issuer."


def annotations(data, page=0):
    return [one.get_object() for one in pypdf.PdfReader(io.BytesIO(data)).pages[page].get("/Annots", [])]


def highlight_all(data, unread=(), ocr=()):
    marks = [Highlight(one.span.boxes(), "Limite: 10 % ≤") for one in read_bytes(data, "a.pdf").sentences]
    return highlighted_pdf(data, "a.pdf", marks, unread, ocr)


def bounds(mask):
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()])


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_highlights_lie_on_the_text_of_a_cropped_and_rotated_page(rotation):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(make_pdf([Text(RULE, x=100, y=300)])))
    writer.pages[0].cropbox = RectangleObject([60, 200, 580, 700])
    writer.pages[0].rotate(rotation).mediabox = RectangleObject([-20, 30, 595, 842])
    writer.write(data := io.BytesIO())
    picture = render_page(highlight_all(data.getvalue()), "a.pdf", 1, 1.0)
    red, _, blue = np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), int).transpose(2, 0, 1)
    assert np.abs(bounds(red - blue > 80) - bounds(red < 160)).max() <= 5


def test_a_highlight_is_a_real_annotation_with_a_quad_for_each_line():
    (annotation,) = annotations(highlight_all(make_pdf(lines(RULE[:45], RULE[46:]))))
    assert (annotation["/Subtype"], annotation["/Contents"]) == ("/Highlight", "Limite: 10 % ≤")
    assert len(annotation["/QuadPoints"]) == 16
    assert "/AP" in annotation


def test_unread_pages_are_noted_on_themselves_and_on_the_first():
    copy = highlight_all(make_pdf([Text(RULE)], [], []), unread=[2], ocr=[3])
    first, second, third = (
        [a["/Contents"] for a in annotations(copy, n) if a["/Subtype"] == "/Text"] for n in range(3)
    )
    assert "Page 2 could not be read" in first[0] and "Page 3 had to be read by OCR" in first[0]
    assert "Page 2" in second[0] and "OCR" in third[0]


def test_a_pdf_that_only_forbids_copying_is_highlighted():
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(make_pdf([Text(RULE)])))
    writer.encrypt(user_password="", owner_password="owner", algorithm="RC4-128")
    writer.write(data := io.BytesIO())
    assert annotations(highlight_all(data.getvalue()))[0]["/Contents"] == "Limite: 10 % ≤"
