from pathlib import Path

import pytest

from regsift.rules.limits.reading import read_passage

CASES = [
    (path.stem, *map(str.strip, line.split("=>", 1)))
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt"))
    for line in path.read_text("utf-8").splitlines()
    if not line.startswith("#")
]


def describe(bound):
    comparison = ("<" if bound.op == "max" else ">") + "=" * bound.inclusive
    parts = [
        f"{comparison}{bound.value}",
        bound.unit != "percent" and bound.unit,
        bound.base,
        bound.per and f"/{bound.per}",
        bound.counts_above and f"^{bound.counts_above}",
    ]
    return " ".join(filter(None, parts))


@pytest.mark.parametrize(("language", "sentence", "wanted"), CASES, ids=[case[1][:70] for case in CASES])
def test_bounds(language, sentence, wanted):
    *lead_ins, text = sentence.split(" >> ")
    assert ", ".join(map(describe, read_passage(tuple(lead_ins), text, language).bounds)) == wanted
