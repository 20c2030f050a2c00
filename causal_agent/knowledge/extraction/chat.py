"""A named chat model as the extractor. It quotes the spans, and we find them in the sentence."""

import re
from collections.abc import Sequence
from itertools import islice, product

from langchain_core.messages import HumanMessage
from pydantic import BaseModel, ConfigDict, ValidationError

from causal_agent.knowledge.extraction.relation import Relation, Span, distinct, overlap
from causal_agent.knowledge.extraction.wording import Wording
from causal_agent.models.chat import ChatModel
from causal_agent.models.concurrency import concurrently
from causal_agent.models.endpoint import ModelError
from causal_agent.prompts import render_prompt
from causal_verifiers.language.reply import visible_reply

_MOST_PLACES = 20  # of one quotation in one sentence


class _Quoted(BaseModel):
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})

    cause: str
    effect: str
    signal: str
    prevents: bool
    negated: bool
    possible: bool
    purpose: bool


class _Reply(BaseModel):
    model_config = _Quoted.model_config

    relations: list[_Quoted]


class ChatExtractor:
    """One request a sentence. Raises `ModelError` if the model cannot be asked, or its reply be read."""

    def __init__(self, model: ChatModel) -> None:
        self._model = model
        self.name = model.name

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        return concurrently(self._relations, map(Wording, sentences))

    def _relations(self, wording: Wording) -> list[Relation]:
        prompt = HumanMessage(render_prompt("extraction", sentence=wording.text))
        reply = self._model.reply([prompt], _Reply.model_json_schema())
        # A server that ignores the schema lets thoughts and code fences through.
        answer = visible_reply(reply.text)
        try:
            quoted = _Reply.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1]).relations
        except ValidationError:
            fault = "was cut off. Raise --max-tokens" if reply.cut_off else "is not the JSON asked for"
            raise ModelError(f"The reply of {self.name} about {wording.text[:60]!r} {fault}.") from None
        located = (self._located(it, wording.text) for it in quoted)
        return list(map(wording.as_written, distinct(filter(None, located))))

    def _located(self, quoted: _Quoted, text: str) -> Relation | None:
        """None if a span was invented. Of repeated phrases, the pair that lies closest together is meant."""
        pairs = [
            it
            for it in product(_places(quoted.cause, text), _places(quoted.effect, text))
            if not overlap(*it)
        ]
        if not pairs:
            return None
        cause, effect = min(pairs, key=lambda pair: max(pair)[0] - min(pair)[1])
        signal = min(
            _places(quoted.signal, text), key=lambda it: abs(it[1] - max(cause, effect)[0]), default=None
        )
        return Relation(
            cause,
            effect,
            signal,
            sign=-1 if quoted.prevents else 1,
            negated=quoted.negated,
            possible=quoted.possible or quoted.purpose,
            purpose=quoted.purpose,
            found_by=self.name,
        )


def _places(quotation: str, text: str) -> list[Span]:
    phrase = Wording(quotation).text.strip(' .,;:"')
    matches = re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.I)
    return [match.span() for match in islice(matches, _MOST_PLACES if phrase else 0)]
