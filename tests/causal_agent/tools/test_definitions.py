import json
import re

import pytest
from jsonschema import Draft202012Validator
from langchain_core.utils.function_calling import convert_to_openai_tool

from causal_agent import causal_tools
from causal_agent.tools import TOOLS, ToolCallError, call_tool, openai_tools
from causal_agent.tools.commonsense import COMMONSENSE_TOOLS
from causal_agent.tools.formal import signature
from causal_verifiers.schema import query_types
from tests.support.tool_calls import CALLS, MALFORMED, QUESTION

GRAPH = "solve_causal_graph"
CAUSES = {"kind": "causes", "x": "a", "y": "b"}


@pytest.mark.parametrize(("name", "arguments", "expected"), CALLS)
def test_a_call_fits_its_schema_and_is_answered(name, arguments, expected):
    Draft202012Validator.check_schema(TOOLS[name].parameters)
    Draft202012Validator(TOOLS[name].parameters).validate(arguments)
    for form in (arguments, json.dumps(arguments)):
        assert expected.items() <= call_tool(name, form).model_dump().items()


def test_the_schemas_are_small_and_flat():
    text = json.dumps(openai_tools())
    assert len(text) < 7500 + 800 * len(COMMONSENSE_TOOLS)
    assert not re.search(r"\$ref|anyOf|oneOf", text)


def test_numbers_values_and_equations_follow_their_descriptions():
    effect = {
        "edges": ["dose -> cure"],
        "values": {"dose": ["low", "high"]},
        "probabilities": [
            {"event": {"cure": 1}, "given": {"dose": "low"}, "value": 0.25},
            {"event": {"cure": "1"}, "given": {"dose": "high"}, "value": 0.75},
        ],
        "query": {"kind": "effect", "x": "dose", "y": "cure"},
    }
    assert call_tool(GRAPH, effect).answer == pytest.approx(0.5)
    counterfactual = {
        "edges": ["a -> c", "b -> c"],
        "equations": [{"variable": "c", "when": [{"a": "1"}, {"b": "1"}]}],
        "query": {"kind": "would_hold", "event": {"c": "1"}, "do": {"a": "0"}, "observed": {"b": "1"}},
    }
    assert call_tool(GRAPH, counterfactual).answer == "yes"


@pytest.mark.parametrize(
    ("name", "arguments", "advice"),
    [
        ("solve", {}, "Choose from: solve_causal_question"),
        ("verify_causal_answer", {"question": "x", "answer": "y"}, "again with: question, completion."),
        ("solve_causal_question", '{"question": ', "Invalid JSON"),
        ("solve_causal_question", {"question": 3}, "question: Input should be a valid string"),
        (GRAPH, {"edges": ["a causes b"], "query": CAUSES}, 'Write "a -> b"'),
        (GRAPH, {"edges": ["a -> b"], "query": {"kind": "cause"}}, 'Did you mean "causes"?'),
        (GRAPH, {"edges": ["a -> b"], "query": {"kind": ["causes"]}}, "Choose from: acyclic"),
        (GRAPH, {"edges": ["a -> b"], "query": CAUSES | {"z": "c"}}, "Usage: causes(x, y, route?: any|"),
        (GRAPH, {"edges": ["a -> b"], "unobserved": ["u"], "query": CAUSES}, '"u"'),
    ],
)
def test_an_error_says_how_to_mend_the_call(name, arguments, advice):
    with pytest.raises(ToolCallError, match=re.escape(advice)):
        call_tool(name, arguments)


@pytest.mark.parametrize("kind", query_types())
def test_a_kind_sent_alone_is_answered_or_explained(kind):
    try:
        assert call_tool(GRAPH, {"edges": ["a -> b"], "query": {"kind": kind}}).question_as_read
    except ToolCallError as error:
        assert signature(kind) in str(error)


def test_a_refusal_is_a_report_with_advice():
    report = call_tool("solve_causal_question", {"question": "Blorp the wug?"})
    assert (report.status, report.answer) == ("unreadable", None)
    assert GRAPH in report.advice
    report = call_tool(GRAPH, {"edges": ["a -> c"], "query": CAUSES})
    assert (report.status, report.premises_as_read) == ("invalid", ["a -> c"])


def test_langchain_sends_a_model_the_same_definitions():
    assert [convert_to_openai_tool(tool) for tool in causal_tools()] == openai_tools()


def test_langchain_returns_reports_evidence_and_errors():
    tools = {tool.name: tool for tool in causal_tools()}

    def message(name, arguments):
        return tools[name].invoke({"type": "tool_call", "id": "1", "name": name, "args": arguments})

    for name, arguments, expected in CALLS:
        assert expected.items() <= json.loads(message(name, arguments).content).items()
    evidence = message("solve_causal_question", {"question": QUESTION}).artifact
    assert evidence["certificate"]["nodes"] == ["smoking", "tar", "cancer"]
    assert evidence["problem"]["query"]["kind"] == "causes"
    name, arguments, advice = MALFORMED
    failed = message(name, arguments)
    assert (failed.status, advice in failed.content) == ("error", True)


def test_null_stands_for_an_argument_that_is_left_out():
    arguments = {"edges": ["a -> b"], "query": CAUSES, "unobserved": None, "values": None}
    for form in (arguments, json.dumps(arguments)):
        assert call_tool(GRAPH, form).answer == "yes"
    with pytest.raises(ToolCallError, match="question: Field required"):
        call_tool("solve_causal_question", {"question": None})
