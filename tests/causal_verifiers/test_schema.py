"""The JSON form of a problem."""

import json
import random
import re
from dataclasses import fields, is_dataclass
from fractions import Fraction
from pathlib import Path as File
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from causal_verifiers import CausalGraph, Problem
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.path import Path
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.composite import Not
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Acyclic
from causal_verifiers.schema import problem_from_json, problem_json_schema, problem_to_json, query_types
from tests.support.random_graphs import random_graph

KINDS = {kind: it for kind, it in query_types().items() if it.__module__.startswith("causal_verifiers.")}
GRAPH = {"edges": [["a", "b"]]}
ACYCLIC = {"kind": "acyclic"}


def example(hint, rng, depth=0):
    """A random value of a type."""
    origin, arguments = get_origin(hint), get_args(hint)
    simple = {
        str: rng.choice(["A", "heart rate", "0", "yes"]),
        bool: rng.random() < 0.5,
        int: rng.randrange(5),
        float: rng.random(),
        Fraction: Fraction(rng.randint(-9, 9), 7),
        Path: Path(("A", "B", "C"), ("<-", "<->")),
        NoneType: None,
    }
    if hint in simple:
        return simple[hint]
    if hint is CausalGraph:
        return random_graph(rng, 3, latent=0.3)
    if hint is Query:
        return example(rng.choice(list(KINDS.values())), rng, depth) if depth < 3 else Acyclic()
    if is_dataclass(hint):
        hints = get_type_hints(hint, localns={"Query": Query})
        return hint(**{field.name: example(hints[field.name], rng, depth + 1) for field in fields(hint)})
    if origin is Literal:
        return rng.choice(arguments)
    if origin in (Union, UnionType):
        return example(rng.choice(arguments), rng, depth)
    items = [example(arguments[origin is dict], rng, depth) for _ in range(rng.randrange(3))]
    return dict(zip("XY", items, strict=False)) if origin is dict else origin(items)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_survives_a_round_trip(kind):
    rng = random.Random(kind)
    for _ in range(40 if kind == "is_answer" else 5):
        problem = Problem(**vars(example(Problem, rng)) | {"query": example(KINDS[kind], rng)})
        assert problem_from_json(json.dumps(problem_to_json(problem))) == problem


def test_defaults_are_left_out_and_a_bare_name_is_one_name():
    problem = problem_from_json({"graph": GRAPH, "query": {"kind": "d_separated", "x": "tar", "y": ["b"]}})
    assert problem.query == DSeparated(("tar",), ("b",))
    assert problem_to_json(problem) == {
        "version": 1,
        "graph": {"nodes": ["a", "b"], "edges": [["a", "b"]]},
        "query": {"kind": "d_separated", "x": ["tar"], "y": ["b"]},
    }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "only version 1"),
        ({"grpah": {}}, 'no field "grpah". Did you mean "graph"'),
        ({"query": {}}, 'query needs a "kind"'),
        ({"query": {"kind": "dseparated"}}, 'Did you mean "d_separated"'),
        ({"query": {"kind": "not", "query": {"kind": "causes", "x": "a"}}}, "query.query.y is missing"),
        ({"query": {"kind": "causes", "x": "a", "y": "b", "route": "up"}}, "query.route should be 'any'"),
        (
            {"query": {"kind": "path_blocked", "path": {"nodes": ["a", "b"], "arrows": []}}},
            "query.path needs",
        ),
        ({"graph": {"edges": ["ab"]}}, "graph.edges[0] should be a list"),
        ({"graph": GRAPH | {"latent": "U"}}, 'graph lists "U" as latent'),
        ({"graph": {"bidirected": [["a", "a"]]}}, "joins a to itself"),
        ({"probabilities": [{"event": {"a": "1"}, "value": float("nan")}]}, "probabilities[0].value"),
        ({"probabilities": [{"event": {"a": "1"}, "value": True}]}, "probabilities[0].value"),
    ],
)
def test_an_error_names_the_field(change, message):
    with pytest.raises(Invalid, match=re.escape(message)):
        problem_from_json({"graph": GRAPH, "query": ACYCLIC} | change)


@pytest.mark.parametrize("text", ["", "[]", '{"graph": ', '{"graph": {}, "graph": {}}', "1" * 5000])
def test_text_that_is_no_json_object_is_refused(text):
    with pytest.raises(Invalid, match="JSON"):
        problem_from_json(text)


def test_nesting_is_limited():
    query, data = Acyclic(), ACYCLIC
    for _ in range(100):
        query, data = Not(query), {"kind": "not", "query": data}
    for deep in ({"graph": GRAPH, "query": data}, "[" * 100_000):
        with pytest.raises(Invalid, match="nested"):
            problem_from_json(deep)
    with pytest.raises(Invalid, match="nested"):
        problem_to_json(Problem(CausalGraph(), query))


def test_the_json_schema_describes_every_kind():
    schema = problem_json_schema()
    assert schema["required"] == ["graph", "query"]
    for kind, query_type in KINDS.items():
        described = schema["$defs"][query_type.__name__]
        assert described["properties"]["kind"]["const"] == kind
        assert set(described["properties"]) == {"kind", *(field.name for field in fields(query_type))}
        assert described["additionalProperties"] is False


def table_of_kinds():
    definitions = problem_json_schema()["$defs"]
    rows = ["| Kind | Fields | Question |", "|---|---|---|"]
    for kind, query_type in KINDS.items():
        required = definitions[query_type.__name__]["required"]
        names = ", ".join(f"`{it.name}`" + "?" * (it.name not in required) for it in fields(query_type))
        summary = query_type.__doc__.splitlines()[0].replace("|", "\\|")
        rows.append(f"| `{kind}` | {names} | {summary} |")
    return "\n".join(rows) + "\n"


def test_the_docs_list_every_kind():
    tests = next(folder for folder in File(__file__).parents if folder.name == "tests")
    page = (tests.parent / "docs/problems.md").read_text(encoding="utf-8")
    assert page.endswith(table_of_kinds()), f"End docs/problems.md with:\n{table_of_kinds()}"
