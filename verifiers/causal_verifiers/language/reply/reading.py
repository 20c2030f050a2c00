"""The way in: reads the completions and the gold label of one question."""

from causal_verifiers.answers import Answer
from causal_verifiers.language.reply.asked import Asked
from causal_verifiers.language.reply.final import final_answer
from causal_verifiers.language.reply.forms import reader_for
from causal_verifiers.language.reply.gold import gold_text, infer_form, read_gold
from causal_verifiers.language.reply.visible import visible_reply
from causal_verifiers.problem import Problem


class AnswerReading:
    """Without a problem, the gold label shows which form of answer to look for.

    `golds` holds the answers that the label allows: None without a label, empty if it makes no sense.
    """

    def __init__(self, text: str, problem: Problem | None, gold: object = None) -> None:
        label = gold_text(gold)
        form, asked = (problem.query.form, Asked(text, problem)) if problem else infer_form(label, text)
        self._reader = reader_for(form, asked)
        self.golds = read_gold(label, form, asked)

    def read(self, completion: str, *, thinking_open: bool = False) -> Answer | None:
        """The completion's final answer; None if it has none."""
        reply = visible_reply(completion, thinking_open=thinking_open)
        return final_answer(reply, self._reader) if reply else None
