import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.mentions.names.aliases import aliases_after
from regsift.mentions.names.matching import display_name, is_short_for, name_key, same_name
from regsift.mentions.names.organisations import find_organisations, is_organisation_name
from regsift.mentions.names.people import find_people


def names(text, **options):
    return [name.text for name in find_organisations(text, **options)]


@pytest.mark.parametrize(
    "name",
    [
        "Harlow Bank, National Association",
        "Harlow Trust National Association",
        "Harlow Bank (USA), N.A.",
        "HARLOW BANK AND TRUST COMPANY",
        "The Bank of New Harlow Trust Company, N.A.",
        "Harlow Bank Trust Company Americas",
        "Harlow Trust of Delaware",
        "Tern Stock Transfer & Trust Company, LLC",
        "Tern Auto Owner Trust 2021-B",
        "Tern Income & Growth Fund V",
        "Tern Fund 2, LLC",
        "Tern Mutual Insurance Company of Ohio",
        "Tern Management and Consulting, LLC",
        "Tern Investment Counsel, LLC",
        "Tern Pvt. Ltd.",
        "Hale, Marsh & Co. LLC",
        "Avery Hale, Marsh, Orr & Pike Incorporated",
        "Hale & Pike L.L.P.",
        "J.Q. Marsh Securities, Inc.",
        "Dot's Diners, Inc.",
        "eTern plc",
        "Société Maritime de Orr S.A.",
        "Ternbank",
        "ALL Brands, Inc.",
        "Tern Research and Management Company",
        "Tern Group of America Finance, LLC",
        "Tern Issuer Services, Inc.",
        "Commercial Insurance Corporation",
        "Registrar and Transfer Company",
        "Banco Harlow",
        "Fannie Mae",
        "Securities and Exchange Commission",
        "Department of Housing and Urban Development",
    ],
)
def test_a_name_is_found_whole(name):
    assert names(f"They wrote to {name} last week.") == [name]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("between Tern Inc. and Harlow Bank, as trustee", ["Tern Inc.", "Harlow Bank"]),
        ("Tern Bank, Harlow Trust, and Orr LLC", ["Tern Bank", "Harlow Trust", "Orr LLC"]),
        ("INDENTURE BETWEEN TERN CORP. AND HARLOW BANK, AS TRUSTEE", ["TERN CORP.", "HARLOW BANK"]),
        ("the President of Tern Holdings, Inc. The Company agreed", ["Tern Holdings, Inc."]),
        ("In March 2020 Tern Bank's Board met", ["Tern Bank"]),
        ("Defendant Ohio-based Tern LLC", ["Tern LLC"]),
        ("Custodian\tHarlow Bank\nTern Trust", ["Harlow Bank", "Tern Trust"]),
        ("SEC v. Tern Ltd., et al.", ["Tern Ltd."]),
    ],
)
def test_names_are_told_from_their_neighbours(text, wanted):
    assert names(text) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "The Company and the Parent Company",
        "Issuer Purchases of Equity Securities",
        "the Bank Holding Company Act",
        "the Gramm Bank Act",
        "Mortgage-Backed Securities",
        "Denver, CO",
    ],
)
def test_terms_are_not_names(text):
    assert names(text) == []


def test_bare_names_are_given_only_on_request():
    text = "Ternshare acts as the Transfer Agent in New York."
    assert (names(text), names(text, bare=True)) == ([], ["Ternshare"])


def test_a_cell_is_a_name_if_most_of_it_is():
    assert is_organisation_name("Tern Securities LLC*")
    assert not is_organisation_name("Fees that the fund paid last year to Tern LLC")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("The Harlow Bank, N.A.", "HARLOW BANK, NATIONAL ASSOCIATION", True),
        ("Hale & Pike L.L.P.", "Hale and Pike LLP", True),
        ("J.Q. Marsh Corp.", "JQMarsh Corporation", True),
        ("Société Orr", "Societe Orr S.A.", True),
        ("Tern, LLC", "Tern, Inc.", False),
        ("Tern Trust 2021-A", "Tern Trust 2021-B", False),
    ],
)
def test_same_name(one, other, same):
    assert same_name(one, other) is same


def test_short_names():
    full = "Tern Auto Funding LLC"
    assert all(is_short_for(short, full) for short in ("Tern", "Tern Funding", "TAF", "TAFL"))
    assert not any(is_short_for(short, full) for short in ("Funding", "Tern Bank", "Tern, Inc.", ""))
    assert name_key(full) == "ternautofunding"


def test_capitals_are_shown_in_ordinary_case():
    assert display_name("THE  BANK OF MCHALE'S FUND II, N.A.") == "The Bank of McHale's Fund II, N.A."
    assert display_name("HARLOW CO., LLC") == "Harlow Co., LLC"
    assert display_name("TBE AG") == "TBE AG"


def test_aliases_follow_a_name():
    text = 'Tern, LLC, formerly known as Tern, Inc. (“Tern” or the "Adviser"), is the adviser.'
    aliases, end = aliases_after(text, len("Tern, LLC"))
    assert [(a.text, a.kind) for a in aliases] == [
        ("Tern, Inc.", "former"),
        ("Tern", "defined"),
        ("Adviser", "defined"),
    ]
    assert text[end:] == ", is the adviser."


@pytest.mark.parametrize(
    ("rest", "terms"),
    [
        (', a Delaware corporation (the "Parent")', ["Parent"]),
        (" (TCI)", ["TCI"]),
        (' ("Tern" and, together with Orr, the "Sellers")', ["Tern"]),
        (' (together with its subsidiaries, the "Company")', ["Company"]),
        (', a subsidiary of Orr LLC ("Orr")', []),
        (" (see below)", []),
    ],
)
def test_defined_terms(rest, terms):
    assert [alias.text for alias in aliases_after("Tern Inc." + rest, 9)[0]] == terms


@pytest.mark.parametrize(
    ("rest", "kind"), [(" (f/k/a Orr Bank) sued", "former"), (", now known as Orr Bank, sued", "current")]
)
def test_changes_of_name_run_both_ways(rest, kind):
    (alias,) = aliases_after("Tern Inc." + rest, 9)[0]
    assert (alias.text, alias.kind) == ("Orr Bank", kind)


PIECES = (
    "Tern Bank of and & , Inc. Co. N.A. The the (USA) V 2021-A 7 Tern's Company de Mr. J. Jr. f/k/a ( ) \" İ"
)


@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", ", "]), max_size=30), st.sampled_from(["", " "]))
def test_every_mention_is_its_slice(pieces, gap):
    text = gap.join(pieces)
    found = [*find_organisations(text, bare=True), *find_people(text, bare=True)]
    found += [alias for name in found for alias in aliases_after(text, name.end)[0]]
    assert all(mention.text and text[mention.start : mention.end] == mention.text for mention in found)


@pytest.mark.parametrize("piece", ["A", "A.", "Ab-", "Tern, ", "of "])
def test_a_very_long_line_does_not_hide_what_follows(piece):
    assert names(piece * (100_000 // len(piece)) + " then Tern LLC") == ["Tern LLC"]
