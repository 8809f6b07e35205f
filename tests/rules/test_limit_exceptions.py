from regsift.document import read
from regsift.rules.reader import RuleReader

RESTRICTIONS = """
<p>The Fund may invest no more than 10% of its net assets in securities issued by the same body.</p>
<p>The Fund may not invest more than 20% of its net assets in deposits made with the same body.</p>
<p>The risk exposure to a counterparty may not exceed 10% of net assets.</p>
<p>Holdings above 5% of net assets may not total more than 40% of net assets.
This limit does not apply to deposits with supervised banks.</p>
<p>The limit of 10% laid down above shall be 35% for securities issued by a Member State.</p>
<p>Notwithstanding the limits above, the Fund may not combine more than 30% in a single body.</p>
<p>The limits laid down above are raised to 21% for shares of the same body where the Fund tracks an index.
This limit is raised to 36% where one issuer dominates its market.</p>
<p>In accordance with the principle of risk spreading, the Fund may invest up to 100% of its net assets
in securities of a Member State, provided that no single issue exceeds 31%.</p>
"""


def values(limit):
    return [override.limit and override.limit.value for override in limit.exceptions]


def test_exceptions_hang_on_the_limit_that_they_replace(prospectus):
    document = prospectus(RESTRICTIONS)
    general = document.limit("no more than 10%")
    assert values(general) == [35, 21, 36, 100]
    assert general.exceptions[0].condition.text == "for securities issued by a Member State"
    assert values(document.limit("counterparty")) == values(document.limit("deposits made")) == []


def test_an_exception_stays_in_its_own_rule_and_takes_the_grouping(prospectus):
    document = prospectus(RESTRICTIONS)
    raised = document.limit("shall be 35%")
    assert (raised.is_exception, raised.per) == (True, "issuer")
    assert raised.overrides == document.limit("no more than 10%").spans.value
    assert document.limit("36%").overrides.text == "21%"


def test_a_further_limit_is_no_exception(prospectus):
    assert not prospectus(RESTRICTIONS).limit("Notwithstanding").is_exception


def test_the_terms_of_a_derogation_bind_only_those_who_use_it(prospectus):
    _, one_issue = prospectus(RESTRICTIONS).rule("risk spreading").limits
    assert [(c.kind, c.text) for c in one_issue.conditions] == [("proviso", "up to 100% of its net assets")]


def test_a_waiver_is_an_exception_without_a_bound(prospectus):
    (waiver,) = prospectus(RESTRICTIONS).limit("40%").exceptions
    assert (waiver.limit, waiver.condition.text) == (None, "does not apply to deposits with supervised banks")


def test_an_unresolved_exception_shields_the_limits_that_it_may_lift(prospectus):
    document = prospectus(
        "<p>The Fund may hold up to 15% in loans. The limit of 12% is raised to 25% for secured loans.</p>"
    )
    assert values(document.limit("15%")) == [None]
    assert document.rule("raised").needs_person


def test_however_lifts_only_a_limit_on_the_same_thing(prospectus):
    document = prospectus(
        "<p>The Fund may hold up to 5% in loans. However, it may hold up to 10% in warrants.</p>"
        "<p>The Fund may hold up to 20% in cash. However, it may temporarily hold up to 100% in cash.</p>"
    )
    assert not document.limit("warrants").is_exception
    assert values(document.limit("20%")) == [100]


def test_french_exceptions(prospectus):
    document = prospectus(
        "<p>Le fonds ne peut investir plus de 10 % de son actif net dans des valeurs d'un même émetteur. "
        "Cette limite est portée à 35 % pour les titres émis par un État membre.</p>",
        "fr",
    )
    assert values(document.limit("10 %")) == [35]


def test_alger_replaces_its_ten_percent(shared_data):
    document = read(shared_data / "prospectuses/en/alger-sicav-2012.pdf")
    sentence = next(s for s in document.sentences if s.page == 16 and "same issuing body" in s.text)
    (limit,) = RuleReader(document).read(sentence.span).limits
    assert (limit.value, {35, 25, 100} - set(values(limit))) == (10, set())
