import json
import random
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from causal_agent.pictures import graph_svg
from causal_agent.pictures.geometry import lay_out
from causal_agent.pictures.scene import MAX_LINKS, MAX_VARIABLES, Link, scene_of
from causal_verifiers import solve

SVG = "{http://www.w3.org/2000/svg}"
CASES = Path(__file__).parents[2] / "cases" / "questions.jsonl"


def drawn(svg, kind):
    groups = ElementTree.fromstring(svg).iter(f"{SVG}g")
    return sorted(
        group.find(f"{SVG}title").text for group in groups if kind in group.get("class", "").split()
    )


def solved(edges, query, **graph):
    return solve({"graph": {"edges": [edge.split() for edge in edges.split(", ")], **graph}, "query": query})


@pytest.mark.parametrize(
    ("edges", "query", "lit"),
    [
        ("a b, b c, d c", {"kind": "causes", "x": "a", "y": "c"}, ["a -> b", "b -> c"]),
        ("a b, c b, b d", {"kind": "d_separated", "x": "a", "y": "c", "given": "d"}, ["a -> b", "c -> b"]),
        ("z x, z y, x y", {"kind": "valid_adjustment", "x": "x", "y": "y"}, ["z -> x", "z -> y"]),
        ("i x, i y, x y", {"kind": "instrument", "instrument": "i", "x": "x", "y": "y"}, ["i -> y"]),
        ("a b, b a, b c", {"kind": "acyclic"}, ["a -> b", "b -> a"]),
        ("a b, c b", {"kind": "causes", "x": "a", "y": "c"}, []),
    ],
)
def test_the_deciding_path_is_lit(edges, query, lit):
    assert drawn(graph_svg(solved(edges, query)), "lit") == lit


def test_a_bidirected_edge_is_lit_apart_from_the_directed_one_beside_it():
    svg = graph_svg(solved("y x", {"kind": "confounded", "x": "y", "y": "x"}, bidirected=[["y", "x"]]))
    assert drawn(svg, "edge") == ["x <-> y", "y -> x"]
    assert drawn(svg, "lit") == ["x <-> y"]


def test_roles_are_marked_and_named_in_the_legend():
    solution = solved("u z, z x, z y, x y", {"kind": "find_adjustment", "x": "x", "y": "y"}, latent=["u"])
    scene = scene_of(solution)
    assert (scene.roles, scene.conditioned, scene.hidden) == (
        {"x": "treatment", "y": "outcome"},
        {"z"},
        {"u"},
    )
    words = set(ElementTree.fromstring(graph_svg(solution)).itertext())
    assert {"treatment", "outcome", "conditioned on", "unobserved"} <= words
    assert "deciding path" not in words


def test_a_symmetric_question_has_no_treatment():
    inner = {"kind": "d_separated", "x": "a", "y": "c", "given": "b"}
    scene = scene_of(solved("a b, b c", {"kind": "not", "query": inner}))
    assert (scene.roles, scene.conditioned) == ({"a": "asked about", "c": "asked about"}, {"b"})


def test_names_stay_text():
    names = ['</text><script>alert("x")</script>', "a & b", "肺癌" * 80, "bell\x07"]
    svg = graph_svg(solve({"graph": {"edges": [names[:2], names[2:]]}, "query": {"kind": "acyclic"}}))
    assert drawn(svg, "variable") == sorted([*names[:3], "bell "])
    tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "rect", "g", "text", "path", "polygon"}


def test_an_unread_question_gets_a_picture_that_says_so():
    assert "No graph was read." in ElementTree.fromstring(graph_svg(solve("Blorp?"))).itertext()


def test_unknown_edges_are_not_drawn_as_absent():
    problem = {"graph": {"nodes": list("abc")}, "independences": [{"x": "a", "y": "c"}]}
    assert "edges are unknown" in graph_svg(solve(problem | {"query": {"kind": "count_equivalent"}}))


def test_every_case_is_drawn_whole():
    solutions = [solve(json.loads(line)["question"]) for line in CASES.read_text().splitlines()[::2]]
    problems = [(it, it.problem) for it in solutions if it.problem and not it.problem.independences]
    assert len(problems) > 30
    for solution, problem in problems:
        svg, graph = graph_svg(solution), problem.graph
        assert drawn(svg, "variable") == sorted(graph.nodes)
        assert len(drawn(svg, "edge")) == len(graph.edges + graph.bidirected + problem.doubts)


def test_a_large_graph_keeps_the_deciding_path_and_says_what_is_left_out():
    dense = [f"n{a} n{b}" for a, b in combinations(range(100), 2)]
    svg = graph_svg(solved(", ".join([*dense, "x n99, n99 y"]), {"kind": "causes", "x": "x", "y": "y"}))
    assert drawn(svg, "lit") == ["n99 -> y", "x -> n99"]
    assert f"{MAX_VARIABLES} of 102 variables, {MAX_LINKS} of 4952 edges" in svg


def inside(point, box, margin):
    offset = point - box.centre
    return abs(offset.real) < box.size.real / 2 + margin and abs(offset.imag) < box.size.imag / 2 + margin


@pytest.mark.parametrize("seed", range(40))
def test_boxes_do_not_overlap_and_edges_go_around_them(seed):
    rng = random.Random(seed)
    sizes = {f"v{i}": complex(rng.randint(42, 170), rng.choice([36, 53])) for i in range(2 + seed)}
    pairs = [rng.choices(list(sizes), k=2) for _ in range(3 * len(sizes) // 2)]  # with cycles and loops
    links = list(dict.fromkeys(Link(a, b, a != b and rng.random() < 0.2) for a, b in pairs))
    layout = lay_out(sizes, links)
    for first, second in combinations(layout.boxes.values(), 2):
        apart, least = first.centre - second.centre, (first.size + second.size) / 2
        assert abs(apart.real) > least.real or abs(apart.imag) > least.imag
    for link, curves in zip(links, layout.curves, strict=True):
        assert inside(curves[0][0], layout.boxes[link.source], 1)
        assert inside(curves[-1][-1], layout.boxes[link.target], 1)
        for a, b, c, d in curves:
            for t in (0.1, 0.5, 0.9):
                point = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
                assert not any(inside(point, box, 0) for box in layout.boxes.values())


def test_ask_saves_the_picture(run, tmp_path):
    question = "Rain causes mud. Does rain cause mud?"
    assert run("ask", question, "--picture", tmp_path / "graph.svg").exit_code == 0
    assert drawn((tmp_path / "graph.svg").read_text(), "lit") == ["rain -> mud"]
    for name, fault in [("graph.png", "must end in .svg"), ("missing/graph.svg", "Make its folder")]:
        refused = run("ask", question, "--picture", tmp_path / name)
        assert (refused.exit_code, fault in refused.stderr) == (2, True)
