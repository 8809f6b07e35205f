import csv
import json
import subprocess
import sys

import openpyxl
import pytest

HEADER = "FILER_NAME,MENTIONED_FINANCIAL_ENTITY,ROLE,THREE_SENTENCES"
ROW = 'Larkfield Bancorp,Société Bank,Trustees,"Société Bank, as trustee, sued us for $5 million."'


def rows_of(path, encoding="utf-8"):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.reader(file))


def test_the_rows_keep_their_order_and_columns(cli, examples, tmp_path):
    done = cli("rank", examples / "triples.csv", "-o", tmp_path / "out.csv", "-o", tmp_path / "out.xlsx")
    before, after = rows_of(examples / "triples.csv"), rows_of(tmp_path / "out.csv")
    assert [row[:-3] for row in after] == before
    assert after[0][-3:] == ["SCORE", "RELEVANCE", "VALID"]
    assert all(
        0 <= float(score) <= 1 and name in "HRNI" and valid in ("yes", "no")
        for *_, score, name, valid in after[1:]
    )
    by_role = list(openpyxl.load_workbook(tmp_path / "out.xlsx")["By role"].values)
    assert by_role[0] == ("Role", "H", "R", "N", "I", "Rows")
    assert by_role[-1][-1] == len(before) - 1
    assert "trustee" in done.out


def test_an_empty_score_column_is_filled_and_repeated_names_survive(cli, tmp_path):
    (tmp_path / "in.csv").write_text(f"Score,{HEADER},NOTE,NOTE\n,{ROW},a,b\n,X,Y,agent,\n", "utf-8")
    done = cli("rank", tmp_path / "in.csv", "-o", tmp_path / "out.csv")
    header, first, empty = rows_of(tmp_path / "out.csv")
    assert header == ["Score", *HEADER.split(","), "NOTE", "NOTE", "RELEVANCE", "VALID"]
    assert (float(first[0]) > 0.5, first[5:7], first[-1]) == (True, ["a", "b"], "yes")
    assert (empty[0], empty[-2:]) == ("0.0", ["I", "no"])
    assert "without a passage" in done.err
    assert "new values" not in done.err


def test_a_file_from_a_spreadsheet_gets_the_same_score_and_opens_there_again(cli, tmp_path):
    (tmp_path / "clean.csv").write_text(f"{HEADER}\n{ROW}\n", "utf-8")
    cells = [";".join(next(csv.reader([line]))) for line in (HEADER.title().replace("_", " "), ROW)]
    (tmp_path / "saved.csv").write_bytes("\r\n".join(["Triples 2016", "", *cells]).encode("cp1252"))
    clean = json.loads(cli("rank", tmp_path / "clean.csv", "--json").out)
    saved = json.loads(cli("rank", tmp_path / "saved.csv", "--json", "-o", tmp_path / "out.csv").out)
    assert saved["rows"] == clean["rows"]
    assert (tmp_path / "out.csv").read_text("utf-8").startswith("\ufeffFiler Name")


def test_explanations_reach_every_output(cli, examples, tmp_path):
    result = json.loads(
        cli("rank", examples / "triples.csv", "--explain", "--json", "-o", tmp_path / "out.csv").out
    )
    feature = result["rows"][0]["reasons"][0]["feature"]
    assert rows_of(tmp_path / "out.csv")[1][-1].startswith(feature)
    assert "passage: " in cli("rank", examples / "triples.csv", "--explain").out


@pytest.mark.parametrize(
    ("model", "absent", "validates"), [("default", ["spacy"], True), ("hybrid", [], False)]
)
def test_ranking_needs_no_train_extra(examples, model, absent, validates):
    blocked = ["torch", "sklearn", "scipy", "onnx", *absent]
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({blocked})); from regsift.cli.main import main; main()"
    )
    words = ["rank", examples / "triples.csv", "--model", model, "--json"]
    rows = json.loads(
        subprocess.run([sys.executable, "-c", script, *words], capture_output=True, check=True).stdout
    )["rows"]
    assert rows[0]["relevance"] == "H"
    assert (rows[0]["valid"] is not None) == validates


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER, "no rows"),
        ("ROLE,TEXT\na,b", "MENTIONED_FINANCIAL_ENTITY"),
        (f"{HEADER}\na,b,c,", "is empty"),
    ],
)
def test_a_table_that_cannot_be_ranked_is_refused(cli, tmp_path, content, message):
    (tmp_path / "in.csv").write_text(content, "utf-8")
    done = cli("rank", tmp_path / "in.csv")
    assert done.status == 2
    assert message in done.err
