"""The other names that a text gives for a name: defined terms, former names and trading names."""

import re
from dataclasses import dataclass
from typing import Literal

from regsift.lexicon import load_lexicon
from regsift.mentions.mention import Mention
from regsift.mentions.names.matching import is_short_for
from regsift.mentions.names.organisations import find_organisations, organisation_at

# "former": the name that it once had. "current": the name that it has now, in place of the first.
AliasKind = Literal["defined", "former", "current", "trading"]

_PATTERNS = load_lexicon("mentions/names", "en")["aliases"]
_RENAMING = re.compile(
    r",? {0,2}(?P<bracket>\()?(?:which was |which is )?"
    rf"(?:(?P<former>{_PATTERNS['former']})|(?P<current>{_PATTERNS['current']})|(?P<trading>{_PATTERNS['trading']}))"
    r",? {1,2}[\"“]?(?:the )?",
    re.IGNORECASE,
)
# ", a Delaware corporation" may stand between a name and its defined term.
_DESCRIPTION = re.compile(
    r",? an? (?:(?:(?!\b(?:of|by|to|with|for|from|between|in|that|which)\b)[^(),;\n\t]){3,90}"
    r"|[^(),;\n\t]{3,70}under the laws of [^(),;\n\t]{3,45})(?=,? ?\()",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r",? {0,2}\(([^()\n\t]{1,250})\)")
_QUOTED = re.compile(r"""(?:["“]|``|‘‘) ?([^"“”]{1,60}?)[,.]? ?(?:["”]|''|’’)""")
_UNQUOTED = re.compile(r"(?:or )?(?:[Tt]he )?([A-Z][\w&.-]{1,25}(?: [A-Z&][\w&.-]{0,25}){0,3})(?:$|,| or )")
_OR_SHORT = re.compile(
    r", or (?:the )?([A-Z][\w&-]{1,25}(?: [A-Z][\w&-]{0,25}){0,3})(?=[,.](?! ?[A-Z]{2}|\w))"
)
_SHARED = re.compile(rf"\b(?:{_PATTERNS['shared']})", re.IGNORECASE)
_WITH_SUBSIDIARIES = re.compile(r"together with (?:all of )?its|collectively with its", re.IGNORECASE)
_LONGEST_NAME = 160
_MOST_ALIASES = 8


@dataclass(frozen=True, slots=True)
class Alias(Mention):
    kind: AliasKind


def aliases_after(text: str, end: int) -> tuple[list[Alias], int]:
    """The other names given straight after a name that ends at `end`, and where the last of them closes.

    In 'Acme, LLC, formerly known as Acme, Inc. ("Acme"), is the adviser', they are the former name
    "Acme, Inc." and the defined term "Acme", and the sentence goes on at ", is the adviser".
    """
    found: list[Alias] = []
    while len(found) < _MOST_ALIASES and (
        step := _renaming(text, end) or _definition(text, end) or _short_form(text, end)
    ):
        found += step[0]
        end = step[1]
    return found, end


def _renaming(text: str, at: int) -> tuple[list[Alias], int] | None:
    if not (cue := _RENAMING.match(text, at)) or not (name := organisation_at(text, cue.end())):
        return None
    kind: AliasKind = "former" if cue["former"] else "current" if cue["current"] else "trading"
    alias, end = Alias(name.start, name.end, name.text, kind), name.end
    if cue["bracket"] and (close := text.find(")", end, end + _LONGEST_NAME)) >= 0:
        return [alias, *_terms(text, end, close)], close + 1
    return [alias], end


def _definition(text: str, at: int) -> tuple[list[Alias], int] | None:
    description = _DESCRIPTION.match(text, at)
    if not (brackets := _BRACKETS.match(text, description.end() if description else at)):
        return None
    terms = _terms(text, *brackets.span(1))
    if not terms and (plain := _UNQUOTED.match(text, *brackets.span(1))):
        terms = [Alias(*plain.span(1), plain[1], "defined")]
    return (terms, brackets.end()) if terms else None


def _short_form(text: str, at: int) -> tuple[list[Alias], int] | None:
    """Plain-English filings define a term without brackets: "Hale Securities LLC, or Hale, sells"."""
    if not (term := _OR_SHORT.match(text, at)):
        return None
    names = find_organisations(text[max(0, at - _LONGEST_NAME) : at])
    is_short = names and is_short_for(term[1], names[-1].text)
    return ([Alias(*term.span(1), term[1], "defined")], term.end()) if is_short else None


def _terms(text: str, start: int, end: int) -> list[Alias]:
    """The quoted terms in brackets, up to any that the name shares with other parties."""
    if (shared := _SHARED.search(text, start, end)) and not _WITH_SUBSIDIARIES.match(text, shared.start()):
        end = shared.start()
    return [Alias(*term.span(1), term[1], "defined") for term in _QUOTED.finditer(text, start, end)]
