import asyncio

import httpx2
import pytest

from causal_agent.tools import TOOLS
from tests.support.tool_calls import CALLS, MALFORMED, check_mcp


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_real_mcp_client(url, mode):
    asyncio.run(check_mcp(f"{url}/mcp", mode=mode))


def test_a_client_that_follows_the_openapi_schema(url):
    with httpx2.Client(base_url=url) as client:
        paths = client.get("/openapi.json").json()["paths"]
        path_of = {methods["post"]["operationId"]: path for path, methods in paths.items()}
        assert list(path_of) == list(TOOLS)
        for name, arguments, expected in CALLS:
            body = paths[path_of[name]]["post"]["requestBody"]["content"]["application/json"]
            assert body["schema"] == TOOLS[name].parameters
            assert expected.items() <= client.post(path_of[name], json=arguments).json().items()
        name, arguments, advice = MALFORMED
        failed = client.post(path_of[name], json=arguments)
        assert (failed.status_code, advice in failed.json()["error"]["message"]) == (400, True)


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"question": "\\ud800"}', b"[" * 100_000], ids=len)
def test_a_malformed_body_is_the_clients_fault_on_every_route(url, body):
    paths = [
        "/check",
        "/verify",
        "/reward",
        "/mcp",
        "/v1/chat/completions",
        *(f"/tools/{it}" for it in TOOLS),
    ]
    with httpx2.Client(base_url=url, headers={"Content-Type": "application/json"}) as client:
        for path in paths:
            reply = client.post(path, content=body)
            assert reply.status_code in (400, 422), path
            assert reply.json()["error"]["message"]
