"""No completion makes a reader crash or take long."""

import random
import time

import pytest

from causal_verifiers.queries.adjustment import FindAdjustment
from causal_verifiers.queries.composite import Choice, Option
from causal_verifiers.queries.equivalence import FindEquivalenceClass, Implications
from causal_verifiers.queries.identification import Estimand
from causal_verifiers.queries.paths import FindPath, Paths
from causal_verifiers.queries.quantities import Compare, Effect
from causal_verifiers.queries.structure import Causes, Relatives
from tests.support.replies import read

QUERIES = [
    Causes("A", "C"),
    Compare(Effect("X", "Y"), ">"),
    Choice((Option("A", Causes("A", "C"), ("Z",)), Option("B", Causes("A", "B"), text="A -> B"))),
    Relatives("C", "parents"),
    FindAdjustment("X", "Y", want="all"),
    FindPath("X", "Y"),
    Paths("X", "Y"),
    Effect("X", "Y"),
    Estimand("X", "Y"),
    FindEquivalenceClass(),
    Implications(),
]
FLOODS = [
    "<answer>",
    "<think>",
    "</think>",
    "\\boxed{",
    "{",
    "yes no ",
    "Answer: ",
    "A -> B, ",
    "P(",
    "1 ",
    "A, ",
    "if A, it is. ",
    "some 1 with ",
]
PIECES = [
    *FLOODS,
    *"})([]\"':,.?=|-*_\\/%0ABCXYZ⊥∅İ²٣ſ \n\ud800\U00040001",
    *["</answer>", "0.5", "1e99", "<-", "<->", "yes", "no", "not", "or", "and", "if", "so", "wait", "none"],
    *["sum_z", "do(", "\\frac{", "\\text{", "causes", "given", "is", "the", "set", "adjust for", "\n- "],
    *['{"answer": ', "the answer is ", "ſix", "yeſ"],
]


@pytest.mark.parametrize("flood", FLOODS)
def test_a_megabyte_of_one_thing(flood):
    completion = flood * (1_000_000 // len(flood))
    for query in QUERIES:
        start = time.process_time()
        read(completion, query)
        assert time.process_time() - start < 20, query  # work that grew quadratically would take minutes


@pytest.mark.parametrize("query", QUERIES, ids=lambda query: query.kind)
def test_any_text_reads_as_a_plain_value(query):
    generator = random.Random(query.kind)
    for _ in range(400):
        completion = generator.choice(["", " "]).join(generator.choices(PIECES, k=generator.randint(1, 12)))
        given = read(completion, query)
        assert given is None or isinstance(given, str | float | list | dict)
        assert "\0" not in str(given)
