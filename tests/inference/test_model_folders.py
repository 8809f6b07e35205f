import json

import numpy as np
import pytest

from regsift.errors import InputError
from regsift.inference.folders import SHIPPED, find_model, writing_model
from regsift.inference.manifest import MANIFEST, Manifest, read_manifest, write_manifest
from regsift.inference.runtime import load_arrays, open_session


def save(folder, weights=b"one"):
    with writing_model(folder) as scratch:
        (scratch / "weights").write_bytes(weights)
        write_manifest(scratch, Manifest("cnn", ("en", "fr"), {"files": ["règles.csv"]}, {"threshold": 0.4}))
    return read_manifest(folder)


def test_a_manifest_keeps_what_it_is_given(tmp_path):
    manifest = save(tmp_path / "new" / "model")
    assert (manifest.kind, manifest.languages) == ("cnn", ("en", "fr"))
    assert (manifest.trained_on, manifest.settings) == ({"files": ["règles.csv"]}, {"threshold": 0.4})


def test_the_version_follows_the_weights(tmp_path):
    assert (
        save(tmp_path / "a").version == save(tmp_path / "b").version != save(tmp_path / "c", b"two").version
    )


def test_the_first_format_still_opens(tmp_path):
    record = """{"format_version": 1, "kind": "cnn", "version": "v", "languages": ["en"],
                 "trained_on": {}, "settings": {}}"""
    (tmp_path / MANIFEST).write_text(record, "utf-8")
    assert read_manifest(tmp_path) == Manifest("cnn", ("en",), {}, {}, "v")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps({"format_version": 99}), "Upgrade regsift"),
        ("[1]", "damaged"),
        ("{", "damaged"),
        ("{}", "damaged"),
    ],
)
def test_a_manifest_that_cannot_be_used_is_refused(tmp_path, content, message):
    (tmp_path / MANIFEST).write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        read_manifest(tmp_path)


def test_a_failed_training_leaves_the_old_model(tmp_path):
    before = save(tmp_path / "model")
    with pytest.raises(KeyboardInterrupt), writing_model(tmp_path / "model") as scratch:
        (scratch / "weights").write_bytes(b"half")
        raise KeyboardInterrupt
    assert read_manifest(tmp_path / "model") == before
    assert (tmp_path / "model" / "weights").read_bytes() == b"one"
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_a_folder_of_other_files_is_not_written_into(tmp_path):
    (tmp_path / "notes.txt").write_text("mine", "utf-8")
    with pytest.raises(InputError, match="holds other files"):
        save(tmp_path)


def test_a_shipped_name_is_not_a_local_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "cnn")
    assert find_model("cnn", ("cnn",)) == SHIPPED / "cnn"
    assert find_model("./cnn", ("cnn",)).resolve() == (tmp_path / "cnn").resolve()
    with pytest.raises(InputError, match="Give cnn or a folder"):
        find_model("cnm", ("cnn",))


@pytest.mark.parametrize("load", [open_session, load_arrays])
@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 not weights"])
def test_damaged_weights_are_named(tmp_path, load, content):
    if content is not None:
        (tmp_path / "weights").write_bytes(content)
    with pytest.raises(InputError, match="weights: this part of the model is missing or damaged"):
        load(tmp_path / "weights")


def test_pickles_are_never_loaded(tmp_path):
    np.savez(tmp_path / "weights.npz", objects=np.array([{}], object))
    with pytest.raises(InputError, match="damaged"):
        load_arrays(tmp_path / "weights.npz")
