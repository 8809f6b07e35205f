import numpy as np
import pytest
import torch

from regsift.rules.detection.published import FIRST_WORD, KINDS, MAX_TOKENS, SavedNetwork, pad, tokenise
from regsift.training.published.export import export_network
from regsift.training.published.fitting import Recipe, fit_network, logits_of
from regsift.training.published.networks import BiLstm
from regsift.training.published.vectors import Vectors

WORDS = tuple(f"w{number}" for number in range(30))
VECTORS = Vectors(WORDS, np.random.default_rng(0).normal(0, 0.5, (len(WORDS), 16)).astype(np.float32))
CUE = FIRST_WORD


def sentences_with_a_cue(count, seed):
    """Random words. The rules have the cue somewhere among them."""
    random = np.random.default_rng(seed)
    sentences = [random.integers(CUE + 1, len(WORDS), random.integers(1, 8)).tolist() for _ in range(count)]
    for sentence in sentences[::2]:
        sentence[random.integers(len(sentence))] = CUE
    return sentences, [CUE in sentence for sentence in sentences]


@pytest.fixture(scope="module", params=KINDS)
def network(request):
    return fit_network(request.param, VECTORS, *sentences_with_a_cue(400, 1), Recipe(), seed=0).network


@pytest.fixture
def saved(network, tmp_path):
    export_network(network, WORDS, tmp_path, "en")
    return SavedNetwork.load(tmp_path, "en")


def test_each_network_learns(network):
    sentences, labels = sentences_with_a_cue(200, 2)
    assert ((logits_of(network, sentences) > 0).numpy() == labels).mean() > 0.95


def test_the_vectors_are_fine_tuned(network):
    assert np.abs(network.vectors[CUE].detach().numpy() - VECTORS.values[0]).max() > 0.05


def test_an_exported_network_gives_the_scores_of_torch(network, saved):
    random = np.random.default_rng(3)
    sentences = [
        random.integers(1, FIRST_WORD + len(WORDS), size).tolist() for size in [*range(1, 40), MAX_TOKENS]
    ]
    # Each alone, so that torch sees no padding and the exported network does.
    expected = [float(logits_of(network, [sentence]).sigmoid()) for sentence in sentences]
    assert np.ptp(expected) > 0.3
    np.testing.assert_allclose(saved.score(sentences), expected, atol=1e-5)


def test_padding_changes_no_score(network):
    sentences = sentences_with_a_cue(20, 4)[0]
    alone = torch.cat([logits_of(network, [sentence]) for sentence in sentences])
    torch.testing.assert_close(logits_of(network, sentences), alone, atol=1e-4, rtol=0)


def test_the_end_of_a_very_long_sentence_is_read(saved):
    filler = [CUE + 1] * (3 * MAX_TOKENS)
    assert saved.score([[*filler, CUE]])[0] == pytest.approx(saved.score([[CUE]])[0])
    assert saved.score([]).shape == (0,)


def test_the_bilstm_gives_the_last_cell_states_of_packed_sequences():
    torch.manual_seed(0)
    network, ids = BiLstm(torch.randn(9, 4)), torch.from_numpy(pad([[2, 3, 4, 5], [6, 7]]))
    words = network.vectors[ids]
    packed = torch.nn.utils.rnn.pack_padded_sequence(
        torch.nn.functional.pad(words, (0, 1)), [4, 2], batch_first=True
    )
    _, (_, cells) = network.lstm(packed)
    torch.testing.assert_close(network.encode(words, (ids > 0).unsqueeze(2).float()), torch.cat([*cells], 1))


def test_the_seed_decides_the_network():
    def weights(seed):
        recipe = Recipe(epochs=2, word_dropout=0.2)
        return fit_network("cnn", VECTORS, *sentences_with_a_cue(60, 1), recipe, seed).network.output.weight

    assert torch.equal(weights(5), weights(5))
    assert not torch.equal(weights(5), weights(6))


def test_tokens_are_words_and_marks():
    assert tokenise("Jusqu’à 12,5 % (déﬁni)") == ["jusqu", "'", "à", "00", ",", "0", "%", "(", "défini", ")"]
