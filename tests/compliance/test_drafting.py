from dataclasses import replace

import pytest

from regsift.compliance.books.wording import describe, describe_filters
from regsift.compliance.checking import check
from regsift.compliance.drafting.draft import draft_book
from regsift.compliance.drafting.subjects import read_subject
from regsift.compliance.drafting.terms import NotUnderstoodError
from regsift.compliance.drafting.words import Words
from regsift.document import read_bytes
from regsift.rules.model import Findings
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


def test_a_repeated_rule_is_listed_once_with_all_its_places():
    (rule,) = drafted(ISSUER, ISSUER)
    assert len(rule.places) == 2


def test_unread_pages_keep_the_verdict_incomplete():
    found = findings(ISSUER)
    unread = replace(found, document=replace(found.document, unread_pages=(3,)))
    holdings = portfolio(position("Alder SA", 5))
    assert [check(draft_book(one), holdings).verdict for one in (found, unread)] == ["pass", "incomplete"]
