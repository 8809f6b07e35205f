from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from regsift.cli.main import main

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real documents and labels beside the checkout."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real documents in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def terminal_width(monkeypatch):
    """Tables wrap to the terminal, which must not be the one that happens to run the tests."""
    monkeypatch.setenv("COLUMNS", "120")
