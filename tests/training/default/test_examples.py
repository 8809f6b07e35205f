import pytest

from regsift.errors import InputError
from regsift.rules.detection.units import Unit
from regsift.training.default.added import digest, with_added_labels
from regsift.training.default.carrying import carried, runs_of
from regsift.training.default.examples import units_from
from regsift.training.default.writing import parse_written, written_runs
from regsift.training.labels import LabelledSentence, read_labels
from tests.support.reading import read

PAGE = """<html><body><h2>Deposits</h2>
<p>The Fund may place up to 20% of its assets with any one U.S. bank. Deposits earn interest at the
market rate of the day. Nobody has labelled this sentence of the document.</p>
<p>It may also hold the following kinds of instrument:</p><ul><li>bills;</li><li>certiﬁcates.</li></ul>
</body></html>"""


def labelled(text, label, **fields):
    return LabelledSentence(text, label, "en", document="a.html", **fields)


def verdicts(*sentences):
    return [(example.label, example.unsure) for example in carried(sentences, read(PAGE)).examples]


def test_labels_follow_their_letters_across_another_splitting():
    assert verdicts(
        labelled("Deposits", False),
        labelled("The Fund may place up to 20% of its assets with any one U.S.", True),
        labelled("bank. Deposits earn interest at the market rate of the day.", False),
        labelled("It may also hold the following kinds of instrument:", False, unsure=True),
        labelled("(a) bills;", True),
        labelled("• certificates.", True),
    ) == [(True, False), (False, False), (None, False), (False, True), (True, False), (True, False)]


def test_a_sentence_with_a_footer_in_it_is_still_found():
    cut = labelled(
        "The Fund may place up to 20% of its assets Prospectus, page 12 with any one U.S. bank.", True
    )
    assert verdicts(cut)[0] == (True, False)


def test_a_folder_without_the_documents_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no file"):
        runs_of([labelled("The Fund may borrow.", True)], tmp_path)


def test_a_labelled_item_loses_its_marker_and_keeps_its_box():
    assert units_from([labelled("☐ swaps", False), labelled("(ii) bonds", True)]) == [
        Unit("swaps", ticked=False),
        Unit("bonds"),
    ]


def test_written_items_get_their_lead_ins():
    examples = parse_written("# Note\n= A > B\n0 It holds:\n1- bonds:\n?-- fixed | 5%\n1- cash\n0 End.")
    assert [(e.unit.text, e.unit.lead_in, e.label, e.unsure) for e in examples[2:]] == [
        ("fixed\t5%", "It holds: bonds:", True, True),
        ("cash", "It holds:", True, False),
        ("End.", "", False, False),
    ]
    assert (examples[0].unit.parents, examples[0].unit.heading) == (("A",), "B")


def test_a_written_line_without_a_label_is_refused():
    with pytest.raises(ValueError, match="It holds bonds"):
        parse_written("It holds bonds.")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_written_text_holds_no_long_sentence_of_the_dev_documents(shared_data, language):
    dev = {unit.text for unit in units_from(read_labels([shared_data / "rules" / f"{language}-dev.jsonl"]))}
    written = {unit.text for run in written_runs(language) for unit in run.units}
    assert len(written) > 500
    assert [text for text in written & dev if len(text) > 120] == []


def test_added_labels_fill_gaps_and_bring_their_own_documents(tmp_path):
    gap, given = (
        "Nobody has labelled this sentence of the document.",
        "Deposits earn interest at the market rate of the day.",
    )
    (tmp_path / "a.html").write_text(PAGE, "utf-8")
    (tmp_path / "b.html").write_text(PAGE.replace("</body>", f"<p>{gap}</p></body>"), "utf-8")
    lines = ["# Labels", "@ a.html one en", f"{digest(gap.upper())} 1?", f"{digest(given)} 1"]
    lines += ["@ b.html - en", f"{digest(gap)} 0", "@ absent.pdf two en", f"{digest(gap)} 1"]
    (tmp_path / "added.txt").write_text("\n".join(lines), "utf-8")

    runs = with_added_labels(runs_of([labelled(given, False)], tmp_path), tmp_path, tmp_path / "added.txt")

    assert [run.house for run in runs] == ["a.html", ""]
    assert [[(e.unit.text, e.label, e.unsure) for e in run.examples if e.weight] for run in runs] == [
        [(given, False, False), (gap, True, True)],
        [(gap, False, False)],
    ]
