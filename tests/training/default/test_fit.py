import numpy as np
import pytest
import torch

from regsift.errors import InputError
from regsift.inference.manifest import read_manifest
from regsift.rules.detection.encoder import Encoder
from regsift.rules.detection.linear import linear_logits
from regsift.rules.detection.loading import load_detector
from regsift.rules.detection.pieces import Splitter
from regsift.rules.detection.units import Unit
from regsift.training.default import pretrained, tuning
from regsift.training.default.examples import Example
from regsift.training.default.export import export_encoder
from regsift.training.default.fit import train_default
from regsift.training.default.regression import Regression
from regsift.training.default.writing import written_runs
from regsift.training.labels import LabelledSentence

THINGS = [
    "bonds",
    "equities",
    "warrants",
    "futures",
    "swaps",
    "options",
    "deposits",
    "loans",
    "bills",
    "notes",
]
PIECES = ["<s>", "<pad>", "</s>", "<unk>", *(f"▁{word}" for word in ["buy", "value", *THINGS])]


def labels(houses):
    """A house style that no shipped label teaches: what is valued is the rule, and what is bought is not."""
    return [
        LabelledSentence(
            f"{verb} {thing} {number}",
            verb == "value",
            "en",
            house=f"h{number % houses}",
            document=f"d{number % houses}",
        )
        for number, thing in enumerate(THINGS * 3)
        for verb in ("buy", "value")
    ]


@pytest.fixture
def tiny_encoder(monkeypatch):
    """An untrained BERT of two narrow layers, in place of the download."""
    from transformers import BertConfig, BertModel

    torch.manual_seed(0)
    shape = {"hidden_size": 48, "intermediate_size": 64, "num_hidden_layers": 2, "initializer_range": 0.1}
    weights = BertModel(BertConfig(vocab_size=len(PIECES), **shape)).state_dict()
    tiny = pretrained.Pretrained(
        weights, PIECES, [-1.0] * len(PIECES), weights["embeddings.word_embeddings.weight"]
    )
    monkeypatch.setattr(pretrained, "load_pretrained", lambda units: tiny)
    monkeypatch.setattr(tuning, "DEPTH", 2)
    return tiny


@pytest.mark.parametrize("houses", [1, 6])
def test_it_learns_a_users_labels(tmp_path, houses):
    train_default(labels(houses), tmp_path, seed=0, trained_on={}, written=False)
    detector = load_detector(tmp_path)
    scores = detector.score([Unit("buy gilts"), Unit("value gilts")] * 3, "en")
    assert (scores >= detector.threshold).tolist() == [False, True] * 3
    with pytest.raises(InputError, match="trained on en"):
        detector.score([Unit("Le fonds")], "fr")


def test_the_seed_decides_the_model_and_written_text_is_declared(tmp_path):
    manifests = []
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        train_default(labels(2), tmp_path / name, seed=1, trained_on={"files": ["mine.csv"]})
        manifests.append(read_manifest(tmp_path / name))
    assert manifests[0] == manifests[1]
    assert manifests[0].trained_on["model_written_sentences"] > 500


def test_the_saved_weights_give_the_fitted_logits():
    run = written_runs("fr")[0]
    regression, rows = Regression([run], seed=0), np.arange(len(run.examples))
    weights, _ = regression.fit(rows)
    saved = linear_logits(run.units, "fr", regression.by_field(weights))
    np.testing.assert_allclose(saved, regression.logits(rows, weights, 0.0), atol=1e-8)


def test_the_encoder_learns_and_its_export_gives_torchs_logits(tiny_encoder, tmp_path):
    examples = [Example(Unit(s.text, "bonds", "buy notes"), s.label) for s in labels(1)] * 15
    network = tuning.tune(tiny_encoder, examples, np.ones(len(examples)), seed=0)
    export_encoder(network, tiny_encoder, tmp_path)

    units = [example.unit for example in examples[:10]] + [Unit("value " * 30)]
    encoded = [Splitter(tiny_encoder.pieces, tiny_encoder.scores).encode(unit) for unit in units]
    expected = network(*tuning.padded(encoded, tiny_encoder.vectors)).detach().numpy()
    assert (expected[:10] > 0).tolist() == [False, True] * 5
    np.testing.assert_allclose(Encoder(tmp_path).logits(units), expected, atol=0.1)


def test_a_model_with_an_encoder_says_where_it_came_from(tiny_encoder, tmp_path):
    steps = []
    train_default(
        labels(1),
        tmp_path,
        seed=0,
        trained_on={},
        written=False,
        encoder=True,
        progress=lambda *at: steps.append(at),
    )
    assert read_manifest(tmp_path).trained_on["encoder"] == pretrained.ENCODER
    assert steps[-1][0] == steps[-1][1]
    assert np.isfinite(Encoder(tmp_path).logits([Unit("value bonds")])).all()
