import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier

from regsift.errors import InputError
from regsift.inference.manifest import read_manifest
from regsift.relations.ranking.default.blend import Features
from regsift.relations.ranking.loading import load_ranker
from regsift.relations.ranking.triples import Triple
from regsift.training.ranking import evaluation
from regsift.training.ranking.default import FeatureStore, _Design, fit_default
from regsift.training.ranking.ratings import Rated, Ratings, read_ratings

HEADER = "UNIQUE_ID,FILER_NAME,MENTIONED_FINANCIAL_ENTITY,ROLE,THREE_SENTENCES"
CUES = ["the fine weather", "offices in town", "loans and deposits", "a lawsuit over fraud"]


def table(tmp_path, name, *lines):
    (tmp_path / name).write_text("\n".join(lines), "utf-8")
    return tmp_path / name


def cued_rows(count=48):
    return [
        f"{n},Filer {'ABC'[n % 3]},Acme Bank,agent,"
        f"The agent Acme Bank spoke of {CUES[n % 4]} on page {n}.,{'INRH'[n % 4]}"
        for n in range(count)
    ]


def test_raters_columns_may_share_a_name(tmp_path):
    rows = [
        "1,F,E,agent,One.,Highly relevant,a note,Relevant",
        "2,F,E,agent,Two.,,,NEUTRAL",
        "3,F,E,agent,Three.,,,",
    ]
    table(tmp_path, "a.csv", f"{HEADER},RATING_EXPERT_1,COMMENT_EXPERT_1,RATING_EXPERT_1", *rows)
    assert [(row.ratings, row.agreed) for row in read_ratings([tmp_path]).rated] == [
        ((3, 2), None),
        ((1,), 1),
    ]


def test_links_may_name_their_triples_by_id(tmp_path):
    rated = table(tmp_path, "rated.csv", f"{HEADER},RATING", "1,F,Acme,agent,Acme?s agent.,H")
    passages = table(tmp_path, "all.csv", HEADER, "7,F,Acme,Agents,Acme’s agent.", "8,F,Other,agent,Text.")
    links = table(tmp_path, "links.csv", "UNIQUE_ID,LINK", "7,B", "8,no")
    ratings = read_ratings([rated], [links], passages)
    assert ([row.link for row in ratings.linked], ratings.rated[0].link) == (["B", "E"], "B")
    with pytest.raises(InputError, match="--passages"):
        read_ratings([rated], [links])


def test_the_challenge_has_819_rows_whose_experts_agree(shared_data):
    rated = read_ratings([shared_data / "feiii" / "training"]).rated
    assert (sum(row.agreed is not None for row in rated), len({row.filing for row in rated})) == (819, 25)


@pytest.mark.parametrize("model", ["ranker", "hybrid"])
def test_a_ranker_learns_a_users_ratings(cli, tmp_path, model):
    ratings = table(tmp_path, "ratings.csv", f"{HEADER},RATING", *cued_rows())
    assert cli("train", ratings, "--model", model, "-o", tmp_path / "mine").status == 0
    triples = [
        Triple("F", "Acme Bank", "agent", f"The agent Acme Bank spoke of {cue} on page 99.") for cue in CUES
    ]
    scores = [ranking.score for ranking in load_ranker(tmp_path / "mine").rank(triples)]
    assert (np.diff(scores) > 0.01).all()
    assert read_manifest(tmp_path / "mine").trained_on["rated"] == 48


@pytest.mark.parametrize(
    ("model", "rows", "message"),
    [
        ("ranker", cued_rows(8), "Only 8 rows are rated"),
        ("ranker", [row[:-1] + "H" for row in cued_rows()], "Every row is rated H"),
        ("ranker", [*cued_rows(), "9,F,E,agent,Text.,great"], "the rating on line 50 is 'great'"),
        ("hybrid", [row for row in cued_rows() if row[-1] != "I"], "I has 0"),
    ],
    ids=range(4),
)
def test_ratings_that_cannot_teach_are_refused(cli, tmp_path, model, rows, message):
    done = cli(
        "train", table(tmp_path, "a.csv", f"{HEADER},RATING", *rows), "--model", model, "-o", tmp_path / "m"
    )
    assert done.status == 2
    assert message in done.err


def test_a_users_links_are_learnt_only_when_there_are_enough():
    def row(number):
        verb, link = ("greets", "B") if number % 2 else ("shuns", "E")
        return Rated(
            Triple("F", "Acme", "agent", f"Acme {verb} the agent {number}."), "", (number % 4,), link
        )

    rows = [row(number) for number in range(100)]
    store = FeatureStore(rows)
    assert fit_default(rows, rows[:20], store, 0).link is load_ranker().link
    rankings = fit_default(rows, rows, store, 0).rank([row(200).triple, row(201).triple])
    assert [ranking.valid for ranking in rankings] == [False, True]


def test_saved_trees_answer_as_scikit_learn_does_and_their_shares_add_up():
    random = np.random.default_rng(0)
    rows = [
        Features(dict.fromkeys(random.choice(list("abcdef"), 3), 1.0), {"size": random.random()})
        for _ in range(80)
    ]
    labels = [("a" in row.terms) != (row.measures["size"] > 0.5) for row in rows]
    design = _Design.of(rows)
    boosted = GradientBoostingClassifier(n_estimators=10, init="zero", random_state=0).fit(
        design.matrix, labels
    )
    blend = design.blend(np.zeros(7), 0.0, boosted.estimators_[:, 0], np.arange(7), boosted.learning_rate)
    estimates = [blend.estimate(row) for row in rows]
    np.testing.assert_allclose(estimates, boosted.decision_function(design.matrix), atol=1e-5)
    explained = [sum(blend.shares(row).values()) + blend.values[blend.roots].sum() for row in rows]
    np.testing.assert_allclose(explained, estimates, atol=1e-5)


def test_no_link_of_a_tested_passage_is_learnt_from(monkeypatch):
    rows = [Rated(Triple(filer, "Acme", "agent", text), "", (1,), "B") for filer, text in ("Fa", "Fb", "Gc")]
    copy = replace(rows[0], triple=Triple("G", "Other", "agent", "“a”"))
    seen = []
    monkeypatch.setattr(
        evaluation, "fit_default", lambda rated, linked, *rest: seen.append(linked) or load_ranker()
    )
    trial = evaluation.default_trial(Ratings(rows, [*rows, copy]), 0, compare=False)
    for by in ("filing", "filer"):
        list(trial(rows[1:], rows[:1], by))
    assert seen == [rows[1:], rows[2:]]


def test_both_rankers_are_cross_validated_with_their_comparisons(cli, tmp_path):
    rows = [f"{row},{'BBE'[number % 3]}" for number, row in enumerate(cued_rows())]
    ratings = table(tmp_path, "ratings.csv", f"{HEADER},RATING,LINK", *rows)
    words = ["--model", "ranker", "--model", "hybrid", "--compare", "--by", "random", "--folds", 2]
    done = cli("evaluate", ratings, *words, "-o", tmp_path / "figures.json")
    results = {r["model"]: r for r in json.loads((tmp_path / "figures.json").read_text("utf-8"))["results"]}
    assert len(results) == 13
    assert min(results["ranker"]["gt2"], results["hybrid"]["gt2"], results["hybrid"]["official"]) > 0.95
    assert results["hybrid"]["link_accuracy"] is None
    assert "Official NDCG by role" in done.out


def test_rows_without_a_link_label_are_counted(cli, tmp_path):
    rows = [f"{row},{'B' if number >= 7 else ''}" for number, row in enumerate(cued_rows())]
    ratings = table(tmp_path, "ratings.csv", f"{HEADER},RATING,LINK", *rows)
    done = cli("evaluate", ratings, "--model", "ranker", "--by", "random", "--folds", 2)
    assert "count as invalid: 7 here" in " ".join(done.out.split())
