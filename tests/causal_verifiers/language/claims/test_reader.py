import random
import subprocess
import sys
from fractions import Fraction

import pytest

from causal_verifiers import verify

GRAPH = "A causes B. B causes C. D causes C. Are A and D independent given C?"
NUMBERS = "Rain causes mud. P(rain=1)=0.3. P(mud=1|rain=1)=0.8. P(mud=1|rain=0)=0.1. What is P(mud=1)?"


def verdicts(text, question=GRAPH):
    return [step.holds for step in verify(question, text, steps=True).steps]


@pytest.mark.parametrize(
    "text",
    [
        "Suppose C causes A. Then C is an ancestor of B.",
        "If C caused A, there would be a cycle.",
        "Had there been an edge C → A, the answer would differ.",
        "Does C cause A?",
        'The note reads "C causes A. B causes D." and nothing more.',
        "> C causes A.",
        "One might think that C causes A.",
        "It is not true that C causes A.",
        "The correlation is there not because D causes A.",
        "Hypothesis: C causes A.",
        "We need to check that C → A.",
        "A confounder must be such that C causes A.",
        "Edges that are not in the graph:\n- C → A\n- D → B",
        "Case 1: the arrows are reversed:\n- C causes B.",
        "A and C are independent, but only when B is known.",
        "A does not affect C except through B.",
        "The node between A and B is a collider.",
        "High C → low A.",
        "| Edge | Present |\n|---|---|\n| C → A | no |",
        "Delete the arrows into B. B has no parents.",
        "A cause of C is B.",
        "Is it true that C causes A",
        "In the second graph, C causes B.",
    ],
)
def test_what_is_not_asserted_is_not_flagged(text):
    assert False not in verdicts(text)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        (r"\frac{0.26}{0.93} \approx 0.2796", True),
        (r"0.3 \div 0.5 = 0.6", True),
        ("0.54 + 0.12 = 0.66 (66%)", True),
        ("54% - 32% = 22 percentage points", True),
        ("62% - 66% = 4% decrease", True),
        ("2/3 = 0.66", True),
        ("0.3 × 0.5 = 0.15 + 0.2 = 0.35", True),
        ("0.4(0.8 - 0.5) = 0.12", True),
        ("0.5 - 0.2 = 0.4", False),
        ("0.54 + 0.12 = 0.76 (76%)", False),
        ("2/3 = 0.68", False),
        ("0.12 is greater than 0.15.", False),
        (r"P(\neg\text{rain} \cap \text{mud}) = 0.07", True),
        ("P(mud | rain) = 80%", True),
        ("P(mud=1 | do(rain=0)) = 0.8", False),
    ],
)
def test_numbers(text, holds):
    assert verdicts(text, NUMBERS) == [holds]


@pytest.mark.parametrize(
    "text",
    [
        "p + 0.3 + 0.2 = 0.9",
        r"\sqrt{0.16} + 0.1 = 0.5",
        "0.3 + 0.2 = 2p",
        "1 + 1 = 1",
        "P(rain') = 0.7",
        "0.5 / 0 = 3",
    ],
)
def test_a_sum_that_is_only_partly_read_is_left_alone(text):
    assert verdicts(text, NUMBERS) == []


def test_a_sum_written_out_value_by_value_is_no_false_formula():
    text = "P(mud=1 | do(rain=1)) = P(mud=1 | rain=1) × P(rain=0) + P(mud=1 | rain=1) × P(rain=1) = 0.8"
    assert verdicts(text, NUMBERS) == [True]


def test_arithmetic_agrees_with_exact_fractions():
    rng = random.Random(0)
    for _ in range(100):
        a, b, c, d = (Fraction(rng.randint(11, 99), 100) for _ in range(4))
        left = f"{float(a)} - {float(b)} × (1 - {float(c)}) / {float(d)}"
        value = a - b * (1 - c) / d
        assert verdicts(f"{left} = {float(value):.3f}", NUMBERS) == [True]
        assert verdicts(f"{left} = {float(value) + 0.003:.3f}", NUMBERS) == [False]


def test_claims_add_nothing_to_the_question_grammar():
    script = (
        "from causal_verifiers.language.question import constructions, sentence\n"
        "count = lambda: sum(len(c.rules) for c in sentence.grammar.categories.values())\n"
        "before = count()\n"
        "import causal_verifiers.language.claims\n"
        "assert count() == before"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_back_door_path_may_be_longer_than_the_piece_that_was_written():
    question = "S causes B and M. H causes B and M. B causes M. "
    question += "Is {} a valid adjustment set for the effect of S on M?"
    assert False not in verdicts("We have B ← H → M. The back-door path remains closed.", question)


ADJUSTING = (
    "Z causes X. Z causes Y. X causes M. M causes Y. W causes Z. X causes C. Y causes C. "
    "Is {W} a valid adjustment set for the effect of X on Y?"
)
STRATA = (
    "C causes T. C causes R. T causes R. P(C=1)=0.3. P(R=1|T=1,C=1)=0.8. P(R=1|T=0,C=1)=0.5. "
    "P(R=1|T=1,C=0)=0.45. P(R=1|T=0,C=0)=0.25. What is the average treatment effect of T on R?"
)
EQUATIONS = (
    "B is true if and only if not A. Y is true if and only if B and T. We observed A and not T. "
    "Would Y occur if not A?"
)
TWO_GRAPHS = "Graph 1: A -> B, B -> C. Graph 2: A -> B, C -> B. Are the two graphs Markov equivalent?"


@pytest.mark.parametrize(
    ("question", "wording", "true", "false"),
    [
        (ADJUSTING, "M is a descendant of X but not of %s.", "Y", "Z"),
        (ADJUSTING, "Z is tricky, because it causes %s.", "X", "W"),
        (ADJUSTING, "Z causes X. It causes M. It directly causes %s.", "Y", "W"),
        (ADJUSTING, "X leads to M, and M to %s.", "Y", "Z"),
        (ADJUSTING, "%s lies on the back-door path.", "Z", "M"),
        (ADJUSTING, "Every back-door path goes through %s.", "Z", "W"),
        (ADJUSTING, "Once you know %s, W tells you nothing about Y.", "Z", "X"),
        (ADJUSTING, "Conditioning on %s would block X ← Z → Y.", "Z", "M"),
        (ADJUSTING, "Adding C would do harm, since C is a child of %s.", "Y", "Z"),
        (ADJUSTING, "With the arrows into %s cut, Z is separated from X.", "X", "M"),
        (ADJUSTING, "With the arrows out of X removed, X and Y are independent given %s.", "Z", "W"),
        (STRATA, "The average treatment effect is %s.", "0.23", "0.25"),
        (STRATA, "The effect is %s when C=1.", "0.3", "0.2"),
        (STRATA, "Under do(T=1) the risk is %s.", "55.5%", "62.5%"),
        (STRATA, "The probability of R given T and not C is %s.", "45%", "50%"),
        (STRATA, "The risk %s from 25%% to 45%%.", "rises", "falls"),
        (STRATA, "45%% (treated) is %s than 25%% (untreated).", "higher", "lower"),
        (EQUATIONS, "With A=0, B=%s.", "1", "0"),
        (EQUATIONS, "So Y %s.", "does not occur", "occurs"),
        (EQUATIONS, "Y = B and T = 1 and 0 = %s.", "0", "1"),
        (ADJUSTING, "%s is left out of the set.", "Z", "W"),
        (TWO_GRAPHS, "In the %s graph, A and C are independent given B.", "first", "second"),
        (TWO_GRAPHS, "The two graphs have the same %s.", "skeleton", "v-structures"),
    ],
)
def test_a_wording_is_read_either_way(question, wording, true, false):
    assert set(verdicts(wording % true, question)) == {True}
    assert verdicts(wording % false, question)[-1] is False


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (ADJUSTING, "Cut the arrows into X and out of M. Now X and Y are independent."),
        (ADJUSTING, "After randomization, X and Z are independent."),
        (ADJUSTING, "Apart from X → M → Y, X and Y are independent given Z."),
        (ADJUSTING, "Y has no descendants (other than C)."),
        (ADJUSTING, "X has one parent. It causes both X and Y."),
        (ADJUSTING, "What if Z did not cause Y? {W} would be valid."),
        (ADJUSTING, "{W} would be valid, but Z causes Y."),
        (ADJUSTING, "Adjust for Z. Now there is no confounding between X and Y."),
        (ADJUSTING, "Adding Z would help, since the back-door path is blocked."),
        (STRATA, "Take C=1. The average effect is 0.3."),
        (STRATA, "With T: P(R) = 0.555"),
        (STRATA, "0.2 - 0.5 = -0.3, which is greater than 0.2 in size."),
        (STRATA, "Substituting:\n20% < 15%\nFalse"),
        (EQUATIONS, "Target: Y=1"),
        (EQUATIONS, "Try T=1. Y=1."),
        (EQUATIONS, "A=0, T=1: Y=1"),
        (EQUATIONS, "So the path T → Y is inactive."),
        (TWO_GRAPHS, "Equivalence means that they have the same v-structures."),
        (TWO_GRAPHS, "C causes B."),
    ],
)
def test_what_its_context_makes_true_is_not_flagged(question, text):
    assert False not in verdicts(text, question)


def test_an_announcement_does_not_make_its_list_a_supposition():
    assert verdicts("To see if A would matter, let's list the edges:\n- C causes A.") == [False]
