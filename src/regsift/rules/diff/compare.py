"""Compares the rules of two versions, fund by fund."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from regsift.document import Document, Span
from regsift.errors import UsageError
from regsift.rules.diff.changes import describe
from regsift.rules.diff.meaning import means_the_same
from regsift.rules.diff.model import Change, Diff
from regsift.rules.diff.pairing import Loose, pair
from regsift.rules.diff.versions import Owner, Version
from regsift.rules.find import find_rules
from regsift.rules.model import Findings, Rule
from regsift.rules.repeats import wording
from regsift.rules.scope.assign import Scopes
from regsift.rules.scope.names import name_key

# The share of their rules that an old fund and a new one must have in common to be one fund, renamed.
_RENAMED = 0.6
# How many places of one sentence are tried as the twin of a rule.
_MOST_TWINS = 50

_Pair = tuple[Rule | None, Rule | None]


def diff_documents(
    old: Document,
    new: Document,
    *,
    model: str | Path | None = None,
    threshold: float | None = None,
    fund: str | None = None,
) -> Diff:
    """The rules added, removed and changed. With `fund`, that sub-fund's together with the general ones."""
    if old.language != new.language:
        raise UsageError(
            f"{old.source} and {new.source} are in different languages. Compare versions in one."
        )
    chosen = None if fund is None else _fund_in_either(old, new, fund)
    diff = diff_findings(*(find_rules(version, model=model, threshold=threshold) for version in (old, new)))
    if chosen is None:
        return diff
    names = {chosen, *(name for renamed in diff.renamed_funds if chosen in renamed for name in renamed)}
    kept = (
        change
        for change in diff.changes
        if any(rule.scope.covers(name) for rule in (change.old, change.new) if rule for name in names)
    )
    return replace(diff, changes=tuple(kept), fund=chosen)


def _fund_in_either(old: Document, new: Document, name: str) -> str:
    try:
        return Scopes(new).fund_named(name)
    except UsageError as error:
        try:
            return Scopes(old).fund_named(name)
        except UsageError:
            raise error from None


def diff_findings(old: Findings, new: Findings) -> Diff:
    """Compares two sets of rules. A sentence in both documents is no change, whatever its scores."""
    new_names = _new_names(old, new)
    shared = frozenset(new_names.values())
    before, after = Version(old, new_names, shared), Version(new, {}, shared)
    changes = [describe(was, before, now, after) for was, now in _Comparison(before, after).pairs()]
    removed = tuple(fund for fund in old.funds if fund not in new_names)
    places = {fund: place for place, fund in enumerate((*new.funds, *removed))}

    def order(change: Change) -> tuple[object, ...]:
        rule = change.new or change.old
        funds = [places.get(fund, -1) for fund in change.scope.funds]
        length = len(rule.span.body.text) if rule else 1
        return change.scope.kind == "funds", change.scope.kind, funds, rule.span.start / length if rule else 0

    is_umbrella = max(len(old.funds), len(new.funds)) > 1
    return Diff(
        old,
        new,
        tuple(sorted(changes, key=order)),
        added_funds=tuple(fund for fund in new.funds if fund not in shared and is_umbrella),
        removed_funds=removed if is_umbrella else (),
        renamed_funds=tuple((was, now) for was, now in new_names.items() if name_key(was) != name_key(now)),
    )


def _new_names(old: Findings, new: Findings) -> dict[str, str]:
    """What each old fund is now called. A fund whose name is gone is known by its rules."""
    by_key = {name_key(fund): fund for fund in new.funds}
    names = {fund: by_key[name_key(fund)] for fund in old.funds if name_key(fund) in by_key}
    gone = _own_rules(old, {fund for fund in old.funds if fund not in names})
    come = _own_rules(new, set(new.funds) - set(names.values()))
    alike = [(len(a & b) / len(a | b), was, now) for was, a in gone.items() for now, b in come.items()]
    for share, was, now in sorted(alike, reverse=True):
        if share >= _RENAMED and was not in names and now not in names.values():
            names[was] = now
    return names


def _own_rules(findings: Findings, funds: set[str]) -> dict[str, set[str]]:
    found = defaultdict(set)
    for rule in findings.rules:
        if len(rule.funds) == 1 and rule.funds[0] in funds:
            found[rule.funds[0]].add(wording(rule.text.replace(rule.funds[0], "")))
    return found


class _Side:
    """One version's rules, as they find their twins."""

    def __init__(self, version: Version) -> None:
        self.version = version
        self.groups: dict[tuple[str, Owner], list[Rule]] = defaultdict(list)
        for rule in version.rules():
            self.groups[version.key(rule.text), version.owner(rule.scope)].append(rule)
        self.loose = list[Rule]()
        # The copies of a repeated rule that the other version has fewer of. One may have been edited.
        self.spare = list[Rule]()


class _Comparison:
    def __init__(self, before: Version, after: Version) -> None:
        self.old, self.new = _Side(before), _Side(after)

    def pairs(self) -> list[_Pair]:
        found = [*self._same_words(), *self._same_words_for_other_funds(), *self._edited()]
        # A repeated rule that changes in each of its places is one change.
        return list({self._identity(one): one for one in reversed(found)}.values())

    def _identity(self, one: _Pair) -> tuple[object, ...]:
        return tuple(
            rule and (side.version.key(rule.text), rule.scope, rule.effect, rule.lead_in)
            for rule, side in zip(one, (self.old, self.new), strict=True)
        )

    def _same_words(self) -> Iterator[_Pair]:
        for key in dict.fromkeys((*self.old.groups, *self.new.groups)):
            olds, news = self.old.groups.get(key, []), self.new.groups.get(key, [])
            if len(olds) != len(news):
                # The sentence may stand in the other version without having been taken for a rule.
                olds, news = self._all_places(self.old, key, olds), self._all_places(self.new, key, news)
            if olds and news:
                yield from self._changed_in_meaning(olds, news)
                if len(olds) != len(news):
                    side, copies = (self.old, olds) if len(olds) > len(news) else (self.new, news)
                    side.spare += copies[:_MOST_TWINS]
            else:
                side, other = (self.old, self.new) if olds else (self.new, self.old)
                rules = side.groups[key]
                side.loose += [
                    rule for rule in rules if not other.version.has_words_of(side.version, rule.span)
                ]

    @staticmethod
    def _all_places(side: _Side, key: tuple[str, Owner], rules: list[Rule]) -> list[Rule]:
        taken, version = {rule.span.start for rule in rules}, side.version
        spans = (version.document.sentences[index].span for index in version.sentences_like(*key))
        return [*rules, *(version.read(span) for span in spans if span.start not in taken)]

    def _changed_in_meaning(self, olds: list[Rule], news: list[Rule]) -> Iterator[_Pair]:
        """The same words may stand in several lists. Each place needs a twin that means the same."""
        before, after = self.old.version, self.new.version
        left, unmatched = list(olds), []
        for new in news:
            twin = next(
                (i for i, old in enumerate(left[:_MOST_TWINS]) if means_the_same(old, before, new, after)),
                None,
            )
            if twin is None:
                unmatched.append(new)
            else:
                del left[twin]
        yield from zip(left, unmatched, strict=False)
        for new in unmatched[len(left) :]:
            if not any(means_the_same(old, before, new, after) for old in olds[:_MOST_TWINS]) and new.score:
                self.new.loose.append(new)
        for old in left[len(unmatched) :]:
            if not any(means_the_same(old, before, new, after) for new in news[:_MOST_TWINS]) and old.score:
                self.old.loose.append(old)

    def _same_words_for_other_funds(self) -> Iterator[_Pair]:
        """A rule for more funds or fewer. One that moves to another fund is removed and added."""
        before, after = self.old.version, self.new.version
        waiting = defaultdict(list)
        for old in self.old.loose:
            waiting[before.key(old.text)].append(old)
        paired = set()
        for new in self.new.loose:
            owner = after.owner(new.scope)
            for old in waiting.get(after.key(new.text), [])[:_MOST_TWINS]:
                if before.owner(old.scope) != owner and before.owner(old.scope).overlaps(owner):
                    paired |= {id(old), id(new)}
                    yield old, new
        for side in (self.old, self.new):
            side.loose = [rule for rule in side.loose if id(rule) not in paired]

    def _edited(self) -> Iterator[_Pair]:
        if not (self.old.loose or self.new.loose):
            return
        (olds, old_loose), (news, new_loose) = (
            self._unpaired(self.old, self.new),
            self._unpaired(self.new, self.old),
        )
        pairs = pair(old_loose, new_loose)
        for i, j in pairs:
            yield self._as_rule(self.old, olds[i]), self._as_rule(self.new, news[j])
        edited = [
            {(old_loose[i].text, old_loose[i].owner) for i, _ in pairs},
            {(new_loose[j].text, new_loose[j].owner) for _, j in pairs},
        ]
        yield from (
            (r, None) for r, one in zip(self.old.loose, old_loose, strict=False) if one[:2] not in edited[0]
        )
        yield from (
            (None, r) for r, one in zip(self.new.loose, new_loose, strict=False) if one[:2] not in edited[1]
        )

    @staticmethod
    def _unpaired(side: _Side, other: _Side) -> tuple[list[Rule | Span], list[Loose]]:
        """The rules without a twin, the spare copies, and the other sentences of this version alone."""
        version, rules = side.version, [*side.loose, *side.spare]
        found: list[Rule | Span] = list(rules)
        loose = [
            Loose(rule.text, version.owner(rule.scope), "".join(rule.section[-1:]), index < len(side.loose))
            for index, rule in enumerate(rules)
        ]
        taken = {rule.span.start for group in side.groups.values() for rule in group}
        for index, sentence in enumerate(version.document.sentences if other.loose else ()):
            if sentence.span.start not in taken and not other.version.has_sentence(sentence.text):
                found.append(sentence.span)
                loose.append(
                    Loose(sentence.text, version.sentence_owner(index), "".join(sentence.section[-1:]), False)
                )
        return found, loose

    @staticmethod
    def _as_rule(side: _Side, found: Rule | Span) -> Rule:
        return found if isinstance(found, Rule) else side.version.read(found)
