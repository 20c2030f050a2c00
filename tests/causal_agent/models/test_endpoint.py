import pytest

from causal_agent.models.endpoint import ModelError, find_endpoint

# Finding an endpoint opens no connection.


@pytest.mark.parametrize(
    ("url", "key"),
    [
        (None, "openai-key"),
        ("https://API.openai.com/v1/", "openai-key"),
        ("http://api.openai.com/v1", "other-key"),
        ("https://api.openai.com.example/v1", "other-key"),
        ("https://api.openai.com@host.example/v1", "other-key"),
        ("http://localhost:8000/v1", "other-key"),
    ],
)
def test_each_server_gets_only_its_own_key(monkeypatch, url, key):
    monkeypatch.setenv("OPENAI_API_KEY", "openai-key\n")
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", "other-key")
    assert find_endpoint(url).key == key


@pytest.mark.parametrize("variable", ["OPENAI_BASE_URL", "OPENAI_API_BASE"])
def test_the_environment_can_pair_a_server_with_the_openai_key(monkeypatch, variable):
    monkeypatch.setenv("OPENAI_API_KEY", "openai-key")
    monkeypatch.setenv(variable, "http://localhost:9/v1")
    assert find_endpoint().origin == "http://localhost:9"
    assert find_endpoint().key == find_endpoint("http://localhost:9/v1/").key == "openai-key"
    assert find_endpoint("http://localhost:10/v1").key == ""


@pytest.mark.parametrize(
    "url",
    [
        "",
        "localhost:8000/v1",
        "ftp://host/v1",
        "http://",
        "http://me:secret@h:port/",
        "http://[::1",
        "http://h/\x1b",
    ],
)
def test_a_malformed_url_is_refused_without_being_repeated(url):
    with pytest.raises(ModelError, match="must look like") as raised:
        find_endpoint(url)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("key", ["secret\nsecret", "secret\u200b"])
def test_a_key_that_cannot_be_a_header_is_refused_without_being_repeated(monkeypatch, key):
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", key)
    with pytest.raises(ModelError, match="CAUSAL_AGENT_API_KEY") as raised:
        find_endpoint("http://localhost/v1")
    assert "secret" not in str(raised.value)


def test_only_the_origin_is_shown(monkeypatch):
    monkeypatch.setenv("CAUSAL_AGENT_API_KEY", "secret1")
    endpoint = find_endpoint("http://me:secret2@[::1]:8000/secret3/v1?key=secret4")
    assert endpoint.origin == "http://[::1]:8000"
    assert "secret" not in repr(endpoint)
