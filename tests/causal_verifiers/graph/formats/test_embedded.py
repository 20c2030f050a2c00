"""Graphs inside a question."""

import json
from pathlib import Path

import pytest

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats import embedded_graphs

BLOCKS = [
    "dag { a -> b }",
    "digraph G {\n a -> b;\n}",
    "```dot\ndigraph { a -> b }\n```",
    "`dag { a -> b }`",
    "graph TD\n  a --> b",
    "graph TD; a-->b;",
    "```mermaid\r\nflowchart LR\r\n  a --> b\r\n  %% done\r\n```",
    'graph [ directed 1 node [ id "a" ] node [ id "b" ] edge [ source "a" target "b" ] ]',
]
PROSE = [
    "Does a cause b?",
    'Thanks\nIs "a {a cause?',
    "Question.\nDoes a cause b?",
    "class size matters\nWhy?",
    "style affects sales.",
    "end of story. Why?",
    "a --> b?",
    "P(b | a)\nFind it.",
    "# Question\nWhy?",
]


@pytest.mark.parametrize("block", BLOCKS)
def test_the_block_is_found_and_the_prose_is_left(block):
    for prose in PROSE:
        text = f"Here is my graph:\n{block}\n{prose}"
        ((start, end, file),) = embedded_graphs(text)
        assert text[start:end] == block
        assert (file.graph.nodes, file.graph.edges) == (("a", "b"), (("a", "b"),))


@pytest.mark.parametrize(
    "text",
    [
        "In the graph {A, B} separates X.",
        "In this dag {Z} blocks it.",
        "The graph LR test.",
        "The variable X {0}",
    ],
)
def test_prose_is_no_block(text):
    assert not list(embedded_graphs(text))


def test_two_blocks():
    found = embedded_graphs("Is dag { a -> b } equivalent to dag { b -> a }?")
    assert [file.graph.edges for *_, file in found] == [(("a", "b"),), (("b", "a"),)]


def test_a_fenced_line_that_is_not_mermaid_is_refused():
    with pytest.raises(Unreadable, match="Line 4"):
        list(embedded_graphs("```mermaid\ngraph TD\na --> b\nheart rate --> b\n```"))


def test_the_blocks_in_the_cases_hold_their_graphs():
    tests = next(folder for folder in Path(__file__).parents if folder.name == "tests")
    rows = map(json.loads, (tests / "cases/questions.jsonl").read_text(encoding="utf-8").splitlines())
    found = [(row["graph"], file.graph) for row in rows for *_, file in embedded_graphs(row["question"])]
    assert len(found) >= 10
    for labelled, graph in found:
        assert set(graph.edges) == set(map(tuple, labelled["edges"]))
        assert set(map(frozenset, graph.bidirected)) == set(map(frozenset, labelled["bidirected"]))
