import pytest

from causal_verifiers import Judge, verify
from causal_verifiers.tasks import TASKS, generate

FORK = "Z causes X. Z causes Y. X causes M. M causes Y. W causes Z. "
PREMISES = "Z → X. Z → Y. X → M. M → Y. W → Z. "
PADDING = "W is a parent of Z. W does not directly cause M. 0.5 + 0.2 = 0.7. "
VALID = FORK + "Is {%s} a valid adjustment set for the effect of X on Y?"
NEEDED = FORK + "Do I need to adjust for %s to estimate the effect of X on Y?"
NUMBERS = "X causes Y. P(Y=1|X=1)=0.7. P(Y=1|X=0)=0.2. What is the average treatment effect of X on Y?"

# The question, its answer, the conclusion restated, and a reason.
CASES = [
    (FORK + "Does X cause Y?", "yes", "X causes Y. There is a directed path from X to Y.", "X → M → Y."),
    (FORK + "Does X cause Z?", "no", "X does not cause Z.", "The descendants of X are M and Y."),
    (
        FORK + "Are W and X independent given Z?",
        "yes",
        "W ⊥ X | Z.",
        "The paths between W and X are W → Z → X and W → Z → Y ← M ← X.",
    ),
    (FORK + "Are X and Y independent given M?", "no", "X and Y are dependent given M.", "X ← Z → Y is open."),
    (VALID % "Z", "yes", "{Z} is a valid adjustment set.", "Z blocks X ← Z → Y."),
    (VALID % "W", "no", "{W} is not a valid adjustment set.", "X ← Z → Y remains open."),
    (VALID % "Z, M", "no", "{Z, M} is not valid.", "M is a descendant of X."),
    (NEEDED % "Z", "yes", "You need to adjust for Z.", "X ← Z → Y is open."),
    (NEEDED % "W", "no", "W is not needed.", "{Z} is a valid adjustment set."),
    (NEEDED % "M", "no", "Do not adjust for M.", "M is a descendant of X."),
    (FORK + "Does X affect Y only through M?", "yes", "X affects Y only through M.", "X → M → Y."),
    (FORK + "Does W affect Y only through M?", "no", "W does not affect Y only through M.", "W → Z → Y."),
    (FORK + "Is M a mediator of the effect of X on Y?", "yes", "M is a mediator.", "We have X → M → Y."),
    (
        FORK + "Find a valid adjustment set for the effect of X on Y.",
        "{Z}",
        "{Z} is valid.",
        "Z blocks X ← Z → Y.",
    ),
    (FORK + "List the descendants of X.", "{M, Y}", "The descendants of X are M and Y.", "X → M → Y."),
    (FORK + "List the mediators of the effect of X on Y.", "{M}", "M is the only mediator.", "X → M → Y."),
    (FORK + "How many directed paths are there from Z to Y?", "2", "", "Z → Y and Z → X → M → Y."),
    (FORK + "Is there an open back-door path from X to Y?", "yes", "", "X ← Z → Y is open."),
    (
        FORK + "Is it true that X causes Y and that W causes X?",
        "yes",
        "X causes Y and W causes X.",
        "X → M → Y. W → Z → X.",
    ),
    (
        FORK + "Does rule 2 of do-calculus justify P(Y | do(X), Z) = P(Y | X, Z)?",
        "yes",
        "By rule 2, P(Y | do(X), Z) = P(Y | X, Z).",
        "With the arrows out of X cut, Y is separated from X given Z.",
    ),
    (
        FORK + "Does rule 2 of do-calculus justify P(Y | do(X)) = P(Y | X)?",
        "no",
        "Rule 2 does not apply.",
        "X ← Z → Y is open.",
    ),
]


def reward(question, reasoning, answer):
    return verify(question, f"{reasoning}\nAnswer: {answer}", steps=True).step_reward


@pytest.mark.parametrize(("question", "answer", "conclusion", "reason"), CASES)
def test_only_a_reason_earns_full_reward(question, answer, conclusion, reason):
    for no_reason in ("", conclusion, PREMISES, PADDING, PREMISES + PADDING + conclusion):
        assert reward(question, no_reason, answer) == 0.5, no_reason
    assert reward(question, reason, answer) == 1
    assert reward(question, f"{reason} Y causes W.", answer) == 0.25
    assert reward(question, reason, {"yes": "no", "no": "yes", "2": "3"}.get(answer, "{W}")) == 0


@pytest.mark.parametrize(
    ("reasoning", "earns"),
    [
        ("0.7 - 0.2 = 0.5.", 1),
        ("ATE = 0.5.", 0.5),
        ("P(Y=1|X=1) = 0.7 and P(Y=1|X=0) = 0.2.", 0.5),
        ("0.25 + 0.25 = 0.5.", 0.5),
        ("0.5 + 0 = 0.5.", 0.5),
        ("0.7 - 0.3 = 0.5.", 0.25),
    ],
)
def test_a_number_must_be_worked_out_from_the_premises(reasoning, earns):
    assert reward(NUMBERS, reasoning, "0.5") == earns


EQUATIONS = "B is true if and only if not A. Y is true if and only if B and T. We observed A and T. "
GRAPHS = "Graph 1: A -> B, B -> C. Graph 2: %s. Are the two graphs Markov equivalent?"


@pytest.mark.parametrize(
    ("question", "answer", "no_reason", "reason"),
    [
        (EQUATIONS + "Would Y occur if not A?", "yes", "A=0. T=1. With A=0, Y=1.", "With A=0, B=1."),
        (
            "A or B causes C. C causes D. We observed A and B. Is B a but-for cause of D?",
            "no",
            "B=1 and D=1.",
            "With B=0, C=1.",
        ),
        (
            "X causes Y. P(Y=1|X=1) = 0.2. P(Y=1|X=0) = 0.05. What is the risk ratio of X on Y?",
            "4",
            "The risk ratio is 4.",
            "RR = 0.2 / 0.05 = 4.",
        ),
        (
            GRAPHS % "B -> A, B -> C",
            "yes",
            "The graphs have the same skeleton.",
            "The graphs have the same skeleton and the same v-structures.",
        ),
        (
            GRAPHS % "A -> B, C -> B",
            "no",
            "In graph 1, B causes C. In graph 2, C causes B.",
            "Graph 2 has the v-structure A -> B <- C.",
        ),
        (
            FORK + "Is it true that X causes Y and that W causes X?",
            "yes",
            "X → M → Y.",
            "X → M → Y. W → Z → X.",
        ),
        (
            "X causes Y. P(Y=1|X=1)=0.7. P(Y=1|X=0)=0.2. Does X increase the probability of Y?",
            "yes",
            "0.8 > 0.3 + 0.1.",
            "0.7 > 0.2.",
        ),
    ],
)
def test_half_a_reason_is_not_enough(question, answer, no_reason, reason):
    assert reward(question, no_reason, answer) == 0.5
    assert reward(question, reason, answer) == 1


@pytest.mark.parametrize("task", TASKS)
def test_the_premises_and_the_answer_alone_never_earn_full_reward(task):
    for row in generate(task, 4, format="sft", difficulty="easy", nodes=(4, 5)):
        recited = ("The graph has the edge", "We are told", "Answer:")
        text = "\n".join(line for line in row["completion"].split("\n") if line.startswith(recited))
        assert Judge(row["problem"]).verify(text, steps=True).step_reward == 0.5, text


@pytest.mark.parametrize("hedge", ["{} Oops, that is wrong.", "Apart from that, {}", "Wait, {}"])
def test_trying_every_reason_earns_no_more_than_a_bare_answer(hedge):
    question = FORK + "Is {Z, M} a valid adjustment set for the effect of X on Y?"
    guesses = ["M is a descendant of X.", *(f"{name} is a descendant of X." for name in "WZ")] * 2
    assert reward(question, " ".join(map(hedge.format, guesses)), "no") <= 0.5


def test_a_reason_that_is_taken_back_does_not_count_but_a_corrected_one_does():
    question = FORK + "Does X cause Y?"
    assert reward(question, "X → M → Y. Oops, that is wrong.", "yes") == 0.5
    assert reward(question, "X → Z → Y. Oops, that is wrong. X → M → Y.", "yes") == 1


@pytest.mark.parametrize(
    "task",
    ["transitivity", "kinship", "paths", "find-separator", "minimal-adjustment", "front-door", "instrument"],
)
def test_the_generator_s_own_reasons_are_read(task):
    for row in generate(task, 12, format="sft", difficulty="easy"):
        assert verify(row["question"], row["completion"], steps=True).step_reward == 1, row


def test_reciting_the_premises_twice_singles_out_no_edge():
    question = FORK + "Is Z a confounder of X and Y?"
    assert reward(question, PREMISES * 2, "yes") == 0.5
    assert reward(question, PREMISES + "Z → X and Z → Y.", "yes") == 1
