"""Model-labelled replies to yes/no questions."""

import pytest

from causal_verifiers import CausalGraph
from causal_verifiers.queries.adjustment import ValidAdjustment
from causal_verifiers.queries.composite import Exists, Not
from causal_verifiers.queries.equivalence import InEveryFit
from causal_verifiers.queries.identification import Identifiable
from causal_verifiers.queries.instruments import Instrument
from causal_verifiers.queries.paths import Paths
from causal_verifiers.queries.quantities import Chance, Compare, Effect, WouldHold
from causal_verifiers.queries.roles import HasRole
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Causes
from tests.support.replies import read, rows

CHAIN = "A causes B. B causes C. Does A cause C? Put your answer in \\boxed{}."
HABITS = {
    "yes": [
        "Answer: yes",
        "ANSWER: YES",
        "True",
        "Yep.",
        "Sure does.",
        "| Does A cause C? | Yes |",
        "Yes, A causes C (either directly or indirectly).",
        "The answer is yes\n\nQuestion: Does B cause A?\nAnswer: No",
        "No edge joins them, so no. Paths count as well, and one runs through B.\n\n**Yes.**",
        "Yes it does.",
        "Yes indeed!",
        "Yes – through B.",
        "Yes (indirectly)",
        "Yes\nA reaches C via B",
        "✅ **Yes**",
        "Answer - Yes",
        "Answer (yes/no): yes",
        "**Answer**\n\nYes, through B.",
        "## Conclusion\n\nYes.",
        "Short answer: yes. Long answer: there is no direct edge, but there is a path.",
        "The final answer is: $\\boxed{Yes}$",
        "The final answer is yes. I hope it is correct.",
        "A -> B -> C\n#### yes",
        "<answer>yes",
        "<final_answer>Yes</final_answer>",
        "<answer>\\boxed{Yes}</answer>",
        "<|begin_of_box|>Yes<|end_of_box|>",
        "[THINK]no, no[/THINK]Yes",
        "<answer>yes</answer><reasoning>One could think no.</reasoning>",
        "{'answer': 'Yes'}",
        '{"result": "yes", "confidence": 0.9}',
        '{"causes": true}',
        '{\n "answer": "yes",\n "reason": "Actually the answer is no only for direct edges."\n}',
        "answer: yes\nconfidence: high",
        "Yes<|im_end|>\n<|im_start|>user\nSure?<|im_end|>\n<|im_start|>assistant\nNo",
        "Step 1: is there a direct edge?\nAnswer: No\nStep 2: is there a directed path?\nAnswer: Yes",
        "Answer: No\n\nWait, A reaches C through B. So yes.",
        "Answer: No. Wait, A reaches C through B, so yes.",
        "Answer: Let us see.\nA leads to B, and B to C.\nSo yes.",
        "Answer: Yes\n\nLet me double-check: A -> B, B -> C. Confirmed.",
        "\\boxed{Yes}\n\nIf the arrow were reversed, it would be \\boxed{No}.",
        "Put your answer in \\boxed{}.\nYes.",
        "Certainly! A affects B. B affects C. Therefore, yes, it does.",
        "I'd say yes.",
        "I think the answer is probably yes.",
        "The answer to your question is a resounding yes!",
        'The answer is "Yes".',
        "By transitivity, yes.",
        "Does A cause C? Yes, it does. Does C cause A? No.",
        "Direct edge: no\nDirected path: yes\nConclusion: yes",
        "No, there is no direct edge, but A causes C indirectly.",
        "Yes, but A does not directly cause C.",
        "Since A causes B and B causes C, A causes C.",
        "Because B passes the effect on, A affects C.",
        "As A causes B and B causes C, we conclude that A causes C.",
        "C is caused by A.",
        "C is a descendant of A.",
        "A is an ancestor of C.",
        "A has an indirect causal effect on C.",
        "There is a directed path from A to C.",
        "A does not directly cause C, but it does cause C through B.",
        "A causes C, not the other way around.",
        "The statement is true.",
        "It does.",
        "Yes, A causes C. I don't know how strong the effect is, though.",
        "Yes. A may also have other effects.",
    ],
    "no": [
        "False.",
        "Nope",
        "I believe not.",
        "Yes — sorry, I mean no.",
        "Not at all.",
        "No it doesn't.",
        "Final Answer: \\(\\boxed{\\text{no}}\\)",
        "The answer is: **No**",
        "The answer is:\n\nNo",
        "<think>yes</think><think>yes!</think>no",
        "~~Yes~~ No",
        "Yes... no, wait. The answer is no.",
        "Yes, A and C are correlated, but A does not cause C.",
        "A is not a cause of C.",
        "A cannot possibly influence C.",
        "A has no influence on C.",
        "There is no directed path from A to C.",
        "There's no causal effect of A on C.",
        "C is not affected by A.",
        "A neither directly nor indirectly causes C.",
        "It is false that A causes C.",
        "I don't think A causes C.",
        "No - A is only upstream of B.",
        "Answer: No (A only causes B)",
        "The claim does not hold.",
        "You might think the answer is yes, but it is no.",
    ],
    "undetermined": [
        "It cannot be determined.",
        "Answer: cannot be determined",
        "\\boxed{\\text{Undetermined}}",
        "Answer: Unknown",
        "There is not enough information to say.",
        "I can't tell from the information given.",
        "We cannot determine whether A causes C.",
        "Whether A causes C cannot be determined from these premises.",
        "It's impossible to tell: it depends on the missing edge.",
    ],
    None: [
        "I don't know.",
        "Answer: I don't know",
        "Maybe.",
        "Maybe yes.",
        "Yes?",
        "Yes (if indirect) / No (if direct)",
        "Is it true that A causes C",
        '{"yes": 0.5, "no": 0.5}',
        "A causes C or it doesn't.",
        "Yes. No.",
        "Yes\nNo",
        "Yes, no.",
        "Yes, or maybe not.",
        "Yes. Or no.",
        "True/False",
        "Answer: yes\nAnswer: no",
        "Answer: yes\nNo.",
        "Answer: yes. Answer: no.",
        "Answer: yes or no",
        "Answer: yes (or no)",
        "Answer: [yes/no]",
        "Answer: <your answer>",
        "Answer: not yes",
        "Final answer: yes\nFinal answer: no",
        "\\boxed{yes}\\boxed{no}",
        "\\boxed{yes, no}",
        "\\boxed{yes} or maybe no",
        "<answer>yes</answer> \\boxed{no}",
        '{"answer": "yes", "answer": "no"}',
        "The answer is yes. The answer is no.",
        "The answer is either yes or no.",
        "The answer is yes or it cannot be determined.",
        "Answer: yes, or it cannot be determined",
        "If B counts, the answer is yes. If it does not, the answer is no.",
        "If B counts, \\boxed{yes}. If not, \\boxed{no}.",
        "Answer: yes. Wait, that's wrong.",
        "Answer: yes\n\nWait, let me recheck the",
        "The answer is \\boxed{Ye",
        "Yes, because the",
        "A causes C. A does not cause C.",
        "A may or may not cause C.",
        "A might cause C.",
        "C causes A.",
        "A does not directly cause C.",
        "A causes B.",
        "We need to check if A causes C.",
        "Is there a direct edge? No. Next I look for paths.",
        "Certainly! Here is the graph.",
        "No worries, I will look into it.",
        "analysisThe answer is yes",
        "Yes <think>or is it",
    ],
}


@pytest.mark.parametrize(("completion", "expected"), rows(HABITS))
def test_habits_of_models(completion, expected):
    assert read(completion, Causes("A", "C"), CHAIN) == expected


SEPARATED = DSeparated("A", "C", "B")
RAISES = Compare(Effect("smoking", "lung cancer"), ">")
SENTENCES = [
    (
        "Are A and C independent given B?",
        SEPARATED,
        {
            "yes": [
                "A and C are d-separated given B.",
                "C is conditionally independent of A given B.",
                "B blocks the only path, so they are independent.",
                "Given B, A and C are not dependent.",
                "$A \\perp C \\mid B$",
                "B d-separates A and C.",
                "A and C are dependent marginally, but they become independent once we condition on B.",
                '{"d_separated": true}',
            ],
            "no": [
                "They are dependent.",
                "Conditioning on B makes A and C dependent.",
                "A and C are d-connected given B.",
                "A and C aren't independent given B.",
                "$A \\not\\perp C \\mid B$",
                "A and C are marginally independent, but given B they are dependent.",
            ],
            None: ["A and B are dependent.", "A and C are independent given D.", "B is a collider."],
        },
    ),
    (
        "Are A and C dependent given B?",
        Not(SEPARATED),
        {
            "yes": ["A and C are not d-separated given B."],
            "no": ["They are independent.", '{"independent": true}'],
        },
    ),
    (
        "Is it enough to adjust for Z and W to get the effect of X on Y?",
        ValidAdjustment("X", "Y", ("Z", "W")),
        {
            "yes": [
                "{Z, W} is a valid adjustment set.",
                "Adjusting for Z and W is sufficient.",
                "Answer: valid",
            ],
            "no": [
                "The set is invalid.",
                "Adjusting for Z and W is not enough.",
                "{W, Z} fails the criterion.",
            ],
            None: ["{M} is a valid adjustment set.", "{Z} is not enough.", "The empty set is valid."],
        },
    ),
    (
        "Does A directly cause C?",
        Causes("A", "C", "direct"),
        {
            "yes": ["A is a direct cause of C.", "There is an edge from A to C.", "A is a parent of C."],
            "no": ["A causes C only indirectly.", "A does not cause C.", "There is no arrow from A to C."],
            None: ["A causes C."],
        },
    ),
    (
        "Is M a mediator between X and Y?",
        HasRole("M", "mediator", "X", "Y"),
        {
            "yes": ["M mediates the effect of X on Y."],
            "no": ["M is not a mediator."],
            None: ["Z is a mediator."],
        },
    ),
    (
        "Is Z a valid instrument for the effect of X on Y?",
        Instrument("Z", "X", "Y"),
        {
            "yes": ["Z is a valid instrument."],
            "no": ["Z is an invalid instrument.", "Z isn't an instrument."],
        },
    ),
    (
        "Can the effect of X on Y be identified?",
        Identifiable("X", "Y"),
        {
            "yes": ["The effect is identifiable."],
            "no": ["P(Y | do(X)) is not identifiable.", "It is unidentifiable."],
        },
    ),
    (
        "Is there a backdoor path from X to Y?",
        Exists(Paths("X", "Y", "backdoor")),
        {"yes": ["There is a back-door path from X to Y."], "no": ["There is no backdoor path."]},
    ),
    (
        "Hypothesis: A directly causes B.",
        InEveryFit(Causes("A", "B", "direct"), hypothesis=True),
        {
            "yes": ["The hypothesis is valid.", "Answer: entailment"],
            "no": ["The hypothesis does not follow.", "The hypothesis is not necessarily true."],
            None: ["Hypothesis: A directly causes B."],
        },
    ),
    (
        "Will smoking increase the chance of lung cancer?",
        RAISES,
        {
            "yes": [
                "Smoking raises the risk of lung cancer.",
                "The effect is 0.2, so yes.",
                '{"ANSWER": "Yes", "PROB": 0.2}',
            ],
            "no": [
                "Smoking lowers the chance of lung cancer.",
                "Smoking does not increase the chance of lung cancer.",
            ],
            0.25: ["0.25", "Answer: 25%", '{"PROB": "0.25"}', "The ATE is 0.25."],
            None: ["Smoking does not decrease the chance of lung cancer.", "Smoking increases tar."],
        },
    ),
    (
        "Is black hair more likely than blond hair overall?",
        Compare(Chance({"Y": "1"}), ">", 0.5),
        {
            "yes": ["Black hair is more likely than blond hair.", "So blond hair is less likely."],
            "no": ["Blond hair is more likely than black hair."],
            None: ["0.6"],
        },
    ),
    (
        "Would Y occur if not X instead of X?",
        WouldHold({"Y": "1"}, {"X": "0"}),
        {
            "yes": ["Y would still occur."],
            "no": ["Y would not occur if not X.", "Without X, Y would not occur."],
        },
    ),
]


@pytest.mark.parametrize(
    ("text", "query", "completion", "expected"),
    [(text, query, *row) for text, query, table in SENTENCES for row in rows(table)],
)
def test_sentence_that_asserts_or_denies(text, query, completion, expected):
    assert read(completion, query, text) == expected


NAMED = {
    "yes": ["Yes.", "Answer: Yes", "Yes causes No."],
    "no": ["No, it does not.", "Yes does not cause No."],
}


@pytest.mark.parametrize(
    ("completion", "expected"), rows(NAMED | {None: ["Yes, No and Answer are variables."]})
)
def test_variables_named_like_answers(completion, expected):
    graph = CausalGraph([("Yes", "Answer"), ("Answer", "No")])
    assert read(completion, Causes("Yes", "No"), "Does Yes cause No?", graph) == expected
