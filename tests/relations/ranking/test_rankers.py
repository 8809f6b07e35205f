import re
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.errors import InputError, MissingExtraError
from regsift.inference.folders import SHIPPED
from regsift.relations.ranking.default.link_features import link_features
from regsift.relations.ranking.hybrid import features as hybrid
from regsift.relations.ranking.hybrid.ranker import BANDS, banded_scores
from regsift.relations.ranking.loading import load_ranker
from regsift.relations.ranking.triples import CLASSES, Triple

FILER = "Larkfield Bancorp"
LAWSUIT = Triple(
    FILER,
    "Harbour Trust Bank",
    "Trustee",
    "On May 4, 2015, Harbour Trust Bank, as trustee, filed a complaint in New York against Wren Loans LLC. "
    "The complaint alleges fraud and seeks damages of $840 million. The Company has agreed to a settlement.",
)
CONTENTS = Triple(
    FILER,
    "Equity Securities",
    "Issuer",
    "Item 5. Market for Registrant's Common Equity, Related Stockholder Matters and Issuer Purchases of "
    "Equity Securities 22 Item 6. Selected Financial Data 23",
)
RECENT_CHANGE = "meaning: recent change, with the filer as subject of a present perfect"


@pytest.fixture(params=["default", "hybrid"])
def ranker(request):
    return load_ranker(request.param)


def test_a_lawsuit_ranks_above_a_table_of_contents(ranker):
    lawsuit, contents = ranker.rank([LAWSUIT, CONTENTS])
    assert (lawsuit.relevance, contents.relevance) == ("H", "I")
    assert 0 <= contents.score < 0.3 < 0.7 < lawsuit.score <= 1


def test_a_ranking_does_not_depend_on_the_other_rows(ranker):
    assert ranker.rank([LAWSUIT, CONTENTS])[0].score == pytest.approx(ranker.rank([LAWSUIT])[0].score)
    assert ranker.rank([]) == []


def test_the_reasons_are_the_strongest_first(ranker):
    [ranking] = ranker.rank([LAWSUIT], reasons=10)
    sizes = [abs(reason.effect) for reason in ranking.reasons]
    assert len(sizes) == 10
    assert sizes == sorted(sizes, reverse=True)
    assert any(re.search("litigation|complaint", r.feature) and r.effect > 0 for r in ranking.reasons)


@pytest.mark.parametrize(
    ("passage", "role", "right", "wrong"),
    [
        (LAWSUIT.passage, "trustee", "Harbour Trust Bank", "Wren Loans LLC"),
        (LAWSUIT.passage, "TRUSTEES", "HARBOUR TRUST BANK", "New York"),
        (
            "Indenture between Larkfield Bancorp, as Guarantor, and Old Quay Trust Company, as Trustee.",
            "Guarantor",
            "Larkfield Bancorp",
            "Old Quay Trust Company",
        ),
        (
            "Our largest servicers, Pennant Loans, Inc. and Wren Bank, N.A., report each month on the "
            "loans that were bought from Marlow Credit Corporation.",
            "servicers",
            "Wren Bank, N.A.",
            "Marlow Credit Corporation",
        ),
        (
            "Our transfer agent is Ledgerline Trust Company. We are listed on the Norvale Stock Exchange.",
            "agent",
            "Ledgerline Trust Company",
            "Norvale Stock Exchange",
        ),
    ],
    ids=range(5),
)
def test_the_default_tells_who_plays_the_role(passage, role, right, wrong):
    valid, invalid = load_ranker().rank([Triple(FILER, entity, role, passage) for entity in (right, wrong)])
    assert (valid.valid, invalid.valid) == (True, False)
    assert valid.rating == invalid.rating
    assert valid.score > invalid.score


def test_quotation_marks_may_arrive_as_question_marks():
    passage = "Harbour Trust Bank (“Harbour”) is the Company’s trustee."
    triples = [
        Triple(FILER, "Harbour", "trustee", text)
        for text in (passage, passage.translate(str.maketrans("“”’", "???")))
    ]
    assert link_features(triples[0]) == link_features(triples[1])


def test_an_entity_is_not_found_inside_a_word():
    terms = link_features(Triple(FILER, "Ally", "guarantor", "The guarantor pays unconditionally.")).terms
    assert "entity is not in the passage" in terms


PIECES = ["Acme Bank", "trustee", "as", ",", "(", ")", "$", "9" * 400, "é", "İ", "²", "\n", "\x00", "?", "of"]
TEXT = st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map(" ".join))


@given(TEXT, TEXT, TEXT, TEXT)
def test_any_text_gets_a_score(filer, entity, role, passage):
    [ranking] = load_ranker().rank([Triple(filer, entity, role, passage)], reasons=2)
    assert 0 <= ranking.score <= 1


def test_a_megabyte_in_one_cell_gets_a_score():
    long = "Acme Bank, as trustee ( " * 45_000
    assert (
        0
        <= load_ranker()
        .rank([Triple(long, long, long, long), Triple(FILER, "Acme", "trustee", long)])[1]
        .score
        <= 1
    )


def test_the_hybrid_has_all_six_families():
    [features] = hybrid.hybrid_features([LAWSUIT])
    assert {feature.partition(":")[0] for feature in features} == set(hybrid.GROUP_OF_FAMILY)
    meanings = ["organisation", "place", "date", "money", "financial term", "litigation term"]
    assert set(features) >= {
        "word: filed",
        "lemma: file",
        "role: trustee",
        *(f"meaning: {m}" for m in meanings),
    }
    assert {"syntax: dobj(file, complaint)", "meaning: dobj(file, litigation term)"} <= set(features)


@pytest.mark.parametrize(
    ("passage", "recent"),
    [
        ("The Company has sold its card business.", True),
        ("We have entered into a settlement.", True),
        ("Larkfield has acquired a bank.", True),
        ("The Company sold its card business.", False),
        ("The Company may have sold too much.", False),
        ("The plaintiff has filed an appeal.", False),
    ],
)
def test_a_present_perfect_of_the_filer_is_a_recent_change(passage, recent):
    assert (RECENT_CHANGE in hybrid.hybrid_features([Triple(FILER, "", "", passage)])[0]) == recent


def test_class_and_confidence_give_a_score_in_the_class_band():
    chances = np.random.default_rng(0).dirichlet(np.ones(len(CLASSES)), 200)
    low, high = BANDS[chances.argmax(1)].T
    assert ((low <= banded_scores(chances)) & (banded_scores(chances) <= high)).all()
    assert banded_scores(np.eye(4)).tolist() == [0, 0.26, 0.75, 1]


def test_without_spacy_or_its_model_the_message_says_what_to_install(monkeypatch):
    load = hybrid.load_parser.__wrapped__
    monkeypatch.setattr(hybrid, "PARSER", "en_core_web_absent")
    with pytest.raises(MissingExtraError, match="Run: python -m spacy download"):
        load()
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(MissingExtraError, match=r"regsift\[syntax\]"):
        load()


def test_a_rule_detector_is_no_ranker():
    with pytest.raises(InputError, match="ranks no triples"):
        load_ranker(SHIPPED / "cnn")
