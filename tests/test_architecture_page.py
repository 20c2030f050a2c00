"""The page's worked example changes the grammar, so it runs in a process of its own."""

import re
import subprocess
import sys
from pathlib import Path

IMPORTS = """
from dataclasses import dataclass
from causal_verifiers import Problem, solve
from causal_verifiers.answers import Form
from causal_verifiers.language.question.constructions.kinship import listing
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.queries.base import Finding, Proof, Query
"""
QUESTIONS = """
for question in ("Is A a root?", "List all roots.", "How many roots are there?"):
    print(solve(f"A causes C. B causes C. {question}").answer)
"""


def test_the_new_kind_of_question_can_be_asked_in_three_ways():
    page = (Path(__file__).parent.parent / "docs" / "architecture.md").read_text(encoding="utf-8")
    example = "".join(re.findall(r"```py\n(.*?)```", page, re.DOTALL))
    ran = subprocess.run(
        [sys.executable, "-c", IMPORTS + example + QUESTIONS], capture_output=True, text=True
    )
    assert ran.stdout.splitlines() == ["yes", "['A', 'B']", "2"], ran.stderr
