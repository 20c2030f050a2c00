"""Tool calls with known results, which every protocol must carry alike."""

import json

from mcp import Client

from causal_agent.tools.commonsense import COMMONSENSE_TOOLS

QUESTION = "Smoking causes tar. Tar causes cancer. Does smoking cause cancer?"
CALLS = [
    ("solve_causal_question", {"question": QUESTION}, {"status": "solved", "answer": "yes"}),
    (
        "verify_causal_answer",
        {"question": QUESTION, "completion": "Answer: no"},
        {"verdict": "incorrect", "expected": "yes", "given": "no"},
    ),
    (
        "solve_causal_graph",
        {
            "edges": ["gene -> âge", "âge -> x", "gene -> y", "x -> y", "w <-> y"],
            "unobserved": ["gene"],
            "query": {"kind": "find_adjustment", "x": ["x"], "y": ["y"], "want": "minimal"},
        },
        {"status": "solved", "answer": ["âge"]},
    ),
    (
        "estimate_effect_from_data",
        {"edges": ["x -> y"], "question": "What is the effect of x on y?", "csv": "x,y" + "\n0,1\n1,3" * 10},
        {"status": "estimated", "answer": 2.0},
    ),
    (
        "check_graph_against_data",
        {"edges": ["x", "y"], "csv": "x,y" + "\n0,1\n1,3" * 20},
        {"status": "contradicted", "missing_edges": [["x", "y"], ["y", "x"]]},
    ),
]
MALFORMED = ("solve_causal_graph", {"edges": ["a -> b"], "query": {"kind": "effect"}}, "Usage: effect(x, y")


async def check_mcp(server, **options):
    async with Client(server, **options) as client:
        offered = [*(name for name, _, _ in CALLS), *(tool.name for tool in COMMONSENSE_TOOLS)]
        assert [tool.name for tool in (await client.list_tools()).tools] == offered
        for name, arguments, expected in CALLS:
            result = await client.call_tool(name, arguments)
            assert expected.items() <= result.structured_content.items()
            assert json.loads(result.content[0].text) == result.structured_content
        name, arguments, advice = MALFORMED
        failed = await client.call_tool(name, arguments)
        assert (failed.is_error, advice in failed.content[0].text) == (True, True)
