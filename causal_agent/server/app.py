"""The application that `causal-agent serve` runs."""

from fastapi import FastAPI

from causal_agent.server.rewards import reward_router


def create_app() -> FastAPI:
    # The interactive documentation pages load their scripts from another host.
    app = FastAPI(title="Causal verifiers", docs_url=None, redoc_url=None)
    app.include_router(reward_router())
    return app
