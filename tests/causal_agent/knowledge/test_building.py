import os
import random
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from causal_agent import Article, KnowledgeGraph, add_articles, build_graph
from causal_agent.knowledge import building
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.topics.embedding import WordEmbedder
from tests.support.news import ARTICLES, EDGES, graph_of, weights, without_models

# Dies in the third transaction, with a cache so small that the file has been changed already.
KILLED = """
import os, signal, sys
from causal_agent.knowledge import building, writer
from tests.support.news import graph_of
building.SENTENCES_PER_COMMIT = 1
write, save, calls = writer.Writer.write, writer.Writer._save_states, []
def spilling(self, *arguments, last):
    self._database.execute("PRAGMA cache_size = 1")
    return write(self, *arguments, last=last)
def dying(self, names):
    save(self, names)
    calls.append(self)
    if len(calls) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
writer.Writer.write, writer.Writer._save_states = spilling, dying
graph_of(sys.argv[1])
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "news #1?.db"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_paraphrases_merge_and_distinct_things_do_not(path):
    assert weights(graph_of(path)) == EDGES
    assert {tuple(row[:3]): row[3] for row in sql(path, "SELECT * FROM edges")} == EDGES
    assert os.listdir(path.parent) == [path.name]


def test_weights_are_counts_of_sentences(path):
    draw, things = random.Random(1), ["smog", "asthma", "traffic", "tourism", "erosion"]
    said = [[tuple(draw.sample(things, 2)) for _ in range(4)] for _ in range(40)]
    texts = [
        f"Issue {n} is out. " + " ".join(f"The {a} caused {b}." for a, b in it) for n, it in enumerate(said)
    ]
    expected = Counter((a, "causes", b) for pairs in said for a, b in set(pairs))
    assert weights(graph_of(path, texts)) == expected


def test_adding_one_at_a_time_gives_the_same_graph(path):
    graph_of(path, [])
    for article in ARTICLES:
        assert add_articles(path, [article]).articles == 1
    assert weights(KnowledgeGraph.load(path)) == EDGES


def test_an_article_that_is_there_adds_nothing_and_needs_no_model(path):
    graph_of(path)
    before = path.read_bytes()
    copies = [replace(it, text=it.text.replace(" ", "\n"), source="A mirror") for it in ARTICLES]
    added = add_articles(path, copies, extractor=object())
    assert (added.articles, added.already_there, path.read_bytes()) == (0, 5, before)


def test_a_dated_copy_dates_an_undated_article(path):
    graph_of(path)
    assert add_articles(path, [replace(ARTICLES[-1], date=date(2024, 6, 1))]).dates_filled_in == 1
    assert KnowledgeGraph.load(path).effects("war").effects[0].evidence[0].date == date(2024, 6, 1)


def test_a_kill_in_mid_write_loses_only_that_write(path):
    died = subprocess.run([sys.executable, "-c", KILLED, path], cwd=Path(__file__).parents[3])
    assert died.returncode == -signal.SIGKILL
    assert Path(f"{path}-journal").stat().st_size
    assert weights(KnowledgeGraph.load(path)) == dict(list(EDGES.items())[:4])
    assert add_articles(path, ARTICLES).articles == 3
    assert weights(KnowledgeGraph.load(path)) == EDGES
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


def test_two_programs_may_add_at_once(path, monkeypatch):
    monkeypatch.setattr(building, "SENTENCES_PER_COMMIT", 1)
    graph_of(path, [])
    first = add_articles(path, ARTICLES, progress=lambda *_: add_articles(path, ARTICLES[1:3]))
    assert (first.articles, first.already_there) == (3, 2)
    assert weights(KnowledgeGraph.load(path)) == EDGES


def test_an_old_graph_goes_only_when_asked_and_once_the_new_one_is_whole(path):
    graph_of(path)

    def stop(*_):
        raise KeyboardInterrupt

    with pytest.raises(KnowledgeError, match="--overwrite"):
        graph_of(path, ARTICLES[:1])
    with pytest.raises(KeyboardInterrupt):
        build_graph(path, ARTICLES[:1], overwrite=True, progress=stop, **without_models())
    assert (weights(KnowledgeGraph.load(path)), os.listdir(path.parent)) == (EDGES, [path.name])
    build_graph(path, ARTICLES[:1], overwrite=True, **without_models())
    assert len(KnowledgeGraph.load(path).edges()) == 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 2"), "version 2 of the format"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a knowledge graph"),
        (lambda path: path.write_text("date,text\n" * 50), "not a knowledge graph"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "cannot be used"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_left_alone(path, spoil, message):
    graph_of(path)
    spoil(path)
    before = path.read_bytes()
    for use in (
        lambda: KnowledgeGraph.load(path),
        lambda: add_articles(path, [Article("Smog caused asthma.")]),
        lambda: build_graph(path, ARTICLES, overwrite=True, **without_models()),
    ):
        with pytest.raises(KnowledgeError, match=message):
            use()
    assert path.read_bytes() == before


def test_another_embedder_is_refused(path):
    graph_of(path)
    other = WordEmbedder()
    other.name = "other"
    with pytest.raises(KnowledgeError, match="built with the embedder words"):
        add_articles(path, ARTICLES, embedder=other)


def test_a_chat_model_is_not_called_unless_it_is_named_again(path):
    graph_of(path, [])
    sql(path, "UPDATE settings SET value = 'some-model' WHERE name = 'extractor'")
    with pytest.raises(KnowledgeError, match=r"some-model\. Name it again"):
        add_articles(path, ARTICLES)


def test_questions_and_personal_talk_give_no_edges(path):
    text = "Does smog cause asthma? Rain caused my cold. It varied because they fly. War caused famine."
    assert [edge.effect for edge in graph_of(path, [text]).edges()] == ["famine"]
