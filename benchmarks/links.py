"""The link patterns of `regsift relations` against the model-labelled links of the FEIII passages.

    python benchmarks/links.py [model-labelled.csv]

Each row's three sentences are read as a filing of their own, so nothing else in the real filing can help.
"""

import csv
import re
import sys
from collections import Counter
from functools import cache
from html import escape
from pathlib import Path

from regsift import find_relations
from regsift.document import read_bytes
from regsift.errors import InputError
from regsift.mentions.names.matching import name_key
from regsift.relations.model import Relation
from regsift.relations.roles import normal_role

LABELS = Path(__file__).resolve().parent.parent.parent / "shared" / "data" / "feiii" / "model-labelled.csv"


def mended(passage: str) -> str:
    """The data has "?" for every apostrophe and quotation mark."""
    passage = re.sub(r"(?<=\w)\?(?=s\b)", "'", " ".join(passage.split()))
    return re.sub(r"(?<=[\s(])\?(?=\w)|(?<=[\w.,])\?(?=[\s),.;])", '"', passage)


@cache
def relations_in(filer: str, passage: str) -> tuple[Relation, ...]:
    lines = (filer, "(Exact name of registrant as specified in its charter)", mended(passage))
    page = "<html>" + "".join(f"<p>{escape(line)}</p>" for line in lines)
    try:
        return find_relations(read_bytes(page.encode(), "passage.html")).valid_relations
    except InputError:
        return ()


def is_found(row: dict[str, str]) -> bool:
    """The challenge's names are often cut short, so one name may hold the other."""
    wanted = name_key(row["MENTIONED_FINANCIAL_ENTITY"])
    return any(
        wanted in key or key in wanted
        for relation in relations_in(row["FILER_NAME"], row["THREE_SENTENCES"])
        if relation.role == normal_role(row["ROLE"])
        for key in map(name_key, (relation.entity, *relation.aliases, *relation.former_names))
    )


def main() -> None:
    with Path(sys.argv[1] if len(sys.argv) > 1 else LABELS).open(encoding="utf-8", newline="") as file:
        counts = Counter((row["LINK"] == "B", is_found(row)) for row in csv.DictReader(file))
    right = counts[True, True]
    precision, recall = right / (right + counts[False, True]), right / (right + counts[True, False])
    print(f"{counts.total():,} rows: precision {precision:.2f}, recall {recall:.2f}")


if __name__ == "__main__":
    main()
