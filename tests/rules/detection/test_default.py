import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.errors import InputError
from regsift.inference.folders import SHIPPED
from regsift.inference.manifest import Manifest, write_manifest
from regsift.rules.detection.encoder import Encoder
from regsift.rules.detection.loading import load_detector
from regsift.rules.detection.units import Unit

# None of these is in the training text.
RULES = {
    "en": [
        "The Sub-Fund will not hold more than 12% of its net assets in unrated bonds.",
        "At least three quarters of the portfolio consists of Nordic equities.",
        "The Fund may use interest rate futures to hedge its duration.",
        "The Fund does not invest in asset-backed securities.",
        "Exposure to any one country is limited to 35%.",
        "The weighted average maturity shall not exceed 45 days.",
    ],
    "fr": [
        "Le compartiment ne détiendra pas plus de 12 % de son actif net en obligations non notées.",
        "Le FCP est investi aux trois quarts au moins en actions nordiques.",
        "Le fonds pourra utiliser des contrats à terme sur taux à titre de couverture.",
        "Le fonds n'investit pas dans des véhicules de titrisation.",
        "L'exposition à un même pays est limitée à 35 %.",
        "La sensibilité du portefeuille est comprise entre 1 et 3.",
    ],
}
OTHERS = {
    "en": [
        "The management fee will not exceed 1.25% of the net assets a year.",
        "Redemptions above 10% of the shares in issue may be deferred to the next dealing day.",
        "Bond prices usually fall when interest rates rise.",
        "The annual general meeting is held in Luxembourg in April.",
    ],
    "fr": [
        "Les frais de gestion s'élèvent au maximum à 1,25 % TTC de l'actif net.",
        "Les rachats supérieurs à 10 % de l'actif peuvent être reportés à la valeur liquidative suivante.",
        "Une hausse des taux peut entraîner une baisse de la valeur liquidative.",
        "L'exercice comptable est clos le dernier jour de bourse de juin.",
    ],
}


@pytest.fixture(scope="module")
def detector():
    return load_detector()


def found(detector, units, language):
    scores = detector.score(units, language)
    return [unit.text for unit, score in zip(units, scores, strict=True) if score >= detector.threshold]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_rules_are_told_from_fees_dealing_and_risks(detector, language):
    units = [Unit(text) for text in RULES[language] + OTHERS[language]]
    assert found(detector, units, language) == RULES[language]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_lone_limit_is_found_among_other_matter(detector, language):
    others = [Unit(text) for text in OTHERS[language]] * 3
    for rule in RULES[language]:
        assert found(detector, [*others, Unit(rule), *others], language) == [rule]


def test_a_list_item_is_judged_by_its_lead_in(detector):
    def items(heading, lead_in):
        units = [Unit(text, heading, lead_in) for text in ("convertible bonds;", "equities;", "warrants.")]
        return found(detector, [Unit(lead_in, heading), *units], "en")

    assert "equities;" in items("Investment policy", "The Fund may invest in:")
    assert items("Valuation", "The following are valued at their closing price:") == []


def test_a_ticked_box_is_a_permission_and_an_empty_one_is_no_rule(detector):
    heading, lead_in = "Instruments dérivés", "Nature des instruments utilisés :"
    boxes = {"futures": True, "options": False, "swaps": False, "change à terme": True}
    units = [Unit(text, heading, lead_in, ticked=ticked) for text, ticked in boxes.items()]
    assert found(detector, units, "fr") == ["futures", "change à terme"]
    assert detector.score(units, "fr")[1] == 0


def test_a_score_depends_on_nothing_far_away(detector):
    part = [Unit(text, "Policy") for text in RULES["en"] + OTHERS["en"]]
    filler = [Unit(f"Notice {number} is sent by post.", "Notices") for number in range(2500)]
    short, long = (detector.score(filler[:count] + filler[:10] + part, "en") for count in (0, 2500))
    np.testing.assert_allclose(short[-len(part) :], long[-len(part) :], atol=1e-6)


def test_the_encoder_gives_the_same_on_any_number_of_threads_and_in_any_company(monkeypatch):
    units = [Unit(text) for text in RULES["fr"]]
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    alone = [Encoder(SHIPPED / "default").logits([unit])[0] for unit in units]
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    np.testing.assert_allclose(Encoder(SHIPPED / "default").logits(units), alone, atol=1e-5)


@given(st.lists(st.builds(Unit, st.text(), st.text(), st.text()), max_size=4), st.sampled_from(["en", "fr"]))
def test_any_text_gets_a_chance(detector, units, language):
    scores = detector.score(units, language)
    assert len(scores) == len(units)
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize("piece", ["9", "a", "up to 5% ", "é"])
def test_a_megabyte_line_is_no_burden(detector, piece):
    line = piece * (1_000_000 // len(piece))
    started = time.process_time()
    assert len(detector.score([Unit(line, line, line)], "en")) == 1
    assert time.process_time() - started < 5


def test_no_training_library_is_loaded():
    code = (
        "import sys; from regsift.rules.detection import encoder, loading, units;"
        "loading.load_detector().score([units.Unit('The Fund may borrow.')], 'en');"
        "print({'torch', 'sklearn', 'scipy', 'transformers'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("name", ["encoder.onnx", "pieces.npz", "vectors.npy"])
def test_a_cut_off_part_of_the_encoder_is_named(tmp_path, name):
    folder = shutil.copytree(SHIPPED / "default", tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:1000])
    with pytest.raises(InputError, match=rf"{name}.*damaged"):
        Encoder(folder)


def test_missing_weights_are_named(tmp_path):
    write_manifest(tmp_path, Manifest("default", ("en",), {}, {"threshold": 0.4, "encoder": False}))
    with pytest.raises(InputError, match=r"linear\.npz.*missing"):
        load_detector(tmp_path)


def test_a_model_of_another_kind_is_refused(tmp_path):
    write_manifest(tmp_path, Manifest("hybrid", ("en",), {}))
    with pytest.raises(InputError, match="finds no rules"):
        load_detector(tmp_path)
