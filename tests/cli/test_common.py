import io
import sys

import pytest
import typer

from regsift.cli import common
from regsift.cli.main import COMMANDS, app
from regsift.errors import UsageError


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "delay", "shown"), [(Terminal, 0, True), (Terminal, 60, False), (io.StringIO, 0, False)]
)
def test_the_bar_is_for_long_work_on_a_terminal(monkeypatch, stream, delay, shown):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", errors := stream())
    monkeypatch.setattr(common, "_SECONDS_BEFORE_A_BAR", delay)
    with common.progress_bar("[red]a.pdf") as progress:
        progress(120, 261)
    assert ("120/261" in errors.getvalue() and "[red]a.pdf" in errors.getvalue()) == shown


def test_an_input_is_safe_under_any_of_its_names(tmp_path):
    (source := tmp_path / "in.csv").write_text("a", "utf-8")
    (link := tmp_path / "out.csv").hardlink_to(source)
    with pytest.raises(UsageError, match="overwritten"):
        common.check_output(link, [".csv"], [source])


def test_an_option_is_spelt_alike_in_every_command():
    group = typer.main.get_command(app)
    spellings, unnamed = set(), []
    for name in COMMANDS:
        for option in group.get_command(None, name).params:
            if "-o" in option.opts:
                spellings.add(tuple(option.opts))
            if not (option.metavar or getattr(option, "is_flag", False) or hasattr(option.type, "choices")):
                unnamed.append((name, option.name))
    assert spellings == {("-o", "--output", "--out")}
    assert not unnamed


@pytest.mark.parametrize("command", ["rules", "relations", "diff"])
def test_a_wrong_model_is_refused_once_before_any_file_is_read(cli, command):
    done = cli(command, "missing.pdf", "absent.pdf", "--model", "nonesuch")
    assert done.status == 2
    assert done.err.count("\n") == 1 and "no such model. Give default, " in done.err
