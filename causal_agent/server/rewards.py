"""POST /reward: the remote reward model of OpenRLHF."""

import json
from functools import lru_cache
from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, HTTPException, Query, Request

from causal_verifiers.rewards.openrlhf import CausalReward
from causal_verifiers.rewards.scoring import STOP_AFTER, NothingVerifiable

THREADS = 4  # of its own, so that a trainer's burst leaves the other routes theirs


def reward_routes() -> APIRouter:
    router = APIRouter()
    reward_with = lru_cache(maxsize=8)(CausalReward)
    threads = CapacityLimiter(THREADS)

    @router.post("/reward")
    async def reward(
        request: Request,
        steps: bool = False,
        thinking_open: bool = False,
        stop_after: Annotated[int, Query(ge=0)] = STOP_AFTER,
    ) -> dict[str, Any]:
        """Score OpenRLHF's `query`, `prompts` and `labels`. The options go in the URL."""
        scorer = reward_with(steps=steps, thinking_open=thinking_open, stop_after=stop_after)
        try:
            body = json.loads(await request.body())
        except (ValueError, RecursionError) as error:
            raise HTTPException(422, f"The body is not JSON: {error}.") from None
        try:
            return await to_thread.run_sync(scorer.respond, body, limiter=threads)
        except (ValueError, NothingVerifiable) as error:
            raise HTTPException(422, str(error)) from error

    return router
