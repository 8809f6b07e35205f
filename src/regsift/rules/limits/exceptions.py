"""Ties each exception to the limit that it overrides, which may stand many sentences earlier."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from regsift.document import Span
from regsift.rules.limits.statements import StatedLimit, Statement
from regsift.rules.model import Limit, Override

# How many sentences back an exception reaches: by its figure or kind, as "this limit", and as "these limits".
_FAR, _NEAR, _SEVERAL = 45, 6, 12
_UNRESOLVED = "This is an exception to another limit, and that limit was not found."


class _Earlier(NamedTuple):
    # In sentences.
    distance: int
    stated: StatedLimit


class _Tie(NamedTuple):
    sentence: Span
    condition: Span | None
    exception: StatedLimit | None


def _key(stated: StatedLimit) -> int:
    return stated.limit.spans.value.start


class Exceptions:
    """A document's exceptions.

    `statement_at` reads the sentence with an index, and `before` gives the indexes of the sentences with
    figures that come before one and are about the same funds, nearest first.
    """

    def __init__(
        self,
        candidates: Iterable[int],
        statement_at: Callable[[int], Statement],
        before: Callable[[int, int], Iterable[int]],
        section_at: Callable[[int], object],
    ) -> None:
        self._statement_at, self._before, self._section_at = statement_at, before, section_at
        self._ties: dict[int, list[_Tie]] = defaultdict(list)
        # None for an exception whose limit was not found.
        self._overridden: dict[int, StatedLimit | None] = {}
        for index in candidates:
            statement = statement_at(index)
            for stated in statement.limits:
                if stated.read.departure and stated.limit.op == "max" and stated.limit.unit == "percent":
                    self._tie_exception(index, statement, stated)
            if statement.waiver:
                self._tie_waiver(index, statement)

    def apply(self, stated: StatedLimit, finish: Callable[[Limit], Limit]) -> Limit:
        """A limit with its exceptions, or with what it overrides. `finish` completes each limit."""
        limit, key = stated.limit, _key(stated)
        if key in self._overridden:
            target = self._overridden[key]
            limit = replace(limit, is_exception=True)
            if target:
                root = self._root(target).limit
                limit = replace(
                    limit,
                    overrides=target.limit.spans.value,
                    per=limit.per or root.per,
                    measure=root.measure,
                    subject=limit.subject or root.subject,
                    spans=replace(
                        limit.spans,
                        per=limit.spans.per or root.spans.per,
                        subject=limit.spans.subject or root.spans.subject,
                    ),
                )
        if ties := self._ties.get(key):
            overrides = (
                Override(t.sentence, t.condition, t.exception and self.apply(t.exception, finish))
                for t in ties
            )
            limit = replace(limit, exceptions=tuple(overrides))
        return finish(limit)

    def doubts(self, statement: Statement) -> tuple[str, ...]:
        unresolved = any(self._overridden.get(_key(stated), stated) is None for stated in statement.limits)
        return (_UNRESOLVED,) if unresolved else ()

    def _root(self, stated: StatedLimit) -> StatedLimit:
        while overridden := self._overridden.get(_key(stated)):
            stated = overridden
        return stated

    def _earlier(self, index: int, offset: int, reach: int) -> Iterator[_Earlier]:
        for other in (index, *self._before(index, reach)):
            for stated in reversed(self._statement_at(other).limits):
                if _key(stated) < offset:
                    yield _Earlier(index - other, stated)

    def _tie_exception(self, index: int, statement: Statement, exception: StatedLimit) -> None:
        reach = 1 if exception.read.departure == "contrast" else _FAR
        earlier = [e for e in self._earlier(index, _key(exception), reach) if _may_lift(exception, e.stated)]
        target = self._target(exception, earlier[:_FAR])
        if target:
            self._overridden[_key(exception)] = target
            # 35% for one issuer of an index lifts the 20%, and so the 10% that the 20% lifts.
            for lifted in dict.fromkeys((_key(target), _key(self._root(target)))):
                self._ties[lifted].append(_Tie(statement.span, exception.case, exception))
        elif exception.read.departure == "raised":
            self._overridden[_key(exception)] = None
            for distance, stated in earlier[:_FAR]:
                if distance <= _SEVERAL:
                    self._ties[_key(stated)].append(_Tie(statement.span, exception.case, None))

    def _target(self, exception: StatedLimit, earlier: list[_Earlier]) -> StatedLimit | None:
        """The limit whose figure the exception names, or else the one before, or else the general one."""
        limit, read = exception.limit, exception.read
        alike = [stated for _, stated in earlier if _is_same_case(exception, stated)]
        if read.replaces is not None:
            named = [stated for _, stated in earlier if stated.limit.value == read.replaces]
            return next((s for s in named if s in alike), named[0] if len(named) == 1 else None)
        if earlier and _follows(exception, earlier[0]):
            return earlier[0].stated
        if read.departure == "contrast" or (
            read.departure == "derogation" and not limit.per and limit.value != 100
        ):
            return None
        # With no figure named, it lifts the lowest limit on one issuer.
        general = (
            s for s in alike if _key(s) not in self._overridden and s.limit.per == (limit.per or "issuer")
        )
        return min(general, key=lambda stated: stated.limit.value, default=None)

    def _tie_waiver(self, index: int, statement: Statement) -> None:
        if (waiver := statement.waiver) is None:
            return
        reach = _FAR if waiver.mentioned else _SEVERAL if waiver.plural else _NEAR
        earlier = list(self._earlier(index, waiver.span.start, reach))[:_FAR]
        if waiver.mentioned:
            earlier = [e for e in earlier if e.stated.limit.value in waiver.mentioned]
        if earlier and (earlier[0].distance == 0 or waiver.mentioned or not waiver.plural):
            earlier = [e for e in earlier if e.distance == earlier[0].distance]
        for distance, stated in earlier:
            # "These limits" are of one kind, and in one section.
            is_alike = (stated.limit.base == "issue") == (earlier[0].stated.limit.base == "issue")
            if is_alike and (
                waiver.mentioned or self._section_at(index - distance) == self._section_at(index)
            ):
                self._ties[_key(stated)].append(_Tie(statement.span, waiver.span, None))


def _follows(exception: StatedLimit, nearest: _Earlier) -> bool:
    """Whether an exception speaks of the limit just before it."""
    new, old, same_case = exception.limit, nearest.stated.limit, _is_same_case(exception, nearest.stated)
    if exception.read.departure == "raised":
        return nearest.distance <= _NEAR and (same_case or exception.read.case != "securities")
    same_thing = new.subject in ("", old.subject) or (new.per is not None and same_case)
    is_government = exception.read.departure == "derogation" and new.value == 100
    return nearest.distance <= 1 and new.per == old.per and same_thing and not is_government


def _may_lift(exception: StatedLimit, other: StatedLimit) -> bool:
    new, old = exception.limit, other.limit
    if (
        not isinstance(old.value, Fraction)
        or not isinstance(new.value, Fraction)
        or (old.op, old.unit) != ("max", "percent")
    ):
        return False
    if old.value == exception.read.replaces:
        return True
    return old.value < new.value and (old.base == "issue") == (new.base == "issue") and not old.counts_above


def _is_same_case(exception: StatedLimit, other: StatedLimit) -> bool:
    """Whether both speak of securities, or both of deposits, or both of counterparties."""
    if other.limit.base == "issue" != exception.limit.base:
        return False
    if exception.read.case in ("securities", "risk_spreading"):
        return (
            other.limit.measure != "counterparty_exposure"
            and other.read.case != "deposits"
            and other.limit.per != "fund"
        )
    if exception.read.case == "counterparty":
        return other.limit.measure == "counterparty_exposure" or other.read.case == "deposits"
    return exception.read.case in (None, other.read.case)
