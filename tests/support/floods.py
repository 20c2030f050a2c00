"""A question for each form of answer, and long replies that are made to be slow to read."""

import re
from functools import cache
from itertools import count
from random import Random

_GRAPH = "Z causes X. Z causes Y. X causes A. A causes Y. A causes C. B causes C. B causes Z. "
_NUMBERS = "X causes Y. P(X=1) = 0.5. P(Y=1|X=1) = 0.8. P(Y=1|X=0) = 0.5. "
QUESTIONS = {
    "yes or no": _GRAPH + "Does A cause C?",
    "independence": _GRAPH + "Are A and B independent given C?",
    "sign": _NUMBERS + "Does X increase the probability of Y on average?",
    "choice": _GRAPH + "Which of these is a valid adjustment set for the effect of X on Y? (A) {Z} (B) {B}",
    "set": _GRAPH + "What are the parents of C?",
    "sets": _GRAPH + "List all minimal adjustment sets for the effect of X on Y.",
    "path": _GRAPH + "Give a directed path from X to Y.",
    "paths": _GRAPH + "List all paths from X to Y.",
    "number": _NUMBERS + "What is the ATE of X on Y?",
    "ratio": _NUMBERS + "What is the risk ratio of X on Y?",
    "necessity": _GRAPH + "Do I need to adjust for Z to estimate the effect of X on Y?",
    "formula": _GRAPH + "Give an expression for P(Y | do(X)).",
    "graph": "A causes B. B causes C. Give another DAG that is Markov equivalent to this graph.",
    "independences": "A causes B. B causes C. List all testable implications.",
    "counterfactual": "A causes B. A or B causes C. We observed A. Would C occur if not A instead of A?",
}
# @ becomes a variable and # a number, anew each time, so that no cache can hide the work.
FLOODS = [
    "<answer>", "<think>", "</think>", "<answer>@</answer>", "<answer>x ", "\\boxed{", "\\boxed{#}", "{", "}",
    "yes no ", "Answer: ", "Answer: @ or\n", 'answer": "', '{"a#": "@", ', "\\text{", "\\frac{#}", "<|", " ",
    "\n", "\n ", ".", ". ", "? ", ",", ", ", "-", "(", "() ", "*", '"', "a", "1", "# ", "@, ", "@ ", "é",
    "if @, it is. ", "@. ", "@\n", "- @\n", "No, @ but ", "some # with ", "therefore ", "so @, ", "wait, ",
    "@ causes @. ", "@ causes @ and ", "@ -> @, ", "@ -> ", "{@, @} ", "@ ⊥ @ | @, ", "option @ ", "|@|@|\n",
    "It blocks it. ", "@ and @ are independent given @, @ and @. ", "@ is a collider, which causes @, ",
    "Cut the arrows into @. The path @ -> @ <- @ is open. ", "{@, @} is a valid adjustment set. ", "@=1, ",
    "P(", "P(@|@) ", "0.# + ", "0.# × 0.# = 0.#. ", "0.# = ", "= 0.#\n", "#/#/", "P(Y=1|X=1) = 0.#. ",
    "P(@|do(@)) = sum_@ P(@|@,@) P(@). ", "P(@) = ", "since @, ", "the answer is ", "@ and ", "it ",
    "@ is not @, @ and @ or @, ", "so @ blocks @ <- @ -> @ given @ and @, and it is open. ", "|", "1+",
    "1=1+1=", "{@} x ", "@ -> @ x ", "(@) x ", "P(@) x ", "# x ", "risk ratio #% ",
    "P(Y|do(X)) = sum_Z P(Y|X,Z) P(Z) P(A') P(A'') P(B') P(B'') P(C') P(C'') P(Z') P(@'''') P(@*). ",
]  # fmt: skip


@cache
def _repeated(stretch, size):
    generator, numbers = Random(size), count(11)

    def filled(blank):
        return generator.choice("ABCXYZ") if blank[0] == "@" else str(next(numbers))

    return re.sub("[@#]", filled, stretch * (min(size, 120_000) // len(stretch) + 1))


def flood(stretch, size, line=None):
    """The stretch, repeated to `size` characters, perhaps in lines that are short enough to be read."""
    part = _repeated(stretch, size)
    if line:
        part = "\n".join(part[start : start + line] for start in range(0, len(part), line))
    return (part * (size // len(part) + 1))[:size]
