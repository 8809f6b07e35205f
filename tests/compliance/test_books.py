from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.compliance.books.reading import BUILT_IN, built_in_book, parse_book
from regsift.compliance.books.wording import describe
from regsift.compliance.books.writing import book_toml
from regsift.errors import InputError
from tests.support.portfolios import book


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_book_is_the_same_after_writing_and_reading(name):
    original = replace(built_in_book(name), provenance={"approved by": "Ada"})
    assert parse_book(book_toml(original), name) == original


@given(st.text())
def test_any_quote_survives(quote):
    original = book('include = [{ marked = "a" }]\nat_most = "33 1/3"')
    rule = original.rules[0]
    changed = replace(rule, quote=quote, include=(replace(rule.include[0], marked=quote),))
    assert parse_book(book_toml(replace(original, rules=(changed,))), "a").rules == (changed,)
    assert changed.bound.value == Fraction(100, 3)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("at_mots = 10", "rule 1: 'at_mots' is not a known key. Did you mean 'at_most'"),
        ('at_most = 1\ninclude = [{ typ = "equity" }]', "include: 'typ'"),
        ('at_most = 1\ninclude = [{ type = "equities" }]', "Did you mean 'equity'"),
        ('at_most = 1\ninclude = [{ country = "UK" }]', "ISO country code"),
        ('at_most = 1\ninclude = [{ currency = "EURO" }]', "ISO currency code"),
        ("at_most = 1\ninclude = [{}]", "at least one criterion"),
        ("at_most = 10\nat_least = 5", "two rules"),
        ('title = "No bound"', "needs a bound"),
        ("at_most = nan", "must be a number"),
        ("at_most = true", "must be a number"),
        ('measure = "rating"\nat_least = "A-1"', "long-term rating"),
        ('at_least = 5\nper = "issuer"', "`per` goes with"),
        ("at_most = 40\ncounts_above = 5", "needs `per`"),
        ('at_most = 10\n[[rule.exception]]\ntext = "a"\nat_most = 5', "looser"),
        ('at_most = 10\nfunds = "Bond Fnud"', "not in `funds`"),
        ("at_most = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_refused_by_name(rule, message):
    with pytest.raises(InputError, match=message):
        book(rule)


@pytest.mark.parametrize(("text", "message"), [("format = 2", "Upgrade"), ('name = "a"', "format = 1")])
def test_the_format_is_checked(text, message):
    with pytest.raises(InputError, match=message):
        parse_book(text, "a.toml")


def test_a_book_may_extend_a_built_in_one():
    text = 'format = 1\nextends = "ucits"\nwithout = "5-40"\n[[rule]]\nid = "issuer"\nat_most = 8'
    rules = parse_book(text, "a.toml").rules
    assert (rules[0].bound.value, len(rules)) == (8, len(built_in_book("ucits").rules) - 1)


def test_a_rule_in_plain_words():
    rule = book(
        'include = [{ type = "bond", country_not = ["eu", "CH"], rating_at_most = "BB+" }]\nbelow = 7.5'
    )
    assert describe(rule.rules[0]) == (
        "Below 7.5% of net assets in bonds outside the European Union or Switzerland rated BB+ or worse"
    )
