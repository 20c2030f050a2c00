import json

import numpy as np
import pytest

from causal_agent.discovery.checking import check_graph
from causal_agent.discovery.independence import IndependenceTests
from causal_agent.discovery.report import check_json
from causal_agent.estimation.column import Column
from causal_agent.estimation.dataset import Dataset, Table, read_dataset
from causal_agent.tools import ToolCallError, call_tool
from causal_agent.tools.data import data_tools
from causal_verifiers.graph.formats import read_graph
from causal_verifiers.premises import Independence
from tests.support.tables import Dice, csv_of


@pytest.fixture(scope="module")
def table():
    """a -> c <- b, and c -> d."""
    dice = Dice(1000)
    a, b = dice.noise(), dice.coin()
    c = a + 2 * b + dice.noise()
    return csv_of(a=a, b=np.array(["red", "blue"])[b], c=c, d=(c - 1) ** 2 + dice.noise())


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        ("a, b -> c; c -> d", {"status": "not_contradicted", "unsupported_edges": [], "missing_edges": []}),
        ("a -> c; c -> b, d", {"status": "contradicted", "contradicted_edges": [["c", "b"]]}),
        ("a, b -> c; d", {"status": "contradicted", "missing_edges": [["c", "d"]]}),
        ("a -> b; a, b -> c; c -> d", {"status": "not_contradicted", "unsupported_edges": [["a", "b"]]}),
        ("a -> u -> c", {"status": "untestable"}),
    ],
)
def test_the_edge_at_fault_is_named(table, edges, expected):
    graph = read_graph(edges).graph
    report = check_json(check_graph(graph, read_dataset(Table(table), graph.nodes)))
    assert {key: report[key] for key in expected} == expected


@pytest.mark.parametrize("kind", ["rare", "uneven spread"])
def test_true_independences_are_seldom_rejected(kind):
    p_values = []
    for seed in range(150):
        dice = Dice(300, seed)
        z = dice.coin(-2)
        x, y = (dice.coin(z - 3.5) if kind == "rare" else dice.noise() * (1 + 9 * z) for _ in "xy")
        data = Dataset(300, {name: Column(name, 1.0 * it) for name, it in zip("xyz", (x, y, z), strict=True)})
        p_values.append(IndependenceTests(data).p_value(Independence("x", "y", ("z",))))
    assert np.mean([p < 0.05 for p in p_values if p is not None]) < 0.09


def test_a_graph_file_is_checked_with_no_model(run, tmp_path, table):
    (data := tmp_path / "data.csv").write_text(table)
    (graph := tmp_path / "graph.txt").write_text("a -> c\nc -> b\nc -> d")
    assert "wrong way: c -> b" in run("discover", "--graph", graph, "--data", data).stdout
    assert json.loads(run("discover", "--graph", graph, "--data", data, "--json").stdout)["failures"]
    assert run("discover", "--graph", graph).exit_code == 2
    graph.write_text("a -> c\nc -> a")
    assert run("discover", "--graph", graph, "--data", data).exit_code == 1


def test_a_tool_call_never_chooses_a_file(tmp_path, table):
    (data := tmp_path / "data.csv").write_text(table)
    with pytest.raises(ToolCallError, match="names a variable"):
        call_tool("check_graph_against_data", {"edges": ["a -> c"], "csv": str(data)})
    estimating, checking = data_tools(data)
    assert checking.call({"edges": ["a -> c -> b"]}).status == "contradicted"
    found = estimating.call({"edges": ["a, b -> c"], "question": "What is the effect of a on c?"})
    assert found.answer == pytest.approx(1, abs=0.15)
