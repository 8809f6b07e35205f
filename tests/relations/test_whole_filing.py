import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.document import read, read_bytes
from regsift.errors import InputError
from regsift.relations.find import MOST_RELATIONS, find_relations
from regsift.relations.passages import MOST_PASSAGES


@pytest.mark.parametrize(
    ("cover", "filer"),
    [
        ("<p>File number 1-234 TERN &amp; SONS CORP. (Exact name of registrant)</p>", "Tern & Sons Corp."),
        ("<p>Tern</p><p>(Exact Name of Registrant as Specified in its Charter)</p>", "Tern"),
        ("<p>Home Loan Trust 2021-A</p><p>(exact name of issuing entity)</p>", "Home Loan Trust 2021-A"),
        ("<p>Securities and Exchange Commission</p><p>Prospectus</p><p>Tern Corp.</p>", "Tern Corp."),
        ("<p>Tern Trust</p><p>(Issuer of the Notes)</p><p>(Exact name of issuer)</p>", "Tern Trust"),
        ("<p>Orr Inc.</p><p>Tern Corp.</p><p>(Name of small business issuer)</p>", "Tern Corp."),
        (
            "<p>Tern</p><p>Pike Fund</p><p>(Exact name of registrant)</p><p>Tern Pike Fund</p>",
            "Tern Pike Fund",
        ),
        ("<p>Tern Core Bond Fund</p><p>Prospectus of Orr Securities LLC</p>", "Tern Core Bond Fund"),
        ("<p>Form 10-K</p>", None),
    ],
)
def test_the_filer(analyse, cover, filer):
    assert analyse(cover=cover).filer == filer


def test_names_terms_and_former_names_merge_into_one_relation(analyse):
    (relation,) = analyse(
        'Alder Credit Services, LLC ("ACS"), formerly known as Birch Credit, Inc., is the servicer.',
        "Agreement of 2009 with Birch Credit, Inc., as servicer.",
        "ACS acts as master servicer.",
        "Report of ALDER CREDIT SERVICES, L.L.C., as servicer.",
        "Alder Credit will act as servicer next year too.",
        "The Servicer was fined $4 million in March.",
    ).relations
    assert (relation.entity, relation.mentions) == ("Alder Credit Services, LLC", 6)
    assert relation.former_names == ("Birch Credit, Inc.",)
    assert "ACS" in relation.aliases
    assert relation.passages[-1].cue == "use of the term"


def test_initials_need_no_definition(valid):
    assert valid("We owe Alder Credit Services Inc. a fee.", "ACS acts as servicer.") == {
        "Alder Credit Services Inc.: servicer"
    }


def test_a_glossary_table_defines_terms(valid):
    rows = "<tr><td>Term</td><td>Meaning</td></tr><tr><td>Pike or PTB</td><td>Alder Bank, N.A.</td></tr>"
    found = valid("<h2>Glossary</h2>", f"<table>{rows}</table>", "PTB serves as trustee.")
    assert found == {"Alder Bank, N.A.: trustee"}


def test_a_title_passes_over_the_headings_of_its_table(valid):
    rows = "<tr><td>Name</td><td>State</td></tr><tr><td>Tern Pumps, LLC</td><td>Ohio</td></tr>"
    table = f"<table>{rows}</table>"
    assert valid("<h2>List of Guarantor Subsidiaries</h2>", table) == {"Tern Pumps, LLC: guarantor"}
    assert valid("<h2>Non-Guarantor Subsidiaries</h2>", table) == set()


def test_a_very_long_list_does_not_hide_what_follows(valid):
    found = valid("We owe " + "Birch Inc., a unit of Cole LLC, " * 1000 + "but Alder Bank is the trustee.")
    assert found == {"Alder Bank: trustee"}


def test_too_many_relations_are_refused(analyse):
    with pytest.raises(InputError, match="more than 2,000 relations"):
        analyse(*(f"Alder{number} Bank is the trustee." for number in range(MOST_RELATIONS + 1)))


def test_a_legal_form_keeps_namesakes_apart(valid):
    assert valid("Agreement among Alder, LLC, as seller, and Alder, Inc., as servicer.") == {
        "Alder, LLC: seller",
        "Alder, Inc.: servicer",
    }


def test_a_role_term_passes_on_a_second_role(valid):
    found = valid(
        "Alder Bank will act as indenture trustee.", "The Indenture Trustee will act as paying agent."
    )
    assert found == {"Alder Bank: trustee", "Alder Bank: agent"}


def test_a_term_means_its_latest_definition(valid):
    found = valid(
        "The Company is the guarantor of the notes.",
        'This report is made by Alder Bank (the "Company").',
        "The Company acts as servicer.",
    )
    assert found == {"Tern Industries, Inc.: guarantor", "Alder Bank: servicer"}


def test_a_supposition_in_the_risk_factors_is_not_a_fact_in_the_notes(analyse):
    sentence = "Losses could follow from a failure of Alder Bank, as swap counterparty."
    (supposed,) = analyse("<h2>Item 1A. Risk Factors</h2>", sentence).relations
    (stated,) = analyse(
        "<h2>Item 8. Financial Statements</h2>", "<h3>Note 7. Derivatives</h3>", sentence
    ).relations
    assert (supposed.valid, supposed.passages[0].place) == (False, "Item 1A. Risk Factors")
    assert "a supposition in the risk factors" in supposed.reasons
    assert (stated.valid, stated.passages[0].place) == (True, "Note 7. Derivatives")


def test_a_note_ends_at_the_next_item(analyse):
    (relation,) = analyse(
        "<h2>Notes to Consolidated Financial Statements</h2>",
        "<h3>4. Debt</h3>",
        "Alder Bank is the trustee.",
        "<h2>Item 15. Exhibits</h2>",
        "Indenture with Alder Bank, as trustee.",
    ).relations
    assert {passage.place for passage in relation.passages} == {"Note 4. Debt", "Item 15. Exhibits"}


def test_an_exhibit_list_is_named_where_there_are_no_items(analyse):
    result = analyse(
        "<h2>Note 9. Leases</h2>", "<h2>Exhibit Index</h2>", "Indenture with Alder Bank, as trustee."
    )
    assert result.relations[0].passages[0].place == "Exhibit Index"


def test_other_words_confirm_a_weak_link_but_the_same_words_do_not(valid):
    weak = "Indenture between the Company and Alder Bank."
    assert valid(weak, weak, weak) == set()
    assert valid(weak, "We have an indenture with Alder Bank.") == {"Alder Bank: trustee"}


def test_only_the_best_passages_are_kept(analyse):
    uses = [f"The Trustee paid {number} claims." for number in range(50)]
    (relation,) = analyse('We use Alder Bank (the "Trustee").', *uses).relations
    assert (relation.mentions, len(relation.passages)) == (51, MOST_PASSAGES)
    assert relation.passages[0].cue == "defined term"


def test_a_file_that_is_no_filing_is_refused():
    holdings = b"Ticker,Name,Weight\nALD,Alder Corp.,8.1\nBIR,Birch Inc.,7.2\n"
    with pytest.raises(InputError, match="does not look like an SEC filing"):
        find_relations(read_bytes(holdings, "holdings.csv"))


def test_an_excerpt_without_a_cover_is_read(analyse):
    (relation,) = analyse("Alder Bank is the trustee.", cover="").relations
    assert (relation.entity, relation.role) == ("Alder Bank", "trustee")


def test_french_is_refused():
    text = "Le fonds investit dans des actions de la zone euro et dans des obligations qui sont notées. " * 9
    with pytest.raises(InputError, match="not in English"):
        find_relations(read_bytes(text.encode(), "a.txt"))


PIECES = [
    "Alder Bank", "Birch Inc.", "the Company", "Tern", "as", "trustee", "Guarantors", "the", "and", ",",
    ".", "(", ")", '"', "is", "of", "its", "affiliate", "formerly", "now known as", "means",
    "\ue000", "\ue001", "</p><p>", ":", "İ",
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text_gives_passages_that_hold_their_marks(pieces):
    page = f"<html><p>This is the annual report, and it is all that we have.</p><p>{' '.join(pieces)}</p>"
    for relation in find_relations(read_bytes(page.encode(), "a.html")).relations:
        for passage in relation.passages:
            assert passage.context.start <= passage.span.start <= passage.span.end <= passage.context.end
            assert passage.marks
            assert all(mark.text in passage.text for mark in passage.marks)


def test_a_real_annual_report_of_a_trust(shared_data):
    result = find_relations(read(shared_data / "filings" / "carmax-auto-owner-trust-10-k-2023.txt"))
    assert result.filer == "CarMax Auto Owner Trust 2019-3"
    trustees = {r.entity: r.qualifiers for r in result.valid_relations if r.role == "trustee"}
    assert trustees == {
        "U.S. Bank National Association": ("indenture trustee",),
        "Wilmington Trust, National Association": ("owner trustee",),
    }
