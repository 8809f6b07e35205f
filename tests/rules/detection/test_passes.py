import numpy as np
import pytest

from regsift.rules.detection.context import context_features
from regsift.rules.detection.ngrams import ngrams
from regsift.rules.detection.pieces import END, START, UNKNOWN, Splitter
from regsift.rules.detection.signs import cannot_be_rule, states_bound
from regsift.rules.detection.tokens import tokenise
from regsift.rules.detection.units import Unit


def columns(texts, row=0, language="fr"):
    found = ngrams(tokenise(texts, language))
    return set(found.columns[found.rows == row])


def test_case_accents_ligatures_and_spacing_change_no_ngram():
    assert columns(["L’ÉMETTEUR déﬁni : 10 %"]) == columns(["l'e\u0301metteur defini: 10%"])


def test_no_ngram_reaches_into_the_next_text():
    assert columns(["peut investir", "au maximum 10 %", "en actions"], row=1) == columns(["au maximum 10 %"])


def test_the_languages_share_their_concepts():
    english = columns(["Fund may invest"], language="en")
    assert len(english & columns(["FCP pourra détenir"])) > len(english & columns(["chat noir dort"])) + 5


def test_the_second_pass_sees_siblings_but_not_another_list():
    units = [Unit("a", lead_in="First:"), Unit("b", lead_in="First:"), *[Unit("c", "Next")] * 12]
    logits = np.full(len(units), -5.0)
    raised = np.where(np.arange(len(units)) == 0, 5.0, logits)
    changed = (context_features(units, logits) != context_features(units, raised)).any(axis=1)
    assert changed[1]
    assert not changed[-1]


PIECES = ["<s>", "<pad>", "</s>", "<unk>", "▁", "▁bond", "▁bon", "ds", "s", "▁fund"]
SCORES = [0, 0, 0, 0, -1, -2, -4, -4, -3, -2]


def test_a_word_is_cut_into_its_likeliest_pieces():
    assert [PIECES[piece] for piece in Splitter(PIECES, SCORES).split("Bonds fund€")] == [
        "▁bond", "s", "▁fund", PIECES[UNKNOWN],
    ]  # fmt: skip


def test_a_long_text_keeps_both_its_ends():
    pieces, own = Splitter(PIECES, SCORES).encode(Unit("bond " + "fund " * 5000 + "bonds", "fund"))
    assert pieces[: own + 1] == (START, 9, END, END, 5)
    assert pieces[-3:] == (5, 8, END)
    assert len(pieces) < 128


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        (Unit("swaps", ticked=False), True),
        (Unit("•"), True),
        (Unit("taux ☒ change", ticked=False), False),
        (Unit("swaps", ticked=True), False),
    ],
)
def test_what_cannot_be_a_rule(unit, expected):
    assert cannot_be_rule(unit) is expected


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("No more than 10 per cent in warrants.", "en", True),
        ("Au moins deux tiers en actions.", "fr", True),
        ("La sensibilité est comprise entre 0 et 4.", "fr", True),
        ("La part des actions peut atteindre 30 %.", "fr", True),
        ("Commitments may not exceed the net assets.", "en", True),
        ("Minimum rating: BBB-.", "en", True),
        ("A fee of up to 2%.", "en", False),
        ("The index rose 12%.", "en", False),
    ],
)
def test_a_bound_is_a_limiting_word_with_a_quantity(text, language, expected):
    assert states_bound(Unit(text), language) is expected
