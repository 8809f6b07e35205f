from tests.support.review import answer, on_both_databases

EQUITIES = "at least two thirds of its net assets in equities"
CASH = "up to 10% of its net assets in cash"

PAGE = """<html><body><h1>Marrowfield Fund</h1><p>{opening}</p>
<h2>Investment policy</h2>
<p>The Fund may invest up to 15% of its net assets in convertible bonds{proviso}.</p>
<p>The Fund may invest up to 20% of its net assets in warrants, which are volatile{unless}.</p>
<h2>Shares</h2>
<p>The directors meet in Luxembourg {often} a year and keep minutes of their meetings.</p>
<p>{lead_in}</p><ul><li>shares of companies that are not listed on a regulated market.</li></ul>
</body></html>"""
WORDS = {
    "opening": "It is a fund.",
    "proviso": "",
    "unless": "",
    "often": "four times",
    "lead_in": "The Fund may invest in:",
}


def page(**changes):
    return PAGE.format(**WORDS | changes).encode()


def approved_page(office):
    """With a rule added that the model has no reason to propose, and another cut short."""
    review = office.ann.upload("fund.html", page(), **office.team)
    for person in (office.ann, office.ben):
        tab = person.tab(review)
        for words in ("directors meet", "not listed"):
            answer(tab.post("extents", extent=tab.sentence(words)))
        start, end = tab.case("warrants")["passage"]
        answer(tab.post("extents", passage=[start, end], extent=[start, end - len(", which are volatile.")]))
    return office.approved(review)


def next_version(office, review, name, content):
    return office.ann.start(f"/reviews/{review}/versions", {"file": (name, content)}, **office.team)


@on_both_databases
def test_next_year_only_the_changes_need_review(office, examples):
    for person in (office.ann, office.ben):
        tab = person.tab(office.pdf)
        answer(tab.decide(tab.case(CASH), "reject"))
    cleo = office.submitted(office.pdf)
    terms = cleo.terms(cleo.case(EQUITIES))
    terms["limits"][0]["subject"] = "equities"
    answer(cleo.confirm(cleo.case(EQUITIES), terms))
    cleo.approve()

    review = next_version(office, office.pdf, "next.pdf", (examples / "prospectus-en-next.pdf").read_bytes())
    ann = office.ann.tab(review)
    waiting = [case for case in ann.cases() if case["verdict"] is None]
    for words in [
        "30% of its net assets in emerging",
        "High yield bonds | 0% | 10%",
        "at least BB-",
        "thermal coal",
    ]:
        assert ann.case(words) in waiting
    assert len(waiting) <= 6
    assert ann.case("thermal coal")["change"] == {"kind": "new"}
    change = ann.case("30% of its net assets in emerging")["change"]
    assert (
        ["20%", True] in change["old"] and ["30%", True] in change["new"] and "Looser" in change["notes"][0]
    )
    assert [rule["text"] for rule in ann.state()["removed"]] == [
        "It may invest up to 10% of its net assets in asset-backed securities."
    ]
    assert ann.case(CASH)["verdict"] == "reject"

    cleo = office.submitted(review)
    assert cleo.terms(cleo.case(EQUITIES)) == terms
    assert {tuple(case["passage"]) for case in cleo.cases() if case["unconfirmed"]} <= {
        tuple(c["passage"]) for c in waiting
    }
    cleo.approve()
    assert "thermal coal" in office.dan.get(f"/reviews/{review}/export.toml").text
    assert "has replaced this rule book" in office.dan.get(f"/reviews/{office.pdf}").text


def test_added_rules_and_extents_carry_over_to_text_that_has_moved(office):
    review = next_version(office, approved_page(office), "next.html", page(opening="It is a fund. " * 20))
    state = office.ann.tab(review).state()
    assert all(case["verdict"] and not case["change"] for case in state["cases"]) and not state["removed"]
    accepted = [case["quote"]["text"] for case in state["cases"] if case["verdict"] == "accept"]
    assert "The Fund may invest up to 20% of its net assets in warrants" in accepted
    assert any("directors meet" in text for text in accepted)
    answer(office.submitted(review).post("approval"))


def test_nothing_is_carried_to_words_that_now_mean_something_else(office):
    changed = page(
        proviso=" of any one issuer",
        unless=", unless the board objects",
        often="twice",
        lead_in="The Fund may not invest in:",
    )
    tab = office.ann.tab(next_version(office, approved_page(office), "next.html", changed))
    for words in ["convertible bonds", "warrants", "directors meet", "not listed"]:
        assert (tab.case(words)["verdict"], tab.case(words)["change"]["kind"]) == (None, "changed"), words
    assert tab.state()["removed"] == []
