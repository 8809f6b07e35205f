import pytest

from regsift.mentions.names.people import find_people, same_person


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("signed by Odile R. Varga, Jr., and W. D. MacHale", ["Odile R. Varga, Jr.", "W. D. MacHale"]),
        ("Vice President Susan van Orr, CFA, resigned", ["Susan van Orr"]),
        ("Mr. Okafor's trades", ["Okafor"]),
        ("/s/ PETER HALE III", ["PETER HALE III"]),
        ("Peter Hale Securities LLC (S.D. Tex.) in New York", []),
        ("Zuri Okafor", []),
    ],
)
def test_people(text, wanted):
    assert [person.text for person in find_people(text)] == wanted


def test_bare_names_count_where_people_are_expected():
    found = find_people("Zuri Okafor; Tern Labs, Inc.; Chief Financial Officer", bare=True)
    assert [(person.text, person.surname) for person in found] == [("Zuri Okafor", "Okafor")]
    assert [person.surname for person in find_people("Zuri Okafor, Ph.D.", bare=True)] == ["Okafor"]
    assert not find_people("Independent Trustees", bare=True)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Peter J. Hale, Jr.", "PETER HALE", True),
        ("Mr. Hale", "Peter Hale", True),
        ("J. Alan Reed", "Alan Reed", True),
        ("John A. Reed", "Alan Reed", False),
        ("Peter Hale, Jr.", "Peter Hale, Sr.", False),
        ("Peter Hale", "Paula Hale", False),
    ],
)
def test_same_person(one, other, same):
    assert same_person(one, other) is same
