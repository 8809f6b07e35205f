FUNDS = "".join(
    f"<h2>{name}</h2><h3>Investment objective</h3><p>It aims to do well.</p>"
    for name in ("Velmora Equity Fund", "Velmora Bond Fund")
)


def table(*rows):
    head, *body = (row.split("|") for row in rows)
    cells = [
        "".join(f"<th>{cell}</th>" for cell in head),
        *("".join(f"<td>{c}</td>" for c in row) for row in body),
    ]
    return f"<h2>Use of derivatives</h2><table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def lists(document):
    return [(one.scope.funds, {e.name: e.allowed for e in one.entries}) for one in document.reader.permitted]


def test_a_tick_list(prospectus):
    document = prospectus(
        "<p>Nature des instruments utilisés :</p><p>☒ futures</p><p>☐ swaps</p><p>☒ options</p>", "fr"
    )
    assert lists(document) == [((), {"futures": True, "swaps": False, "options": True})]
    assert document.reader.permitted[0].title == "Nature des instruments utilisés"
    assert [document.rule(name).effect for name in ("futures", "swaps")] == ["permits", "forbids"]


def test_boxes_within_a_line(prospectus):
    document = prospectus("<p>Risques sur lesquels le gérant intervient : ☒ action ☐ taux ☒ change</p>", "fr")
    assert lists(document) == [((), {"action": True, "taux": False, "change": True})]


def test_a_form_is_no_list(prospectus):
    assert (
        lists(prospectus("<p>Does this product have a sustainable objective?</p><p>☐ Yes</p><p>☒ No</p>"))
        == []
    )


def test_funds_in_rows(prospectus):
    document = prospectus(
        FUNDS + table("Fund|Futures|Swaps", "Velmora Equity Fund|✓|–", "Velmora Bond Fund|✓|✓")
    )
    assert lists(document) == [
        (("Velmora Equity Fund",), {"Futures": True, "Swaps": False}),
        (("Velmora Bond Fund",), {"Futures": True, "Swaps": True}),
    ]


def test_funds_in_columns(prospectus):
    document = prospectus(
        FUNDS + table("Instrument|Velmora Equity Fund|Velmora Bond Fund", "Futures|X|X", "Swaps||X")
    )
    assert lists(document)[0] == (("Velmora Equity Fund",), {"Futures": True, "Swaps": False})


def test_columns_for_yes_and_no(prospectus):
    assert lists(prospectus(table("Instrument|Yes|No", "Futures|X|", "Swaps||X"))) == [
        ((), {"Futures": True, "Swaps": False})
    ]


def test_a_lost_or_strange_mark_needs_a_person(prospectus):
    document = prospectus(
        FUNDS
        + table("Fund|Futures|Swaps|Options", "Velmora Equity Fund|✓||–", "Velmora Bond Fund|✓|see note|–")
    )
    assert [one.needs_person for one in document.reader.permitted] == [True, True]
    assert [entries["Swaps"] for _, entries in lists(document)] == [None, None]
    assert document.rule("see note").needs_person


def test_a_fund_whose_name_wraps_in_a_table_that_goes_on_needs_a_person(prospectus):
    wrapped = "<tr><td>Velmora Bond</td><td>✓</td></tr><tr><td>Options Fund</td><td>–</td><td>✓</td></tr>"
    document = prospectus(
        FUNDS
        + table("Fund|Futures|Swaps", "Velmora Equity Fund|✓|–")
        + f"<h3>Bond funds</h3><table>{wrapped}</table>"
    )
    assert [one.needs_person for one in document.reader.permitted] == [False, True, True]
