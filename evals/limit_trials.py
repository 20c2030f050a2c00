"""For each limit of the core, an input of a size that can be set; `robustness.py limits` runs them."""

from collections.abc import Callable, Iterable
from itertools import combinations, pairwise, product
from typing import Any, NamedTuple

from causal_verifiers import solve, verify
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.formats import read_graph
from causal_verifiers.quantities.formula_reading import read_formula
from causal_verifiers.rewards.scoring import Scorer


class Trial(NamedTuple):
    """`run` raises `Refusal` past the limit. `within` is the largest size that passes, or close to it."""

    run: Callable[[int], object]
    within: int
    past: int


def names(count: int, letter: str = "v") -> list[str]:
    return [f"{letter}{index}" for index in range(count)]


def each(template: str, count: int) -> str:
    return "".join(template.format(index, index + 1) for index in range(count))


def ask(question: Any) -> None:
    solution = solve(question)
    if solution.status in ("invalid", "unreadable"):
        raise Refusal(solution.explanation)
    assert solution.explanation and solution.certificate is not None


def pose(edges: Iterable[Iterable[str]], kind: str, premises: Any = (), **query: Any) -> None:
    graph = {"edges": [list(edge) for edge in edges]} | query.pop("graph", {})
    ask({"graph": graph, "query": {"kind": kind, **query}, **dict(premises)})


def diamonds(count: int, width: int = 2) -> list[tuple[str, str]]:
    """There are width ** count paths from v0 to the last v."""
    middles = ((index, f"m{index}_{way}") for index, way in product(range(count), range(width)))
    return [edge for index, name in middles for edge in ((f"v{index}", name), (name, f"v{index + 1}"))]


def nested(depth: int) -> dict[str, Any]:
    query = {"kind": "acyclic"}
    for _ in range(depth - 2):
        query = {"kind": "not", "query": query}
    return {"graph": {"nodes": ["a"]}, "query": query}


def network(parents: int) -> str:
    causes = names(parents)
    declared = (f"variable {name} {{ type discrete [ 2 ] {{ no, yes }}; }}\n" for name in ["y", *causes])
    roots = (f"probability ( {name} ) {{ table 0.5, 0.5; }}\n" for name in causes)
    table = f"probability ( y | {', '.join(causes)} ) {{ table {'.5 ' * 2 ** (parents + 1)}; }}"
    return "".join([*declared, *roots, table])


def grid(side: int) -> None:
    cells = list(product(range(side), repeat=2))
    parents = {f"v{r}_{c}": [f"v{r - 1}_{c}"] * bool(r) + [f"v{r}_{c - 1}"] * bool(c) for r, c in cells}
    rows = [
        {
            "event": {name: "1"},
            "value": 0.2 + 0.3 * values.count("1"),
            "given": dict(zip(own, values, strict=True)),
        }
        for name, own in parents.items()
        for values in product("01", repeat=len(own))
    ]
    edges = [(parent, name) for name, own in parents.items() for parent in own]
    pose(edges, "chance", {"probabilities": rows}, event={f"v{side - 1}_{side - 1}": "1"})


def parity(inputs: int) -> None:
    """Only trying every input shows that two copies of a parity agree."""
    equations = [
        {"variable": f"{copy}{i}", "when": [{before: a, f"v{i}": b} for a, b in ("01", "10")]}
        for copy in "pq"
        for i, before in enumerate(["v0", *names(inputs, copy)[1:-1]], 1)
    ]
    edges = [(name, equation["variable"]) for equation in equations for name in equation["when"][0]]
    event, observed = ({f"{copy}{inputs - 1}": "1"} for copy in "pq")
    pose(edges, "would_hold", {"equations": equations}, event=event, observed=observed)


def partial_list(variables: int, claim: str) -> None:
    stated = {"independences": [{"x": "v0", "y": "v1", "given": [], "holds": True}]}
    edge = {"kind": "not", "query": {"kind": "joined", "x": "v0", "y": claim}}
    pose([], "in_every_fit", stated, graph={"nodes": names(variables)}, claim=edge, hypothesis=True)


def chat(turns: int) -> None:
    said = [{"role": "user", "content": f"v{i} causes v{i + 1}."} for i in range(turns - 1)]
    result = (
        Scorer(stop_after=0).score([*said, {"role": "user", "content": "Does v0 cause v2?"}], "yes").result
    )
    if result.verdict == "unverifiable":
        raise Refusal(result.explanation)


def reply(completion: str) -> None:
    """A reply past a limit raises nothing, but its answer is not found."""
    if (verdict := verify(f"v0 causes v1. {_ASKS}", completion).verdict) != "correct":
        raise Refusal(f"The verdict is {verdict}.")


def slip(completion: str) -> None:
    """The false step is not found past a limit."""
    if not verify(f"v0 causes v1. {_ASKS}", completion, steps=True).first_false_step:
        raise Refusal("No false step is found.")


def reason(count: int) -> None:
    """A reason that takes every path, of which there are that many."""
    middles = names(count, "m")
    question = f"{each('v0 causes m{0}. v1 causes m{0}. ', count)}Are v0 and v1 independent?"
    completion = "".join(f"v0 -> {name} <- v1 is blocked.\n" for name in middles) + "Answer: yes"
    if (reward := verify(question, completion, steps=True).step_reward) != 1:
        raise Refusal(f"It earns {reward}.")


_ASKS = "Does v0 cause v1?"
_FALSE = "v1 causes v0."
_SAME = "P(v1 | v0)"
TRIALS = {
    "question: characters": Trial(
        lambda n: ask(each("v{} causes v{}. ", 150_000).ljust(n - 17) + _ASKS), 4_000_000, 4_000_001
    ),
    "question: edges": Trial(
        lambda n: ask(f"{{{', '.join(names(n, 'a'))}}} -> {{{', '.join(names(500))}}}. {_ASKS}"), 1000, 1001
    ),
    "question: words in a sentence": Trial(
        lambda n: ask(f"{each('v{} -> v{}, ', n // 4 - 1)}a -> b. {_ASKS}"), 500_000, 500_004
    ),
    "question: relative clauses": Trial(
        lambda n: ask(f"a causes v0{each(', which causes v{1}', n)}. {_ASKS}"), 27, 30
    ),
    "question: words in a name": Trial(
        lambda n: ask(f"v0 causes v1. v1 causes {' '.join(['red'] * n)}. {_ASKS}"), 12, 13
    ),
    "question: routes": Trial(lambda n: ask(each("v{0} affects v{1} through m{0}. ", n) + _ASKS), 66, 67),
    "question: claims to check": Trial(
        lambda n: ask(each("v{0} causes v{1}. b is independent of v{1}. ", n) + f"b causes c. {_ASKS}"),
        2000,
        2001,
    ),
    "question: doubtful edges": Trial(
        lambda n: ask(f"v0 causes v1. {each('a{0} may cause v1. ', n)}{_ASKS}"), 8, 9
    ),
    "question: row of a table": Trial(
        lambda n: ask(f"| cause | effect |\n|---|---|\n{'| v0 | v1'.ljust(n - 1)}|\n\n{_ASKS}"), 2000, 2001
    ),
    "question: formula": Trial(
        lambda n: ask(f"v0 causes v1. Is P(v1 | do(v0)) = P(v1 | v0){' P(v0) / P(v0)' * (n // 9)}?"), 390, 405
    ),
    "prompt: turns": Trial(chat, 256, 257),
    "JSON: nesting": Trial(lambda n: ask(nested(n)), 64, 65),
    "file: characters": Trial(
        lambda n: read_graph(each("v{} -> v{}\n", 150_000).ljust(n, "\n")), 5_000_000, 5_000_001
    ),
    "file: edges in a list": Trial(lambda n: read_graph(each("v{} -> v{}\n", n)), 200_000, 200_001),
    "file: edges in groups": Trial(
        lambda n: read_graph(f"dag {{ {{{each('a{0} ', n)}}} -> {{{each('b{0} ', 500)}}} }}"), 400, 401
    ),
    "file: nesting": Trial(lambda n: read_graph(f"dag {'{' * n} a -> b {'}' * n}"), 30, 31),
    "file: name": Trial(lambda n: read_graph(f"{'a' * n} -> b"), 500, 501),
    "file: attributes": Trial(
        lambda n: read_graph(f"digraph {{ node [{each('k{0}=1 ', n)}] {each('v{0};', 10_000)} }}"), 50, 51
    ),
    "file: an attribute": Trial(
        lambda n: read_graph(f"digraph {{ node [k={'k' * (n - 1)}] {each('v{0};', 10_000)} }}"),
        10_000,
        10_001,
    ),
    "file: BIF numbers": Trial(lambda n: read_graph(network(n)), 17, 19),
    "formula: characters": Trial(lambda n: read_formula("P(a)".ljust(n), "a"), 100_000, 100_001),
    "formula: parts": Trial(lambda n: read_formula("P(a)" * n, "a"), 6000, 6001),
    "formula: nesting": Trial(lambda n: read_formula(f"{'(' * (n - 1)}P(a){')' * (n - 1)}", "a"), 70, 71),
    "formula: derivation": Trial(lambda n: pose([names(2)], "derivation", steps=[_SAME] * n), 100, 101),
    "formula: table": Trial(
        lambda n: pose(
            [(name, "y") for name in names(n)],
            "formulas_equal",
            left=f"P(y | do({', '.join(names(n))}))",
            right="P(y | v0)",
        ),
        18,
        22,
    ),
    "formula: built": Trial(
        lambda n: pose(
            pairwise(names(n)),
            "estimand",
            x="v0",
            y=f"v{n - 1}",
            graph={"bidirected": list(zip(names(n), names(n)[2:], strict=False))},
        ),
        200,
        201,
    ),
    "search: listing": Trial(
        lambda n: pose(diamonds(4, n), "paths", x="v0", y="v4", which="directed"), 10, 11
    ),
    "search: steps": Trial(
        lambda n: pose(combinations(names(n), 2), "find_path", x="v0", y="v1", want="longest"), 9, 10
    ),
    "search: count": Trial(
        lambda n: pose(
            diamonds(n, 10), "count", query={"kind": "paths", "x": "v0", "y": f"v{n}", "which": "directed"}
        ),
        100,
        101,
    ),
    "equivalence: implications": Trial(lambda n: pose(pairwise(names(n)), "implications"), 100, 101),
    "equivalence: hidden variables": Trial(
        lambda n: pose(
            pairwise(names(n)),
            "markov_equivalent",
            graph={"bidirected": [["v0", "v2"]]},
            other={"edges": list(pairwise(names(n))), "bidirected": [["v0", "v2"], ["v0", "v1"]]},
        ),
        12,
        13,
    ),
    "equivalence: stated variables": Trial(lambda n: partial_list(n, "v2"), 12, 13),
    "equivalence: search steps": Trial(lambda n: partial_list(n, "v1"), 5, 6),
    "equivalence: members": Trial(
        lambda n: pose(combinations(names(n), 2), "in_every_fit", claim={"kind": "acyclic"}), 8, 9
    ),
    "equivalence: counting": Trial(
        lambda n: pose(list(combinations(names(n), 2))[1:][::-1][1:], "count_equivalent"), 10, 20
    ),
    "numbers: table": Trial(grid, 10, 14),
    "numbers: equations": Trial(parity, 12, 13),
    "reply: characters": Trial(lambda n: reply("\\boxed{yes}".ljust(n - 1) + "."), 30_000, 30_002),
    "reply: clauses": Trial(lambda n: reply("Yes." + " I see." * (n - 1)), 1000, 1001),
    "reply: slots": Trial(lambda n: reply("We get \\boxed{yes}" + " as answers go" * (n - 1)), 40, 41),
    "reply: claim": Trial(lambda n: reply(f"v0 {'do ' * (n // 3 - 4)}causes v1"), 400, 410),
    "steps: characters": Trial(lambda n: slip(f"{_FALSE:\n>{n}}"), 100_000, 100_001),
    "steps: sentence": Trial(lambda n: slip(f"v1 causes{'v0.':>{n - 9}}"), 1500, 1501),
    "steps: effort": Trial(lambda n: slip("I see. " * n + _FALSE), 3500, 4500),
    "steps: sum": Trial(lambda n: slip(f"{'2 + ' * (n // 2)}2 = 3"), 199, 201),
    "steps: paths": Trial(reason, 64, 65),
}
