"""Limits as people type them, against one portfolio whose figures are known."""

from datetime import date

import pytest

from regsift.compliance.checking import check
from regsift.compliance.drafting.draft import draft_book
from regsift.document import read_bytes
from regsift.rules.model import Findings
from regsift.rules.reader import RuleReader
from tests.support.portfolios import portfolio, position

EURO = {"currency": "EUR", "maturity": date(2030, 1, 31)}
# Equities 51%, of which 9% emerging. Bonds 38%, of which 9% high yield. Cash 11%.
HOLDINGS = portfolio(
    position("Alder Inc", 12, country="US", currency="USD"),
    position("Birch SA", 10, country="FR", currency="EUR"),
    position("Cedar AG", 10, country="DE", currency="EUR"),
    position("Elm plc", 10, country="GB", currency="GBP"),
    position("Fir SA", 9, country="BR", currency="BRL"),
    position("French Republic", 21, "government bond", country="FR", rating="AA-", **EURO),
    position("Hazel BV", 8, "corporate bond", country="NL", rating="BBB", **EURO),
    position("Larch SpA", 9, "corporate bond", country="IT", rating="B", **EURO),
    position("EUR cash", 11, "cash", currency="EUR"),
)


def verdict(text, name="prospectus.txt"):
    document = read_bytes(text.encode(), name)
    reader = RuleReader(document)
    rules = tuple(reader.read(one.span) for one in document.sentences if one.text.endswith("."))
    return check(draft_book(Findings(document, rules, (), (), 0.5, "test")), HOLDINGS).verdict


@pytest.mark.parametrize(
    "sentence",
    [
        "The Fund may not invest more than 10% of its assets in bonds rated below BBB-.",
        "The Fund may not invest more than 13% of its net assets in the shares of a company.",
        "The Fund may not invest more than 13% of its net assets in any one company.",
        "Each equity holding is limited to 13% of net assets.",
        "No stock may exceed 13% of the portfolio.",
        "The minimum credit rating is B-.",
        "High yield bonds must be rated at least B-.",
        "All bonds must be denominated in euro.",
        "Derivatives are prohibited.",
        "Derivatives: No.",
        "The Fund may only invest up to 50% of its net assets in investment grade bonds.",
        "Le fonds ne peut investir plus de 10 % de son actif en obligations notées en dessous de BBB-.",
        "Les actions sont limitées à 13 % de l'actif par société.",
        "Le recours aux produits dérivés est interdit.",
    ],
)
def test_passes(sentence):
    assert verdict(sentence) == "pass"


@pytest.mark.parametrize(
    "sentence",
    [
        "The Fund may not invest more than 5% of its assets in bonds rated below BBB-.",
        "The Fund may invest up to 10% of its net assets outside Europe.",
        "The Fund may not invest more than 10% of its net assets in any one company.",
        "The Fund expects at least 90% in equities, and in no case will it hold less than 70% in equities.",
        "The maximum position size is 5% of NAV.",
        "Exposure to non-euro currencies is limited to 20% of net assets.",
        "No more than 50% of net assets may be invested in any one currency.",
        "At least 80% of the Fund's assets must be denominated in EUR.",
        "All bonds must be rated investment grade.",
        "High yield bonds are not permitted.",
        "No investments in Brazil are allowed.",
        "No bonds.",
        "Bonds: none.",
        "The Fund will hold no equities.",
        "The Fund may invest no more than 500 basis points of its net assets in bonds.",
        "Les actions : néant.",
        "Pas d'obligations des pays de la zone euro.",
        "Aucune ligne ne peut dépasser 10 % de l'actif net du fonds.",
        "Le fonds n'investit que dans des titres libellés en euros.",
        "Le fonds s'interdit d'investir dans les pays émergents.",
    ],
)
def test_breaches(sentence):
    assert verdict(sentence) == "breach"


@pytest.mark.parametrize(
    "sentence",
    [
        # For each, or for all together?
        "The Fund may not invest more than 25% of its net assets in a bond.",
        "Corporate bonds are limited to 10% of net assets each.",
        "Equities and bonds are each limited to 60% of net assets.",
        "Equities and bonds must each represent at least 45% of net assets.",
        "Each of equities and bonds must represent at least 45% of net assets.",
        "Une action ne peut représenter plus de 13 % de l'actif net.",
        # Another figure may take its place.
        "The Fund must invest at least 60% in equities or at least 30% in bonds.",
        "The Fund may invest up to 10% in equities and up to 60% in adverse market conditions.",
        "The Fund may invest up to 20% of its net assets in securities within the same group.",
        # The "not" turns it around.
        "The Fund must not invest between 40% and 60% of its net assets in equities.",
        "The Fund must not hold at least 40% of its net assets in equities.",
        "Le fonds ne doit pas investir entre 40 % et 60 % de son actif en actions.",
        # It is not a share of the fund's assets.
        "The Fund invests in funds that invest at least 80% of their assets in equities.",
        "Le fonds investit dans des OPC investis à 80 % minimum en actions.",
        "The Fund may not invest more than 10% of its other assets in bonds.",
        "Of its bonds, the Fund may hold no more than 20% in high yield bonds.",
        "No more than 10% of the invested assets may be in emerging markets.",
        # The test covers one reading only.
        "The Fund must invest at least 40% in both equities and bonds.",
        "The Fund may only invest in government bonds rated at least A.",
        "Le fonds peut investir jusqu'à 20 % en actions internationales.",
        "The minimum credit rating is BBB-.",
        "The Fund may invest up to 50% of its net assets in investment grade bonds only.",
        "The Fund may invest up to 50% of its net assets only in investment grade bonds.",
        # It forbids no kind of position.
        "The Fund will not invest exclusively in bonds.",
        "The Fund may or may not invest in bonds.",
        "The Fund generally does not invest in bonds.",
        "The Fund may not hold all the shares of a company.",
        "The Manager may not buy shares of the Fund.",
        "Shares will be denominated in euro.",
        "No limit on bonds.",
        "No bonds are excluded.",
    ],
)
def test_is_not_decided(sentence):
    assert verdict(sentence) == "incomplete"


@pytest.mark.parametrize(("heading", "expected"), [("Restrictions", "pass"), ("Collateral", "incomplete")])
def test_a_rule_on_collateral_is_not_tested_on_the_portfolio(heading, expected):
    page = f"<html><h1>{heading}</h1><p>All of the bonds must be rated at least B-.</p></html>"
    assert verdict(page, "prospectus.html") == expected
