"""One contract for every command: a bad file gives status 2 and one line that names it."""

import pytest

COMMANDS = [
    "rules BAD",
    "read BAD",
    "diff BAD BAD",
    "check BAD holdings.csv",
    "check ucits BAD",
    "relations BAD",
    "rank BAD",
    "facts BAD",
    "restore BAD",
    "evaluate BAD --trained cnn",
]
CONTENTS = {
    "empty.pdf": b"",
    "blank.txt": b" \n\n",
    "noise.bin": bytes(range(255, -1, -1)) * 8,
    "picture.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "cut.pdf": b"%PDF-1.7\n1 0 obj\n<< /Type /Cat",
}


@pytest.fixture(autouse=True)
def among_bad_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    for name, content in CONTENTS.items():
        (tmp_path / name).write_bytes(content)


@pytest.mark.parametrize("name", ["missing.pdf", "folder", *CONTENTS])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_bad_file_gets_one_line_with_its_name_a_cause_and_a_next_step(cli, command, name):
    done = cli(*command.replace("BAD", name).split())
    assert (done.status, done.out) == (2, "")
    [line] = done.err.splitlines()
    assert line.startswith(f"regsift: {name}: ")
    assert ". " in line and line.endswith(".")


def test_a_folder_is_called_a_folder(cli):
    assert "it is a folder" in cli("rules", "folder").err


def test_a_prospectus_in_the_place_of_holdings_gets_the_advice_of_check(cli, examples):
    assert "it lists no holdings. Give a table" in cli("check", "ucits", examples / "prospectus-en.pdf").err


def test_restore_says_that_another_kind_of_file_is_no_backup(cli):
    assert "not a whole regsift backup" in cli("restore", "cut.pdf").err


@pytest.mark.parametrize("book", ["ucits", "book.toml"])
def test_a_model_that_a_rule_book_would_not_use_is_refused(cli, book):
    done = cli("check", book, "holdings.csv", "--model", "cnn")
    assert done.status == 2 and "--model is for a prospectus" in done.err
