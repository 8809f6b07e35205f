"""GloVe (Pennington, Socher and Manning, 2014): word vectors fitted to the logarithm of co-occurrence."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse

from regsift.training.published.vectors import Vectors
from regsift.work import Progress

DIMENSIONS = 64
MAX_WORDS = 30_000
MIN_COUNT = 3
WINDOW = 10
EPOCHS = 25
_FULL_WEIGHT_COUNT, _WEIGHT_POWER, _RATE = 10, 0.75, 0.1
_BATCH_PAIRS, _FEWEST_BATCHES = 16_384, 16
_CHUNK_TOKENS = 1_000_000


@dataclass(frozen=True, slots=True)
class _Text:
    """All the sentences end to end, with each word as its index in `words`."""

    words: list[str]
    tokens: NDArray[np.int32]
    sentence: NDArray[np.int32]


def train_glove(
    sentences: Iterable[Sequence[str]],
    *,
    seed: int,
    start: Vectors | None = None,
    progress: Progress | None = None,
) -> Vectors:
    """Vectors for the corpus's words. Those in `start` are kept, and the rest are fitted around them."""
    text = _number(sentences)
    counts = np.bincount(text.tokens, minlength=len(text.words))
    given = {word: row for row, word in enumerate(start.words)} if start else {}
    ranked = (index for index in np.argsort(-counts, kind="stable"))
    seen = [text.words[index] for index in ranked if counts[index] >= MIN_COUNT or text.words[index] in given]
    words = list(dict.fromkeys([*seen, *given]))[:MAX_WORDS]
    fixed = np.array([word in given for word in words], bool)
    size = start.values.shape[1] if start else DIMENSIONS
    values = (np.random.default_rng(seed).random((len(words), size), np.float32) - 0.5) / size
    if start:
        values[fixed] = start.values[[given[word] for word in words if word in given]]
    if not fixed.all():
        values = _fit(_cooccurrences(text, words), values, fixed, seed, progress)
    return Vectors(tuple(words), values)


def _number(sentences: Iterable[Sequence[str]]) -> _Text:
    numbers: dict[str, int] = {}
    tokens, lengths = array("i"), array("i")
    for sentence in sentences:
        tokens.extend([numbers.setdefault(word, len(numbers)) for word in sentence])
        lengths.append(len(sentence))
    owners = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    return _Text(list(numbers), np.asarray(tokens, np.int32), owners)


def _cooccurrences(text: _Text, words: Sequence[str]) -> sparse.coo_array:
    """Two words at distance d in one sentence count 1/d."""
    rows = {word: row for row, word in enumerate(words)}
    tokens = np.array([rows.get(word, -1) for word in text.words], np.int32)[text.tokens]
    tokens, sentence = tokens[tokens >= 0], text.sentence[tokens >= 0]
    total = sparse.csr_array((len(words), len(words)), dtype=np.float32)
    for start in range(0, len(tokens), _CHUNK_TOKENS):
        chunk = sparse.csr_array(total.shape, dtype=np.float32)
        for distance in range(1, WINDOW + 1):
            left = np.arange(start, min(start + _CHUNK_TOKENS, len(tokens) - distance))
            left = left[sentence[left] == sentence[left + distance]]
            weights = np.full(len(left), 1 / distance, np.float32)
            chunk += sparse.csr_array((weights, (tokens[left], tokens[left + distance])), shape=total.shape)
        total += chunk
    return (total + total.T).tocoo()


def _fit(
    counts: sparse.coo_array,
    values: NDArray[np.float32],
    fixed: NDArray[np.bool_],
    seed: int,
    progress: Progress | None,
) -> NDArray[np.float32]:
    """AdaGrad on GloVe's weighted least squares."""
    generator = torch.Generator().manual_seed(seed)
    rows, columns = torch.tensor(counts.row).long(), torch.tensor(counts.col).long()
    targets = torch.tensor(counts.data).log()
    weights = (torch.tensor(counts.data) / _FULL_WEIGHT_COUNT).clamp(max=1) ** _WEIGHT_POWER
    words, free = torch.tensor(values), torch.tensor(~fixed).unsqueeze(1)
    contexts = (torch.rand(values.shape, generator=generator) - 0.5) / values.shape[1]
    word_bias, context_bias = torch.zeros(len(values)), torch.zeros(len(values))
    optimiser = torch.optim.Adagrad(
        [words, contexts, word_bias, context_bias], _RATE, initial_accumulator_value=1
    )
    size = min(_BATCH_PAIRS, len(rows) // _FEWEST_BATCHES + 1)
    for epoch in range(EPOCHS):
        for batch in torch.split(torch.randperm(len(rows), generator=generator), size):
            i, j = rows[batch], columns[batch]
            word, context = words.index_select(0, i), contexts.index_select(0, j)
            error = weights[batch] * (
                (word * context).sum(1) + word_bias[i] + context_bias[j] - targets[batch]
            )
            words.grad = _summed(words, i, context.mul_(error[:, None])).mul_(free)
            contexts.grad = _summed(contexts, j, word.mul_(error[:, None]))
            word_bias.grad, context_bias.grad = _summed(word_bias, i, error), _summed(context_bias, j, error)
            optimiser.step()
        if progress:
            progress(epoch + 1, EPOCHS)
    # GloVe's vector is the sum of the two, but beside given vectors only the first is in their space.
    return (words if fixed.any() else words + contexts).numpy()


def _summed(like: torch.Tensor, rows: torch.Tensor, parts: torch.Tensor) -> torch.Tensor:
    return torch.zeros_like(like).index_add_(0, rows, parts)
