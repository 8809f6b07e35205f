import io
import sys

import pytest

from regsift.cli import common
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
