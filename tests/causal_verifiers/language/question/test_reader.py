import pytest

from causal_verifiers import CausalGraph, solve, verify
from causal_verifiers.graph.formats import read_graph
from causal_verifiers.language.question.reader import MAX_CHARACTERS
from causal_verifiers.premises import Probability


def edges(text):
    return {" ".join(edge) for edge in solve(f"{text} Is the graph acyclic?").problem.graph.edges}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A causes B, C and D cause E.", {"A B", "C E", "D E"}),
        ("A causes B, C and D.", {"A B", "A C", "A D"}),
        ("A causes B, which causes C and affects D.", {"A B", "B C", "B D"}),
        ("A causes B, which causes C, and affects D.", {"A B", "B C", "A D"}),
        ("A affects C through B.", {"A B", "B C"}),
        ("A affects C both directly and through B.", {"A B", "B C", "A C"}),
        ("A causes B. B causes C. Scratch that.", {"A B"}),
        ("A causes B. Correction: B causes A.", {"B A"}),
        ("A causes B. B correlates with A.", {"A B"}),
        ("A and B cause C and D respectively.", {"A C", "B D"}),
        ("Smoking causes\ncancer and\nstrokes.", {"smoking cancer", "smoking strokes"}),
        ("x5 causes it. it causes 2R. or causes it.", {"x5 it", "it 2R", "or it"}),
        ("Edges: (A, B). Bidirected edges: (B, C).", {"A B"}),
    ],
)
def test_edges_as_read(text, expected):
    assert edges(text) == expected


def test_a_refusal_quotes_the_sentence_and_suggests_a_form():
    solution = solve("A causes B. B sort of nudges C along. Does A cause C?")
    assert (solution.status, solution.answer) == ("unreadable", None)
    assert '"B sort of nudges C along"' in solution.explanation
    assert "A causes B and C" in solution.explanation


@pytest.mark.parametrize(
    ("text", "status", "reason"),
    [
        ("Tenure causes wage. Does tenure cause rage?", "invalid", 'Did you mean "wage"'),
        ("A causes B. A does not cause B. Does A cause B?", "invalid", "both states and denies"),
        ("Genes cause X and Y. DNA is unobserved. Is X a cause of Y?", "invalid", "no other premise"),
        ("A causes B. B may cause C. Does A cause C?", "undetermined", "B -> C"),
        ("A causes B. Does A cause B? Does B cause A?", "unreadable", "second question"),
        ("A causes B. B causes C. Does A cause C given B?", "unreadable", "does not use"),
        ("Rain causes mud. Deep mud causes delays. Does rain cause delays?", "unreadable", "one variable"),
        (
            "Rain causes mud. Mud jams cars and cars cause delays. Is rain a cause of delays?",
            "unreadable",
            "jams",
        ),
        ("A causes B.", "unreadable", "asks no question"),
        ("", "unreadable", "asks no question"),
    ],
)
def test_refusals_say_why(text, status, reason):
    solution = solve(text)
    assert solution.status == status
    assert reason in solution.explanation


def test_a_doubt_that_makes_no_difference_is_solved():
    assert solve("A causes B. B causes C. A may cause C. Does A cause C?").answer == "yes"


def test_a_set_must_work_however_a_doubt_turns_out():
    question = (
        "Z causes X and Y. X causes Y. W causes Y. W may cause X. Give a valid adjustment set for X on Y."
    )
    assert solve(question).answer == ["W", "Z"]
    assert verify(question, "Answer: {Z}").verdict == "incorrect"
    assert verify(question, "Answer: {Z, W}").verdict == "correct"


def test_a_graph_from_a_file_supplies_the_premises_and_the_effect():
    file = read_graph("dag { X [exposure] Y [outcome] Z -> X Z -> Y X -> Y }")
    assert solve("Give a minimal adjustment set.", file).answer == ["Z"]
    assert solve("Z is unmeasured. Is the effect identifiable?", file).answer == "no"
    assert solve("Does rain cause mud?", CausalGraph([("Rain", "Mud")])).answer == "yes"


def test_loose_phrases_are_tied_to_values_and_the_ties_are_shown():
    solution = solve(
        "Gardener affects lawn. For gardeners who water, the probability of a wet lawn is 80%. "
        "For gardeners who do not water, the probability of a dry lawn is 90%. "
        "Is the chance of a dry lawn smaller when observing gardeners who water?"
    )
    assert solution.answer == "yes"
    assert [probability.event["lawn"] for probability in solution.problem.probabilities] in (
        ["1", "0"],
        ["0", "1"],
    )
    assert any("gardeners who do not water" in assumption for assumption in solution.assumptions)


def test_values_with_no_natural_order_are_not_given_one():
    solution = solve(
        "Route affects delay. For people who take the bridge, the probability of delay is 10%. "
        "For people who take the tunnel, the probability of delay is 30%. Does route positively affect delay?"
    )
    assert solution.status == "unreadable"


def test_counts_give_the_size_of_each_group():
    solution = solve(
        "Z causes X and Y. X causes Y. With Z, Y occurred in 9 of 10 cases with X and 24 of 30 without. "
        "Without Z, Y occurred in 10 of 40 cases with X and 8 of 20 without. What is the ATE of X on Y?"
    )
    assert solution.answer == pytest.approx(0.4 * (0.9 - 0.8) + 0.6 * (0.25 - 0.4))


def test_a_table_of_probabilities():
    text = (
        "X causes Y.\n| X | P(Y=1 \\| X) |\n|---|---|\n| 1 | 0.7 |\n| 0 | 20% |\nWhat is the ATE of X on Y?"
    )
    solution = solve(text)
    assert Probability({"Y": "1"}, 0.2, {"X": "0"}) in solution.problem.probabilities
    assert solution.answer == pytest.approx(0.5)


def test_long_texts_are_read_and_overlong_ones_refused():
    chain = " ".join(f"n{index} causes n{index + 1}." for index in range(20_000))
    assert solve(f"{chain} Does n0 cause n20000?").answer == "yes"
    assert "limit" in solve("x" * (MAX_CHARACTERS + 1)).explanation
    assert solve("A causes B" + ", which causes C" * 500 + ". Does A cause C?").status == "unreadable"


@pytest.mark.parametrize(
    "numbers",
    [
        *(f"{name}(B|A) = 0.6. {name}(B|not A) = 0.3" for name in ("P", "Pr", "Prob", "E")),
        "E[B|A] = 0.6. E[B|not A] = 0.3",
        "The chance of B given A is 0.6",
        "The risk of B given no A is 0.3",
    ],
)
def test_a_cause_with_a_probability_is_no_equation(numbers):
    solution = solve(f"A causes B. {numbers}. We observed A and B. Would B occur if not A?")
    assert solution.status in ("unreadable", "undetermined")
