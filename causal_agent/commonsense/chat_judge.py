"""A named chat model as the judge."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from langchain_core.messages import HumanMessage

from causal_agent.commonsense.events import ChoiceQuestion, Pair, words
from causal_agent.commonsense.judge import Choice, Estimate, Judge
from causal_agent.models.chat import ChatModel
from causal_agent.models.concurrency import concurrently
from causal_agent.models.endpoint import ModelError
from causal_agent.prompts import render_prompt
from causal_verifiers.language.reply import visible_reply


class ChatJudge(Judge):
    """Raises `ModelError` if the model cannot be asked."""

    def __init__(self, model: ChatModel) -> None:
        self._model = model
        self.name = model.name

    def choose(self, questions: Sequence[ChoiceQuestion]) -> list[Choice]:
        """The model sees the choices side by side: one request a question."""
        return concurrently(self._pick, questions)

    def _estimate(self, pairs: Sequence[Pair]) -> list[Estimate]:
        return concurrently(self._rate, pairs)

    def _pick(self, question: ChoiceQuestion) -> Choice:
        options = dict(zip(ascii_uppercase, question.choices, strict=False))
        answer = self._ask(render_prompt("commonsense_choice", question=question, options=options))
        for index, (letter, text) in enumerate(options.items()):
            # The letter, the choice's text or both, and nothing more: "A or B" is no choice.
            if words(answer) in (words(letter), words(text), words(f"{letter} {text}")):
                return Choice(index)
        return Choice(None)

    def _rate(self, pair: Pair) -> Estimate:
        answer = self._ask(render_prompt("commonsense_strength", pair=pair))
        rating = re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?(?:%|/ ?100)?\.?", answer)
        if not rating or float(rating[1]) > 100:
            raise ModelError(f"{self.name} gave no rating from 0 to 100. Its answer was {answer[:80]!r}.")
        return Estimate(float(rating[1]) / 100)

    def _ask(self, prompt: str) -> str:
        """The line after the reply's last "Answer:", or else its last line. Empty if it was cut off."""
        reply = self._model.reply([HumanMessage(prompt)])
        text = re.sub(r"[*`]", "", visible_reply(reply.text)).strip()
        *before, last = re.split(r"(?i)answer(?: is:?|:)", text)
        lines = last.strip().splitlines()
        return "" if reply.cut_off or not lines else lines[0 if before else -1].strip()
