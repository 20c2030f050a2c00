import random
from itertools import product
from math import log

import pytest

from causal_agent.commonsense import Pair
from causal_agent.commonsense.interventions import agent_of, edited_copies
from causal_agent.commonsense.language_models import Filling
from causal_agent.commonsense.rock import Rock, RockSettings, Surroundings

COVARIATES, RIVALS = ["x1", "x2", "x3", "x4"], ["a1", "a2", "a3", "a4", "a5"]


class Table:
    """Gives f only where it is asked for, as the real models do."""

    def __init__(self, f, covariates=COVARIATES, rivals=RIVALS):
        self.f, self.around = f, Surroundings(covariates, rivals)

    def surroundings(self, events):
        return [self.around] * len(events)

    def precedence(self, pairs):
        return {pair: self.f[pair] for pair in pairs}


def by_the_paper(f, settings):
    xs = [x for x in COVARIATES if not settings.earlier_covariates_only or f[x, "e1"] > f["e1", x]]

    def s(event):
        row = [f[x, event] for x in xs]
        if settings.normalise_scores:
            row = [f[x, event] / (f[x, event] + f[event, x] + f[x, ""] + f["", x] or 1) for x in xs]
        return [it / (sum(row) or 1) for it in row] if settings.normalise_propensities else row

    def q(event):
        if settings.match_directly:
            return [f[x, event] for x in xs]
        return [a / (b or sum(s("e1")) / len(xs) or 1) for a, b in zip(s(event), s("e1"), strict=True)]

    def distance(event):
        gaps = [abs(a - b) ** settings.norm for a, b in zip(q(event), q("e1"), strict=True)]
        return sum(gaps) ** (1 / settings.norm) / len(xs)

    def outcome(event):
        there, back = f[event, "e2"], f["e2", event]
        forms = {
            "precedence": there,
            "co-occurrence": (there + back) / 2,
            "share": there / (there + back or 1),
        }
        return forms[settings.outcome]

    kept = [a for a in RIVALS if xs and 1e-8 < distance(a) < settings.epsilon]
    return outcome("e1") - sum(map(outcome, kept)) / (len(kept) or 1), kept


def test_every_switch_agrees_with_the_papers_steps():
    rng, sizes = random.Random(0), set()
    events = ["e1", "e2", "", *COVARIATES, *RIVALS]
    for norm, outcome, *switches in product(
        (1, 2), ("precedence", "co-occurrence", "share"), *[(False, True)] * 4
    ):
        f = {pair: rng.random() * (rng.random() > 0.15) for pair in product(events, events)}
        settings = RockSettings(rng.random(), 0, norm, *switches, outcome)
        [estimate] = Rock(Table(f), settings).estimate([Pair("e1", "e2")])
        effect, kept = by_the_paper(f, settings)
        assert estimate.strength == pytest.approx(effect)
        assert sorted(it["event"] for it in estimate.grounds["matched_interventions"]) == kept
        sizes.add(len(kept))
    assert sizes == set(range(len(RIVALS) + 1))


# A storm brings both a falling barometer and rain. A dark sky follows storms as well; a picnic does not.
STORM = {
    ("storm", "barometer"): 0.8, ("storm", "dark sky"): 0.79, ("storm", "picnic"): 0.05,
    ("calm", "barometer"): 0.1, ("calm", "dark sky"): 0.1, ("calm", "picnic"): 0.9,
    ("barometer", "rain"): 0.8, ("dark sky", "rain"): 0.8, ("picnic", "rain"): 0.05,
    ("storm", "rain"): 0.9, ("calm", "rain"): 0.1,
}  # fmt: skip


@pytest.mark.parametrize(("epsilon", "fewest_matches"), [(0.1, 0), (0, 1)])
def test_matching_removes_a_confounded_effect(epsilon, fewest_matches):
    models = Table(STORM, ["storm", "calm"], ["picnic", "dark sky"])
    [estimate] = Rock(models, RockSettings(epsilon, fewest_matches)).estimate([Pair("barometer", "rain")])
    assert estimate.strength == pytest.approx(0)
    assert estimate.grounds["unmatched_interventions"] == ["picnic"]
    expected = {"temporal": log(0.8), "unbalanced": log(4), "misspecified": log(0.8 / 0.3)}
    assert estimate.grounds["baselines"] == pytest.approx(expected)


def test_without_covariates_every_intervention_is_compared():
    [estimate] = Rock(Table(STORM, [], ["picnic", "dark sky"])).estimate([Pair("barometer", "rain")])
    assert (estimate.strength, estimate.grounds["matched_interventions"]) == (pytest.approx(log(4)), [])


def test_edits_skip_what_is_no_new_word_and_remove_a_negation():
    class Filler:
        def fill(self, blanks, asked):
            likeliest = [" barked", "ing", " the", " 7", " cat"]
            return [Filling(likeliest, [0, 0.9 if it.left == "The dog" else 0.1]) for it in blanks]

    plain, negated = edited_copies(["The dog barks.", "He can't bark."], Filler())
    assert plain == ["The dog never barks.", "The cat barks.", "The dog cat."]
    assert negated == ["He can bark.", "He can't cat."]
    assert list(map(agent_of, ["The dog barks.", "He ran.", "Rain."])) == ["The dog", "He", "Rain"]
