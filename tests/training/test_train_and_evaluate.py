import json
import subprocess
import sys

import pytest

from regsift.cli.learning import detectors, options
from regsift.inference.manifest import read_manifest
from regsift.rules.detection.loading import load_detector
from regsift.rules.detection.units import Unit
from regsift.training.evaluation import Evaluation, Outcome, try_detector
from regsift.training.labels import LabelledSentence

WITHOUT_TRAINING = """
import sys
sys.modules.update(dict.fromkeys(["torch", "onnx", "sklearn", "scipy", "spacy"]))
from regsift.cli.main import main
main()
"""


@pytest.fixture
def labels(examples):
    return examples / "labels.csv"


def test_a_trained_model_finds_rules_without_torch(cli, labels, examples, tmp_path):
    done = cli(
        "train", labels, "--model", "cnn", "--epochs", 30, "--seed", 3, "-o", tmp_path / "mine", "--json"
    )
    manifest = json.loads(done.out)
    assert (manifest["kind"], manifest["languages"]) == ("cnn", ["en"])
    assert (
        manifest["trained_on"].items()
        >= {"files": ["labels.csv"], "sentences": {"en": 60}, "seed": 3}.items()
    )

    words = ["rules", examples / "prospectus-en.pdf", "--model", tmp_path / "mine", "--json"]
    run = subprocess.run([sys.executable, "-c", WITHOUT_TRAINING, *words], capture_output=True, check=True)
    assert any("10%" in rule["text"] for rule in json.loads(run.stdout)["rules"])

    french = cli("rules", examples / "prospectus-fr.pdf", "--model", tmp_path / "mine")
    assert french.status == 2
    assert "trained on en" in french.err


def test_vectors_are_trained_once_and_used_again(cli, labels, examples, tmp_path):
    corpus = examples / "prospectus-en.pdf"
    assert cli("train", labels, "--model", "glove", "--corpus", corpus, "-o", tmp_path / "glove").status == 0
    cli(
        "train",
        labels,
        "--model",
        "linear",
        "--vectors",
        tmp_path / "glove",
        "--epochs",
        1,
        "-o",
        tmp_path / "m",
    )
    vectors = (tmp_path / "glove" / "en.txt").read_text("utf-8").splitlines()
    assert set((tmp_path / "m" / "en.words.txt").read_text("utf-8").split()) == {
        line.split()[0] for line in vectors
    }
    assert len(vectors) > 150
    assert read_manifest(tmp_path / "m").trained_on["vectors"] == "glove"


def test_an_evaluation_resumes_where_it_stopped(cli, labels, tmp_path, monkeypatch):
    words = [
        "evaluate",
        labels,
        "--model",
        "linear",
        "--epochs",
        2,
        "--folds",
        3,
        "--resume",
        tmp_path / "runs.json",
    ]
    first = json.loads(cli(*words, "--by", "random", "--json").out)["results"]
    trained, fit = [], detectors._fit
    monkeypatch.setattr(detectors, "_fit", lambda *given: trained.append(fit(*given)))

    both = json.loads(cli(*words, "--json").out)["results"]
    assert [(result["by"], len(result["folds"]), result["sentences"]) for result in both] == [
        ("random", 3, 60),
        ("house", 3, 60),
    ]
    assert (both[0], len(trained)) == (first[0], 3)

    table = cli(*words, "--by", "house", "--rate", 0.001, "-o", tmp_path / "figures.xlsx").out
    assert len(trained) == 6
    assert "3 house" in table
    assert "±" in table


def test_the_shipped_cnn_is_measured_on_held_out_sentences(cli, labels):
    [result] = json.loads(cli("evaluate", labels, "--trained", "cnn", "--json").out)["results"]
    assert result["f1"]["pooled"] > 0.85


def test_the_shipped_cnn_reads_french():
    units = [
        Unit("Le fonds peut investir jusqu'à 10 % de son actif en parts d'OPCVM."),
        Unit("Les frais sont de 1 %."),
    ]
    rule, other = load_detector("cnn").score(units, "fr")
    assert rule > 0.5 > other


def test_an_option_whose_box_is_empty_is_no_rule():
    units = [Unit("Le fonds peut investir en swaps de change.", ticked=ticked) for ticked in (True, False)]
    ticked, empty = load_detector("cnn").score(units, "fr")
    assert (ticked > 0.5, empty) == (True, 0)


def test_unsure_sentences_count_neither_way():
    rule, other = "The Fund may not invest more than 10% of its assets in bonds.", "The auditor is Hale LLP."
    labelled = [(rule, True, False), (rule, False, False), (rule, False, True), (other, True, False)]
    sentences = [LabelledSentence(text, label, "en", unsure=unsure) for text, label, unsure in labelled]
    outcome = try_detector(load_detector("cnn"), sentences)
    assert (outcome.found, outcome.false_alarms, outcome.missed, outcome.passed_over) == (1, 1, 1, 0)


def test_the_measures_of_folds():
    result = Evaluation("cnn", "en", "random", (Outcome(3, 1, 1, 5, 0), Outcome(0, 0, 2, 8, 0)))
    assert result.spread("precision") == (0.75, 0.0)
    assert result.spread("recall") == pytest.approx((0.375, 0.75 / 2**0.5))
    assert (result.pooled.measure("accuracy"), result.pooled.measure("f1")) == (0.8, 0.6)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--model", "cnn", "--encoder"], "--encoder is for --model default"),
        (["--model", "cnn", "--model", "hybrid"], "either detectors"),
        (["--model", "cnn", "--by", "filing"], "either detectors"),
        (["--trained", "cnn", "--folds", 3], "takes no --folds"),
        (["--sample", 12], "too few labels"),
        (["--language", "de"], "en or fr"),
    ],
)
def test_options_that_make_no_sense_are_refused(cli, labels, words, message):
    done = cli("evaluate", labels, *words)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_resuming_never_overwrites_another_file(cli, labels, tmp_path):
    (tmp_path / "notes.txt").write_text("mine", "utf-8")
    assert "not a record of runs" in cli("evaluate", labels, "--resume", tmp_path / "notes.txt").err
    assert (tmp_path / "notes.txt").read_text("utf-8") == "mine"


def test_labels_of_one_class_write_no_model(cli, tmp_path):
    (tmp_path / "a.csv").write_text("text,label\n" + "The fund may borrow.,1\n" * 40, "utf-8")
    done = cli("train", tmp_path / "a.csv", "--model", "bilstm", "-o", tmp_path / "m")
    assert done.status == 2
    assert "needs both" in done.err
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_without_the_extra_the_message_says_what_to_install(cli, labels, tmp_path, monkeypatch):
    monkeypatch.setattr(options, "find_spec", lambda name: None)
    assert "regsift[train]" in cli("train", labels, "-o", tmp_path / "m").err
