"""Control flow, with a scripted model."""

import json
import math
import re

import pytest

from causal_agent import causal_tools
from causal_agent.discovery.asking import Chooser
from causal_agent.discovery.graph_text import NOTE
from causal_agent.models.chat import ChatModel
from causal_agent.models.endpoint import find_endpoint
from causal_agent.tools.data import discovery_tool
from causal_verifiers.graph.formats import load_graph, read_graph
from tests.support.chat_server import fails, says
from tests.support.tables import Dice, csv_of


@pytest.fixture
def discover(run, server, monkeypatch):
    """Runs the command on a model that holds these beliefs, and thinks that only `direct` links are."""

    def invoke(beliefs, *arguments, direct=()):
        def weights(self, prompt, options):
            self.readable.append(True)
            if options == 2:
                is_direct = re.search(r"Would changing (.+) still change (.+)\?", prompt).groups() in direct
                return [1, 0] if ("A. Yes" in prompt) == is_direct else [0, 1]
            a, b = re.search(r"A\. Changing (.+) causes a change in (.+)\.", prompt).groups()
            return [1, 0, 0] if beliefs == "first" else [beliefs.get((a, b), 0), beliefs.get((b, a), 0), 0]

        monkeypatch.setattr(Chooser, "weights", weights)
        return run("discover", *arguments, "--model", "m", "--base-url", server.url)

    return invoke


def test_a_cycle_loses_its_least_sure_edge(discover):
    shown = discover({("a", "b"): 0.9, ("b", "c"): 0.6, ("c", "a"): 0.8}, "a, b, c").stdout
    assert set(read_graph(shown).graph.edges) == {("a", "b"), ("c", "a")}
    assert "left out: b -> c: would close a cycle" in shown


@pytest.mark.parametrize(("direct", "count"), [((), 2), ([("a", "c")], 3)])
def test_an_indirect_cause_gets_no_edge(discover, direct, count):
    beliefs = {("a", "b"): 0.7, ("b", "c"): 0.7, ("a", "c"): 0.9}
    assert len(json.loads(discover(beliefs, "a, b, c", "--json", direct=direct).stdout)["edges"]) == count


def test_a_taste_for_the_first_option_draws_nothing(discover):
    report = json.loads(discover("first", "a", "b", "--json").stdout)
    assert (report["edges"], len(report["left_out"])) == ([], 1)


def test_ask_reads_the_file_and_says_whose_graph_it_is(discover, run, tmp_path):
    (listed := tmp_path / "names.txt").write_text("# mine\n- rain: in mm\n\nwet grass\nsupply and demand\n")
    arguments = ["--variables", listed, "-o", out := tmp_path / "graph.txt"]
    discover({("rain", "wet grass"): 0.8}, *arguments)
    assert load_graph(out).graph.nodes == ("rain", "wet grass", "supply and demand")
    assert "rain -> wet grass  # support 0.80" in out.read_text()
    assert (
        NOTE
        in json.loads(run("ask", "Does rain cause wet grass?", "--graph", out, "--json").stdout)[
            "assumptions"
        ]
    )
    assert discover({}, *arguments).exit_code == 2


def test_a_proposal_is_tested_against_data(discover, tmp_path):
    dice = Dice(300)
    (data := tmp_path / "data.csv").write_text(csv_of(a=(a := dice.noise()), b=a + dice.noise()))
    shown = discover({}, "a, b", "--data", data).stdout
    assert "# Seems missing: a -> b or b -> a" in shown
    assert read_graph(shown).graph.nodes == ("a", "b")


@pytest.fixture
def model(server):
    return ChatModel("m", find_endpoint(server.url))


@pytest.mark.parametrize(
    ("reply", "weights"),
    [
        ("B 80", [0.1, 0.8, 0.1]),
        ("**C**, 90%", [0.05, 0.05, 0.9]),
        ("<think>A?</think>Answer: B", [0, 1, 0]),
        ("A. Changing a causes a change in b.", [1, 0, 0]),
        ("A change in b causes a.", [0, 0, 0]),
        ("Both do.", [0, 0, 0]),
        ("A\nB", [0, 0, 0]),
        ("", [0, 0, 0]),
    ],
)
def test_stated_confidence_serves_where_probabilities_are_refused(server, model, reply, weights):
    server.script = [fails(400, "logprobs are not supported"), says(reply)]
    assert Chooser(model).weights("?", 3) == pytest.approx(weights)


def test_token_probabilities_come_first(server, model):
    top = [{"token": it, "logprob": math.log(p)} for it, p in [("A", 0.6), (" B", 0.2), ("The", 0.2)]]
    server.script = [says("A 99")]
    server.script[0].body["choices"][0]["logprobs"] = {"content": [top[0] | {"top_logprobs": top}]}
    assert Chooser(model).weights("?", 3) == pytest.approx([0.75, 0.25, 0])


def test_a_model_that_chooses_nothing_is_a_failure_and_not_an_empty_graph(run, server):
    server.script = [says("It depends.")]
    assert run("discover", "a, b", "--model", "m", "--base-url", server.url).exit_code == 3


def test_the_order_of_the_list_makes_no_difference_to_the_prompts(run, server):
    server.script = [says("C")]
    for names in ("a, b", "b, a"):
        run("discover", names, "--model", "m", "--base-url", server.url)
    prompts = [request.messages[0] for request in server.requests]
    assert sorted(prompts[:2]) == sorted(prompts[2:])


def test_the_tool_asks_the_model_that_it_was_made_with(server, model):
    server.script = [says("C")]
    assert (
        json.loads(causal_tools(discovery_tool(model))[-1].invoke({"variables": ["a", "b"]}))["edges"] == []
    )
    assert len(server.requests) == 2


def test_the_data_are_never_the_output_and_are_checked_before_any_call(run, server, tmp_path):
    (table := tmp_path / "a.csv").write_text(text := "a,z\n1,2\n3,4")
    command = ["discover", "a, b", "--model", "m", "--base-url", server.url, "--data", table]
    assert "would replace" in run(*command, "-o", table, "--overwrite").stderr
    assert "at least two variables" in run(*command).stderr
    assert (table.read_text(), server.requests) == (text, [])


def test_a_header_of_two_lines_stays_a_comment(discover, tmp_path):
    (table := tmp_path / "a.json").write_text(json.dumps([{"a": 1, "b": 2, "note\nx -> y": 3}] * 2))
    shown = discover({("a", "b"): 0.9}, "a, b, c", "--data", table).stdout
    assert "x -> y" in shown
    assert set(read_graph(shown).graph.nodes) == {"a", "b", "c"}


def test_a_long_interview_shows_progress(run, server, monkeypatch):
    monkeypatch.setattr("causal_agent.commands.progress.SECONDS_BETWEEN_LOG_LINES", 0)
    server.script = [says("C")]
    assert "2 replies done" in run("discover", "a, b", "--model", "m", "--base-url", server.url).stderr
