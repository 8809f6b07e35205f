import pytest


@pytest.fixture
def folder(tmp_path):
    """Three small prospectuses, of which two have the same name."""
    for name, limit in [("a.txt", 10), ("europe/a.txt", 20), ("europe/fr/é b.html", 30)]:
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        rule = f"The Fund may not invest more than {limit}% of its net assets in any one issuer."
        path.write_text(f"Investment restrictions\n\n{rule}\n", "utf-8")
    return tmp_path / "in"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"
