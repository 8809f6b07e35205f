import csv
import json


def test_every_quote_in_the_json_is_its_slice_of_the_text(cli, examples):
    document = json.loads(cli("read", examples / "prospectus-fr.pdf", "--json").out)
    assert (document["format"], document["language"], document["pages"]) == ("pdf", "fr", 7)
    assert document["sections"] and any("rows" in block for block in document["blocks"])
    assert len(document["sentences"]) > 50
    for quote in document["sentences"] + document["footnotes"]:
        assert document["text"][quote["start"] : quote["end"]] == quote["text"]


def test_the_text_shows_pages_headings_ticks_and_tables(cli, examples):
    out = cli("read", examples / "prospectus-fr.pdf").out
    for piece in [
        "[page 5]",
        "# Instruments dérivés\n",
        "[x] Change à terme\n",
        "[ ] Dérivés de crédit",
        "| Actions I | Néant |",
    ]:
        assert piece in out


def test_the_outline_has_only_headings(cli, examples):
    out = cli("read", examples / "prospectus-en.pdf", "--outline").out
    assert "Quillmere Global Equity Fund" in out and "may invest" not in out


def test_sentences_are_written_for_a_spreadsheet(cli, tmp_path):
    (path := tmp_path / "fund.txt").write_text("=1+1 is what the Fund holds. It may not borrow.", "utf-8")
    assert cli("read", path, "-o", tmp_path / "out.csv", "-o", tmp_path / "out.txt").status == 0
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["Text"] for row in rows] == ["'=1+1 is what the Fund holds.", "It may not borrow."]
    assert "It may not borrow." in (tmp_path / "out.txt").read_text("utf-8")
