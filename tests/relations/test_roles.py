import pytest

from regsift.relations.roles import ROLES, normal_role


@pytest.mark.parametrize("role", ROLES)
def test_a_role_is_known_in_any_case_and_number(role):
    plural = "counterparties" if role == "counterparty" else role + "s"
    assert {normal_role(word) for word in (role, role.upper(), f" {plural.title()} ")} == {role}


def test_the_last_noun_of_a_phrase_is_its_role():
    assert normal_role("Issuer Trustee") == "trustee"
    assert normal_role("lender") is None
