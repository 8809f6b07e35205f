import pytest


def table(*rows, heading="td"):
    first, *rest = rows
    lines = ["".join(f"<{heading}>{cell}</{heading}>" for cell in first)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rest]
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


FIGURES = [("Alder Securities LLC", "$ 200,000"), ("Birch Capital Inc.", "100,000"), ("Total", "$ 300,000")]
UNDERWRITERS = {"Alder Securities LLC: underwriter", "Birch Capital Inc.: underwriter"}


@pytest.mark.parametrize("heading", ["td", "th"])
@pytest.mark.parametrize("label", ["Underwriter", "Underwriters", "Name of Underwriter"])
def test_a_column_under_a_role(valid, label, heading):
    assert valid(table((label, "Principal Amount"), *FIGURES, heading=heading)) == UNDERWRITERS


@pytest.mark.parametrize(
    "lead_in",
    [
        "The underwriters named below have agreed to buy these amounts:",
        "Each of the underwriters named below has agreed to buy the amount opposite its name.",
    ],
)
def test_a_table_under_its_lead_in(valid, lead_in):
    assert valid(lead_in, table(("Name", "Principal Amount"), *FIGURES, heading="th")) == UNDERWRITERS


def test_a_list_under_its_lead_in(valid):
    items = "<ul><li>Tern Ohio, Inc.</li><li>Tern Texas LLC, a Texas company</li></ul>"
    assert valid("The following subsidiaries are guarantors of the notes:", items) == {
        "Tern Ohio, Inc.: guarantor",
        "Tern Texas LLC: guarantor",
    }


def test_a_column_of_issuers_is_a_list_of_investments(valid):
    assert valid(table(("Issuer", "Fair Value"), *FIGURES, heading="th")) == set()


@pytest.mark.parametrize(
    "lines",
    [
        ["Tern Credit LLC", "Sponsor and Servicer", "Tern Funding LLC", "Depositor", "Alder Bank", "Trustee"],
        ["Sponsor and Servicer", "Tern Credit LLC", "Depositor", "Tern Funding LLC", "Trustee", "Alder Bank"],
        ["Servicer:", "Tern Credit LLC, a Delaware company", "Trustee:", "Alder Bank, 12 Main Street"],
        [
            table(
                ("Servicer", "Tern Credit LLC"), ("Depositor", "Tern Funding LLC"), ("Trustee", "Alder Bank")
            )
        ],
        ["Servicer ........ Tern Credit LLC", "Trustee ......... Alder Bank"],
    ],
)
def test_labels_over_under_and_beside_names(valid, lines):
    assert valid(*lines) == {"Tern Credit LLC: servicer", "Alder Bank: trustee"}
