import random
from itertools import product
from math import exp, hypot, inf, log

import numpy as np
import pytest

from causal_agent.commonsense import CannotJudge, Chances, ChoiceQuestion, Pair
from causal_agent.commonsense.ceq import Ceq
from causal_agent.commonsense.cesar import cesar_score
from causal_agent.commonsense.encoder import Encoding
from causal_agent.commonsense.examples import Examples, unrelated_to
from causal_agent.models.hub import TOKENS_PER_BATCH, batches_by_length


@pytest.mark.parametrize("seed", range(20))
def test_the_measures_agree_with_counts_in_a_population(seed):
    both, cause_only, effect_only, neither = random.Random(seed).choices(range(1, 100), k=4)
    caused, uncaused = both + cause_only, effect_only + neither
    chances = Chances(caused / (caused + uncaused), both / caused, effect_only / uncaused)
    assert chances.suppes == pytest.approx(both / caused - (both + effect_only) / (caused + uncaused))
    assert chances.eells == pytest.approx((both * neither - cause_only * effect_only) / (caused * uncaused))
    assert chances.good == pytest.approx(log(neither * caused) - log(cause_only * uncaused))


def test_goods_measure_at_certainty():
    assert [Chances(0.5, *it).good for it in [(1, 0.3), (0.3, 1), (1, 1), (0, 0)]] == [inf, -inf, None, 0]


@pytest.mark.parametrize("values", [(0, 0.5, 0.5), (1, 0.5, 0.5), (0.5, 1.1, 0), (0.5, 0, float("nan"))])
def test_impossible_chances_are_refused(values):
    with pytest.raises(CannotJudge, match="must be"):
        Chances(*values)


@pytest.mark.parametrize("seed", range(20))
def test_ceq_agrees_with_a_recount(seed):
    rng = random.Random(seed)
    alpha, weight = rng.random(), rng.random()

    def event(vocabulary):
        return rng.choices(vocabulary, k=rng.randint(1, 4))

    known = [(event("bcdfg"), event("bcdfg")) for _ in range(8)] + [(["b"], ["c"])]
    links = [link for pair in known for link in product(*pair)]
    cause, effect = [*event("bcdfgz"), "b"], [*event("bcdfgz"), "c"]
    total = 0
    for i, j in product(cause, effect):
        joint = links.count((i, j)) / len(links)
        p_i, p_j = (sum(link[side] == it for link in links) / len(links) for side, it in enumerate((i, j)))
        if joint:
            total += joint / p_i ** (alpha * weight + 1 - weight) / p_j ** (weight + alpha * (1 - weight))
        else:
            total += 2 / len({link[0] for link in links})
    judge = Ceq([Pair(" ".join(a), " ".join(b)) for a, b in known], alpha, weight)
    [estimate] = judge.estimate([Pair(" ".join(cause), " ".join(effect))])
    assert estimate.strength == pytest.approx(total / (len(cause) + len(effect)))


def test_ceq_joins_forms_of_a_word_and_has_no_opinion_on_unknown_ones():
    judge = Ceq([Pair("Storms", "flooding"), Pair("Sunshine", "drought")])
    known, unknown = judge.choose(
        [
            ChoiceQuestion("It flooded.", "cause", ("Sunshine.", "A storm.")),
            ChoiceQuestion("He fell.", "cause", ("Ice.", "A very loose rug.")),
        ]
    )
    assert (known.index, known.estimates[1].grounds) == (1, {"strongest_word_pairs": ["storm -> flood"]})
    assert unknown.index is None
    ways = judge.both_ways([Pair("storm", "flood"), Pair("flood", "storm"), Pair("ice", "fall")])
    assert [it.direction for it in ways] == ["a->b", "b->a", None]


@pytest.mark.parametrize("seed", range(10))
def test_cesar_agrees_with_a_sum_over_token_pairs(seed):
    rng = np.random.default_rng(seed)
    cause, effect = rng.normal(size=(4, 5)), rng.normal(size=(3, 5))
    weights = {name: rng.normal(size=(5, 2)) for name in ("query", "key", "projection")}
    total = mass = 0
    for c, e in product(cause, effect):
        attention = exp(np.dot(c @ weights["query"], e @ weights["key"]))
        (x1, y1), (x2, y2) = c @ weights["projection"], e @ weights["projection"]
        total += attention * abs(x1 * x2 + y1 * y2) / hypot(x1, y1) / hypot(x2, y2)
        mass += attention
    assert cesar_score(Encoding(cause, effect, 0), weights) == pytest.approx(total / mass, rel=1e-4)


def test_training_leaves_out_a_row_that_shares_any_sentence():
    held_out = [{"premise": "It rained.", "choices": ["Mud formed.", "Dust rose."]}]
    rows = [
        {"premise": "mud formed", "choices": ["Snow melted.", "A bell rang."]},
        {
            "premise": "He slipped.",
            "cause": "It RAINED!",
            "choices": ["It rained. He ran.", "It rained. He sat."],
        },
        {"premise": "He slipped.", "choices": ["Ice formed.", "A bell rang."]},
    ]
    assert unrelated_to(held_out, rows) == rows[2:]


def test_training_orders_agree_with_training_strengths():
    examples = Examples()
    examples.add_choice(
        {"premise": "Wet", "ask": "cause", "choices": ["Sun", "Rain"], "answer": 1}, reversed_too=True
    )
    row = {"cause": "She ran", "premise": "She won", "supporter": "she trained", "defeater": "she fell"}
    examples.add_defeasible(row, reversed_too=False)
    assert examples.orders == [
        (("Rain", "Wet"), ("Sun", "Wet")),
        (("Rain", "Wet"), ("Wet", "Rain")),
        (("She ran. She trained.", "She won"), ("She ran", "She won")),
        (("She ran", "She won"), ("She ran. She fell.", "She won")),
    ]
    assert all(examples.strengths[high] > examples.strengths[low] for high, low in examples.orders)


def test_batches_hold_every_input_once_within_their_size():
    lengths = [*random.Random(0).choices(range(1, 300), k=200), 5000]
    batches = list(batches_by_length(lengths))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert all(len(it) == 1 or len(it) * max(lengths[i] for i in it) <= TOKENS_PER_BATCH for it in batches)
