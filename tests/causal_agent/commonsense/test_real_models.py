"""These need the extra `commonsense`, and download 1.6 GB. The sentences and labels are model-written."""

import json
import os
import subprocess
import sys
from math import exp

import numpy as np
import pytest

from causal_agent.commonsense import ChoiceQuestion, Pair
from causal_agent.commonsense.cesar import Cesar, cesar_score
from causal_agent.commonsense.encoder import ENCODER, HUB, LAYER_READ, Encoding, PairEncoder
from causal_agent.commonsense.examples import Examples
from causal_agent.commonsense.language_models import Blank, BlankFiller, SentenceWriter
from causal_agent.commonsense.readout import Readout, features
from causal_agent.commonsense.rock import Rock, RockSettings
from causal_agent.commonsense.rock_models import FILLER, WRITER, HubEventModels
from causal_agent.commonsense.training import cesar_scores, fit_cesar, fit_readout
from causal_agent.tools import call_tool

pytestmark = pytest.mark.real_hub

QUESTIONS = [
    ChoiceQuestion("The pipes burst.", "cause", ("They were painted blue.", "The water in them froze.")),
    ChoiceQuestion("She forgot to water the fern.", "effect", ("It wilted.", "It flourished.")),
    ChoiceQuestion("His phone died.", "cause", ("He sang.", "He bought a case.", "He never charged it.")),
]
EXAM = Pair("Mia studied for the exam.", "Mia passed the exam.")
SUPPORTER, DEFEATER = "She understood every topic.", "She overslept and missed it."


@pytest.fixture(scope="module")
def encoder():
    return PairEncoder()


@pytest.mark.parametrize("method", [Readout, Cesar])
def test_choice_direction_and_defeasibility(encoder, method):
    judge = method(encoder)
    assert [choice.index for choice in judge.choose(QUESTIONS)] == [1, 0, 2]
    assert judge.both_ways([Pair("The glass shattered.", "I dropped the glass.")])[0].direction == "b->a"
    low, middle, high = judge.estimate([EXAM.given(DEFEATER), EXAM, EXAM.given(SUPPORTER)])
    assert 0 < low.strength < middle.strength < high.strength < 1


def test_the_encoders_shortcuts_change_nothing(encoder):
    tokenizer, model = HUB.load(ENCODER, "AutoModelForSequenceClassification")
    pairs = [Pair("It rained.", "I got wet."), Pair("It rained, and " * 40 + "it rained.", "I got wet.")]
    for batch in (pairs[:1], pairs):
        for (cause, _), vectors in zip(batch, encoder.encode(batch), strict=True):
            inputs = tokenizer(cause, "As a result, I got wet.", return_tensors="pt")
            expected = model(**inputs, output_hidden_states=True).hidden_states[LAYER_READ][0].float().numpy()
            assert np.linalg.norm(np.concatenate(vectors[:2]) - expected) < 0.05 * np.linalg.norm(expected)


def test_the_command_and_the_tool(run, encoder, tmp_path):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text("".join(f"{json.dumps(vars(it))}\n" for it in QUESTIONS))
    assert run("judge", source, "-o", output).exit_code == 0
    assert [json.loads(line)["choice"] for line in output.read_text().splitlines()] == [1, 0, 2]
    report = call_tool(
        "judge_events_by_common_sense", {"a": EXAM.cause, "b": EXAM.effect, "given": [DEFEATER]}
    )
    assert (report.status, report.direction, report.given[0].change < 0) == ("estimate", "a->b", True)
    assert report.evidence() == {}


def test_the_tool_downloads_nothing(tmp_path):
    code = "from causal_agent.tools import *; call_tool('judge_events_by_common_sense', {'a': 'x', 'b': 'y'})"
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path)}
    ran = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert "ToolCallError: The model" in ran.stderr
    assert not list(tmp_path.rglob("*.json"))


def test_the_filler_agrees_with_the_librarys_own_head():
    tokenizer, model = HUB.load(FILLER, "AutoModelForMaskedLM")
    inputs = tokenizer("He washed his hands <mask> he ate.", split_special_tokens=False, return_tensors="pt")
    chances = model(**inputs).logits[inputs["input_ids"] == tokenizer.mask_token_id][0].float().softmax(0)
    blanks = [
        Blank("A longer text, with a literal <mask> in it,", " is fine."),
        Blank("He washed his hands", " he ate."),
    ]
    filling = BlankFiller(FILLER).fill(blanks, ["before"])[1]
    assert filling.chances[0] == pytest.approx(
        chances[tokenizer.convert_tokens_to_ids("Ġbefore")].item(), rel=0.15
    )


def test_the_writer_agrees_with_the_librarys_own_loss_and_greedy_search(monkeypatch):
    tokenizer, model = HUB.load(WRITER, "AutoModelForCausalLM")
    writer, opening, ending = SentenceWriter(WRITER), "It rained. After that,", " the road was wet."
    ids = tokenizer(opening + ending, return_tensors="pt")["input_ids"]
    labels = ids.clone()
    labels[0, : len(tokenizer.encode(opening))] = -100
    found = writer.fluency(
        [("A much longer opening pads the other one. After that,", " no."), (opening, ending)]
    )
    assert found[1] == pytest.approx(exp(-model(ids, labels=labels).loss.item()), rel=0.1)

    monkeypatch.setattr("causal_agent.commonsense.language_models.TEMPERATURE", 1e-6)
    prompts = [
        "The capital of France is",
        "Count with me: one, two, three, four, five, six, seven, eight, nine and",
    ]
    for prompt, [text] in zip(prompts, writer.finish(prompts, 1), strict=True):
        greedy = model.generate(**tokenizer(prompt, return_tensors="pt"), max_new_tokens=16, do_sample=False)
        assert tokenizer.decode(greedy[0]).startswith(prompt + text)


@pytest.mark.parametrize("masked", [False, True])
def test_rock_shows_its_grounds_and_caches_them(masked):
    models = HubEventModels(masked=masked)
    rock = Rock(models, RockSettings(normalise_scores=True, outcome="share") if masked else None)
    pairs = [
        Pair("The boy dropped the glass.", it) for it in ("The glass broke.", "The boy won an election.")
    ]
    caused, unrelated = estimates = rock.estimate(pairs)
    assert caused.grounds["covariates"] and caused.grounds["matched_interventions"]
    assert masked or caused.strength > max(0, unrelated.strength)
    models._filler = models._writer = None
    assert rock.estimate(pairs) == estimates


def test_training_learns_a_planted_signal():
    import torch

    rng = np.random.default_rng(0)
    levels = rng.choice([0.0, 1.0], 600)
    vectors = [
        Encoding(rng.normal(size=(3 + n % 3, 8)), rng.normal(size=(2 + n % 4, 8)), n % 2) for n in range(600)
    ]
    for level, (cause, effect, _) in zip(levels, vectors, strict=True):
        cause[:, 0] += 6 * level
        effect[:, 0] += 6 * level
    names = [Pair(str(n), "") for n in range(600)]
    orders = [(names[n], names[n - 1]) for n in range(600) if levels[n] > levels[n - 1]]
    examples = Examples(dict(zip(names, levels.tolist(), strict=True)), orders)
    readout = fit_readout(vectors, examples)
    assert [features(it) @ readout["readout"] + readout["bias"] > 0 for it in vectors] == list(levels > 0)
    weights = {name: it.astype(np.float32) for name, it in fit_cesar(vectors, examples).items()}
    scores = [cesar_score(it, weights) for it in vectors]
    assert np.corrcoef(scores, levels)[0, 1] > 0.9
    padded = cesar_scores(vectors[:9], {name: torch.tensor(it) for name, it in weights.items()})
    assert padded.tolist() == pytest.approx(scores[:9], abs=1e-4)
