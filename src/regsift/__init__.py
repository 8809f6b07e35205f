"""regsift reads fund prospectuses and SEC filings, offline, and ties every finding to its source."""

from importlib import import_module
from typing import TYPE_CHECKING

from regsift.errors import RegsiftError

if TYPE_CHECKING:
    from regsift.batch.run import run_batch
    from regsift.compliance.checking import check
    from regsift.compliance.holdings.reading import read_holdings
    from regsift.document import Document, read
    from regsift.facts.find import find_facts, read_facts
    from regsift.relations.find import find_relations
    from regsift.relations.ranking.tables import rank_file
    from regsift.rules.diff.compare import diff_documents
    from regsift.rules.find import find_rules

__version__ = "0.1.0"
__all__ = [
    "Document",
    "RegsiftError",
    "check",
    "diff_documents",
    "find_facts",
    "find_relations",
    "find_rules",
    "rank_file",
    "read",
    "read_facts",
    "read_holdings",
    "run_batch",
]

# Loaded on first use, so that each command pays only for the libraries that it needs.
_HOMES = {
    "check": "regsift.compliance.checking",
    "read_holdings": "regsift.compliance.holdings.reading",
    "Document": "regsift.document",
    "read": "regsift.document",
    "find_facts": "regsift.facts.find",
    "read_facts": "regsift.facts.find",
    "find_relations": "regsift.relations.find",
    "rank_file": "regsift.relations.ranking.tables",
    "diff_documents": "regsift.rules.diff.compare",
    "find_rules": "regsift.rules.find",
    "run_batch": "regsift.batch.run",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'regsift' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
