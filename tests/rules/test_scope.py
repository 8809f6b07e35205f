import pytest

from regsift import find_rules, read
from regsift.errors import UsageError
from regsift.rules.model import Scope
from regsift.rules.repeats import merge_repeats
from regsift.rules.scope.assign import Scopes

EQUITY, BOND, INCOME = "Nordic Equity Fund", "Bond Fund", "High Income Bond Fund"


def pages(title, rule, tag="h2", subheading="h3", opening="Investment objective", second="Risks"):
    return (
        f"<{tag}>{title}</{tag}><{subheading}>{opening}</{subheading}><p>{rule}</p>"
        f"<{subheading}>{second}</{subheading}><p>Prices move, and so {len(rule)} things can go wrong.</p>"
    )


def umbrella(general, **look):
    return (
        pages(f"Velmora Funds - {EQUITY}", "The Sub-Fund may hold up to 11% in warrants.", **look)
        + pages(f"Velmora Funds - {BOND}", "The Sub-Fund may hold up to 12% in loans.", **look)
        + pages(f"Velmora Funds - {INCOME}", "The Sub-Fund may hold up to 13% in shares.", **look)
        + f"<h2>Investment restrictions</h2>{general}"
    )


@pytest.mark.parametrize("subheading", ["h3", "h2"], ids=["ranked headings", "flat headings"])
def test_a_rule_belongs_to_the_fund_on_whose_pages_it_stands(prospectus, subheading):
    document = prospectus(umbrella("<p>A Sub-Fund may borrow up to 10%.</p>", subheading=subheading))
    assert document.reader.scopes.funds == (EQUITY, BOND, INCOME)
    assert [document.rule(figure).funds for figure in ("11%", "12%", "13%")] == [
        (EQUITY,),
        (BOND,),
        (INCOME,),
    ]
    assert document.rule("borrow").scope == Scope("all")


@pytest.mark.parametrize(
    ("sentence", "scope"),
    [
        (f"The {INCOME} may not sell short.", Scope("funds", (INCOME,))),
        (f"For the {EQUITY} and the {BOND}, swaps may be used.", Scope("funds", (EQUITY, BOND))),
        (f"Each Sub-Fund, except the {BOND}, may use swaps.", Scope("all_but", (BOND,))),
        (f"Swaps may be used by every Sub-Fund other than the {BOND}.", Scope("all_but", (BOND,))),
        (f"This restriction applies only to the {EQUITY}.", Scope("funds", (EQUITY,))),
        ("A Sub-Fund may buy units of the Tarnwick Bond Fund.", Scope("all")),
        ("The Company as a whole may not control any issuer.", Scope("umbrella")),
        ("The Company may not acquire more than 10% of the debt of any one issuer.", Scope("umbrella")),
    ],
)
def test_scope_by_wording(prospectus, sentence, scope):
    assert prospectus(umbrella(f"<p>{sentence}</p>")).rule(sentence).scope == scope


def test_a_lead_in_and_an_earlier_sentence_name_the_fund(prospectus):
    document = prospectus(
        umbrella(
            f"<p>The {EQUITY} may not:</p><ul><li>buy land;</li><li>buy gold.</li></ul>"
            f"<p>The {BOND} may use futures. It may also use options. Each Sub-Fund may hold cash.</p>"
        )
    )
    assert [document.rule(words).funds for words in ("gold", "options", "cash")] == [(EQUITY,), (BOND,), ()]


def test_a_list_of_funds_after_the_rule(prospectus):
    document = prospectus(
        umbrella(
            f"<p>The following Sub-Funds will hold at least 51% in equities:</p><ul><li>{EQUITY}</li>"
            f"<li>{INCOME}</li></ul><p>The following Sub-Funds will hold at least 25% in "
            f"equities:</p><p>{BOND}</p>"
        )
    )
    assert (document.rule("51%").funds, document.rule("25%").funds) == ((EQUITY, INCOME), (BOND,))


def test_a_fund_named_in_passing_needs_a_person(prospectus):
    rule = prospectus(umbrella(f"<p>Loans may reach up to 10%, and up to 20% in the {BOND}.</p>")).rule(
        "Loans"
    )
    assert (rule.scope.kind, rule.needs_person) == ("all", True)


def test_names_without_a_noun_in_french(prospectus):
    look = {"opening": "Objectif de gestion", "second": "Profil de risque"}
    document = prospectus(
        pages(
            "Compartiment n°1 : Valdor Patrimoine",
            "Le compartiment peut détenir jusqu'à 11 % en actions.",
            **look,
        )
        + pages("Valdor Horizon 2030", "Le compartiment peut détenir jusqu'à 12 % en obligations.", **look)
        + "<h2>Règles d'investissement</h2><p>Chaque compartiment, à l'exception de Valdor "
        + "Patrimoine, peut emprunter.</p>",
        "fr",
    )
    assert document.rule("12 %").funds == ("Valdor Horizon 2030",)
    assert document.rule("emprunter").scope == Scope("all_but", ("Valdor Patrimoine",))


def test_ordinary_headings_are_no_funds(prospectus):
    document = prospectus(
        pages("Velmora Growth Fund", "The Fund may hold up to 11% in warrants.", tag="h1")
        + "<h2>Portfolio Turnover</h2><p>The Fund seeks to trade little.</p>"
        + "<h2>More About the Fund</h2><h3>Investment objective</h3><p>The Fund may use swaps.</p>"
    )
    assert document.reader.scopes.funds == ("Velmora Growth Fund",)
    assert document.rule("swaps").scope == Scope("all")


def test_a_statement_of_additional_information_lists_its_funds_on_the_cover(prospectus):
    document = prospectus(
        "<p>Velmora Growth Fund</p><p>Velmora Tax-Free Fund</p><h2>Restrictions</h2>"
        "<p>Velmora Growth Fund may use swaps. Velmora Tax-Free Fund may not sell "
        "short.</p><p>Each Fund may borrow.</p>"
    )
    assert [document.rule(w).funds for w in ("swaps", "short", "borrow")] == [
        ("Velmora Growth Fund",), ("Velmora Tax-Free Fund",), (),
    ]  # fmt: skip


def test_rules_for_money_market_funds(prospectus):
    document = prospectus(
        pages("Velmora Cash Fund", "The Fund qualifies as a money market fund. It is an MMF.")
        + pages("Velmora Short Bond Fund", "The Fund does not qualify as an MMF.")
        + "<h2>Restrictions</h2><p>An MMF may not borrow.</p><p>A Non-MMF may borrow up to 10%.</p>"
        + "<p>A Fund may invest in money market funds.</p>"
    )
    assert [document.rule(w).funds for w in ("not borrow", "10%", "invest in")] == [
        ("Velmora Cash Fund",), ("Velmora Short Bond Fund",), (),
    ]  # fmt: skip


def test_a_column_for_a_kind_of_money_market_fund_is_a_condition(prospectus):
    document = prospectus(
        umbrella(
            "<table><tr><th>Feature</th><th>LVNAV MMF (short-term)</th></tr>"
            "<tr><td>Average maturity</td><td>At most 60 days</td></tr></table>"
        )
    )
    assert [condition.text for condition in document.limit("60 days").conditions] == [
        "LVNAV MMF (short-term)"
    ]


def test_the_name_of_a_regulation_is_no_kind_of_fund(prospectus):
    document = prospectus(umbrella("<p>Under the MMF Regulation, each Fund may use repos.</p>"))
    assert document.rule("repos").conditions == ()


def test_an_annex_repeats_a_rule_that_is_listed_once(prospectus):
    annex = f"<h2>Product name: {BOND}</h2><p>The Sub-Fund may hold up to 12 % in loans.</p>"
    findings = prospectus(umbrella("<p>Cash is held.</p>") + annex).findings()
    (rule,) = [rule for rule in merge_repeats(findings.rules) if "loans" in rule.text]
    assert (rule.funds, len(rule.places)) == ((BOND,), 2)


def test_a_fund_is_chosen_by_enough_of_its_name(prospectus):
    scopes = prospectus(umbrella("")).reader.scopes
    assert [scopes.fund_named(name) for name in ("nordic", "bond fund", f"Velmora Funds – {INCOME}")] == [
        EQUITY,
        BOND,
        INCOME,
    ]
    with pytest.raises(UsageError, match="fits several funds"):
        scopes.fund_named("bond")
    with pytest.raises(UsageError, match=f"nearest names are: {EQUITY}"):
        scopes.fund_named("Nordik Equity")


def test_one_fund_comes_with_the_general_rules(examples):
    findings = find_rules(read(examples / "prospectus-en.pdf"), fund="global equity")
    assert findings.fund == "Quillmere Global Equity Fund"
    assert {rule.funds for rule in findings.rules if rule.scope.kind != "funds" or len(rule.funds) == 1} == {
        (),
        (findings.fund,),
    }


@pytest.mark.parametrize(
    ("name", "funds", "owners"),
    [
        (
            "jpmorgan-investment-funds-2025",
            24,
            {5: "Europe Select Equity Fund", 61: None, 216: "US Bond Fund"},
        ),
        (
            "alliancebernstein-fcp-i-2023",
            12,
            {76: "American Income Portfolio", 185: None, 201: "American Income Portfolio"},
        ),
        ("abrdn-liquidity-fund-lux-2022", 10, {31: "SHORT DURATION STERLING FUND", 33: None}),
    ],
)
def test_real_umbrellas(shared_data, name, funds, owners):
    document = read(shared_data / f"prospectuses/en/{name}.pdf")
    scopes = Scopes(document)
    starts = {sentence.page: sentence.span.start for sentence in reversed(document.sentences)}
    assert len(scopes.funds) == funds
    assert {page: next(iter(scopes.region_at(starts[page]).funds), None) for page in owners} == owners


def test_the_last_name_on_a_cover_does_not_head_the_document(prospectus):
    document = prospectus(
        "<h1>Velmora Growth Fund</h1><h1>Velmora Tax-Free Fund</h1><h2>Investment objectives</h2>"
        "<p>The Funds may use swaps. Velmora Growth Fund and Velmora Tax-Free Fund are open.</p>"
    )
    assert (len(document.reader.scopes.funds), document.rule("swaps").scope) == (2, Scope("all"))
