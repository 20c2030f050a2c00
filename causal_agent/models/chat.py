"""One call to a chat model, through LangChain. vLLM and OpenAI speak the same protocol."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import shorten
from urllib.parse import parse_qsl, urlsplit

import openai
from langchain_core.messages import BaseMessage
from langchain_openai import ChatOpenAI
from langsmith import tracing_context
from pydantic import SecretStr

from causal_agent.models.endpoint import DEFAULT_TIMEOUT, NO_KEY, Endpoint, ModelError
from causal_agent.models.finish_reasons import is_cut_off

# The client tries a request again after a lost connection, a timeout, a rate limit or a server's fault.
REQUEST_RETRIES = 2
# Shorter "keys" are placeholders such as "none", and hiding them in a reply would change its answer.
SHORTEST_KEY = 8


@dataclass(frozen=True)
class Reply:
    """What a model wrote. `cut_off` says that the server stopped it before it had finished."""

    text: str
    cut_off: bool = False

    @classmethod
    def of(cls, message: BaseMessage) -> Reply:
        text = message.text or message.additional_kwargs.get("refusal") or ""
        text = text.encode(errors="replace").decode()  # half of a surrogate pair could not be sent back
        details = message.response_metadata
        return cls(text, is_cut_off(details.get("finish_reason") or details.get("stop_reason")))


class ChatModel:
    """A named model on a server. Threads may share one."""

    def __init__(
        self,
        name: str,
        endpoint: Endpoint,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        max_tokens: int | None = None,
        temperature: float | None = None,
    ) -> None:
        self.name = name
        self.endpoint = endpoint
        self.timeout = timeout
        url = urlsplit(endpoint.url)
        self.client = ChatOpenAI(
            model=name,
            base_url=url._replace(query="", fragment="").geturl(),
            default_query=dict(parse_qsl(url.query)),
            default_headers=endpoint.withheld_headers,
            api_key=SecretStr(endpoint.key or NO_KEY),
            timeout=timeout,
            max_retries=REQUEST_RETRIES,
            max_completion_tokens=max_tokens,
            temperature=temperature,
            use_responses_api=False,
        )

    def reply(self, messages: Sequence[BaseMessage], schema: Mapping[str, object] | None = None) -> Reply:
        """The model's next message, as JSON that fits `schema` if there is one. Raises `ModelError`."""
        # In the body, since LangChain's own `response_format` raises where a reply is cut off.
        form = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}}
        body = {"response_format": form} if schema else None
        with self.calling():
            reply = Reply.of(self.client.invoke(messages, extra_body=body))
        return Reply(self.endpoint.redact(reply.text, SHORTEST_KEY), reply.cut_off)

    @contextmanager
    def calling(self) -> Iterator[None]:
        """Surrounds any use of `client`: nothing is traced, and each failure becomes a `ModelError`."""
        # "from None" keeps the original errors, which may quote the key, out of tracebacks.
        try:
            with tracing_context(enabled=False):  # LANGSMITH_TRACING would upload the conversation
                yield
        except openai.APIError as error:
            raise ModelError(self._explain(error), getattr(error, "status_code", None)) from None
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            # LangChain raises each of these for one or another body that is not a chat completion. Only a
            # server's own error object is quoted: an excerpt of a page could end in the middle of the key.
            said = [self._quote(detail) for detail in error.args if isinstance(detail, dict)]
            problem = f"The server at {self.endpoint.origin} did not send a chat completion."
            raise ModelError(" ".join([problem, *(said or ["Is it an OpenAI-compatible API?"])])) from None
        except RuntimeError as error:  # LangChain refuses to run under its retired tracing settings
            raise ModelError(f"LangChain refused the call. {self._quote(error)}") from None

    def _explain(self, error: openai.APIError) -> str:
        server = f"The server at {self.endpoint.origin}"
        variable = self.endpoint.key_variable
        said = self._quote(error.body.get("message", error.body) if isinstance(error.body, dict) else error)
        match error:
            case openai.APITimeoutError():
                return (
                    f"{server} did not answer within {self.timeout:g} s. "
                    "Raise --timeout, or shorten the reply with --max-tokens."
                )
            case openai.APIConnectionError():
                cause = self._quote(error.__cause__ or error)
                return f"{server} could not be reached. Is it running, at that address? {cause}"
            # These replies often quote a part of the key, which no search for the key would find.
            case openai.AuthenticationError() | openai.PermissionDeniedError() if not self.endpoint.key:
                return f"{server} needs a key (HTTP {error.status_code}). Set {variable}."
            case openai.AuthenticationError():
                return f"{server} rejected the key in {variable} (HTTP 401)."
            case openai.PermissionDeniedError():
                return f"{server} does not let the key in {variable} use {self.name} (HTTP 403)."
            case openai.NotFoundError():
                return (
                    f"{server} has no model {self.name} at that path (HTTP 404). "
                    f"Check the model's name, and the base URL, which usually ends in /v1. {said}"
                )
            case openai.RateLimitError():
                return f"{server} reports a rate limit or a spent quota (HTTP 429). Try again later. {said}"
            case openai.APIStatusError():
                return f"{server} refused or failed the request (HTTP {error.status_code}). {said}"
        return f"{server} sent an error. {said}"

    def _quote(self, detail: object) -> str:
        return f"({shorten(self.endpoint.redact(str(detail)), 300)})"
