import pytest

from regsift.document import read_bytes
from regsift.rules.model import Findings
from regsift.rules.reader import RuleReader

# Enough prose for the language to be known, and for a heading to have something under it.
_PREAMBLES = {
    "en": "This prospectus is for those who are thinking of buying shares, and is to be read in full.",
    "fr": "Ce prospectus est destiné aux personnes qui envisagent de souscrire et doit être lu en entier.",
}


class Prospectus:
    """A document written in HTML, with every sentence read as a rule whatever a detector would say."""

    def __init__(self, html, language="en"):
        page = f"<html><body><p>{_PREAMBLES[language]}</p>{html}</body></html>"
        self.document = read_bytes(page.encode(), "prospectus.html")
        self.reader = RuleReader(self.document)

    def rule(self, words):
        (sentence,) = [sentence for sentence in self.document.sentences if words in sentence.text]
        return self.reader.read(sentence.span)

    def limit(self, words):
        (limit,) = self.rule(words).limits
        return limit

    def findings(self, missed=()):
        """Each sentence with "may", "will", a figure or a lead-in is a rule, but for those `missed`."""
        rules = tuple(
            self.reader.read(sentence.span)
            for sentence in self.document.sentences
            if (
                sentence.lead_in or any(sign in sentence.text for sign in (" may ", " will ", "%", " rated "))
            )
            and not any(words in sentence.text for words in missed)
        )
        return Findings(
            self.document, rules, (), self.reader.scopes.funds, 0.5, "test", self.reader.permitted
        )


@pytest.fixture(scope="session")
def prospectus():
    return Prospectus
