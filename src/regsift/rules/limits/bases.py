"""What a percentage is a percentage of."""

from typing import NamedTuple, cast

from regsift.rules.cues import Cue
from regsift.rules.limits.figures import Figure
from regsift.rules.limits.passage import Passage, Stretch
from regsift.rules.model import Base

PORTFOLIO_BASES = ("net_assets", "total_assets", "assets")
# "Of the value of the relevant Sub-Fund's total assets" is about the longest that a base gets.
_LONGEST = 14


class BaseFound(NamedTuple):
    kind: Base
    words: Stretch
    # Where the figure's own words end.
    end: int
    # Whether it follows the figure, and is not borrowed from elsewhere in the sentence.
    stated: bool = True
    # It is a share of something of the issuer's own, such as its revenue or its output.
    of_issuer: bool = False


def read_base(passage: Passage, figure: Figure, position: int, limit: int, floor: int) -> BaseFound | None:
    """The base that follows a figure from `position`, or the revenue that comes before it."""
    if figure.is_deviation:
        return BaseFound("other", Stretch(figure.start, figure.end), figure.last, stated=False)
    position += passage.word(position) == ")" and passage.word(position + 1) != ","
    if (gap := passage.at("gap", position)) and passage.first(
        "base", gap.end + 1, gap.end + 5, *PORTFOLIO_BASES
    ):
        position = gap.end if passage.at("link", gap.end, "of") else position
    position = passage.skip_aside(position) if passage.skip_aside(position) <= limit else position
    found = _stated(passage, position, limit)
    if found is None and (
        revenue := passage.last("base", max(floor, figure.start - 30), figure.start, "issuer_revenue")
    ):
        return BaseFound("issuer_revenue", Stretch(revenue.start, revenue.end), figure.last, False, True)
    if (
        found
        and found.kind == "other"
        and passage.first("issuers", max(floor, figure.start - 14), figure.start)
    ):
        return found._replace(of_issuer=True)
    return found


def _stated(passage: Passage, start: int, limit: int) -> BaseFound | None:
    if compared := passage.at("comparison", start):
        return BaseFound("other", Stretch(compared.start, compared.end), start)
    end = passage.clause_end(start, min(limit, start + _LONGEST), ";.¶,:")
    if joint := passage.first("link", start, end, "into"):
        end = joint.start
    if clause := passage.first("mood", start, end, "whose") or passage.first("link", start, end, "including"):
        end = clause.start
    cues = passage.all("base", start, end)
    if not passage.at("link", start, "of"):
        # A missing "of": "110% l'actif net".
        cues = [cue for cue in cues if cue.start - start < 3 and cue.kind in PORTFOLIO_BASES]
        cues = cues or [cue for cue in passage.all("base", start, start + 1) if cue.kind == "issuer_revenue"]
        return _found(passage, cues[0], start) if cues else None
    named, whole = cues[0] if cues else None, passage.at("whole", start)
    if whole and passage.word(whole.end) != "s" and (named is None or named.start > whole.end):
        return BaseFound("assets", Stretch(whole.start + 1, whole.end), _after_owner(passage, whole.end))
    if named and not _is_partitive(passage, start, named):
        return _found(passage, named, start)
    per = passage.first(
        "per", start, passage.clause_end(start, min(limit, start + 2 * _LONGEST)), "issuer", "fund"
    )
    if per and passage.first("measure", per.start, per.end, "counterparty_exposure"):
        per = None
    if passage.at("partitive", start, "any", "unnamed") and not per:
        return None
    # What it is a share of is then also what is limited, so the base takes no words from the subject.
    return BaseFound("issue" if per else "other", Stretch(start, max(end, start + 1)), start)


def _is_partitive(passage: Passage, start: int, cue: Cue) -> bool:
    """ "15 % d'investissements durables" names a holding; "15 % des investissements" names a base."""
    always_base = ("net_assets", "total_assets", "issuer_revenue")
    return passage.at("partitive", start, "any") is not None and cue.kind not in always_base


def _after_owner(passage: Passage, position: int) -> int:
    """Past "of the Fund"."""
    owner = passage.at("whole", position)
    return owner.end if owner else position


def _found(passage: Passage, cue: Cue, start: int) -> BaseFound:
    end = cue.end
    if "(" in passage.words[cue.start : cue.end]:
        # "Its assets (net assets plus borrowings)".
        end = max(end, passage.skip_aside(passage.words.index("(", cue.start)))
    end = start if cue.kind == "issue" else _after_owner(passage, end)
    return BaseFound(
        cast(Base, cue.kind), Stretch(cue.start, cue.end), end, of_issuer=cue.kind == "issuer_revenue"
    )
