"""Pictures of a problem's graph, as SVG that needs no font, script or other file."""

from causal_agent.pictures.svg import graph_svg

__all__ = ["graph_svg"]
