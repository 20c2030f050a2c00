"""Which of an extractor's relations the graph takes, and as what."""

import pytest

from causal_agent import Article
from causal_agent.knowledge.claims import claims_in, split
from causal_agent.knowledge.extraction import Relation
from tests.support.news import graph_of, weights


class Found:
    """Takes what precedes " after " for the effect, and what follows it for the cause."""

    name = "found"

    def __init__(self, **marks):
        self._marks = marks

    def extract(self, sentences):
        places = [(it.index(" after "), len(it) - 1) for it in sentences]
        return [[Relation((at + 7, end), (0, at), **self._marks)] for at, end in places]


@pytest.mark.parametrize(
    ("sentence", "found_by", "confidence", "is_taken"),
    [
        ("The port was closed after a storm.", "tagger", 0.97, True),
        ("The port was closed after a storm.", "tagger", 0.85, False),
        ("The port was closed after a storm.", "both", 0.85, True),
        ("The valve stuck after the pump hummed.", "both", 0.99, True),
        ("The valve stuck after the pump hummed.", "tagger", 0.99, False),
        ("We left after a storm.", "both", 0.99, False),
        ("It was odd after a storm.", "both", 0.99, False),
        ("It was cancelled after a storm.", "both", 0.99, True),
        (f"The port was closed after a storm{' and more rain' * 10}.", "both", 0.99, False),
    ],
)
def test_doubtful_claims_are_left_out(sentence, found_by, confidence, is_taken):
    (claims,) = claims_in([split(Article(sentence))], Found(found_by=found_by, confidence=confidence))
    assert len(claims) == is_taken


def test_what_is_pushed_up_is_rising(tmp_path):
    graph = graph_of(tmp_path / "g", ["The war pushed up rents. Higher rents led to evictions."])
    assert set(weights(graph)) == {("war", "causes", "rising rents"), ("rising rents", "causes", "evictions")}


def test_a_shortage_is_a_lack(tmp_path):
    texts = ["The drought caused water shortages. A lack of water led to protests. Water caused rust."]
    graph = graph_of(tmp_path / "g", texts)
    assert [link.effect for link in graph.effects("a water shortage").effects] == ["protests"]
    assert [chain.sign for chain in graph.chains("drought", "protests").chains] == [1]
    assert [chain.sign for chain in graph.chains("drought", "rust").chains] == [-1]
