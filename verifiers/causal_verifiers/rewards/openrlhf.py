"""The reward for OpenRLHF, as a function for a `.py` file and as the body of an HTTP reply."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from causal_verifiers.rewards.scoring import Score, Scorer

# A query that shares fewer characters than this with the end of its prompt may do so by chance.
_SHORTEST_OVERLAP = 8
_NOT_FOUND = "The query does not hold the end of its prompt, so the reply cannot be told from the prompt."


class CausalReward(Scorer):
    """A `reward_func` with the options of `Scorer`. A label is a gold answer or a stored problem."""

    def __call__(
        self, queries: Sequence[str], prompts: Sequence[str], labels: Sequence[object] | None = None
    ) -> dict[str, Any]:
        """Each value is a number for one sample, which is what OpenRLHF sends, and a list for several."""
        labels = [None] * len(queries) if labels is None else labels
        if not 0 < len(queries) == len(prompts) == len(labels):
            raise ValueError(
                f"Each query needs a prompt and a label, but there are {len(queries)} queries, "
                f"{len(prompts)} prompts and {len(labels)} labels."
            )
        scores = list(map(self._score_query, queries, prompts, labels))
        rewards: object = scores[0].reward or 0.0
        logs: Mapping[str, object] = scores[0].metrics()
        if len(scores) > 1:
            metrics = [score.metrics() for score in scores]
            rewards = [score.reward or 0.0 for score in scores]
            logs = {name: [sample[name] for sample in metrics] for name in logs}
        return {"rewards": rewards, "scores": rewards, "extra_logs": logs}

    def respond(self, body: object) -> dict[str, Any]:
        """From the JSON body of OpenRLHF's request to that of the reply. A bad body raises `ValueError`."""
        if not isinstance(body, Mapping):
            raise ValueError('The body must be a JSON object with "query", "prompts" and "labels".')
        for name in ("query", "prompts"):
            if not isinstance(body.get(name), list) or not all(isinstance(it, str) for it in body[name]):
                raise ValueError(f'"{name}" must be a list of texts.')
        if not isinstance(body.get("labels"), list | None):
            raise ValueError('"labels" must be a list.')
        return self(body["query"], body["prompts"], body.get("labels"))

    def _score_query(self, query: str, prompt: str, label: object) -> Score:
        reply = reply_in(query, prompt)
        if reply is None:
            return self.unverifiable(prompt, _NOT_FOUND)
        return self.score(prompt, reply, gold=label)


def reply_in(query: str, prompt: str) -> str | None:
    """What follows the prompt in the query; None if the prompt's end is not there.

    The query has been through a tokenizer, which may have respaced the prompt and cut off its start.
    """
    if query.startswith(prompt):
        return query[len(prompt) :]
    query = unicodedata.normalize("NFC", query).lstrip("\ufffd")  # the cut may fall inside a character
    whole, text = "".join(unicodedata.normalize("NFC", prompt).split()), "".join(query.split())
    start = whole.find(text[:_SHORTEST_OVERLAP])
    while start >= 0 and not text.startswith(whole[start:]):
        start = whole.find(text[:_SHORTEST_OVERLAP], start + 1)
    if start >= 0:
        length = len(whole) - start
    elif whole in text:  # after padding, or a start token
        length = text.index(whole) + len(whole)
    else:
        return None
    following = next(islice(re.finditer(r"\S", query), length, None), None)
    return query[following.start() :] if following else ""


reward_func = CausalReward()
