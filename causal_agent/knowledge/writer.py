"""Puts claims into a graph's file. Each call is one transaction, so a kill leaves whole articles or none."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from causal_agent.knowledge.claims import Claim, SplitArticle
from causal_agent.knowledge.extraction import Relation
from causal_agent.knowledge.store import packed, setting, unpacked
from causal_agent.knowledge.topics.change import Change
from causal_agent.knowledge.topics.embedding import Embedder, Vectors
from causal_agent.knowledge.topics.gathering import Names, State, name_topics, own_names
from causal_agent.knowledge.topics.keywords import Keyword, keywords_of, shared_keywords
from causal_agent.knowledge.topics.phrase import Phrase
from causal_agent.knowledge.topics.subjects import Subject, Subjects
from causal_agent.knowledge.topics.words import terms_in

# Below this similarity to its whole phrase, a core has lost the point, as in "people who smoke".
FAITHFUL_CORE = 0.55


class Writer:
    """Keeps the subjects and states in memory, and reads them again only if another program has written."""

    def __init__(self, database: sqlite3.Connection, embedder: Embedder, extractor: str) -> None:
        self._database, self._embedder, self._extractor = database, embedder, extractor
        self._version_read: int | None = None
        self._subjects = Subjects()
        self._states: list[State] = []
        self._state_of: dict[tuple[int, Change], int] = {}

    def write(
        self, articles: Sequence[SplitArticle], claims: Sequence[Sequence[Claim]], *, last: bool
    ) -> list[SplitArticle]:
        """Returns the articles that were new. Rare subjects are gathered by the `last` write of a run."""
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._catch_up()
            new, ends = [], list[tuple[tuple[int, ...], str, Phrase]]()
            for article, its_claims in zip(articles, claims, strict=True):
                if (number := self._insert_article(article)) is not None:
                    new.append(article)
                    ends += self._insert_claims(number, article.sentences, its_claims)
            if ends:
                self._insert_spans(*zip(*ends, strict=True))
            if last and setting(self._database, "gather") == "True":
                self._gather()
        return new

    def _catch_up(self) -> None:
        version = self._database.execute("PRAGMA data_version").fetchone()[0]
        if version == self._version_read:
            return
        self._version_read, self._subjects = version, Subjects()
        rows = self._database.execute(
            "SELECT core, terms, keywords, vector FROM subjects ORDER BY id"
        ).fetchall()
        for (core, terms, keywords, _), vector in zip(rows, unpacked([row[3] for row in rows]), strict=True):
            subject = Subject(core, tuple(terms.split()), [Keyword(*it) for it in json.loads(keywords)])
            self._subjects.append(subject, vector)
        saved = self._database.execute(
            "SELECT subject, change, name, wording, mentions FROM states ORDER BY id"
        )
        self._states = [State(subject, Change(change), *rest) for subject, change, *rest in saved]
        self._state_of = {(state.subject, state.change): n for n, state in enumerate(self._states)}

    def _insert_article(self, split: SplitArticle) -> int | None:
        article = split.article
        date = article.date and article.date.isoformat()
        cursor = self._database.execute(
            "INSERT OR IGNORE INTO articles VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            [article.digest, date, article.title, article.source, len(split.sentences), self._extractor],
        )
        return cursor.lastrowid if cursor.rowcount else None

    def _insert_claims(
        self, article: int, sentences: Sequence[str], claims: Sequence[Claim]
    ) -> Iterator[tuple[tuple[int, ...], str, Phrase]]:
        """Yields each end: the first columns of its row, its text and its phrase."""
        ids: dict[str, int] = {}  # a sentence that its article repeats counts once
        for place, relation, cause, effect in claims:
            text = sentences[place]
            if text not in ids:
                ids[text] = self._insert("sentences", article, text)
            claim = self._insert(
                "claims", ids[text], _kind(relation), relation.negated, relation.possible, relation.confidence
            )
            for is_effect, (span, phrase) in enumerate([(relation.cause, cause), (relation.effect, effect)]):
                yield (claim, is_effect, *span), text[slice(*span)], phrase

    def _insert(self, table: str, *cells: object) -> int:
        marks = ", ?" * len(cells)
        return self._database.execute(f"INSERT INTO {table} VALUES (NULL{marks})", cells).lastrowid or 0

    def _insert_spans(
        self, heads: Sequence[tuple[int, ...]], texts: Sequence[str], phrases: Sequence[Phrase]
    ) -> None:
        distinct = list(
            dict.fromkeys([*texts, *(it for phrase in phrases for it in (phrase.subject, phrase.core))])
        )
        vector_of = dict(zip(distinct, self._embedder.embed(distinct), strict=True))
        phrases = [
            it
            if vector_of[it.core] @ vector_of[it.subject] >= FAITHFUL_CORE
            else it._replace(core=it.subject)
            for it in phrases
        ]
        subjects = self._place(phrases, np.array([vector_of[it.core] for it in phrases]))
        states = self._count(subjects, phrases, texts)
        self._database.executemany(
            "INSERT INTO spans VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                (*head, state, " ".join(terms_in(text)), packed(vector_of[text]))
                for head, state, text in zip(heads, states, texts, strict=True)
            ),
        )
        self._save_states(
            {n: own_names(self._states[n], self._subjects.all[self._states[n].subject]) for n in states}
        )

    def _place(self, phrases: Sequence[Phrase], vectors: Vectors) -> list[int]:
        """Finds and saves the subject of each phrase."""
        known, subjects = len(self._subjects.all), self._subjects.all
        numbers = list(self._subjects.place(phrases, vectors))
        for number, keywords in zip(numbers, keywords_of(phrases, vectors, self._embedder), strict=True):
            if number == known:
                known, subjects[number].keywords = known + 1, keywords
            else:  # a keyword has to be true of every phrase of its subject
                subjects[number].keywords = shared_keywords(subjects[number].keywords, keywords)
        self._database.executemany(
            "REPLACE INTO subjects VALUES (?, ?, ?, ?, ?)",
            (
                (n, it.core, " ".join(it.terms), json.dumps(it.keywords), packed(self._subjects.vector(n)))
                for n in sorted(set(numbers))
                for it in [subjects[n]]
            ),
        )
        return numbers

    def _count(self, subjects: Sequence[int], phrases: Sequence[Phrase], texts: Sequence[str]) -> list[int]:
        """Counts each span as a mention of its state, whose number it returns."""
        numbers = []
        for subject, phrase, text in zip(subjects, phrases, texts, strict=True):
            numbers.append(self._state_of.setdefault((subject, phrase.change), len(self._states)))
            if numbers[-1] == len(self._states):
                self._states.append(State(subject, phrase.change, phrase.name, text))
            state = self._states[numbers[-1]]
            state.mentions += 1
            state.wording = text if text == state.wording else ""
            state.name = min(state.name, phrase.name, key=lambda name: len(name.split()))
        return numbers

    def _gather(self) -> None:
        """This depends on the whole graph, so all names are worked out again, and any changes saved."""
        links = self._database.execute("SELECT cause, effect FROM links")
        names = name_topics(self._states, self._subjects.all, links)
        saved = self._database.execute("SELECT id, topic, variable, label FROM states").fetchall()
        self._save_states({n: names[n] for n, *old in saved if names[n] != tuple(old)})

    def _save_states(self, names: Mapping[int, Names]) -> None:
        self._database.executemany(
            "REPLACE INTO states VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ((n, *vars(self._states[n]).values(), *name) for n, name in names.items()),
        )


def _kind(relation: Relation) -> str:
    return "motivates" if relation.purpose else "causes" if relation.sign > 0 else "prevents"
