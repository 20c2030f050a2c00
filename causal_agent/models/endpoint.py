"""Which server a model is on, and which key that server may be given."""

from __future__ import annotations

import os
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

OPENAI_URL = "https://api.openai.com/v1"
OPENAI_KEY = "OPENAI_API_KEY"
OTHER_KEY = "CAUSAL_AGENT_API_KEY"
NO_KEY = "none"  # given no key at all, the client would look in the environment and send OpenAI's
DEFAULT_TIMEOUT = 300  # seconds, for each request
_ACCOUNT_HEADERS = {
    "OPENAI_ORG_ID": "OpenAI-Organization",
    "OPENAI_ORGANIZATION": "OpenAI-Organization",
    "OPENAI_PROJECT_ID": "OpenAI-Project",
}


class ModelError(Exception):
    """A model could not be asked. The message is written for the user and holds no secret."""

    def __init__(self, message: str, http_status: int | None = None) -> None:
        super().__init__(message)
        self.http_status = http_status


@dataclass(frozen=True)
class Endpoint:
    """An OpenAI-compatible server. `key_variable` names the environment variable of its key."""

    url: str = field(repr=False)
    key: str = field(repr=False)
    key_variable: str

    @property
    def origin(self) -> str:
        """The part of the URL that is safe to show: any other part may hold a credential."""
        return _origin(self.url)

    @property
    def withheld_headers(self) -> dict[str, str]:
        """Blanks for the headers that OpenAI's client takes from the environment. They go with its key."""
        if self.key_variable == OPENAI_KEY:
            return {}
        lines = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        names = [line.partition(":")[0].strip() for line in lines if ":" in line]
        names += [header for variable, header in _ACCOUNT_HEADERS.items() if os.environ.get(variable)]
        bearer = f"Bearer {self.key or NO_KEY}"
        return {name: bearer if name.lower() == "authorization" else "" for name in names}

    def redact(self, text: str, shortest: int = 1) -> str:
        """The text without the key and the URL's credentials, of `shortest` characters or more."""
        parts = urlsplit(self.url)
        user, password = parts.username or "", parts.password or ""
        login = password or user
        secrets = [self.key, login, unquote(login)]
        if login:
            secrets.append(b64encode(unquote(f"{user}:{password}").encode()).decode())
        secrets += [parts.query, *(value for _, value in parse_qsl(parts.query))]
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= shortest:
                text = text.replace(secret, "[hidden]")
        return text


def find_endpoint(base_url: str | None = None) -> Endpoint:
    """The server at `base_url`; without one, the server in OPENAI_BASE_URL, or else OpenAI.

    OpenAI's key goes only to OpenAI and to the server that the environment pairs with it, so that a
    mistyped or pasted URL cannot collect it. Every other server has a key variable of its own.
    """
    paired_url = os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE") or OPENAI_URL
    url = (paired_url if base_url is None else base_url).strip()
    origin = _origin(url)
    is_paired = origin == _origin(OPENAI_URL) or url.rstrip("/") == paired_url.strip().rstrip("/")
    variable = OPENAI_KEY if is_paired else OTHER_KEY
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ModelError(f"{variable} holds a character that no key has. Set it again.")
    if not key and origin == _origin(OPENAI_URL):
        raise ModelError(
            f"OpenAI needs a key: set {OPENAI_KEY}. For a model of your own, give its server's address, "
            "as in --base-url http://localhost:8000/v1."
        )
    return Endpoint(url, key, variable)


def _origin(url: str) -> str:
    malformed = ModelError("The base URL must look like http://localhost:8000/v1 or https://host/v1.")
    try:
        parts = urlsplit(url)
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        raise malformed from None
    if parts.scheme not in ("http", "https") or not parts.hostname or not url.isprintable():
        raise malformed
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    return f"{parts.scheme}://{host}{port}"
