import json
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

from tests.support.news import ARTICLES, EDGES

WITHOUT_MODELS = ("--method", "patterns", "--embedder", "words")


@pytest.fixture(autouse=True)
def built(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    rows = (
        {"text": it.text, "date": it.date and f"{it.date:%d %B %Y}", "source": it.source} for it in ARTICLES
    )
    Path("news.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return run("kg", "build", "news.jsonl", "-o", "news.db", *WITHOUT_MODELS)


def test_build_and_add_say_what_they_did(built, run):
    assert built.stdout.startswith(
        "Added 5 articles (14 sentences). news.db has 11 edges.\nUndated: 1 article"
    )
    Path("more.csv").write_text("date,text\n01/02/2024,Smog caused asthma.")
    refused = run("kg", "add", "news.db", "news.jsonl", "more.csv")
    assert (refused.exit_code, "--date-order" in refused.stderr) == (2, True)
    added = json.loads(
        run("kg", "add", "news.db", "news.jsonl", "more.csv", "--date-order", "day-first", "--json").stdout
    )
    assert (added["articles"], added["already_there"], added["edges"]) == (1, 5, 12)
    info = json.loads(run("kg", "info", "news.db", "--json").stdout)
    assert (info["articles"], info["edges"], info["edges_in_largest_component"]) == (6, 12, 8)


@pytest.mark.parametrize(
    ("command", "question"),
    [
        (["causes", "floods"], "What causes floods?"),
        (["effects", "floods"], "What do floods cause?"),
        (["follow", "floods"], "What may follow floods?"),
        (["chains", "dams", "protests"], "How do dams affect protests?"),
        (["summary", "floods"], "Summarise floods"),
        (["trend", "floods"], "Show floods over time"),
    ],
)
def test_each_question_by_name_and_in_english(run, command, question):
    named = run("kg", command[0], "news.db", *command[1:], "--json").stdout
    assert json.loads(named)["status"] == "found"
    assert run("kg", "ask", "news.db", question, "--json").stdout == named
    assert run("ask", question, "--kg", "news.db", "--json").stdout == named
    text = run("kg", "ask", "news.db", question).stdout
    assert "[2024-04-09; Andes Post]" in text
    assert text.endswith("They are not established facts.\n")


def test_a_subgraph_goes_to_ask(run):
    assert "no cycle" in run("kg", "subgraph", "news.db", "crop failures", "-o", "graph.txt").stdout
    answer = json.loads(run("ask", "Does rain cause protests?", "--graph", "graph.txt", "--json").stdout)
    assert answer["answer"] == "yes"


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("a.graphml", nx.read_graphml),
        ("a.json", lambda path: nx.node_link_graph(json.loads(path.read_text()), edges="edges")),
        ("a.cyjs", lambda path: nx.cytoscape_graph(json.loads(path.read_text()))),
    ],
)
def test_networkx_reads_each_export(run, name, read):
    run("kg", "export", "news.db", "-o", name)
    edges = list(read(Path(name)).edges(data=True))
    assert {(a, it["relation"], b): it["weight"] for a, b, it in edges} == EDGES
    assert all("The Herald" in str(it["evidence"]) and it["sign"] == -1 for a, _, it in edges if a == "dam")


def test_a_plot(run):
    assert run("kg", "trend", "news.db", "$floods$", "--plot", "trend.svg").exit_code == 0
    assert ElementTree.parse("trend.svg").getroot().tag.endswith("svg")
    assert "per 1,000 sentences" in Path("trend.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "news.jsonl", "-o", "news.db"], "exists"),
        (["build", "news.jsonl", "-o", "news.jsonl", "--overwrite"], "left as it is"),
        (["build", "missing", "-o", "new.db"], "no file or folder missing"),
        (["add", "news.jsonl", "news.db"], "not a knowledge graph"),
        (["causes", "missing.db", "floods"], "no graph missing.db"),
        (["ask", "news.db", "Hello"], "What causes floods?"),
        (["trend", "news.db", "floods", "--by", "hour"], "one of day, week"),
        (["trend", "news.db", "floods", "--plot", "a.gif"], ".png"),
        (["export", "news.db", "-o", "a.csv"], ".graphml"),
        (["subgraph", "news.db", "floods", "-o", "news.db", "--overwrite"], "would replace"),
        (["view", "news.db", "volcanoes", "-o", "a.html"], "no edge"),
    ],
)
def test_a_mistake_is_named_and_changes_no_file(run, arguments, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run("kg", *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
