"""The parts that all readers share: cleaning, sentences, markers, lists and language."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.document.assemble import assemble
from regsift.document.cleaning import clean
from regsift.document.draft import Draft, DraftBlock, Fragment
from regsift.document.language import supported_language
from regsift.document.markers import decode_symbols, find_marker
from regsift.document.sentences import split_sentences
from regsift.errors import InputError


@pytest.mark.parametrize(
    ("printed", "cleaned"),
    [
        ("certiﬁcates", "certificates"),
        ("déﬁ ni", "défini"),
        ("staﬀ member", "staff member"),
        ("obli\u00ad\ngations", "obligations"),
        ("e\u0301metteur\u00a05\u202f%", "émetteur 5 %"),
    ],
)
def test_cleaning(printed, cleaned):
    assert clean(printed) == cleaned


@pytest.mark.parametrize(
    "expected",
    [
        ["Selon l'art. 5, Alpha Inc. (Alpha) détient 2,5 %."],
        ["Voir l'art. L. 214-20 du code.", "Il s'applique."],
        ["Doe et al. [2019] cite Rule No. 4 and 2.5%."],
        ["It buys U.S. Government bonds.", "It sells none outside the U.S.", "The rest is cash."],
        ["The adviser is Alpha Inc.", "It is paid by Mr. J. Doe."],
        ["Il détient des « junk bonds ».", "Leur part est de 10 %.", "30 % sont couverts."],
        ["It may hold funds (e.g. ETFs).", "Is that all?", "No."],
        ["1. The Fund may borrow."],
        ["It was sold.", "The Fund paid."],
    ],
)
def test_sentences(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in split_sentences(text)] == expected


@given(st.text("aAbT .!•()1»", max_size=40).map(clean))
def test_splitting_loses_no_letter(text):
    pieces = "".join(text[start:end] for start, end in split_sentences(text))
    assert [c for c in pieces if c.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize(
    ("font", "code", "shown"),
    [
        ("ABCDEF+Wingdings2", "\uf054", "☒"),
        ("Wingdings 2", "\uf0a3", "☐"),
        ("Wingdings-Regular", "\uf0fe", "☒"),
        ("Wingdings", "o", "☐"),
        ("Wingdings", "\uf0a7", "•"),
        ("SymbolMT", "\uf0b7", "•"),
        ("SymbolMT", "\uf0a3", "≤"),
        ("HouseSymbol", "Q", "•"),
        ("SegoeUISymbol", "Q", "Q"),
        ("Arial", "o", "o"),
        ("SymbolMT", "x", "•"),
    ],
)
def test_the_font_decides_what_a_code_shows(font, code, shown):
    assert decode_symbols(code, font) == shown


@pytest.mark.parametrize(
    "text", ["10% of assets", "2.5 years at most", "-5% or more", "U.S. bonds", "A fund"]
)
def test_figures_and_words_are_no_markers(text):
    assert find_marker(text) is None


def lead_ins(*texts):
    blocks = []
    for text in texts:
        marker = find_marker(text)
        if marker:
            blocks.append(DraftBlock("item", [Fragment(text[marker.end :])], 1, marker.text))
        else:
            blocks.append(DraftBlock("paragraph", [Fragment(text)]))
    return [sentence.lead_in for sentence in assemble(Draft("text", blocks), "test").sentences]


def test_a_numbered_list_is_taken_up_again_after_a_paragraph():
    found = lead_ins("It may not:", "(1) borrow.", "This does not bar overdrafts.", "(2) lend.")
    assert found == [None, "It may not:", None, "It may not:"]


def test_the_letter_i_follows_h_and_starts_a_roman_list_elsewhere():
    assert lead_ins("It may not:", "(h) borrow;", "(i) lend.")[2] == "It may not:"
    assert lead_ins("It may not:", "(a) buy:", "(i) gold.")[2] == "It may not: buy:"


def test_a_lone_conjunction_does_not_end_a_list():
    assert lead_ins("Il exclut :", "- le tabac ;", "OU", "- le charbon.")[3] == "Il exclut :"


def test_items_without_bullets_get_their_lead_in():
    assert lead_ins("It may not:", "borrow;", "lend.", "Fees are low.") == [
        None,
        "It may not:",
        "It may not:",
        None,
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Il fondo non può investire più del 10% delle attività in titoli di un solo emittente.", "Italian"),
        ("El fondo no podrá invertir más del 10% de su activo en los valores de un emisor.", "Spanish"),
        ("Het fonds kan niet meer dan 10% van het vermogen in een uitgevende instelling beleggen.", "Dutch"),
        ("Фонд не может вкладывать более 10% активов.", "Cyrillic"),
    ],
)
def test_other_languages_are_refused_by_name(text, name):
    with pytest.raises(InputError, match=name):
        supported_language(text, "test")


@pytest.mark.parametrize(
    ("text", "code"),
    [("No bonds\nNo swaps\nNo warrants", "en"), ("Actions : Non\nDépôts : Non\nEmprunts : Non", "fr")],
)
def test_a_list_of_refusals_keeps_its_language(text, code):
    assert supported_language(text, "test") == code


def test_a_span_cannot_leave_its_document():
    document = assemble(Draft("text", [DraftBlock("paragraph", [Fragment("😀 10%")])]), "test")
    assert document.span(2, 5).text == "10%"
    with pytest.raises(ValueError, match="outside"):
        document.span(2, 6)


@pytest.mark.parametrize("text", ["Uses: ☒ hedging ☐ arbitrage", "hedging ☒ arbitrage ☐"])
def test_tick_boxes_side_by_side_are_one_item_each(text):
    document = assemble(Draft("text", [DraftBlock("paragraph", [Fragment(text)])]), "test")
    assert [(block.text, block.ticked) for block in document.blocks[-2:]] == [
        ("hedging", True),
        ("arbitrage", False),
    ]
