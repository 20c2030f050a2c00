import random

import pytest

from causal_verifiers.errors import Unreadable
from causal_verifiers.quantities.formula import Product, SumOver, Symbol, Term, in_standard_order
from causal_verifiers.quantities.formula_reading import read_formula
from causal_verifiers.quantities.formula_text import write_formula

X, Y, Z = map(Symbol, "XYZ")
ADJUSTED = SumOver((Z,), Product((Term((Y,), (X, Z)), Term((Z,)))))


@pytest.mark.parametrize(
    "text",
    [
        "sum_z P(y|x,z) P(z)",
        "sum over z of P(Y | X, Z) * P(Z).",
        "Σ_z P(y|x,z)·P(z)",
        "Σz P(y|x,z)×P(z)",
        "∑_{z∈Z} p(y∣x,z)p(z)",
        r"\sum_zP(y|x,z)P(z)",
        r"$$\sum\limits_{z \in \mathcal{Z}} \Pr\left(Y=y \mid X=x, Z=z\right) \cdot \Pr(Z=z)$$",
        r"\[ \boxed{P(y \mid \text{do}(x)) = \sum_{z} \mathbb{P}(y \,|\, x, z)\,\mathrm{P}(z)} \]",
        r"\sum_{z=0}^{1} P(y|x,z)P(z)",
        r"\sum_{z \in \{0,1\}} \big[ P(y|x,z)P(z) \big]",
        r"\int p(y|x,z) p(z) \, dz",
        r"\int_{-\infty}^{\infty} f(y|x,z) f(z) \mathrm{d}z",
        "∫ P(y|x,z) dP(z)",
        r"\mathbb{E}[Y|do(x)] = \sum_z \mathbb{E}[Y|x,z] P(z)",
        "E_Z[P(y|x,Z)]",
        r"\mathbb{E}_{z \sim P(z)}[P(y|x,z)]",
        r"\begin{aligned} P(y|do(x)) &= \sum_z P(y|do(x),z)P(z|do(x)) \\"
        r"&= \sum_z P(y|x,z)P(z) \end{aligned}",
        "**Answer:** sum_z P(y|x,z)P(z), where z = each value of Z.",
        "By adjustment, P_x(y) = sum(z) P(y given x and z) P(z) for all x",
    ],
)
def test_ways_to_write_the_adjustment_formula(text):
    assert in_standard_order(read_formula(text, "XYZ")) == in_standard_order(ADJUSTED)


@pytest.mark.parametrize(
    ("text", "variables", "written"),
    [
        (
            r"P(\text{Blood pressure} | salt\_intake)",
            ["blood pressure", "salt intake"],
            "P(blood pressure | salt intake)",
        ),
        ("P(x_{1} | x2, X_10)", ["X1", "X2", "X10"], "P(X1 | X2, X10)"),
        ("P(k | K)", "kK", "P(k | K)"),
        ("P(age group | age)", ["age", "age group"], "P(age group | age)"),
        ("sum_s P(y | smoking = s)", ["Y", "smoking"], "sum_{smoking} P(Y | smoking)"),
        (r"P(y|x^{\prime}) P(x′) P(X=x'')", "XY", "P(Y | X') P(X') P(X'')"),
        ("sum_i P(Z=z_i) P(z_i)", "Z", "sum_{Z_i} P(Z_i) P(Z_i)"),
        ("P(Y=1 | do(X=0), do(Z), w)", "WXYZ", "P(Y=1 | do(X=0, Z), W)"),
        (r"P(y | \hat{x})", "XY", "P(Y | do(X))"),
        (r"1 - \frac{P(x,y)}{P(x)}", "XY", "1 - P(X, Y) / P(X)"),
        ("sum_x P(x) + P(y)", "XY", "sum_{X} P(X) + P(Y)"),
        ("∫ P(y|x) ∫ P(z|y) dz dy", "XYZ", "sum_{Y} P(Y | X) sum_{Z} P(Z | Y)"),
    ],
)
def test_names_marks_and_scope(text, variables, written):
    assert write_formula(read_formula(text, variables)) == written


@pytest.mark.parametrize(
    "text",
    [
        "",
        "P(y|w)",
        "P(y|x",
        "P(Y_x)",
        "P(y|x, x')",
        "sum P(y|x,z)P(z)",
        "sum_{z=1} P(y|x,z)P(z)",
        "sum_{z in {0}} P(y|x,z)P(z)",
        "sum_{z=1}^{1} P(y|x,z)P(z)",
        r"\sum_{z \ne 0} P(y|x,z)P(z)",
        "sum_z P(y|x,z) E[Z]",
        "P(y|x) dz",
        "not P(y|x)",
        "P(y|x), P(y)",
        "P(y|do(x)) = P(y) or P(y|do(x)) = P(y|x)",
        "(" * 5000 + "P(y)" + ")" * 5000,
        "sum_z " * 5000 + "P(y)",
        "P(y)" * 7000,
        "P(y)" + ", a" * 30_000,
        "x" * 200_000,
    ],
    ids=lambda text: text[:30],
)
def test_what_is_not_one_formula_is_refused(text):
    with pytest.raises(Unreadable):
        read_formula(text, "XYZ")


def test_any_text_is_read_or_refused():
    rng = random.Random(0)
    pieces = [*"()[]{}|,=_^'*/+- xyzdE1", "P(", "P(y|x)", "sum_z", "do(", r"\frac", "∫", r"\text", "∈", "~"]
    read = 0
    for _ in range(4000):
        try:
            read += bool(
                write_formula(read_formula("".join(rng.choices(pieces, k=rng.randint(1, 6))), "XYZ"))
            )
        except Unreadable:
            continue
    assert read > 50
