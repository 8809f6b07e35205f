"""The limits of the UCITS directive, which prospectuses repeat in words too long to read one by one."""

from dataclasses import replace

from regsift.compliance.books.model import SHARES, BookRule
from regsift.compliance.books.reading import built_in_book
from regsift.compliance.drafting.counted import is_corrected
from regsift.compliance.drafting.limits import base_of, bound_of, qualified
from regsift.compliance.drafting.words import Words
from regsift.rules.model import Limit, Rule
from regsift.sheets import label_key


def statutory(blank: BookRule, rule: Rule, limit: Limit, words: Words) -> BookRule | None:
    """The built-in test, if a limit has its figure, its grouping and its turn of phrase."""
    if is_corrected(limit) or limit.measure not in (*SHARES, "count") or limit.base in ("issue", "other"):
        return None
    quote = label_key(blank.quote)
    forms = {} if words.phrase("collateral").search(quote) else words.patterns("statute")
    laws = (law for law in built_in_book("ucits").rules if law.id in forms and _is_alike(law, limit))
    law = next((law for law in laws if forms[law.id].search(quote)), None)
    if law is None:
        return None
    if law.untestable:
        return replace(blank, untestable=law.untestable)
    draft = replace(
        blank,
        measure=law.measure,
        include=law.include,
        exclude=law.exclude,
        per=law.per,
        base=base_of(limit),
        bound=bound_of(limit),
        counts_above=law.counts_above,
        when_issuer_above=law.when_issuer_above,
        # The built-in book takes a derogation to be unclaimed, but a prospectus may claim it anywhere.
        exceptions=tuple(replace(exception, applies=None) for exception in law.exceptions),
        note=f"{blank.note} Read as the UCITS limit of {law.places[0]}: {law.title}.".strip(),
    )
    # The terms on which a fund may hold more of one government are the law's own.
    return draft if law.when_issuer_above else qualified(draft, rule, limit, words)


def _is_alike(law: BookRule, limit: Limit) -> bool:
    if law.bound is None or (law.bound.op, law.bound.value) != (limit.op, limit.value):
        return False
    if law.counts_above or limit.counts_above:
        return limit.counts_above in (None, law.counts_above)
    return law.measure == "count" or (limit.per != "industry" and bool(law.per) == bool(limit.per))
