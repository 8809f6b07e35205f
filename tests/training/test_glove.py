import bz2
import gzip

import numpy as np
import pytest

from regsift.errors import InputError
from regsift.training.published import corpus
from regsift.training.published.corpus import read_corpora
from regsift.training.published.glove import train_glove
from regsift.training.published.vectors import Vectors, read_vectors, write_vectors

TOPICS = [["bond", "note", "bill", "yield", "coupon"], ["fee", "charge", "cost", "entry", "exit"]]
DUMP = """<!DOCTYPE mediawiki [<!ENTITY secret "expanded">]>
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<page><ns>0</ns><revision><text>{{Infobox|a={{b}}}}Une '''obligation''' est un [[Titre (finance)|titre]] de la
dette et elle est dans les [[fonds]].&lt;ref&gt;Source&lt;/ref&gt;
| cellule
[[Catégorie:Finance]]&secret;</text></revision></page>
<page><ns>1</ns><revision><text>Discussion</text></revision></page></mediawiki>"""


@pytest.fixture(scope="module")
def sentences():
    random = np.random.default_rng(0)
    alike = [random.choice(TOPICS[number % 2], 6).tolist() for number in range(300)]
    return [*alike, *(random.choice(np.ravel(TOPICS), 6).tolist() for _ in range(20)), ["rare"]]


def test_words_used_alike_get_near_vectors(sentences):
    vectors = train_glove(sentences, seed=0)
    assert set(vectors.words) == {*TOPICS[0], *TOPICS[1]}
    unit = vectors.values / np.linalg.norm(vectors.values, axis=1, keepdims=True)
    for topic in TOPICS:
        nearest = np.argsort(-unit @ unit[vectors.words.index(topic[0])])[: len(topic)]
        assert {vectors.words[index] for index in nearest} == set(topic)
    assert (train_glove(sentences, seed=0).values == vectors.values).all()


def test_given_vectors_are_kept_and_new_words_join_them(sentences):
    start = Vectors(("bond", "fee", "rare", "unseen"), np.eye(4, dtype=np.float32))
    vectors = train_glove(sentences, seed=0, start=start)
    row = dict(zip(vectors.words, vectors.values, strict=True))
    assert (np.stack([row[word] for word in start.words]) == start.values).all()
    assert row["note"] @ row["bond"] > row["note"] @ row["fee"]


def test_a_text_too_small_for_any_word_gives_no_vectors():
    assert train_glove([["one", "word"], []], seed=0).words == ()


def test_vectors_survive_their_file(tmp_path):
    vectors = Vectors(("été", "%", "00"), np.array([[0.5, -1], [2, 3], [4, 5]], np.float32))
    write_vectors(tmp_path / "v.txt", vectors)
    found = read_vectors(tmp_path / "v.txt", (), others=9)
    assert (found.words, found.values.tolist()) == (vectors.words, vectors.values.tolist())


def test_of_a_published_file_the_common_and_the_wanted_words_are_taken(tmp_path):
    lines = "6 2\nThe 1 2\nthe 9 9\n. . . 7 7\nof 3 4\nzebra 5 6\nswap 7 8 \n"
    (tmp_path / "v.txt.gz").write_bytes(gzip.compress(lines.encode()))
    found = read_vectors(tmp_path / "v.txt.gz", {"swap"}, others=2)
    assert (found.words, found.values[:, 0].tolist()) == (("the", "of", "swap"), [1, 3, 7])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"the 1 2\nof 3\n", "line 2 is not a word and 2 numbers"),
        (b"the 1 nan\n", "line 1 is not"),
        (b"Some plain prose\n", "line 1 is not"),
        (b"\n", "no word vectors"),
        (b"PK\x03\x04\xff\xfe", "Unpack it"),
    ],
)
def test_a_file_that_is_not_vectors_is_refused(tmp_path, content, message):
    (tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_vectors(tmp_path / "v.txt", (), others=9)


def test_a_wikipedia_dump_gives_the_prose_of_its_articles(tmp_path):
    (tmp_path / "frwiki.xml.bz2").write_bytes(bz2.compress(DUMP.encode()))
    [dump] = read_corpora([tmp_path])
    text = " ".join(word for sentence in dump.sentences() for word in sentence)
    assert (dump.language, text) == (
        "fr",
        "une obligation est un titre de la dette et elle est dans les fonds .",
    )


@pytest.mark.parametrize(
    "content", [bz2.compress(DUMP.encode())[:-20], bz2.compress(DUMP.encode()[:-30])], ids=range(2)
)
def test_a_dump_that_is_cut_short_is_refused(tmp_path, content):
    (tmp_path / "frwiki.xml.bz2").write_bytes(content)
    with pytest.raises(InputError, match="cut short"):
        read_corpora([tmp_path / "frwiki.xml.bz2"])


def test_documents_and_text_are_corpora_up_to_a_limit(tmp_path, examples, monkeypatch):
    monkeypatch.setattr(corpus, "MAX_TOKENS_OF_A_FILE", 10)
    (tmp_path / "lines.txt").write_text("The fund is in the index.\n" * 50, "utf-8")
    lines, document = read_corpora([tmp_path / "lines.txt", examples / "prospectus-fr.pdf"])
    assert (lines.language, document.language) == ("en", "fr")
    assert len(list(lines.sentences())) == 2
