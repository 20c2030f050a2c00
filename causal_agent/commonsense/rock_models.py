"""The pretrained models behind ROCK, batched and cached."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from causal_agent.commonsense.events import Pair, as_sentence, mid_sentence, words
from causal_agent.commonsense.interventions import agent_of, edited_copies, other_actions, other_sequels
from causal_agent.commonsense.language_models import Blank, BlankFiller, SentenceWriter
from causal_agent.commonsense.rock import Precedence, Surroundings
from causal_agent.prompts import render_prompt

FILLER = "FacebookAI/roberta-base"
WRITER = "HuggingFaceTB/SmolLM2-135M-Instruct"
MAX_CACHED = 200_000

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


class HubEventModels:
    """`writer` samples events, and by default gives f: the chance for each token of B in "A. After that, B".

    With `masked`, f is the paper's: the mean chance of "before" in "A _ b" and of "after" in "B _ a".
    The time for a pair grows with the square of the number of `covariates` sampled.
    """

    def __init__(
        self, filler: str = FILLER, writer: str = WRITER, covariates: int = 6, *, masked: bool = False
    ) -> None:
        self._filler, self._writer = BlankFiller(filler), SentenceWriter(writer)
        self._covariates, self._masked = covariates, masked
        self._known_surroundings: dict[str, Surroundings] = {}
        self._known_actions: dict[str, list[str]] = {}
        self._known_precedence: dict[Pair, float] = {}

    def surroundings(self, events: Sequence[str]) -> list[Surroundings]:
        known = _cached(self._known_surroundings, map(as_sentence, events), self._imagine)
        return [known[as_sentence(event)] for event in events]

    def precedence(self, pairs: Sequence[Pair]) -> Precedence:
        return _cached(self._known_precedence, pairs, self._by_blanks if self._masked else self._by_sequels)

    def _imagine(self, events: list[str]) -> list[Surroundings]:
        prompts = [render_prompt("rock_covariate", event=event) for event in events]
        covariates = list(map(_new_events, self._writer.finish(prompts, self._covariates), events))
        copies = edited_copies(events, self._filler)
        sequels = other_sequels(events, covariates, self._writer)
        agents = list(map(agent_of, events))
        actions = _cached(self._known_actions, agents, partial(other_actions, writer=self._writer))
        rivals = [[*a, *actions[agent], *b] for a, agent, b in zip(copies, agents, sequels, strict=True)]
        return list(map(Surroundings, covariates, map(_new_events, rivals, events)))

    def _by_sequels(self, pairs: list[Pair]) -> list[float]:
        return self._writer.fluency(
            [(render_prompt("rock_sequel", event=as_sentence(a)), f" {mid_sentence(b)}") for a, b in pairs]
        )

    def _by_blanks(self, pairs: list[Pair]) -> list[float]:
        both_ways = list(dict.fromkeys([*pairs, *(pair.reversed() for pair in pairs)]))
        blanks = [Blank(as_sentence(a).rstrip(".!?"), f" {mid_sentence(b)}".rstrip()) for a, b in both_ways]
        filled = dict(zip(both_ways, self._filler.fill(blanks, ("before", "after")), strict=True))
        return [(filled[pair].chances[0] + filled[pair.reversed()].chances[1]) / 2 for pair in pairs]


def _new_events(texts: list[str], event: str) -> list[str]:
    return list(dict.fromkeys(as_sentence(text) for text in texts if words(text) not in ([], words(event))))


def _cached(
    cache: dict[_Key, _Value], keys: Iterable[_Key], compute: Callable[[list[_Key]], list[_Value]]
) -> dict[_Key, _Value]:
    """The cache, once it has these keys. Those that it lacks are computed in one call."""
    if len(cache) > MAX_CACHED:
        cache.clear()
    if missing := [key for key in dict.fromkeys(keys) if key not in cache]:
        cache.update(zip(missing, compute(missing), strict=True))
    return cache
