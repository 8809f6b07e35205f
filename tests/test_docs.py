"""The manual's commands and Python examples run, and the manual covers every command and option."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from regsift.cli.main import COMMANDS, app

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
BAD_INPUT = 2


def run(command, folder, **options):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path}
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", **options
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if FENCE.search(page.read_text("utf-8"))], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    python = []
    for language, block in FENCE.findall(page.read_text("utf-8")):
        if language == "python":
            python.append(block)
            continue
        for command, shown in re.findall(
            r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.replace("\\\n", " "), re.MULTILINE
        ):
            done = run(command, tmp_path, shell=True)
            assert "Traceback" not in done.stderr, command
            # 1 and 3 are results: a breach or a difference, and an incomplete check.
            assert done.returncode in ([BAD_INPUT] if shown.startswith("regsift: ") else [0, 1, 3]), (
                f"{command}\n{done.stderr}"
            )
    done = run([sys.executable, "-c", "\n".join(python)], tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_covers_each_command_and_its_options(name):
    pages = [text for page in PAGES[1:] if f"regsift {name}" in (text := page.read_text("utf-8"))]
    command = typer.main.get_command(app).get_command(None, name)
    assert command.help
    for parameter in command.params:
        if parameter.param_type_name == "option":
            assert any(option in text for option in parameter.opts for text in pages), parameter.opts


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
