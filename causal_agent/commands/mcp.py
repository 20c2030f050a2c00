"""`causal-agent mcp`: the tools, for a chat program that starts its own MCP servers."""


def mcp() -> None:
    """Serve the tools by MCP on standard input and output."""
    import anyio

    from causal_agent.tools.for_mcp import serve_standard_streams

    anyio.run(serve_standard_streams)
