"""POST /reward: the remote reward model of OpenRLHF."""

from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException

from causal_verifiers.rewards.openrlhf import CausalReward
from causal_verifiers.rewards.scoring import STOP_AFTER, NothingVerifiable


def reward_router() -> APIRouter:
    router = APIRouter()
    reward_with = lru_cache(maxsize=8)(CausalReward)

    @router.post("/reward")
    def reward(
        body: Annotated[dict[str, Any], Body()],
        steps: bool = False,
        thinking_open: bool = False,
        stop_after: int = STOP_AFTER,
    ) -> dict[str, Any]:
        """Score OpenRLHF's `query`, `prompts` and `labels`. The options go in the URL."""
        try:
            return reward_with(steps=steps, thinking_open=thinking_open, stop_after=stop_after).respond(body)
        except (ValueError, NothingVerifiable) as error:
            raise HTTPException(422, str(error)) from error

    return router
