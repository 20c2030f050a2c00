"""These need the extra `knowledge`, and download 500 MB. The sentences and readings are model-written."""

import re
from pathlib import Path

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


# A sentence, and after the bar its links: cause>effect, then - if it prevents, n if negated, p if possible.
PLAIN = dict(
    line.split("|")
    for line in Path(__file__).with_name("plain_sentences.txt").read_text("utf-8").splitlines()
)


@pytest.mark.parametrize(("text", "links"), PLAIN.items())
def test_a_plain_sentence_gives_its_links_and_no_other(joined, text, links):
    expected = [re.fullmatch(r"(.+)>(.+?)(?: ([-np]+))?", it).groups("") for it in links.split(";")]
    (found,) = joined.extract([text])
    assert len(found) == len(expected)
    for relation, (cause, effect, marks) in zip(found, expected, strict=True):
        assert cause in text[slice(*relation.cause)]
        assert effect in text[slice(*relation.effect)]
        assert "-" * (relation.sign < 0) + "n" * relation.negated + "p" * relation.possible == marks


def test_a_sentence_is_read_alike_alone_and_in_a_batch_from_which_others_drop_out(joined):
    texts = [it.text for it in reversed(EXAMPLES)]
    for text, together in zip(texts, joined.extract(texts), strict=True):
        (alone,) = joined.extract([text])
        assert in_words(text, alone) == in_words(text, together)
        assert [it.confidence for it in alone] == pytest.approx([it.confidence for it in together], abs=0.05)


@pytest.mark.parametrize("has_avx2", [True, False])
def test_a_changed_map_and_its_gradients_are_near_those_in_floats(has_avx2, monkeypatch):
    import torch

    from causal_agent.knowledge.extraction.low_rank import LowRank

    if not has_avx2:
        monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    torch.manual_seed(0)
    linear, states = torch.nn.Linear(256, 64).requires_grad_(False), torch.randn(3, 5, 256)
    states[..., 7] *= 30  # as an encoder's few large inputs are
    changed = LowRank(linear, states.abs().amax((0, 1)), rank=4)
    torch.nn.init.normal_(changed.up, std=0.1)
    inputs, direction = [states.requires_grad_(), changed.down, changed.up], torch.randn(3, 5, 64)
    ours, exact = (
        [result, *torch.autograd.grad(result, inputs, direction)]
        for result in (changed(states), linear(states) + states @ (changed.up @ changed.down).T)
    )
    for found, expected in zip(ours, exact, strict=True):
        assert (found - expected).norm() < 0.04 * expected.norm()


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


def test_training_learns_its_examples_and_resumes_exactly(tmp_path):
    from causal_agent.knowledge.extraction.training import train

    examples = EXAMPLES[:2]
    whole = train(examples, 40, lambda *_: None, tmp_path / "checkpoint")
    steps = []
    resumed = train(examples, 40, lambda step, _: steps.append(step), tmp_path / "checkpoint")
    assert steps == list(range(26, 41))
    assert all((array == whole.arrays[name]).all() for name, array in resumed.arrays.items())
    resumed.save(tmp_path / "own.npz")
    tagger = load_extractor("tagger", weights=tmp_path / "own.npz")
    found = tagger.extract([it.text for it in examples])
    assert [[(it.cause, it.effect) for it in relations] for relations in found] == [
        [(it.cause, it.effect) for it in each.relations] for each in examples
    ]
