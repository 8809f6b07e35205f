"""Scans, damaged files, threads and processes."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.utils import ImageReader

import regsift
from regsift.document import read_bytes
from regsift.document.readers.pdf import ocr, pdfium, render_page
from regsift.errors import InputError, TooLargeError
from tests.support.pdf import BOLD, HEIGHT, WIDTH, Text, lines, make_pdf, stroke

RULE = ("The Fund may invest no more than 10% of its net assets in the", "securities of any one issuer.")


@pytest.fixture(scope="module")
def scan():
    picture = render_page(make_pdf(lines(*RULE, size=12, leading=15)), "test.pdf", 1, 2.5)
    return [lambda canvas: canvas.drawImage(ImageReader(io.BytesIO(picture)), 0, 0, WIDTH, HEIGHT)]


@pytest.fixture
def no_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")
    ocr.tesseract_command.cache_clear()
    yield
    ocr.tesseract_command.cache_clear()


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_a_scanned_page_is_read_by_ocr_and_named(scan):
    document = read_bytes(make_pdf(lines("It is a fund."), scan), "test.pdf")
    assert (document.ocr_pages, document.unread_pages) == ((2,), ())
    assert (document.sentences[1].text, document.sentences[1].page) == (" ".join(RULE), 2)
    first = document.sentences[1].span.boxes()[0]
    assert (first.left, first.bottom) == pytest.approx((72, 150), abs=3)


def test_without_tesseract_a_scanned_page_is_named_as_unread_and_a_blank_one_is_not(scan, no_tesseract):
    assert read_bytes(make_pdf(lines(*RULE), scan, []), "test.pdf").unread_pages == (2,)


def test_a_stamp_on_a_scan_does_not_pass_for_its_text(scan, no_tesseract):
    stamped = [*scan, Text("Approved by the supervisory authority on 1 March", y=400)]
    assert read_bytes(make_pdf(lines(*RULE), stamped), "test.pdf").unread_pages == (2,)


def test_a_file_cut_off_within_its_last_update_is_refused():
    with pytest.raises(InputError, match="cut off"):
        read_bytes(make_pdf(lines(*RULE)) + b"90 0 obj\n<< >>\nendobj\n91 0 obj\n<< /Len", "test.pdf")


def test_a_scan_alone_is_an_error_that_says_what_to_install(scan, no_tesseract):
    with pytest.raises(InputError, match=r"scan\.pdf: .*Install Tesseract"):
        read_bytes(make_pdf(scan), "scan.pdf")


def test_glyph_codes_are_unreadable_and_not_a_page_without_rules(no_tesseract):
    document = read_bytes(make_pdf(lines(*RULE), lines(*["(cid:49)(cid:48)" * 4] * 5)), "test.pdf")
    assert document.unread_pages == (2,)
    assert "cid" not in document.text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (make_pdf(lines(*RULE), encrypt="secret"), "password"),
        (make_pdf(lines(*RULE))[:700], "cut off"),
        (make_pdf([]), "no readable text"),
        (
            make_pdf(lines("Der Fonds darf nicht mehr als 10 % in die Aktien von einem Emittenten anlegen.")),
            "German",
        ),
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "picture"),
        (bytes(range(256)) * 8, "not"),
    ],
    ids=["password", "cut off", "blank", "language", "picture", "binary"],
)
def test_bad_input_names_the_file_and_the_cause(data, cause):
    with pytest.raises(InputError, match=rf"^bad\.pdf: .*{cause}"):
        read_bytes(data, "bad.pdf")


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(pdfium, "MAX_PAGES", 2)
    with pytest.raises(TooLargeError, match="more than 2 pages"):
        read_bytes(make_pdf(*[lines(*RULE)] * 3), "long.pdf")


def outline(document):
    return [(s.text, s.page, s.section, s.span.boxes()) for s in document.sentences]


def numbered_pages(count):
    return make_pdf(
        *[[Text(f"Fund {n}", y=130, font=BOLD), *lines(*RULE), Text(str(n), y=810)] for n in range(count)]
    )


def test_threads_give_the_same_results_as_one_by_one():
    files = [numbered_pages(count) for count in (5, 6, 7, 8)]

    def read(data):
        return outline(read_bytes(data, "test.pdf"))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(read, files)) == [read(data) for data in files]


def test_processes_give_the_same_result_as_one_and_report_progress():
    data, reports = numbered_pages(125), []
    shared = read_bytes(data, "test.pdf", lambda *report: reports.append(report), workers=2)
    assert outline(shared) == outline(read_bytes(data, "test.pdf"))
    assert reports == sorted(reports)
    assert reports[-1] == (125, 125)


places = st.tuples(st.integers(0, 55), st.integers(20, 45)).map(lambda place: (place[0] * 10, place[1] * 6))
words = st.sampled_from(
    ["1", "(a)", "10%", "*", "-", "fund", "Fund.", "Assets:", "the Fund may hold the cash of", "•"]
)
texts = st.builds(
    lambda text, place, font, size: Text(text, *place, font, size),
    words,
    places,
    st.sampled_from(["Helvetica", BOLD]),
    st.sampled_from([6, 10, 14]),
)
strokes = st.builds(
    lambda a, b, level: stroke(*a, *((b[0], a[1]) if level else (a[0], b[1]))), places, places, st.booleans()
)


@given(st.lists(texts | strokes, max_size=40))
def test_any_jumble_of_words_and_rules_keeps_the_text_and_its_boxes(page):
    document = read_bytes(make_pdf([Text(RULE[0], y=400), *page]), "test.pdf")
    assert RULE[0] in document.text
    for sentence in document.sentences:
        assert all(box.left <= box.right and box.top <= box.bottom for box in sentence.span.boxes())


def test_every_real_pdf_is_read_whole(shared_data):
    for path in sorted(shared_data.glob("[pf][ru]*/**/*.pdf")):
        document = regsift.read(path)
        assert document.sentences, path.name
        assert document.language == ("fr" if "fr" in path.parts else "en"), path.name
        assert not document.unread_pages or not shutil.which("tesseract"), path.name


def test_real_tick_boxes_are_told_apart_by_their_font(shared_data):
    document = regsift.read(next(shared_data.glob("prospectuses/fr/indosuez*.pdf")))
    ticks = {block.text: block.ticked for block in document.blocks if block.span.page == 33}
    assert (ticks["futures"], ticks["swaps"]) == (True, False)
