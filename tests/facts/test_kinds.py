"""Telling the kind of a document, and standing up to odd ones."""

# ruff: noqa: E501  (each row or sentence of a fixture stays on one line)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.errors import InputError
from regsift.facts.enforcement.model import Release
from regsift.facts.find import facts_from_bytes, read_facts
from regsift.facts.reports.model import FundReport
from tests.conftest import ROOT

REPORT, RELEASE = (
    (ROOT / "examples" / name).read_text("utf-8") for name in ("fund-report.html", "release.txt")
)


def test_each_kind_is_told_by_its_content():
    assert isinstance(facts_from_bytes(REPORT.encode(), "a"), FundReport)
    assert isinstance(facts_from_bytes(RELEASE.encode(), "a"), Release)


def test_a_statement_of_additional_information_is_a_fund_report():
    text = (
        "STATEMENT OF ADDITIONAL INFORMATION\n\nThis is not a prospectus.\n\nThe Independent Trustees and their "
        "principal occupations are listed below.\n\nHarlow Bank, N.A. is the Fund's custodian.\n"
    )
    assert [provider.name for provider in facts_from_bytes(text.encode(), "a").providers] == [
        "Harlow Bank, N.A."
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("prospectus-en.pdf", "it is a prospectus.*regsift rules"),
        ("filing-10-k.html", "it is a Form 10-K.*regsift relations"),
    ],
)
def test_other_kinds_are_refused_by_name(examples, name, message):
    with pytest.raises(InputError, match=message):
        read_facts(examples / name)


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="no kind that has such facts"):
        facts_from_bytes(b"The committee met on Tuesday and agreed to repaint the hall.", "minutes.txt")


@given(st.sampled_from([REPORT, RELEASE]), st.data())
def test_a_damaged_file_gives_facts_or_a_clear_error(text, data):
    for _ in range(3):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.integers(0, 300))
        text = (
            text[:start]
            + data.draw(st.sampled_from(["", "(", "$", "—", "%", "\n\n", "</td><td>", "Total "]))
            + text[end:]
        )
    try:
        facts = facts_from_bytes(text.encode(), "a")
    except InputError as error:
        assert error.source == "a"
    else:
        assert all(
            not fund.complete or fund.holdings_sum == pytest.approx(fund.total_investments, rel=0.001)
            for fund in getattr(facts, "funds", ())
        )


def test_real_schedules_add_up(shared_data):
    names = ("adams-express-n-csr-2009.txt", "blackrock-international-fund-schedule-2024.pdf")
    for name in names:
        (fund,) = read_facts(shared_data / "fund-reports" / name).funds
        assert fund.holdings_sum == fund.total_investments
        assert fund.fair_value_levels is not None


def test_the_forms_cover_is_enough_to_tell_a_report():
    assert isinstance(facts_from_bytes(b"FORM N-CSR\n\nMarlow Funds Trust\n", "cover.txt"), FundReport)
