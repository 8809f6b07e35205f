"""From labelled sentences to a model folder: vectors and one network for each language."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path

from regsift.errors import InputError, UsageError
from regsift.inference.manifest import Manifest, read_manifest, write_manifest
from regsift.rules.detection.published import encode, sentence_tokens, tokenise, word_ids
from regsift.training.labels import LabelledSentence, by_language
from regsift.training.published.corpus import Corpus
from regsift.training.published.export import export_network
from regsift.training.published.fitting import Recipe, fit_network
from regsift.training.published.glove import train_glove
from regsift.training.published.vectors import Vectors, read_vectors, write_vectors
from regsift.work import Progress

GLOVE = "glove"
THRESHOLD = 0.5
# Of a user's GloVe file, the common words that no training text holds but a new document may.
_OTHER_WORDS = 15_000


def vectors_for(
    language: str,
    sentences: Sequence[LabelledSentence],
    corpora: Sequence[Corpus],
    start: Path | None,
    *,
    seed: int,
    progress: Progress | None = None,
) -> Vectors:
    """GloVe on the sentences and corpora of a language. `start` is a GloVe file, or a folder of them."""
    labelled = [tokenise(sentence.text) for sentence in sentences if sentence.language == language]
    texts = [corpus for corpus in corpora if corpus.language == language]
    given = None
    if start is not None:
        wanted = set(chain.from_iterable(labelled))
        given = read_vectors(_vectors_file(start, language), wanted, _OTHER_WORDS)
    everything = chain(labelled, *(corpus.sentences() for corpus in texts))
    return train_glove(everything, seed=seed, start=given, progress=progress)


def _vectors_file(start: Path, language: str) -> Path:
    if not start.is_dir():
        return start
    manifest = read_manifest(start)
    if manifest.kind != GLOVE or language not in manifest.languages:
        raise InputError(start, f"it holds no vectors for {language}. Make them with `train --model glove`.")
    return start / f"{language}.txt"


def check_corpora(corpora: Sequence[Corpus], sentences: Sequence[LabelledSentence]) -> None:
    languages = {sentence.language for sentence in sentences}
    if corpora and not any(corpus.language in languages for corpus in corpora):
        raise UsageError(
            f"The corpus is in {corpora[0].language}, and the labels are not. Give text in their language."
        )


def save_vectors(vectors: Mapping[str, Vectors], folder: Path, trained_on: Mapping[str, object]) -> None:
    for language, found in vectors.items():
        write_vectors(folder / f"{language}.txt", found)
    write_manifest(folder, Manifest(GLOVE, tuple(vectors), trained_on))


def train_published(
    kind: str,
    sentences: Sequence[LabelledSentence],
    vectors: Mapping[str, Vectors],
    folder: Path,
    *,
    recipe: Recipe,
    seed: int,
    trained_on: Mapping[str, object],
    progress: Progress | None = None,
) -> None:
    """Writes a model into an empty folder."""
    groups, epochs = by_language(sentences), {}
    for language, group in groups.items():
        ids = word_ids(vectors[language].words)
        encoded = [encode(sentence_tokens(sentence.text, sentence.lead_in), ids) for sentence in group]
        labels = [sentence.label for sentence in group]
        fitted = fit_network(kind, vectors[language], encoded, labels, recipe, seed, progress)
        export_network(fitted.network, vectors[language].words, folder, language)
        epochs[language] = fitted.epochs
    record = {**trained_on, **asdict(recipe), "epochs": epochs}
    write_manifest(folder, Manifest(kind, tuple(groups), record, {"threshold": THRESHOLD}))
