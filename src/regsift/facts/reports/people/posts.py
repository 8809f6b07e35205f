"""The posts at a fund that a few words name, and since when they are held."""

import re
from collections.abc import Iterable, Iterator, Sequence

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Position, Standing
from regsift.lexicon import load_lexicon
from regsift.mentions.values.dates import find_dates

_PATTERNS = load_patterns("reports/people", "posts")
_STANDINGS = load_patterns("reports/people", "standings")
_SPELLINGS: dict[str, str] = load_lexicon("facts/reports/people", "en")["spellings"]
_LONGEST_TEXT = 700
_SHORTEST_JOB = 8
BOARD = ("trustee", "director")


def titles_in(text: str, *, trusting: bool = False) -> list[str]:
    """Posts at the fund. Unless `trusting`, a post that another organisation's name follows is held there."""
    text = text[:_LONGEST_TEXT]
    titles = []
    for chain in _chains(text, trusting):
        is_past = _PATTERNS["past_before"].search(text, 0, chain[0].start()) or (
            _PATTERNS["all_past"].match(text, chain[-1].end())
        )
        foreign = _PATTERNS["surely_elsewhere" if trusting else "elsewhere"].match(text, chain[-1].end())
        if not is_past and not foreign:
            titles += [
                _plain(title[0]) for title in chain if not _PATTERNS["past_after"].match(text, title.end())
            ]
    seats = [lead[1] for title in titles if (lead := _PATTERNS["lead_seat"].match(title))]
    return list(dict.fromkeys((*seats, *titles)))


def _chains(text: str, trusting: bool) -> Iterator[list[re.Match[str]]]:
    """Posts that are listed together, and so share what follows them. Any board may have committees."""
    chain: list[re.Match[str]] = []
    for title in _PATTERNS["title"].finditer(text):
        if chain and not _PATTERNS["joiner"].fullmatch(text, chain[-1].end(), title.start()):
            yield chain
            chain = []
        if not title["other"] and (trusting or not title["committee"]):
            chain.append(title)
    if chain:
        yield chain


def _plain(title: str) -> str:
    words = " ".join(title.lower().replace(".", "").replace("vice-", "vice ").split())
    words = _PATTERNS["dash"].sub(" - ", _PATTERNS["qualifier"].sub("", words))
    return " ".join(_SPELLINGS.get(word, word) for word in words.split())


def only_titles(text: str) -> bool:
    """Whether a cell holds posts, and at most dates and terms of office beside them."""
    if len(text) > _LONGEST_TEXT or not _PATTERNS["title"].search(text):
        return False
    return not re.search(r"[A-Z]", _PATTERNS["filler"].sub("", _PATTERNS["title"].sub("", text)))


def singular(posts: str) -> str:
    """ "Vice Presidents" over several names is the post of each."""
    return _PATTERNS["plural_ending"].sub(lambda ending: "y" * (len(ending[0]) > 1), posts)


def jobs_in(text: str) -> Iterator[str]:
    """The jobs and boards elsewhere that a cell lists."""
    for job in _PATTERNS["between_jobs"].split(text):
        if len(job := job.strip(" ;,")) >= _SHORTEST_JOB and not _PATTERNS["no_job"].match(job):
            yield job


def standing_in(text: str) -> Standing | None:
    standings: tuple[Standing, ...] = ("nominee", "advisory", "retired")
    return next((name for name in standings if _STANDINGS[name].search(text[:_LONGEST_TEXT])), None)


def dated(titles: Iterable[str], terms: Sequence[str]) -> tuple[Position, ...]:
    """Each post with the date that follows it in the terms of office, or else with one that follows none."""
    own: dict[str, str] = {}
    spare: list[str] = []
    for term in terms:
        text, start = _PATTERNS["not_a_start"].sub("", term[:_LONGEST_TEXT]), 0
        for date in find_dates(text):
            named = [
                _plain(title[0]).split(" of ")[0]
                for title in _PATTERNS["title"].finditer(text, start, date.start)
            ]
            own = dict.fromkeys(named, date.iso) | own
            spare += [] if named or start else [date.iso]
            start = date.end
    return tuple(
        Position(title, own.get(title.split(" of ")[0], next(iter(spare), None))) for title in titles
    )
