"""The rules for other addresses are tested in this process: nothing listens there, or is contacted."""

import httpx2
import pytest
from fastapi.testclient import TestClient

from causal_agent.server.app import create_app
from causal_agent.server.settings import Settings
from causal_agent.tools import TOOLS
from tests.support.serving import serving

TOKEN = "a-token-for-tests-only"
OPEN = Settings("0.0.0.0", TOKEN, ("Verifier.example",), ("http://chat.example:3000",), max_body_bytes=1000)
BEARER = {"Authorization": f"Bearer {TOKEN}"}
PATHS = (
    "/ /page.js /check /health /openapi.json /mcp /reward /verify /v1/models /v1/chat/completions "
    "/tools/solve_causal_question /no/such/route"
)


@pytest.fixture(scope="module")
def local():
    return TestClient(create_app(), base_url="http://127.0.0.1:8765")


@pytest.fixture(scope="module")
def shared():
    with TestClient(create_app(OPEN), base_url="http://verifier.example:8765") as client:
        yield client


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_every_route_is_guarded(shared, method):
    for path in PATHS.split():
        statuses = [
            shared.request(method, path, headers=BEARER | {"Host": "other.example"}).status_code,
            shared.request(method, path, headers=BEARER | {"Origin": "http://other.example"}).status_code,
            shared.request(method, path).status_code,
            shared.request(method, path, headers=BEARER, content=b" " * 1001).status_code,
        ]
        assert statuses == [421, 403, 401, 413], path


@pytest.mark.parametrize(
    ("host", "on_loopback", "elsewhere"),
    [
        ("localhost:8765", 200, 200),
        ("LOCALHOST", 200, 200),
        ("[::1]:1", 200, 200),
        ("192.0.2.7:8765", 421, 200),
        ("verifier.example", 421, 200),
        ("localhost.other.example", 421, 421),
        ("other.example@localhost", 421, 421),
        ("localhost/other.example", 421, 421),
        ("localhost:other", 421, 421),
        ("[::1", 421, 421),
        ("", 421, 421),
    ],
)
def test_hosts(local, shared, host, on_loopback, elsewhere):
    statuses = [it.get("/health", headers=BEARER | {"Host": host}).status_code for it in (local, shared)]
    assert statuses == [on_loopback, elsewhere]


@pytest.mark.parametrize(
    ("origin", "status"), [("http://127.0.0.1:8765", 200), ("http://127.0.0.1:3000", 403), ("null", 403)]
)
def test_only_the_servers_own_page_may_call_it(local, origin, status):
    assert local.get("/health", headers={"Origin": origin}).status_code == status


def test_an_allowed_origin_passes_its_preflight_but_still_needs_the_token(shared):
    origin = {"Origin": "http://chat.example:3000"}
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    replies = [
        shared.options("/verify", headers=origin | asks),
        shared.get("/health", headers=origin),
        shared.get("/health", headers=origin | BEARER),
    ]
    assert [reply.status_code for reply in replies] == [200, 401, 200]
    assert {reply.headers["access-control-allow-origin"] for reply in replies} == {origin["Origin"]}


@pytest.mark.parametrize(
    "header", [f"Bearer {TOKEN}x", "Bearer", TOKEN, "Basic x", b"Bearer \xe9", b"Basic \xe9"]
)
def test_a_wrong_token_is_refused(shared, header):
    assert shared.get("/health", headers={"Authorization": header}).status_code == 401


def test_the_token_may_be_a_password(shared):
    assert shared.get("/health", auth=("anyone", TOKEN)).status_code == 200


def test_mcp_answers_under_an_allowed_name(shared):
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    assert len(shared.post("/mcp", headers=BEARER, json=listing).json()["result"]["tools"]) == len(TOOLS)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        *(({"host": host}, "needs a token") for host in ("0.0.0.0", "::", "", "192.0.2.7", "box.example")),
        ({"token": "short"}, "16 or more"),
        ({"allowed_hosts": ("*",)}, "bare name"),
        ({"allowed_hosts": ("http://box.example",)}, "bare name"),
        ({"allowed_origins": ("*",)}, "looks like"),
        ({"allowed_origins": ("http://chat.example/",)}, "looks like"),
    ],
)
def test_unsafe_settings_are_refused(options, fault):
    with pytest.raises(ValueError, match=fault):
        Settings(**options)


def test_a_chunked_body_is_counted():
    def padded(size):
        return iter([b'{"rows": []}', *[b" "] * (size - 12)])

    with serving(Settings(max_body_bytes=100)) as url, httpx2.Client(base_url=url) as client:
        replies = [client.post("/verify", content=padded(size)) for size in (100, 101)]
    assert replies[0].request.headers["transfer-encoding"] == "chunked"
    assert [reply.status_code for reply in replies] == [200, 413]
