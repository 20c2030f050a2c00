"""`causal-agent mcp`: the tools, for a chat program that starts its own MCP servers."""

from causal_agent.commands.kg_options import Kg, served_graph


def mcp(kg: Kg = None) -> None:
    """Serve the tools by MCP on standard input and output."""
    import anyio

    from causal_agent.tools import tools_with
    from causal_agent.tools.for_mcp import serve_standard_streams

    anyio.run(serve_standard_streams, tools_with(served_graph(kg)))
