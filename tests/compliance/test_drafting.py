from dataclasses import replace
from datetime import date

import pytest

from regsift.compliance.books.reading import parse_book
from regsift.compliance.books.wording import describe, describe_filters, unit_of
from regsift.compliance.books.writing import book_toml
from regsift.compliance.checking import check
from regsift.compliance.drafting.draft import draft_book
from regsift.compliance.drafting.subjects import read_subject
from regsift.compliance.drafting.terms import NotUnderstoodError
from regsift.compliance.drafting.words import Words
from regsift.document import read_bytes
from regsift.output.check.wording import Section, by_urgency, tally_text
from regsift.rules.model import Findings, Permission, PermittedList, Scope
from regsift.rules.reader import RuleReader
from tests.support.portfolios import portfolio, position

ISSUER = "The Fund may not invest more than 10% of its net assets in securities issued by the same body."


def findings(*sentences):
    """Every sentence is taken for a rule, so that the detector plays no part."""
    document = read_bytes("\n\n".join(sentences).encode(), "prospectus.txt")
    reader = RuleReader(document)
    rules = tuple(reader.read(sentence.span) for sentence in document.sentences)
    return Findings(document, rules, (), (), 0.5, "test")


def drafted(*sentences):
    return draft_book(findings(*sentences)).rules


@pytest.mark.parametrize(
    ("language", "subject", "words"),
    [
        ("en", "equity securities of Japanese companies", "equities in Japan"),
        ("en", "US and European corporate bonds", "bonds of corporate issuers in United States or Europe"),
        ("en", "government or supranational bonds", "bonds of government or supranational issuers"),
        ("en", "bonds rated below BBB-", "bonds rated BB+ or worse"),
        ("en", "securities rated at least Aa3", "debt securities rated AA- or better"),
        (
            "en",
            "below investment grade or unrated bonds",
            "bonds rated BB+ or worse; or bonds with no rating",
        ),
        ("en", "equities of issuers outside the US or Canada", "equities outside United States or Canada"),
        ("en", "non-U.S. dollar denominated securities", "securities not denominated in USD"),
        ("en", "shares of technology companies", "equities in the technology sector"),
        ("en", "bonds with a residual maturity of over 10 years", "bonds with more than 10 years to run"),
        ("en", "units of UCITS and/or other UCIs", "funds"),
        ("en", "European equities and cash", "equities in Europe; or cash"),
        ("fr", "obligations d’État de la zone euro", "bonds of government issuers in the eurozone"),
        ("fr", "titres libellés en devises autres que l’euro", "securities not denominated in EUR"),
        ("fr", "parts ou actions d’OPC", "funds"),
    ],
)
def test_subjects(language, subject, words):
    read = read_subject(subject, Words(language))
    assert describe_filters(read.wide) == describe_filters(read.narrow) == words


@pytest.mark.parametrize(
    "subject",
    [
        "equities of sustainable companies",
        "value stocks",
        "equities of the China region",
        "such securities",
        "equity funds",
        "emerging market currencies",
        "emerging companies",
        "securities listed in Japan",
        "non-government bonds",
        "bonds, excluding",
        "a " * 500_000,
    ],
    ids=lambda subject: subject[:30],
)
def test_one_unknown_word_or_construction_gives_no_filter(subject):
    with pytest.raises(NotUnderstoodError):
        read_subject(subject, Words("en"))


def test_of_two_readings_the_stricter_must_pass_and_an_excess_is_no_breach():
    book = draft_book(
        findings("The Fund may invest up to 10% of its net assets in European equities and bonds.")
    )

    def status(country):
        return check(book, portfolio(position("Alder SA", 15, "bond", country=country))).results[0].status

    assert (status("FR"), status("US")) == ("cannot_evaluate", "cannot_evaluate")
    assert check(book, portfolio(position("Alder SA", 9, "bond", country="US"))).verdict == "pass"


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        (ISSUER, "At most 10% of net assets in securities, for each issuer"),
        ("The Fund may not sell securities short.", "No short positions in securities or ordinary funds"),
        ("The Fund will hold at least 30 stocks.", "At least 30 different issues among the equities"),
        (
            "The Fund will not invest in warrants, commodities or futures.",
            "No warrants, commodities or futures",
        ),
        (
            "The Fund invests only in euro denominated bonds.",
            "No securities or funds, leaving out bonds denominated in EUR",
        ),
        (
            "The Fund may not borrow more than 10% of its net assets.",
            "Borrowings of at most 10% of net assets",
        ),
        (
            "The total value of the holdings in issuers in which the Sub-Fund invests more than 5% "
            "of its net assets may not exceed 40% of its net assets.",
            "At most 40% of net assets in securities, in total for every issuer above 5%",
        ),
        (
            "With respect to 75% of its total assets, the Fund may not invest more than 5% of its "
            "total assets in the securities of any one issuer.",
            "At most 25% of total assets in securities, in total for every issuer above 5%",
        ),
        (
            "The Fund invests at least 80% of its net assets (plus any borrowings) in equities.",
            "At least 80% of net assets plus borrowings in equities",
        ),
        (
            "Le fonds ne peut investir plus de 20 % de son actif net en actions.",
            "At most 20% of net assets in equities",
        ),
    ],
)
def test_sentences(sentence, words):
    (rule,) = drafted(sentence)
    assert (describe(rule), rule.doubt, rule.quote) == (words, "", sentence)


def test_what_cannot_be_tested_stays_in_the_book():
    rules = drafted(
        "The Fund invests at least 70% of its net assets in sustainable equities.",
        "The Fund may use futures for hedging.",
        "The Fund may not acquire more than 10% of the voting shares of any issuer.",
    )
    assert len(rules) == 3
    assert all(rule.untestable for rule in rules)
    assert "sustainable" in rules[0].untestable


def test_words_beyond_the_limit_keep_it_from_being_decided_until_it_is_reviewed():
    found = findings("A feeder fund may hold up to 15% of its net assets in cash.")
    holdings = portfolio(position("EUR cash", 20, "cash"))
    assert "feeder" in check(draft_book(found), holdings).results[0].reason
    assert [check(draft_book(found, reviewed=r), holdings).verdict for r in (False, True)] == [
        "incomplete",
        "breach",
    ]


def test_exceptions_replace_the_limit_for_those_they_cover():
    book = draft_book(
        findings(
            ISSUER,
            "The limit of 10% is raised to 35% for securities issued or guaranteed by a Member State.",
            "The limit of 10% is raised to 25% for covered bonds.",
        )
    )

    def verdict(*fields, **more):
        return check(book, portfolio(position(*fields, **more))).verdict

    assert len(book.rules) == 1
    assert verdict("French Republic", 30, "government bond", country="FR") == "pass"
    assert verdict("Republic of Chile", 30, "government bond", country="CL") == "incomplete"
    assert verdict("Alder Bank AG", 20, "covered bond") == "incomplete"
    assert (
        verdict("French Republic", 36, "government bond", country="FR") == verdict("Alder SA", 11) == "breach"
    )


def statuses(sentences, *positions):
    return [
        result.status for result in check(draft_book(findings(*sentences)), portfolio(*positions)).results
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "At least 70% of the Fund's assets are held in equities of issuers domiciled, or carrying out "
        "the main part of their economic activity, in Europe.",
        "The Fund invests at least 50% of its net assets in equities, in Europe.",
        "The Fund invests at least 20% of its net assets in investment grade, euro denominated bonds.",
        "The Fund invests at least 50% of its assets in equities, including warrants, of Japanese companies.",
        "The Fund invests at least 50% of its net assets in equities that:",
        "The Fund will invest in at least three countries.",
        "The Fund may not invest more than 30% of its net assets in any one issue.",
        "The Fund may invest up to (but not including) 20% of its net assets in bonds.",
        "The Fund is unable to invest more than 10% of its net assets in equities.",
        "The Fund may invest up to 10% of its assets outside the OECD, including emerging markets.",
        "The Fund may invest up to 10% of its assets in high yield, unrated bonds directly or indirectly.",
        "The Fund may hold up to 15% of its assets in deposits and/or (up to 10% of its assets) in funds.",
        "The Fund will have no exposure to emerging markets.",
    ],
)
def test_a_portfolio_that_does_not_comply_never_passes(sentence):
    holdings = (
        position("Alder Inc", 33, country="US"),
        position("Birch Inc", 20, country="US"),
        position("Cedar Inc", 17, country="US"),
        position("Elm SA de CV", 20, "bond", country="MX", currency="EUR", rating="BB"),
        position("Fir UCITS ETF", 10, "fund"),
    )
    assert set(statuses([sentence], *holdings)) != {"pass"}


def test_a_limit_on_any_holding_counts_funds():
    sentence = "No single holding will exceed 8% of the portfolio."
    assert statuses([sentence], position("Fir UCITS ETF", 15, "fund")) == ["breach"]


@pytest.mark.parametrize(
    ("sentence", "law"),
    [
        (
            "The Fund may not combine securities of, deposits with and exposure to a single body in excess "
            "of 20% of its net assets.",
            "20% with one body",
        ),
        ("Investment in non-UCITS may not, in aggregate, exceed 30% of net assets.", "not UCITS"),
        (
            "La valeur totale des valeurs mobilières détenues auprès des émetteurs dans chacun desquels il "
            "investit plus de 5 % de ses actifs ne peut dépasser 40 % de la valeur de ses actifs.",
            "40% in all issuers",
        ),
        (
            "Le fonds ne peut pas investir plus de 20 % de ses actifs dans un même OPCVM ou autre OPC.",
            "20% in one target fund",
        ),
    ],
)
def test_the_wording_of_the_directive_gets_its_test(sentence, law):
    rule = drafted(sentence)[-1]
    assert law in rule.note
    assert (rule.untestable, rule.doubt) == ("", "")


@pytest.mark.parametrize(
    ("weights", "expected"),
    [([8] * 4, ["pass", "pass"]), ([8] * 6, ["pass", "breach"]), ([11], ["breach", "pass"])],
)
def test_the_british_wording_of_5_10_40(weights, expected):
    sentences = [
        "Not more than 5% in value of the scheme property is to consist of transferable securities or "
        "approved money-market instruments issued by any single body.",
        "The limit of 5% is raised to 10% in respect of up to 40% in value of the scheme property.",
        "The Fund is actively managed.",
    ]
    names = ("Alder", "Birch", "Cedar", "Elm", "Fir", "Oak")
    held = (position(f"{name} plc", weight) for name, weight in zip(names, weights, strict=False))
    assert statuses(sentences, *held)[:2] == expected


def test_another_figure_in_the_wording_of_the_directive_does_not():
    assert drafted("Investment in non-UCITS may not, in aggregate, exceed 15% of net assets.")[0].untestable


def test_a_limit_on_the_funds_that_are_held_is_not_the_funds_own():
    (rule,) = drafted("Les OPCVM ne peuvent pas détenir plus de 10 % de leur actif en OPC.")
    assert "each target fund" in rule.untestable


@pytest.mark.parametrize(
    ("policy", "status"),
    [
        ("The Fund is actively managed.", "breach"),
        ("The Fund is actively managed, and does not track its index.", "breach"),
        ("The Fund seeks to track the Alder 50 Index.", "cannot_evaluate"),
        ("Each policy is given in a supplement.", "cannot_evaluate"),
    ],
)
def test_the_limit_for_index_funds_is_closed_to_an_active_fund(policy, status):
    derogation = "The limit of 10% is raised to 20% for a fund whose policy is to replicate an index."
    assert statuses([ISSUER, derogation, policy], position("Alder SA", 12))[0] == status


def test_currency_risk_needs_the_funds_currency():
    limit = "L'exposition au risque de change est limitée à 10 % de l'actif net."
    accounts = "La devise de comptabilité est l'euro."
    held = [position("Alder Inc", 5, currency="USD"), position("Birch SA", 95, currency="EUR")]
    assert statuses([limit], *held) == ["cannot_evaluate"]
    assert statuses([limit, accounts], *held)[0] == "pass"
    assert statuses([limit, accounts], position("Alder Inc", 100, currency="USD"))[0] == "cannot_evaluate"


def test_a_document_that_only_cites_the_directive_is_told_to_lack_its_limits():
    rules = drafted("The Fund follows the investment rules of Directive 2009/65/EC.")
    assert "regsift check ucits" in rules[-1].untestable


def test_a_repeated_rule_is_listed_once_with_all_its_places():
    (rule,) = drafted(ISSUER, ISSUER)
    assert len(rule.places) == 2


def test_limits_read_by_ocr_are_noted_in_the_check():
    found = findings(ISSUER)
    scanned = replace(found, document=replace(found.document, ocr_pages=(1, 3)))
    holdings = portfolio(position("Alder SA", 5))
    notes = [" ".join(check(draft_book(one), holdings).notes) for one in (found, scanned)]
    assert "OCR" not in notes[0] and "read by OCR (1, 3)" in notes[1]


def test_unread_pages_keep_the_verdict_incomplete():
    found = findings(ISSUER)
    unread = replace(found, document=replace(found.document, unread_pages=(3,)))
    holdings = portfolio(position("Alder SA", 5))
    assert [check(draft_book(one), holdings).verdict for one in (found, unread)] == ["pass", "incomplete"]


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        ("any one industry or group of industries", "for each industry"),
        ("investment companies", "in funds"),
        ("any one emerging market country", "in emerging markets, for each country"),
        ("any one high yield issuer", "rated BB+ or worse, for each issuer"),
        ("emerging markets, high yield bonds", "securities or ordinary funds in emerging markets; or bonds"),
        ("U.S. Treasury securities", "of government issuers in United States"),
        ("U.S. government securities", "of government or agency issuers in United States"),
        ("China A-Shares via Stock Connect", 'equities that are "A share" in China'),
        ("equities and equity related securities", 'that are "equity-related"'),
        ("total return swaps", "in commitment from swaps"),
        ("UCITS and/or other eligible UCIs", "in funds"),
        ("bank deposits at sight", "in cash"),
        ("commodities", "in exposure to commodities"),
    ],
)
def test_what_a_ceiling_counts(subject, words):
    (rule,) = drafted(f"The Fund may not invest more than 20% of its net assets in {subject}.")
    assert words in describe(rule)
    assert not rule.doubt


@pytest.mark.parametrize(
    "sentence",
    [
        "The Fund will not invest more than 10% of its net assets in any high yield bond.",
        "The Fund will not invest more than 10% of its net assets in the bonds of any one market.",
        "The Fund will not invest more than 5% of its net assets in any one bank.",
        "The Fund may invest a further 10% of its net assets in bonds.",
        "The Fund invests at least 10% of its net assets in bonds rated BB or higher.",
        "The Fund will not invest in securities rated below BB.",
        "The Fund may invest up to 50% of its assets in equities, of which up to 10% in emerging markets.",
        "The Fund does not expect the average maturity of the portfolio to exceed 1 year.",
        "The Fund may not invest more than 5% of its assets in securities of any one issuer, or hold more "
        "than 10% of such securities of any one issuer, but these limitations do not apply to utilities.",
    ],
)
def test_a_portfolio_that_may_comply_is_never_in_breach(sentence):
    terms = {"country": "MX", "rating": "BB-", "maturity": date(2045, 1, 31)}
    held = (position(name, 8, "bond", **terms) for name in ("Alder SA", "Birch SA"))
    found = statuses([sentence], *held)
    assert "cannot_evaluate" in found and "breach" not in found


@pytest.mark.parametrize(
    "sentence",
    [
        "The Fund will not invest more than 10% of its equity holdings in emerging markets.",
        "The Fund may invest up to 5% of its net assets in bonds rated BB or lower.",
    ],
)
def test_a_figure_that_may_be_too_low_does_not_pass(sentence):
    held = position("Alder SA", 8, country="MX"), position("Birch SA", 8, "bond", country="FR", rating="BB+")
    assert statuses([sentence], *held) == ["cannot_evaluate"]


def test_such_securities_are_those_of_the_limit_before():
    rules = drafted(
        "The Fund invests at least 90% of its assets in Japanese equities, and in no case will the amount "
        "invested in such securities be less than two thirds of its assets."
    )
    assert describe(rules[1]) == "At least 66.67% of assets in equities in Japan"


def test_foreign_is_understood_in_a_us_prospectus_only():
    limit = (
        "The Fund may invest up to 20% of its net assets in foreign securities, including emerging markets."
    )
    held = position("Alder SA", 25, country="FR")
    assert statuses([limit], held) == ["cannot_evaluate"]
    american = "See the Statement of Additional Information."
    assert statuses([limit, american], held)[0] == "breach"
    in_currencies = "The Fund may invest up to 20% of its assets in bonds denominated in foreign currencies."
    assert describe(drafted(in_currencies, american)[0]).endswith("bonds not denominated in USD")


@pytest.mark.parametrize(("kinds", "tests"), [("", ["No options"]), ("main ", [])])
def test_a_list_of_the_main_instruments_forbids_no_others(kinds, tests):
    found = findings(f"The table below sets out the {kinds}types of derivatives that are used.", "Options")
    span = found.rules[1].span
    ticks = PermittedList("Derivatives", (Permission("Options", False, span),), Scope(), span)
    rules = draft_book(replace(found, rules=(), permitted=(ticks,))).rules
    assert [describe(rule) for rule in rules if not rule.untestable] == tests


def test_an_untestable_rating_or_term_keeps_its_bound_in_the_book():
    sentences = "The average rating will be at least BBB-.", "Swaps have a maturity of at most 18 months."
    book = parse_book(book_toml(draft_book(findings(*sentences))), "book.toml")
    assert [(rule.bound.value, unit_of(rule)) for rule in book.rules] == [("BBB-", "rating"), (18, "months")]


def test_limits_to_test_by_hand_come_before_passes_and_permissions():
    found = findings(
        "The Fund may use futures for hedging.",
        ISSUER,
        "The Fund invests at least 70% of its net assets in sustainable investments.",
    )
    checked = check(draft_book(found), portfolio(position("Alder SA", 5)))
    assert list(by_urgency(checked)) == [Section.BY_HAND, Section.PASSED, Section.PERMISSIONS]
    assert tally_text(checked).endswith("2 could not be evaluated (1 to test by hand)")
