import io
import subprocess
import sys

from regsift.output.terminal import Group, Styled, TableColumn, print_line, print_table

COLUMNS = [TableColumn("Page", right=True), TableColumn("Text", wrap=True), TableColumn("Note", wrap=True)]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_table_fits_the_terminal_and_loses_no_word(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    words = [f"word{number}" for number in range(60)]
    print_table(COLUMNS, [Group("Section"), [7, " ".join(words), "x" * 50], [12, None, "short"]])
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 60
    assert [word for word in " ".join(lines).split() if word.startswith("word")] == words
    assert "".join(lines[2:]).count("x") == 50
    assert lines[3].startswith("   7  word0") and lines[-1].startswith("  12")


def test_a_documents_text_cannot_steer_the_terminal(capsys):
    print_table(COLUMNS, [Group("\x1b]0;title\x07"), [1, "[bold]a[/bold]\x1b[2J\rb\x9b", "\u202eabc"]])
    out = capsys.readouterr().out
    assert "[bold]a[/bold]" in out
    assert not set(out) & set("\x1b\x07\r\x9b\u202e")


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    for no_colour, expected in [("", "\x1b[32mpass\x1b[0m\n"), ("1", "pass\n")]:
        monkeypatch.setenv("NO_COLOR", no_colour)
        print_line(Styled("pass", "good"), stream=(terminal := Terminal()))
        assert terminal.getvalue() == expected


def test_output_is_utf_8_whatever_the_locale():
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="")
    print_line("≤ 10 % émetteur", stream=stream)
    assert stream.buffer.getvalue().decode() == "≤ 10 % émetteur\n"


def test_a_closed_pipe_neither_complains_nor_changes_the_status():
    script = (
        "from regsift.output.terminal import write; write('x' * 999_999); write('x'); raise SystemExit(3)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 3)
