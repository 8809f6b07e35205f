from regsift.rules.detection.units import Unit, units_of
from tests.support.reading import read

PAGE = """<html><body><h1>Harbour Bond Fund</h1><h2>Limits</h2>
<p>The Fund may use the following instruments for the purpose of hedging:</p>
<ul><li>☒ futures</li><li>☐ swaps</li></ul>
<h2>Ranges</h2>
<table><tr><th>Asset</th><th>Minimum</th><th>Maximum</th></tr>
<tr><td>Equities</td><td>0%</td><td>10%</td></tr><tr><td>Bonds</td><td>60%</td><td>100%</td></tr></table>
</body></html>"""


def test_there_is_a_unit_for_each_sentence():
    document = read(PAGE)
    assert [unit.text for unit in units_of(document)] == [sentence.text for sentence in document.sentences]


def test_an_item_has_its_headings_lead_in_and_box():
    lead_in = "The Fund may use the following instruments for the purpose of hedging:"
    assert Unit("swaps", "Limits", lead_in, ("Harbour Bond Fund",), ticked=False) in units_of(read(PAGE))


def test_a_row_has_its_column_headings():
    [row] = [unit for unit in units_of(read(PAGE)) if unit.text.startswith("Equities")]
    assert row.lead_in.endswith("Asset Minimum Maximum")
