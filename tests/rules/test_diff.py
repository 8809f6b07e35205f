import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from regsift.output.diff.html import diff_html
from regsift.rules.diff.compare import diff_findings
from regsift.rules.diff.words import marked_words

LOANS, SHORT = "The Fund may invest up to 10% of its net assets in loans.", "The Fund will not sell short."


@pytest.fixture
def compare(prospectus):
    def run(old, new, missed_before=(), missed_after=()):
        old, new = (html if html.startswith("<") else f"<p>{html}</p>" for html in (old, new))
        return diff_findings(prospectus(old).findings(missed_before), prospectus(new).findings(missed_after))

    return run


def fund(name, *rules):
    return f"<h2>{name}</h2><h3>Investment objective</h3>" + "".join(f"<p>{rule}</p>" for rule in rules)


def outline(diff):
    return [(change.kind, *change.scope.funds) for change in diff.changes]


def marked(pieces):
    return [piece.text for piece in pieces if piece.changed]


@pytest.mark.parametrize(
    ("old", "new", "verdicts"),
    [
        (LOANS, LOANS.replace("10%", "5%"), ["tighter"]),
        (LOANS, LOANS.replace("10%", "10.5%"), ["looser"]),
        (LOANS, LOANS.replace("up to", "less than"), ["tighter"]),
        (LOANS, LOANS.replace("net assets", "total assets"), ["different"]),
        (LOANS, LOANS.replace("may invest up to", "will invest at least"), ["different"]),
        (LOANS, LOANS.replace("loans", "loans at the time of purchase"), ["looser"]),
        (LOANS, LOANS.replace("may invest", "may also invest"), []),
        ("The Fund may invest its net assets in loans.", LOANS, ["tighter"]),
        (
            "Equities will be between 20% and 60%.",
            "Equities will be between 30% and 70%.",
            ["tighter", "looser"],
        ),
        ("Bonds are rated at least BBB- by S&P.", "Bonds are rated at least BBB by S&P.", ["tighter"]),
        ("Bonds are rated at least BBB- by S&P.", "Bonds are rated at least Ba1 by Moody's.", ["looser"]),
        ("Paper is rated at least A-1 by S&P.", "Paper is rated at least A-2 by S&P.", ["looser"]),
        (LOANS, LOANS.replace("loans", "secured loans"), ["different"]),
        (LOANS, LOANS.replace("10%", "5%").replace("loans", "unrated loans"), ["different"]),
        ("Its duration will be between -2 and 5.", "Its duration will be between 2 and 5.", ["tighter"]),
        ("Its maturity will not exceed 2 years.", "Its maturity will not exceed 18 months.", ["tighter"]),
        (
            "The Fund may hold up to 5% in loans and up to 20% in shares.",
            "The Fund may hold up to 20% in shares and up to 8% in loans.",
            ["looser"],
        ),
    ],
)
def test_bounds(compare, old, new, verdicts):
    (change,) = compare(old, new).changes
    assert (change.kind, [bound.verdict for bound in change.bounds]) == ("changed", verdicts)


def test_the_changed_words_are_marked(compare):
    (change,) = compare(LOANS, "The Fund may invest up to 15% of its net assets in secured loans.").changes
    assert (marked(change.old_words), marked(change.new_words)) == (["10%"], ["15%", "secured"])


@given(st.text("ab 1%.,-", max_size=30), st.text("ab 1%.,-", max_size=30))
def test_the_pieces_give_each_text_back(old, new):
    assert ["".join(piece.text for piece in side) for side in marked_words(old, new)] == [old, new]


def test_added_and_removed(compare):
    assert sorted(outline(compare(LOANS, SHORT))) == [("added",), ("removed",)]


@pytest.mark.parametrize(
    "new",
    [
        f"<h2>Limits</h2><p>{SHORT}</p><h2>Policy</h2><p>{LOANS}</p>",
        f"<p>The Fund may invest up to 10 % of its net as-sets in loans</p><p>{SHORT}</p>",
        f"<p>The Fund may invest up to 10% of its</p><hr><p>Net assets in loans.</p><p>{SHORT}</p>",
        f"<p>{LOANS[:-1]} {SHORT}</p>",
        f"<p>{LOANS}</p><p>{SHORT}</p><p>{SHORT}</p>",
    ],
    ids=["moved", "typeset again", "cut", "joined", "repeated"],
)
def test_layout_is_no_change(compare, new):
    assert compare(f"<p>{LOANS}</p><p>{SHORT}</p>", new).changes == ()


def test_a_page_reference_is_no_change(compare):
    assert (
        compare("The Fund may use the swaps on page 12.", "The Fund may use the swaps on page 14.").changes
        == ()
    )


def test_a_longer_list_changes_only_by_its_new_item(compare):
    old = "<p>The Fund may use:</p><ul><li>futures; and</li><li>swaps.</li></ul>"
    new = "<p>The Fund may use:</p><ul><li>futures;</li><li>swaps; and</li><li>options.</li></ul>"
    assert outline(compare(old, new)) == [("added",)]


def test_a_score_that_crosses_the_threshold_is_no_change(compare):
    both = f"<p>{LOANS}</p><p>{SHORT}</p>"
    assert compare(both, both, missed_before=["loans"], missed_after=["short"]).changes == ()


def test_a_changed_rule_is_paired_with_a_sentence_under_the_threshold(compare):
    (change,) = compare(LOANS, LOANS.replace("10%", "30%"), missed_after=["loans"]).changes
    assert (change.kind, change.bounds[0].verdict) == ("changed", "looser")


def test_a_dropped_proviso_is_a_change(compare):
    old = "The Fund may invest in bank loans, provided that they are secured on land and are easy to sell."
    assert outline(compare(old, "The Fund may invest in bank loans.")) == [("changed",)]


def test_one_place_of_a_repeated_rule_changes(compare):
    assert outline(compare(f"{LOANS} {LOANS}", f"{LOANS} {LOANS.replace('10%', '20%')}")) == [("changed",)]


def test_an_item_changes_with_its_lead_in(compare):
    items = "<ul><li>futures;</li><li>swaps.</li></ul>"
    diff = compare(
        f"<p>The Fund may use:</p>{items}", f"<p>The Fund may not use:</p>{items}", ["use:"], ["use:"]
    )
    assert [(marked(c.new_words), c.notes) for c in diff.changes] == [
        (["not"], ("What it permitted is now forbidden.",))
    ] * 2


def test_a_tick_changes(compare):
    old = "<p>Instruments:</p><p>☒ futures</p><p>☐ swaps</p>"
    (change,) = compare(old, old.replace("☐", "☒"), ["swaps"], ["swaps"]).changes
    assert change.notes == ("Now permitted: swaps.",)


def test_a_definition_changes(compare):
    old = "<p>The Fund will invest mainly in shares.</p><p>“Mainly” means at least 51% of net assets.</p>"
    (change,) = compare(old, old.replace("51%", "67%"), ["means"], ["means"]).changes
    assert (change.bounds[0].verdict, "definition" in change.notes[0]) == ("tighter", True)


def test_changes_are_by_fund(compare):
    old = fund("Velmora Equity Fund", LOANS, SHORT) + fund("Velmora Bond Fund", LOANS)
    new = fund("Velmora Bond Fund", LOANS.replace("10%", "20%"), SHORT) + fund("Velmora Equity Fund", LOANS)
    assert outline(compare(old, new)) == [
        ("changed", "Velmora Bond Fund"),
        ("added", "Velmora Bond Fund"),
        ("removed", "Velmora Equity Fund"),
    ]


def test_funds_that_are_renamed_and_added(compare):
    old = fund("Velmora Equity Fund", LOANS, SHORT) + fund("Velmora Bond Fund", SHORT)
    new = old.replace("Equity", "Growth") + fund("Velmora Cash Fund", "The Fund may hold deposits.")
    diff = compare(old, new)
    assert (diff.renamed_funds, diff.added_funds) == (
        (("Velmora Equity Fund", "Velmora Growth Fund"),),
        ("Velmora Cash Fund",),
    )
    assert outline(diff) == [("added", "Velmora Cash Fund")]


def test_a_rule_that_now_holds_for_every_fund(compare):
    funds = fund("Velmora Equity Fund", LOANS) + fund("Velmora Bond Fund", LOANS)
    (change,) = compare(f"{funds}<p>{SHORT}</p>", f"{funds}<h2>General limits</h2><p>{SHORT}</p>").changes
    assert change.notes == ("It was for: Velmora Bond Fund. It is now for: All funds.",)


def test_the_page_escapes_the_documents_text(compare):
    page = diff_html(compare(LOANS, LOANS.replace("loans", "&lt;script&gt; loans")))
    assert "<script>" not in page and "<ins>&lt;script&gt;</ins>" in page


def test_the_command(cli, examples, tmp_path):
    old, new = examples / "prospectus-en.pdf", examples / "prospectus-en-next.pdf"
    outcome = cli("diff", old, new, "--json", "-o", tmp_path / "a.xlsx", "-o", tmp_path / "a.html")
    changes = json.loads(outcome.out)["changes"]
    emerging = next(c for c in changes if c["kind"] == "changed" and "emerging markets" in c["new"]["text"])
    assert (outcome.status, {change["kind"] for change in changes}) == (1, {"added", "removed", "changed"})
    assert (emerging["funds"], emerging["bounds"][0]["verdict"]) == (
        ["Quillmere Global Equity Fund"],
        "looser",
    )
    rows = list(load_workbook(tmp_path / "a.xlsx")["Changes"].values)
    assert len(rows) == len(changes) + 1
    assert "<ins>30%</ins>" in (tmp_path / "a.html").read_text("utf-8")


def test_the_command_for_one_fund(cli, examples):
    outcome = cli(
        "diff", examples / "prospectus-en.pdf", examples / "prospectus-en-next.pdf", "--fund", "global equity"
    )
    assert "[30%]" in outcome.out and "Corporate Bond" not in outcome.out


def test_the_command_with_no_change_and_with_two_languages(cli, examples):
    english = examples / "prospectus-en.pdf"
    same, mixed = cli("diff", english, english), cli("diff", english, examples / "prospectus-fr.pdf")
    assert (same.status, "no rule changed" in same.out) == (0, True)
    assert (mixed.status, "different languages" in mixed.err) == (2, True)


def test_an_item_moves_from_the_permitted_list_to_the_forbidden_one(compare):
    def lists(permitted, forbidden):
        items = ("".join(f"<li>{name};</li>" for name in names) for names in (permitted, forbidden))
        return "<p>The Fund may use:</p><ul>{}</ul><p>The Fund may not use:</p><ul>{}</ul>".format(*items)

    (change,) = compare(
        lists(["futures", "swaps"], ["loans"]), lists(["futures"], ["loans", "swaps"])
    ).changes
    assert (change.new.text, change.notes) == ("swaps;", ("What it permitted is now forbidden.",))
