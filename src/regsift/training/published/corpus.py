"""Unlabelled text for word vectors: documents, large text files and Wikipedia dumps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from lxml import etree

from regsift.document import read_bytes
from regsift.document.language import supported_language
from regsift.errors import InputError
from regsift.files import MEGABYTE, decode_text, read_file
from regsift.rules.detection.published import tokenise
from regsift.training.published.streams import COMPRESSED, opened, text_lines
from regsift.work import Progress

MAX_TOKENS_OF_A_FILE = 50_000_000
_STREAMED_FROM = 20 * MEGABYTE
_LINES_FOR_THE_LANGUAGE = 2000
_HEAD_BYTES = 100_000
_INNERMOST_TEMPLATE = re.compile(r"\{\{[^{}]{0,5000}\}\}")
_TEMPLATE_DEPTH = 4
_WIKI_MARKUP = re.compile(
    r"<ref[^<>/]{0,200}>[^<]{0,2000}</ref>|<[^<>]{0,500}>|https?://\S{1,500}"
    r"|\[\[[^\[\]|:]{1,30}:[^\[\]]{0,500}\]\]|\[\[[^\[\]|]{0,200}\||[\[\]]|'{2,5}|={2,6}|&\w{2,8};"
    r"|^(?:[|!]|\{\||#REDIRECT).*",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Corpus:
    """One file's text."""

    path: Path
    language: str
    # None for a file that is read as a stream, each time that it is needed.
    lines: Sequence[str] | None

    def sentences(self) -> Iterator[list[str]]:
        taken = 0
        for line in _stream(self.path) if self.lines is None else self.lines:
            tokens = tokenise(line)
            yield tokens
            taken += len(tokens)
            if taken >= MAX_TOKENS_OF_A_FILE:
                return


def read_corpora(paths: Sequence[Path], progress: Progress | None = None) -> list[Corpus]:
    """A folder stands for all the files under it."""
    files = list(chain.from_iterable(_files(path) if path.is_dir() else [path] for path in paths))
    corpora = []
    for path in files:
        corpora.append(_read(path))
        if progress:
            progress(len(corpora), len(files))
    return corpora


def _files(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    if not files:
        raise InputError(folder, "the folder holds no files. Check the path.")
    return files


def _read(path: Path) -> Corpus:
    suffix = path.suffix.lower()
    large_text = suffix == ".txt" and path.is_file() and path.stat().st_size > _STREAMED_FROM
    if large_text or suffix in (*COMPRESSED, ".xml"):
        sample = " ".join(line[:1000] for line in islice(_stream(path), _LINES_FOR_THE_LANGUAGE))
        if not sample.strip():
            raise InputError(path, "it holds no text. Give text, a document or a Wikipedia dump.")
        return Corpus(path, supported_language(sample, str(path)), None)
    data = read_file(path)
    # A text corpus has a sentence or a paragraph on each line. EDGAR's submissions end in .txt too.
    if suffix == ".txt" and b"<DOCUMENT>" not in data[:_HEAD_BYTES]:
        text = decode_text(data, path)
        return Corpus(path, supported_language(text, str(path)), text.splitlines())
    document = read_bytes(data, str(path))
    return Corpus(path, document.language, [sentence.text for sentence in document.sentences])


def _stream(path: Path) -> Iterator[str]:
    with opened(path) as file:
        is_dump = b"<mediawiki" in file.read(1000)
    return _articles(path) if is_dump else text_lines(path)


def _articles(path: Path) -> Iterator[str]:
    """The paragraphs of a MediaWiki dump's articles."""
    try:
        with opened(path) as file:
            for _, page in etree.iterparse(file, tag="{*}page", resolve_entities=False, no_network=True):
                if page.findtext("{*}ns", "0") == "0":
                    yield from filter(str.strip, _prose(page.findtext(".//{*}text") or "").split("\n"))
                page.getparent().remove(page)
    except etree.XMLSyntaxError as error:
        raise InputError(path, "the dump is damaged or cut short. Download it again.") from error


def _prose(markup: str) -> str:
    for _ in range(_TEMPLATE_DEPTH):
        markup = _INNERMOST_TEMPLATE.sub("", markup)
    return _WIKI_MARKUP.sub("", markup)
