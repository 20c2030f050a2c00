"""The evaluations need data and models, so the default tests check only that they still fit the product."""

import runpy
from pathlib import Path

import pytest

EVALS = Path(__file__).parents[1] / "evals"


@pytest.mark.parametrize("script", sorted(EVALS.glob("*.py")), ids=lambda script: script.name)
def test_an_evaluation_loads_and_says_what_it_measures(script, monkeypatch):
    monkeypatch.syspath_prepend(EVALS)
    assert runpy.run_path(str(script))["__doc__"]
