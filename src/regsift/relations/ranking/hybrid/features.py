"""The paper's six families of features, in its four groups."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from regsift.errors import MissingExtraError
from regsift.lexicon import load_lexicon
from regsift.mentions.names.matching import is_short_for, name_parts
from regsift.relations.ranking.triples import Triple
from regsift.relations.ranking.words import plain_text, term_kinds

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

PARSER = "en_core_web_sm"
# A feature's name is its family, a colon, and the rest.
GROUP_OF_FAMILY = {
    "word": "words",
    "lemma": "words",
    "entity": "names",
    "role": "names",
    "syntax": "syntax",
    "meaning": "semantics",
}
_NAMED = {
    "PERSON": "person",
    "GPE": "place",
    "LOC": "place",
    "ORG": "organisation",
    "DATE": "date",
    "MONEY": "money",
}
_PARSED_TOGETHER = 32


def group_of(feature: str) -> str:
    return GROUP_OF_FAMILY[feature.partition(":")[0]]


@cache
def load_parser() -> "Language":
    download = f"python -m spacy download {PARSER}"
    try:
        import spacy
    except ImportError as error:
        raise MissingExtraError(
            "The hybrid ranker needs the syntax extra and spaCy's English model. "
            f'Run: pip install "regsift[syntax]" && {download}'
        ) from error
    if not spacy.util.is_package(PARSER):
        raise MissingExtraError(f"The hybrid ranker needs spaCy's English model. Run: {download}")
    return spacy.load(PARSER)


def hybrid_features(triples: Sequence[Triple]) -> list[list[str]]:
    """The features that each triple has. Each distinct passage is parsed once."""
    passages = list(dict.fromkeys(triple.passage for triple in triples))
    documents = load_parser().pipe(map(plain_text, passages), batch_size=_PARSED_TOGETHER)
    parsed = {
        passage: ([*_words(document), *_syntax(document), *_meanings(document)], _perfect_subjects(document))
        for passage, document in zip(passages, documents, strict=True)
    }
    rows = []
    for triple in triples:
        of_passage, subjects = parsed[triple.passage]
        own = [f"entity: {' '.join(name_parts(triple.entity).words)}", f"role: {triple.plain_role}"]
        if any(_is_the_filer(subject, triple.filer) for subject in subjects):
            own.append("meaning: recent change, with the filer as subject of a present perfect")
        rows.append(list(dict.fromkeys([*of_passage, *own])))
    return rows


def _lemma(token: "Token") -> str:
    return "0" if token.like_num else token.lemma_.lower()


def _words(document: "Doc") -> Iterator[str]:
    for token in document:
        if not token.is_punct:
            yield f"word: {token.lower_}"
            yield f"lemma: {_lemma(token)}"


def _dependents(document: "Doc") -> Iterator["Token"]:
    return (token for token in document if token.head != token and not token.is_punct)


def _syntax(document: "Doc") -> Iterator[str]:
    for token in document:
        yield f"syntax: {token.tag_}"
    for token in _dependents(document):
        yield f"syntax: {token.dep_}({token.head.pos_}, {token.pos_})"
        yield f"syntax: {token.dep_}({_lemma(token.head)}, {_lemma(token)})"


def _meaning(token: "Token") -> str | None:
    kind = term_kinds().get(_lemma(token))
    return f"{kind} term" if kind in ("financial", "litigation") else _NAMED.get(token.ent_type_)


def _meanings(document: "Doc") -> Iterator[str]:
    for token in document:
        if meaning := _meaning(token):
            yield f"meaning: {meaning}"
    for token in _dependents(document):
        above, own = _meaning(token.head), _meaning(token)
        if above or own:
            yield f"meaning: {token.dep_}({above or _lemma(token.head)}, {own or _lemma(token)})"
            yield f"meaning: {token.dep_} with {above or own}"


def _perfect_subjects(document: "Doc") -> list[str]:
    """The subjects of verbs in the present perfect, as in "the Company has agreed"."""
    subjects = []
    for token in document:
        verb = token.head
        perfect = any(child.dep_ == "aux" and child.lower_ in ("has", "have") for child in verb.children)
        modal = any(child.tag_ == "MD" for child in verb.children)
        if token.dep_ in ("nsubj", "nsubjpass") and verb.tag_ == "VBN" and perfect and not modal:
            named = [name.text for name in document.ents if name.start <= token.i < name.end]
            subjects.append(named[0] if named else token.text)
    return subjects


def _is_the_filer(subject: str, filer: str) -> bool:
    own_words = load_lexicon("relations/ranking", "en")["filer"]["words"]
    return " ".join(name_parts(subject).words) in own_words or is_short_for(subject, filer)
