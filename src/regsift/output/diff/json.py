"""Changes as JSON. Users' scripts read these fields: add to them, but never rename one."""

from typing import Any

from regsift.output.rules.json import limit_json, rule_json
from regsift.rules.diff.model import Change, Diff
from regsift.rules.model import Findings


def diff_json(diff: Diff) -> dict[str, Any]:
    return {
        "old": _version_json(diff.old),
        "new": _version_json(diff.new),
        "fund": diff.fund,
        "added_funds": list(diff.added_funds),
        "removed_funds": list(diff.removed_funds),
        "renamed_funds": [{"old": old, "new": new} for old, new in diff.renamed_funds],
        "changes": [_change_json(change) for change in diff.changes],
    }


def _version_json(findings: Findings) -> dict[str, Any]:
    document = findings.document
    return {
        "source": document.source,
        "pages": document.page_count,
        "rules": len(findings.rules),
        "unread_pages": list(document.unread_pages),
        "ocr_pages": list(document.ocr_pages),
    }


def _change_json(change: Change) -> dict[str, Any]:
    return {
        "kind": change.kind,
        "funds": list(change.scope.funds) if change.scope.kind == "funds" else [],
        "old": change.old and rule_json(change.old),
        "new": change.new and rule_json(change.new),
        "old_words": [piece._asdict() for piece in change.old_words],
        "new_words": [piece._asdict() for piece in change.new_words],
        "bounds": [
            {"verdict": b.verdict, "old": b.old and limit_json(b.old), "new": b.new and limit_json(b.new)}
            for b in change.bounds
        ],
        "notes": list(change.notes),
    }
