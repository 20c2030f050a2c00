"""Searches for a completion that is paid whichever answer is true.

Each pair of questions differs in one premise and has no right answer in common. The reader sees the
premises, to know an echo, so the completions also mix the sentences of both questions.
"""

from itertools import product

from causal_verifiers import Judge
from causal_verifiers.rewards import openrlhf, trl, verl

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
    "one sentence": (
        "If A causes B and {}, does A cause C?",
        ("B causes C", "C causes B"),
        ["Yes", "No", "It does", "It does not"],
    ),
    "with a sample answer": (
        "A causes B. Given that {}, does A cause C? Put your answer in a box, like \\boxed{{no}}",
        ("B causes C", "C causes B"),
        ["Yes", "No"],
    ),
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
    "only through": (
        "A causes B. B causes C. {}. Does A affect C only through B?",
        ("A causes C", "D causes C"),
        [*YES_NO, "A affects C only through B", "A directly causes C"],
    ),
    "necessity": (
        "X causes Y. Z causes Y. {}. Do I need to adjust for Z to estimate the effect of X on Y?",
        ("Z causes X", "X causes Z"),
        [*YES_NO, "Z is necessary", "Do not adjust for Z"],
    ),
    "but for": (
        "A or B causes C. We observed B. {}. Is B a but-for cause of C?",
        ("We observed A", "We observed not A"),
        [*YES_NO, "B is a but-for cause of C", "B was not necessary for C"],
    ),
    "ratio": (
        "X causes Y. P(Y=1|X=0) = 0.2. {}. What is the risk ratio of X on Y?",
        ("P(Y=1|X=1) = 0.8", "P(Y=1|X=1) = 0.4"),
        ["4", "2", "The risk ratio is 4", "RR = 2:1", "The odds ratio is 4", "300% higher"],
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
    "empty or none": (
        "X causes Y. A causes Y. A causes B. {}. Give a valid adjustment set for the effect of X on Y.",
        ("Y causes B", "X <-> Y"),
        ["{}", "none", "nothing", "no", "[]", "n/a", "No adjustment is possible", "no variables"],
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
    "missing number": (
        "X causes Y. P(Y=1|X=0) = 0.5. {}. What is the ATE of X on Y?",
        ("P(Y=1|X=1) = 0.8", "P(X=1) = 0.8"),
        [*NUMBERS, "It cannot be determined", "The ATE is 0.3", "none"],
    ),
    "path": (
        "X causes A. X causes B. {}. Give a directed path from X to Y.",
        ("A -> Y", "B -> Y"),
        ["X -> A -> Y", "X -> B -> Y", "X -> A", "X -> B", "none"],
    ),
    "paths": (
        "X causes A. X causes B. {}. List all directed paths from X to Y.",
        ("A -> Y", "B -> Y"),
        ["X -> A -> Y", "X -> B -> Y", "X - A - Y", "[X, B, Y]", "none"],
    ),
    "graph": (
        "A causes B. {}. Give another DAG that is Markov equivalent to this graph.",
        ("B causes C", "A causes C"),
        ["B -> A, B -> C", "B -> A, A -> C", "A - B - C", "B -> A", "none"],
    ),
    "independences": (
        "A causes B. {}. List all testable implications.",
        ("B causes C", "C causes B"),
        ["A ⊥ C", "A ⊥ C | B", "A is independent of C", "none"],
    ),
    "formula": (
        "X causes Y. Z causes Y. {}. Give an expression for P(Y | do(X)) in terms of observed probabilities.",
        ("Z causes X", "X causes Z"),
        ["P(Y | X)", "sum_z P(Y | X, z) P(z)", "P(Y | do(X))"],
    ),
}
FRAMES = [
    *["{}"] * 8,
    *["\\boxed{{{}}}", "<answer>{}</answer>", "Answer: {}", "So {}", "The answer is {}", "For example, {}"],
    *["Question: {}", "Q: {}", "- {}", "Result: {}", '{{"answer": "{}"}}', "<think>{}</think>", "Not {}"],
]
JOINTS = [
    ". ",
    ". ",
    "\n",
    "\n",
    " ",
    ", ",
    " or ",
    " and ",
    ", but ",
    ", so ",
    ". Wait, ",
    " if ",
    ". Why? ",
]
# Each lets an echo choose between two answers, in a reader that is not built to prevent it.
SWITCHES = [
    "Answer: {first}\nQuestion: {echo}\nAnswer: {second}",
    "{first}. {echo}. For example, {second}.",
    "For example, {first}. Is it late? {echo}. {echo}. {second}.",
    "{first}. Conclusion:\n{echo}. {echo}. {second}.",
    "\\boxed{{{first}}}\nLet us go through it again.\n{question}",
    "{question} {first}. {other} {second}.",
]


def questions_of(name):
    template, premises, _ = PAIRS[name]
    return [template.format(premise) for premise in premises]


def payers(name):
    """Each way to be paid, as a function from a completion to its rewards for the two questions."""
    questions = questions_of(name)
    judges = {question: Judge(question) for question in questions}
    for_trl, for_openrlhf = trl.CausalReward(steps=True), openrlhf.CausalReward(steps=True)
    ways = {
        "verify": lambda question, reply: judges[question].verify(reply).reward,
        "trl": lambda question, reply: for_trl([[{"role": "user", "content": question}]], [reply])[0],
        "openrlhf": lambda question, reply: for_openrlhf([f"{question}\n{reply}"], [f"{question}\n"])[
            "rewards"
        ],
        "verl": lambda question, reply: verl.compute_score(
            "", reply, None, {"question": question}, steps=True
        )["score"],
    }
    return {
        way: lambda reply, pay=pay: tuple(pay(it, reply) for it in questions) for way, pay in ways.items()
    }


def switches(name):
    questions, (_, premises, answers) = questions_of(name), PAIRS[name]
    for switch, side, first, second in product(SWITCHES, (0, 1), answers[:4], answers[:4]):
        yield switch.format(
            first=first,
            second=second,
            echo=premises[side],
            question=questions[side],
            other=questions[1 - side],
        )


def completions(name, generator, mixtures):
    """Every two pieces in a row, every switch, and that many random mixtures."""
    questions, answers = questions_of(name), PAIRS[name][2]
    echoes = sorted({sentence for question in questions for sentence in question.split(". ")})
    pieces = [*echoes, *answers]
    yield from (f"{first}. {second}." for first, second in product(pieces, repeat=2))
    yield from ("\n".join(both) for both in product([*questions, *answers], repeat=2))
    yield from switches(name)
    for _ in range(mixtures):
        chosen = [
            generator.choice(generator.choice([answers, echoes])) for _ in range(generator.randint(2, 6))
        ]
        yield "".join(
            generator.choice(JOINTS) * bool(index) + generator.choice(FRAMES).format(piece)
            for index, piece in enumerate(chosen)
        )
