"""Labelled sentences, from a user's JSONL, CSV or XLSX files."""

import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from regsift.document.language import supported_language
from regsift.errors import InputError, UsageError
from regsift.files import decode_text, read_file
from regsift.lexicon import lexicon_languages, load_lexicon
from regsift.sheets import label_key, read_table, tidy
from regsift.sheets.numbers import parse_number

MIN_OF_EACH_CLASS = 10
_REQUIRED = ("text", "label")
_OPTIONAL = ("language", "heading", "lead_in", "document", "house", "position", "page", "unsure")
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    text: str
    label: bool
    language: str
    heading: str = ""
    lead_in: str = ""
    document: str = ""
    house: str = ""
    # Its place in the document, or else in the file.
    position: int = 0
    page: int | None = None
    unsure: bool = False


def read_labels(paths: Sequence[Path], language: str | None = None) -> list[LabelledSentence]:
    """The sentences of all the files. One that names no language gets `language`, or else its document's."""
    if language is not None and language not in lexicon_languages("training"):
        raise UsageError(
            f"--language must be {' or '.join(lexicon_languages('training'))}, not {language!r}."
        )
    sentences = []
    for path in paths:
        records = _json_records(path) if path.suffix.lower() in _JSON_SUFFIXES else _table_records(path)
        found = [_sentence(record, path, place, index) for index, (place, record) in enumerate(records)]
        if not found:
            raise InputError(path, "it holds no sentences. Give one row for each, with text and label.")
        sentences += _with_languages(found, language, path)
    return sentences


def by_language(sentences: Sequence[LabelledSentence]) -> dict[str, list[LabelledSentence]]:
    languages = sorted({sentence.language for sentence in sentences})
    return {code: [sentence for sentence in sentences if sentence.language == code] for code in languages}


def check_enough(sentences: Sequence[LabelledSentence], least: int = MIN_OF_EACH_CLASS) -> None:
    """Refuses labels that cannot teach a model both classes, in each of their languages."""
    for language, group in by_language(sentences).items():
        counts = Counter(sentence.label for sentence in group)
        if len(counts) == 1:
            raise UsageError(
                f"Every sentence in {language} has the label {group[0].label:d}. "
                "A model needs both rules (1) and other sentences (0): add some."
            )
        if min(counts.values()) < least:
            raise UsageError(
                f"There are too few labels in {language}: {counts[True]} rules and {counts[False]} other "
                f"sentences. Label at least {least} of each; some hundreds make a useful model."
            )


def describe(paths: Sequence[Path], sentences: Sequence[LabelledSentence]) -> dict[str, object]:
    """What a model's manifest says of its labels."""
    groups = by_language(sentences)
    return {
        "files": [path.name for path in paths],
        "sentences": {code: len(group) for code, group in groups.items()},
        "rules": {code: sum(sentence.label for sentence in group) for code, group in groups.items()},
    }


def _json_records(path: Path) -> Iterator[tuple[str, Mapping[str, str]]]:
    text = decode_text(read_file(path), path).lstrip("\ufeff")
    if isinstance(array := _parsed(text), list):
        found = [(f"item {number}", item) for number, item in enumerate(array, 1)]
    else:
        lines = enumerate(io.StringIO(text, newline=None), 1)
        found = [(f"line {number}", _parsed(line)) for number, line in lines if line.strip()]
    for place, record in found:
        if not isinstance(record, dict):
            raise InputError(path, f"{place} is not a JSON object. Put one object on each line.")
        # JSON can spell half of a surrogate pair, which no file can hold.
        fields = {
            label_key(name).replace(" ", "_"): str(value).encode("utf-8", "replace").decode()
            for name, value in record.items()
            if value is not None
        }
        yield place, fields


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _table_records(path: Path) -> Iterator[tuple[str, Mapping[str, str]]]:
    table = read_table(path, _REQUIRED, _OPTIONAL)
    for row in table.rows:
        yield table.place(row), {field: tidy(row.cell(column)) for field, column in table.columns.items()}


def _sentence(record: Mapping[str, str], path: Path, place: str, index: int) -> LabelledSentence:
    values = {field: record.get(field, "").strip() for field in (*_REQUIRED, *_OPTIONAL)}
    for field in _REQUIRED:
        if not values[field]:
            raise InputError(path, f"{place} has no {field}. Fill it in, or remove the row.")

    def meaning(field: str, table: str, advice: str) -> str:
        figure = parse_number(values[field], small=True)
        key = str(int(figure)) if figure is not None and figure in (0, 1) else values[field].casefold()
        for code in lexicon_languages("training"):
            for name, spellings in load_lexicon("training", code)[table].items():
                if key in spellings:
                    return str(name)
        raise InputError(path, f"the {field} on {place} is {values[field][:40]!r}. Write {advice}.")

    def number(field: str) -> int | None:
        digits = values[field].removesuffix(".0")
        return int(digits) if digits.isdecimal() and len(digits) < 10 else None

    position = number("position")
    return LabelledSentence(
        text=values["text"],
        label=meaning("label", "answers", "1 for a rule and 0 for any other sentence") == "yes",
        language=values["language"]
        and meaning("language", "languages", " or ".join(lexicon_languages("training"))),
        heading=values["heading"],
        lead_in=values["lead_in"],
        document=values["document"] or path.name,
        house=values["house"],
        position=index if position is None else position,
        page=number("page"),
        unsure=bool(values["unsure"]) and meaning("unsure", "answers", "1, 0 or nothing") == "yes",
    )


def _with_languages(
    sentences: list[LabelledSentence], language: str | None, path: Path
) -> list[LabelledSentence]:
    unknown = defaultdict(list)
    for sentence in sentences:
        if not sentence.language:
            unknown[sentence.document].append(sentence.text)
    found = {
        name: language or supported_language(" ".join(texts), str(path)) for name, texts in unknown.items()
    }
    return [item if item.language else replace(item, language=found[item.document]) for item in sentences]
