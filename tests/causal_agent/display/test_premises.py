from causal_agent.display.premises import premise_sections
from causal_verifiers import CausalGraph, Problem
from causal_verifiers.premises import Doubt, Equation, Independence, Probability
from causal_verifiers.queries.structure import Causes


def test_every_premise_is_written_out():
    problem = Problem(
        CausalGraph([("x", "y")], nodes=["z"], bidirected=[("x", "u")], latent=["u"]),
        Causes("x", "y"),
        doubts=(Doubt("z", "y"),),
        values={"x": ("low", "high")},
        probabilities=(
            Probability({"z": "1"}, 0.1 + 0.2),
            Probability({"y": "1"}, 0.5, {"z": "0"}, {"x": "low"}),
        ),
        equations=(Equation("y", ({"x": "high", "z": "1"}, {"u": "0"})),),
    )
    assert premise_sections(problem) == {
        "Graph": ["x -> y", "u <-> x", "with no edges: z", "unobserved: u", "perhaps z -> y"],
        "Values": ["x is one of: low, high"],
        "Probabilities": ["P(z = 1) = 0.3", "P(y = 1 | do(x = low), z = 0) = 0.5"],
        "Equations": ["y = 1 exactly when: x = high and z = 1, or u = 0"],
    }


def test_unknown_edges_are_not_shown_as_absent():
    stated = (Independence("a", "c", ("b",)), Independence("a", "b", holds=False))
    problem = Problem(CausalGraph(nodes=["a", "b", "c"]), Causes("a", "b"), independences=stated)
    assert premise_sections(problem) == {
        "Graph": ["any DAG over a, b, c that fits the independences"],
        "Independences": ["a and c are independent given b", "a and b are dependent"],
    }
