import pytest

from regsift.mentions.values.dates import find_dates
from regsift.mentions.values.money import find_amounts


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("on Sept. 3, 2019 and DECEMBER 31,2020", ["2019-09-03", "2020-12-31"]),
        ("the 1st day of May, 1994, or 2 June 1995", ["1994-05-01", "1995-06-02"]),
        ("from March of 2016 through 2018", ["2016-03", "2018"]),
        ("Auguſt 2020", ["2020"]),
        ("2016-2018", ["2016", "2018"]),
        ("2021-02-03, 2/19/04, 25/4/2020", ["2021-02-03", "2004-02-19", "2020-04-25"]),
        ("the Act of 1933, Trust 2019-3, $2000, 1.2020 and February 30, 2020", []),
    ],
)
def test_dates(text, wanted):
    assert [date.iso for date in find_dates(text)] == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("paid $22,629.34, then $ 85,000.", [("22629.34", "USD"), ("85000", "USD")]),
        ("a $1.5-million fine and €2bn", [("1500000", "USD"), ("2000000000", "EUR")]),
        ("GBP 40 thousand or 3 million dollars", [("40000", "GBP"), ("3000000", "USD")]),
        ("$5 monthly, and $7 b) shares", [("5", "USD"), ("7", "USD")]),
        ("40 million shares", []),
    ],
)
def test_amounts(text, wanted):
    assert [(f"{a.value.normalize():f}", a.currency) for a in find_amounts(text)] == wanted


def test_a_very_long_line_of_digits_does_not_hide_what_follows():
    text = "1,2/" * 250_000 + " $4 in 2020"
    assert (find_amounts(text)[-1].text, find_dates(text)[-1].text) == ("$4", "2020")
