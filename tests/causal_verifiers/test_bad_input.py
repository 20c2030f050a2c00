"""Short seeded runs of the searches that `evals/robustness.py` runs at length."""

from random import Random

import pytest

from causal_verifiers import Judge, solve
from causal_verifiers.answers import Form
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.formats import read_graph
from tests.support.floods import QUESTIONS
from tests.support.fuzzing import TARGETS


@pytest.mark.parametrize("target", TARGETS)
def test_a_reader_raises_only_what_it_documents(target):
    make, read = TARGETS[target]
    for seed in range(80):
        read(*make(Random(f"{target} {seed}")))


def test_the_floods_have_a_question_for_every_form_of_answer():
    assert {solve(question).problem.query.form for question in QUESTIONS.values()} == set(Form)


@pytest.mark.parametrize(
    "text",
    [
        "digraph { " + "".join(f"node [k{index}=1] " for index in range(51)) + "a -> b }",
        'dag { a -> b [label="' + "k " * 5000 + '"] }',
        'digraph { a [label="' + "k" * 501 + '"] }',
    ],
)
def test_what_could_be_copied_to_every_node_is_limited(text):
    with pytest.raises(Invalid, match="limit"):
        read_graph(text)


def test_a_graph_label_may_have_an_empty_field_or_make_no_sense():
    question = "Twas brillig. Which toves gyre?"
    label = {"edges": [["A", "B"], ["C", "B"]], "bidirected": None}
    assert Judge(question, label).verify("A -> B, C -> B").verdict == "correct"
    nested = []
    for _ in range(5000):
        nested = [nested]
    for nonsense in ({"edges": [["A"]]}, {"edges": 2}, nested):
        assert Judge(question, nonsense).verify("A -> B").verdict != "correct"


@pytest.mark.parametrize("form", QUESTIONS)
def test_a_reply_may_hold_the_code_points_that_stand_for_variables(form):
    for reply in ("P(Y | X) \U00050000.", "\\boxed{A} or \U00050000", "So \U00050000 is right. Option A."):
        assert Judge(QUESTIONS[form]).verify(reply, steps=True).verdict != "unverifiable"
