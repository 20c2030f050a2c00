"""Every example in the tables of docs/questions.md is understood."""

import re
from pathlib import Path

import pytest

from causal_verifiers import solve

PAGE = (Path(__file__).parent.parent / "docs" / "questions.md").read_text(encoding="utf-8")
GRAPH = "A -> B -> C -> D, Z -> X -> Y, Z -> Y. P(Z=1) = 0.5."


def examples(section):
    table = "".join(re.findall(r"^\|.*\n", PAGE.split(f"## {section}\n")[1].split("\n## ")[0], re.MULTILINE))
    return [example.replace("\\|", "|") for example in re.findall(r"`([^`]+)`", table) if example != "P(Y=1)"]


@pytest.mark.parametrize("premise", examples("Premises"))
def test_premise(premise):
    start = "Treatment causes recovery, and X and Z cause Y. U affects V."
    question = "Would C occur if not A?" if "observed A" in premise else "Does U cause V?"
    if "observed A" in premise:
        start = ""
    if re.search("Scratch|arrow|Correction", premise):
        start += " A causes B."
    assert solve(f"{start}\n{premise}\n{question}").status != "unreadable"


@pytest.mark.parametrize("question", examples("Questions"))
def test_question(question):
    start = "A causes C. We observed A." if question.startswith("Would") else GRAPH
    if question.startswith(("Does X increase", "What is the causal risk")):
        start = "X causes Y. P(Y|X) = 0.5. P(Y|not X) = 0.2."
    assert solve(f"{start} {question}").status != "unreadable"
