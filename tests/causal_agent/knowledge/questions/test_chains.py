import random
from itertools import permutations
from math import prod

import networkx as nx
import pytest

from tests.support.news import graph_of, route_of

THINGS = ["smog", "asthma", "traffic", "tourism", "erosion", "poverty"]


@pytest.mark.parametrize("seed", range(5))
def test_the_chains_are_the_paths_with_the_product_of_their_signs(tmp_path, seed):
    draw = random.Random(seed)
    signs = {pair: draw.choice([1, -1]) for pair in draw.sample(list(permutations(THINGS, 2)), 11)}
    text = " ".join(f"The {a} {'causes' if sign > 0 else 'prevents'} {b}." for (a, b), sign in signs.items())
    graph, peer = graph_of(tmp_path / "g", [text]), nx.DiGraph(list(signs))
    for start, end in permutations(peer, 2):
        expected = {
            (*path, prod(map(signs.get, nx.utils.pairwise(path))))
            for path in nx.all_simple_paths(peer, start, end, cutoff=4)
        }
        assert {(*route_of(it), it.sign) for it in graph.chains(start, end, limit=50).chains} == expected


@pytest.mark.parametrize(
    ("first", "second", "sign"),
    [
        ("leads to higher rents", "Rising rents", 1),
        ("leads to lower rents", "Falling rents", 1),
        ("leads to lower rents", "Rising rents", None),
        ("leads to higher rents", "Falling rents", None),
        ("reduces rents", "Falling rents", 1),
        ("reduces rents", "Rising rents", None),
        ("leads to lower rents", "Rents", -1),
        ("prevents a rise in rents", "Rising rents", -1),
        ("prevents a rise in rents", "Falling rents", None),
    ],
)
def test_a_rise_is_never_joined_to_a_fall(tmp_path, first, second, sign):
    graph = graph_of(tmp_path / "g", [f"Tourism {first}.", f"{second} lead to emigration."])
    assert [chain.sign for chain in graph.chains("tourism", "emigration").chains] == [sign] * bool(sign)
