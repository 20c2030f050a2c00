"""`causal-agent serve`: run the HTTP server."""

from typing import Annotated

import typer


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port to listen on.")] = 8765,
) -> None:
    """Serve the reward for OpenRLHF at /reward, to this machine only."""
    import uvicorn

    from causal_agent.server.app import create_app

    uvicorn.run(create_app(), host="127.0.0.1", port=port, access_log=False)
