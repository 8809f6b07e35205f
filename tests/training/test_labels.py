import json

import pytest

from regsift.errors import InputError, UsageError
from regsift.training.labels import LabelledSentence, check_enough, read_labels

RULE, OTHER = "Le fonds n'investit pas dans les matières premières.", "Les frais sont de 1 % et ils sont dus."


def read(tmp_path, name, content, encoding="utf-8", language=None):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return read_labels([tmp_path / name], language)


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", f"text,label\n{RULE},1\n{OTHER},0\n", "utf-8"),
        ("a.csv", f"Mes phrases\r\n\r\nLabel;Text\r\nOui;{RULE}\r\n;\r\nNON;{OTHER}\r\n", "cp1252"),
        (
            "a.json",
            json.dumps([{"text": RULE, "label": "1,00"}, {"text": OTHER, "label": 0}], indent=1),
            "utf-8",
        ),
        ("a.txt", f"TEXT\tLABEL\n{RULE}\tTRUE\n{OTHER}\t0.0\n", "utf-16"),
        (
            "a.jsonl",
            json.dumps({"text": RULE, "label": True}) + "\r\n\r\n" + json.dumps({"Text": OTHER, "label": 0}),
            "utf-8-sig",
        ),
    ],
)
def test_labels_are_read_as_people_save_them(tmp_path, name, content, encoding):
    found = read(tmp_path, name, content, encoding)
    assert [(s.text, s.label, s.language) for s in found] == [(RULE, True, "fr"), (OTHER, False, "fr")]


def test_every_field_is_read(tmp_path):
    fields = {"text": "a", "label": 1, "language": "English", "heading": "h", "lead_in": "l", "document": "d"}
    fields |= {"house": "x", "position": 7, "page": 3, "unsure": True, "limits": []}
    found = read(tmp_path, "a.jsonl", json.dumps(fields), language="fr")
    assert found == [LabelledSentence("a", True, "en", "h", "l", "d", "x", 7, 3, True)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,label\nOne.,1\nTwo.,\n", "line 3 has no label"),
        ("a.csv", "text,label\nOne.,maybe\n", "the label on line 2 is 'maybe'"),
        ("a.csv", "text,class\nOne.,1\n", "no row of column names has label"),
        ("a.csv", "text,label\n", "holds no sentences"),
        ("a.csv", "text,label,language\nEins.,1,de\n", "the language on line 2 is 'de'"),
        ("a.jsonl", '{"text": "One.", "label": null}', "line 1 has no label"),
        ("a.jsonl", '{"label": 1}', "line 1 has no text"),
        ("a.jsonl", '{"text": "One.", "label": 1}\n{"text"', "line 2 is not a JSON object"),
        ("a.jsonl", "[" * 100_000, "line 1 is not a JSON object"),
    ],
    ids=range(9),
)
def test_a_bad_label_is_named_with_its_line(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, content)


@pytest.mark.parametrize(
    ("rules", "others", "message"),
    [(30, 0, "Every sentence in fr has the label 1"), (3, 40, "too few labels in fr: 3 rules and 40")],
)
def test_each_language_needs_enough_of_both_classes(rules, others, message):
    english = [LabelledSentence("a", index % 2 == 0, "en") for index in range(40)]
    french = [LabelledSentence("a", index < rules, "fr") for index in range(rules + others)]
    check_enough(english)
    with pytest.raises(UsageError, match=message):
        check_enough(english + french)
