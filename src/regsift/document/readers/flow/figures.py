"""Telling a table's figures from its words."""

import re

CURRENCY_SIGNS = ("$", "€", "£", "¥", "US$", "C$", "A$")
_FIGURE = re.compile(
    r"[-+−–(\[]? ?(?:[A-Z]{0,2}[$€£¥])? ?[-−–(]? ?[.,]?\d[\d., ]{0,24}[)\]]? ?(?:%|€|x|bps?)? ?\)?|[$€£]? ?[-–—]{1,3} ?%?|N/?A"
)
_YEAR = re.compile(r"(?:19|20)\d\d")


def is_figure(text: str) -> bool:
    """A number as tables print it, or the dash that stands for none."""
    return _FIGURE.fullmatch(text) is not None


def is_year(text: str) -> bool:
    return _YEAR.fullmatch(text) is not None
