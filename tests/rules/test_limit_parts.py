from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.rules.limits.ratings import rating_rank
from regsift.rules.limits.reading import read_passage


def kinds(thing):
    return [condition.kind for condition in thing.conditions]


def test_each_part_keeps_its_span(prospectus):
    limit = prospectus(
        "<p>The Fund may invest no more than 10% of its net assets in bonds issued by the same body.</p>"
    ).limit("10%")
    spans = limit.spans
    assert [span.text for span in (spans.op, spans.value, spans.base, spans.subject, spans.per)] == [
        "more than", "10%", "net assets", "bonds", "the same body",
    ]  # fmt: skip


def test_direction_comes_from_the_lead_in(prospectus):
    limit = prospectus(
        "<p>The Fund may not acquire more than:</p><ul><li>10% of the debt of the same issuer;</li>"
        "<li>25% of the units of the same UCITS.</li></ul>"
    ).limit("25%")
    assert (limit.op, limit.spans.op.text, limit.base, limit.per) == ("max", "more than", "issue", "fund")


def test_words_after_a_list_finish_its_lead_in(prospectus):
    limit = prospectus(
        "<p>The Fund may not combine:</p><ul><li>shares of one body,</li><li>deposits "
        "with that body,</li></ul>"
        "<p>in excess of 20% of its net assets.</p>"
    ).limit("20%")
    assert limit.op == "max"


def test_direction_and_base_come_from_the_column_headings(prospectus):
    rule = prospectus(
        "<table><tr><th>Asset class</th><th>Minimum (% of net assets)</th><th>Expected</th>"
        "<th>Maximum (% of net assets)</th></tr><tr><td>Equities</td><td>20%</td>"
        "<td>45%</td><td>60%</td></tr>"
        "<tr><td>Bonds</td><td>0%</td><td>50%</td><td>80%</td></tr></table>"
    ).rule("Equities")
    assert [(b.op, b.value, b.base, b.subject) for b in rule.limits] == [
        ("min", 20, "net_assets", "Equities"),
        ("max", 60, "net_assets", "Equities"),
    ]
    assert not rule.needs_person


def test_a_figure_beside_several_rows_needs_a_person(prospectus):
    document = prospectus(
        "<table><tr><th>Category</th><th>Maximum in one issuer</th><th>Maximum in aggregate</th></tr>"
        "<tr><td>Shares</td><td>10%</td><td rowspan=2>20%</td></tr><tr><td>Deposits</td>"
        "<td>15%</td></tr></table>"
    )
    assert "several rows" in document.rule("Shares").doubts[0]


def test_a_part_of_a_sentence_keeps_its_prohibition(prospectus):
    document = prospectus("<p>The Fund may not borrow, or invest more than 5% of its assets in warrants.</p>")
    whole = document.rule("warrants").span
    (limit,) = document.reader.read(whole.part(whole.text.index("invest"), len(whole.text))).limits
    assert (limit.op, limit.value, limit.subject) == ("max", 5, "warrants")


@pytest.mark.parametrize(
    ("sentence", "subjects"),
    [
        ("The Fund may invest up to 20% in bonds and 10% in other funds.", ["bonds", "other funds"]),
        (
            "Investments in emerging markets are limited to 15% of net assets.",
            ["Investments in emerging markets"],
        ),
        ("The Fund may hold cash (up to 20% of its net assets).", ["cash"]),
        ("The Fund may hold bonds, including local government bonds (up to 5%).", ["local government bonds"]),
        (
            "The Fund may invest 10% of its assets each in warrants, loans and REITs.",
            ["warrants", "loans", "REITs"],
        ),
        (
            "At least 80% of net assets, plus borrowings, will be invested in bonds rated BBB-.",
            ["bonds rated BBB-"],
        ),
        ("The Fund may borrow up to 10% of its net assets for temporary purposes.", ["borrow"]),
        ("It invests at least 80% of its assets (net assets plus borrowings) in bonds.", ["bonds"]),
        ("It invests at least 70% (and normally 75%) of its assets in shares.", ["shares", "shares"]),
        ("Bonds may not exceed 30% and 10% may be held in shares.", ["Bonds", "shares"]),
        ("Within a limit of 15%, the Fund may buy unrated bonds.", ["unrated bonds"]),
        (
            "It invests at least 50% in units and shares of funds, which may reach up to 90%.",
            ["units and shares of funds"] * 2,
        ),
        ("In no event will cash exceed 20% of net assets.", ["cash"]),
        ("The Fund will not buy bonds rated below B-.", ["bonds"]),
        ("Companies that derive more than 5% of their revenue from tobacco are excluded.", ["tobacco"]),
        (
            "If it invests more than 5% in covered bonds of one issuer, such investments may not exceed 80%.",
            ["covered bonds"],
        ),
    ],
)
def test_subjects(prospectus, sentence, subjects):
    assert [limit.subject for limit in prospectus(f"<p>{sentence}</p>").rule(sentence).limits] == subjects


@pytest.mark.parametrize(
    ("sentence", "measure"),
    [
        ("The Fund may invest up to 20% of its assets in bonds.", "market_value"),
        ("Exposure to equities may not exceed 110% of net assets.", "commitment"),
        ("The Fund may invest up to 30% of its assets in futures.", "commitment"),
        ("At least 67% of assets are invested, directly or through derivatives, in bonds.", "commitment"),
        (
            "The Fund gains exposure to gold by investing up to 25% of its assets in a subsidiary.",
            "market_value",
        ),
        ("The risk exposure to a counterparty may not exceed 5% of net assets.", "counterparty_exposure"),
        ("The VaR may not exceed 20% of net assets.", "value_at_risk"),
        ("The weighted average maturity will not exceed 60 days.", "average_maturity"),
        ("The modified duration will not exceed 4.", "duration"),
    ],
)
def test_measures(prospectus, sentence, measure):
    assert prospectus(f"<p>{sentence}</p>").limit(sentence).measure == measure


@pytest.mark.parametrize(
    ("sentence", "effect", "conditions"),
    [
        ("The Fund may use futures.", "permits", []),
        ("The Fund may use futures for hedging purposes only.", "permits", ["hedging_only"]),
        ("The Fund will not sell short.", "forbids", []),
        ("No warrants are allowed.", "forbids", []),
        ("Warrants: none.", "forbids", []),
        ("Limit on warrants: none.", "permits", []),
        ("Makers of weapons are excluded.", "forbids", []),
        ("The Fund will not buy commodities, except through indices.", "forbids", ["carve_out"]),
        ("The Fund may only invest in listed shares.", "limits", []),
        (
            "Under normal market conditions the Fund invests at least 80% in bonds.",
            "limits",
            ["normal_markets"],
        ),
        (
            "Bonds are rated at least A at the time of purchase, or equivalent.",
            "limits",
            ["at_purchase", "or_equivalent"],
        ),
        ("The Fund may invest up to 10% in loans, provided that they are liquid.", "limits", ["proviso"]),
        ("The Fund may buy loans, provided that no more than 10% of assets is held in them.", "limits", []),
    ],
)
def test_effects_and_conditions(prospectus, sentence, effect, conditions):
    rule = prospectus(f"<p>{sentence}</p>").rule(sentence)
    assert (rule.effect, kinds(rule)) == (effect, conditions)
    assert all(kinds(limit) == conditions for limit in rule.limits)


def test_french_effects_and_conditions(prospectus):
    document = prospectus(
        "<p>Le fonds n'investit pas dans des titres de titrisation. Il pourra utiliser "
        "des swaps uniquement à des "
        "fins de couverture. Les titres sont notés au minimum BBB- au moment de l'achat.</p>",
        "fr",
    )
    assert document.rule("titrisation").effect == "forbids"
    assert (document.rule("swaps").effect, kinds(document.rule("swaps"))) == ("permits", ["hedging_only"])
    assert kinds(document.limit("BBB-")) == ["at_purchase"]


def test_a_lead_in_gives_its_effect_and_conditions_to_its_items(prospectus):
    document = prospectus(
        "<p>Under normal circumstances, the Fund will not invest in:</p><ul>"
        "<li>warrants;</li><li>loans.</li></ul>"
    )
    assert (document.rule("loans").effect, kinds(document.rule("loans"))) == ("forbids", ["normal_markets"])


@pytest.mark.parametrize(
    ("sentence", "doubt"),
    [
        ("Convertible bonds: 10% of net assets.", "ceiling or a floor"),
        (
            "The Fund may invest up to 10% in loans, and the usual weight of gold stands near to 3%.",
            "3% was not understood",
        ),
        ("The Fund may invest up to 10% of its net assets.", "does not say by itself"),
        ("The Fund invests mainly in shares.", "no number for “mainly”"),
        ("This limit is raised to 35% for government bonds.", "that limit was not found"),
    ],
)
def test_what_is_unsure_needs_a_person(prospectus, sentence, doubt):
    assert doubt in " ".join(prospectus(f"<p>{sentence}</p>").rule(sentence).doubts)


def test_mainly_takes_its_number_from_the_document(prospectus):
    document = prospectus(
        "<p>The Fund invests mainly in European shares. The Fund invests primarily in large companies.</p>"
        "<h2>Definitions</h2><p>“Mainly” means at least two thirds of the net assets.</p>"
    )
    limit = document.limit("European")
    assert (limit.op, limit.value, limit.base, limit.subject) == (
        "min",
        Fraction(200, 3),
        "net_assets",
        "European shares",
    )
    assert (limit.spans.value.text, limit.value_definition.text[:14]) == ("mainly", "“Mainly” means")
    assert not document.rule("European").needs_person
    assert not document.rule("large companies").limits


def test_a_base_that_is_defined_elsewhere(prospectus):
    document = prospectus(
        '<p>The "% of assets" excludes cash and deposits. However, cash is included when '
        "calculating the share of "
        "sustainable investments.</p><h2>Policy</h2><p>At least 67% of assets are "
        "invested in shares. At least 20% "
        "of assets are invested in sustainable investments. Up to 10% of net assets may "
        "be invested in funds.</p>"
    )
    assert document.limit("67%").base_definition.text.startswith('The "% of assets" excludes')
    assert document.limit("67%").base_excludes_cash
    assert not document.limit("20%").base_excludes_cash
    assert document.limit("10%").base_definition is None


def test_a_base_that_is_adjusted_in_place(prospectus):
    limit = prospectus(
        "<p>Le fonds investit au moins 75 % de l'actif net hors liquidités en actions.</p>", "fr"
    ).limit("75")
    assert (limit.base_excludes_cash, limit.base_definition.text, limit.subject) == (
        True,
        "hors liquidités",
        "actions",
    )


def test_the_three_scales_line_up():
    assert rating_rank("BBB-") == rating_rank("Baa3") == rating_rank("BBB –") < rating_rank("Ba1")
    assert rating_rank("A1") == rating_rank("A+")
    assert rating_rank("A-1") is None


_WORDS = [
    "The",
    "Fund",
    "may",
    "not",
    "will",
    "no",
    "more",
    "than",
    "less",
    "at",
    "least",
    "up",
    "to",
    "between",
    "and",
    "or",
    "10%",
    "5",
    "%",
    "33",
    "1/3",
    "two",
    "thirds",
    "of",
    "its",
    "net",
    "assets",
    "in",
    "bonds",
    "rated",
    "BBB-",
    "A",
    "Baa3",
    "years",
    "limit",
    "is",
    "raised",
    "provided",
    "that",
    "except",
    "if",
    "each",
    "(",
    ")",
    ",",
    ";",
    ":",
    ".",
    "-",
    "ne",
    "pas",
    "plus",
    "de",
    "jusqu'à",
    "entre",
    "et",
    "à",
    "l'actif",
    "maximum",
    "€",
    "million",
    "sensibilité",
    "mainly",
    "½",
    "0",
    "\t",
]


@given(st.lists(st.sampled_from(_WORDS), max_size=30), st.integers(0, 10), st.sampled_from(["en", "fr"]))
def test_any_words_give_places_within_the_text(words, lead_in, language):
    context, text = " ".join(words[:lead_in]), " ".join(words[lead_in:])
    length = len(context) + 1 + len(text)
    for bound in read_passage((context,), text, language).bounds:
        assert len(context) <= bound.value_at[0] < bound.value_at[1] <= length
        for place in filter(
            None, (bound.op_at, bound.base_at, bound.per_at, bound.subject_at, bound.case_at)
        ):
            assert 0 <= place[0] < place[1] <= length


def test_items_after_provided_that_are_limits_on_what_the_lead_in_names(prospectus):
    document = prospectus(
        "<p>The Fund may invest in bills, provided that:</p><ul><li>their maturity does not exceed 397 days;"
        "</li><li>they make up no more than 25% of its net assets.</li></ul>"
    )
    assert [(b.subject, b.conditions) for b in map(document.limit, ("397", "25%"))] == [("bills", ())] * 2


@pytest.mark.parametrize(
    "sentence",
    [
        "The Fund's duration will be within two years of the duration of the benchmark.",
        "The Fund's duration will not differ from that of the index by more than one year.",
        "The share of equities may vary by up to +/- 5% of net assets.",
    ],
)
def test_a_distance_from_an_index_is_no_measure_of_the_portfolio(sentence):
    assert {bound.measure for bound in read_passage((), sentence, "en").bounds} == {"other"}


@pytest.mark.parametrize(
    ("sentence", "subject"),
    [
        ("The Fund invests at least 70% of its assets, not including cash, in shares.", "shares"),
        ("The Funds limit their holdings of warrants to 15% of net assets.", "holdings of warrants"),
    ],
)
def test_the_subject_leaves_out_a_remark_and_the_fund_itself(prospectus, sentence, subject):
    assert prospectus(f"<p>{sentence}</p>").limit("%").subject == subject


@pytest.mark.parametrize(
    ("language", "sentence", "subject"),
    [
        ("en", "The Fund may invest up to 10% of its assets in total return swaps.", "total return swaps"),
        ("en", "The Fund may invest up to 10% of its net assets outside Europe.", "outside Europe"),
        ("en", "The Fund must hold at least 5% but no more than 10% in cash.", "cash"),
        ("en", "Maximum 10% cash.", "cash"),
        ("en", "No bond may have a maturity of more than 10 years.", "bond"),
        (
            "fr",
            "Le fonds investit au plus 10 % de son actif en dehors de la France.",
            "en dehors de la France",
        ),
    ],
)
def test_a_subject_keeps_its_first_word_and_may_be_short(language, sentence, subject):
    assert sentence[slice(*read_passage((), sentence, language).bounds[0].subject_at)] == subject


def test_a_subject_from_a_lead_in_leaves_out_its_proviso():
    lead_in = "The Fund may invest in money market instruments, provided that:"
    (bound,) = read_passage((lead_in,), "their residual maturity does not exceed 397 days;", "en").bounds
    assert lead_in[slice(*bound.subject_at)] == "money market instruments"


def test_what_is_not_expected_is_indicative_and_what_holds_in_every_case_is_not():
    (forecast,) = read_passage((), "The Fund does not expect cash to exceed 5% of its assets.", "en").bounds
    sentence = "The Fund expects at least 90% in equities, and in no case will it hold less than 70% in them."
    assert [kinds(bound) for bound in (forecast, *read_passage((), sentence, "en").bounds)] == [
        ["indicative"], ["indicative"], [],
    ]  # fmt: skip
