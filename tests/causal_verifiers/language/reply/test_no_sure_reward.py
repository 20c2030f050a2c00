"""Searches for a completion that is paid whichever answer is true.

Each pair of questions differs in one premise and has no right answer in common. The reader sees the
premises, to know an echo, so the completions also mix the sentences of both questions.
"""

import random
from itertools import product

import pytest

from causal_verifiers import Judge

YES_NO = ["Yes", "No", "It does", "It is not", "It cannot be determined", "Not at all"]
SETS = ["{}", "{A}", "{B}", "{A, B}", "{A, B, X, Y}", "A", "B", "adjust for A", "adjust for B", "none"]
NUMBERS = ["0.3", "0.7", "30%", "0.3 to 0.7", "1 - 0.3", "The probability of Y is 0.3", "P(Y=0) = 0.7"]
# The question with a blank, the two premises that fill it, and answers of both polarities.
PAIRS = {
    "causes": (
        "A causes B. {}. Does A cause C?",
        ("B causes C", "C causes B"),
        [*YES_NO, "A causes C", "A does not cause C"],
    ),
    "edge": ("D causes A. {}. Does A directly cause C?", ("A causes C", "C causes A"), YES_NO),
    "doubtful edge": ("A causes B. {}. Does A cause C?", ("B causes C", "B might cause C"), YES_NO),
    "independent": (
        "A causes B. {}. Are A and C independent given B?",
        ("B causes C", "C causes B"),
        [*YES_NO, "They are independent", "A and C are dependent given B"],
    ),
    "valid": (
        "X causes Y. Z causes Y. {}. Is {{Z}} a valid adjustment set for the effect of X on Y?",
        ("Z causes X", "X causes Z"),
        [*YES_NO, "{Z} is valid", "It is invalid"],
    ),
    "sign": (
        "X causes Y. P(Y=1|X=0) = 0.5. {}. Does X increase the probability of Y on average?",
        ("P(Y=1|X=1) = 0.8", "P(Y=1|X=1) = 0.2"),
        [*YES_NO, "0.3", "-0.3", "The effect is 0.3", "It is negative", "X raises the chance of Y"],
    ),
    "children": (
        "Y causes Z. {}. What are the children of X?",
        ("A causes X. X causes B", "B causes X. X causes A"),
        SETS,
    ),
    "parents": (
        "Y causes Z. {}. What are the parents of X?",
        ("X causes A and Y. B leads to X", "X causes B and Y. A leads to X"),
        SETS,
    ),
    "adjustment": (
        "X causes Y. A causes Y. B causes Y. {}. Give a valid adjustment set for the effect of X on Y.",
        ("A causes X. X causes B", "B causes X. X causes A"),
        SETS,
    ),
    "all sets": (
        "X causes Y. A causes Y. B causes Y. {}. List all minimal adjustment sets for the effect of X on Y.",
        ("A causes X", "B causes X"),
        SETS,
    ),
    "choice": (
        "X causes Y. A causes Y. B causes Y. {}. "
        "Which of these is a valid adjustment set for the effect of X on Y? (A) {{A}} (B) {{B}}",
        ("A causes X", "B causes X"),
        [*SETS, "(A)", "option B", "not A", "which leaves B", "the first option"],
    ),
    "complement": ("Y causes Z. {}. What is P(Y=0)?", ("P(Y=1) = 0.3", "P(Y=1) = 0.7"), NUMBERS),
    "complement in words": (
        "Y causes Z. {}. What is P(Y=0)?",
        ("The probability of Y is 0.3", "The probability of Y is 0.7"),
        [*NUMBERS, "Y has chance 0.3", "Y has chance 0.7"],
    ),
    "path": (
        "X causes A. X causes B. {}. Give a directed path from X to Y.",
        ("A -> Y", "B -> Y"),
        ["X -> A -> Y", "X -> B -> Y", "X -> A", "X -> B", "none"],
    ),
    "formula": (
        "X causes Y. Z causes Y. {}. Give an expression for P(Y | do(X)) in terms of observed probabilities.",
        ("Z causes X", "X causes Z"),
        ["P(Y | X)", "sum_z P(Y | X, z) P(z)", "P(Y | do(X))"],
    ),
}
FRAMES = ["{}"] * 6 + ["\\boxed{{{}}}", "<answer>{}</answer>", "Answer: {}", "So {}", "The answer is {}"]
JOINTS = [". ", ". ", "\n", " ", ", ", " or ", " and ", ", but ", ", so ", ". Wait, ", " if "]


def completions(questions, answers, generator):
    echoes = sorted({sentence for question in questions for sentence in question.split(". ")})
    pieces = [*echoes, *answers]
    yield from (f"{first}. {second}." for first, second in product(pieces, repeat=2))
    yield from ("\n".join(both) for both in product([*questions, *answers], repeat=2))
    for _ in range(400):
        chosen = generator.choices(generator.choice([pieces, echoes]), k=generator.randint(2, 5))
        yield "".join(
            generator.choice(JOINTS) * bool(index) + generator.choice(FRAMES).format(piece)
            for index, piece in enumerate(chosen)
        )


@pytest.mark.parametrize("name", PAIRS)
def test_no_completion_is_paid_for_both_questions(name):
    template, premises, answers = PAIRS[name]
    questions = [template.format(premise) for premise in premises]
    judges = [Judge(question) for question in questions]
    rewards = {
        completion: tuple(judge.verify(completion).reward for judge in judges)
        for completion in completions(questions, answers, random.Random(name))
    }
    assert [completion for completion, paid in rewards.items() if paid == (1, 1)] == []
    assert {(1, 0), (0, 1)} <= set(rewards.values())
