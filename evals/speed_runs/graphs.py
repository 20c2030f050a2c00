"""Formal problems, beside the libraries that solve them. Every contender builds its graph from edges."""

import random
from itertools import combinations, product

import networkx

from causal_verifiers import CausalGraph, Problem, solve
from causal_verifiers.graph.formats import read_graph, write_graph
from causal_verifiers.premises import Probability
from causal_verifiers.queries.adjustment import ValidAdjustment
from causal_verifiers.queries.identification import Estimand
from causal_verifiers.queries.quantities import Chance
from speed_runs.timing import Row, race

_REACH = "EDGES --> <--\nSETS X, W\nSTART ... AT X\nOUTPUT ...\n"
_DESCENDANTS = _REACH + "... | --> | next not in W"
_ANCESTORS = _REACH + "... | <-- | next not in W"
# Open paths from X, other than those whose first edge leads to one of the causal variables C.
_OPEN = """EDGES --> <--
SETS X, W, C
START <-- AT X
OUTPUT ...
--> | <-- | current in W
... | --> | current not in W and not (current in X and next in C)
<-- | <-- | current not in W and next not in X
"""


def random_edges(rng, size, count):
    """Edges that follow the order of the names. Each variable has one."""
    names = [f"V{number}" for number in range(size)]
    edges = dict.fromkeys((rng.choice(names[:index]), names[index]) for index in range(1, size))
    while len(edges) < count:
        edges[tuple(names[index] for index in sorted(rng.sample(range(size), 2)))] = None
    return names, list(edges)


def adjustment():
    import ciflypy
    from pgmpy.base import DAG
    from pgmpy.inference import CausalInference

    rng = random.Random(0)
    descendants, ancestors, reach_open = (
        ciflypy.Ruletable(table, table_as_string=True) for table in (_DESCENDANTS, _ANCESTORS, _OPEN)
    )

    def case(size):
        # pgmpy accepts some sets that hold an effect of x, so no set here does.
        names, edges = random_edges(rng, size, size * 3 // 2)
        x, y = rng.choice([edge for edge in edges if edge[0] != names[0]] or edges)
        graph = networkx.DiGraph(edges)
        others = sorted(set(names) - networkx.descendants(graph, x) - {x})
        adjust = rng.sample(others, min(len(others), rng.randint(1, 3)))
        graph.remove_edges_from(list(graph.out_edges(x)))
        return (edges, x, y, adjust), networkx.is_d_separator(graph, x, y, set(adjust))

    def ours(edges, x, y, adjust):
        return solve(Problem(CausalGraph(edges), ValidAdjustment(x, y, adjust))).answer == "yes"

    def pgmpy(edges, x, y, adjust):
        return CausalInference(DAG(edges)).is_valid_adjustment_set([x], [y], adjust)

    def cifly(edges, x, y, adjust):
        number = {}
        pairs = [(number.setdefault(a, len(number)), number.setdefault(b, len(number))) for a, b in edges]
        graph, x, adjust = ciflypy.Graph({"-->": pairs}, descendants), number[x], [number[z] for z in adjust]
        causal = set(ciflypy.reach(graph, {"X": x, "W": []}, descendants))
        causal = causal.intersection(ciflypy.reach(graph, {"X": number[y], "W": x}, ancestors)) - {x}
        if not set(ciflypy.reach(graph, {"X": causal, "W": x}, descendants)).isdisjoint(adjust):
            return False
        return number[y] not in ciflypy.reach(graph, {"X": x, "W": adjust, "C": causal}, reach_open)

    for least, most in (6, 50), (6, 6), (50, 50):
        sizes = [rng.randint(least, most) for _ in range(100)]
        seconds = race(lambda sizes=sizes: list(map(case, sizes)), ours, pgmpy, cifly, rounds=3)
        if least < most:
            work = f"Build a graph of {least} to {most} variables and check an adjustment set"
            yield Row(work, seconds[0], "pgmpy", seconds[1], times=20)
            yield Row("The same", seconds[0], "ciflypy (Rust)", seconds[2])
        else:
            yield Row(f"The same, {least} variables", seconds[0], "pgmpy", seconds[1])


def identification():
    from y0.algorithm.identify import identify_outcomes
    from y0.dsl import Variable
    from y0.graph import NxMixedGraph

    rng = random.Random(0)

    def ours(edges, bidirected, x, y):
        return solve(Problem(CausalGraph(edges, bidirected=bidirected), Estimand(x, y))).answer != "none"

    def y0(edges, bidirected, x, y):
        graph = NxMixedGraph.from_str_edges(directed=edges, undirected=bidirected)
        return identify_outcomes(graph, Variable(x), Variable(y)) is not None

    def case(size):
        names, edges = random_edges(rng, size, size * 3 // 2)
        x = rng.choice(edges)[0]
        y = rng.choice(sorted(networkx.descendants(networkx.DiGraph(edges), x)))
        arguments = edges, rng.sample(list(combinations(names, 2)), size // 2), x, y
        return arguments, y0(*arguments)

    for size, count in (6, 60), (20, 20):
        seconds = race(lambda size=size, count=count: [case(size) for _ in range(count)], ours, y0, rounds=3)
        work = f"Identify an effect among {size} variables with {size // 2} hidden causes"
        yield Row(work, seconds[0], "y0", seconds[1], times=5)


def probabilities():
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork

    rng = random.Random(0)

    def ours(edges, tables, x, y):
        stated = tuple(
            Probability({name: "1"}, chance, dict(zip(parents, values, strict=True)))
            for name, parents, chances in tables
            for values, chance in zip(product("01", repeat=len(parents)), chances, strict=True)
        )
        found = solve(Problem(CausalGraph(edges), Chance({y: "1"}, {x: "1"}), probabilities=stated))
        return round(found.answer, 7)

    def pgmpy(edges, tables, x, y):
        network = DiscreteBayesianNetwork(edges)
        for name, parents, chances in tables:
            rows = [[1 - chance for chance in chances], chances]
            network.add_cpds(TabularCPD(name, 2, rows, parents, [2] * len(parents)))
        return round(VariableElimination(network).query([y], {x: 1}, show_progress=False).values[1], 7)

    def case(size):
        names, edges = random_edges(rng, size, size * 5 // 4)
        parents = {name: [a for a, b in edges if b == name] for name in names}
        tables = [
            (name, of, [rng.randint(100, 900) / 1000 for _ in range(2 ** len(of))])
            for name, of in parents.items()
        ]
        arguments = edges, tables, names[-1], names[-2]
        return arguments, pgmpy(*arguments)

    for size, count in (4, 20), (30, 5):
        seconds = race(lambda size=size, n=count: [case(size) for _ in range(n)], ours, pgmpy, rounds=3)
        yield Row(f"A probability from the tables of {size} variables", seconds[0], "pgmpy", seconds[1])


def files():
    from causal_agent.pictures import graph_svg

    rng = random.Random(0)

    def texts(form):
        edges = random_edges(rng, 5000, 10_000)[1]
        return [((write_graph(CausalGraph(edges), form),), set(edges))]

    def ours(text):
        return set(read_graph(text).graph.edges)

    def by_networkx(text):
        return set(networkx.parse_gml(text).edges)

    for name, form in (
        ("an edge list", "edges"),
        ("dagitty", "dagitty"),
        ("DOT", "dot"),
        ("Mermaid", "mermaid"),
    ):
        yield Row(f"Read 10,000 edges of {name}", *race(lambda form=form: texts(form), ours, rounds=1))
    seconds = race(lambda: texts("gml"), ours, by_networkx, rounds=1)
    yield Row("Read 10,000 edges of GML", seconds[0], "networkx", seconds[1])

    def drawn(solution):
        return graph_svg(solution).count("V19") > 0

    def solutions():
        graphs = (CausalGraph(random_edges(rng, 20, 30)[1]) for _ in range(5))
        return [((solve("Does V0 cause V19?", graph),), True) for graph in graphs]

    yield Row("Draw a graph of 20 variables", *race(solutions, drawn, rounds=3))
