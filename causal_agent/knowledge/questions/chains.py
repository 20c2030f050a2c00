"""Joins claims into chains. One step must end in the very thing that the next starts from.

A rise is never joined to a fall. "Dams prevent floods" is joined to "floods do harm", and turns the sign.
"""

from typing import NamedTuple

import numpy as np

from causal_agent.knowledge.questions.answers import Chain
from causal_agent.knowledge.questions.links import grouped, key_of, link_of
from causal_agent.knowledge.tables import CAUSE, EFFECT, MOTIVATES, PREVENTS, Mask, Numbers, Tables
from causal_agent.knowledge.topics.embedding import Vectors

BEAM = 48  # the chains of each length that are extended
# Two subjects of one topic must be this alike for a chain to pass from one to the other.
ALIKE = 0.6


class _Path(NamedTuple):
    score: float
    steps: tuple[int, ...]
    sign: int  # of the start's effect on the cause of the last step


class _Arrival(NamedTuple):
    subject: int
    topic: int
    direction: int
    sign: int  # of the step


_Onwards = tuple[Numbers, Vectors, Numbers]


class ChainSearch:
    """A step is all the claims from one state to another with one relation.

    `starts` and `ends` score each claim as the first and the last of a chain, and are 0 where it is not one.
    Without `ends`, a chain may end anywhere.
    """

    def __init__(self, tables: Tables, allowed: Mask, starts: Vectors, ends: Vectors | None) -> None:
        self._tables, self._starts, self._ends = tables, starts, ends
        usable = allowed & (tables.relation != MOTIVATES)
        # Claims that match the question are steps of their own, so that no others are cited for them.
        marks = [(it > 0).astype(np.int64) for it in (starts, starts if ends is None else ends)]
        keys = key_of(*tables.state.T, tables.relation, *marks)
        self._steps = grouped(tables, usable, keys, starts if ends is None else starts + ends)
        stated = self._steps.weights > 0
        self._claim = self._steps.claims[self._steps.starts[stated]]  # the best of each step
        weights = self._steps.weights[stated]
        self._strength = weights / (weights + 1) * np.where(tables.possible[self._claim], 0.7, 1)
        self._sign = np.where(tables.relation[self._claim] == PREVENTS, -1, 1)
        self._subject, self._topic = (it[self._claim].T.copy() for it in (tables.subject, tables.topic))
        self._direction = tables.direction[self._claim].T
        self._onwards: dict[_Arrival, _Onwards] = {}

    def best(self, most_steps: int, count: int, citations: int | None) -> list[Chain]:
        """One for each route or, if a chain may end anywhere, one for each end and sign."""
        reaches = self._reaching(most_steps)
        first = np.flatnonzero((self._starts[self._claim] > 0) & reaches[most_steps - 1])
        beam = self._extended(
            _Path(1, (), 1), first, self._starts[self._claim[first]], np.ones(len(first), int), count
        )
        found = []
        for steps_left in reversed(range(most_steps)):
            found += [path for path in beam if reaches[0][path.steps[-1]]]
            going_on = [it for it in beam if self._ends is None or not reaches[0][it.steps[-1]]][:BEAM]
            if steps_left:
                longer = (it for path in going_on for it in self._next(path, reaches[steps_left - 1], count))
                beam = sorted(longer, reverse=True)
        chosen: dict[tuple[int, ...], _Path] = {}
        for path in sorted(found, key=self._rank):
            steps = list(path.steps)
            labels = self._tables.label[self._claim[steps]]
            route = labels[-1:, EFFECT] if self._ends is None else labels.ravel()
            chosen.setdefault((*route.tolist(), path.sign * self._sign[steps[-1]]), path)
            if len(chosen) == count:
                break
        return [self._chain(path, citations) for path in chosen.values()]

    def _rank(self, path: _Path) -> float:
        return -path.score * (1.0 if self._ends is None else float(self._ends[self._claim[path.steps[-1]]]))

    def _reaching(self, most_steps: int) -> list[Mask]:
        """The steps from which an end may be reached in 0, 1, 2 ... more steps."""
        if self._ends is None:
            return [np.ones(len(self._claim), bool)] * most_steps
        reaches = [self._ends[self._claim] > 0]
        for _ in range(most_steps - 1):
            last = reaches[-1]
            joins = [
                np.isin(it[EFFECT], it[CAUSE, last], kind="table") for it in (self._subject, self._topic)
            ]
            reaches.append(last | joins[0] | joins[1])
        return reaches

    def _next(self, path: _Path, useful: Mask, count: int) -> list[_Path]:
        last = path.steps[-1]
        subject, topic, direction = (it[EFFECT, last] for it in (self._subject, self._topic, self._direction))
        arrival = _Arrival(subject, topic, direction, self._sign[last])
        if arrival not in self._onwards:
            self._onwards[arrival] = self._leaving(*arrival)
        steps, alike, factor = self._onwards[arrival]
        # A chain does not come back to where it has been.
        visited = self._subject[:, list(path.steps)].reshape(-1, 1)
        fits = useful[steps] & (self._subject[EFFECT, steps] != visited).all(0)
        return self._extended(path, steps[fits], alike[fits], factor[fits], count)

    def _leaving(self, subject: int, topic: int, arrives: int, sign: int) -> _Onwards:
        """The steps that may come next, how alike their causes are, and what each does to the sign."""
        vectors = self._tables.subject_vectors
        steps = np.flatnonzero((self._subject[CAUSE] == subject) | (self._topic[CAUSE] == topic))
        subjects, places = np.unique(self._subject[CAUSE, steps], return_inverse=True)
        alike, leaves = (vectors[subjects] @ vectors[subject])[places], self._direction[CAUSE, steps]
        factor = np.select(
            [leaves == arrives, leaves == 0, (arrives == 0) & (leaves == sign)], [sign, sign * arrives, 1], 0
        )
        fits = (alike >= ALIKE) & (factor != 0)
        return steps[fits], alike[fits], factor[fits]

    def _extended(
        self, path: _Path, steps: Numbers, fit: Vectors, factor: Numbers, count: int
    ) -> list[_Path]:
        scores = path.score * fit * self._strength[steps]
        order = np.argsort(-scores, kind="stable")
        if self._ends is None:
            order = order[: max(BEAM, count)]
        else:  # steps that arrive do not compete for the beam with those that go on
            arrives = self._ends[self._claim[steps[order]]] > 0
            order = np.concatenate([order[arrives][: max(BEAM, count)], order[~arrives][:BEAM]])
        return [
            _Path(score, (*path.steps, step), path.sign * sign)
            for score, step, sign in zip(
                scores[order].tolist(), steps[order].tolist(), factor[order].tolist(), strict=True
            )
        ]

    def _chain(self, path: _Path, citations: int | None) -> Chain:
        steps = [link_of(self._tables, self._steps.group(step), citations) for step in path.steps]
        return Chain(
            start=steps[0].cause,
            end=steps[-1].effect,
            sign=path.sign * steps[-1].sign,
            weight=min(step.weight for step in steps),
            steps=steps,
        )
