"""Penalties, disgorgement, interest and bars, and whom they fall on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from typing import cast

from regsift.facts.enforcement.model import Bar, BarKind, Payment, PaymentKind
from regsift.facts.enforcement.outcomes import sanction_status
from regsift.facts.enforcement.respondents import Roll
from regsift.facts.enforcement.text import Passage, ReleaseText
from regsift.facts.patterns import load_patterns
from regsift.mentions.values.money import Amount, find_amounts

_PATTERNS = load_patterns("enforcement", "sanctions")
_LABELS = load_patterns("enforcement", "payment_labels")
_BARS = load_patterns("enforcement", "bars")
# How far "about $1.5 million" may be from the exact figure that it stands for.
_ROUNDING = Decimal("0.06")
_MOST_PAYMENTS = 500


@dataclass(frozen=True, slots=True)
class _Group:
    """Parties that are named side by side."""

    start: int
    end: int
    names: tuple[str, ...]


def _sentences(release: ReleaseText) -> Sequence[Passage]:
    """An order's findings tell of other cases' sanctions. Its own follow "it is ordered"."""
    if not release.is_order:
        return release.civil
    ordered = (
        at for at, sentence in enumerate(release.sentences) if _PATTERNS["ordered"].search(sentence.text)
    )
    return release.sentences[next(ordered, len(release.sentences)) :]


def _with_groups(release: ReleaseText, roll: Roll) -> Iterator[tuple[Passage, list[_Group]]]:
    """Each sentence with the parties in it. One that opens without any goes on about the last named."""
    everyone = tuple(party.name for party in roll.respondents)
    last = _Group(0, 0, everyone if len(everyone) == 1 else ())
    for sentence in _sentences(release):
        groups = _groups(sentence.text, roll)
        yield sentence, [replace(last, start=0, end=0), *groups]
        last = groups[0] if groups else last


def _groups(text: str, roll: Roll) -> list[_Group]:
    groups: list[_Group] = []
    for mention, parties in roll.mentions(text):
        if _PATTERNS["possessive"].match(text, mention.end()):
            continue
        group = _Group(*mention.span(), tuple(p.name for p in parties))
        if groups and _PATTERNS["joiner"].fullmatch(text, groups[-1].end, mention.start()):
            known = groups.pop()
            names = tuple(dict.fromkeys(known.names + group.names))
            if not _PATTERNS["title"].search(text, known.start, known.end):
                group = _Group(known.start, group.end, names)
        groups.append(group)
    return groups


def find_payments(release: ReleaseText, roll: Roll) -> tuple[Payment, ...]:
    found = (
        payment
        for sentence, groups in _with_groups(release, roll)
        if not _PATTERNS["not_imposed"].search(sentence.text)
        for payment in _payments(sentence, groups, release)
        if not (payment.payers and roll.elsewhere.issuperset(payment.payers))
    )
    return _without_repeats(list(islice(found, _MOST_PAYMENTS)))


def _payments(sentence: Passage, groups: Sequence[_Group], release: ReleaseText) -> Iterator[Payment]:
    text = _PATTERNS["needless_scale"].sub(lambda slip: slip[1].rjust(len(slip[0])), sentence.text)
    amounts = [amount for amount in find_amounts(text) if amount.currency == "USD"]
    kinds = _kinds(text, amounts)
    for index, (amount, kind) in enumerate(zip(amounts, kinds, strict=True)):
        if kind is None:
            continue
        group = _nearest(text, groups, amount.start, amount.end)
        peers = [at for at, other in enumerate(kinds) if other == kind]
        owing = [group.names]
        if _PATTERNS["respectively"].search(text, amount.end) and len(peers) == len(group.names):
            owing = [(group.names[peers.index(index)],)]
        elif _is_each(text, group, amount):
            owing = [(name,) for name in group.names] or owing
        for payers in owing:
            payment = Payment(
                kind, amount.value, payers, sanction_status(text, release), release.quote(sentence)
            )
            yield payment
            if (
                kind == "disgorgement"
                and "civil_penalty" not in kinds
                and _PATTERNS["same_again"].search(text)
            ):
                yield replace(payment, kind="civil_penalty")


def _is_each(text: str, group: _Group, amount: Amount) -> bool:
    each = _PATTERNS["each"].search(text, max(0, group.start - 10), amount.start)
    shared = _PATTERNS["jointly"].search(text, each.end() if each else 0, amount.start)
    return bool(_PATTERNS["each_after"].match(text, amount.end) or (each and not shared))


def _nearest(text: str, groups: Sequence[_Group], start: int, end: int) -> _Group:
    """The parties after "against", or else the last named before a place."""
    following = next((group for group in groups if group.start >= end), None)
    if following and _PATTERNS["against"].fullmatch(text, end, following.start):
        return following
    return [group for group in groups if group.start <= start][-1]


def _kinds(text: str, amounts: Sequence[Amount]) -> list[PaymentKind | None]:
    """What each amount is, by the words after it, the words before it, or the amount before it in a list."""
    kinds: list[PaymentKind | None] = []
    start = 0
    for index, amount in enumerate(amounts):
        stop = amounts[index + 1].start if index + 1 < len(amounts) else len(text)
        before = text[start : amount.start]
        leading = _PATTERNS["label_before"].search(before)
        trailing = _PATTERNS["label_after"].match(text, amount.end, stop)
        start = amount.end
        if _PATTERNS["grand_total"].search(before) and not trailing:
            kinds.append(None)
        elif trailing and not (leading and leading["link"] and not trailing["link"]):
            labels = trailing["labels"]
            if stop < len(text) and _PATTERNS["next_link"].fullmatch(text, trailing.end(), stop):
                labels = trailing["first"]
            kinds.append(_kind(labels))
            start = trailing.start("labels") + len(labels)
        elif leading:
            is_total = _PATTERNS["total"].search(before, leading.start())
            last = _kind(leading["last"])
            kinds.append(last if last == "civil_penalty" and not is_total else _kind(leading["labels"]))
        else:
            kinds.append(kinds[-1] if kinds and _PATTERNS["list_gap"].fullmatch(before) else None)
    return _share_trailing_labels(text, amounts, kinds)


def _share_trailing_labels(
    text: str, amounts: Sequence[Amount], kinds: list[PaymentKind | None]
) -> list[PaymentKind | None]:
    """In "$10,000 and $20,000 in penalties, respectively", the label is the first amount's too."""
    for index in range(len(amounts) - 2, -1, -1):
        if kinds[index] is None and re.fullmatch(
            r",? (?:and )?", text[amounts[index].end : amounts[index + 1].start]
        ):
            kinds[index] = kinds[index + 1]
    return kinds


def _kind(labels: str) -> PaymentKind | None:
    named = [kind for kind, pattern in _LABELS.items() if pattern.search(labels)]
    if "other" in named or not named:
        return None
    return "combined" if "civil_penalty" in named and len(named) > 1 else cast(PaymentKind, named[0])


def _without_repeats(payments: Sequence[Payment]) -> tuple[Payment, ...]:
    """A release often gives a figure twice, or a rounded one or a total before the exact ones."""
    kept: list[Payment] = []
    for payment in payments:
        others = [p for p in payments if p.kind == payment.kind and p.evidence != payment.evidence]
        repeated = any(_repeats(payment, known) for known in kept)
        if not repeated and not _summarises(payment, others):
            kept.append(payment)
    return tuple(kept)


def _repeats(payment: Payment, known: Payment) -> bool:
    if (payment.kind, payment.usd) != (known.kind, known.usd):
        return False
    return not payment.payers or not known.payers or bool(set(payment.payers) & set(known.payers))


def _summarises(payment: Payment, others: Sequence[Payment]) -> bool:
    rough = payment.usd % 10_000 == 0
    margin = payment.usd * _ROUNDING if rough else 0
    parts = [other.usd for other in others if other.usd < payment.usd]
    if len(parts) > 1 and len(payment.payers) != 1 and abs(sum(parts) - payment.usd) <= margin:
        return True
    return rough and any(
        0 < abs(other.usd - payment.usd) <= margin
        and other.usd % 10_000
        and _repeats(replace(other, usd=payment.usd), payment)
        for other in others
    )


def find_bars(release: ReleaseText, roll: Roll) -> tuple[Bar, ...]:
    found: dict[tuple[str, tuple[str, ...]], Bar] = {}
    for sentence, groups in _with_groups(release, roll):
        text = sentence.text
        for kind, pattern in _BARS.items():
            for match in pattern.finditer(text):
                names = _nearest(text, groups, *match.span()).names
                inner = [group.names for group in groups if match.start() < group.start < match.end()]
                status = (
                    "sought"
                    if _PATTERNS["undecided"].search(text, 0, match.start())
                    else sanction_status(text, release)
                )
                bar = Bar(
                    cast(BarKind, kind),
                    inner[0] if inner else names,
                    _length(text, match),
                    status,
                    release.quote(sentence),
                )
                known = found.get((kind, bar.respondents))
                if (
                    known is None
                    or (known.status == "sought" and status != "sought")
                    or (bar.length and not known.length)
                ):
                    found[kind, bar.respondents] = bar
    own = (bar for bar in found.values() if not roll.elsewhere.intersection(bar.respondents))
    return tuple(_with_reapplication(bar, release) for bar in own)


def _with_reapplication(bar: Bar, release: ReleaseText) -> Bar:
    """An order gives a suspension's length in its next sentence, as the time after which to reapply."""
    if bar.length or not release.is_order:
        return bar
    start = release.text.find(bar.evidence.quote) + len(bar.evidence.quote)
    return replace(bar, length=_length_text(_PATTERNS["reapply"].match(release.text, start)))


def _length(text: str, bar: re.Match[str]) -> str | None:
    before = _PATTERNS["length_before"].search(text, max(0, bar.start() - 40), bar.start())
    length = _PATTERNS["length"].search(bar[0]) or before or _PATTERNS["length_after"].match(text, bar.end())
    return _length_text(length)


def _length_text(length: re.Match[str] | None) -> str | None:
    if length is None:
        return None
    count, unit = length["count"], length["unit"]
    if not count:
        return "permanent"
    return f"{count.lower()} {unit.lower()}{'' if count.lower() in ('1', 'one') else 's'}"
