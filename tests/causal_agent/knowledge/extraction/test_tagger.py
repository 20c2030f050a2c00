"""These need the extra `knowledge`, and download 500 MB. The sentences and readings are model-written."""

import re

import pytest

from causal_agent.knowledge.extraction import Relation, load_extractor
from causal_agent.knowledge.extraction.corpus import Example, score
from tests.support.relations import in_words

pytestmark = pytest.mark.real_hub


def example(text, *pairs):
    return Example("", text, [Relation(*(re.search(it, text).span() for it in pair)) for pair in pairs])


EXAMPLES = [
    example("Shares fell sharply after the company reported a loss.", ("reported a loss", "Shares fell")),
    example(
        "Farmers gathered in the capital to demand higher prices.", ("higher prices", "Farmers gathered")
    ),
    example("The bus overturned, killing ten people.", ("bus overturned", "ten people")),
    example(
        "Police closed the bridge to repair it, forcing drivers to take a detour.",
        ("repair it", "Police closed"),
        ("closed the bridge", "take a detour"),
    ),
    example("The council meets on Friday in the town hall."),
]


@pytest.fixture(scope="module")
def joined():
    return load_extractor()


def test_relations_without_a_plain_connective_are_found(joined):
    assert score(EXAMPLES, joined.extract([it.text for it in EXAMPLES])) == (5, 5, 5)


def test_plain_sentences_keep_their_direction_and_marks(joined):
    readings = {
        "Smoking causes cancer.": "Smoking -> cancer",
        "Cancer is caused by smoking.": "smoking -> Cancer",
        "Vaccination prevents measles.": "Vaccination -| measles",
        "There is no evidence that vaccines cause autism.": "vaccines -> autism negated",
    }
    assert list(map(in_words, readings, joined.extract(list(readings)))) == [[it] for it in readings.values()]


def test_both_spellings_give_the_same_relations(joined):
    plain = "The mayor's aide (40) wasn't paid after the “strike” shut the city hall."
    tokenised = "The mayor ’ s aide ( 40 ) was n't paid after the `` strike '' shut the city hall ."
    first, second = ([it.confidence for it in joined.extract([text])[0]] for text in (plain, tokenised))
    assert first == second != []


def test_a_very_long_sentence_is_read_to_its_end(joined):
    text = f"{'the council met on Friday, ' * 120}and the bus overturned, killing ten people"
    assert any("ten people" in it for it in in_words(text, joined.extract([text])[0]))


def test_odd_text_is_only_text(joined):
    assert joined.extract([]) == []
    assert joined.extract(["", " ", "...", "<mask> </s>", "\ud83d", "😀"]) == [[]] * 6


def test_training_learns_its_examples_and_the_weights_load(tmp_path):
    from causal_agent.knowledge.extraction.training import train

    examples = EXAMPLES[:2]
    train(examples, 40, lambda *_: None).save(tmp_path / "own.npz")
    tagger = load_extractor("tagger", weights=tmp_path / "own.npz")
    found = tagger.extract([it.text for it in examples])
    assert [[(it.cause, it.effect) for it in relations] for relations in found] == [
        [(it.cause, it.effect) for it in each.relations] for each in examples
    ]
