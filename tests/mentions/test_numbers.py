from fractions import Fraction

import pytest

from regsift.mentions.numbers import find_numbers


@pytest.mark.parametrize(
    ("language", "text", "value", "percent"),
    [
        ("en", "33 1/3%", Fraction(100, 3), True),
        ("en", "33⅓%", Fraction(100, 3), True),
        ("en", "331/3%", Fraction(100, 3), True),
        ("en", "thirty-three and one-third percent", Fraction(100, 3), True),
        ("en", "ten per cent (10%)", 10, True),
        ("en", "7,5%", Fraction(15, 2), True),
        ("en", "two-thirds (2/3)", Fraction(2, 3), False),
        ("en", "three hundred ninety-seven (397)", 397, False),
        ("en", "10,000,000.50", Fraction(20_000_001, 2), False),
        ("en", "2.5 billion", 2_500_000_000, False),
        ("fr", "2,5 %", Fraction(5, 2), True),
        ("fr", "quatre-vingt-dix pour cent", 90, True),
        ("fr", "soixante et onze", 71, False),
        ("fr", "trois quarts", Fraction(3, 4), False),
        ("fr", "la moitié", Fraction(1, 2), False),
        ("fr", "10 000", 10_000, False),
    ],
)
def test_one_number(language, text, value, percent):
    (number,) = find_numbers(f"[ {text} ]", language)
    assert (number.start, number.end, number.value, number.percent) == (2, 2 + len(text), value, percent)


def test_the_ends_of_a_range_stay_apart():
    assert [number.value for number in find_numbers("between five and twenty-five years")] == [5, 25]


def test_a_date_is_no_fraction():
    assert all(number.form != "fraction" for number in find_numbers("from 1/3/2026"))
