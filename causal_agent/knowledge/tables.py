"""A graph in memory, as arrays, so that a question is a few passes over them."""

from __future__ import annotations

import datetime
import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from causal_agent.knowledge.store import unpacked
from causal_agent.knowledge.topics.change import LOOSE, Change
from causal_agent.knowledge.topics.embedding import Vectors

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]

CAUSE, EFFECT = 0, 1
RELATIONS = ("causes", "prevents", "motivates")
CAUSES, PREVENTS, MOTIVATES = range(3)


class Sentence(NamedTuple):
    text: str
    title: str
    source: str
    date: datetime.date | None


class Topic(NamedTuple):
    name: str
    variable: str
    change: Change


@dataclass(frozen=True)
class Tables:
    """An array has a row for each claim, and where it has two columns, they are CAUSE and EFFECT."""

    sentence: Numbers
    relation: Numbers
    negated: Mask
    possible: Mask
    confidence: Vectors
    day: NDArray[np.datetime64]  # NaT if undated
    span: Numbers  # with a third axis: start and stop
    state: Numbers
    subject: Numbers
    topic: Numbers
    label: Numbers  # finer than the topic, and what answers go by
    direction: Numbers  # the sign of each end's change

    sentences: list[Sentence]
    topics: list[Topic]
    labels: list[str]
    variables: list[str]  # by state
    span_vectors: Vectors  # row 2 * claim + end
    subject_vectors: Vectors
    spans_with: dict[str, Numbers]  # by term: the rows of the spans that have it, or whose subject has
    article_days: NDArray[np.datetime64]
    article_sentences: Numbers

    @property
    def links_topics(self) -> Mask:
        """A claim inside one topic makes no edge."""
        differ: Mask = self.topic[:, CAUSE] != self.topic[:, EFFECT]
        return differ


def load_tables(database: sqlite3.Connection) -> Tables:
    database.execute("BEGIN")  # one snapshot, though another program may be adding

    def columns(query: str) -> list[tuple[Any, ...]]:
        cursor = database.execute(query)
        return list(zip(*cursor, strict=True)) or [()] * len(cursor.description)

    dates, sizes = columns("SELECT date, sentences FROM articles")
    ids, texts, titles, sources, days = columns(
        "SELECT sentences.id, text, title, source, date "
        "FROM sentences JOIN articles ON article = articles.id ORDER BY 1"
    )
    sentence_ids, relations, negated, possible, confidence = columns(
        "SELECT sentence, relation, negated, possible, confidence FROM claims ORDER BY id"
    )
    starts, stops, states, terms, vectors = columns(
        "SELECT start, stop, state, terms, vector FROM spans ORDER BY claim, is_effect"
    )
    subjects, changes, names, variables, labels = columns(
        "SELECT subject, change, topic, variable, label FROM states ORDER BY id"
    )
    subject_terms, subject_vectors = columns("SELECT terms, vector FROM subjects ORDER BY id")
    database.rollback()

    topics: dict[str, Topic] = {}
    for name, variable, label, change in zip(names, variables, labels, changes, strict=True):
        its_change = Change.NONE if name.startswith(LOOSE) else Change(change)
        its_variable = variable if label == name else name.removeprefix(its_change.of(""))
        topics.setdefault(name, Topic(name, its_variable, its_change))
    number_of = {name: number for number, name in enumerate(topics)}
    label_of = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    spans_with = defaultdict(list)
    for row, (own, its_state) in enumerate(zip(terms, states, strict=True)):
        for term in {*own.split(), *subject_terms[subjects[its_state]].split()}:
            spans_with[term].append(row)
    sentence, state = np.searchsorted(_numbers(ids), _numbers(sentence_ids)), _numbers(states).reshape(-1, 2)
    sentence_days = np.array(days, "datetime64[D]")
    return Tables(
        sentence=sentence,
        relation=_numbers([RELATIONS.index(it) for it in relations]),
        negated=np.array(negated, bool),
        possible=np.array(possible, bool),
        confidence=np.array(confidence, np.float32),
        day=sentence_days[sentence],
        span=np.stack([_numbers(starts), _numbers(stops)], 1).reshape(-1, 2, 2),
        state=state,
        subject=_numbers(subjects)[state],
        topic=_numbers([number_of[it] for it in names])[state],
        label=_numbers([label_of[it] for it in labels])[state],
        direction=_numbers([Change(it).sign for it in changes])[state],
        sentences=list(map(Sentence, texts, titles, sources, sentence_days.tolist())),
        topics=list(topics.values()),
        labels=list(label_of),
        variables=list(variables),
        span_vectors=unpacked(vectors),
        subject_vectors=unpacked(subject_vectors),
        spans_with={term: _numbers(rows) for term, rows in spans_with.items()},
        article_days=np.array(dates, "datetime64[D]"),
        article_sentences=_numbers(sizes),
    )


def _numbers(values: Any) -> Numbers:
    return np.array(values, np.int64)
