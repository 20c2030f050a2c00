from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from causal_agent.knowledge.extraction import CannotExtract, Relation
from causal_agent.knowledge.extraction.corpus import Example, score
from causal_agent.knowledge.extraction.decoding import Answers, decode
from causal_agent.knowledge.extraction.joining import join
from causal_agent.knowledge.extraction.weights import WEIGHTS, read_weights

LENGTH = 8
TOKENS = [(place, place + 1) for place in range(LENGTH)]


@pytest.mark.parametrize("seed", range(40))
def test_a_vote_is_for_the_best_two_spans_that_brute_force_finds(seed):
    chance = np.random.default_rng(seed)
    token, role = int(chance.integers(1, LENGTH - 1)), seed % 2
    answers = Answers(np.zeros((LENGTH, 2)), chance.normal(size=(LENGTH, 2, 6, LENGTH)))
    answers.starts[token, role] = 0.8
    spans = list(combinations_with_replacement(range(1, LENGTH - 1), 2))
    allowed = [
        pair for pair in product(spans, spans) if pair[role][0] == token and min(pair)[1] < max(pair)[0]
    ]
    best = max(allowed, key=lambda pair: answers.pointers[token, role, range(4), [*pair[0], *pair[1]]].sum())
    (found,) = decode(answers, TOKENS)
    assert [found.cause, found.effect] == [(first, last + 1) for first, last in best]
    assert found.confidence == pytest.approx(0.4)


def test_votes_for_one_link_add_up_and_other_links_stay_apart():
    answers = Answers(np.zeros((LENGTH, 2)), np.zeros((LENGTH, 2, 6, LENGTH)))
    votes = [(0, 0.5, [1, 2, 4, 4]), (0, 0.3, [2, 2, 4, 4]), (1, 0.9, [1, 2, 4, 4]), (1, 0.6, [4, 4, 6, 6])]
    for role, chance, bounds in votes:
        answers.starts[bounds[2 * role], role] = chance
        answers.pointers[bounds[2 * role], role, range(6), [*bounds, 0, 0]] = 9
    assert decode(answers, TOKENS) == [
        Relation((1, 3), (4, 5), confidence=pytest.approx(0.85)),
        Relation((4, 5), (6, 7), confidence=pytest.approx(0.3)),
    ]


def test_a_connective_overrules_the_taggers_direction_and_agreement_adds_confidence():
    stated = Relation((0, 5), (10, 15), sign=-1, confidence=0.8)
    backwards, other = (
        Relation((10, 15), (0, 5), confidence=0.99),
        Relation((10, 15), (20, 25), confidence=0.5),
    )
    assert join([stated], [other, backwards], plain=False)[1:] == [other]
    assert join([stated], [backwards], plain=False)[0].cause == (0, 5)
    (both,) = join([stated], [Relation((0, 3), (8, 15), confidence=0.9)], plain=False)
    assert (both.found_by, both.sign) == ("both", -1)
    assert both.confidence > 0.9


def test_in_a_plain_sentence_the_patterns_have_the_last_word():
    stated = Relation((10, 15), (25, 30), signal=(16, 24), confidence=0.8)
    wider, other_cause = (Relation(it, (25, 30), (16, 24), confidence=0.9) for it in ((7, 15), (0, 5)))
    assert [it.cause for it in join([stated], [wider, other_cause], plain=True)] == [(10, 15)]
    assert [it.cause for it in join([stated], [wider, other_cause], plain=False)] == [(0, 5), (7, 15)]
    assert join([stated], [], plain=False)[0].confidence < join([stated], [], plain=True)[0].confidence


def test_scoring_matches_one_to_one_and_counts_sentences_without_relations():
    text = "aa bb, cc dd ee"
    first, second, wide = Relation((0, 2), (7, 9)), Relation((3, 6), (10, 12)), Relation((0, 5), (7, 12))
    assert score([Example("", text, [first, second])], [[wide, first]]) == (2, 2, 2)
    assert score([Example("", text, [first, second])], [[wide]]) == (1, 1, 2)
    assert score([Example("", text, [first]), Example("", text, [])], [[first, first], [first]]) == (1, 3, 1)
    only_a_comma_shared, backwards = Relation((5, 9), (10, 12)), Relation(second.effect, second.cause)
    assert score([Example("", text, [second])], [[only_a_comma_shared, backwards]]).right == 0


def test_the_weights_are_small_and_another_format_is_refused(tmp_path):
    assert WEIGHTS.stat().st_size < 5_000_000
    assert read_weights(WEIGHTS).encoder == "FacebookAI/roberta-base"
    np.savez(tmp_path / "later.npz", version=2, encoder="x", layers=1)
    with pytest.raises(CannotExtract, match="format 2"):
        read_weights(tmp_path / "later.npz")
    np.savez(tmp_path / "code.npz", version=np.array([print], dtype=object))
    with pytest.raises(CannotExtract, match="does not hold"):
        read_weights(tmp_path / "code.npz")
