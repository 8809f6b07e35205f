import json
import math

import numpy as np
import pytest
from sklearn.metrics import ndcg_score

from regsift.relations.ranking.ndcg import GAINS, Judged, measure, ndcg

RANKED = (
    "UNIQUE_ID,ROLE,SCORE\n1,Trustees,.9\n2,trustee,.8\n3,Agent,.7\n4,agents,.6\n5,Seller,.5\n6,seller,\n"
)
HEADER = 'id,"all\nratings","final\nrating","all\nvalidations","final\nvalidation","H+V\nR+V",a,b\n'
TRUTH = (
    HEADER
    + '1,"R,R",R,B,B,R+V,,\n2,H,H,,,,,\n3,H,H,B,B,H+V,,\n4,N,N,B,B,,,\n5,I,I,U,U,,,\n6,H,H,,,,,\n7,,,,,,,\n'
)


@pytest.mark.parametrize("top", [None, 10])
def test_it_agrees_with_scikit_learn_on_ties_too(top):
    random = np.random.default_rng(0)
    scores, gains = random.integers(0, 12, 60) / 12, random.integers(0, 5, 60)
    assert ndcg(scores.tolist(), gains.tolist(), top) == pytest.approx(ndcg_score([gains], [scores], k=top))


def test_the_gains_are_the_papers():
    rows = [
        Judged(0, "", *label) for label in [("H", True), ("H", False), ("R", True), ("R", False), ("N", True)]
    ]
    assert {name: [row.gain(gains) for row in rows] for name, gains in GAINS.items()} == {
        "gt1": [4, 3, 0, 0, 0],
        "gt2": [4, 3, 2, 2, 1],
        "gt3": [4, 0, 0, 0, 0],
        "gt4": [4, 3, 3.5, 0, 0],
        "gt5": [4, 0, 3.5, 0, 0],
    }


def test_gt1_500_counts_only_the_top():
    rows = [Judged(-place, "agent", "H" if place == 550 else "I", False) for place in range(600)]
    figures = measure(rows).variants
    assert (figures["gt1"], figures["gt1_500"], figures["gt3"]) == (
        pytest.approx(1 / math.log2(552)),
        0,
        None,
    )


def evaluate(cli, tmp_path, ranked, truth):
    (tmp_path / "ranked.csv").write_text(ranked, "utf-8")
    (tmp_path / "truth.csv").write_text(truth, "utf-8")
    return cli("evaluate", tmp_path / "ranked.csv", "--truth", tmp_path / "truth.csv", "--json")


@pytest.mark.parametrize(
    "truth", [TRUTH, TRUTH.replace(HEADER, HEADER.replace('"', "")), TRUTH.replace("\n", "\r")]
)
def test_a_ranking_is_measured_against_the_organisers_file(cli, tmp_path, truth):
    done = evaluate(cli, tmp_path, RANKED, truth)
    [result] = json.loads(done.out)["results"]
    trustee = (1 + 2 / math.log2(3)) / (2 + 1 / math.log2(3))
    assert (result["rows"], result["unscored"], result["gt3"]) == (5, 1, 0.5)
    assert result["by_role"] == {"agent": 1, "seller": None, "trustee": pytest.approx(trustee)}
    assert result["official"] == pytest.approx((1 + trustee) / 2)
    assert "1 labelled row without a score" in done.err


@pytest.mark.parametrize(
    ("ranked", "truth", "message"),
    [
        (RANKED, HEADER, "no final ratings"),
        (RANKED, TRUTH + "8,X,X,,,,,\n", "is 'X'"),
        (RANKED, TRUTH + "1,H,H,,,,,\n", "truth.csv: the id '1' is there twice"),
        (RANKED + "1,agent,0.1\n", TRUTH, "ranked.csv: the id '1' is there twice"),
        ("UNIQUE_ID,ROLE,SCORE\n1,agent,\n", TRUTH, "no row with a SCORE"),
    ],
    ids=range(5),
)
def test_files_that_do_not_fit_are_refused(cli, tmp_path, ranked, truth, message):
    done = evaluate(cli, tmp_path, ranked, truth)
    assert done.status == 2
    assert message in done.err
