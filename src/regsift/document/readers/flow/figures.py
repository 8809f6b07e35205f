"""Telling a table's figures from its words."""

import re

CURRENCY_SIGNS = ("$", "€", "£", "¥", "US$", "C$", "A$")
_FIGURE = re.compile(
    r"[-+−–(\[]? ?(?:[A-Z]{0,2}[$€£¥])? ?[-−–(]? ?[.,]?\d[\d., ]{0,24}[)\]]? ?(?:%|€|x|bps?)? ?\)?"
    r"|[$€£]? ?[-–—]{1,3} ?%?|N/?A"
)
_YEAR_OR_SCALE = re.compile(r"(?:19|20)\d\d|\(?[$€£]?000\)?")


def is_figure(text: str) -> bool:
    """A number as tables print it, or the dash that stands for none."""
    return _FIGURE.fullmatch(text) is not None


def is_value(text: str) -> bool:
    """A figure that cannot head a column, as a year and "(000)" can."""
    return is_figure(text) and _YEAR_OR_SCALE.fullmatch(text) is None
