"""A knowledge graph, loaded for questions."""

from __future__ import annotations

import datetime
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causal_agent.knowledge import store
from causal_agent.knowledge.articles.dates import bound_of
from causal_agent.knowledge.defaults import CHAIN_STEPS, CITATIONS, FOLLOWING_STEPS, LIMIT, MOST_STEPS
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.questions.answers import Answer, Kind, Link, counted
from causal_agent.knowledge.questions.chains import ChainSearch
from causal_agent.knowledge.questions.links import (
    edge_keys,
    grouped,
    key_of,
    link_keys,
    link_of,
    sentence_count,
)
from causal_agent.knowledge.questions.routing import EXAMPLES, route
from causal_agent.knowledge.questions.search import Match, search
from causal_agent.knowledge.questions.trends import Step, finest_step, periods_of
from causal_agent.knowledge.tables import CAUSE, EFFECT, MOTIVATES, Mask, Tables, load_tables
from causal_agent.knowledge.topics.embedding import Embedder, Vectors, load_embedder

_JOINED = "The steps of a chain may come from different articles, and about different places and times."


@dataclass(frozen=True)
class KnowledgeGraph:
    """The file as it was when it was loaded. Threads may share one.

    A question returns at most `limit` links or chains, with at most `citations` sentences for each link.
    """

    tables: Tables
    embedder: Callable[[], Embedder]  # loaded by the first search
    since: datetime.date | None = None
    until: datetime.date | None = None

    @classmethod
    def load(cls, path: str | os.PathLike[str], embedder: Embedder | None = None) -> KnowledgeGraph:
        """Raises `KnowledgeError`. The embedder is by default the one that the file names."""
        with store.opened(Path(path)) as database:
            if embedder:
                store.require_embedder(database, embedder.name)
                return cls(load_tables(database), lambda: embedder)
            return cls(
                load_tables(database), cache(partial(load_embedder, store.setting(database, "embedder")))
            )

    def between(self, since: datetime.date | str | None, until: datetime.date | str | None) -> KnowledgeGraph:
        """The graph of these years, months or days, both included. With either, the undated are left out."""
        first = max(filter(None, [self.since, bound_of(since, last=False) if since else None]), default=None)
        last = min(filter(None, [self.until, bound_of(until, last=True) if until else None]), default=None)
        if first and last and first > last:
            raise KnowledgeError(f"The period starts on {first}, after its end on {last}.")
        return replace(self, since=first, until=last)

    def ask(self, question: str, limit: int = LIMIT, citations: int = CITATIONS) -> Answer:
        """Any of the questions below, in English."""
        if not (asked := route(question)):
            raise KnowledgeError(
                f"That is not a question for the knowledge graph. Ask, for example, {EXAMPLES}."
            )
        graph = self.between(asked.since, asked.until)
        if asked.kind == "trend":
            return graph.trend(*asked.about[:1])
        answer: Answer = getattr(graph, asked.kind)(*asked.about, limit=limit, citations=citations)
        return answer

    def causes(self, topic: str, limit: int = LIMIT, citations: int = CITATIONS) -> Answer:
        """What is said to cause, prevent or motivate it."""
        match = self.search(topic)
        count, causes, denied = self._links(match, EFFECT, limit, citations)
        explanation = f'The articles report {counted(count, "cause")} of "{match.text}".'
        return self._answer("causes", [match], count, explanation, causes=causes, denied=denied)

    def effects(self, topic: str, limit: int = LIMIT, citations: int = CITATIONS) -> Answer:
        """What it is said to cause or prevent."""
        match = self.search(topic)
        count, effects, denied = self._links(match, CAUSE, limit, citations)
        explanation = f'The articles report {counted(count, "effect")} of "{match.text}".'
        return self._answer("effects", [match], count, explanation, effects=effects, denied=denied)

    def follow(
        self, topic: str, steps: int = FOLLOWING_STEPS, limit: int = LIMIT, citations: int = CITATIONS
    ) -> Answer:
        """Its effects and theirs, the best supported first. Of plain "rain", not those of a lack of rain."""
        match = self.search(topic)
        starts = match.score[:, CAUSE] * replace(match, direction=match.direction or 1).as_cause(self.tables)
        chains = ChainSearch(self.tables, self.claims, starts, None).best(_checked(steps), limit, citations)
        explanation = (
            f'What may follow "{match.text}", if it goes as reported before. This is no forecast.'
            if chains
            else f'The articles report nothing that follows "{match.text}".'
        )
        return self._answer("follow", [match], len(chains), explanation, chains=chains)

    def chains(
        self, start: str, end: str, steps: int = CHAIN_STEPS, limit: int = LIMIT, citations: int = CITATIONS
    ) -> Answer:
        """The ways from one to the other, each with its sign."""
        first, last = self.search(start), self.search(end)
        starts = first.score[:, CAUSE] * first.as_cause(self.tables)
        ends = last.score[:, EFFECT] * last.as_effect(self.tables)
        chains = ChainSearch(self.tables, self.claims, starts, ends).best(_checked(steps), limit, citations)
        route = f'from "{first.text}" to "{last.text}"'
        explanation = (
            f"Found {counted(len(chains), 'chain')} of reported claims {route}."
            if chains
            else f"Found no chain of up to {counted(steps, 'step')} {route}. There may still be an effect."
        )
        direct = grouped(self.tables, self.claims & (starts > 0) & (ends > 0), link_keys(self.tables))
        denied = [
            link_of(self.tables, direct.group(n), citations)
            for n in np.flatnonzero(direct.weights == 0)[:limit]
        ]
        return self._answer("chains", [first, last], len(chains), explanation, chains=chains, denied=denied)

    def summary(self, topic: str, limit: int = LIMIT, citations: int = CITATIONS) -> Answer:
        """How much is said of it and when, with its main causes and effects."""
        match = self.search(topic)
        cause_count, causes, denied = self._links(match, EFFECT, limit, citations)
        effect_count, effects, also_denied = self._links(match, CAUSE, limit, citations)
        claims = self._ends_at(match, EFFECT) | self._ends_at(match, CAUSE)
        sentences = sentence_count(self.tables, claims & ~self.tables.negated)
        days = self.tables.day[claims & ~np.isnat(self.tables.day)]
        explanation = (
            f'On "{match.text}", the articles report {counted(cause_count, "cause")} and '
            f"{counted(effect_count, 'effect')}, in {counted(sentences, 'sentence')}"
            f"{f' from {days.min()} to {days.max()}' if len(days) else ''}."
        )
        lists = {"causes": causes, "effects": effects, "denied": denied + also_denied}
        return self._answer("summary", [match], cause_count + effect_count, explanation, **lists)

    def trend(self, topic: str, step: str | None = None) -> Answer:
        """Its sentences in each period, per thousand of that period's. By default, in at most 36 periods."""
        if step and step not in list(Step):
            raise KnowledgeError(f"A period is one of {', '.join(Step)}, not {step!r}.")
        tables, match = self.tables, self.search(topic)
        claims = self.about(match) & ~tables.negated
        dated = claims & ~np.isnat(tables.day)
        if not dated.any():
            return self._answer("trend", [match], 0, f'No dated article makes a claim on "{match.text}".')
        articles = self._in_time(tables.article_days) & ~np.isnat(tables.article_days)
        step = Step(step) if step else finest_step(tables.article_days[articles])
        explanation = f'Sentences with a causal claim on "{match.text}", per 1,000 sentences of each {step}.'
        answer = self._answer(
            "trend", [match], 1, explanation, periods=periods_of(tables, match, dated, articles, step)
        )
        if undated := sentence_count(tables, claims & ~dated):
            answer.notes.append(f"Left out: {counted(undated, 'sentence')} of undated articles.")
        return answer

    def edges(self, among: Mask | bool = True) -> list[Link]:
        """The edges with all their sentences, the heaviest first. `among` keeps to some of the claims."""
        tables = self.tables
        found = grouped(tables, self.claims & tables.links_topics & among, edge_keys(tables))
        return [link_of(tables, found.group(n), None, as_edge=True) for n in np.flatnonzero(found.weights)]

    def links(self, among: Mask, relevance: Vectors) -> list[Link]:
        """As `edges`, but named as in answers: a span that its topic fits loosely keeps its own words."""
        found = grouped(self.tables, self.claims & among, link_keys(self.tables), relevance)
        return [link_of(self.tables, found.group(number), None) for number in np.flatnonzero(found.weights)]

    def search(self, topic: str) -> Match:
        return search(self.tables, self.embedder(), topic)

    @property
    def claims(self) -> Mask:
        """Those of the chosen days."""
        return self._in_time(self.tables.day)

    def about(self, match: Match) -> Mask:
        """The claims that have the match at either end."""
        return self.claims & (match.as_cause(self.tables) | match.as_effect(self.tables))

    def _in_time(self, days: NDArray[np.datetime64]) -> Mask:
        inside = np.ones(len(days), bool)
        if self.since:
            inside &= days >= np.datetime64(self.since)
        if self.until:
            inside &= days <= np.datetime64(self.until)
        return inside

    def _ends_at(self, match: Match, end: int) -> Mask:
        """What was done to bring a thing about is no effect of it."""
        if end == EFFECT:
            return self.claims & match.as_effect(self.tables)
        matches: Mask = self.claims & match.as_cause(self.tables) & (self.tables.relation != MOTIVATES)
        return matches

    def _links(
        self, match: Match, end: int, limit: int, citations: int
    ) -> tuple[int, list[Link], list[Link]]:
        """How many links have the match at this end; the best of them; and those that are only denied."""
        tables = self.tables
        keys = key_of(tables.label[:, 1 - end], tables.relation, tables.direction[:, end])
        found = grouped(tables, self._ends_at(match, end), keys, match.score[:, end])
        stated, denied = (
            [link_of(tables, found.group(number), citations) for number in np.flatnonzero(chosen)[:limit]]
            for chosen in (found.weights > 0, found.weights == 0)
        )
        return int(np.count_nonzero(found.weights)), stated, denied

    def _answer(
        self, kind: Kind, matches: Sequence[Match], count: int, explanation: str, **lists: Any
    ) -> Answer:
        if missing := [f'"{match.text}"' for match in matches if not match.score.any()]:
            explanation = f"The articles have no causal claim on {' or '.join(missing)}."
        notes = [match.note for match in matches if match.note]
        if any(len(chain.steps) > 1 for chain in lists.get("chains", ())):
            notes.append(_JOINED)
        if self.since or self.until:
            period = (
                f"{f' from {self.since}' if self.since else ''}{f' up to {self.until}' if self.until else ''}"
            )
            notes.append(f"Only articles dated{period} count.")
        return Answer(
            kind=kind,
            about=[match.text for match in matches],
            status="found" if count else "nothing",
            explanation=explanation,
            notes=notes,
            **lists,
        )


GraphSource = KnowledgeGraph | str | os.PathLike[str]


def as_graph(source: GraphSource) -> KnowledgeGraph:
    return source if isinstance(source, KnowledgeGraph) else KnowledgeGraph.load(source)


def _checked(steps: int) -> int:
    if not 1 <= steps <= MOST_STEPS:
        raise KnowledgeError(f"A chain has 1 to {MOST_STEPS} steps, not {steps}.")
    return steps
