"""Estimates against effects that are known by construction, or worked out by hand or by a peer."""

import json

import numpy as np
import pytest

from causal_agent.estimation import regression
from causal_agent.estimation.column import Column
from causal_agent.estimation.dataset import Table
from causal_agent.estimation.estimating import estimate
from causal_verifiers import solve
from causal_verifiers.graph.formats import read_graph
from tests.support.tables import Dice, csv_of

EFFECT = "What is the effect of x on y?"
CONFOUNDED = "z -> x -> y; z -> y"


def asked(question, graph, **columns):
    return estimate(question, Table(csv_of(**columns)), read_graph(graph))


def assert_near(found, truth, method, width=0.6):
    assert (found.status, found.method) == ("estimated", method), found.explanation
    low, high = found.interval
    assert abs(found.answer - truth) < high - low < width


@pytest.fixture(scope="module")
def study():
    dice = Dice()
    age, sex, dose = dice.noise(), dice.coin(), dice.coin() + dice.coin()
    smoking = dice.coin(age)
    return {
        "Age": age,
        "SEX": np.array(["F", "M"])[sex],
        "dose": np.array(["low", "mid", "very high"])[dose],
        "smoking": np.array(["No", "Yes"])[smoking],
        "Heart_Rate": smoking * (1 + 2 * sex) + dose + 2 * age + dice.noise(),
        "cancer": 1 * (dice.random.random(dice.rows) < 0.2 + 0.3 * smoking),
    }


STUDY = "age -> smoking -> cancer; age, smoking, sex, dose -> heart rate"


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("What is the effect of smoking on heart rate?", 2),
        ("What is the ATT of smoking on heart rate?", 2),
        ("By how much does smoking increase heart rate?", 2),
        ("What is the effect of smoking on heart rate given sex = F?", 1),
        ("What is the effect of smoking on heart rate when sex is M?", 3),
        ('What is the effect of dose = low versus "very high" on heart rate?', -2),
        ("What is the effect of dose (mid vs low) on heart rate?", 1),
        ("E[heart rate | do(dose = very high)]", 3),
        ("P(cancer | do(smoking))", 0.5),
        ("What is P(cancer = no | do(smoking = 0))?", 0.8),
        ("What is P(cancer=1 | do(smoking=0)) - P(cancer=1 | do(smoking=1))?", -0.3),
    ],
)
def test_questions_are_tied_to_the_values_of_the_data(study, question, truth):
    assert_near(asked(question, STUDY, **study), truth, "adjustment", width=0.8)


@pytest.mark.parametrize(
    ("question", "conclusion"),
    [
        ("Does smoking increase the risk of cancer?", "yes"),
        ("Does smoking lower cancer?", "no"),
        ("Is the effect of smoking on heart rate greater than 1.2?", "yes"),
        ("Does dose = mid versus low increase cancer?", "unclear"),
    ],
)
def test_a_yes_or_no_question_follows_the_interval(study, question, conclusion):
    found = asked(question, f"{STUDY}; dose -> cancer", **study)
    assert (found.conclusion, type(found.answer)) == (conclusion, float)


@pytest.mark.parametrize(
    ("question", "status", "said"),
    [
        ("What is the effect of dose on heart rate?", "unreadable", "Say which to compare"),
        ("What is P(cancer=1 | do(smoking=2))?", "invalid", "never 2"),
        ("What is E[heart rate | do(age=9)]?", "undetermined", "never to 9"),
        ("What is the natural direct effect of age on heart rate?", "invalid", "not estimated"),
        ("Does decreasing age increase heart rate?", "unreadable", "age itself"),
        ("What is the effect of less smoking on cancer?", "unreadable", "smoking itself"),
        ("Does a drop in age increase heart rate?", "unreadable", "age itself"),
        ("Does smoking increase a fall in the risk of cancer?", "unreadable", "cancer itself"),
        ("Is the effect of sex on cancer greater than 0.1?", "solved", "not"),
        ("Does age cause cancer?", "solved", "directed path"),
    ],
)
def test_what_is_not_estimated(study, question, status, said):
    found = asked(question, STUDY, **study)
    assert found.status == status
    assert said in found.explanation


def test_simpsons_paradox_comes_out_as_by_hand():
    cells = [(0, 1, 81, 6), (0, 0, 234, 36), (1, 1, 192, 71), (1, 0, 55, 25)]
    rows = [(z, x, y) for z, x, cured, not_cured in cells for y in [1] * cured + [0] * not_cured]
    found = asked(EFFECT, CONFOUNDED, **dict(zip("zxy", zip(*rows, strict=True), strict=True)))
    by_hand = (81 / 87 - 234 / 270) * 357 / 700 + (192 / 263 - 55 / 80) * 343 / 700
    assert found.answer == pytest.approx(by_hand, abs=0.003)
    assert found.crude == pytest.approx(273 / 350 - 289 / 350)


def test_adjustment_is_right_where_a_straight_line_is_not():
    dice = Dice()
    z = dice.noise()
    x = dice.coin(2 * np.abs(z).clip(max=1.5) - 1.5)
    found = asked(EFFECT, CONFOUNDED, z=z, x=x, y=x + 2 * z**2 + dice.noise())
    assert_near(found, 1, "adjustment")
    assert found.crude > 2


def test_a_long_tailed_confounder_is_adjusted_for_as_well_as_its_logarithm():
    dice = Dice()
    z = dice.noise()
    x = dice.coin(z)
    y = x + z + dice.noise()
    plain, skewed = (asked(EFFECT, CONFOUNDED, z=it, x=x, y=y) for it in (z, np.exp(2 * z)))
    assert skewed.answer == pytest.approx(plain.answer, abs=0.02)


def test_the_treated_can_differ_from_everyone():
    dice = Dice()
    z = dice.coin()
    x = dice.coin(3 * z - 1.5)
    columns = {"z": z, "x": x, "y": 4 * x * z + dice.noise()}
    assert_near(asked(EFFECT, CONFOUNDED, **columns), 2, "adjustment")
    assert_near(asked("What is the ATT of x on y?", CONFOUNDED, **columns), 3.27, "adjustment")


def test_a_continuous_treatment_has_a_slope_and_a_curve():
    dice = Dice()
    z = dice.noise()
    x, rest = z + dice.noise(), z**2 + z + dice.noise()
    assert_near(asked(EFFECT, CONFOUNDED, z=z, x=x, y=2 * x + rest), 2, "adjustment")
    curve = asked("What is the effect of x = 2 versus -0.5 on y?", CONFOUNDED, z=z, x=x, y=x**2 + rest)
    assert_near(curve, 3.75, "adjustment")


@pytest.mark.parametrize("binary", [True, False])
def test_the_front_door_and_an_instrument_get_round_a_missing_confounder(binary):
    dice = Dice(5000)
    u, z = dice.noise(), dice.coin()
    x = dice.coin(u + 3 * z - 1.5) if binary else u + z + dice.noise()
    m = 0.5 * x + dice.noise()
    y, graph = 2 * m + u + dice.noise(), "z -> x -> m -> y; u -> x, y"
    assert_near(asked(EFFECT, graph, x=x, m=m, y=y), 1, "front_door")
    instrumented = asked(EFFECT, graph, z=z, x=x, y=y)
    assert_near(instrumented, 1, "instrument")
    assert instrumented.answer == pytest.approx(np.cov(z, y)[0, 1] / np.cov(z, x)[0, 1])
    assert "monotonicity" in " ".join(instrumented.assumptions)
    assert "Unobserved, for want of a column: m, u." in instrumented.assumptions
    assert "too weak" in asked(EFFECT, graph, z=dice.coin(), x=x, y=y).explanation
    refused = asked(EFFECT, graph, x=x, y=y)
    assert (refused.status, refused.answer, refused.certificate["kind"]) == ("undetermined", None, "hedge")


def test_the_napkin_graph_needs_the_general_formula():
    dice = Dice(4000)
    first, second = dice.coin(), dice.coin()
    a = dice.coin(first + second - 1)
    b = dice.coin(2 * a - 1)
    x = dice.coin(b + first - 1)
    y = x + 2 * second + dice.noise()
    found = asked(EFFECT, "a -> b -> x -> y; a <-> x; a <-> y", a=a, b=b, x=x, y=y)
    assert_near(found, 1, "formula")


def test_a_sequence_of_treatments_matches_the_g_formula():
    dice = Dice()
    x = dice.coin()
    a = dice.coin(2 * x - 1)
    b = dice.coin(a - 0.5)
    y = dice.coin(x + a + b - 1.5)
    found = asked("What is P(y=1 | do(x=1, b=0))?", "x -> a -> b; x, a, b -> y", x=x, a=a, b=b, y=y)
    by_hand = sum((a[x == 1] == it).mean() * y[(x == 1) & (a == it) & (b == 0)].mean() for it in (0, 1))
    assert (found.method, found.answer) == ("formula", pytest.approx(by_hand))
    gap = asked("What is P(y=1 | do(x=1, b=0))?", "x -> a -> b; x, a, b -> y", x=x, a=a, b=b | a, y=y)
    assert (gap.status, "no overlap" in gap.explanation) == ("undetermined", True)


def test_poor_overlap_is_reported_and_none_is_refused():
    dice = Dice()
    z, y = dice.noise(), dice.noise()
    assert not asked(EFFECT, CONFOUNDED, z=z, x=dice.coin(z / 2), y=y).warnings
    assert "Overlap is poor" in asked(EFFECT, CONFOUNDED, z=z, x=dice.coin(3 * z), y=y).warnings[0]
    for x in (1 * (z > 0), 2 * z):
        assert asked(EFFECT, CONFOUNDED, z=z, x=x, y=y).status == "undetermined"


def test_missing_values_are_counted():
    dice = Dice(200)
    found = asked(EFFECT, CONFOUNDED, z=["NA", "", *dice.noise()[2:]], x=dice.coin(), y=dice.noise())
    assert found.rows == {"in_file": 200, "used": 198, "incomplete": 2}
    assert "z in 2" in found.warnings[0]


def test_a_prediction_does_not_use_its_own_row_however_many_rows_there_are(monkeypatch):
    dice = Dice(600)
    z, noise = dice.noise(), dice.noise()
    for most in (600, 250):
        monkeypatch.setattr(regression, "MOST_ROWS_FITTED", most)
        predictors = regression.Predictors([Column("z", z)], 600)
        error = predictors.mean(np.sin(2 * z) + noise / 3) - np.sin(2 * z)
        assert error.std() < 0.15
        assert np.corrcoef(error, noise)[0, 1] < 0.05
        assert np.corrcoef(predictors.chance(noise < z), z)[0, 1] > 0.9


def test_the_command_never_presents_an_estimate_as_a_proof(run, tmp_path, study):
    (data := tmp_path / "data.csv").write_text(csv_of(**study))
    question = "Age causes smoking. Smoking causes cancer. What is the effect of smoking on cancer?"
    report = json.loads(run("ask", question, "--data", data, "--json").stdout)
    assert report["status"] == "estimated"
    assert report["interval"][0] < report["answer"] < report["interval"][1]
    assert {"formula", "crude", "rows", "problem"} <= report.keys()
    shown = run("ask", question, "--data", data).stdout
    assert shown.startswith("Estimate: ")
    assert "not a proof" in shown
    assert run("ask", question, "--data", data, "--model", "m").exit_code == 2


def test_the_values_in_a_question_are_not_assumed_to_be_all(study):
    question = "What is E[heart rate | do(age=1.5)] - E[heart rate | do(age=0.5)]?"
    assert any("1.5" in it for it in solve(question, read_graph(STUDY)).assumptions)
    assert not any("1.5" in it for it in asked(question, STUDY, **study).assumptions)


def test_a_dose_that_no_row_has_is_not_taken_for_the_other_one():
    columns = {"x": [0, 5] * 20, "y": range(40)}
    assert "never 1" in asked("What is E[y | do(x=1)]?", "x -> y", **columns).explanation
    assert asked("What is E[y | do(x=5)]?", "x -> y", **columns).answer == pytest.approx(20)
    assert asked(EFFECT, "x -> y", **columns).answer == pytest.approx(1)
