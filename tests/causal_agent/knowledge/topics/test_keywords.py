import numpy as np
import pytest

from causal_agent.knowledge.topics.embedding import WordEmbedder
from causal_agent.knowledge.topics.keywords import keywords_of
from causal_agent.knowledge.topics.phrase import phrase_of


def keywords(masked):
    """By grammar alone."""
    (found,) = keywords_of([phrase_of(masked)], np.zeros((1, 384), np.float32), WordEmbedder())
    return [keyword.name for keyword in found]


@pytest.mark.parametrize(
    ("masked", "best"),
    [
        ("the election was postponed", "delay"),
        ("police detained protest leaders", "arrest"),
        ("the closure of the port after the storm", "closure"),
        ("forcing the evacuation of villages", "evacuation"),
        (", a banker she appointed , resigned", "resignation"),
        ("suspected users were arrested", "arrest"),
        ("the pollution produced by power plants", "pollution"),
        ("the parliament , a small one , was suspended", "suspension"),
        ("the mayor stepped down", "resignation"),
        ("protests have been taking place", "protest"),
    ],
)
def test_the_main_event_comes_first(masked, best):
    assert keywords(masked)[0] == best


@pytest.mark.parametrize(
    ("masked", "wrong"),
    [
        ("to end the violence", "violence"),
        ("to prevent fraud", "fraud"),
        ("election officials met", "election"),
        ("five rabies shots", "shooting"),
    ],
)
def test_a_word_that_would_mislead_is_no_keyword(masked, wrong):
    assert wrong not in keywords(masked)
