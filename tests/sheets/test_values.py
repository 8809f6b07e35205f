from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.sheets import is_missing, label_key, tidy
from regsift.sheets.dates import date_order, parse_date
from regsift.sheets.numbers import AmbiguousValueError, decimal_mark, parse_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("25.000,000", "25000"),
        ("1,234.50", "1234.5"),
        ("1\u202f234,5", "1234.5"),
        ("1’234.50", "1234.5"),
        ("12,34,567.5", "1234567.5"),
        ("0,250", "0.25"),
        ("8.06235%", "8.06235"),
        ("4,5 %", "4.5"),
        ("$1,200,300", "1200300"),
        ("-$12.5", "-12.5"),
        ("($ 12.5)", "-12.5"),
        ("(0.25%)", "-0.25"),
        ("12.5-", "-12.5"),
        ("−3", "-3"),
        ("EUR 806.378.286", "806378286"),
        ("1.147E+01", "11.47"),
        ("１１．４７", "11.47"),
        (".5", "0.5"),
    ],
)
def test_numbers_that_can_be_read_in_one_way(text, number):
    assert parse_number(text) == Decimal(number)


@pytest.mark.parametrize("text", ["about 5", "1.2.3", "inf", "NaN", "12,34,5", "", "2025-01-01", "1e999"])
def test_what_is_no_number(text):
    assert parse_number(text) is None


def test_a_lone_group_of_three_digits_needs_the_mark():
    with pytest.raises(AmbiguousValueError):
        parse_number("1,250")
    assert parse_number("1,250", ".") == 1250
    assert parse_number("1,250", ",") == parse_number("1,250", small=True) == Decimal("1.25")
    assert decimal_mark(["1,250", "7", "3,5"]) == ","
    assert decimal_mark(["1,250", "7"]) is None


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-20",
        "2025-03-20T00:00:00",
        "20250320",
        "20/03/2025",
        "03/20/2025",
        "3/20/25",
        "20.März2025",
        "20-mar-2025",
        "20/Mar/2025",
        "20MAR25",
        "Mar 20, 2025",
        "As of Thursday, March 20th, 2025",
        "au 20 mars 2025",
        "20 de marzo de 2025",
        "45736",
    ],
)
def test_spellings_of_a_date(text):
    assert parse_date(text) == date(2025, 3, 20)


def test_day_and_month_are_never_guessed():
    with pytest.raises(AmbiguousValueError):
        parse_date("03/04/2025")
    assert parse_date("03/04/2025", "mdy") == date(2025, 3, 4)
    assert parse_date("03.04.2025") == date(2025, 4, 3)
    assert date_order(["03/04/2025", "12/31/2025"]) == "mdy"


def test_labels_and_text():
    assert label_key("MarketValue （€）") == label_key(" MARKET_VALUE ") == "market value"
    assert tidy("Socie\u0301te\u0301\xa0\n A\x00") == "Société A"
    assert all(map(is_missing, ["", " - ", "--", "N/A", "#DIV/0!", "n.d."]))
    assert not is_missing("0")


@given(st.text(alphabet="0123456789.,-/() %$eE'marT:", max_size=14))
def test_any_text_is_a_value_or_nothing(text):
    number, day = parse_number(text, "."), parse_date(text, "dmy")
    assert number is None or number.is_finite()
    assert day is None or isinstance(day, date)


@pytest.mark.parametrize(
    ("cell", "text"),
    [("<b>Alder &amp; Co</b>&nbsp;", "Alder & Co"), ('="007"', "007"), ("R&D; Alder&Co", "R&D; Alder&Co")],
)
def test_what_an_export_wraps_around_a_text_is_taken_off(cell, text):
    assert tidy(cell) == text
