"""The sections and rules that a release cites, each with its Act."""

import re
from collections.abc import Iterator

from regsift.facts.enforcement.model import Provision
from regsift.facts.enforcement.outcomes import furthest, order_status, sentence_status
from regsift.facts.enforcement.text import ReleaseText
from regsift.facts.patterns import load_patterns

_PATTERNS = load_patterns("enforcement", "provisions")
_ACTS = load_patterns("enforcement", "acts")
_RULE_ACTS = load_patterns("enforcement", "acts_of_rules")


def find_provisions(release: ReleaseText) -> tuple[Provision, ...]:
    found: dict[tuple[str, str | None], Provision] = {}
    whole = order_status(release) if release.is_order else None
    for sentence in release.civil:
        if not _PATTERNS["charge"].search(sentence.text):
            continue
        status = whole or sentence_status(sentence.text)
        for citation, act in _citations(sentence.text):
            known = found.get((citation, act))
            if known is None or furthest((known.status, status)) != known.status:
                found[citation, act] = Provision(citation, act, status, release.quote(sentence))
    placed = {citation for citation, act in found if act}
    return tuple(
        provision for provision in found.values() if provision.act or provision.citation not in placed
    )


def _citations(text: str) -> Iterator[tuple[str, str | None]]:
    for match in _PATTERNS["citation"].finditer(text):
        word = "Rule" if match["word"].lower().startswith("rule") else "Section"
        if _PATTERNS["authority"].search(text, max(0, match.start() - 40), match.start()):
            continue
        for number in _numbers(match["numbers"]):
            yield f"{word} {number}", _act(text, match, number if word == "Rule" else "")


def _numbers(listing: str) -> Iterator[str]:
    """ "17(a)(2) and (3)" is 17(a)(2) and 17(a)(3)."""
    last = ""
    for item in _PATTERNS["number"].findall(listing):
        if item.startswith("("):
            parts = re.findall(r"\(\w+\)", last)
            alike = [at for at, part in enumerate(parts) if _style(part) == _style(item)]
            kept = parts[: alike[-1]] if alike else parts
            item = (
                re.sub(r"(?:\(\w+\))+$", "", last)
                + "".join(kept[last.count("(", 0, max(0, last.find("-"))) :])
                + item
            )
        last = item
        yield item


def _style(part: str) -> tuple[bool, bool]:
    return part[1].isdigit(), part[1].isupper()


def _act(text: str, citation: re.Match[str], rule: str) -> str | None:
    if by_number := next((act for act, pattern in _RULE_ACTS.items() if pattern.match(rule)), None):
        return by_number
    after = _PATTERNS["act_after"].match(text, citation.end())
    before = _PATTERNS["act_before"].search(text, max(0, citation.start() - 60), citation.start())
    words = before[0] if before else after["act"] if after else ""
    return next((act for act, pattern in _ACTS.items() if pattern.search(words)), None)
