"""The shortcuts for the plainest replies read nothing differently."""

from random import Random

import pytest

from causal_verifiers import Judge
from causal_verifiers.language.reply import final
from causal_verifiers.language.reply.forms.numbers import NumberReader
from causal_verifiers.language.reply.forms.sets import SetReader
from tests.support.floods import QUESTIONS

ANSWERS = {
    "yes or no": ["yes", "No.", "**no**", "yes\nNo", "\nyes\n", "no, wait", "yes}"],
    "number": ["0.3", "-0.30", "0.3.", "0.3 or 0.4"],
    "set": ["{A, B}", "\\{B\\}", "{B, A, B}", "{A, Q}"],
}
BEFORE = [
    "",
    "\n",
    ". ",
    " ",
    "If so, ",
    "Wait",
    "or ",
    "\nQ: Why?\n",
    "\\fbox{no}",
    "#### no",
    "Answer: no",
    "{",
]


@pytest.mark.parametrize("form", ANSWERS)
def test_a_shortcut_gives_what_the_full_reading_gives(form, monkeypatch):
    generator, judge = Random(form), Judge(QUESTIONS[form])
    replies = [
        "".join(generator.choices([*BEFORE, *ANSWERS[form]], k=generator.randint(0, 3)))
        + generator.choice(["", "\n", ". "])
        + generator.choice(["Answer: %s", "<answer>%s</answer>", "Answer: %s</answer>", "\\boxed{%s}"])
        % generator.choice(ANSWERS[form])
        for _ in range(500)
    ]
    quickly = [judge.verify(reply).given_answer for reply in replies]
    monkeypatch.setattr(final, "lone_ending", lambda text: None)
    for reader in (NumberReader, SetReader):
        monkeypatch.setattr(reader, "at_a_glance", lambda self, raw: None)
    assert [
        reply
        for reply, read in zip(replies, quickly, strict=True)
        if judge.verify(reply).given_answer != read
    ] == []
