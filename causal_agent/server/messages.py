"""Reading requests and writing errors, the same way on every route."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypeVar

from anyio import to_thread
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from typing_extensions import TypedDict

from causal_agent.tools.tool import faults_in_words

Body = TypeVar("Body", bound=BaseModel)


class ChatMessage(TypedDict):
    role: str
    content: NotRequired[str | list[dict[str, Any]] | None]


async def read_body(request: Request, model: type[Body]) -> Body:
    try:
        return await to_thread.run_sync(model.model_validate_json, await request.body())
    except ValidationError as error:
        raise HTTPException(400, faults_in_words(error.errors())) from None


def error_json(message: str) -> dict[str, object]:
    """The shape of OpenAI's errors, which chat interfaces know how to show."""
    return {"error": {"message": message}}


def error_response(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse(error_json(message), status, headers)
