"""POST /verify: verdicts and rewards for a batch of completions."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from causal_agent.models.finish_reasons import is_cut_off
from causal_agent.server.messages import ChatMessage, read_body
from causal_agent.tools.tool import faults_in_words
from causal_verifiers.rewards import Scorer

MAX_ROWS = 100_000
# Batches take turns, so a short one does not wait for a long one. Python runs one thread at a time:
# more threads would add no speed, and would slow down every other route.
ROWS_PER_TURN = 50
THREADS = 4


class Batch(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rows: list[Any] = Field(max_length=MAX_ROWS)
    steps: bool = False
    thinking_open: bool = False
    explain: bool = False


class Row(BaseModel):
    """Other columns are ignored."""

    question: str | list[ChatMessage] | None = None
    problem: str | dict[str, Any] | None = None
    completion: str | None
    answer: Any = None
    finish_reason: str | None = None


def batch_routes() -> APIRouter:
    router = APIRouter()
    threads = CapacityLimiter(THREADS)

    @router.post("/verify")
    async def verify(request: Request) -> Response:
        batch = await read_body(request, Batch)
        # Each request has its own scorer, so that none waits on another's lock, and no text is kept.
        scorer = Scorer(steps=batch.steps, thinking_open=batch.thinking_open, stop_after=0)
        results: list[str] = []
        for start in range(0, len(batch.rows), ROWS_PER_TURN):
            if await request.is_disconnected():
                break
            rows = batch.rows[start : start + ROWS_PER_TURN]
            results += await to_thread.run_sync(_results, scorer, rows, batch.explain, limiter=threads)
        return Response(f'{{"results": [{", ".join(results)}]}}', media_type="application/json")

    return router


def _results(scorer: Scorer, rows: Sequence[Any], explain: bool) -> list[str]:
    """Each row's result as JSON text."""
    ids = ({"id": row["id"]} if isinstance(row, dict) and "id" in row else {} for row in rows)
    return [json.dumps(id_ | _result(scorer, row, explain)) for id_, row in zip(ids, rows, strict=True)]


def _result(scorer: Scorer, columns: object, explain: bool) -> dict[str, object]:
    try:
        row = Row.model_validate(columns)
        if not (row.question or row.problem):
            raise ValueError('The row needs a "question" or a "problem".')
        score = scorer.score(
            row.question,
            row.completion or "",
            problem=row.problem,
            gold=row.answer,
            cut_off=is_cut_off(row.finish_reason),
        )
    except (ValueError, TypeError) as error:
        fault = faults_in_words(error.errors()) if isinstance(error, ValidationError) else str(error)
        return {"verdict": "unverifiable", "reward": None, "error": fault}
    result = score.result
    return result.to_json(explain=explain or result.verdict == "unverifiable") | {"reward": score.reward}
