import pytest

from causal_verifiers import verify

FORK = "Z causes X. Z causes Y. X causes M. M causes Y. W causes Z. "
PREMISES = "Z → X. Z → Y. X → M. M → Y. W → Z. "
PADDING = "W is a parent of Z. W does not directly cause M. 0.5 + 0.2 = 0.7. "
VALID = FORK + "Is {%s} a valid adjustment set for the effect of X on Y?"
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
    (FORK + "Is M a mediator of the effect of X on Y?", "yes", "M is a mediator.", "We have X → M → Y."),
    (
        FORK + "Find a valid adjustment set for the effect of X on Y.",
        "{Z}",
        "{Z} is valid.",
        "Z blocks X ← Z → Y.",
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
    assert reward(question, reason, "no" if answer == "yes" else "yes") == 0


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
