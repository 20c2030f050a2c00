"""The sentences and their readings are model-written."""

import random
import re

import pytest

from causal_agent.knowledge.extraction import Relation, load_extractor
from causal_agent.knowledge.extraction.marks import marked, without_opening_verb
from tests.support.relations import in_words

PATTERNS = load_extractor("patterns")

READINGS = {
    "Smoking causes cancer.": ["Smoking -> cancer"],
    "Vitamin A prevents blindness.": ["Vitamin A -| blindness"],
    "The election caused riots.": ["The election -> riots"],
    "Stress leads to insomnia.": ["Stress -> insomnia"],
    "Smoking is a leading cause of cancer.": ["Smoking -> cancer"],
    "Cancer is caused by smoking.": ["smoking -> Cancer"],
    "Higher rates reduce inflation.": ["Higher rates -| inflation"],
    "Exercise reduced the risk of stroke.": ["Exercise -| the risk of stroke"],
    "Rain caused flooding, which led to closures.": ["Rain -> flooding", "flooding -> closures"],
    "The storm caused floods and triggered landslides.": ["The storm -> floods", "The storm -> landslides"],
    "The bus overturned, resulting in ten deaths.": ["The bus overturned -> ten deaths"],
    "Floods caused by heavy rain have closed roads.": ["heavy rain -> Floods"],
    "Because of the rain, the match was cancelled.": ["the rain -> the match was cancelled"],
    "He didn't go because it rained.": ["it rained -> He didn't go"],
    "The delay was due to fog, the airline said.": ["fog -> The delay"],
    "The dam broke; as a result, the town flooded.": ["The dam broke -> the town flooded"],
    "It rained, so we left.": ["It rained -> we left"],
    "The cause of the fire was a faulty wire.": ["a faulty wire -> the fire"],
    "The frost not only caused delays.": ["The frost -> delays"],
    "Smoking does not cause cancer.": ["Smoking -> cancer negated"],
    "The delay wasn't caused by fog.": ["fog -> The delay negated"],
    "The delay was not due to fog.": ["fog -> The delay negated"],
    "There is no evidence that vaccines cause autism.": ["vaccines -> autism negated"],
    "The firm denied that the leak caused the fire.": ["the leak -> the fire negated"],
    "The firm denied the leak caused the fire.": ["the leak -> the fire negated"],
    "The quake caused no damage.": ["The quake -> no damage negated"],
    "The strike failed to prevent the closure.": ["The strike -| the closure negated"],
    "He denied that he knew, but the leak caused the fire.": ["the leak -> the fire"],
    "Prices may rise because of the drought.": ["the drought -> Prices may rise possible"],
    "Prices rose in May because of the drought.": ["the drought -> Prices rose in May"],
    "Ships could not sail because of the ice.": ["the ice -> Ships could not sail"],
    "The drought could lead to famine.": ["The drought -> famine possible"],
    "Police said the fire was probably triggered by lightning.": ["lightning -> the fire possible"],
    "Does coffee cause cancer?": ["coffee -> cancer possible"],
    "If the dam bursts, the flood will cause deaths.": ["the flood -> deaths possible"],
    "Officials blamed the crash on ice.": ["ice -> the crash possible"],
    "Officials blamed ice for the crash.": ["ice -> the crash possible"],
    "Workers marched in order to win a rise.": ["win a rise -> Workers marched possible purpose"],
    "The drought raised prices.": ["The drought -> prices"],
    "Tariffs drove up costs.": ["Tariffs -> costs"],
    "Lack of sleep impairs memory.": ["Lack of sleep -| memory"],
    "Friction generates heat.": ["Friction -> heat"],
    "Heat makes metal expand.": ["Heat -> metal expand"],
    "The storm forced the airport to close.": ["The storm -> the airport to close"],
    "The frost killed the seedlings.": ["The frost -> killed the seedlings"],
    "Sunscreen protects against burns.": ["Sunscreen -| burns"],
    "The sanctions failed to stop the war.": ["The sanctions -| the war negated"],
    "The policy had no effect on wages.": ["The policy -> wages negated"],
    "The crash had nothing to do with the weather.": ["the weather -> The crash negated"],
    "The patient died of pneumonia.": ["pneumonia -> The patient died"],
    "The decline is attributed to habitat loss.": ["habitat loss -> The decline"],
    "A valve was to blame for the spill.": ["A valve -> the spill"],
    "Price increases cause unrest.": ["Price increases -> unrest"],
    "Budget cuts led to queues.": ["Budget cuts -> queues"],
    "Flood damage caused delays.": ["Flood damage -> delays"],
    "Ice has been blamed for the crash.": ["Ice -> the crash possible"],
    "A tyre burst, as a result of which the car overturned.": ["A tyre burst -> the car overturned"],
    "The row sparked off after the vote.": [],
    "The company produces bicycles.": [],
    "The train stopped at the station.": [],
    "The quotation is attributed to Twain.": [],
    "He was in a medically induced coma.": [],
    "She read the results from the laboratory.": [],
    "Prices increased by 5%.": [],
    "The bank raised rates.": [],
    "The cause of the fire is unknown.": [],
    "The cause of the fire is still being investigated.": [],
    "It is not clear what triggered the strike.": [],
    "The trial is due to start on Monday.": [],
    "The road leads to the harbour.": [],
    "They demand prompt payment.": [],
    "The election results in Ohio came late.": [],
    "": [],
}


@pytest.mark.parametrize(("sentence", "expected"), READINGS.items())
def test_a_plain_construction_is_read_in_both_spellings(sentence, expected):
    tokenised = re.sub(r"(n't|[,;.?])", r" \1", sentence)
    plain, spaced = PATTERNS.extract([sentence, tokenised])
    assert in_words(sentence, plain) == expected
    assert [it.replace(" n't", "n't") for it in in_words(tokenised, spaced)] == expected


@pytest.mark.parametrize(
    ("sentence", "cause", "effect", "signal", "expected"),
    [
        ("Rain has reduced the harvest.", "Rain", "has reduced the harvest", None, "Rain -| the harvest"),
        ("Rain did not reduce yields.", "Rain", "did not reduce yields", None, "Rain -| yields negated"),
        ("Rain did not affect play.", "Rain", "did not affect play", "affect", "Rain -> affect play negated"),
        ("Rain stopped play.", "Rain", "play", "stopped", "Rain -| play"),
        ("Rain stopped play.", "Rain", "stopped play", "stopped", "Rain -> stopped play"),
        ("Despite rain, they played.", "rain", "they played", "Despite", "rain -| they played negated"),
        ("They met to talk.", "to talk", "They met", "to", "to talk -> They met possible purpose"),
        ("They left due to fog.", "to fog", "They left", None, "to fog -> They left"),
        ("If it rains, we stay.", "it rains", "we stay", "If", "it rains -> we stay possible"),
    ],
)
def test_the_taggers_looser_spans_are_marked_too(sentence, cause, effect, signal, expected):
    spans = [it and re.search(rf"\b{it}\b", sentence).span() for it in (cause, effect, signal)]
    relation = marked(sentence, without_opening_verb(sentence, Relation(*spans)))
    assert in_words(sentence, [relation]) == [expected]


def test_any_jumble_gives_spans_that_are_apart_and_inside_the_sentence():
    chance = random.Random(0)
    words = " ".join(READINGS).replace(",", " ,").split() + list("\"();:—-'é")
    for _ in range(1500):
        sentence = " ".join(chance.choices(words, k=chance.randrange(25)))
        for it in PATTERNS.extract([sentence])[0]:
            first, second = sorted([it.cause, it.effect])
            assert 0 <= first[0] < first[1] <= second[0] < second[1] <= len(sentence), sentence


@pytest.mark.parametrize(
    "piece", ["rain causes ", "because ", "blamed x ", "not ", "a", ", ", "cause of x was "]
)
def test_a_text_without_full_stops_is_read_only_near_its_connectives(piece):
    *_, last = PATTERNS.extract([f"{piece * 800}; heavy rain caused floods"])[0]
    assert last.effect[1] - last.cause[0] == len("heavy rain caused floods")
