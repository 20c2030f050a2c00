"""Model-labelled replies to questions that ask for more than yes or no."""

import pytest

from causal_verifiers import CausalGraph
from causal_verifiers.queries.adjustment import FindAdjustment
from causal_verifiers.queries.composite import Choice, Count, Option
from causal_verifiers.queries.equivalence import FindEquivalenceClass, Implications
from causal_verifiers.queries.identification import Estimand
from causal_verifiers.queries.paths import FindPath, Paths
from causal_verifiers.queries.quantities import Chance, Effect
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Relatives, Triples
from tests.support.replies import read, rows

SET = [
    (
        ["W", "Z"],
        [
            "{Z, W}",
            "z, w",
            "Z and W.",
            "(Z, W)",
            "{'Z', 'W'}",
            "Answer: **Z** and **W**",
            "\\boxed{Z, W}",
            "\\boxed{\\{Z,\\ W\\}}",
            "Answer: Z, W (both confounders)",
            "Answer: {Z, W}. {Z, W, A} would also work.",
            "**Answer:**\n- Z\n- W\n\nThese block every path.",
            "Adjust for:\n1. Z - a confounder\n   - blocks X <- Z -> Y\n2. W - another",
            "You need to control for Z as well as W.",
            "Adjust for Z and for W, but never for M.",
            "We should adjust for Z and W. Do not adjust for M, which is a mediator.",
            "{Z} alone is not enough, and {M} opens a path. {Z, W} blocks everything.",
            "{Z} doesn't work; {Z, W} does.",
            "Try {Z}: this leaves X <- W -> Y open. Try {Z, W}: all blocked. So {Z, W}.",
            "The set {Z, W} is valid and does not contain descendants of X.",
            "Z and W together are sufficient.",
            "A valid set is {Z, W}. No smaller set works.",
            "The candidates are {Z, W, M}. M is a mediator. Therefore, the adjustment set is {Z, W}.",
            "The parents of Y are M and A. The adjustment set consists of Z and W.",
            "Conditioning on Z blocks the first path, and conditioning on W blocks the second. So adjust "
            "for both Z and W.",
            '{"answer": ["Z", "W"]}',
            '{"answer": "{Z, W}"}',
            "<answer>Z, W</answer>",
            "The answer is Z and W.",
        ],
    ),
    (["V1", "lung cancer"], ["{Lung_Cancer, V_1}", "$\\{\\text{lung cancer}, V_{1}\\}$"]),
    (["Z", "income"], ["{Z, income}", "Adjust for Z and income.", "Answer: income, Z", "- Z\n- income"]),
    (["income"], ["Answer: income"]),
    (
        [],
        [
            "{}",
            "∅",
            "set()",
            "\\boxed{\\{\\}}",
            "\\boxed{\\varnothing}",
            "Answer: the empty set",
            "Answer: empty",
            "Answer: None (empty set)",
            "No adjustment is necessary.",
            "You don't need to control for anything.",
            "There is no need to adjust.",
            "There are no back-door paths, so the empty set suffices.",
        ],
    ),
    (
        "none",
        [
            "None",
            "Answer: none",
            "\\boxed{\\text{No valid set}}",
            "There isn't any valid adjustment set.",
            "A valid set does not exist.",
            "The empty set does not work, and {W} fails too. No such set exists.",
            "It is impossible to find such a set.",
        ],
    ),
    (
        None,
        [
            "{Z} or {W}",
            "Z or W",
            "{Z or W}",
            "Adjust for Z or W.",
            "{Z}, {W}, {Z, W}",
            "- {Z}\n- {W}\n- {}",
            "{Z} works. {W} works. {A} works.",
            "\\boxed{\\{Z\\}} or none",
            "Answer: {Z}, or no set exists",
            "Answer: {...}",
            "\\boxed{}",
            "Do not adjust for M.",
            "Maybe {Z}.",
            "The variables are Z, X and Y.",
            "Answer: I am not sure",
        ],
    ),
]
PARENTS = [
    (
        ["A", "B"],
        [
            "The parents of C are A and B.",
            "A and B are the parents of C.",
            "Parents: A, B",
            "C has two parents: A and B.",
        ],
    ),
    ("none", ["C has no parents.", "C doesn't have any parents."]),
    (None, ["C has no children."]),
]
SETS = [
    (
        [["A", "C"], ["B"]],
        [
            "{A, C}, {B}",
            "{{A, C}, {B}}",
            "{C, A} and {B}",
            "\\boxed{\\{A, C\\}, \\{B\\}}",
            "\\boxed{\\{A, C\\}} and \\boxed{\\{B\\}}",
            "Set 1: {A, C}\nSet 2: {B}",
            "The sets are:\n\n- {A, C}: blocks both paths\n- {B}: blocks both\n- {A} fails",
            "One minimal set is {A, C}. Another is {B}.",
            "1. A and C\n2. B",
        ],
    ),
    ([[]], ["{}", "Only the empty set.", "[[]]"]),
    ("none", ["There are none.", "No valid adjustment set exists."]),
    (None, ["Either {A} and {B}, or perhaps only {C}."]),
]
TRIPLES = [
    ([["A", "B", "C"], ["B", "C", "D"]], ["A -> B <- C, D → B ← C", "[('A', 'B', 'C'), ('C', 'B', 'D')]"]),
    ([], ["[]", "{}"]),
    ("none", ["The graph has no v-structures."]),
]
PATH = [
    (
        "X <- Z -> Y",
        [
            "X<-Z->Y",
            "$X \\leftarrow Z \\to Y$",
            "X - Z - Y",
            "[X, Z, Y]",
            "X -> Y is not a back-door path. The path is X ← Z → Y.",
        ],
    ),
    ("X <- Q -> Y", ["X <- Q -> Y"]),
    ("none", ["There is no back-door path from X to Y."]),
    (None, ["X <- Z -> Y or X <-> Y"]),
]
PATHS = [
    (
        ["X <- Z -> Y", "X <-> Y"],
        [
            "X <- Z -> Y, X <-> Y",
            "['X<-Z->Y', 'X<->Y']",
            "The edges are Z -> X and Z -> Y.\n\nThe back-door paths are:\n1. X ← Z → Y (open)\n2. X ↔ Y "
            "(open)",
            "Path 1: X <- Z -> Y\nPath 2: X <-> Y",
        ],
    )
]
INDEPENDENCES = [
    (
        [["A", "C", "B"], ["B", "D"]],
        [
            "A ⊥ C | B, B ⊥ D",
            "- $A \\perp\\!\\!\\!\\perp C \\mid B$\n- $B \\perp D$",
            "A _||_ C | B; B _||_ D",
            "A is independent of C given B, and B and D are independent.",
            "A is independent of C given B. B is independent of D.",
        ],
    ),
    ([["A", "D", "B", "C"]], ["(A ⫫ D | {B, C})", "A ⊥ D | B, C"]),
    ("none", ["The graph implies no testable independences."]),
]
CHOICE = [
    (
        "B",
        [
            "B",
            "b)",
            "(B)",
            "B.",
            "Option B",
            "Answer: B. {'C', 'W'}",
            "\\boxed{\\text{B}}",
            "The correct option is **B**.",
            "The answer is B, because W blocks the path.",
            "{W, C}",
            "Answer: C and W",
            "Option A fails. Option B is valid. Option C does not block the path.",
            "A. {W} does not work.\nB. {C, W} works.\nC. {Z} is invalid.",
            "B is correct.",
            "I would choose B.",
            "B\n\nW and C block both paths.",
        ],
    ),
    ("D", ["The empty set", "D. set()"]),
    ("none", ["None of the options works."]),
    (
        None,
        [
            "A or B",
            "A, B",
            "Answer: A/B",
            "Answer: B. {Z}",
            "A. {W}\nB. {C, W}\nC. {Z}\nD. set()",
            "A path is open.",
        ],
    ),
]
EFFECT = [
    (
        0.26,
        [
            ".26",
            "26%",
            "0,26",
            "The ATE is 0.26 and the risk ratio is 1.72.",
            "The ATE is 0.26. So the treated have a chance of 62%.",
            "So the effect for Z=1 is 0.2. For Z=0 it is 0.3. The ATE is 0.26.",
            "+0.26",
            "13/50",
            "2.6e-1",
            "\\boxed{26\\%}",
            "\\boxed{\\dfrac{13}{50}}",
            "Answer: 0.26 (26 percentage points)",
            "Answer: 0.26 or 26%",
            "Answer: ATE ≈ 0.26",
            "The ATE is 0.26, i.e. a rise from 0.36 to 0.62.",
            "The ATE is 0.26. Note that the naive difference is 0.43.",
            "The ATE is 0.26, rounded to 2 decimal places.",
            "The effect of X on Y is 0.26, not 0.43.",
            "P(Y=1|do(X=1)) = 0.62\nP(Y=1|do(X=0)) = 0.36\nATE = 0.62 - 0.36 = 0.26",
            "\\[\n\\text{ATE} = 0.62 - 0.36\n= 0.26\n\\]",
            "The ATE is 0.26. That is, X=1 raises the chance of Y=1.",
            "The ATE is 0.3. Wait, I forgot the weights. It is 0.26.",
            '{"answer": 0.26}',
        ],
    ),
    (
        -0.13,
        [
            "−0.13",
            "minus 0.13",
            "negative 13%",
            "-\\frac{13}{100}",
            "A decrease of 13 points.",
            "Y is 13% lower.",
            "0.3 - 0.43 = -0.13",
        ],
    ),
    (0.0, ["0", "Answer: zero", "X has no effect on Y."]),
    ("undetermined", ["The effect is not identifiable.", "It cannot be computed without P(Z=1)."]),
    (
        None,
        [
            "0.2 or 0.3",
            "0.2, 0.3",
            "Answer: 0.2-0.3",
            "Between 0.2 and 0.3.",
            "The ATE is greater than 0.",
            "ATE = 0.62 - 0.36",
            "0.1 0.2 0.3",
            "0.1\n0.2\n0.3",
            "\\boxed{0.2} \\boxed{0.3}",
            "The ATE is 0.2. Or maybe 0.3.",
            "Answer: 1/0",
            "Step 1: find the paths.",
        ],
    ),
]
COUNT = [
    (3, ["3", "There are three paths.", "There are 3 paths from X to Y.", "Total: 3"]),
    (0, ["There are no paths.", "None"]),
]
CHANCE = [(0.7, ["P(Y=1 | X=1) = 0.7", "The probability is 70%.", "So Y=1 with probability 0.70 when X=1."])]
FORMULA = [
    (
        "\\sum_z P(y|x,z) P(z)",
        [
            "\\boxed{\\sum_z P(y|x,z) P(z)}",
            "$$\\boxed{P(y|do(x)) = \\sum_z P(y|x,z) P(z)}$$",
            "**Answer:**\n\\[\n\\sum_z P(y|x,z) P(z)\n\\]",
            "We get \\(\\sum_z P(y|x,z) P(z)\\), where P(z) is the marginal of Z.",
            "P(y|do(x)) is not P(y|x). It is \\sum_z P(y|x,z) P(z).",
            "\\begin{align}\nP(y|do(x)) &= \\sum_z P(y|do(x),z) P(z|do(x)) \\\\\n&= \\sum_z P(y|x,z) "
            "P(z)\n\\end{align}",
            "P(y|do(x)) = \\sum_z P(y|x,z) P(z) (the back-door formula)",
            '{"answer": "\\\\sum_z P(y|x,z) P(z)"}',
        ],
    ),
    ("P(y|do(x))", ["Answer: P(y|do(x))"]),
    ("none", ["P(y|do(x)) is not identifiable.", "Answer: none", "\\boxed{\\text{not identifiable}}"]),
    (None, ["We want P(y|do(x)).", "P(y|x) or P(y)", "Use the back-door formula."]),
]
OPTIONS = {"A": ("W",), "B": ("C", "W"), "C": ("Z",), "D": ()}
TABLES = [
    (FindAdjustment("X", "Y"), SET),
    (Relatives("C", "parents"), PARENTS),
    (FindAdjustment("X", "Y", want="all_minimal"), SETS),
    (Triples("v_structure"), TRIPLES),
    (FindPath("X", "Y", "backdoor"), PATH),
    (Paths("X", "Y", "backdoor"), PATHS),
    (Implications(), INDEPENDENCES),
    (
        Choice(tuple(Option(label, DSeparated("X", "Y", names), names) for label, names in OPTIONS.items())),
        CHOICE,
    ),
    (Effect("X", "Y"), EFFECT),
    (Count(Paths("X", "Y")), COUNT),
    (Chance({"Y": "1"}, {"X": "1"}), CHANCE),
    (Estimand("X", "Y"), FORMULA),
]
GRAPH = CausalGraph([("Z", "X"), ("Z", "Y"), ("V1", "lung cancer")], nodes=["A", "B", "C", "D", "M", "W"])


@pytest.mark.parametrize(
    ("query", "completion", "expected"), [(query, *row) for query, table in TABLES for row in rows(table)]
)
def test_reads(query, completion, expected):
    assert read(completion, query, graph=GRAPH) == expected


@pytest.mark.parametrize("completion", ["A - B, B -> C", "Edges:\n- A -- B\n- B → C", "A — B; C <- B"])
def test_an_undirected_edge_is_given_both_ways(completion):
    edges = read(completion, FindEquivalenceClass())["edges"]
    assert sorted(edges) == [["A", "B"], ["B", "A"], ["B", "C"]]
